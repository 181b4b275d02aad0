import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Flagfall, type Options, RefusedError, TimeoutError } from "../src/index.js";

const binary = process.env["FLAGFALL"] ?? "flagfall";
const CASES = [
  { fen: "7k/8/6K1/8/8/8/8/R7 b", result: "1-0" },
  { fen: "7k/8/8/6K1/8/8/8/R7 w", result: "1/2-1/2" },
  { fen: "r6k/8/8/6K1/8/8/8/8 w", result: "0-1" },
];

function clientTest(name: string, options: Options, body: (client: Flagfall) => Promise<void>) {
  test(name, async () => {
    const client = await Flagfall.start({ binary, timeoutMs: 60_000, ...options });
    await body(client).finally(() => client.close());
  });
}

clientTest(
  "rules, analyses and reports refusals",
  { flags: ["--rules", "fide"] },
  async (client) => {
    assert.equal((await client.info()).defaultRules, "RULES_FIDE");
    const analysis = await client.analyze({ moves: ["f3", "e5", "g4"] }, { winner: "COLOR_BLACK" });
    assert.deepEqual(analysis.line, ["d8h4"]);
    await assert.rejects(client.adjudicate({ fen: "nonsense" }), RefusedError);
    await assert.rejects(client.adjudicate({ fen: "x".repeat(2 << 20) }), {
      code: "ERROR_CODE_TOO_LARGE",
    });
  },
);

clientTest("loses no ruling in 100 kills", {}, async (client) => {
  const killed = new Set<number>();
  while (killed.size < 100) {
    await client.info();
    const pid = client.pid!;
    // Stopped, it dies with every request unanswered; running, in the middle of them.
    const stopped = killed.size % 2 === 0;
    if (stopped) process.kill(pid, "SIGSTOP");
    const cases = Array.from({ length: 60 }, (_, i) => CASES[i % CASES.length]!);
    const calls = cases.map(({ fen }) => client.adjudicate({ fen }));
    if (!stopped) await calls[0];
    process.kill(pid, "SIGKILL");
    killed.add(pid);
    const results = (await Promise.all(calls)).map((ruling) => ruling.result);
    assert.deepEqual(
      results,
      cases.map(({ result }) => result),
    );
  }
});

clientTest("times out on a hung daemon, and replaces it", { timeoutMs: 2000 }, async (client) => {
  process.kill(client.pid!, "SIGSTOP");
  await assert.rejects(client.info(), TimeoutError);
  assert.equal((await client.adjudicate({})).result, "0-1");
});

clientTest("finishes pending calls when closed", {}, async (client) => {
  const call = client.adjudicate({});
  await client.close();
  assert.equal((await call).result, "0-1");
  assert.throws(() => process.kill(client.pid!, 0), { code: "ESRCH" });
  await assert.rejects(client.info(), /closed/);
});

test("closes at every step of a restart", async () => {
  for (let ms = 0; ms < 25; ms++) {
    const client = await Flagfall.start({ binary, timeoutMs: 60_000 });
    await client.info();
    process.kill(client.pid!, "SIGKILL");
    await sleep(ms);
    await client.close();
    assert.throws(() => process.kill(client.pid!, 0), { code: "ESRCH" });
  }
});

test("says at once that the binary is missing", async () => {
  await assert.rejects(Flagfall.start({ binary: "/no/such/flagfall" }), { code: "ENOENT" });
});
