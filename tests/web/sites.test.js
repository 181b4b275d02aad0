// A player checks their own games, and the hosted page works offline.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inEachBrowser } from "./browser.js";
import { answered, labelled, outcomes } from "./page.js";
import { startSites } from "./sites.js";

const NEWS = "#audit-progress";

inEachBrowser((setting) => {
  if (setting.size !== "phone") return;

  async function hosted(context) {
    const sites = await startSites();
    context.after(sites.close);
    setting.tab.origin = sites.origin;
    await setting.tab.page.goto(sites.origin);
    return sites;
  }

  async function check(text, site = "Lichess") {
    const { tab } = setting;
    await tab.page.$eval("#leave-report", (back) => back.click());
    await tab.paste("#text", text);
    await answered(tab);
    await tab.press(labelled(site));
  }

  test("a name, a game or a tournament is fetched, but only at a press", async (context) => {
    const { tab } = setting;
    const { requests } = await hosted(context);
    await tab.paste("#text", "ann");
    await answered(tab);
    await tab.assertUsable();
    assert.deepEqual(requests, []);
    await check("ann");
    await tab.waitForText(NEWS, /^ann on Lichess: Looked at 2 games · back to 2026-01-05/);
    assert.equal(await tab.text(".headline"), "1 game was scored wrongly.");
    await check("https://lichess.org/stolen00WXYZ/black#3");
    await tab.waitForText(".headline", /^This game was scored 0-1 and should be a draw/);
    await check("lichess.org/tournament/abcd1234");
    await tab.waitForText(".headline", /^1 game was scored wrongly/);
    await check("https://lichess.org/@/fair/all");
    await tab.waitForText(".headline", /^No wrongly scored game was found\.$/);
    await check("Ann", "chess.com");
    await tab.waitForText(NEWS, /^Ann on chess.com: Looked at 2 games · back to 2026-01/);
    assert.equal(await tab.text(".headline"), "1 game was scored wrongly.");
    assert.deepEqual(
      requests.slice(-3).map((path) => path.slice(-2)),
      ["03", "02", "01"],
    );
  });

  test("a refusal, a stall or a cut is no all-clear", async (context) => {
    const { tab } = setting;
    const { origin, requests } = await hosted(context);
    await check("nobody");
    await tab.waitForText(NEWS, /knows nothing of that name/);
    assert.equal(await tab.text(`${NEWS} a`), `${origin}/api/games/user/nobody`);
    await check("cut");
    await tab.waitForText(NEWS, /You can download/);
    assert.match(await tab.text(".headline"), /so far/);
    await check("stalls");
    await tab.waitForText(".headline", /^1 game was scored wrongly/);
    await tab.press("#stop-audit");
    await tab.waitForText(NEWS, /^Stopped. Looked at 1 game · back to 2026-03-02/);

    // The test ends the page's long waits itself.
    await tab.page.evaluate(() => {
      const wait = setTimeout;
      window.waits = {};
      window.setTimeout = (done, ms) => wait((waits[ms] = done), ms);
    });
    await check("busy");
    await tab.waitForText(NEWS, /Trying again in a minute/);
    assert.notEqual(requests.at(-2), requests.at(-1));
    await tab.page.evaluate(() => waits[60_000]());
    await tab.waitForText(NEWS, /^busy on Lichess: Looked at 1 game/);
    await check("stalls");
    await tab.waitForText(".headline", /^1 game/);
    await tab.page.evaluate(() => waits[30_000]());
    await tab.waitForText(NEWS, /stopped answering/);
  });

  test("the hosted page opens without its server", async (context) => {
    const { tab } = setting;
    const sites = await hosted(context);
    await tab.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    sites.close();
    await tab.page.goto("about:blank");
    await tab.page.goto(sites.origin);
    assert.equal((await outcomes(tab))[0], "Draw ½-½");
  });
});
