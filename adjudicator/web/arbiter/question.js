// The page's one state, and the question that follows from it. Nothing here touches the screen.
//
// A fact is the user's choice, or comes from the text, or has its default. What the text states is
// never stored, so it cannot outlive the text.

import { addressOf, readAddress } from "../../report/page/common/address.js";
import { fenOf, positionOf } from "../../report/page/common/position.js";
import { capitalised, variantTitle } from "../../report/page/common/words.js";
/** @import { Event } from "../../../tools/clients/typescript/src/messages.js" */
/** @import { Position } from "../../report/page/common/position.js" */

/**
 * What the engine makes of a text.
 * @typedef {object} Reading
 * @property {string} variant
 * @property {boolean} namesVariant
 * @property {string} fen Before the moves.
 * @property {string} [moves] In UCI, with spaces.
 * @property {string} position The FEN after the moves.
 * @property {string} start The FEN of the variant's start.
 * @property {string} text The game, written out again.
 * @property {"White" | "Black"} [loser]
 * @property {string} [event] A key of EVENTS.
 * @property {boolean} moreGames
 * @property {boolean} lacksTurn The text is a board alone. The FENs have White to move all the same.
 */
/**
 * @typedef {"variant" | "player" | "event"} FactName
 * @typedef {Partial<Record<FactName, string>>} Facts
 * @typedef {Record<FactName, { value: string, source: "choice" | "text" | "default" }>} Question
 */
/**
 * @typedef {object} State
 * @property {string} text The position or the game.
 * @property {"paste" | "address"} [fresh] Where a text that has not been read yet came from.
 * @property {Facts} chosen
 * @property {Facts} carried From a link, or from a game that was then edited on the board. They go with the text.
 * @property {boolean} flip
 */

