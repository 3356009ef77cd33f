// The parts of the viewer's page. Each is drawn from a view, and gives the children of its element.

import { FACE_DOWN, drawCard } from "./cards.js";
import { chargeInWords, inRed, moveInWords, nameTag, playInWords, scoreInWords, whyAMistake, whyIllegal } from "./deal-words.js";
import { count, element, inWords } from "./dom.js";

const AT_THE_END = "This is shown at the last step.";

const paragraph = (...content) => element("p", {}, ...content);
const captioned = (content, caption) => element("figure", {}, content, element("figcaption", {}, caption));

function cardRow(cards, { table }) {
  const isJoker = (card) => table.jokers.includes(card);
  return element("div", { class: "cards" }, ...cards.map((card) => drawCard(card, { isJoker, tag: "span" })));
}

const groupRows = (groups, view) => element("div", { class: "groups" }, ...groups.map((cards) => cardRow(cards, view)));

// The player's own last step up to that one or, before they have moved, their hand as dealt.
function standingAfter(step, id, { steps, players }) {
  return steps.slice(0, step).findLast(({ player }) => player === id) ?? players.find((player) => player.id === id);
}

export function drawFindings({ findings, notChecked }) {
  const told = findings.map(({ title, detail = "Choose All hands to read it.", owed }) =>
    paragraph(inRed(`${title}. `), detail, owed ? element("b", {}, ` ${owed}`) : null),
  );
  const hasACharge = findings.some(({ owed }) => owed);
  if (hasACharge && findings.some(({ kind }) => kind === "illegal_move")) told.push(paragraph("The charges were checked as if the illegal move had stood."));
  if (notChecked && !findings.length) told.push(paragraph("Nothing wrong was found in what could be checked."));
  if (notChecked?.length) told.push(element("p", { class: "hint" }, `Not checked: ${notChecked.join("; ")}.`));
  return told;
}

export function drawTold(view) {
  const step = view.steps[view.step - 1];
  const number = element("span", { class: "hint" }, `Step ${view.step} of ${view.last}. `);
  if (!view.step) return [paragraph(number, "The cards as they were dealt.")];
  if (!step) return [paragraph(number, ...moveInWords(view.illegal)), paragraph(inRed("This move is illegal. "), whyIllegal(view.illegal))];
  const done = paragraph(number, ...moveInWords(step));
  if (!step.best) return [done];
  if (!step.mistake) return [done, paragraph(step.cost ? "That is nearly as good as the best move." : "That is as good as the best move.")];
  return [done, paragraph(inRed(`${inWords(step.mistake)}. `), whyAMistake(step)), drawChoice(step, view)];
}

function drawChoice({ player, move, best, would_help: wouldHelp }, view) {
  const before = view.step - 1;
  const openCard = ["draw", "drop"].includes(move.move) ? openCardAfter(before, view) : null;
  const helped = best.move === "discard" ? "After the best throw, these would have helped" : "These would have helped";
  return element(
    "div",
    { id: "choice" },
    captioned(groupRows(standingAfter(before, player, view).groups, view), "The hand at that choice"),
    openCard ? captioned(cardRow([openCard], view), "The open card") : null,
    wouldHelp.length ? captioned(cardRow(wouldHelp, view), helped) : null,
  );
}

function openCardAfter(step, { steps, table }) {
  const made = steps.slice(0, step);
  return made.length ? made.at(-1).open_card : table.firstOpenCard;
}

export function drawTable(view) {
  const { wild } = view.table;
  const stockLeft = view.steps.slice(0, view.step).at(-1)?.stock_left;
  const openCard = openCardAfter(view.step, view);
  const isACard = /^(JK|.+[SHDC])$/.test(wild ?? "");
  const piles = element(
    "div",
    { class: "piles" },
    captioned(cardRow([FACE_DOWN], view), stockLeft === undefined ? "Stock" : `Stock: ${stockLeft}`),
    captioned(cardRow(openCard ? [openCard] : [], view), openCard ? "Open card" : "No open card"),
    captioned(cardRow(isACard ? [wild] : [], view), isACard ? "Cut card" : `Wild rank: ${wild ?? "none, or not logged"}`),
  );
  return [piles, ...view.players.map(({ id }) => drawSeat(id, view))];
}

function drawSeat(id, view) {
  const own = standingAfter(view.step, id, view);
  const latest = view.step > view.steps.length ? view.illegal : view.steps[view.step - 1];
  const hand = groupRows(own.groups, view);
  if (own === latest && own.move.move === "draw") {
    [...hand.querySelectorAll(".card")].findLast(({ dataset }) => dataset.card === own.move.card)?.classList.add("new");
  }
  return element(
    "section",
    { class: `seat${latest?.player === id ? " moving" : ""}${own.is_out ? " out" : ""}` },
    element("h3", {}, nameTag(id), element("span", {}, howNear(own))),
    hand,
  );
}

function howNear({ is_out: isOut, distance, outs }) {
  if (isOut) return " · out";
  if (distance === null) return "";
  if (!distance) return " · can win";
  return ` · ${count(distance, "card")} from a win${outs === undefined ? "" : `, ${count(outs, "out")}`}`;
}

export function drawMoves({ step: current, steps, illegal }) {
  const noted = (what, why) => [inRed(` ${what}.`), element("span", { class: "printed-only" }, ` ${why}`)];
  const lines = steps.map((step) => [...moveInWords(step), ...(step.mistake ? noted(inWords(step.mistake), whyAMistake(step)) : [])]);
  if (illegal) lines.push([...moveInWords(illegal), ...noted("Illegal", whyIllegal(illegal))]);
  return lines.map((line, index) => element("li", { "data-step": index + 1, "aria-current": index + 1 === current ? "step" : null }, ...line));
}

export function drawAccounts({ players, ending }) {
  if (!ending) return [element("li", {}, AT_THE_END)];
  return players.filter(({ isHidden }) => !isHidden).map((player) => element("li", {}, ...playInWords(player)));
}

export function drawScores(view) {
  if (!view.ending) return [paragraph(AT_THE_END)];
  const { scores, charged } = view.ending;
  const unscored = view.illegal ? "Not scored, because of the illegal move." : "Not scored: the deal did not end, or the log lacks their cards.";
  return view.players.map(({ id }) => {
    const score = scores.find((each) => each.id === id);
    const groups = (score?.hand?.groups ?? []).filter(({ cards }) => cards.length);
    return element(
      "article",
      {},
      element("h3", {}, nameTag(id), score ? `: ${count(score.points, "point")}` : ""),
      paragraph(score ? scoreInWords(score) : unscored),
      paragraph(...chargeInWords(Object.hasOwn(charged, id) ? charged[id] : {}, score)),
      element("div", { class: "groups" }, ...groups.map((group) => drawScoredGroup(group, view))),
    );
  });
}

function drawScoredGroup({ cards, kind, deadwood }, view) {
  const name = kind === "invalid" ? "In no meld" : inWords(kind);
  return captioned(cardRow(cards, view), deadwood ? `${name}, counts ${deadwood}` : name);
}
