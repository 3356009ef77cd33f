// Where /review gets its deal: the example, the address, or what was pasted or dropped.

import { NeedsKey, ask, useKey } from "./api.js";
import { byId, copy } from "./dom.js";
import { EXAMPLE_DEAL } from "./examples.js";
import { Viewer } from "./viewer.js";

const TYPING_PAUSE_MS = 200;
const LONGEST_LINK = 60000;

const viewer = new Viewer(byId("viewer"));
let latest = 0;
let pause;

function recordIn(text) {
  let value;
  try {
    value = JSON.parse(text);
  } catch {
    throw new Error("This is not valid JSON. Give one request, or one record of a log.");
  }
  if (value?.constructor !== Object) throw new Error("A request or a record is a JSON object.");
  return value.request ? value : { request: value.replay ?? value };
}

async function answerOf(op, request) {
  const [{ response, problem }] = await ask({ [op]: request });
  if (problem) throw new Error(problem.errors.map(({ pointer, detail }) => `${pointer} ${detail}`).join(" ") || problem.detail);
  return response;
}

// A platform's own fields in a move are let be, as they are in an audit.
function withPlainMoves(request) {
  const plain = ({ move, player, from, card, groups, stock }) => ({ move, player, from, card, groups, stock });
  return Array.isArray(request.moves) ? { ...request, moves: request.moves.map((move) => move && plain(move)) } : request;
}

async function dealOf({ id, request, claimed }) {
  const played = request.seed && !("open_card" in request) && (await answerOf("play", withPlainMoves(request)));
  const review = await answerOf("review", played ? played.replay : withPlainMoves(request));
  const { points = {}, players = [] } = claimed?.result ?? {};
  const listed = players.map((entry, seat) => [entry.id ?? review.players[seat]?.id, entry.points]);
  const charges = [...listed, ...Object.entries(points)].filter(([, given]) => Number.isFinite(Number(given ?? NaN)));
  return {
    title: id === undefined ? undefined : `Deal ${id}`,
    review: played ? { ...review, violation: played.violation } : review,
    charged: Object.fromEntries(charges.map(([player, given]) => [player, { points: Number(given) }])),
  };
}

async function open() {
  const [ticket, text] = [++latest, byId("pasted").value.trim()];
  const { deal = null, error } = await Promise.resolve()
    .then(() => dealOf(text ? recordIn(text) : EXAMPLE_DEAL))
    .then((deal) => (text ? deal : { ...deal, title: "An example deal" }))
    .then((deal) => ({ deal }), (error) => ({ error }));
  if (ticket !== latest) return;
  byId("key-form").hidden = !(error instanceof NeedsKey);
  byId("pasted-error").textContent = error?.message ?? "";
  viewer.show(deal);
}

// The deal is kept after the # of the address, which the browser never sends to a server.
function enter(text) {
  byId("pasted").value = text;
  const isKept = text.trim() && text.length < LONGEST_LINK;
  history.replaceState(null, "", `#${new URLSearchParams(isKept ? { deal: text } : {})}`);
  clearTimeout(pause);
  pause = setTimeout(open, TYPING_PAUSE_MS);
}

function openAddress() {
  const linked = new URLSearchParams(location.hash.slice(1)).get("deal") ?? "";
  if (latest && linked === byId("pasted").value) return;
  byId("pasted").value = linked;
  open();
}

async function enterFile(file) {
  if (file) enter(await file.text());
}

byId("pasted").addEventListener("input", ({ target }) => enter(target.value));
byId("file").addEventListener("change", ({ target }) => enterFile(target.files[0]));
byId("copy-link").addEventListener("click", ({ target }) => copy(location.href, target));
byId("key-form").addEventListener("submit", (event) => {
  event.preventDefault();
  useKey(byId("key").value);
  open();
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  enterFile(event.dataTransfer.files[0]);
});
addEventListener("hashchange", openAddress);
openAddress();