/** @type {FactName[]} */
export const FACT_NAMES = ["variant", "player", "event"];
/** Opens the page with a position on which the books differ. */
const EXAMPLE_FEN = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1";
/** A FEN, a link or a tag: nobody means it as a part of another text. */
const WHOLE_TEXT = /^\s*(https?:|file:|\[\w+\s+"|(\w+~?\/){7}|[\w.]+\.(org|com)\/)/;

/** @type {Record<string, { code: Event, title: string, who: string }>} */
export const EVENTS = {
  flag: { code: "EVENT_FLAG", title: "Ran out of time", who: "Who flagged" },
  resign: { code: "EVENT_RESIGN", title: "Resigned", who: "Who resigned" },
  "illegal-move": {
    code: "EVENT_ILLEGAL_MOVE",
    title: "Forfeits for an illegal move",
    who: "Who forfeits",
  },
  leave: { code: "EVENT_LEAVE", title: "Left the game", who: "Who left" },
  "draw-offer": { code: "EVENT_DRAW_OFFER", title: "Offers or claims a draw", who: "Who offers" },
  "both-flags": { code: "EVENT_BOTH_FLAGS", title: "Both flags are down", who: "" },
  move: { code: "EVENT_MOVE", title: "Only a move: is the game over?", who: "" },
};

/**
 * @param {string} hash
 * @returns {State}
 */
export function stateAt(hash) {
  const given = readAddress(hash);
  const { moves = "", chosen = "", text } = given;
  let fen = (given.fen ?? (given.variant || moves ? "" : EXAMPLE_FEN)).replaceAll("_", " ");
  // In the addresses of release 0.2.0 a board alone has White to move.
  if (/^\s*([\w~]+\/){7}\S+\s*$/.test(fen)) fen += " w";
  /** @type {State} */
  const state = {
    text: text ?? (fen && moves ? `[FEN "${fen}"]\n\n${moves}` : fen || moves),
    fresh: text === undefined ? "address" : undefined,
    chosen: {},
    carried: {},
    flip: Boolean(given.flip),
  };
  const isValid = {
    variant: Boolean(given.variant),
    player: /^(white|black)$/.test(given.player),
    event: Object.hasOwn(EVENTS, given.event),
  };
  for (const name of FACT_NAMES.filter((name) => isValid[name])) {
    state[chosen.split(" ").includes(name) ? "chosen" : "carried"][name] = given[name];
  }
  return state;
}

/**
 * @param {State} state
 * @param {Reading} [reading] Unset if the text was refused.
 */
export function addressFor(state, reading) {
  const question = questionOf(state, reading);
  const facts = FACT_NAMES.filter((name) => question[name].source !== "default");
  return addressOf({
    ...(reading && !reading.lacksTurn
      ? { fen: reading.fen.replaceAll(" ", "_"), moves: reading.moves ?? "" }
      : { text: state.text }),
    ...Object.fromEntries(facts.map((name) => [name, question[name].value])),
    chosen: facts.filter((name) => question[name].source === "choice").join(" "),
    flip: state.flip ? "1" : "",
  });
}

/**
 * @param {Reading} [reading]
 * @returns {Facts}
 */
function statedBy(reading) {
  const { variant, namesVariant, loser, event } = reading ?? {};
  return { variant: namesVariant ? variant : undefined, player: loser?.toLowerCase(), event };
}

/** @param {State} state */
export function variantToReadWith({ chosen, carried }) {
  return chosen.variant ?? carried.variant ?? "standard";
}

/**
 * @param {State} state
 * @param {Reading} [reading]
 * @returns {Question}
 */
export function questionOf(state, reading) {
  const stated = statedBy(reading);
  const position = shownPosition(state, reading);
  const defaults = {
    variant: "standard",
    event: "flag",
    player: position?.turn === "b" ? "black" : "white",
  };
  /**
   * @param {FactName} name
   * @returns {Question[FactName]}
   */
  const fact = (name) => {
    const [choice, text] = [state.chosen[name], stated[name] ?? state.carried[name]];
    // The moves were read under the text's variant, whatever was chosen.
    const overruled = name === "variant" && stated.variant && stated.variant !== choice;
    if (choice && !overruled) return { value: choice, source: "choice" };
    return text ? { value: text, source: "text" } : { value: defaults[name], source: "default" };
  };
  return { variant: fact("variant"), player: fact("player"), event: fact("event") };
}

/** @param {Question} question */
export function sentenceOf({ variant, player, event }) {
  const { title, who } = EVENTS[event.value];
  const incident = who ? `${capitalised(player.value)} ${title.toLowerCase()}` : title;
  return `${variantTitle(variant.value)} · ${incident}`;
}

/**
 * A FEN that was refused is shown too, so that it can be mended on the board.
 * @param {State} state
 * @param {Reading} [reading]
 */
export function shownPosition({ text }, reading) {
  if (reading?.lacksTurn) return { ...positionOf(reading.position), turn: "" };
  if (reading) return positionOf(reading.position);
  if (!/^\s*([kqrbnp1-8~]+\/){7}/i.test(text)) return undefined;
  const fields = text
    .replace(/\[(\w*)\]/, "/$1")
    .trim()
    .split(/[\s_]+/);
  const position = positionOf(fields.filter((field) => !field.includes("+")).join(" "));
  const [, given, ...counts] = text.match(/\s(\+?)(\d)\+(\d)/) ?? [];
  if (counts.length > 0) position.checks = counts.map((count) => (given ? +count : 3 - +count));
  return position;
}

/**
 * The position with just the pockets and check counts that the variant has.
 * @param {Position} position
 * @param {string} variant
 * @returns {Position}
 */
export function inVariant(position, variant) {
  const { pockets = "", checks = [0, 0] } = position;
  return {
    ...position,
    pockets: variant === "crazyhouse" ? pockets : undefined,
    checks: variant === "threeCheck" ? checks : undefined,
  };
}

/**
 * @param {State} state
 * @param {string} text What the field now holds.
 * @param {number} caret
 * @param {boolean} byKey
 * @returns {State}
 */
export function afterInput(state, text, caret, byKey) {
  if (byKey && text.length > 1) return { ...state, text };
  const start = Math.max(caret - (text.length - state.text.length), 0);
  const isInsertion = !byKey && text.slice(0, start) + text.slice(caret) === state.text;
  const pasted = isInsertion ? text.slice(start, caret) : text;
  const [, address] = pasted.match(/^\s*\S*?(#(\S+&)?(fen|moves|variant|text)=\S*)\s*$/) ?? [];
  if (address) return stateAt(address);
  if (isInsertion && state.text.trim() && !WHOLE_TEXT.test(pasted)) return { ...state, text };
  return { ...state, text: pasted, carried: {}, fresh: "paste" };
}

/**
 * What a new game says of itself is more recent than any choice.
 * @param {State} state
 * @param {Reading} [reading]
 * @returns {State}
 */
export function afterReading({ fresh, ...state }, reading) {
  if (fresh === "address" && reading && !reading.lacksTurn) return { ...state, text: reading.text };
  const stated = fresh ? statedBy(reading) : {};
  const kept = FACT_NAMES.filter((name) => state.chosen[name] && !stated[name]);
  return { ...state, chosen: Object.fromEntries(kept.map((name) => [name, state.chosen[name]])) };
}

/**
 * @param {State} state
 * @param {Reading | undefined} reading
 * @param {Position} [position] Unset for the variant's start.
 * @returns {State}
 */
export function afterSetUp(state, reading, position) {
  const { variant } = questionOf(state, reading);
  const { player = state.carried.player, event = state.carried.event } = statedBy(reading);
  const fromText = variant.source === "text" ? variant.value : undefined;
  return {
    text: position ? fenOf(inVariant(position, variant.value)) : "",
    fresh: position ? undefined : "address",
    chosen: fromText ? { ...state.chosen, variant: undefined } : state.chosen,
    carried: { variant: fromText, player, event },
    flip: state.flip,
  };
}

/**
 * @param {State} state
 * @param {Reading | undefined} reading
 * @param {FactName} name
 * @param {string} value
 * @returns {State}
 */
export function afterChoice(state, reading, name, value) {
  const chosen = { ...state.chosen, [name]: value };
  if (name !== "variant" || value === reading?.variant) return { ...state, chosen };
  const position = shownPosition(state, reading);
  // Moves that name no variant are read again under the new one.
  if (!position || (reading?.moves && !reading.namesVariant)) return { ...state, chosen };
  const unnamed = reading && { ...reading, namesVariant: false };
  const isStart = reading && !reading.lacksTurn && reading.position === reading.start;
  return afterSetUp({ ...state, chosen }, unnamed, isStart ? undefined : position);
}
