import { element } from "./dom.js";

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };

export const FACE_DOWN = "??";

const RANK_NAMES = { A: "ace", J: "jack", Q: "queen", K: "king" };
const SUIT_NAMES = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };

const rankOf = (card) => card.slice(0, -1);
const symbolOf = (card) => SUITS[card.at(-1)];

export const nameOf = (card) =>
  card === "JK" ? "printed joker" : `${RANK_NAMES[rankOf(card)] ?? rankOf(card)} of ${SUIT_NAMES[card.at(-1)]}`;

export const shortNameOf = (card) => (card === "JK" ? "a printed joker" : rankOf(card) + symbolOf(card));

export function drawCard(card, { isJoker = () => false, readsAs = card, tag = "button" } = {}) {
  if (card === FACE_DOWN) return element("span", { class: "card down", role: "img", "aria-label": "face down" });
  const printed = card === "JK";
  const wild = !printed && isJoker(card);
  const standsIn = readsAs !== card;
  const label = [nameOf(card), wild && "wild", standsIn && `standing for ${nameOf(readsAs)}`];
  return element(
    tag,
    {
      ...(tag === "button" ? { type: "button" } : { role: "img" }),
      class: `card ${printed ? "printed" : `suit-${card.at(-1)}`}${wild ? " wild" : ""}`,
      "aria-label": label.filter(Boolean).join(", "),
      "data-card": card,
    },
    element("b", {}, printed ? "JOKER" : rankOf(card)),
    printed ? null : element("i", {}, symbolOf(card)),
    element("em", {}, printed ? "★" : symbolOf(card)),
    standsIn ? element("small", {}, `as ${rankOf(readsAs)}${symbolOf(readsAs)}`) : null,
  );
}
