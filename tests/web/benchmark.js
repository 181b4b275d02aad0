// Run by ./benchmark.

import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { launch, Tab, writeReport } from "./browser.js";
import { positionRequests } from "./corpus.js";
import { BARE_KING, FORCED, game, WALL } from "./games.js";
import { Engine } from "./installed.js";

const [data] = process.argv.slice(2);
const PAGE = join(process.env.FLAGFALL_WEB, "flagfall.html");
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

/** The median of five, each in a new tab: milliseconds from opening until `selector` is drawn. */
async function openingTime(browser, path, selector) {
  const times = [];
  for (let run = 0; run < 5; ++run) {
    const tab = await Tab.in(browser, "desktop");
    await tab.open(path);
    const drawn = async (selector) => {
      while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      return performance.now();
    };
    times.push(await tab.page.evaluate(drawn, selector));
    await tab.page.close();
  }
  return `${Math.round(times.sort((a, b) => a - b)[2])} ms`;
}

/** What the largest page process has to itself, as a browser's task manager counts it. */
async function pageMemory(browser) {
  const session = await browser.target().createCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const sizes = processInfo
    .filter(({ type }) => type === "renderer")
    .map(
      ({ id }) => readFileSync(`/proc/${id}/status`, "utf8").match(/RssAnon:\s*(\d+)/)[1] * 1024,
    );
  return Math.max(...sizes);
}

async function measurePages() {
  const games = Array.from({ length: 100_000 }, (_, index) =>
    game({
      Event: "Rated Blitz game",
      Site: `https://lichess.org/${String(index).padStart(8, "0")}`,
      Date: `${2014 + (index % 11)}.${String(1 + (index % 12)).padStart(2, "0")}.15`,
      White: `player${index % 30_000}`,
      WhiteElo: 1500,
      BlackElo: 1500,
      WhiteRatingDiff: -8,
      TimeControl: "300+0",
      FEN: [WALL, FORCED, BARE_KING][index % 3],
    }),
  );
  const report = writeReport("large", ["audit", "-"], games.join(""));
  console.log(`flagfall.html: ${megabytes(statSync(PAGE).size)}`);
  console.log(`a report of 100,000 findings: ${megabytes(statSync(report).size)}`);
  for (const name of ["chromium", "firefox"]) {
    const browser = await launch(name);
    if (name === "chromium") {
      const tab = await Tab.in(browser, "phone");
      await tab.open(PAGE);
      for (const { game } of positionRequests(data, "timeouts", 2000)) {
        await tab.paste("#text", game.fen);
        await tab.page.waitForSelector("[aria-busy=false]");
      }
      console.log(
        `${name}, memory after 44 real positions: ${megabytes(await pageMemory(browser))}`,
      );
      await tab.page.close();
    }
    console.log(
      `${name}, first ruling: ${await openingTime(browser, PAGE, "#ruling dt .quiet:not(:empty)")}`,
    );
    console.log(`${name}, report opens: ${await openingTime(browser, report, ".card")}`);
    await browser.close();
  }
}

/** $ARCHIVE is a large compressed file of games. */
async function measureDrop() {
  const browser = await launch("chromium");
  const tab = await Tab.in(browser, "desktop");
  await tab.open(PAGE);
  const started = Date.now();
  await (await tab.page.$("#file")).uploadFile(process.env.ARCHIVE);
  await tab.waitForText("#audit-progress", /Looked at/);
  let peak = 0;
  while (!(await tab.property("#stop-audit", "hidden"))) {
    peak = Math.max(peak, await pageMemory(browser));
    await new Promise((done) => setTimeout(done, 200));
  }
  console.log(
    `${await tab.text("#audit-progress")} ${Date.now() - started} ms, ${megabytes(peak)}`,
  );
  await browser.close();
}

/** CPU time of both, with JSON in and out. */
async function measureSpeed(name) {
  const requests = positionRequests(data, name);
  const input = requests.map((request) => `${JSON.stringify(request)}\n`).join("");
  const timed = 'TIMEFORMAT=%U; time "$FLAGFALL" serve --json --threads 1 >/dev/null';
  const native = Number(
    spawnSync("bash", ["-c", timed], { input })
      .stderr.toString()
      .match(/[\d.]+\s*$/),
  );
  const engine = await Engine.load();
  const before = process.cpuUsage();
  for (const request of requests) engine.request(request);
  const wasm = process.cpuUsage(before).user / 1e6;
  const ratio = (wasm / native).toFixed(2);
  console.log(
    `${name}, full effort: ${wasm.toFixed(1)} s, ${ratio} times the daemon's ${native} s`,
  );
}

async function measureLeaks() {
  const engine = await Engine.load({ rules: "fide" });
  for (const calls of [100_000, 900_000]) {
    for (let call = 0; call < calls; ++call)
      engine.request({ game: { fen: WALL }, adjudicate: {} });
    console.log(`Node after ${calls} more calls: ${megabytes(process.memoryUsage().rss)}`);
  }
}

const parts = {
  pages: measurePages,
  speed: () => measureSpeed("timeouts").then(() => measureSpeed("variants")),
  leaks: measureLeaks,
  ...(process.env.ARCHIVE && { drop: measureDrop }),
};
for (const name of process.argv[3]?.split(",") ?? Object.keys(parts)) await parts[name]();
