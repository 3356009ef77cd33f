import createClient from "openapi-fetch";
import type { components, paths } from "./referee.js";

const client = createClient<paths>({ baseUrl: process.argv[2] });

const { data, error } = await client.POST("/v1/penalties", {
  body: { event: "invalid_declaration", rules: { preset: "pool-61" } },
});
if (error) throw new Error(`${error.code}: ${error.detail}`);

const answer: components["schemas"]["Penalty"] = data;
console.log(answer.penalty);
