// The page rules on the question that it shows, whatever led there.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { inEachBrowser, SIZES } from "./browser.js";
import { BARE_KING, FORCED, game, WALL } from "./games.js";
import { answered, asked, fenOnBoard, labelled, named, outcomes, PAGE, square } from "./page.js";

const REFUSED = "8/6k1/3n4/8/6R1/5K2/8/8 w";
const CHECKS = "4k3/p7/8/8/8/8/6PP/R3r2K w - - 0 1 +2+0";
const RESIGNED = game({ Variant: "Atomic", Termination: "Normal" }, "1. e4 e5 { White resigns. }");
const LINK = "https://lichess.org/editor/7k/8/8/8/8/8/8/R5K1_b_-_-_0_1";
const TEXTS = [WALL, FORCED, BARE_KING, REFUSED, CHECKS, RESIGNED, LINK, "1. e4 e5 1-0", "no such"];
const OUTCOMES = {
  "1-0": /^White wins/,
  "0-1": /^Black wins/,
  "1/2-1/2": /^Draw/,
  "*": /^Play on/,
};

async function assertRulesAsTheCommand(tab, steps) {
  const [outcome] = await outcomes(tab);
  const [text, variant, player, event, book] = await tab.page.$$eval(
    "#text, #variant, #player, #event, #book",
    (fields) =>
      ["text", "variant", "player", "event", "book"].map(
        (id) => fields.find((each) => each.id === id).value,
      ),
  );
  const rules = book.slice("RULES_".length).toLowerCase().replace("_", "-");
  const options = Object.entries({ variant, player, event, rules }).map(
    ([name, value]) => `--${name}=${value}`,
  );
  const { stdout, status } = spawnSync(process.env.FLAGFALL, ["judge", "--json", ...options], {
    input: text || "startpos",
  });
  const wanted = status === 0 ? OUTCOMES[JSON.parse(stdout).result] : /^No ruling/;
  assert.match(outcome ?? "No ruling", wanted, `${options} ${text} after ${steps.join("; ")}`);
  return `${await asked(tab)} ${outcome}`;
}

