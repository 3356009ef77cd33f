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
