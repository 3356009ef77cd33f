// A reviewed deal, move by move. The service's /review and the page that `review` writes share it.

import { FACE_DOWN, drawCard, shortNameOf } from "./cards.js";
import { count, element, inWords } from "./dom.js";

const PLOT = { width: 600, height: 150, left: 26, top: 10, bottom: 12, right: 10 };
const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
const DONE = { drop: "drops", miss: "misses a turn", leave: "leaves", show: "shows their cards" };
const FORFEITS = {
  first_drop: "dropped on their first turn",
  middle_drop: "dropped after their first turn",
  missed_turns: "missed too many turns",
  left: "left the table",
  invalid_declaration: "made a wrong show",
};

// `deal` has the answer of `review`, and may have a `title`, the `step` to open at, and what a log `charged` each player.
export class Viewer {
  #deal;
  #review;
  #step = 0;
  #seat = "";
  #parts = {};

  constructor(root) {
    this.root = root;
    addEventListener("hashchange", () => this.#deal && this.#follow());
    addEventListener("keydown", (event) => {
      const isTyping = event.target.closest?.("input, textarea, select");
      if (!this.#deal || isTyping || event.altKey || event.ctrlKey || event.metaKey || !(event.key in KEYS)) return;
      event.preventDefault();
      this.#go(this.#step + KEYS[event.key]);
    });
  }

  show(deal) {
    this.#deal = deal;
    this.#review = deal?.review;
    this.root.replaceChildren(...(deal ? this.#frame() : []));
    if (deal) this.#follow();
  }

  get #last() {
    return this.#review.steps.length + Boolean(this.#review.violation);
  }

  #follow() {
    const linked = new URLSearchParams(location.hash.slice(1));
    this.#seat = this.#review.players.some(({ id }) => id === linked.get("seat")) ? linked.get("seat") : "";
    this.#go(Math.trunc(Number(linked.get("step") ?? this.#deal.step)) || 0);
  }

  #go(step) {
    this.#step = Math.max(0, Math.min(step, this.#last));
    const linked = new URLSearchParams(location.hash.slice(1));
    linked.set("step", this.#step);
    if (this.#seat) linked.set("seat", this.#seat);
    else linked.delete("seat");
    history.replaceState(null, "", `#${linked}`);
    this.#draw();
  }

  #sees = (player) => !this.#seat || player === this.#seat;

  #nextMistake() {
    const steps = this.#review.steps.flatMap((step, index) => (step.mistake && this.#sees(step.player) ? [index + 1] : []));
    return steps.find((step) => step > this.#step) ?? steps[0];
  }

  #frame() {
    const { players, violation } = this.#review;
    const button = (name, text, step) =>
      (this.#parts[name] = element("button", { type: "button", click: () => this.#go(step() ?? this.#step) }, text));
    const part = (name, tag, attributes = {}) => (this.#parts[name] = element(tag, { id: name, ...attributes }));
    const change = ({ target }) => {
      this.#seat = target.value;
      this.#go(this.#step);
    };
    const seats = part("seat", "select", { change });
    seats.append(element("option", { value: "" }, "All hands"), ...players.map(({ id }) => element("option", { value: id }, `Only what ${id} saw`)));
    const controls = [
      button("first", "Start", () => 0),
      button("back", "Back", () => this.#step - 1),
      button("next", "Next", () => this.#step + 1),
      button("end", "End", () => this.#last),
      button("mistake", "Next mistake", () => this.#nextMistake()),
      violation && button("illegal", "Illegal move", () => this.#last),
      element("label", {}, "Show ", seats),
    ];
    const slider = { role: "slider", tabindex: 0, "aria-label": "Step", "aria-valuemin": 0, "aria-valuemax": this.#last };
    const aside = [
      panel("Cards from a win", part("plot", "div", { ...slider, click: (event) => this.#pick(event) }), part("legend", "ul")),
      panel("Moves", part("moves", "ol")),
    ];
    return [
      element("h2", {}, this.#deal.title ?? "The deal"),
      element("div", { class: "controls", role: "group", "aria-label": "Steps" }, ...controls.filter(Boolean)),
      part("told", "div", { class: "panel", "aria-live": "polite" }),
      element("div", { class: "columns" }, part("table", "div", { class: "felt" }), element("div", {}, ...aside)),
      panel("Play and luck", part("accounts", "ul")),
      panel("Scores", element("div", { id: "scores" }, ...this.#scores())),
    ];
  }

  #draw() {
    const { seat, told, table, plot, legend, moves, accounts, back, first, next, end, mistake } = this.#parts;
    const { steps, players } = this.#review;
    seat.value = this.#seat;
    const idle = [[first, !this.#step], [back, !this.#step], [next, this.#step === this.#last], [end, this.#step === this.#last]];
    // A button that was really disabled would lose the keyboard's focus.
    for (const [button, isIdle] of [...idle, [mistake, !this.#nextMistake()]]) button.setAttribute("aria-disabled", isIdle);
    told.replaceChildren(...this.#told());
    table.replaceChildren(this.#piles(), ...players.map((player) => this.#hand(player)));
    const shown = players.map((player, index) => ({ ...player, style: `line-${index}` })).filter(({ id }) => this.#sees(id));
    plot.replaceChildren(this.#plot(shown));
    plot.setAttribute("aria-valuenow", this.#step);
    legend.replaceChildren(...shown.map(({ id, style }) => element("li", {}, swatch(style), name(id))));
    accounts.replaceChildren(...shown.map(account));
    if (moves.dataset.seat !== this.#seat || !moves.children.length) {
      moves.dataset.seat = this.#seat;
      moves.replaceChildren(...steps.map((step, index) => this.#listed(step, index + 1)));
    }
    moves.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = moves.children[this.#step - 1];
    current?.setAttribute("aria-current", "step");
    moves.scrollTop = current ? current.offsetTop - moves.clientHeight / 2 : 0;
  }

  #listed(step, number) {
    const mistake = step.mistake && this.#sees(step.player) ? element("b", { class: "wrong" }, ` ${inWords(step.mistake)}.`) : null;
    const why = mistake && element("span", { class: "printed-only" }, ` ${explanationOf(step)}`);
    return element("li", { click: () => this.#go(number) }, ...this.#sentence(step), mistake, why);
  }

  #sentence({ player, move: { move, from, card } }) {
    if (!player) return ["The open pile is shuffled into the stock."];
    const isKnown = card && card !== FACE_DOWN && (from !== "stock" || this.#sees(player));
    const what = isKnown ? shortNameOf(card) : "a card";
    const done = {
      draw: `${from === "open" ? "takes" : "draws"} ${what} from the ${from === "open" ? "open pile" : "stock"}`,
      discard: `throws ${what}`,
      declare: `throws ${what} and declares`,
      timeout: card ? `runs out of time, and ${what} is thrown` : "runs out of time",
    };
    return [name(player), ` ${done[move] ?? DONE[move]}.`];
  }

  #told() {
    const { steps, violation } = this.#review;
    const step = steps[this.#step - 1];
    const number = element("span", { class: "hint" }, `Step ${this.#step} of ${this.#last}. `);
    if (!this.#step) return [element("p", {}, number, "The cards as they were dealt.")];
    if (!step) return [element("p", {}, number, element("b", { class: "wrong" }, "The next move is illegal. "), violation.message)];
    const told = [element("p", {}, number, ...this.#sentence(step))];
    if (!step.best || !this.#sees(step.player)) return told;
    if (!step.mistake) return [...told, element("p", {}, step.cost ? "That is nearly as good as the best move." : "That is as good as the best move.")];
    return [...told, element("p", {}, element("b", { class: "wrong" }, `${inWords(step.mistake)}. `), explanationOf(step))];
  }

  #cards(cards, marked) {
    const isJoker = (card) => this.#review.jokers.includes(card);
    const drawn = cards.map((card) => drawCard(card, { isJoker, tag: "span" }));
    if (marked?.card && cards.includes(marked.card)) {
      drawn[cards.lastIndexOf(marked.card)].classList.add("new");
      marked.card = null;
    }
    return element("div", { class: "cards" }, ...drawn);
  }

  #piles() {
    const { steps, wild_joker: wild, open_card: first } = this.#review;
    const now = steps[Math.min(this.#step, steps.length) - 1] ?? { open_card: first };
    const pile = (label, content) => element("figure", {}, content, element("figcaption", {}, label));
    const isACard = /^(JK|.+[SHDC])$/.test(wild ?? "");
    return element(
      "div",
      { class: "piles" },
      pile(now.stock_left === undefined ? "Stock" : `Stock: ${now.stock_left}`, this.#cards([FACE_DOWN])),
      pile(now.open_card ? "Open card" : "No open card", this.#cards(now.open_card ? [now.open_card] : [])),
      pile(isACard ? "Cut card" : `Wild rank: ${wild ?? "none, or not logged"}`, this.#cards(isACard ? [wild] : [])),
    );
  }

  #hand(player) {
    const soFar = this.#review.steps.slice(0, this.#step);
    const own = soFar.findLast((step) => step.player === player.id) ?? player;
    const isMoving = own === this.#review.steps[this.#step - 1];
    const isLaidDown = ["declare", "show"].includes(own.move?.move);
    const groups = this.#sees(player.id) || isLaidDown ? own.groups : [own.groups.flat().map(() => FACE_DOWN)];
    const marked = { card: isMoving && own.move.move === "draw" && this.#sees(player.id) ? own.move.card : null };
    const far = own.distance ? `${count(own.distance, "card")} from a win` : "can win";
    const outs = own.distance && own.outs !== undefined ? `, ${count(own.outs, "out")}` : "";
    const standing = own.is_out ? "out" : this.#sees(player.id) && own.distance !== null ? far + outs : "";
    return element(
      "section",
      { class: `seat${isMoving ? " moving" : ""}${own.is_out ? " out" : ""}` },
      element("h3", {}, name(player.id), element("span", {}, standing && ` · ${standing}`)),
      element("div", { class: "groups" }, ...groups.toReversed().map((cards) => this.#cards(cards, marked)).reverse()),
    );
  }

  #x = (step) => PLOT.left + ((PLOT.width - PLOT.left - PLOT.right) * step) / Math.max(this.#last, 1);

  #pick({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const across = (((clientX - left) / width) * PLOT.width - PLOT.left) / (this.#x(this.#last) - PLOT.left || 1);
    this.#go(Math.round(across * this.#last));
  }

  #plot(players) {
    const { steps } = this.#review;
    const own = (id) => steps.flatMap((step, index) => (step.player === id ? [{ ...step, at: index + 1 }] : []));
    const lines = players.map((player) => [{ ...player, at: 0 }, ...own(player.id)].filter(({ distance }) => distance !== null));
    if (!lines.flat().length) return element("p", { class: "hint" }, "These rules have no advice, or the log lacks the hands.");
    const most = lines.flat().reduce((most, { distance }) => Math.max(most, distance), 1);
    // Each line is nudged apart, so that one does not hide another.
    const y = (distance, line = 0) => PLOT.top + (PLOT.height - PLOT.top - PLOT.bottom) * (1 - distance / most) + 2 * line;
    const grid = Array.from({ length: most + 1 }, (_, distance) => [
      shape("line", { class: "grid", x1: PLOT.left, x2: PLOT.width - PLOT.right, y1: y(distance), y2: y(distance) }),
      shape("text", { x: 4, y: y(distance) + 6 }, distance),
    ]);
    const drawn = lines.map((points, line) => {
      const path = points.map(({ at, distance }, index) => (index ? `H${this.#x(at)}V` : `M${this.#x(at)} `) + y(distance, line));
      const end = points.length && !points.at(-1).is_out ? `H${this.#x(this.#last)}` : "";
      const marks = points.filter(({ mistake }) => mistake).map(({ at, distance }) => shape("circle", { cx: this.#x(at), cy: y(distance, line), r: 5 }));
      return shape("g", { class: players[line].style }, shape("path", { d: path.join("") + end }), ...marks);
    });
    const now = shape("line", { class: "now", x1: this.#x(this.#step), x2: this.#x(this.#step), y1: 0, y2: PLOT.height });
    return shape("svg", { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, "aria-hidden": true }, ...grid.flat(), now, ...drawn);
  }

  #scores() {
    const { players, violation } = this.#review;
    const { scores = this.#review.result?.players ?? [], charged = {} } = this.#deal;
    const unscored = violation ? "Not scored, because of the illegal move." : "Not scored: the deal did not end, or the log lacks their cards.";
    return players.map(({ id }) => {
      const score = scores.find((each) => each.id === id);
      const { points = null, amount = null } = Object.hasOwn(charged, id) ? charged[id] : {};
      const gap = score && points !== null ? points - score.points : 0;
      const logged = points === null ? "The log gives no charge." : `The log charged ${count(points, "point")}`;
      const against = gap ? element("b", { class: "wrong" }, `: ${Math.abs(gap)} too ${gap > 0 ? "many" : "few"}.`) : points === null ? "" : ".";
      const groups = (score?.hand?.groups ?? []).filter(({ cards }) => cards.length).map(({ cards, kind, deadwood }) =>
        element("figure", {}, this.#cards(cards), element("figcaption", {}, (kind === "invalid" ? "In no meld" : inWords(kind)) + (deadwood ? `, counts ${deadwood}` : ""))),
      );
      return element(
        "article",
        {},
        element("h3", {}, name(id), score ? `: ${count(score.points, "point")}` : ""),
        element("p", {}, score ? explained(score) : unscored),
        element("p", {}, logged, against, amount === null ? "" : ` Money: ${amount}.`),
        element("div", { class: "groups" }, ...groups),
      );
    });
  }
}

const name = (id) => element("bdi", {}, id);
const panel = (title, ...content) => element("section", { class: "panel" }, element("h2", {}, title), ...content);
const swatch = (style) => shape("svg", { viewBox: "0 0 40 10", class: style }, shape("path", { d: "M0 5H40" }));

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

const inPoints = (points) => count(Math.round(points), "point");
const explanationOf = ({ explanation, cost }) => `${explanation} This cost about ${inPoints(cost)}.`;

function account({ id, decisions, mistakes, cost, luck }) {
  if (!decisions) return element("li", {}, name(id), " made no choice that can be judged.");
  const kinds = Object.entries(mistakes).map(([kind, times]) => `${inWords(kind).toLowerCase()} ${times}`);
  const total = Object.values(mistakes).reduce((sum, times) => sum + times, 0);
  const costly = total ? ` (${kinds.join(", ")}), which cost about ${inPoints(cost)}` : "";
  const played = ` made ${count(total, "mistake")} in ${count(decisions, "decision")}${costly}.`;
  const cards = luck ? ` Their cards were ${luck.word}: ${luck.points >= 0.5 ? "+" : ""}${inPoints(luck.points)}.` : "";
  const drew = luck?.draws ? ` Of ${count(luck.draws, "stock draw")}, ${luck.helpful} helped, against ${luck.expected.toFixed(1)} expected.` : "";
  return element("li", {}, name(id), played, cards, drew);
}

function explained({ outcome, points, hand }) {
  if (outcome === "won") return hand ? "They won with a valid declaration." : "They won, and a winner scores nothing.";
  const reasons = (hand?.reasons ?? []).filter(({ group }) => outcome !== "lost" || group === null).map(({ message }) => ` ${message}`).join("");
  if (outcome !== "lost") return `They ${FORFEITS[outcome]}, which costs ${count(points, "point")}.${reasons}`;
  const adjusted = hand.deadwood === points ? "" : `, which these rules turn into ${points}`;
  return `They lost. The cards that count against them add up to ${hand.deadwood}${adjusted}.${reasons}`;
}
