// The page's state and wiring. Every judgement comes from the API; no rule is written here.

import { BLANK, readAddress, stepsBack, writeAddress } from "./address.js";
import { showAnswer } from "./answers.js";
import { NeedsKey, asCurl, ask, fetchRules, useKey } from "./api.js";
import { Board, cardsOf } from "./board.js";
import { RANKS } from "./cards.js";
import { byId, choose, copy, count, element } from "./dom.js";
import { NEW_HAND, changesAfterEdit, cutFor, isLargeEdit } from "./editing.js";
import { EXAMPLES } from "./examples.js";
import { drawPicker, markPicked } from "./picker.js";
import { ROUTES, STANDING, asText, isBrokenJson, isJson, isPartedByCommas, pastedRequest, requestOf, rulesOf } from "./requests.js";
import { RulesForm } from "./rules-form.js";
import { showBusy, showErrors, showNoVerdict, showVerdict, showWhereToDiscard } from "./verdict.js";

const TYPING_PAUSE_MS = 120;
const ONE_STEP_MS = 1000;
const TYPED = ["hand", "wild", "discard", "seen", "open", ...STANDING];
const BROKEN_JSON = "This is not valid JSON. Look for a missing quote, comma or bracket.";
const NO_WILD_GIVEN = { pointer: "/wild_joker", detail: "Type this hand's cut card, or none." };

const board = new Board((groups) => update({ hand: asText(groups) }, { keepBoard: true }));

let state, form, pause;
let [latest, latestDeal] = [0, 0];
let typing = { field: null, at: 0 };
let unreadEdit = null; // It has the state `before` an edit of the hand, until the API has read the new cards.

const handSize = () => form?.inForce(state).hand_size ?? 13;
const anotherHand = (hand, wild) => ({ ...NEW_HAND, hand, wild, ...cutFor(hand) });

function update(changes, { keepBoard = false, field = null, isNewStep = true, edit = null } = {}) {
  if ("hand" in changes) unreadEdit = edit;
  if (!keepBoard && "hand" in changes) board.freeze();
  const goesOnTyping = field && field === typing.field && Date.now() - typing.at < ONE_STEP_MS;
  typing = { field, at: Date.now() };
  state = { ...state, rulesNote: "", ...changes };
  latestDeal += "hand" in changes;
  latest += 1;
  writeAddress(state, { isNewStep: isNewStep && !goesOnTyping });
  showState();
  showBusy();
  clearTimeout(pause);
  pause = setTimeout(() => consult(judge), field ? TYPING_PAUSE_MS : 0);
}

function showState(cards = state.hand.replaceAll("|", " ")) {
  for (const name of TYPED) {
    if (byId(name).value !== state[name]) byId(name).value = state[name];
  }
  const rules = form?.inForce(state) ?? {};
  form?.show(state, typing.field);
  byId("discard").parentElement.hidden = !state.discard && typing.field !== "discard";
  say("hand-note", isPartedByCommas(state.hand) ? "Commas do not part groups, so this is one group. Put | between groups." : "");
  say("wild-note", state.wild.trim() && state.cutFor.isCarriedOver ? "This cut card is carried over from another hand." : "");
  say("preset-note", state.rulesNote);
  byId("had-turn").checked = state.hadTurn;
  byId("turn").hidden = !rules.deal_show_half;
  byId("undo").setAttribute("aria-disabled", !stepsBack()); // A disabled button would lose the focus.
  for (const button of byId("views").children) button.setAttribute("aria-pressed", button.dataset.show === state.show);
  for (const button of byId("examples").children) button.hidden = Number(button.dataset.size) !== handSize();
  byId("answer").hidden = !["arrange", "advise"].includes(state.show);
  byId("knowledge").hidden = state.show !== "advise";
  choose(byId("aim"), state.aim);
  for (const name of STANDING) byId(name).parentElement.hidden = state.aim !== "points";
  byId("curl").textContent = asCurl(ROUTES[state.show], requestOf(state.show, state, cards));
}

// Only a change is written, so that a screen reader says it once.
function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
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

// The hand as the API reads it, whatever else is wrong; null if it cannot.
async function groupsOf({ hand }) {
  const [{ response }] = await ask({ validate: requestOf("validate", { ...BLANK, hand, wild: "none" }) });
  return response ? cardsOf(response).filter((cards) => cards.length) : null;
}

