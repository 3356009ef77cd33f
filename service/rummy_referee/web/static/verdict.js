// The verdict and the errors, exactly as the API gave them.

import { byId, element } from "./dom.js";

const LIVES = { missing_pure_sequence: "Pure sequence", missing_second_sequence: "Second sequence" };
const FIELDS = { groups: "hand", cards: "hand", wild_joker: "wild", rules: "preset" };

export function showVerdict(declared, lost) {
  const fault = declared.possible ? "✕ Invalid declaration" : "✕ Impossible hand";
  setHeadline(declared.valid ? "✓ Valid declaration" : fault, declared.valid ? "valid" : "invalid");
  const lives = Object.entries(LIVES).map(([code, life]) =>
    declared.reasons.some((reason) => reason.code === code)
      ? element("li", { class: "missing" }, `✕ ${life}: missing`)
      : element("li", {}, `✓ ${life}`),
  );
  byId("lives").replaceChildren(...lives);
  byId("deadwood").textContent = declared.deadwood;
  byId("penalty").previousSibling.textContent = declared.valid ? "As a show" : "Wrong show";
  byId("penalty").textContent = declared.penalty;
  byId("points").textContent = lost?.points ?? "–";
  byId("reasons").replaceChildren(...declared.reasons.map(drawReason));
}

export const showNoVerdict = (why) => setHeadline(why, "");

export const showBusy = () => byId("verdict").setAttribute("aria-busy", true);

function setHeadline(text, tone) {
  byId("headline").textContent = text;
  byId("verdict").className = `panel ${tone}`;
  byId("verdict").setAttribute("aria-busy", false);
  byId("details").hidden = !tone;
}

function drawReason({ code, message, group }) {
  const place = group === null ? null : element("b", {}, `Group ${group + 1}: `);
  return element("li", {}, place, message, element("code", {}, code));
}

export function showErrors(problem) {
  for (const error of document.querySelectorAll(".error")) error.textContent = "";
  for (const field of document.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  for (const { pointer, detail } of problem?.errors ?? []) {
    const [, name, option] = pointer.split("/");
    const field = byId(byId(`option-${option}-error`) ? `option-${option}` : (FIELDS[name] ?? "hand"));
    field.setAttribute("aria-invalid", true);
    field.closest("details")?.setAttribute("open", "");
    byId(`${field.id}-error`).append(`${detail} `);
  }
}
