// The page's state and wiring. Every judgement comes from the API; no rule is written here.

import { BLANK, readAddress, stepsBack, writeAddress } from "./address.js";
import { showAnswer } from "./answers.js";
import { NeedsKey, asCurl, ask, fetchRules, useKey } from "./api.js";
import { Board, cardsOf } from "./board.js";
import { RANKS, drawPicker } from "./cards.js";
import { byId, copy, element } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { ROUTES, asText, isAnotherHand, pastedRequest, requestOf, rulesOf } from "./requests.js";
import { RulesForm } from "./rules-form.js";
import { showBusy, showErrors, showNoVerdict, showVerdict } from "./verdict.js";

const TYPING_PAUSE_MS = 120;
const ONE_STEP_MS = 1000;
const NEW_HAND = { discard: "", seen: "", open: "" };
const NO_WILD_GIVEN = { errors: [{ pointer: "/wild_joker", detail: "Type this hand's cut card, or none." }] };

const board = new Board((groups) => update({ hand: asText(groups) }, { keepBoard: true }));

let state, form, pause;
let latest = 0;
let typing = { field: null, at: 0 };

function update(changes, { keepBoard = false, field = null, isNewStep = true } = {}) {
  if (!keepBoard && "hand" in changes) board.freeze();
  const goesOnTyping = field && field === typing.field && Date.now() - typing.at < ONE_STEP_MS;
  typing = { field, at: Date.now() };
  state = { ...state, ...changes };
  latest += 1;
  writeAddress(state, { isNewStep: isNewStep && !goesOnTyping });
  showState();
  showBusy();
  clearTimeout(pause);
  pause = setTimeout(() => consult(judge), field ? TYPING_PAUSE_MS : 0);
}

function showState(cards = state.hand.replaceAll("|", " ")) {
  for (const name of ["hand", "wild", "seen", "open"]) {
    if (byId(name).value !== state[name]) byId(name).value = state[name];
  }
  const rules = form?.inForce(state) ?? {};
  form?.show(state);
  byId("had-turn").checked = state.hadTurn;
  byId("turn").hidden = !rules.deal_show_half;
  byId("undo").disabled = !stepsBack();
  for (const button of byId("views").children) button.setAttribute("aria-pressed", button.dataset.show === state.show);
  for (const button of byId("examples").children) button.hidden = Number(button.dataset.size) !== (rules.hand_size ?? 13);
  byId("answer").hidden = !["arrange", "advise"].includes(state.show);
  byId("knowledge").hidden = state.show !== "advise";
  byId("curl").textContent = asCurl(ROUTES[state.show], requestOf(state.show, state, cards));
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
  withdraw("No verdict", error.message);
}

function withdraw(headline, why) {
  board.freeze({ unjudged: true });
  showAnswer(null);
  showNoVerdict(headline, why);
}

function refusal(problem) {
  return () => {
    showErrors(problem);
    withdraw("No verdict: see the marked field", problem.errors[0].detail);
  };
}

async function judge() {
  if (!form) {
    const catalogue = await fetchRules();
    form ??= new RulesForm(catalogue, setOption);
    showState();
  }
  const asked = state;
  if (!asked.wild.trim()) return refusal(NO_WILD_GIVEN);
  const [declared, lost] = await ask({ validate: requestOf("validate", asked), score: requestOf("score", asked) });
  if (declared.problem) return refusal(declared.problem);
  const cards = cardsOf(declared.response).flat();
  const isJoker = await jokersAmong(cards, declared.response, asked);
  const asksMore = cards.length && ["arrange", "advise"].includes(asked.show);
  const [more] = asksMore ? await ask({ [asked.show]: requestOf(asked.show, asked, cards) }) : [];
  const use = (best) => update({ hand: asText(cardsOf(best)), discard: best.discard ?? "" });
  return () => {
    showState(cards.join(" "));
    showErrors(more?.problem, { onlyAt: ["seen", "open_card"] });
    board.show(declared.response, isJoker);
    const gist = showAnswer(more && { op: asked.show, ...more, yours: lost.response, isJoker, use });
    if (!cards.length) return showNoVerdict("Waiting for a hand");
    const points = asked.show === "score" && lost.response ? `${lost.response.points} points as a loser` : null;
    showVerdict(declared.response, lost.response, form.inForce(asked), gist ?? points);
  };
}

