// The page's state as requests to the API, and a pasted request as the page's state.

export const ROUTES = {
  validate: "v1/declarations/validate",
  score: "v1/hands/score",
  arrange: "v1/hands/arrange",
  advise: "v1/hands/advise",
};

// These say how the deal stands, for advice that aims at points.
export const STANDING = ["players", "turns_played", "forfeited"];

export const asText = (groups) => groups.map((cards) => cards.join(" ")).join(" | ");

// What is not JSON goes to the API as the text that it is.
function parsed(text) {
  try {
    return isJson(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

const written = (value) => (typeof value === "string" ? value : JSON.stringify(value));
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isSeveralCards = (text) => /\S[\s,]+\S/.test(text.replace(/ of |(?<=\S) (?=joker)/gi, ""));
const isGroup = (item) =>
  typeof item === "string" ? isSeveralCards(item) : Object.values(item ?? {}).some(Array.isArray) || Array.isArray(item);

function groupsIn(hand) {
  const value = parsed(hand);
  if (Array.isArray(value)) return value.some(isGroup) ? value : [value];
  // Semicolons are taken between single cards, as the API takes them in `cards`.
  return typeof value === "string" && !value.split(";").some(isSeveralCards) ? value.replaceAll(";", " ") : value;
}

export function rulesOf({ preset, options }) {
  return Object.keys(options).length ? { preset, ...options } : preset;
}

// What is no whole number goes to the API as the text that it is.
function standingOf(state) {
  const typed = STANDING.map((name) => [name, state[name].trim()]).filter(([, text]) => text);
  return Object.fromEntries(typed.map(([name, text]) => [name, /^\d{1,15}$/.test(text) ? Number(text) : text]));
}

// `cards` is the hand as the API has read it, for the operations that take no groups.
export function requestOf(op, state, cards) {
  const given = (name, text) => (text.trim() ? { [name]: parsed(text) } : {});
  const aim = { aim: state.aim, ...(state.aim === "points" ? standingOf(state) : {}) };
  const turn = state.hadTurn ? {} : { had_turn: false };
  const hands = {
    validate: { groups: groupsIn(state.hand), ...given("discard", state.discard) },
    score: { groups: groupsIn(state.hand), ...turn },
    arrange: { cards, ...turn },
    advise: { cards, ...given("seen", state.seen), ...given("open_card", state.open), ...aim },
  };
  return { wild_joker: parsed(state.wild), rules: rulesOf(state), ...hands[op] };
}

// The changes that a whole request or record stands for; null for any other text.
export function pastedRequest(text) {
  const value = parsed(text);
  const request = value.request ?? value;
  if (!isObject(request) || !("groups" in request || "cards" in request)) return null;
  const { preset, changes, ...options } = isObject(request.rules) ? request.rules : { preset: request.rules };
  const cards = typeof request.cards === "string" ? request.cards.replace(/[;\r\n]/g, " ") : [request.cards];
  const advises = "seen" in request || "open_card" in request || "aim" in request;
  const implied = "groups" in request ? ("had_turn" in request ? "score" : "validate") : advises ? "advise" : "arrange";
  const show = Object.hasOwn(ROUTES, value.op) ? value.op : implied;
  return {
    hand: written(request.groups ?? cards),
    wild: "wild_joker" in request ? written(request.wild_joker ?? "none") : "",
    preset: preset ?? "points",
    options: Object.fromEntries(Object.entries({ ...changes, ...options }).filter(([, option]) => option !== null)),
    hadTurn: request.had_turn !== false,
    discard: written(request.discard ?? ""),
    seen: written(request.seen ?? ""),
    open: written(request.open_card ?? ""),
    ...Object.fromEntries(STANDING.map((name) => [name, written(request[name] ?? "")])),
    ...(show === "advise" ? { aim: written(request.aim ?? "win") } : {}),
    show,
  };
}

export const isJson = (text) => /^\s*[[{]/.test(text);
export const isBrokenJson = (text) => isJson(text) && parsed(text) === text;

export const isPartedByCommas = (hand) => !isJson(hand) && !/[|\n;]/.test(hand) && hand.split(",").filter(isSeveralCards).length > 1;
