// Lets `rummy-referee conformance` talk to an engine: one record a line in, one answer a line out.
//
//   rummy-referee conformance --command "node examples/adapter/adapter.mjs" \
//     --op validate --rules points --fields valid --skip impossible

import { createInterface } from "node:readline";
import { isWinningHand } from "./engine.mjs";

const RANKS = [null, "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

const toCard = (name) =>
  name === "JK" ? { rank: 0, suit: "" } : { rank: RANKS.indexOf(name.slice(0, -1)), suit: name.at(-1) };

for await (const line of createInterface({ input: process.stdin })) {
  const { groups, discard, wild_joker: cutCard } = JSON.parse(line).request;
  const wildRank = cutCard ? toCard(cutCard).rank || 1 : null;
  const hand = groups.map((cards) => cards.map(toCard));
  const valid = isWinningHand(hand, discard ? [toCard(discard)] : [], wildRank);
  console.log(JSON.stringify({ valid }));
}
