// Installs flagfall-VERSION.tgz from the folder $FLAGFALL_WEB into a fresh project.

import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { scratch } from "./browser.js";

const folder = resolve(process.env.FLAGFALL_WEB);
const archive = readdirSync(folder).find((name) => name.endsWith(".tgz"));
writeFileSync(join(scratch, "package.json"), '{ "type": "module" }');
writeFileSync(join(scratch, "index.js"), 'export { Engine } from "flagfall/wasm";');
execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", join(folder, archive)], {
  cwd: scratch,
});

export const project = scratch;
export const { Engine } = await import(join(scratch, "index.js"));

/** The responses of `flagfall serve`, which is $FLAGFALL, in the order of the requests. */
export function daemonResponses(requests) {
  const lines = requests.map((request, id) => `${JSON.stringify({ id: `${id}`, ...request })}\n`);
  const options = { input: lines.join(""), encoding: "utf8", maxBuffer: 2 ** 29 };
  const output = execFileSync(process.env.FLAGFALL, ["serve", "--json"], options);
  const responses = [];
  for (const line of output.trimEnd().split("\n")) {
    const { id, ...response } = JSON.parse(line);
    responses[id] = response;
  }
  return responses;
}
