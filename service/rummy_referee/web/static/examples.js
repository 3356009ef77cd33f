export const EXAMPLES = {
  "A winning hand": { wild: "QH", hand: "4♣ 5♣ 6♣ 7♣ | K♠ Q♠ JK | 2♦ 3♦ 4♦ | 10♥ 10♦ Q♥" },
  "Twins in a set": { wild: "none", hand: "4♣ 5♣ 6♣ 7♣ | 6♠ 7♠ JK | 2♦ 3♦ 4♦ | 3♥ 3♥ 3♠" },
  "No pure sequence": { wild: "none", hand: "A♦ 3♦ 4♦ | Q♠ J♠ JK | 3♥ 3♦ 3♠ | 4♣ 4♣ 6♣ 7♣" },
  "No second sequence": { wild: "QH", hand: "A♦ 2♦ 3♦ 4♦ | Q♠ Q♣ JK | 3♥ 3♦ 3♠ | 5♣ Q♥ 5♦" },
  "A five-card set": { wild: "QH", hand: "4♣ 5♣ 6♣ | K♠ Q♠ JK | 2♦ 3♦ 4♦ | 10♥ 10♦ 10♠ 10♣ Q♥" },
};
