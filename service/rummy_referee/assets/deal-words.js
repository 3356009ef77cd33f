// The sentences of the viewer.

import { FACE_DOWN, shortNameOf } from "./cards.js";
import { count, element, inWords } from "./dom.js";

const DONE = { drop: "drops", miss: "misses a turn", leave: "leaves", show: "shows their cards" };
const FORFEITS = {
  first_drop: "dropped on their first turn",
  middle_drop: "dropped after their first turn",
  missed_turns: "missed too many turns",
  left: "left the table",
  invalid_declaration: "made a wrong show",
};
// The referee's own message may name a card that the player could not see.
const FOULS = {
  deal_over: "The deal was over.",
  early_show: "Nobody had won yet.",
  out_of_turn: "It was not their turn.",
  must_draw_first: "They had not drawn.",
  drop_not_allowed: "They could not drop then.",
  already_drew: "They had drawn already.",
  card_not_held: "They did not hold that card.",
  thrown_back: "They had just taken that card.",
  pile_empty: "That pile was empty.",
  wrong_card: "That card was not on top.",
  joker_not_pickable: "A joker may not be taken from the open pile.",
  early_reshuffle: "The stock had not run out.",
  cards_differ: "Those were not the cards that were there.",
};

export const nameTag = (id) => element("bdi", {}, id);
export const inRed = (text) => element("b", { class: "wrong" }, text);

const inPoints = (points) => count(Math.round(points), "point");

export const whyAMistake = ({ explanation, cost }) => `${explanation} This cost about ${inPoints(cost)}.`;
export const whyIllegal = ({ message, code }) => message ?? FOULS[code];

export function moveInWords({ player, move: { move, from, card } }) {
  if (!player) return ["The open pile is shuffled into the stock."];
  const what = card && card !== FACE_DOWN ? shortNameOf(card) : "a card";
  const done = {
    draw: { open: `takes ${what} from the open pile`, stock: `draws ${what} from the stock` }[from] ?? `draws ${what}`,
    discard: `throws ${what}`,
    declare: `throws ${what} and declares`,
    timeout: card ? `runs out of time, and ${what} is thrown` : "runs out of time",
  };
  return [nameTag(player), ` ${done[move] ?? DONE[move]}.`];
}

export function playInWords({ id, decisions, mistakes, cost, luck }) {
  if (!decisions) return [nameTag(id), " made no choice that can be judged."];
  const kinds = Object.entries(mistakes).map(([kind, times]) => `${inWords(kind).toLowerCase()} ${times}`);
  const total = Object.values(mistakes).reduce((sum, times) => sum + times, 0);
  const costly = total ? ` (${kinds.join(", ")}), which cost about ${inPoints(cost)}` : "";
  const played = ` made ${count(total, "mistake")} in ${count(decisions, "decision")}${costly}.`;
  const cards = luck ? ` Their cards were ${luck.word}: ${luck.points >= 0.5 ? "+" : ""}${inPoints(luck.points)}.` : "";
  const drew = luck?.draws ? ` Of ${count(luck.draws, "stock draw")}, ${luck.helpful} helped, against ${luck.expected.toFixed(1)} expected.` : "";
  return [nameTag(id), played, cards, drew];
}

export function scoreInWords({ outcome, points, hand }) {
  if (outcome === "won") return hand?.valid ? "They won with a valid declaration." : "They won, and a winner scores nothing.";
  const reasons = (hand?.reasons ?? []).filter(({ group }) => outcome !== "lost" || group === null).map(({ message }) => ` ${message}`).join("");
  if (outcome !== "lost") return `They ${FORFEITS[outcome]}, which costs ${count(points, "point")}.${reasons}`;
  if (!hand) return "They lost, and did not show their cards.";
  const adjusted = hand.deadwood === points ? "" : `, which these rules turn into ${points}`;
  return `They lost. The cards that count against them add up to ${hand.deadwood}${adjusted}.${reasons}`;
}

// `score` is undefined where the player was not scored.
export function chargeInWords({ points = null, amount = null }, score) {
  const money = amount === null ? "" : ` Money: ${amount}.`;
  if (points === null) return ["The log gives no charge.", money];
  const gap = score ? points - score.points : 0;
  const against = gap ? inRed(`: ${Math.abs(gap)} too ${gap > 0 ? "many" : "few"}.`) : ".";
  return [`The log charged ${count(points, "point")}`, against, money];
}
