// compare.js DATA EVERY: WebAssembly against the daemon, on each EVERY-th row of the data sets.

import assert from "node:assert/strict";
import { positionRequests, rulingRequests } from "./corpus.js";
import { daemonResponses, Engine } from "./installed.js";

const [data, every] = process.argv.slice(2);
const engine = await Engine.load();
for (const [name, requests] of Object.entries({
  timeouts: positionRequests(data, "timeouts", every),
  variants: positionRequests(data, "variants", every),
  rulings: rulingRequests(data, every),
})) {
  assert.ok(requests.length > 0);
  const expected = daemonResponses(requests);
  requests.forEach((request, index) => {
    assert.deepEqual([request, engine.request(request)], [request, expected[index]]);
  });
  console.log(`${name}: WebAssembly gave the daemon's response to all ${requests.length} requests`);
}
