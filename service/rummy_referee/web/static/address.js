// The whole state lives after the # of the address, which the browser never sends to a server:
// #hand=4C+5C+6C|...&wild=QH&preset=points&had_turn=false&max_set_size=5
// Links are kept for good, so these names and their meanings must not change.

import { ROUTES } from "./requests.js";

function optionValue(text) {
  if (text === "true" || text === "false") return text === "true";
  return /^-?\d{1,15}$/.test(text) ? Number(text) : text;
}

export const BLANK = {
  ...{ hand: "", wild: "", preset: "points", hadTurn: true, options: {} },
  ...{ show: "validate", discard: "", seen: "", open: "" },
  ...{ aim: "points", players: "", turns_played: "", forfeited: "" },
};
const ONLY_IF_SET = ["show", "discard", "seen", "open", "aim", "players", "turns_played", "forfeited"];

export function readAddress() {
  if (location.hash.length < 2) return null;
  const state = { ...BLANK, options: {} };
  const fields = new URLSearchParams(location.hash.slice(1));
  // A link to advice that names no aim asks for a win, as a request does.
  if (fields.get("show") === "advise") state.aim = "win";
  for (const [name, text] of fields) {
    if (name === "had_turn") state.hadTurn = text !== "false";
    else if (["hand", "wild", "preset", ...ONLY_IF_SET].includes(name)) state[name] = text;
    else state.options[name] = optionValue(text);
  }
  return Object.hasOwn(ROUTES, state.show) ? state : { ...state, show: BLANK.show };
}

// Each step is an entry in the browser's history, so Back undoes it.
export function writeAddress(state, { isNewStep }) {
  const { hand, wild, preset, hadTurn, options } = state;
  const isNeeded = (name) => state[name] !== BLANK[name] || (name === "aim" && state.show === "advise");
  const set = ONLY_IF_SET.filter(isNeeded).map((name) => [name, state[name]]);
  const fields = { hand, wild, preset, ...(hadTurn ? {} : { had_turn: false }), ...Object.fromEntries(set), ...options };
  const address = `#${new URLSearchParams(fields)}`;
  const isStep = isNewStep && address !== location.hash;
  const kept = { steps: stepsBack() + isStep, cutFor: state.cutFor };
  history[isStep ? "pushState" : "replaceState"](kept, "", address);
}

export const stepsBack = () => history.state?.steps ?? 0;