async function cardsIn(hand) {
  if (!hand.trim()) return [];
  return (await groupsOf({ hand }))?.flat() ?? null;
}

function editHand(hand, field = null) {
  const wasLarge = unreadEdit?.wasLarge || isLargeEdit(state.hand, hand) || !hand.trim();
  update({ hand }, { field, edit: { before: unreadEdit?.before ?? state, wasLarge } });
}

async function settleEdit() {
  const [edit, asked] = [unreadEdit, state];
  const texts = [...new Set([edit.before.hand, asked.hand, asked.cutFor.hand, asked.open])];
  const read = await Promise.all(texts.map(cardsIn));
  const cardsOfText = (text) => read[texts.indexOf(text)];
  const now = cardsOfText(asked.hand);
  if (state !== asked || !now) return;
  const cards = { now, before: cardsOfText(edit.before.hand) ?? [], cut: cardsOfText(asked.cutFor.hand) ?? [], open: cardsOfText(asked.open) ?? [] };
  const changes = changesAfterEdit(cards, edit.wasLarge, state, handSize());
  // What the user has entered since the edit is meant for the new hand.
  const due = Object.entries(changes).filter(([name]) => state[name] === edit.before[name]);
  state = { ...state, ...Object.fromEntries(due) };
  unreadEdit = null;
  writeAddress(state, { isNewStep: false });
  showState();
}

async function refusal({ errors }, asked) {
  const groups = await groupsOf(asked);
  const isOfTheHand = ({ pointer }) => pointer.startsWith("/groups");
  const broken = !groups && isBrokenJson(asked.hand);
  const said = broken ? [{ pointer: "/groups", detail: BROKEN_JSON }, ...errors.filter((error) => !isOfTheHand(error))] : errors;
  return () => {
    showErrors({ errors: said });
    withdraw("No verdict: see the marked field", said[0].detail);
    if (groups) board.showUnjudged(groups);
    if (groups) markPicked(groups.flat(), handSize());
  };
}

async function judge() {
  if (!form) {
    const catalogue = await fetchRules();
    form ??= new RulesForm(catalogue, setOption);
    showState();
  }
  if (unreadEdit) await settleEdit();
  const asked = state;
  if (!asked.wild.trim()) return refusal({ errors: [NO_WILD_GIVEN] }, asked);
  const [declared, lost] = await ask({ validate: requestOf("validate", asked), score: requestOf("score", asked) });
  if (declared.problem) return refusal(declared.problem, asked);
  const cards = cardsOf(declared.response).flat();
  const isJoker = await jokersAmong(cards, declared.response, asked);
  const more = cards.length && ["arrange", "advise"].includes(asked.show) ? await answerOfTab(asked, cards) : null;
  const hasDrawn = cards.length === handSize() + 1;
  const nextTab = hasDrawn && !more?.response ? await tabForADiscard(asked, cards) : null;
  const use = (best) => update({ hand: asText(cardsOf(best)), discard: best.discard ?? "" });
  return () => {
    showState(cards.join(" "));
    showErrors(more?.problem, { onlyAt: ["seen", "open_card", "aim", ...STANDING] });
    board.show(declared.response, isJoker);
    markPicked(cards, handSize());
    const gist = showAnswer(more && { op: asked.show, ...more, yours: lost.response, isJoker, use });
    const wins = more?.response && (more.response.valid ?? more.response.distance === 0);
    if (!cards.length) return showNoVerdict("Waiting for a hand");
    const isOfTheCards = more?.problem?.errors.some(({ pointer }) => pointer.startsWith("/cards"));
    let lead = more && !isOfTheCards ? { text: gist, tone: wins ? "valid" : "plain" } : null;
    if (asked.show === "score" && lost.response) lead = { text: `${count(lost.response.points, "point")} as a loser` };
    showVerdict(declared.response, lost.response, form.inForce(asked), lead);
    showWhereToDiscard(nextTab);
  };
}

async function answerOfTab(asked, cards) {
  const [answer] = await ask({ [asked.show]: requestOf(asked.show, asked, cards) });
  return answer;
}

