// A stand-in for your engine, with cards of its own kind: {rank: 1-13, suit}, rank 0 for a joker.

const consecutive = (ranks, size) =>
  new Set(ranks).size === ranks.length && Math.max(...ranks) - Math.min(...ranks) < size;

function isRun(cards, size) {
  const ranks = cards.map((card) => card.rank);
  const aceHigh = ranks.map((rank) => (rank === 1 ? 14 : rank));
  const oneSuit = cards.every((card) => card.rank && card.suit === cards[0].suit);
  return cards.length > 0 && oneSuit && (consecutive(ranks, size) || consecutive(aceHigh, size));
}

function meldOf(cards, wildRank) {
  const naturals = cards.filter((card) => card.rank && card.rank !== wildRank);
  const distinct = (key) => new Set(naturals.map((card) => card[key])).size;
  if (cards.length < 3) return null;
  if (isRun(cards, cards.length)) return "pure";
  if (isRun(naturals, cards.length)) return "run";
  return cards.length <= 4 && distinct("rank") <= 1 && distinct("suit") === naturals.length ? "set" : null;
}

function fitsTwoDecks(cards) {
  const copies = (card) => cards.filter((c) => c.rank === card.rank && c.suit === card.suit).length;
  return cards.every((card) => copies(card) <= (card.rank ? 2 : 4));
}

export function isWinningHand(groups, discard, wildRank) {
  const melds = groups.map((cards) => meldOf(cards, wildRank));
  const runs = melds.filter((meld) => meld === "pure" || meld === "run");
  const possible = groups.flat().length === 13 && fitsTwoDecks([...groups.flat(), ...discard]);
  return possible && melds.every(Boolean) && melds.includes("pure") && runs.length >= 2;
}
