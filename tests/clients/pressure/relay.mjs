// relay.mjs BINARY FLAG...: puts each line of stdin to the TypeScript client, and prints the outcome.
import { createInterface } from "node:readline";

import { Flagfall } from "../../../tools/clients/typescript/dist/src/index.js";

const [binary, ...flags] = process.argv.slice(2);
const client = await Flagfall.start({ binary, flags });
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  client
    .request(request)
    .catch((failure) => ({ failure: String(failure) }))
    .then((outcome) => console.log(JSON.stringify({ ...outcome, id: request.id })));
}
await client.close();
