// Runs a table. Each part of an answer goes into the next request as it is, with no cast.
import createClient from "openapi-fetch";
import type { components, paths } from "./referee.js";

const client = createClient<paths>({ baseUrl: process.argv[2] });
const deal = { players: ["asha", "bala"], seed: "rummy", rules: "pool-101" };
const moves: components["schemas"]["LiveMove"][] = [];

function answerOf<Answer>(reply: { data?: Answer; error?: components["schemas"]["Problem"] }): Answer {
  if (!reply.data) throw new Error(reply.error?.detail);
  return reply.data;
}

const play = async () => answerOf(await client.POST("/v1/deals/play", { body: { ...deal, moves } }));

let table = await play();
const player = table.waiting_for[0];
const { advise, allowed } = table.seats[player];
if (advise) answerOf(await client.POST("/v1/hands/advise", { body: advise }));
moves.push(...allowed.filter(({ move }) => move === "drop").map((move) => ({ ...move, player })));
table = await play();

const review = answerOf(await client.POST("/v1/deals/review", { body: table.replay }));
const { result } = answerOf(await client.POST("/v1/deals/replay", { body: table.replay }));
const game = { players: deal.players, rules: deal.rules, deals: result ? [result] : [] };
const pool = answerOf(await client.POST("/v1/games/pool", { body: game }));
console.log(review.steps[0].move.move, ...pool.players.map(({ total }) => total));
