// What the viewer may draw at one step. It draws from this alone, so a seat's view cannot leak what it does not hold.

import { FACE_DOWN } from "./cards.js";

const LAYS_DOWN = ["declare", "show"];
const FINDINGS_WITH_NO_CARD = ["overcharged", "undercharged", "wrong_amount", "wrongly_rejected", "wrongly_accepted"];

export const lastStepOf = ({ review }) => review.steps.length + (review.illegal_step ? 1 : 0);

// A `seat` of "" sees everything.
export function viewOf(deal, step, seat) {
  const { review, findings = [], notChecked = null, charged = {} } = deal;
  const whole = {
    step,
    last: lastStepOf(deal),
    table: { wild: review.wild_joker, jokers: review.jokers, firstOpenCard: review.open_card },
    players: review.players,
    steps: review.steps,
    illegal: review.illegal_step && { ...review.illegal_step, code: review.violation.code, message: review.violation.message },
    findings,
    notChecked,
    ending: { scores: review.violation ? [] : (deal.scores ?? review.result?.players ?? []), charged },
  };
  return seat ? seenBy(seat, whole) : whole;
}

// It is built up from what the player saw, and not by taking things out of the whole.
function seenBy(seat, { step, last, table, players, steps, illegal, findings, notChecked, ending }) {
  const isOver = step === last;
  const laidDown = new Set();
  const seenSteps = steps.slice(0, step).map((each) => {
    // A wrong show is the player's own affair until the deal is over.
    if (LAYS_DOWN.includes(each.move.move) && (isOver || !each.is_out)) laidDown.add(each.player);
    return each.player === seat ? each : anothersStep(each, laidDown.has(each.player));
  });
  const ownPart = (player) => (isOver ? player : { id: seat, groups: player.groups, distance: player.distance });
  const seenScore = ({ id, outcome, points, hand }) => ({ id, outcome, points, hand: id === seat || laidDown.has(id) ? hand : null });
  return {
    step,
    last,
    table,
    players: players.map((player) => (player.id === seat ? ownPart(player) : anothersHand(player))),
    steps: seenSteps,
    illegal: isOver && illegal ? { player: illegal.player, move: moveSeenBy(seat, illegal), code: illegal.code } : null,
    findings: findings.map((finding) => (FINDINGS_WITH_NO_CARD.includes(finding.kind) ? finding : { kind: finding.kind, title: finding.title })),
    notChecked,
    ending: isOver ? { scores: ending.scores.map(seenScore), charged: ending.charged } : null,
  };
}

const faceDown = (groups) => [groups.flat().map(() => FACE_DOWN)];

const anothersHand = ({ id, groups }) => ({ id, groups: faceDown(groups), distance: null, isHidden: true });

function anothersStep(step, isLaidDown) {
  const { player, groups, open_card, stock_left, is_out } = step;
  return { player, move: moveSeenBy(null, step), groups: isLaidDown ? groups : faceDown(groups), open_card, stock_left, is_out, distance: null };
}

function moveSeenBy(seat, { player, move: { move, from, card } }) {
  const isFaceDown = move === "draw" && from !== "open" && player !== seat;
  return { move, from, card: isFaceDown ? null : card };
}
