import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { Flagfall, type Options, RefusedError, type Restart, TimeoutError } from "../src/index.js";

const scratch = mkdtempSync(join(tmpdir(), "flagfall-"));
after(() => rmSync(scratch, { recursive: true }));

/** A file that the tests of all the clients share. */
function shared(name: string): string {
  return fileURLToPath(new URL(`../../../../../tests/clients/${name}`, import.meta.url));
}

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

test("times out on a hung daemon, and replaces it", async () => {
  const restarts = new EventEmitter();
  const onRestart = ({ reason }: Restart) => restarts.emit("restart", reason);
  const client = await Flagfall.start({ binary, timeoutMs: 200, onRestart });
  const restart = once(restarts, "restart");
  execFileSync(shared("stop"), [String(client.pid)]);
  await assert.rejects(client.info(), TimeoutError);
  assert.deepEqual(await restart, ["flagfall stopped answering"]);
  let outcome;
  do outcome = await client.adjudicate({}).catch((error) => error);
  while (outcome instanceof TimeoutError);
  assert.equal(outcome.result, "0-1");
  await client.close();
});

const busy = shared("busy_daemon.py");
clientTest("asks again while the daemon is unavailable", { binary: busy }, async (client) => {
  assert.equal((await client.adjudicate({})).result, "1-0");
});

clientTest("says why it ran out of time", { binary: busy, timeoutMs: 200 }, async (client) => {
  for (let message = ""; !message.includes("too busy");) {
    const outcome = await client.adjudicate({ id: "never" }).catch((error) => error);
    assert.ok(outcome instanceof TimeoutError);
    message = outcome.message;
  }
});

clientTest("finishes pending calls when closed", {}, async (client) => {
  const { pid } = client;
  const call = client.adjudicate({});
  await client.close();
  assert.equal((await call).result, "0-1");
  assert.throws(() => process.kill(pid!, 0), { code: "ESRCH" });
  await assert.rejects(client.info(), /closed/);
});

test("closes at every step of a restart", async () => {
  for (let ms = 0; ms < 25; ms++) {
    const client = await Flagfall.start({ binary, timeoutMs: 60_000 });
    await client.info();
    process.kill(client.pid!, "SIGKILL");
    await sleep(ms);
    await client.close();
    assert.equal(client.pid, undefined);
  }
});

test("says at once that the binary is missing", async () => {
  await assert.rejects(Flagfall.start({ binary: "/no/such/flagfall" }), { code: "ENOENT" });
});

test("fails to start with the daemon's own message", async () => {
  await assert.rejects(Flagfall.start({ binary, flags: ["--rules", "nonsense"] }), {
    name: "StartError",
    message: /status 2: .*nonsense/,
  });
  await assert.rejects(Flagfall.start({ binary, flags: ["--log", "/"] }), /--log.*directory/);
});

clientTest(
  "fails only the requests that kill the daemon",
  { binary: shared("fragile_daemon.py") },
  async (client) => {
    const calls = Array.from({ length: 30 }, async (_, i) => {
      const { fen, result } = CASES[i % CASES.length]!;
      if (![0, 7, 29].includes(i))
        return assert.equal((await client.adjudicate({ fen })).result, result);
      const crash = { name: "CrashError", message: /SIGKILL: choked/ };
      await assert.rejects(client.adjudicate({ id: "poison", fen }), crash);
    });
    await Promise.all(calls);
    assert.equal((await client.adjudicate({})).result, "0-1");
  },
);

test("outlasts a spawn that throws, and a callback that does", async () => {
  const link = join(scratch, "flagfall");
  const pointAt = (target: string) => {
    rmSync(link, { force: true });
    symlinkSync(target, link);
  };
  pointAt(binary);
  const restarts = new EventEmitter();
  const client = await Flagfall.start({
    binary: link,
    timeoutMs: 60_000,
    onRestart(restart) {
      restarts.emit("restart", restart);
      throw new Error("the host's own bug");
    },
  });
  // Node throws ENOTDIR as it does ETXTBSY, which not every kernel gives.
  pointAt(join(binary, "below-a-file"));
  process.kill(client.pid!, "SIGKILL");
  const call = client.adjudicate({});
  assert.deepEqual(await once(restarts, "restart"), [
    { reason: "flagfall was killed by SIGKILL", pending: 1 },
  ]);
  assert.match((await once(restarts, "restart"))[0].reason, /could not be run.*ENOTDIR/);
  pointAt(binary);
  assert.equal((await call).result, "0-1");
  await client.close();
});

test("outlasts a restart with no descriptors left", () => {
  const host = `
    import { closeSync, openSync } from "node:fs";
    import { Flagfall } from "${new URL("../src/index.js", import.meta.url)}";
    const held = [];
    const onRestart = ({ reason }) => {
      if (reason.includes("EMFILE")) held.splice(0).forEach((file) => closeSync(file));
    };
    const client = await Flagfall.start({ binary: process.argv[1], timeoutMs: 60_000, onRestart });
    try { for (;;) held.push(openSync("/dev/null")); } catch {}
    process.kill(client.pid, "SIGKILL");
    console.log((await client.adjudicate({})).result, held.length);
    await client.close();`;
  const node = [process.execPath, "--input-type=module", "-e", host, binary];
  assert.equal(
    String(execFileSync("sh", ["-c", 'ulimit -n 64; exec "$@"', "sh", ...node])),
    "0-1 0\n",
  );
});

clientTest("does not blame the daemon for a stalled loop", { timeoutMs: 1000 }, async (client) => {
  const { pid } = client;
  execFileSync(shared("stop"), [String(pid)]);
  const call = client.info().catch(() => "failed");
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);
  // The pause lets the client look at its clock.
  assert.equal(await Promise.race([call, sleep(100, "pending")]), "pending");
  assert.equal(client.pid, pid);
  process.kill(pid!, "SIGCONT");
});

clientTest(
  "passes on what a later release says",
  { binary: shared("future_daemon.py") },
  async (client) => {
    const { pid } = client;
    const { error, ...responses } = JSON.parse(
      readFileSync(shared("future_responses.json"), "utf8"),
    );
    const { code, message } = error.error;
    await assert.rejects(client.adjudicate({ id: "error" }), {
      name: "RefusedError",
      code,
      message,
    });
    for (const [id, expected] of Object.entries<object>(responses)) {
      const response = await client.request({ game: { id } });
      assert.deepEqual(response, { ...expected, id: response.id });
    }
    assert.equal(client.pid, pid);
  },
);

const log = join(scratch, "rulings.jsonl");
clientTest(
  "sends the game's own id, and no deadline",
  { flags: ["--log", log] },
  async (client) => {
    await client.adjudicate({ id: "round 7" });
    await client.close();
    const { game, deadlineMs } = JSON.parse(readFileSync(log, "utf8")).request;
    assert.deepEqual([game.id, deadlineMs], ["round 7", undefined]);
  },
);
