// The main paths in WebKit, which stands in for an iPhone. Puppeteer cannot drive it; WebDriver can.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { ARCHIVE, BARE_KING } from "./games.js";
import { startSites } from "./sites.js";

async function eventually(attempt) {
  for (let tries = 0; ; ++tries, await sleep(100)) {
    try {
      return await attempt();
    } catch (error) {
      if (tries === 600) throw error;
    }
  }
}

async function startWebKit(context) {
  const spare = await startSites();
  spare.close();
  const port = new URL(spare.origin).port;
  const driver = spawn(
    "xvfb-run",
    ["-a", "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`],
    { detached: true, stdio: "ignore" },
  );
  context.after(() => process.kill(-driver.pid));
  const post = async (path, body) => {
    const response = await fetch(`${spare.origin}/session${path}`, {
      method: "POST",
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, JSON.stringify(value));
    return value;
  };
  const { sessionId } = await eventually(() => post("", { capabilities: {} }));
  const run = (script, ...args) =>
    post(`/${sessionId}/execute/sync`, { script: `return (${script})(...arguments)`, args });
  return {
    run,
    open: (url) => post(`/${sessionId}/url`, { url }),
    click: (selector) =>
      eventually(() => run((selector) => document.querySelector(selector).click(), selector)),
    shows: (selector, pattern) =>
      eventually(async () =>
        assert.match(
          await run((selector) => document.querySelector(selector).innerText, selector),
          pattern,
        ),
      ),
  };
}

test("WebKit rules on a paste and an edit, fetches games and audits a file", async (context) => {
  const sites = await startSites();
  context.after(sites.close);
  const { run, open, click, shows } = await startWebKit(context);
  const paste = (text) =>
    run(
      (text) =>
        Object.assign(document.querySelector("#text"), { value: text }).dispatchEvent(
          new Event("input"),
        ),
      text,
    );
  await open(sites.origin);
  await shows("#evidence", /checker accepted the proof/);
  await paste(BARE_KING.replace(" w ", " b "));
  await shows("#ruling strong", /^White wins/);
  await click('[aria-label="Remove pieces"]');
  await click(".squares [data-square=a1]");
  await shows("#ruling strong", /^Draw/);
  await click("#editor .actions button");
  await shows("#ruling strong", /^White wins/);
  await paste("ann");
  await click("#offers button");
  await shows(".headline", /^1 game was scored wrongly/);
  await run((games) => {
    const drop = new Event("drop");
    drop.dataTransfer = { files: [new File([games], "games.pgn")] };
    dispatchEvent(drop);
  }, ARCHIVE);
  await shows(".headline", /^65 games/);
});
