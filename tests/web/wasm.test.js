// npm's flagfall/wasm, as a fresh project gets it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { launch } from "./browser.js";
import { BARE_KING, FORCED, WALL } from "./games.js";
import { daemonResponses, Engine, project } from "./installed.js";

const FLAG = { game: { fen: WALL }, adjudicate: {} };

test("it gives the daemon's responses, refusals and node counts included", async () => {
  const engine = await Engine.load();
  const { variants } = engine.request({ info: {} }).info;
  const games = [
    ...variants.map((variant) => ({ variant })),
    ...[WALL, FORCED, BARE_KING, "no FEN: é"].map((fen) => ({ fen })),
    { moves: ["e4", "e5", "Ke3"] },
  ];
  const requests = games.flatMap((game) => [
    { game, analyze: { winner: "COLOR_BLACK", shorten: true, certificate: true } },
    ...["LICHESS", "FIDE", "USCF"].map((book) => ({
      game,
      adjudicate: { rules: `RULES_${book}` },
    })),
  ]);
  assert.deepEqual(
    requests.map((request) => engine.request(request)),
    daemonResponses(requests),
  );
});

test("options apply, and wrong ones are named", async () => {
  const { ruling } = (await Engine.load({ rules: "fide", verify: true })).request(FLAG);
  assert.deepEqual([ruling.result, ruling.analysis.verified], ["1/2-1/2", true]);
  await assert.rejects(Engine.load({ rules: "fida" }), /unknown rule book "fida"/);
});

test("requests past the limits are refused, and the engine carries on", async () => {
  const engine = await Engine.load();
  assert.equal(engine.request({ id: "x".repeat(5e6), ...FLAG }).error.code, "ERROR_CODE_TOO_LARGE");
  assert.ok(engine.request({ game: JSON.parse(`${"[".repeat(3000)}${"]".repeat(3000)}`) }).error);
  assert.equal(engine.request(FLAG).ruling.result, "1/2-1/2");
});

test("the package is typed, keeps the client, and carries its licences", () => {
  const source = `import { Engine, type Response } from "flagfall/wasm";
    const engine = await Engine.load({ rules: "fide" });
    export const response: Response = engine.request({ adjudicate: { event: "EVENT_FLAG" } });
    // @ts-expect-error
    engine.request({ adjudicate: { event: "flag" } });`;
  writeFileSync(join(project, "typed.ts"), source);
  const tsc = fileURLToPath(new URL("node_modules/.bin/tsc", import.meta.url));
  const flags =
    "--strict --noEmit --skipDefaultLibCheck --target es2022 --lib es2022 --module nodenext";
  execFileSync(tsc, [...flags.split(" "), "typed.ts"], { cwd: project });
  const client = 'import { Flagfall } from "flagfall"';
  execFileSync(process.execPath, ["--input-type=module", "-e", client], { cwd: project });
  const terms = readFileSync(join(project, "node_modules/flagfall/THIRD_PARTY_LICENSES"), "utf8");
  assert.match(terms, /Apache License/);
});

test("a browser imports it as it is", async (t) => {
  const server = createServer(({ url }, response) => {
    if (!url.endsWith(".js")) return response.setHeader("Content-Type", "text/html").end();
    response.setHeader("Content-Type", "text/javascript");
    response.end(readFileSync(join(project, "node_modules/flagfall/dist/src", url)));
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  const browser = await launch("chromium");
  t.after(() => browser.close().then(() => server.close()));
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const { ruling } = await page.evaluate(async (request) => {
    const { Engine } = await import("/wasm.js");
    return (await Engine.load({ rules: "fide" })).request(request);
  }, FLAG);
  assert.equal(ruling.result, "1/2-1/2");
});
