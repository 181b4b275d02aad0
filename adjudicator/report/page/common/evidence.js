// A card with a board that shows why a side can or cannot win: the squares of a proof, and lines
// to step through. The report and the arbiter's page both draw their evidence with it.

import { drawBoard, drawHoldings } from "./board.js";
import { button, externalLink, html, icon, isBrowserShortcut, legendEntry } from "./dom.js";
import { positionOf, ranksOf } from "./position.js";
import { capitalised } from "./words.js";
/** @import { Child } from "./dom.js" */

/**
 * As report/page_json.h writes it. Squares are run together, as in "a4b5".
 * @typedef {object} Evidence
 * @property {string} [title] What the lines show.
 * @property {{ end: string, steps: string[] }[]} [lines]
 * @property {string} [frozen]
 * @property {string} [needed]
 * @property {string} [whiteKing]
 * @property {string} [blackKing]
 */
/** @typedef {{ fen: string, move: string, san: string, changed: string[] }} Step */

/** @param {string} [names] */
function squaresIn(names = "") {
  return /** @type {string[]} */ (names.match(/[a-h][1-8]/g) ?? []);
}

/** @param {Evidence} evidence */
function proofMarks(evidence) {
  const frozen = squaresIn(evidence.frozen);
  const [white, black] = [squaresIn(evidence.whiteKing), squaresIn(evidence.blackKing)];
  const both = white.filter((square) => black.includes(square));
  /** @param {string} square */
  const alone = (square) => !both.includes(square) && !frozen.includes(square);
  return [
    { paint: "frozen", meaning: "Can never move or be taken", squares: frozen },
    { paint: "white-reach", meaning: "White's king may reach", squares: white.filter(alone) },
    { paint: "black-reach", meaning: "Black's king may reach", squares: black.filter(alone) },
    { paint: "both-reach", meaning: "Either king may reach", squares: both },
    { paint: "needed", meaning: "Needed for any win", squares: squaresIn(evidence.needed) },
  ].filter((mark) => mark.squares.length > 0);
}

/**
 * @param {string} fen
 * @param {string[]} steps
 * @returns {Step[]}
 */
function unpackSteps(fen, steps) {
  let position = positionOf(fen);
  return steps.map((step, index) => {
    const [san, changes, rest] = step.split("|");
    const { pieces, moveNumber, turn } = position;
    for (const [, square, piece] of changes.matchAll(/([a-h][1-8])(.~?)/g)) {
      if (piece === ".") pieces.delete(square);
      else pieces.set(square, piece);
    }
    const after = ranksOf(pieces) + rest;
    position = positionOf(after);
    const move = `${moveNumber}${turn === "w" ? "." : "…"} ${san}`;
    const changed = squaresIn(changes);
    return { fen: after, move, san: turn === "w" || index === 0 ? move : san, changed };
  });
}