inEachBrowser((setting) => {
  test("check counts stay when their variant is chosen, and a refused FEN is mended", async () => {
    const { tab } = setting;
    await tab.open(PAGE);
    await tab.paste("#text", CHECKS);
    await tab.page.select("#variant", "threeCheck");
    assert.equal(await fenOnBoard(tab), CHECKS);
    await tab.open(PAGE);
    await tab.paste("#text", REFUSED);
    assert.deepEqual(await outcomes(tab), []);
    assert.deepEqual(await tab.address(), { text: REFUSED });
    await tab.press(labelled("Black to move"));
    assert.equal(await fenOnBoard(tab), "8/6k1/3n4/8/6R1/5K2/8/8 b - - 0 1");
    await tab.press(labelled("Undo"));
    await tab.waitForText("#text-error", /check/);
    assert.equal(await fenOnBoard(tab), REFUSED);
  });

  test("a board without the side to move gets no ruling until that is chosen", async () => {
    const { tab } = setting;
    const [board] = BARE_KING.split(" ");
    const assertAsks = async () => {
      assert.deepEqual(await outcomes(tab), []);
      assert.match(await tab.text("#text-error"), /^Whose move is it\?/);
      assert.equal(await tab.page.$("#turn [aria-pressed=true]"), null);
    };
    await tab.open(PAGE);
    for (const text of [`https://lichess.org/editor/${board}`, game({ FEN: board }), board]) {
      await tab.paste("#text", text);
      await assertAsks();
    }
    await tab.assertUsable();
    await tab.page.reload();
    await assertAsks();
    await tab.page.focus(square("b2"));
    await tab.keys("N");
    await assertAsks();
    await tab.page.select("#variant", "atomic");
    await assertAsks();
    await tab.press(labelled("Black to move"));
    assert.equal(await fenOnBoard(tab), "4k3/8/8/8/8/8/1N6/R3K3 b - - 0 1");
    assert.equal(await asked(tab), "Atomic · Black ran out of time");
    assert.equal((await outcomes(tab)).length, 6);

    await tab.open(PAGE);
    await tab.paste("#text", `${board}[Qn]`);
    await assertAsks();
    await tab.press(labelled("White to move"));
    assert.equal(await fenOnBoard(tab), `${board}/Qn w - - 0 1`);
  });

  test("in an address of release 0.2.0, a board alone has White to move", async () => {
    const { tab } = setting;
    await tab.open(PAGE, `#fen=${BARE_KING.split(" ")[0]}&event=resign`);
    assert.equal(await fenOnBoard(tab), BARE_KING.replace("60", "1"));
    assert.equal(await asked(tab), "Standard · White resigned");
    assert.equal((await outcomes(tab)).length, 6);
  });

  test("a paste brings its own facts, and a keystroke keeps the user's", async () => {
    const { tab } = setting;
    await tab.open(PAGE);
    await tab.paste("#text", RESIGNED);
    assert.equal(await asked(tab), "Atomic · White resigned");
    const address = tab.page.url();
    await tab.paste("#text", RESIGNED + LINK);
    assert.equal(await asked(tab), "Standard · Black ran out of time");
    await tab.page.select("#player", "white");
    await answered(tab);
    await tab.keys("End", "Backspace", "2");
    assert.equal(await asked(tab), "Standard · White ran out of time");
    await tab.paste("#text", address);
    assert.equal(await asked(tab), "Atomic · White resigned");
    if (!setting.chromium) return;
    await tab.page.$eval("#text", (field) => field.select());
    await tab.page.keyboard.sendCharacter(WALL);
    assert.equal(await asked(tab), "Standard · White ran out of time");
  });

  test("errors are in the page's own words, and do not move the board", async () => {
    const { tab } = setting;
    await tab.open(PAGE);
    const top = () =>
      tab.page.$eval(".surface", (board) => board.getBoundingClientRect().top + scrollY);
    await answered(tab);
    const before = await top();
    for (const [text, message] of [
      ["1. e4 é5 ♞", /"é5"/],
      ["1. e4 e5 2. Sf3", /write the pieces as K, Q/],
    ]) {
      await tab.paste("#text", text);
      await answered(tab);
      assert.match(await tab.text("#text-error"), message);
      assert.equal(await top(), before);
    }
    for (const control of ["#player", labelled("Clear board")]) {
      assert.ok((await tab.centreOf(control, false))[1] < SIZES[setting.size].height - 80);
    }
  });

  test("the chosen rule book comes first, and is remembered", async () => {
    const { tab } = setting;
    await tab.open(PAGE);
    await tab.page.select("#book", "RULES_LICHESS");
    await tab.page.reload();
    assert.equal((await outcomes(tab))[0], "Black wins 0-1");
    assert.equal(await tab.property("#peek-ruling", "textContent"), "Lichess: Black wins 0-1");
    await tab.page.select("#book", "RULES_FIDE");
  });

  if (setting.size === "phone") {
    test("a swipe over a piece or the palette changes nothing", async () => {
      const { tab } = setting;
      await tab.open(PAGE);
      await answered(tab);
      await tab.drag(square("e1"), square("e6"));
      await tab.drag(named("Black queen"), square("d6"));
      assert.equal(await fenOnBoard(tab), WALL.replace("40", "1"));
    });
    return;
  }

  test("after any steps, the ruling is the command's for the question on the screen", async () => {
    const { tab } = setting;
    let seed = Number(process.env.SEED ?? 1) + Number(setting.chromium);
    const pick = (all) => all[(seed = (seed * 48271) % 2147483647) % all.length];
    const options = (id) =>
      tab.page.$$eval(`#${id} option`, (all) => all.map((each) => each.value));
    const steps = [];
    const paste = async () => tab.paste("#text", (steps[steps.length] = pick(TEXTS)));
    const choose = async () => {
      const id = pick(["variant", "player", "event", "book"]);
      await tab.page.select(`#${id}`, (steps[steps.length] = pick(await options(id))));
    };
    const edit = async () => {
      await tab.page.focus(square((steps[steps.length] = pick(["b2", "g7", "e4", "a1"]))));
      await tab.keys(pick(["N", "b", "Delete"]));
    };
    const type = async () => {
      await tab.page.focus("#text");
      await tab.keys("End", (steps[steps.length] = pick(["Backspace", " "])));
    };
    const back = async () => {
      steps.push("back");
      if (await tab.page.evaluate(() => history.state?.depth)) await tab.travel(-1);
    };
    await tab.open(PAGE);
    let shown;
    for (let step = 0; step < Number(process.env.STEPS ?? 80); ++step) {
      const action =
        pick([paste, paste, choose, choose, edit, type, back, shown && "reload"]) || paste;
      await (action === "reload" ? tab.page.reload() : action());
      const now = await assertRulesAsTheCommand(tab, steps.slice(-6));
      if (action === "reload") assert.equal(now, shown, steps.slice(-6).join("; "));
      shown = now;
    }
    await tab.page.select("#book", "RULES_FIDE");
  });
});
