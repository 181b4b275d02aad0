// The page that `flagfall audit --html` writes. $FLAGFALL is the binary.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { inEachBrowser, scratch, SIZES, writeReport } from "./browser.js";
import { ARCHIVE, DRAWS, FORCED, game, MARKUP, WALL } from "./games.js";

const archive = join(scratch, "tournament.pgn");
writeFileSync(archive, ARCHIVE);
const report = writeReport("archive", ["audit", archive, join(scratch, "missing.pgn")]);
const draws = writeReport("draws", ["audit", "-"], DRAWS);

const STATUS = ".results [role=status]";
const FIRST = ".card:nth-child(1)";

inEachBrowser((setting) => {
  test("the address keeps filters, search and page through reload and Back", async () => {
    const { tab } = setting;
    const view = async () => [
      await tab.property("[name=reason]", "value"),
      await tab.property("[name=search]", "value"),
      await tab.property("[name=page]", "value"),
      await tab.text(STATUS),
    ];
    await tab.open(report);
    await tab.page.select("[name=reason]", "blockade");
    await tab.page.type("[name=search]", "walled");
    await tab.press(".pager button:last-child");
    const chosen = ["blockade", "walled", "2", "25 to 48 of 61 findings"];
    assert.deepEqual(await view(), chosen);
    assert.ok(await tab.hasFocus(FIRST));
    assert.match(await tab.text(".results .pager"), /of 3/);
    await tab.page.reload();
    assert.deepEqual(await view(), chosen);

    await tab.page.goto(`file://${draws}`);
    await tab.page.evaluate(() => void setTimeout(() => history.back()));
    await tab.waitForText(STATUS, /of 61/);
    assert.deepEqual(await view(), chosen);
    await tab.travel(-2);
    assert.deepEqual(await view(), ["blockade", "", "1", "1 to 24 of 62 findings"]);
    await tab.travel(-1);
    assert.deepEqual(await view(), ["", "", "1", "1 to 24 of 66 findings"]);
  });

  if (!setting.chromium) return;

  test("the first screen says how many games were scored wrongly, and what went unchecked", async () => {
    const { tab } = setting;
    await tab.open(report);
    assert.equal(await tab.text(".headline"), "65 games were scored wrongly.");
    const [, bottom] = await tab.centreOf(".problems summary", false);
    assert.ok(bottom < SIZES[setting.size].height);
    assert.equal(await tab.text(".problems"), "1 file could not be read in full");
    assert.match(
      await tab.text(".counts"),
      /1 unreadable game[^]*rule book of the day is not known/,
    );
    await tab.press(".counts a[href*=broken]");
    assert.match(await tab.text(".card"), /broke the Lichess rule/);
    assert.doesNotMatch(await tab.text(".card"), /Walled/);
  });

  test("the chart has every month, and a bar leads to its games", async () => {
    const { tab } = setting;
    await tab.open(report);
    const months = (await tab.texts(".month")).map((text) => text.replace(/\s+/, " "));
    assert.deepEqual(months.slice(0, 4), ["– Jan", "63 Feb", "0 Mar", "– Apr"]);
    assert.deepEqual(months.slice(22), ["2 Nov", "– Dec"]);
    await tab.press("a.month[href*='2025']");
    assert.equal(await tab.text(STATUS), "2 findings");
    assert.deepEqual(await tab.address(), { kind: "wrong", month: "2025-11" });
  });

  test("the table by player leads to each player's games", async () => {
    const { tab } = setting;
    await tab.open(report);
    await tab.press("table + .actions button");
    assert.ok((await tab.texts("tbody tr")).some((row) => /^Søren Müller\s+1\s+9$/.test(row)));
    await tab.press("tbody a");
    assert.equal(await tab.text(STATUS), "6 findings in which Walled 0 was wronged");
  });

  test("a card names the wronged player, the correct result and the ending", async () => {
    const { tab } = setting;
    await tab.open(report);
    const facts = async (card) => (await tab.texts(`.card:nth-child(${card}) dd`)).join("; ");
    assert.match(await facts(1), /^Søren Müller \(White\), lost 9 rating points; 0-1; ½-½/);
    assert.match(await facts(4), /^black \(Black\); 1-0; 0-1; checkmate/);
    await tab.press(`${FIRST} .line button`);
    assert.match(await tab.text(`${FIRST} figcaption`), /^After 51\. Rxb1: \w/);
    assert.equal(await tab.text(`${FIRST} .fen`), "8/6k1/8/8/8/8/6PP/1R5K b - - 0 51");
    assert.equal((await tab.page.$$(".card:nth-child(2) .board [style*=frozen]")).length, 8);
  });

  test("names stay text, and only http is linked", async () => {
    const { tab } = setting;
    await tab.open(report);
    const card = await tab.text(".card:nth-child(2)");
    assert.ok(card.includes(MARKUP) && card.includes("javascript:alert(1)"));
    assert.equal(await tab.page.$("img, a[href^=javascript]"), null);
  });

  test("search takes words in any order, plain letters and links, but no path", async () => {
    const { tab } = setting;
    await tab.open(report);
    for (const [query, found] of [
      ["zoe MULLER soren", "1 finding"],
      ["Müller Ada", "No finding matches"],
      ["https://lichess.org/abcd1234/black#12", "1 finding"],
      ["lichess.org/abcd1234WXYZ", "1 finding"],
      [FORCED, "1 finding"],
      ["tournament", "No finding matches"],
    ]) {
      await tab.paste("[name=search]", query);
      assert.equal(await tab.text(STATUS), found, query);
    }
  });

  test("search puts whole names first, and knows both forms of a chess.com link", async () => {
    const { tab } = setting;
    const tags = { Event: "Rated game", FEN: WALL };
    const games = [
      game({ ...tags, White: "Lisa", Site: "https://lichess.org/abcd1234", GameId: "abcd1234" }),
      game({ ...tags, White: "Li, Ted", Link: "https://www.chess.com/game/live/12345" }),
      game({ ...tags, White: "Bo", Site: "https://lichess.org/efgh5678" }),
    ];
    await tab.open(writeReport("names", ["audit", "-"], games.join("")));
    for (const [query, found] of [
      ["li", "Li, Ted; Lisa"],
      ["Ted", "Li, Ted"],
      ["https://www.chess.com/live/game/12345", "Li, Ted"],
      ["https://lichess.org/abcd1234", "Lisa"],
    ]) {
      await tab.paste("[name=search]", query);
      assert.equal((await tab.texts(".facts bdi")).join("; "), found);
    }
  });

  test("the keys step through the focused card's line, and all follows the board", async () => {
    const { tab } = setting;
    await tab.open(draws);
    await tab.page.focus(FIRST);
    await tab.keys("End");
    assert.match(await tab.text(`${FIRST} .mate[aria-current=true]`), /#$/);
    assert.match(await tab.text(`${FIRST} figcaption`), /#: checkmate, White wins$/);
    const fen = await tab.text(`${FIRST} .fen`);
    const link = `https://lichess.org/analysis/standard/${fen.replaceAll(" ", "_")}`;
    assert.equal(await tab.property(`${FIRST} a.button`, "href"), link);
    await tab.keys("Home", "ArrowRight", "ArrowRight", "ArrowLeft");
    assert.match(await tab.text(`${FIRST} figcaption`), /^After 1… \S+: White to move$/);

    await tab.keys("Tab");
    assert.ok(await tab.hasFocus(".line [aria-current=true]"));
    await tab.keys("Tab");
    assert.ok(await tab.hasFocus(".actions button"));
    await tab.page.evaluate(
      () => (navigator.clipboard.writeText = async (text) => (window.copied = text)),
    );
    await tab.keys("Enter");
    assert.equal(await tab.page.evaluate(() => window.copied), await tab.text(`${FIRST} .fen`));
  });

  test("a long list of moves scrolls to the move", async () => {
    const { tab } = setting;
    await tab.open(draws);
    await tab.page.addStyleTag({ content: ".lines { max-height: 50px; width: 100px }" });
    await tab.press(`${FIRST} [aria-label=End]`);
    const [, list] = await tab.centreOf(`${FIRST} .lines`, false);
    const [, move] = await tab.centreOf(`${FIRST} .mate`, false);
    assert.ok(Math.abs(list - move) < 25);
  });

  test("pockets and check counts are drawn, and follow the line", async () => {
    const { tab } = setting;
    await tab.open(draws);
    const heaps = () => tab.page.$$eval(".heap", (all) => all.map((heap) => heap.ariaLabel));
    assert.deepEqual(await heaps(), ["2 black knights", "1 white queen"]);
    assert.match(
      await tab.text(".card:nth-child(3) figure"),
      /Black has given 2[^]*White has given 1/,
    );
    await tab.press(".card:nth-child(2) [aria-label=End]");
    await tab.press(".card:nth-child(3) [aria-label=End]");
    assert.ok(!(await heaps()).includes("1 white queen"));
    assert.match(await tab.text(".card:nth-child(3) figure"), /White has given 3/);
  });

  test("it is usable in light and in dark, and prints without its controls", async () => {
    const { tab } = setting;
    await tab.open(report, "#month=2025-11");
    await tab.assertUsable();
    await tab.prefer("dark");
    await tab.assertUsable();
    await tab.open(draws);
    await tab.assertUsable();
    await tab.page.emulateMediaType("print");
    assert.doesNotMatch(await tab.text("main"), /Search|Copy FEN/);
    await tab.page.emulateMediaType();
    await tab.prefer("light");
  });

  if (setting.size !== "desktop") return;

  test("finding nothing is no all-clear unless all was examined", async () => {
    const { tab } = setting;
    for (const [games, headline] of [
      ["", "No game was examined."],
      [game({}, "1. e4 e5"), "No wrongly scored game was found."],
      [game({}, "1. e4 e5") + game({}, "1. e5"), "but not every game could be checked."],
    ]) {
      await tab.open(writeReport("nothing", ["audit", "-"], games));
      assert.ok((await tab.text(".headline")).endsWith(headline), headline);
    }
  });

  test("a game that was played on says when it died", async () => {
    const { tab } = setting;
    const tags = { FEN: "4k3/8/6p1/p1p1p3/P1P1P1P1/8/8/4K3 b - - 0 39", Result: "1/2-1/2" };
    const games = game({ ...tags, Termination: "Normal" }, "39... g5 40. Kd2 Kd7 41. Ke2 Ke7");
    await tab.open(writeReport("dead", ["audit", "-", "--dead"], games));
    assert.match(await tab.text(".facts"), /Dead since\s+39\.\.\. ?g5\s+Played on for\s+2 moves/);
  });

  test("findings that release 0.1.0 stored get their cards too", async () => {
    const { tab } = setting;
    const stored = (name) => fileURLToPath(new URL(`../released/0.1.0/${name}`, import.meta.url));
    await tab.open(
      writeReport("merged", ["merge", stored("findings.jsonl"), stored("summary.json")]),
    );
    const wronged = (await tab.texts(".facts")).filter((facts) => facts.startsWith("Wronged"));
    assert.equal(await tab.text(".headline"), `${wronged.length} games were scored wrongly.`);
  });
});