// An answer names only the wild rank. A card that counts nothing on its own is a joker too.
async function jokersAmong(cards, verdict, asked) {
  const isWild = (card) => card.slice(0, -1) === verdict.wild_rank;
  if (!form.inForce(asked).neighbour_jokers || !cards.length) return isWild;
  const [{ response }] = await ask({ score: { ...requestOf("score", asked), groups: cards.map((card) => [card]) } });
  return (card) => isWild(card) || response?.groups[cards.indexOf(card)]?.deadwood === 0;
}

async function deal() {
  const [{ response, problem }] = await ask({ shuffle: { players: ["you", "other"], rules: rulesOf(state) } });
  if (problem) return refusal(problem);
  const dealt = { hand: response.players[0].cards.join(" "), wild: response.wild_joker ?? "none" };
  return () => update({ ...NEW_HAND, ...dealt, open: response.open_card, wildIsBorrowed: true });
}

function enterHand(hand) {
  const request = pastedRequest(hand);
  if (request) return update({ ...request, wildIsBorrowed: true });
  if (!isAnotherHand(state.hand, hand)) return update({ hand }, { field: "hand" });
  update({ ...NEW_HAND, hand, ...(state.wildIsBorrowed ? { wild: "" } : {}) });
}

function setOption(name, value) {
  const options = { ...state.options, [name]: value };
  if (value === null || value === form.usual(state.preset, name)) delete options[name];
  update({ options }, { field: typeof value === "boolean" ? null : name });
}

function drawChoices() {
  byId("wilds").append(...["none", "JK", ...RANKS].map((value) => element("option", { value })));
  for (const { name, wild, hand } of EXAMPLES) {
    const click = () => update({ ...NEW_HAND, wild, hand, wildIsBorrowed: true });
    const size = hand.split(/[\s|]+/).length;
    byId("examples").append(element("button", { type: "button", click, "data-size": size }, name));
  }
  drawPicker(byId("picker"), (card) => update({ hand: `${state.hand} ${card}`.trim() }));
}

function openAddress() {
  const [{ wild, hand }] = EXAMPLES;
  const linked = readAddress() ?? { ...BLANK, wild, hand };
  update({ ...linked, wildIsBorrowed: history.state?.wildIsBorrowed ?? true }, { isNewStep: false });
}

function listen() {
  const on = (id, type, handle) => byId(id).addEventListener(type, ({ target }) => handle(target));
  on("hand", "input", ({ value }) => enterHand(value));
  on("wild", "input", ({ value }) => update({ wild: value, wildIsBorrowed: false }, { field: "wild" }));
  for (const field of ["seen", "open"]) on(field, "input", ({ value }) => update({ [field]: value }, { field }));
  on("preset", "change", ({ value }) => update({ preset: value }));
  on("had-turn", "change", ({ checked }) => update({ hadTurn: checked }));
  on("views", "click", ({ dataset }) => dataset.show && update({ show: dataset.show }));
  on("reset", "click", () => update({ options: {} }));
  on("clear", "click", () => update({ ...NEW_HAND, hand: "" }));
  on("undo", "click", () => history.back());
  on("retry", "click", () => update({}));
  on("deal", "click", () => consult(deal));
  on("bar", "click", () => (document.querySelector("[aria-invalid], .notice:not([hidden])") ?? byId("verdict")).scrollIntoView({ block: "center" }));
  on("copy-link", "click", (button) => copy(location.href, button));
  on("copy-curl", "click", (button) => copy(byId("curl").textContent, button));
  byId("key-form").addEventListener("submit", (event) => {
    event.preventDefault();
    useKey(byId("key").value);
    update({});
  });
  addEventListener("popstate", openAddress);
}

history.scrollRestoration = "manual";
drawChoices();
listen();
openAddress();
