// A minimal game server, on loopback. Arguments go to `flagfall serve`; FLAGFALL names the binary
// and PORT the port.
//
//   POST /games?variant=&fen=&seconds=&increment=   starts a game, and its clock
//   POST /games/ID?move=e4                          plays a move
//   GET  /games/ID                                  shows position, clocks and ruling
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

import { Flagfall } from "../src/index.js";
import { BadRequest, Match, type Variant } from "./match.js";

const MOST_SECONDS = 86_400;

const sidecar = await Flagfall.start({
  binary: process.env["FLAGFALL"] ?? "flagfall",
  flags: process.argv.slice(2),
  onRestart: ({ reason }) => console.error(`restarting the sidecar: ${reason}`),
});
const { variants } = await sidecar.info();
const matches = new Map<string, Match>();

function seconds(query: URLSearchParams, name: string, usual: number): number {
  const value = Number(query.get(name) ?? usual);
  if (value >= 0 && value <= MOST_SECONDS) return value;
  throw new BadRequest(`${name}: not a number from 0 to ${MOST_SECONDS}`);
}

function startMatch(query: URLSearchParams): string {
  const variant = query.get("variant") ?? "standard";
  if (!variants.includes(variant))
    throw new BadRequest(`variant: not one of ${variants.join(", ")}`);
  const control = {
    seconds: seconds(query, "seconds", 60),
    increment: seconds(query, "increment", 0),
  };
  const id = String(matches.size + 1);
  const fen = query.get("fen") ?? undefined;
  matches.set(id, new Match(sidecar, id, variant as Variant, fen, control));
  return id;
}

async function route(method: string | undefined, path: string): Promise<[number, object]> {
  const { pathname, searchParams } = new URL(path, "http://localhost");
  const isNew = method === "POST" && pathname === "/games";
  const id = isNew ? startMatch(searchParams) : pathname.replace(/^\/games\//, "");
  const match = matches.get(id);
  if (!match) return [404, { error: "no such game" }];
  if (method === "POST" && !isNew) await match.play(searchParams.get("move") ?? "");
  return [200, { id, ...match.state() }];
}

const server = createServer(async (request, response) => {
  const [status, body] = await route(request.method, request.url ?? "/").catch(
    (error: Error): [number, object] => [
      error instanceof BadRequest ? 400 : 500,
      { error: error.message },
    ],
  );
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify(body, null, 2) + "\n");
});
server.listen(Number(process.env["PORT"] ?? 8080), "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
