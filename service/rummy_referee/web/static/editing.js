// What else changes when the hand's text does. It compares cards as the API has read them, so spelling has no say.

export const NEW_HAND = { discard: "", seen: "", open: "", turns_played: "", forfeited: "" };

const LONGEST_SMALL_EDIT = 12;
const MOST_CARDS_SWAPPED = 3;

function onlyIn(cards, others) {
  const rest = [...cards];
  for (const card of others) {
    if (rest.includes(card)) rest.splice(rest.indexOf(card), 1);
  }
  return rest;
}

// Pasting and clearing are large edits, and typing is not.
export function isLargeEdit(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start += 1;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end += 1;
  return Math.max(before.length, after.length) - start - end > LONGEST_SMALL_EDIT;
}

// `cutFor` holds the hand that the cut card was given with, whether the user chose that card, and whether this is another hand.
export const cutFor = (hand, isChosen = false) => ({ cutFor: { hand, isChosen, isCarriedOver: false } });

// `cards` has the hand `before` and `now`, the one that the card was `cut` for, and the `open` card.
export function changesAfterEdit(cards, wasLarge, state, handSize) {
  const [gained, lost] = [onlyIn(cards.now, cards.before), onlyIn(cards.before, cards.now)];
  if (!gained.length && !lost.length) return {};
  const isNewHand = !cards.now.length || (wasLarge && lost.length > 1);
  const changes = { ...(isNewHand ? NEW_HAND : { discard: "" }), ...cutAfterEdit(cards, isNewHand, state) };
  if (isNewHand && !state.cutFor.isChosen) changes.wild = "";
  // While a hand is first typed in, one of its cards may be the open card's twin.
  const wasWhole = Math.max(cards.before.length, cards.cut.length) >= handSize;
  if (wasWhole && gained.includes(cards.open[0])) changes.open = "";
  return changes;
}

function cutAfterEdit({ now, cut }, isNewHand, state) {
  const [gone, come] = [onlyIn(cut, now).length, onlyIn(now, cut).length];
  const isStillGrowing = gone <= 1 && now.length > cut.length;
  if (isStillGrowing) return cutFor(state.hand, state.cutFor.isChosen);
  const isAnother = isNewHand || state.cutFor.isCarriedOver || come > MOST_CARDS_SWAPPED;
  return { cutFor: { ...state.cutFor, isCarriedOver: isAnother && gone > MOST_CARDS_SWAPPED } };
}
