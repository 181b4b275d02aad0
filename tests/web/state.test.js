// The page's state, apart from the screen and the engine.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const source = fileURLToPath(new URL("../../adjudicator/web/arbiter/question.js", import.meta.url));
const bundle = execFileSync("esbuild", ["--bundle", "--format=esm", source]).toString("base64");
const { addressFor, afterChoice, afterInput, afterReading, questionOf, stateAt } = await import(
  `data:text/javascript;base64,${bundle}`
);

const ROOK = "4k3/8/8/8/8/8/8/R3K3 b - - 0 1";
const plain = { variant: "standard", fen: ROOK, position: ROOK, text: ROOK };
const resigned = {
  ...plain,
  variant: "atomic",
  namesVariant: true,
  loser: "White",
  event: "resign",
};

const paste = (state, text, reading) =>
  afterReading(afterInput(state, text, text.length, false), reading);
const facts = (state, reading) =>
  Object.values(questionOf(state, reading)).map(({ value, source }) => `${value} ${source}`);

test("what a text states ends with it", () => {
  const game = paste(stateAt(""), "a game", resigned);
  assert.deepEqual(facts(game, resigned), ["atomic text", "white text", "resign text"]);
  const defaults = ["standard default", "black default", "flag default"];
  assert.deepEqual(facts(paste(game, ROOK, plain), plain), defaults);
  const reloaded = stateAt(addressFor(game, resigned));
  assert.deepEqual(facts(reloaded, plain), facts(game, resigned));
  assert.deepEqual(facts(paste(reloaded, "8/8/8/8/8/1k6/8/K7 b", plain), plain), defaults);
});

test("a choice outlasts keystrokes and reloads, but not a game that says otherwise", () => {
  const chosen = afterChoice(paste(stateAt(""), "a game", resigned), resigned, "player", "black");
  const typed = afterReading(afterInput(chosen, "a game ", 7, true), resigned);
  assert.equal(facts(typed, resigned)[1], "black choice");
  assert.equal(facts(stateAt(addressFor(typed, resigned)), plain)[1], "black choice");
  assert.equal(facts(paste(typed, ROOK, plain), plain)[1], "black choice");
  assert.equal(facts(paste(typed, "another", resigned), resigned)[1], "white text");
});

test("a pasted link replaces the text, and pasted moves join it", () => {
  const game = { ...stateAt(""), text: "1. e4 e5 " };
  const link = "https://lichess.org/editor/8/8/8/8/8/1k6/8/K7_b";
  assert.equal(paste(game, game.text + link).text, link);
  assert.equal(paste(game, `${game.text}2. Nf3`).text, "1. e4 e5 2. Nf3");
});

test("the address holds a refused text, and is read when it is pasted", () => {
  const refused = paste(stateAt(""), "1. e4 & e5");
  assert.equal(stateAt(addressFor(refused)).text, "1. e4 & e5");
  const pasted = paste(refused, `file:///flagfall.html${addressFor(refused, resigned)}`);
  assert.equal(pasted.text, ROOK);
  assert.deepEqual(facts(pasted, plain), ["atomic text", "white text", "resign text"]);
});
