import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { Match } from "../example/match.js";
import type { Ruling } from "../src/index.js";

interface State {
  id: string;
  ruling?: Ruling;
  error?: string;
}

const script = fileURLToPath(new URL("../example/server.js", import.meta.url));
const server = spawn(process.execPath, [script, "--rules", "fide"], {
  env: { ...process.env, PORT: "0" },
  stdio: ["ignore", "pipe", "inherit"],
});
after(() => void server.kill());
const origin = String(await once(server.stdout, "data")).trim();

async function call(method: string, path: string, query: Record<string, string> = {}) {
  const response = await fetch(`${origin}${path}?${new URLSearchParams(query)}`, { method });
  return (await response.json()) as State;
}

async function flag(query: Record<string, string>): Promise<Ruling> {
  let state = await call("POST", "/games", { seconds: "0.05", ...query });
  while (!state.ruling) state = await sleep(20).then(() => call("GET", `/games/${state.id}`));
  assert.equal(
    (await call("POST", `/games/${state.id}`, { move: "e4" })).error,
    "the game is over",
  );
  return state.ruling;
}

test("a falling flag is ruled on by the sidecar", async () => {
  const rulings = await Promise.all([
    flag({}),
    flag({ variant: "crazyhouse" }),
    flag({ variant: "threeCheck" }),
    flag({ fen: "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1" }),
    flag({ variant: "horde", fen: "k7/8/2Q5/8/8/8/8/8 b - - 0 1" }),
  ]);
  assert.deepEqual(
    rulings.map(({ result }) => result),
    ["0-1", "0-1", "0-1", "1/2-1/2", "1/2-1/2"],
  );
  assert.ok(rulings.every(({ status }) => status === "outoftime"));
});

test("a game is played to mate, and bad input is refused", async () => {
  const { id } = await call("POST", "/games", { seconds: "600" });
  assert.equal((await call("POST", `/games/${id}`, { move: "e5" })).error, "move: not legal");
  for (const move of ["f3", "e7e5", "g4", "Qh4#"]) await call("POST", `/games/${id}`, { move });
  assert.equal((await call("GET", `/games/${id}`)).ruling?.status, "mate");
  for (const name of ["fen", "variant", "seconds"]) {
    assert.match(
      (await call("POST", "/games", { [name]: "x" })).error ?? "",
      new RegExp(`^${name}: `),
    );
  }
});

test("a game is finished once, whatever arrives while its ruling is awaited", async () => {
  const awaited: ((ruling: Ruling) => void)[] = [];
  const sidecar = { adjudicate: () => new Promise<Ruling>((resolve) => awaited.push(resolve)) };
  const match = new Match(sidecar, "1", "standard", undefined, { seconds: 600, increment: 0 });
  const move = match.play("e4");
  const reply = assert.rejects(match.play("e5"), /the game is over/);
  await sleep(0);
  assert.equal(awaited.length, 1);
  const draw = { result: "1/2-1/2" } as Ruling;
  awaited[0]!(draw);
  await Promise.all([move, reply]);
  assert.equal(awaited.length, 1);
  assert.equal((match.state() as State).ruling, draw);
});
