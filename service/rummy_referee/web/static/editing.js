// What else changes when the hand's text does. Only the API reads cards; this tells words apart.

import { SUITS } from "./cards.js";

export const NEW_HAND = { discard: "", seen: "", open: "", turns_played: "", forfeited: "" };

const LONGEST_SMALL_EDIT = 12;
const MOST_CARDS_SWAPPED = 3;

function wordsIn(text) {
  const lettered = Object.entries(SUITS).reduce((text, [letter, symbol]) => text.replaceAll(symbol, letter), text);
  return (lettered.toUpperCase().match(/[\p{L}\d🃏]+/gu) ?? []).map((word) => [...word].sort().join(""));
}

function wordsOnlyIn(text, other) {
  const rest = wordsIn(other);
  return wordsIn(text).filter((word) => !(rest.includes(word) && rest.splice(rest.indexOf(word), 1)));
}

function lengthOfEdit(before, after) {
  let [start, end] = [0, 0];
  while (start < Math.min(before.length, after.length) && before[start] === after[start]) start += 1;
  while (end < Math.min(before.length, after.length) - start && before.at(-1 - end) === after.at(-1 - end)) end += 1;
  return Math.max(before.length, after.length) - start - end;
}

// `cutFor` holds the hand that the cut card was given with, and whether the user chose that card.
export const cutFor = (hand, isChosen = false) => ({ cutFor: { hand, isChosen } });

export const isCarriedOver = ({ wild, hand, cutFor }) => wild.trim() && wordsOnlyIn(cutFor.hand, hand).length > MOST_CARDS_SWAPPED;

export function changesFor(hand, state, handSize) {
  const [gained, lost] = [wordsOnlyIn(hand, state.hand), wordsOnlyIn(state.hand, hand)];
  if (!gained.length && !lost.length) return { hand };
  if (lost.length && (!hand.trim() || (lost.length > 1 && lengthOfEdit(state.hand, hand) > LONGEST_SMALL_EDIT))) {
    return { ...NEW_HAND, hand, ...(state.cutFor.isChosen ? {} : { wild: "" }) };
  }
  const tookTheOpenCard = wordsIn(hand).length > handSize && gained.includes(wordsIn(state.open)[0]);
  const isStillGrowing = wordsOnlyIn(state.cutFor.hand, hand).length <= 1 && wordsIn(hand).length > wordsIn(state.cutFor.hand).length;
  return { hand, discard: "", ...(tookTheOpenCard && { open: "" }), ...(isStillGrowing && cutFor(hand, state.cutFor.isChosen)) };
}
