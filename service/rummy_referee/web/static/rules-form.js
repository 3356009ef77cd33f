// The presets and house rules, built from /v1/rules.

import { byId, choose, element, inWords, plainly } from "./dom.js";

// An option that is in none of these goes under "Others".
const SECTIONS = {
  "The pack": "hand_size decks printed_jokers_per_deck one_deck_up_to cut_wild_joker cut_again neighbour_jokers",
  Melds: "max_set_size max_jokers_in_sequence joker_only_group loose_jokers tunnela joker_tunnela",
  Winning: "pure_sequences second_sequence four_card_sequence special_wins",
  "A loser's points": "deadwood full_count max_points min_loser_points deal_show_half",
  Penalties: "invalid_declaration drops_allowed first_drop middle_drop missed_turn_limit missed_turns_in_all timeout_is_a_miss leave_costs",
  "At the table": "pick_discarded_joker pick_discarded_wild throw_back drop_out_of_turn",
  "Whole games": "pool_limit rejoin_limit split_min_players split_after_one_out share_ties",
};

const sectionOf = ({ name }) => Object.keys(SECTIONS).find((title) => SECTIONS[title].split(" ").includes(name)) ?? "Others";

const asWord = (value) => (typeof value === "boolean" ? (value ? "on" : "off") : plainly(String(value)));

export class RulesForm {
  #catalogue;

  constructor(catalogue, onOption) {
    this.#catalogue = catalogue;
    const presets = Object.keys(catalogue.presets).map((name) => element("option", { value: name }, name));
    byId("preset").replaceChildren(...presets);
    for (const title of [...Object.keys(SECTIONS), "Others"]) {
      const options = catalogue.options.filter((option) => sectionOf(option) === title);
      const fields = element("div", {}, ...options.map((option) => drawOption(option, onOption)));
      const summary = element("summary", {}, title, element("span", { class: "hint" }));
      if (options.length) byId("options").append(element("details", {}, summary, fields));
    }
  }

  inForce({ preset, options }) {
    return { ...this.#catalogue.presets[preset], ...options };
  }

  usual(preset, name) {
    return this.#catalogue.presets[preset]?.[name];
  }

  // The option that is being typed is let be, since it may be empty for a moment.
  show({ preset, options }, beingTyped) {
    const differs = (name) => name in options && options[name] !== this.usual(preset, name);
    choose(byId("preset"), preset);
    for (const { name, type } of this.#catalogue.options) {
      const field = byId(`option-${name}`);
      const value = options[name] ?? this.usual(preset, name) ?? "";
      field.parentElement.classList.toggle("changed", differs(name));
      byId(`option-${name}-usual`).textContent = differs(name) ? `Changed: ${preset} has ${asWord(this.usual(preset, name))}.` : "";
      if (type === "boolean") field.checked = value === true;
      else if (type === "string") choose(field, String(value));
      else if (name !== beingTyped) field.value = value;
    }
    for (const section of byId("options").children) {
      const changed = section.querySelectorAll(".changed").length;
      section.querySelector("summary .hint").textContent = changed ? ` ${changed} changed` : "";
    }
    const changes = Object.keys(options).filter(differs).map((name) => `${inWords(name)}: ${asWord(options[name])}`);
    byId("changed").textContent = changes.join(", ");
  }
}

function drawOption(option, onOption) {
  const id = `option-${option.name}`;
  const [field, read] = drawField(option);
  field.id = id;
  field.setAttribute("aria-describedby", `${id}-hint ${id}-error`);
  field.addEventListener("input", () => onOption(option.name, read(field)));
  return element(
    "div",
    { class: "option" },
    element("label", { for: id }, inWords(option.name)),
    field,
    element("p", { id: `${id}-hint`, class: "hint" }, plainly(option.description)),
    element("p", { id: `${id}-usual`, class: "usual" }),
    element("p", { id: `${id}-error`, class: "error", role: "alert" }),
  );
}

function drawField({ type, choices, minimum, maximum }) {
  if (type === "boolean") return [element("input", { type: "checkbox" }), (field) => field.checked];
  if (choices) {
    const options = choices.map((value) => element("option", { value }, inWords(value)));
    return [element("select", {}, ...options), (field) => field.value];
  }
  const input = element("input", { type: "number", min: minimum, max: maximum });
  return [input, (field) => (field.value === "" ? null : Number(field.value))];
}
