// The best arrangement and the advice, shown beside the player's own grouping.

import { drawCard, shortNameOf } from "./cards.js";
import { byId, count, element, inWords, plainly } from "./dom.js";

// Returns the answer in a few words, for the headline.
export function showAnswer(answer) {
  const draw = answer?.problem ? refused : { arrange: best, advise: advice }[answer?.op];
  const [gist, ...parts] = draw?.(answer) ?? [];
  byId("answer-body").replaceChildren(...(draw ? [element("h2", {}, gist), ...parts.filter(Boolean)] : []));
  return gist;
}

const refused = ({ op, problem }) => [op === "advise" ? "No advice" : "No arrangement", element("p", {}, plainly(problem.detail))];

function row(cards, isJoker, { readsAs = cards, missing = 0 } = {}) {
  const drawn = cards.map((card, index) => drawCard(card, { isJoker, readsAs: readsAs?.[index], tag: "span" }));
  const gaps = Array.from({ length: missing }, () => element("span", { class: "card gap", role: "img", "aria-label": "missing" }));
  return element("div", { class: "cards" }, ...drawn, ...gaps);
}

const labelled = (cards, label, kind = "") => element("div", { class: `group ${kind}` }, cards, element("p", { class: "label" }, label));
const felt = (groups) => element("div", { class: "felt board" }, ...groups.filter(Boolean));

function best({ response, yours, isJoker, use }) {
  const groups = response.groups.map(({ cards, kind, reads_as: readsAs, deadwood }) => {
    const name = kind === "invalid" ? "In no meld" : inWords(kind);
    return labelled(row(cards, isJoker, { readsAs }), deadwood ? `${name}, counts ${deadwood}` : name);
  });
  const saved = yours && yours.points - response.points;
  const against = yours && `Your grouping scores ${yours.points}, so this saves ${saved > 0 ? count(saved, "point") : "nothing"}.`;
  return [
    `Best arrangement: ${count(response.points, "point")}`,
    against && element("p", {}, against),
    felt([...groups, response.discard && labelled(row([response.discard], isJoker), "Discard")]),
    element("button", { type: "button", class: "primary", click: () => use(response) }, "Use this grouping"),
  ];
}

function worth(value) {
  const points = Math.round(Math.abs(value));
  if (!points) return "On average, playing on breaks even.";
  return `On average, playing on ${value > 0 ? "gains" : "loses"} ${count(points, "point")}.`;
}

function advice({ response: { distance, outs, helpful, plan, spare, draw, discard, value, drop }, isJoker }) {
  const melds = plan.map(({ cards, missing }) => labelled(row(cards, isJoker, { missing }), missing ? `Needs ${missing}` : "Complete"));
  const wanted = helpful.map(({ card, left }) =>
    element("li", { class: left ? "" : "gone" }, drawCard(card, { isJoker, tag: "span" }), `${left} left`),
  );
  const move = { open: "Take the open card.", stock: "Draw from the stock." }[draw];
  const standing = distance ? `${count(distance, "card")} from a win` : "These cards can win";
  const advised = discard ? `: throw ${shortNameOf(discard)}` : drop ? ": drop" : "";
  return [
    standing + advised,
    drop && element("p", {}, "A drop costs less than playing on."),
    move && element("p", {}, drop ? `If you play on: ${move.toLowerCase()}` : move),
    value !== undefined && element("p", { id: "value" }, worth(value)),
    discard && element("div", { class: "throw" }, "Best discard", drawCard(discard, { isJoker, tag: "span" })),
    felt([...melds, spare.length && labelled(row(spare, isJoker), "To replace")]),
    distance && element("h3", {}, `Helpful cards: ${outs} left in all`),
    element("ul", { id: "helpful" }, ...wanted),
  ];
}