export class EvidenceCard {
  /** The line on view, and how many of its moves are played. */
  #line = 0;
  #played = 0;
  /** @type {{ end: string, steps: Step[], moves: HTMLElement[] }[]} */
  #lines = [];
  #list = html("div", { class: "lines" });
  #picture = html("div");
  #caption = html("figcaption", { "aria-live": "polite" });
  #fen = html("code", { class: "fen quiet" });
  #copy = button("", () => this.#copyFen(), { "aria-live": "polite" });
  #link = externalLink("", { class: "button" }, "Open on Lichess");
  #controls = [
    ["Start", "Home", "M7 6v12M17 6l-6 6 6 6"],
    ["Back", "ArrowLeft", "M15 6l-6 6 6 6"],
    ["Forward", "ArrowRight", "M9 6l6 6-6 6"],
    ["End", "End", "M17 6v12M7 6l6 6-6 6"],
  ].map(([name, key, path]) =>
    button(icon(path), () => this.#step(key), { "aria-label": name, title: name, tabindex: -1 }),
  );

  /**
   * @param {Child[]} story The words beside the board, with a heading.
   * @param {{ variant: string, fen: string, flipped?: boolean, ending?: string }} start
   * @param {Evidence[]} evidence
   */
  constructor(story, start, evidence) {
    this.start = start;
    this.marks = evidence.map(proofMarks).find((marks) => marks.length > 0) ?? [];
    for (const { title, lines } of evidence) {
      if (!lines) continue;
      this.#list.append(html("p", { class: "quiet" }, title));
      for (const { end, steps } of lines) this.#addLine(end, unpackSteps(start.fen, steps));
    }
    const hasLines = this.#lines.length > 0;
    const figure = html("figure", {}, this.#picture, this.#caption);
    const stepper =
      hasLines && html("div", { class: "stepper spread no-print" }, ...this.#controls);
    const meanings = this.marks.map((mark) => legendEntry(mark.paint, mark.meaning));
    const legend = meanings.length > 0 && html("ul", { class: "legend row" }, ...meanings);
    const actions = html("p", { class: "actions" }, this.#copy, this.#link);
    this.element = html(
      "article",
      { class: "card with-board", tabindex: hasLines ? 0 : -1 },
      html("div", {}, ...story),
      html("div", { class: "view" }, figure, stepper),
      html("div", {}, legend, hasLines && this.#list, this.#fen, actions),
    );
    this.element.onkeydown = (event) => {
      if (hasLines && !isBrowserShortcut(event) && this.#step(event.key)) event.preventDefault();
    };
    this.#show(0, 0);
  }

  /**
   * @param {string} end
   * @param {Step[]} steps
   */
  #addLine(end, steps) {
    const index = this.#lines.length;
    const moves = steps.map(({ san }, before) =>
      button(san, () => this.#show(index, before + 1), san.endsWith("#") ? { class: "mate" } : {}),
    );
    const name = { class: "line row", role: "group", "aria-label": `Line ${index + 1}` };
    const line = html("div", name, ...moves, html("span", { class: "end quiet" }, end));
    // The keys follow the focus from line to line.
    line.addEventListener("keydown", () => this.#line === index || this.#show(index, 0, false));
    this.#list.append(line);
    this.#lines.push({ end, steps, moves });
  }

  async #copyFen() {
    try {
      await navigator.clipboard.writeText(this.#fen.textContent ?? "");
      this.#copy.textContent = "Copied";
    } catch {
      // A page served without HTTPS has no clipboard.
      getSelection()?.selectAllChildren(this.#fen);
      this.#copy.textContent = "Selected: copy it now";
    }
  }

  /**
   * @param {string} key
   * @returns Whether the key means something here.
   */
  #step(key) {
    const [line, played] = [this.#line, this.#played];
    const last = this.#lines[line].steps.length;
    /** @type {Record<string, [number, number] | false>} */
    const targets = {
      Home: [line, 0],
      End: [line, last],
      ArrowLeft: [line, Math.max(played - 1, 0)],
      ArrowRight: [line, Math.min(played + 1, last)],
      ArrowUp: line > 0 && [line - 1, 1],
      ArrowDown: line + 1 < this.#lines.length && [line + 1, 1],
    };
    const target = targets[key];
    if (target) this.#show(...target);
    return Boolean(target);
  }

  /**
   * @param {number} line
   * @param {number} played
   * @param {boolean} follow The list scrolls to the move, and a focus within it goes there too.
   */
  #show(line, played, follow = true) {
    [this.#line, this.#played] = [line, played];
    const { end = "", steps = [], moves = [] } = this.#lines[line] ?? {};
    /** @type {Step | undefined} */
    const step = steps[played - 1];
    const { fen } = step ?? this.start;
    const { variant, flipped = false, ending } = this.start;
    const position = positionOf(fen);
    const marks = step ? [{ paint: "changed", squares: step.changed }] : this.marks;
    const board = drawBoard(position.pieces, marks, flipped);
    const parts = [drawHoldings(position, "Black"), board, drawHoldings(position, "White")];
    this.#picture.replaceChildren(...(flipped ? parts.reverse() : parts));
    const turn = position.turn === "w" ? "White to move" : "Black to move";
    this.#caption.textContent = step
      ? `After ${step.move}: ${played === steps.length ? end : turn}`
      : capitalised(ending || turn);
    this.#fen.textContent = fen;
    this.#copy.textContent = "Copy FEN";
    const path = `${variant === "fromPosition" ? "standard" : variant}/${fen.replaceAll(" ", "_")}`;
    this.#link.href = `https://lichess.org/analysis/${encodeURI(path)}`;
    this.#controls.forEach((control, index) => {
      control.ariaDisabled = String(played === (index < 2 ? 0 : steps.length));
    });

    const stop = moves[Math.max(played - 1, 0)];
    this.#lines.forEach((each, index) =>
      each.moves.forEach((move, before) => {
        move.tabIndex = (index === line ? move === stop : before === 0) ? 0 : -1;
        move.ariaCurrent = String(index === line && before + 1 === played);
      }),
    );
    if (!follow || !stop?.isConnected) return;
    if (this.#list.contains(document.activeElement)) stop.focus({ preventScroll: true });
    // scrollIntoView() would also move the page, and the board with it.
    this.#list.scrollTop = stop.offsetTop - (this.#list.clientHeight - stop.offsetHeight) / 2;
  }
}
