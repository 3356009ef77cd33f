// The groups on the felt, and moving cards between them by mouse, tap or keyboard.

import { drawCard, nameOf } from "./cards.js";
import { byId, element, inWords } from "./dom.js";

const DRAG_PIXELS = 6;

export class Board {
  #root = byId("board");
  #hand = { groups: [], reasons: [] };
  #picked = null;
  #drag = null;
  #isJoker;
  #focus = null;
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
    this.#root.addEventListener("click", (event) => this.#tap(event));
    this.#root.addEventListener("keydown", (event) => this.#press(event));
    this.#root.addEventListener("pointerdown", (event) => this.#grab(event));
    addEventListener("pointermove", (event) => this.#pull(event));
    addEventListener("pointerup", (event) => this.#drop(event));
    addEventListener("pointercancel", () => this.#drop(null));
  }

  show(hand, isJoker) {
    this.#isJoker = isJoker;
    if (JSON.stringify(cardsOf(hand)) !== JSON.stringify(cardsOf(this.#hand))) this.#picked = null;
    this.#hand = hand;
    this.#root.inert = false;
    const focus = placeOf(document.activeElement) ?? (document.activeElement === document.body ? this.#focus : null);
    if (!this.#drag) this.#draw(focus);
  }

  showUnjudged(groups) {
    this.show({ groups: groups.map((cards) => ({ cards })), reasons: [] });
  }

  // While the text says something else, these cards must not be moved.
  freeze({ unjudged = false } = {}) {
    if (!this.#root.inert) this.#focus = placeOf(document.activeElement);
    if (unjudged) this.showUnjudged(cardsOf(this.#hand));
    this.#root.inert = true;
  }

  #draw(focus = placeOf(document.activeElement)) {
    const groups = this.#hand.groups.map((group, index) => this.#drawGroup(group, index));
    this.#root.replaceChildren(...groups, this.#drawSpare());
    if (focus) (this.#cardAt(focus) ?? this.#root.querySelector(".card"))?.focus({ preventScroll: true });
  }

  #cardAt({ group, index }) {
    return this.#root.children[group]?.querySelectorAll(".card")[index];
  }

  #drawGroup({ cards, kind, reads_as: readsAs, deadwood }, group) {
    const faults = this.#hand.reasons.filter((reason) => reason.group === group);
    const names = faults.length ? faults.map((fault) => fault.code) : kind ? [kind] : [];
    const label = kind === "invalid" && !faults.length ? "" : names.map(inWords).join(", ");
    const drawn = cards.map((card, index) => {
      const node = drawCard(card, { isJoker: this.#isJoker, readsAs: readsAs?.[index] });
      node.dataset.index = index;
      node.setAttribute("aria-pressed", this.#picked?.group === group && this.#picked.index === index);
      node.setAttribute("aria-describedby", "board-help");
      return node;
    });
    const cost = element("span", {}, `Group ${group + 1}`, deadwood ? ` · counts ${deadwood}` : "");
    const about = { role: "group", "aria-label": `Group ${group + 1}: ${label}`, "data-group": group };
    return element(
      "div",
      { class: `group${faults.length ? " invalid" : ""}`, ...about },
      element("div", { class: "cards" }, ...drawn),
      element("p", { class: "label" }, label && `${faults.length ? "✕" : "✓"} ${label}`, cost),
      this.#picked && this.#picked.group !== group ? target("Move here", `Move to group ${group + 1}`) : null,
      this.#picked?.group === group ? element("button", { type: "button", class: "here remove" }, "Remove") : null,
    );
  }

  #drawSpare() {
    const count = this.#hand.groups.length;
    const idle = count ? "New group" : "Type a hand, pick cards, or have one dealt.";
    const content = this.#picked ? target("New group", "Move to a new group") : idle;
    return element("div", { class: "group spare", "data-group": count }, content);
  }

  #tap({ target: node }) {
    const [card, group] = [placeOf(node), groupOf(node)];
    if (this.#picked && node.matches(".remove")) return this.#move(this.#picked, null);
    if (this.#picked && group !== null && group !== this.#picked.group) return this.#move(this.#picked, group);
    this.#picked = card && card.index !== this.#picked?.index ? card : null;
    this.#draw(card);
  }

  #press(event) {
    const card = placeOf(event.target);
    if (event.key === "Escape") {
      this.#picked = null;
      return this.#draw();
    }
    const steps = { ArrowLeft: -1, ArrowRight: 1, Delete: null, Backspace: null };
    if (!card || event.altKey || event.metaKey || !(event.key in steps)) return;
    event.preventDefault();
    const step = steps[event.key];
    if (card.group + step >= 0) this.#move(card, step && card.group + step);
  }

  #grab(event) {
    const from = placeOf(event.target);
    // A finger that moves is scrolling the page.
    if (from && event.button === 0 && event.pointerType === "mouse") this.#drag = { from, x: event.clientX, y: event.clientY };
  }

  #pull(event) {
    if (!this.#drag) return;
    const [x, y] = [event.clientX - this.#drag.x, event.clientY - this.#drag.y];
    this.#drag.moved ||= Math.hypot(x, y) > DRAG_PIXELS;
    if (!this.#drag.moved) return;
    const node = this.#cardAt(this.#drag.from);
    node.classList.add("dragged");
    node.style.translate = `${x}px ${y}px`;
    const over = groupUnder(event);
    [...this.#root.children].forEach((group, index) => group.classList.toggle("over", index === over));
  }

  #drop(event) {
    const drag = this.#drag;
    this.#drag = null;
    if (!drag?.moved) return;
    const group = event && groupUnder(event);
    if (group === null || group === drag.from.group) this.#draw();
    else this.#move(drag.from, group);
  }

  // `to` is a group's index, one past the last for a new group, or null to remove the card.
  #move(from, to) {
    const groups = [...cardsOf(this.#hand), []];
    const [card] = groups[from.group].splice(from.index, 1);
    groups[to]?.push(card);
    const kept = groups.filter((cards) => cards.length);
    const group = to === null ? Math.min(from.group, kept.length - 1) : kept.indexOf(groups[to]);
    this.#hand = { ...this.#hand, groups: kept.map((cards) => ({ cards })), reasons: [] };
    this.#picked = null;
    this.#draw({ group, index: kept[group]?.length - 1 });
    byId("moved").textContent = `${nameOf(card)} ${to === null ? "removed" : `moved to group ${group + 1}`}`;
    this.#onChange(kept);
  }
}

export const cardsOf = (hand) => hand.groups.map((group) => [...group.cards]);

const target = (text, label) => element("button", { type: "button", class: "here", "aria-label": label }, text);

const groupUnder = (event) => groupOf(document.elementFromPoint(event.clientX, event.clientY));

function groupOf(node) {
  const group = node?.closest("#board .group");
  return group ? Number(group.dataset.group) : null;
}

function placeOf(node) {
  const card = node?.closest("#board .card");
  return card ? { group: groupOf(card), index: Number(card.dataset.index) } : null;
}
