// The deals in a text that was pasted or dropped, and each as the viewer takes it.

import { ask } from "./api.js";
import { count } from "./dom.js";
import { isObject } from "./requests.js";

const OPS_OF_A_DEAL = ["replay", "review", "play"];

function parsedOrUndefined(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const asRecord = (value) => (value.request ? value : { request: value.replay ?? value });

function holdsADeal({ op, request }) {
  return op ? OPS_OF_A_DEAL.includes(op) : Boolean(request.moves || request.seed);
}

// The text is one request or record, a list or batch of them, or JSON Lines.
export function recordsIn(text) {
  const whole = parsedOrUndefined(text);
  const listed = whole?.records ?? whole;
  if (isObject(listed)) return { records: [asRecord(listed)], unreadable: 0 };
  const values = Array.isArray(listed) ? listed : text.split(/[\r\n]+/).filter((line) => line.trim()).map(parsedOrUndefined);
  const objects = values.filter(isObject);
  const records = objects.map(asRecord).filter(holdsADeal);
  if (records.length) return { records, unreadable: values.length - objects.length };
  if (whole === undefined && !objects.some(({ op }) => op)) throw new Error("This is not valid JSON. Give a request, a record, or a log in JSON Lines.");
  throw new Error("This has no request or record of replay, review or play.");
}

async function answerOf(op, request) {
  const [{ response, problem }] = await ask({ [op]: request });
  if (problem) throw new Error(problem.errors.map(({ pointer, detail }) => `${pointer} ${detail}`).join(" ") || problem.detail);
  return response;
}

// A platform's own fields in a move are let be, as they are in an audit.
function withPlainMoves(request) {
  const plain = ({ move, player, from, card, groups, stock, auto }) => ({ move, player, from, card, groups, stock, auto });
  return Array.isArray(request.moves) ? { ...request, moves: request.moves.map((move) => move && plain(move)) } : request;
}

// The replay that `play` gives has only the legal moves. The other's card is as it was sent, and so is left out.
async function reviewOfPlay(request) {
  const { replay, violation } = await answerOf("play", request);
  const review = await answerOf("review", replay);
  if (!violation) return review;
  const { player, move, from } = request.moves[violation.move];
  return { ...review, violation, illegal_step: { player: String(player), move: { move, from, card: null } } };
}

function chargesIn(claimed, review) {
  const { points = {}, players = [] } = claimed?.result ?? {};
  const listed = players.map((entry, seat) => [entry.id ?? review.players[seat]?.id, entry.points]);
  const charges = [...listed, ...Object.entries(points)].filter(([, given]) => Number.isFinite(Number(given ?? NaN)));
  return Object.fromEntries(charges.map(([player, given]) => [player, { points: Number(given) }]));
}

function findingsOf({ violation, steps, result }, charged) {
  if (violation) return [{ kind: "illegal_move", title: "A deal had an illegal move", detail: `Step ${steps.length + 1} is illegal. ${violation.message}` }];
  const wronged = (result?.players ?? []).filter(({ id, points }) => Object.hasOwn(charged, id) && charged[id].points !== points);
  return wronged.map(({ id, points }) => {
    const excess = charged[id].points - points;
    const detail = `'${id}' was charged ${count(charged[id].points, "point")}, and the rules give ${points}.`;
    if (excess < 0) return { kind: "undercharged", title: "Too few points were charged", detail };
    return { kind: "overcharged", title: "Too many points were charged", detail, owed: `'${id}' is owed ${count(excess, "point")}.` };
  });
}

export async function dealOf({ id, request, claimed }) {
  const isPlayed = request.seed && !("open_card" in request);
  const review = isPlayed ? await reviewOfPlay(withPlainMoves(request)) : await answerOf("review", withPlainMoves(request));
  const charged = chargesIn(claimed, review);
  return { title: id === undefined ? undefined : `Deal ${id}`, review, charged, findings: findingsOf(review, charged) };
}
