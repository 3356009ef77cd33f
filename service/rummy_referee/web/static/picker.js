// Picking cards from the pack, for the hand or as the cut card.

import { RANKS, SUITS, drawCard, shortNameOf } from "./cards.js";
import { byId, element } from "./dom.js";

export function drawPicker(onCard, onCutCard) {
  const rows = [...Object.keys(SUITS).map((suit) => RANKS.map((rank) => rank + suit)), ["JK"]];
  byId("picker").append(...rows.map((cards) => element("div", {}, ...cards.map((card) => drawCard(card)))));
  byId("picker").addEventListener("click", ({ target }) => {
    const card = target.closest(".card")?.dataset.card;
    if (!card) return;
    (byId("picks-cut").checked ? onCutCard : onCard)(card);
    byId("picks-hand").checked = true;
  });
}

// On a phone the open picker fills the screen, so it shows the hand itself.
export function markPicked(cards, handSize) {
  const named = cards.map((card) => (card === "JK" ? "Joker" : shortNameOf(card)));
  byId("picked").replaceChildren(element("b", {}, `${cards.length} of ${handSize} cards`), ` ${named.join(" ")}`);
  for (const button of byId("picker").querySelectorAll(".card")) {
    const held = cards.filter((card) => card === button.dataset.card).length;
    if (held) button.dataset.held = held;
    else delete button.dataset.held;
  }
}
