// An arbiter's jobs on flagfall.html, which is in the folder $FLAGFALL_WEB.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inEachBrowser, scratch, writeReport } from "./browser.js";
import { ARCHIVE, FORCED, game, WALL } from "./games.js";
import { answered, fenOnBoard, labelled, named, outcomes, PAGE, square } from "./page.js";

const archive = join(scratch, "tournament.pgn");
writeFileSync(archive, ARCHIVE);

test("the page is under 2 MB and carries its licences", () => {
  const page = readFileSync(PAGE, "utf8");
  assert.ok(Buffer.byteLength(page) < 2e6);
  for (const terms of [
    "Apache License",
    "Copyright 2008 Google",
    "musl",
    "rapidjson",
    "MIT License",
  ]) {
    assert.ok(page.includes(terms), terms);
  }
});

inEachBrowser((setting) => {
  test("it opens with each book's ruling and article, and a checked proof", async () => {
    const { tab } = setting;
    await tab.open(PAGE);
    const [draw, loss] = ["Draw ½-½", "Black wins 0-1"];
    assert.deepEqual(await outcomes(tab), [draw, draw, draw, loss, draw, loss]);
    assert.match(await tab.text("[data-book=RULES_FIDE] dt"), /FIDE \d\.\d/);
    assert.deepEqual(await tab.texts("#evidence h2"), ["Black cannot win", "White cannot win"]);
    assert.match(await tab.text("[data-subject=Black]"), /checker accepted the proof/);
    await tab.assertUsable();
    if (!setting.chromium) return;
    await tab.prefer("dark");
    await tab.press(".rarities summary");
    await tab.assertUsable();
    await tab.prefer("light");
  });

  test("a position is set up by tapping and dragging, and the address holds it", async () => {
    const { tab } = setting;
    await tab.open(PAGE);
    await tab.press(labelled("Clear board"));
    assert.deepEqual(await outcomes(tab), []);
    assert.match(await tab.text("#text-error"), /king/);
    await tab.press(named("White king"));
    await tab.press(square("a1"));
    await tab.press(square("f3"));
    await tab.press(named("White rook"));
    await tab.press(square("a4"));
    await tab.press(square("h2"));
    await tab.press(named("Remove pieces"));
    await tab.press(square("h2"));
    await tab.press(named("Move pieces"));
    await tab.press(square("a4"));
    await tab.press(square("c4"));
    for (const [from, to] of [
      [named("Black king"), square("g7")],
      [named("Black bishop"), square("d6")],
    ]) {
      if (tab.touch) for (const each of [from, to]) await tab.press(each);
      else await tab.drag(from, to);
    }
    const fen = "8/6k1/3b4/8/2R5/5K2/8/8 w - - 0 1";
    assert.equal(await fenOnBoard(tab), fen);
    assert.equal((await outcomes(tab))[0], "Draw ½-½");

    await tab.page.select("#player", "black");
    await tab.page.select("#event", "illegal-move");
    await answered(tab);
    await tab.page.reload();
    assert.equal(await fenOnBoard(tab), fen);
    assert.equal((await outcomes(tab))[0], "White wins 1-0");
    assert.match(await tab.text("[data-book=RULES_FIDE] dt"), /7\.5\.5/);
    await tab.travel(-2);
    assert.equal((await outcomes(tab))[0], "Draw ½-½");
    assert.equal(await tab.property("#player", "value"), "white");
  });

  test("a FEN, a PGN and a link are read, and bad input gets the engine's message", async () => {
    const { tab } = setting;
    await tab.open(PAGE);
    await tab.paste("#text", FORCED);
    assert.equal((await outcomes(tab))[0], "Draw ½-½");
    await tab.press("[data-subject=Black] [aria-label=End]");
    assert.match(await tab.text("[data-subject=Black] figcaption"), /^After 51\. Rxb1/);

    await tab.paste("#text", game({ Result: "1-0" }, "1. e4 { best by test } e5"));
    assert.equal((await outcomes(tab))[0], "White wins 1-0");
    await tab.press("[data-subject=White] [aria-label=End]");
    assert.match(await tab.text("[data-subject=White] figcaption"), /checkmate, White wins$/);
    assert.match(await tab.text("[data-subject=White]"), /has Black's help/);
    await tab.page.reload();
    assert.equal(await fenOnBoard(tab), "1. e4 e5");

    await tab.paste(
      "#text",
      "https://lichess.org/editor/7k/8/8/8/8/8/8/R5K1_b_-_-_0_1?variant=atomic",
    );
    assert.equal((await outcomes(tab))[2], "No ruling");
    assert.equal(await tab.property("#variant", "value"), "atomic");

    await tab.paste("#text", "4k3/8/8/8/8/8/8/4K4 w");
    assert.deepEqual(await outcomes(tab), []);
    assert.match(await tab.text("#text-error"), /rank 1 has more than 8 squares/);
    assert.equal(await tab.page.$(".card"), null);
  });

  test("a long search can be stopped, and the page carries on", async () => {
    const { tab } = setting;
    await tab.open(PAGE);
    await answered(tab);
    // No position stays hard for ever, so short searches get one node and long ones never end.
    await tab.page.evaluate(() => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message) {
        if (message.name !== "request") return post.call(this, message);
        const request = JSON.parse(message.inputs[0]);
        if (request.maxNodes > 500_000) return;
        if (request.game.moves) request.maxNodes = 1;
        post.call(this, { ...message, inputs: [JSON.stringify(request)] });
      };
    });
    await tab.paste("#text", "1. e4 e5");
    await tab.press("#stop");
    assert.equal(await tab.text("#progress"), "The search was stopped.");
    assert.match(await tab.text("#evidence h2"), /undetermined/);
    await tab.press("#again");
    await tab.waitForText("#progress", /^Searching/);
    await tab.paste("#text", WALL);
    assert.equal((await outcomes(tab))[0], "Draw ½-½");
    assert.deepEqual(await tab.texts("#evidence h2"), ["Black cannot win", "White cannot win"]);
  });

  test("a dropped export gives the audit's report", async () => {
    const { tab } = setting;
    await tab.open(writeReport("native", ["audit", archive]));
    const parts = ".headline, .counts, .facts, .line, table";
    const native = await tab.texts(parts);
    await tab.open(PAGE, `#fen=${FORCED.replaceAll(" ", "_")}`);
    await tab.page.evaluate((games) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([games], "tournament.pgn"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, ARCHIVE);
    await tab.waitForText(".headline", /^65 games/);
    assert.deepEqual(await tab.texts(parts.replaceAll(/(^|, )/g, "$1#report ")), native);
    await tab.press("a.month[href*='2025']");
    assert.equal(await tab.text(".results [role=status]"), "2 findings");
    await tab.assertUsable();
    await tab.press("#leave-report");
    assert.equal(await fenOnBoard(tab), FORCED);
  });

  if (setting.size !== "desktop") return;

  test("a chosen file that holds no games is no all-clear", async () => {
    const { tab } = setting;
    const path = join(scratch, "picture.png");
    writeFileSync(path, Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"));
    await tab.open(PAGE);
    await (await tab.page.$("#file")).uploadFile(path);
    await tab.waitForText(".headline", /No game was examined/);
  });

  test("a compressed file is streamed and corrected, and any other kind is named", async () => {
    const { tab } = setting;
    const choose = async (name, bytes) => {
      writeFileSync(join(scratch, name), bytes);
      await tab.open(PAGE);
      await (await tab.page.$("#file")).uploadFile(join(scratch, name));
    };
    const input = ARCHIVE + game({}, `1. e4 { ${"so long ".repeat(1e6)} } e5`);
    const packed = (program) => execFileSync(program, ["-c"], { input });
    for (const program of ["gzip", "bzip2", "zstd"]) {
      await choose(`games.pgn.${program}`, packed(program));
      await tab.waitForText("#audit-progress", /^games.*68 games · 100%/);
      assert.equal(await tab.text(".headline"), "65 games were scored wrongly.");
    }
    await tab.page.evaluate(() => {
      window.saved = new Promise(
        (done) => (URL.createObjectURL = (blob) => (done(blob.text()), "#")),
      );
      HTMLAnchorElement.prototype.click = () => {};
    });
    await tab.press("#save-pgn");
    const corrected = join(scratch, "corrected.pgn");
    spawnSync(process.env.FLAGFALL, ["fix", "-", "-o", corrected, "--force"], { input });
    assert.ok((await tab.page.evaluate(() => saved)) === readFileSync(corrected, "utf8"));
    await tab.page.reload();
    await tab.waitForText("#audit-progress", /not kept through a reload/);
    await choose("cut.pgn.zst", packed("zstd").subarray(0, -9));
    await tab.waitForText("#audit-progress", /cut short/);
    await choose("games.xz", packed("xz"));
    await tab.waitForText("#audit-progress", /this is an xz file/);
  });

  test("the keyboard sets up pieces, and the fields hold the rest of a position", async () => {
    const { tab } = setting;
    await tab.open(PAGE, "#fen=4k3/8/8/8/8/8/8/4K2R_w");
    await answered(tab);
    await tab.page.focus(square("a8"));
    await tab.keys("r", "ArrowDown", "P", "Delete");
    await tab.press(labelled("Black to move"));
    await tab.press(".rarities summary");
    await tab.press(".rarities [type=checkbox]");
    await answered(tab);
    await tab.page.select("#variant", "crazyhouse");
    await answered(tab);
    await tab.paste(`${named("white knights")} + input`, "2");
    assert.equal(await fenOnBoard(tab), "r3k3/8/8/8/8/8/8/4K2R/NN b K - 0 1");
    await tab.page.select("#variant", "threeCheck");
    assert.equal(await fenOnBoard(tab), "r3k3/8/8/8/8/8/8/4K2R b K - 0 1 +0+0");
    await tab.paste("#checks label:last-child input", "2");
    await tab.paste("#clock", "12");
    await tab.press("#castling [value=q]");
    await tab.press("#castling [value=K]");
    assert.equal(await fenOnBoard(tab), "r3k3/8/8/8/8/8/8/4K2R b q - 12 1 +0+2");
    await tab.paste("#text", "4k3/8/8/3pP3/8/8/8/4K3 w");
    await answered(tab);
    await tab.page.select("#en-passant", "d6");
    assert.match(await fenOnBoard(tab), / w - d6 /);
  });

  if (!setting.chromium) return;

  test("each variant that the engine has can be chosen, and starts from its own array", async () => {
    const { tab } = setting;
    await tab.open(PAGE, "#variant=standard");
    await answered(tab);
    const variants = await tab.page.$$eval("#variant option", (all) =>
      all.map((each) => each.value),
    );
    const info = '{"info":{}}\n';
    const reply = execFileSync(process.env.FLAGFALL, ["serve", "--json"], { input: info });
    assert.deepEqual([...variants].sort(), JSON.parse(reply).info.variants.sort());
    await tab.page.select("#variant", "racingKings");
    assert.match(await fenOnBoard(tab), /^8\/8\/8\/8\/8\/8\/krbnNBRK/);
  });

  test("the forced win that US Chess asks for can be stepped through", async () => {
    const { tab } = setting;
    await tab.open(PAGE, "#fen=8/8/8/8/3n4/8/P7/K1k5_b&player=white");
    await answered(tab);
    await tab.press("[data-subject=forced] [aria-label=End]");
    assert.match(await tab.text("[data-subject=forced] figcaption"), /checkmate, Black wins$/);
  });
});
