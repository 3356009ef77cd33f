// The page offers those that have as many cards as the chosen rules deal.
export const EXAMPLES = [
  ["A winning hand", "QH", "4♣ 5♣ 6♣ 7♣ | K♠ Q♠ JK | 2♦ 3♦ 4♦ | 10♥ 10♦ Q♥"],
  ["Twins in a set", "none", "4♣ 5♣ 6♣ 7♣ | 6♠ 7♠ JK | 2♦ 3♦ 4♦ | 3♥ 3♥ 3♠"],
  ["No pure sequence", "none", "A♦ 3♦ 4♦ | Q♠ J♠ JK | 3♥ 3♦ 3♠ | 4♣ 4♣ 6♣ 7♣"],
  ["No second sequence", "QH", "A♦ 2♦ 3♦ 4♦ | Q♠ Q♣ JK | 3♥ 3♦ 3♠ | 5♣ Q♥ 5♦"],
  ["A five-card set", "QH", "4♣ 5♣ 6♣ 7♣ | 2♦ 3♦ 4♦ 5♦ | 10♥ 10♦ 10♠ 10♣ Q♥"],
  ["A 10-card win", "7H", "2♠ 3♠ 4♠ | 9♣ 9♦ 9♥ | K♠ K♦ K♣ JK"],
  ["A 21-card win", "7H", "2♠ 3♠ 4♠ | 9♦ 9♦ 9♦ | 10♣ J♣ Q♣ | K♠ K♦ 6♥ | 3♣ 3♦ 3♥ | A♠ A♦ 8♥ | 7♠ 7♣ JK"],
  ["Three tunnelas", "7H", "2♠ 2♠ 2♠ | 9♦ 9♦ 9♦ | JK JK JK | A♠ 4♠ 6♠ 8♠ 10♠ Q♠ 2♦ 4♦ 6♦ 8♦ 10♦ Q♦"],
].map(([name, wild, hand]) => ({ name, wild, hand }));

// A deal between simulated players, on which /review opens.
export const EXAMPLE_DEAL = {
  claimed: { result: { points: { "asha": 0, "bala": 25, "chitra": 27 } } },
  request: {
    wild_joker: "2C",
    open_card: "9D",
    players: [
      { id: "asha", cards: "4H 4C 4C 4H 3C 5C 7H JD 2S 7D 6H 8S JC" },
      { id: "bala", cards: "AH 10D 4D 8C 8H KS QD 2S QS 8D 10D 10S 9C" },
      { id: "chitra", cards: "4S 10C KD 7S 3S 5D 3C JS 8H AD 9H 10S 8S" },
    ],
    moves: [
      { move: "draw", player: "asha", from: "stock", card: "JD" },
      { move: "discard", player: "asha", card: "7D" },
      { move: "draw", player: "bala", from: "open", card: "7D" },
      { move: "discard", player: "bala", card: "10D" },
      { move: "draw", player: "chitra", from: "stock", card: "QD" },
      { move: "discard", player: "chitra", card: "5D" },
      { move: "draw", player: "asha", from: "stock", card: "7H" },
      { move: "discard", player: "asha", card: "8S" },
      { move: "draw", player: "bala", from: "stock", card: "JK" },
      { move: "discard", player: "bala", card: "10S" },
      { move: "draw", player: "chitra", from: "open", card: "10S" },
      { move: "discard", player: "chitra", card: "10S" },
      { move: "draw", player: "asha", from: "stock", card: "QC" },
      { move: "discard", player: "asha", card: "7H" },
      { move: "draw", player: "bala", from: "stock", card: "9D" },
      { move: "discard", player: "bala", card: "9C" },
      { move: "draw", player: "chitra", from: "stock", card: "2H" },
      { move: "discard", player: "chitra", card: "7S" },
      { move: "draw", player: "asha", from: "stock", card: "JK" },
      { move: "discard", player: "asha", card: "JD" },
      { move: "draw", player: "bala", from: "stock", card: "3D" },
      { move: "discard", player: "bala", card: "8H" },
      { move: "draw", player: "chitra", from: "stock", card: "7S" },
      { move: "discard", player: "chitra", card: "10C" },
      { move: "draw", player: "asha", from: "open", card: "10C" },
      { move: "declare", player: "asha", card: "JD", groups: "10C JC QC | 4H JK 6H 7H | 3C 4C 5C | 4H 4C 2S" },
    ],
  },
};
