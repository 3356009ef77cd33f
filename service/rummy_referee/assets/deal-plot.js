// The viewer's plot of how far each player is from a win.

import { nameTag } from "./deal-words.js";
import { element } from "./dom.js";

const PLOT = { width: 600, height: 150, left: 26, top: 10, bottom: 12, right: 10 };
const ACROSS = PLOT.width - PLOT.left - PLOT.right;

// `share` is how far across the whole plot a point lies.
export const stepAt = (share, last) => Math.round(((share * PLOT.width - PLOT.left) / ACROSS) * last);

const plotted = ({ players }) => players.map((player, index) => ({ ...player, style: `line-${index}` })).filter(({ isHidden }) => !isHidden);

export function drawLegend(view) {
  const swatch = (style) => shape("svg", { viewBox: "0 0 40 10", class: style }, shape("path", { d: "M0 5H40" }));
  const lines = plotted(view).map(({ id, style }) => element("li", {}, swatch(style), nameTag(id)));
  return view.illegal ? [...lines, element("li", { class: "wrong" }, "✕ Illegal move")] : lines;
}

export function drawPlot(view) {
  const players = plotted(view);
  const lines = players.map((player) => pointsOf(player, view.steps));
  if (!lines.flat().length) return element("p", { class: "hint" }, "These rules have no advice, or the log lacks the hands.");
  const most = lines.flat().reduce((most, { distance }) => Math.max(most, distance), 1);
  const x = (step) => PLOT.left + (ACROSS * step) / Math.max(view.last, 1);
  // Each line is nudged apart, so that one does not hide another.
  const y = (distance, line = 0) => PLOT.top + (PLOT.height - PLOT.top - PLOT.bottom) * (1 - distance / most) + 2 * line;
  const grid = Array.from({ length: most + 1 }, (_, distance) => [
    shape("line", { class: "grid", x1: PLOT.left, x2: PLOT.width - PLOT.right, y1: y(distance), y2: y(distance) }),
    shape("text", { x: 4, y: y(distance) + 6 }, distance),
  ]);
  const drawn = lines.map((points, line) => {
    const path = points.map(({ at, distance }, index) => (index ? `H${x(at)}V` : `M${x(at)} `) + y(distance, line));
    const end = points.length && !points.at(-1).is_out ? `H${x(view.illegal ? view.last : view.steps.length)}` : "";
    const marks = points.filter(({ mistake }) => mistake).map(({ at, distance }) => shape("circle", { cx: x(at), cy: y(distance, line), r: 5 }));
    return shape("g", { class: players[line].style }, shape("path", { d: path.join("") + end }), ...marks);
  });
  const now = shape("line", { class: "now", x1: x(view.step), x2: x(view.step), y1: 0, y2: PLOT.height });
  const foulsLine = players.findIndex(({ id }) => id === view.illegal?.player);
  const foulsHeight = y(lines[foulsLine]?.at(-1)?.distance ?? most, Math.max(foulsLine, 0));
  const foul = view.illegal ? [shape("text", { class: "illegal", x: x(view.last), y: foulsHeight }, "✕")] : [];
  return shape("svg", { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, "aria-hidden": true }, ...grid.flat(), now, ...drawn, ...foul);
}

function pointsOf(player, steps) {
  const own = steps.map((step, index) => ({ ...step, at: index + 1 })).filter((step) => step.player === player.id);
  return [{ ...player, at: 0 }, ...own].filter(({ distance }) => distance !== null);
}

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}
