// Text only ever enters the page as text nodes, so nothing typed or linked can become markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== null && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.filter((child) => child !== null));
  return node;
}

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const inWords = (code) => code[0].toUpperCase() + code.slice(1).replaceAll("_", " ");

// The API's text, in a player's words. What it quotes from the user is let be.
export function plainly(text) {
  const parts = text.split(/((?<!\w)'[^']*')/);
  return parts.map((part, index) => (index % 2 ? part : inAPlayersWords(part))).join("");
}

function inAPlayersWords(text) {
  return text
    .replace(/ ?A map can translate [^.]*\./, "")
    .replace(/\bSend\b/g, "Enter")
    .replace(/, not the (text|number) /, ", not ")
    .replaceAll("`", "")
    .replace(/\b[a-z]+(_[a-z]+)+\b/g, (name) => name.replaceAll("_", " "));
}

// A link may hold a value that the list lacks. It is shown as it is, for the API to judge.
export function choose(select, value) {
  select.querySelector("[data-given]")?.remove();
  if (![...select.options].some((option) => option.value === value)) {
    select.prepend(element("option", { value, "data-given": "" }, value));
  }
  select.value = value;
}

export async function copy(text, button) {
  const label = (button.dataset.label ??= button.textContent);
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = label), 1500);
  } catch {
    // Pages served over plain HTTP have no clipboard.
    prompt("Copy this:", text);
  }
}
