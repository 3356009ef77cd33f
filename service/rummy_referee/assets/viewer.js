// Stepping through a reviewed deal. The service's /review and the page that `review` writes share it.

import { drawAccounts, drawFindings, drawMoves, drawScores, drawTable, drawTold } from "./deal-parts.js";
import { drawLegend, drawPlot, stepAt } from "./deal-plot.js";
import { lastStepOf, viewOf } from "./deal-view.js";
import { element } from "./dom.js";

const STEPS_BY_KEY = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

// `deal` has the answer of `review`. It may have a `title` and the `step` to open at. One from a log may have its `scores`,
// its `findings`, what was `notChecked`, and what each player was `charged`.
export class Viewer {
  #deal;
  #step = 0;
  #seat = "";
  #parts = {};

  constructor(root) {
    this.root = root;
    addEventListener("hashchange", () => this.#deal && this.#follow());
    addEventListener("keydown", (event) => this.#press(event));
  }

  show(deal) {
    this.#deal = deal;
    this.root.replaceChildren(...(deal ? this.#frame() : []));
    if (deal) this.#follow();
  }

  get #last() {
    return lastStepOf(this.#deal);
  }

  // On the list of seats, these keys would otherwise pick another seat, and show its hand.
  #press(event) {
    const isTyping = event.target.closest?.("input, textarea, select:not(#seat)");
    if (!this.#deal || isTyping || event.altKey || event.ctrlKey || event.metaKey || !(event.key in STEPS_BY_KEY)) return;
    event.preventDefault();
    this.#go(this.#step + STEPS_BY_KEY[event.key]);
  }

  #follow() {
    const linked = new URLSearchParams(location.hash.slice(1));
    this.#seat = this.#deal.review.players.some(({ id }) => id === linked.get("seat")) ? linked.get("seat") : "";
    this.#go(Math.trunc(Number(linked.get("step") ?? this.#deal.step)) || 0);
  }

  #go(step) {
    this.#step = Math.max(0, Math.min(step, this.#last));
    const linked = new URLSearchParams(location.hash.slice(1));
    linked.set("step", this.#step);
    if (this.#seat) linked.set("seat", this.#seat);
    else linked.delete("seat");
    history.replaceState(null, "", `#${linked}`);
    this.#drawControls();
    this.#draw(viewOf(this.#deal, this.#step, this.#seat));
  }

  #nextMistake() {
    const { steps } = viewOf(this.#deal, this.#last, this.#seat);
    const numbers = steps.flatMap(({ mistake }, index) => (mistake ? [index + 1] : []));
    return numbers.find((number) => number > this.#step) ?? numbers[0];
  }

  #pickOnThePlot({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    this.#go(stepAt((clientX - left) / width, this.#last));
  }

  #pickInTheList({ target }) {
    const move = target.closest("[data-step]");
    if (move) this.#go(Number(move.dataset.step));
  }

  #part(name, tag, attributes = {}) {
    this.#parts[name] = element(tag, { id: name, ...attributes });
    return this.#parts[name];
  }

  #frame() {
    const panel = (title, ...content) => element("section", { class: "panel" }, element("h2", {}, title), ...content);
    const slider = { role: "slider", tabindex: 0, "aria-label": "Step", "aria-valuemin": 0, "aria-valuemax": this.#last };
    const plot = this.#part("plot", "div", { ...slider, click: (event) => this.#pickOnThePlot(event) });
    const moves = this.#part("moves", "ol", { click: (event) => this.#pickInTheList(event) });
    const aside = element("div", {}, panel("Cards from a win", plot, this.#part("legend", "ul")), panel("Moves", moves));
    return [
      element("h2", {}, this.#deal.title ?? "The deal"),
      this.#part("findings", "section", { class: "panel", "aria-label": "Findings" }),
      element("div", { class: "controls", role: "group", "aria-label": "Steps" }, ...this.#controls()),
      this.#part("told", "div", { class: "panel", "aria-live": "polite" }),
      element("div", { class: "columns" }, this.#part("table", "div", { class: "felt" }), aside),
      panel("Play and luck", this.#part("accounts", "ul")),
      panel("Scores", this.#part("scores", "div")),
    ];
  }

  #controls() {
    const { players, illegal_step: illegal } = this.#deal.review;
    const button = (name, text, step) => {
      this.#parts[name] = element("button", { type: "button", click: () => this.#go(step() ?? this.#step) }, text);
      return this.#parts[name];
    };
    const change = ({ target }) => {
      this.#seat = target.value;
      this.#go(this.#step);
    };
    const seats = this.#part("seat", "select", { change });
    seats.append(element("option", { value: "" }, "All hands"), ...players.map(({ id }) => element("option", { value: id }, `Only what ${id} saw`)));
    return [
      button("first", "Start", () => 0),
      button("back", "Back", () => this.#step - 1),
      button("next", "Next", () => this.#step + 1),
      button("end", "End", () => this.#last),
      button("mistake", "Next mistake", () => this.#nextMistake()),
      illegal ? button("illegal", "Illegal move", () => this.#last) : null,
      element("label", {}, "Show ", seats),
    ];
  }

  // A button that was really disabled would lose the keyboard's focus.
  #drawControls() {
    const { seat, first, back, next, end, mistake, plot } = this.#parts;
    seat.value = this.#seat;
    for (const button of [first, back]) button.setAttribute("aria-disabled", this.#step === 0);
    for (const button of [next, end]) button.setAttribute("aria-disabled", this.#step === this.#last);
    mistake.setAttribute("aria-disabled", !this.#nextMistake());
    plot.setAttribute("aria-valuenow", this.#step);
  }

  #draw(view) {
    const { findings, told, table, plot, legend, moves, accounts, scores } = this.#parts;
    findings.replaceChildren(...drawFindings(view));
    told.replaceChildren(...drawTold(view));
    table.replaceChildren(...drawTable(view));
    plot.replaceChildren(drawPlot(view));
    legend.replaceChildren(...drawLegend(view));
    moves.replaceChildren(...drawMoves(view));
    accounts.replaceChildren(...drawAccounts(view));
    scores.replaceChildren(...drawScores(view));
    const current = moves.querySelector("[aria-current]");
    moves.scrollTop = current ? current.offsetTop - moves.clientHeight / 2 : 0;
  }
}
