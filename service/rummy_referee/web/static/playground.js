// The page's state and wiring. Every judgement comes from the API; no rule is written here.

import { readAddress, writeAddress } from "./address.js";
import { NeedsKey, asCurl, ask, fetchRules, useKey } from "./api.js";
import { Board, cardsOf } from "./board.js";
import { RANKS, drawPicker } from "./cards.js";
import { byId, choose, copy, element } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { RulesForm } from "./rules-form.js";
import { showBusy, showErrors, showNoVerdict, showVerdict } from "./verdict.js";

const TYPING_PAUSE_MS = 120;
const USUAL = { preset: "points", hadTurn: true, options: {} };
const OPENING = { ...USUAL, ...EXAMPLES["A winning hand"] };

const asText = (groups) => groups.map((cards) => cards.join(" ")).join(" | ");
const board = new Board((groups) => update({ hand: asText(groups) }, { keepBoard: true }));

let state, form, pause;
let latest = 0;

function table() {
  const { wild, preset, options } = state;
  return { wild_joker: wild, rules: Object.keys(options).length ? { preset, ...options } : preset };
}

function update(changes, { keepBoard = false, wait = 0 } = {}) {
  if (!keepBoard && "hand" in changes) board.freeze();
  state = { ...state, ...changes };
  latest += 1;
  writeAddress(state);
  showState();
  showBusy();
  clearTimeout(pause);
  pause = setTimeout(() => consult(judge), wait);
}

function showState() {
  if (byId("hand").value !== state.hand) byId("hand").value = state.hand;
  choose(byId("wild"), state.wild);
  byId("had-turn").checked = state.hadTurn;
  form?.show(state);
  byId("aside").textContent = "";
  byId("curl").textContent = asCurl("v1/declarations/validate", { ...table(), groups: state.hand });
}

// `question` resolves to a function that shows its answer, unless a newer one has been asked.
async function consult(question) {
  clearTimeout(pause);
  const ticket = ++latest;
  try {
    const show = await question();
    if (ticket !== latest) return;
    byId("trouble").hidden = byId("key-form").hidden = true;
    show();
  } catch (error) {
    if (ticket === latest) showTrouble(error);
  }
}

function showTrouble(error) {
  const needsKey = error instanceof NeedsKey;
  byId(needsKey ? "key-label" : "trouble-text").textContent = error.message;
  byId("key-form").hidden = !needsKey;
  byId("trouble").hidden = needsKey;
  showNoVerdict("No verdict");
  board.freeze();
}

async function judge() {
  if (!form) {
    const catalogue = await fetchRules();
    form ??= new RulesForm(catalogue, setOption);
    form.show(state);
  }
  const request = { ...table(), groups: state.hand };
  const [declared, lost] = await ask({ validate: request, score: { ...request, had_turn: state.hadTurn } });
  return () => {
    showErrors(declared.problem);
    if (declared.problem) {
      board.freeze();
      return showNoVerdict("No verdict: see the marked field");
    }
    board.show(declared.response);
    if (declared.response.groups.length) showVerdict(declared.response, lost.response);
    else showNoVerdict("Waiting for a hand");
  };
}

async function arrange() {
  const [{ response, problem }] = await ask({ arrange: { ...table(), cards: state.hand.replaceAll("|", " ") } });
  if (problem) return refuse(problem);
  return () => {
    update({ hand: asText(cardsOf(response)) });
    if (response.discard) byId("aside").textContent = `Discarded ${response.discard}.`;
  };
}

async function deal() {
  const [{ response, problem }] = await ask({ shuffle: { players: ["you", "other"], rules: table().rules } });
  if (problem) return refuse(problem);
  return () => update({ hand: response.players[0].cards.join(" "), wild: response.wild_joker ?? "none" });
}

// The hand is judged afresh, since this question may have displaced that one.
async function refuse(problem) {
  const show = await judge();
  return () => {
    show();
    showErrors(problem);
  };
}

function setOption(name, value) {
  const options = { ...state.options, [name]: value };
  if (value === null || value === form.usual(state.preset, name)) delete options[name];
  update({ options }, { wait: TYPING_PAUSE_MS });
}

function drawChoices() {
  const wilds = [["none", "None"], ["JK", "Printed joker"], ...RANKS.map((rank) => [rank, `Every ${rank}`])];
  byId("wild").append(...wilds.map(([value, label]) => element("option", { value }, label)));
  for (const [name, example] of Object.entries(EXAMPLES)) {
    const click = () => update({ ...USUAL, ...example });
    byId("examples").append(element("button", { type: "button", click }, name));
  }
  drawPicker(byId("picker"), (card) => update({ hand: `${state.hand} ${card}`.trim() }));
}

function listen() {
  const on = (id, type, handle) => byId(id).addEventListener(type, ({ target }) => handle(target));
  on("hand", "input", ({ value }) => update({ hand: value }, { wait: TYPING_PAUSE_MS }));
  on("wild", "change", ({ value }) => update({ wild: value }));
  on("preset", "change", ({ value }) => update({ preset: value }));
  on("had-turn", "change", ({ checked }) => update({ hadTurn: checked }));
  on("reset", "click", () => update({ options: {} }));
  on("clear", "click", () => update({ hand: "" }));
  on("retry", "click", () => update({}));
  on("arrange", "click", () => consult(arrange));
  on("deal", "click", () => consult(deal));
  on("copy-link", "click", (button) => copy(location.href, button));
  on("copy-curl", "click", (button) => copy(byId("curl").textContent, button));
  byId("key-form").addEventListener("submit", (event) => {
    event.preventDefault();
    useKey(byId("key").value);
    update({});
  });
  addEventListener("hashchange", () => update(readAddress() ?? OPENING));
}

drawChoices();
listen();
update(readAddress() ?? OPENING);
