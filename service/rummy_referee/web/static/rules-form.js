// The presets and house rules, built from /v1/rules.

import { byId, choose, element, inWords } from "./dom.js";

export class RulesForm {
  #catalogue;

  constructor(catalogue, onOption) {
    this.#catalogue = catalogue;
    const presets = Object.keys(catalogue.presets).map((name) => element("option", { value: name }, name));
    byId("preset").replaceChildren(...presets);
    byId("options").replaceChildren(...catalogue.options.map((option) => drawOption(option, onOption)));
  }

  usual(preset, name) {
    return this.#catalogue.presets[preset]?.[name];
  }

  show({ preset, options }) {
    choose(byId("preset"), preset);
    for (const { name, type } of this.#catalogue.options) {
      const field = byId(`option-${name}`);
      const value = options[name] ?? this.usual(preset, name) ?? "";
      field.parentElement.classList.toggle("changed", name in options);
      if (type === "boolean") field.checked = value === true;
      else if (type === "string") choose(field, String(value));
      else if (field !== document.activeElement) field.value = value;
    }
    const changes = Object.entries(options).map(([name, value]) => `${name} = ${value}`);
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
    element("p", { id: `${id}-hint`, class: "hint" }, option.description),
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
