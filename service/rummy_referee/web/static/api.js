const PATIENCE_MS = 10000;

let key = "";

export class NeedsKey extends Error {}

export const useKey = (given) => (key = given.trim());

async function send(path, body) {
  const headers = key ? { Authorization: `Bearer ${key}` } : {};
  const post = body && { method: "POST", body: JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(path, { ...post, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
    answer = await response.json();
  } catch {
    throw new Error("The service is unreachable.");
  }
  if (response.status === 401) {
    throw new NeedsKey(key ? "That key was refused. Try another." : "This service needs an API key.");
  }
  if (!response.ok) throw new Error(answer.detail ?? "The service is unreachable.");
  return answer;
}

export const fetchRules = () => send("v1/rules");

// One batch, so that all of a hand's answers arrive together. Each has a response or a problem.
export async function ask(requestsByOp) {
  const records = Object.entries(requestsByOp).map(([op, request]) => ({ op, request }));
  return (await send("v1/batch", { records })).results;
}

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

export function asCurl(path, request) {
  const authorization = key ? ['-H "Authorization: Bearer $RUMMY_REFEREE_API_KEY"'] : [];
  const url = new URL(path, location.href);
  url.username = url.password = "";
  const parts = [`curl ${quoted(url.href)}`, "-H 'Content-Type: application/json'", ...authorization];
  return [...parts, `-d ${quoted(JSON.stringify(request))}`].join(" \\\n  ");
}