// Some rules have no advice.
async function tabForADiscard({ wild, preset, options }, cards) {
  const { problem } = await answerOfTab({ ...BLANK, wild, preset, options, show: "advise", aim: "win" }, cards);
  return problem?.code === "not_allowed" ? "arrange" : "advise";
}

// An answer names only the wild rank. A card that counts nothing on its own is a joker too.
async function jokersAmong(cards, verdict, asked) {
  const isWild = (card) => card.slice(0, -1) === verdict.wild_rank;
  if (!form.inForce(asked).neighbour_jokers || !cards.length) return isWild;
  const [{ response }] = await ask({ score: { ...requestOf("score", asked), groups: cards.map((card) => [card]) } });
  return (card) => isWild(card) || response?.groups[cards.indexOf(card)]?.deadwood === 0;
}

// Only another hand cancels a deal that is on its way.
async function deal() {
  const ticket = ++latestDeal;
  showBusy();
  const [{ response }] = await ask({ shuffle: { players: ["you", "other"], rules: rulesOf(state) } });
  if (ticket !== latestDeal) return;
  const dealt = response && anotherHand(response.players[0].cards.join(" "), response.wild_joker ?? "none");
  update(dealt ? { ...dealt, open: response.open_card } : {});
}

function enterHand(hand) {
  const request = pastedRequest(hand);
  if (!request) return editHand(hand, "hand");
  // A record of the decision log states every option, which would otherwise outlive its preset.
  const changed = Object.entries(request.options).filter(([name, value]) => value !== form?.usual(request.preset, name));
  request.options = Object.fromEntries(changed);
  const hasOtherRules = JSON.stringify(rulesOf(request)) !== JSON.stringify(rulesOf(state));
  update({ ...request, ...cutFor(request.hand), rulesNote: hasOtherRules ? "The pasted request changed the rules." : "" });
}

async function addCard(card) {
  const groups = isJson(state.hand) ? await groupsOf(state) : [];
  if (!groups) return;
  const text = isJson(state.hand) ? asText(groups) : state.hand;
  editHand(`${text} ${card}`.trim());
}

const chooseCutCard = (wild, how) => update({ wild, ...cutFor(state.hand, true) }, how);

function setOption(name, value) {
  const options = { ...state.options, [name]: value };
  if (value === null || value === form.usual(state.preset, name)) delete options[name];
  update({ options }, { field: typeof value === "boolean" ? null : name });
}

function drawChoices() {
  byId("wilds").append(...["none", "JK", ...RANKS].map((value) => element("option", { value })));
  for (const { name, wild, hand } of EXAMPLES) {
    const click = () => update(anotherHand(hand, wild));
    const size = hand.split(/[\s|]+/).length;
    byId("examples").append(element("button", { type: "button", click, "data-size": size }, name));
  }
  drawPicker((card) => addCard(card).catch(showTrouble), chooseCutCard);
}

function openAddress() {
  const [{ wild, hand }] = EXAMPLES;
  const linked = readAddress() ?? { ...BLANK, wild, hand };
  const focused = document.activeElement;
  update({ ...linked, cutFor: history.state?.cutFor ?? cutFor(linked.hand).cutFor }, { isNewStep: false });
  // The browser drops the focus after this, as it does on following a link within the page.
  setTimeout(() => document.activeElement === document.body && focused?.focus({ preventScroll: true }));
}

function listen() {
  const on = (id, type, handle) => byId(id).addEventListener(type, ({ target }) => handle(target));
  on("hand", "input", ({ value }) => enterHand(value));
  on("wild", "input", ({ value }) => chooseCutCard(value, { field: "wild" }));
  for (const field of ["discard", "seen", "open", ...STANDING]) on(field, "input", ({ value }) => update({ [field]: value }, { field }));
  on("aim", "change", ({ value }) => update({ aim: value }));
  on("preset", "change", ({ value }) => update({ preset: value }));
  on("had-turn", "change", ({ checked }) => update({ hadTurn: checked }));
  on("views", "click", ({ dataset }) => dataset.show && update({ show: dataset.show }));
  on("reset", "click", () => update({ options: {} }));
  on("clear", "click", () => update(anotherHand("", "")));
  on("undo", "click", () => stepsBack() && history.back());
  on("retry", "click", () => update({}));
  on("deal", "click", () => deal().catch(showTrouble));
  on("to-discard", "click", ({ dataset }) => update({ show: dataset.show }));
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
