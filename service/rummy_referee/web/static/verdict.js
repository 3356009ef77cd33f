// The verdict and the errors, as the API gave them.

import { byId, element, inWords, plainly } from "./dom.js";

const FIELDS = {
  ...{ wild_joker: "wild", rules: "preset", discard: "discard", seen: "seen", open_card: "open" },
  ...{ aim: "aim", players: "players", turns_played: "turns_played", forfeited: "forfeited" },
};

function livesOf(rules) {
  return [
    ["missing_pure_sequence", rules.pure_sequences > 1 ? `${rules.pure_sequences} pure sequences` : "Pure sequence"],
    rules.second_sequence && ["missing_second_sequence", "Second sequence"],
    rules.four_card_sequence && ["missing_long_sequence", "Sequence of four"],
  ].filter(Boolean);
}

// `lead` is the answer of any tab but the first. It has a `tone` of its own unless it is of the user's grouping too.
export function showVerdict(declared, lost, rules, lead) {
  const { valid, possible, reasons, special_win: specialWin } = declared;
  const fault = possible ? "✕ Invalid declaration" : "Impossible hand";
  const tone = valid ? "valid" : possible ? "invalid" : "impossible";
  const verdict = valid ? "✓ Valid declaration" : fault;
  const ownGrouping = possible ? `Your grouping: ${verdict}` : "";
  if (lead) setHeadline(lead.text, lead.tone ?? tone, ownGrouping);
  else setHeadline(verdict, tone, reasons[0]?.message);
  if (lead && possible) byId("headline").append(element("small", { class: tone }, ` ${ownGrouping}`));
  if (lead && !possible) byId("details").hidden = true;
  const lives = livesOf(rules).map(([code, life]) =>
    reasons.some((reason) => reason.code === code)
      ? element("li", { class: "missing" }, `✕ ${life}: missing`)
      : element("li", {}, `✓ ${life}`),
  );
  byId("lives").replaceChildren(...(specialWin ? [element("li", {}, `✓ ${inWords(specialWin)}`)] : lives));
  byId("figures").hidden = !possible;
  byId("no-fine").hidden = possible;
  byId("deadwood").textContent = declared.deadwood;
  byId("penalty").previousSibling.textContent = valid || !possible ? "As a show" : "Wrong show";
  byId("penalty").textContent = possible ? declared.penalty : "–";
  byId("points").textContent = lost?.points ?? "–";
  byId("reasons").replaceChildren(...reasons.map(drawReason));
}

export function showWhereToDiscard(tab) {
  byId("drawn").hidden = !tab;
  byId("to-discard").dataset.show = tab;
  byId("to-discard").textContent = `See ${tab === "advise" ? "Advice on" : "Best arrangement for"} what to throw`;
}

export const showNoVerdict = (headline, why) => setHeadline(headline, "", why);

export function showBusy() {
  byId("answer-body").inert = true;
  for (const id of ["verdict", "answer", "bar"]) byId(id).setAttribute("aria-busy", true);
}

function setHeadline(text, tone, gist) {
  byId("answer-body").inert = false;
  byId("drawn").hidden = true;
  for (const id of ["verdict", "answer", "bar"]) byId(id).setAttribute("aria-busy", false);
  byId("headline").textContent = text;
  byId("verdict").className = `panel ${tone}`;
  byId("details").hidden = !tone;
  byId("bar").className = tone;
  byId("bar").replaceChildren(element("b", {}, text.replace(/: see.*| declaration/, "")), gist ? ` · ${plainly(gist)}` : "");
}

function drawReason({ code, message, group }) {
  const place = group === null ? null : element("b", {}, `Group ${group + 1}: `);
  return element("li", { "data-code": code }, place, message);
}

export function showErrors(problem, { onlyAt } = {}) {
  for (const error of document.querySelectorAll(".error")) error.textContent = "";
  for (const field of document.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  for (const { pointer, detail } of problem?.errors ?? []) {
    const [, name, option] = pointer.split("/");
    if (onlyAt && !onlyAt.includes(name)) continue;
    const field = byId(byId(`option-${option}-error`) ? `option-${option}` : (FIELDS[name] ?? "hand"));
    field.setAttribute("aria-invalid", true);
    for (const section of document.querySelectorAll("details")) section.open ||= section.contains(field);
    byId(`${field.id}-error`).append(`${plainly(detail)} `);
  }
}
