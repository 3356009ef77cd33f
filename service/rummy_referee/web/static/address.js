// The whole state lives after the # of the address, which the browser never sends to a server:
// #hand=4C+5C+6C|...&wild=QH&preset=points&had_turn=false&max_set_size=5
// Links are kept for good, so these names and their meanings must not change.

function optionValue(text) {
  if (text === "true" || text === "false") return text === "true";
  return /^-?\d{1,15}$/.test(text) ? Number(text) : text;
}

export function readAddress() {
  if (location.hash.length < 2) return null;
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const { hand = "", wild = "", preset = "points", had_turn: hadTurn, ...options } = fields;
  return {
    hand,
    wild,
    preset,
    hadTurn: hadTurn !== "false",
    options: Object.fromEntries(Object.entries(options).map(([name, text]) => [name, optionValue(text)])),
  };
}

export function writeAddress({ hand, wild, preset, hadTurn, options }) {
  const fields = { hand, wild, preset, ...(hadTurn ? {} : { had_turn: false }), ...options };
  history.replaceState(null, "", `#${new URLSearchParams(fields)}`);
}
