// Sets up the pieces by touch, mouse or keyboard. Whether the result is legal is the engine's to say.

import { drawBoard, pieceIcon } from "../../report/page/common/board.js";
import { button, byId, html, icon, isBrowserShortcut } from "../../report/page/common/dom.js";
import { pieceName, ranksOf, SQUARES } from "../../report/page/common/position.js";
import { capitalised } from "../../report/page/common/words.js";
/** @import { Position } from "../../report/page/common/position.js" */

const MOVE_TOOL = "move";
const ERASE_TOOL = "erase";
/** @type {Record<string, { name: string, path: string }>} */
const TOOLS = {
  [MOVE_TOOL]: { name: "Move pieces", path: "M7 3v15l4-4 3 7 3-1.5-3-6.5h5z" },
  [ERASE_TOOL]: { name: "Remove pieces", path: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13" },
};
/** A row for each side. */
const PALETTE = [..."kqrbnp", ERASE_TOOL, ..."KQRBNP", MOVE_TOOL];
/** In pixels: a pointer that travels less has tapped. */
const DRAG_DISTANCE = 8;

export class BoardEditor {
  /** @type {Position["pieces"]} */
  #pieces = new Map();
  #flipped = false;
  /** One of the two tools, or the piece to place. */
  #tool = MOVE_TOOL;
  /** @type {string | undefined} The square whose piece the next tap moves. */
  #picked;
  /** A side may have several kings. Otherwise a new king takes the place of the old one. */
  severalKings = false;
  #squares = SQUARES.map((_, index) => this.#drawSquare(index));
  #choices = PALETTE.map((tool) => this.#drawChoice(tool));

  /** @param {(pieces: Position["pieces"]) => void} changed */
  constructor(changed) {
    this.changed = changed;
    byId("squares").append(...this.#squares);
    byId("black-palette").append(...this.#choices.slice(0, 7));
    byId("white-palette").append(...this.#choices.slice(7));
  }

  /**
   * @param {Position} position
   * @param {boolean} flipped
   */
  show({ pieces }, flipped) {
    if (ranksOf(pieces) !== ranksOf(this.#pieces)) this.#picked = undefined;
    [this.#pieces, this.#flipped] = [pieces, flipped];
    byId("board-editor").classList.toggle("flipped", flipped);
    this.#draw();
  }

  #draw() {
    const picked = { paint: "changed", squares: this.#picked ? [this.#picked] : [] };
    byId("picture").replaceChildren(drawBoard(this.#pieces, [picked], this.#flipped));
    this.#squares.forEach((element, index) => {
      const square = this.#squareAt(index);
      const piece = this.#pieces.get(square);
      element.ariaLabel = piece ? `${square}, ${pieceName(piece)}` : square;
      element.dataset.square = square;
      element.classList.toggle("occupied", Boolean(piece));
    });
    for (const choice of this.#choices) choice.ariaPressed = String(choice.value === this.#tool);
  }

  /** @param {number} index */
  #squareAt(index) {
    return SQUARES[this.#flipped ? 63 - index : index];
  }

  /** @param {number} index */
  #drawSquare(index) {
    const square = button("", () => this.#tap(this.#squareAt(index)), { tabindex: index ? -1 : 0 });
    square.onkeydown = (event) => this.#press(event, index);
    square.onfocus = () =>
      this.#squares.forEach((each, at) => (each.tabIndex = at === index ? 0 : -1));
    square.onpointerdown = (event) => {
      const from = this.#squareAt(index);
      const piece = this.#pieces.get(from);
      if (piece) this.#drag(event, square, piece, from);
    };
    return square;
  }

  /** @param {string} tool Or a piece. */
  #drawChoice(tool) {
    const { name = capitalised(pieceName(tool)), path = "" } = TOOLS[tool] ?? {};
    const choose = () => {
      [this.#tool, this.#picked] = [this.#tool === tool ? MOVE_TOOL : tool, undefined];
      this.#draw();
    };
    const picture = path ? icon(path) : pieceIcon(tool);
    const choice = button(picture, choose, { "aria-label": name, title: name, value: tool });
    if (!path) choice.onpointerdown = (event) => this.#drag(event, choice, tool);
    return choice;
  }

  /**
   * @param {string | undefined} from Is emptied.
   * @param {string | undefined} to Gets the piece.
   */
  #put(from, to, piece = "") {
    const pieces = new Map(this.#pieces);
    if (from) pieces.delete(from);
    if (to) pieces.set(to, piece);
    this.#picked = undefined;
    // The next tap may come before this one is drawn.
    this.#pieces = pieces;
    this.changed(pieces);
  }

  /** @param {string} square */
  #tap(square) {
    const [tool, picked, pieces] = [this.#tool, this.#picked, this.#pieces];
    const piece = pieces.get(square);
    if (tool === ERASE_TOOL || tool === piece) return this.#put(square, undefined);
    if (tool !== MOVE_TOOL) return this.#place(square, tool);
    if (picked && picked !== square) return this.#put(picked, square, pieces.get(picked));
    this.#picked = piece && !picked ? square : undefined;
    this.#draw();
  }

  /**
   * @param {string} square
   * @param {string} piece
   */
  #place(square, piece) {
    const isKing = piece.toLowerCase() === "k" && !this.severalKings;
    const old = isKing ? [...this.#pieces].find(([, each]) => each === piece) : undefined;
    this.#put(old?.[0], square, piece);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} index
   */
  #press(event, index) {
    if (isBrowserShortcut(event)) return;
    /** @type {Record<string, number>} */
    const strides = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 };
    const square = this.#squareAt(index);
    if (event.key in strides) this.#squares[index + strides[event.key]]?.focus();
    else if (/^[kqrbnp]$/i.test(event.key)) this.#place(square, event.key);
    else if (/^(Delete|Backspace)$/.test(event.key)) this.#put(square, undefined);
    else return;
    event.preventDefault();
  }

  /**
   * Follows a pointer that went down on a piece. A piece dropped off the board is removed.
   * @param {PointerEvent} down
   * @param {HTMLElement} source
   * @param {string} piece
   * @param {string} [from]
   */
  #drag(down, source, piece, from) {
    // A finger scrolls the page, and moves pieces by tapping.
    if (down.button !== 0 || !down.isPrimary || down.pointerType === "touch") return;
    const ghost = html("div", { class: "ghost" }, pieceIcon(piece));
    const listening = new AbortController();
    const { signal } = listening;
    const end = () => {
      ghost.remove();
      // The click that follows a drag comes first.
      setTimeout(() => listening.abort());
    };
    /** @param {PointerEvent} event */
    const follow = ({ x, y }) => {
      if (!ghost.isConnected && Math.hypot(x - down.x, y - down.y) < DRAG_DISTANCE) return;
      if (!ghost.isConnected) document.body.append(ghost);
      byId("picture").querySelector(`[data-square="${from}"]`)?.setAttribute("opacity", "0.3");
      const width = `${byId("squares").clientWidth / 7}px`;
      Object.assign(ghost.style, { left: `${x}px`, top: `${y}px`, width });
    };
    /** @param {PointerEvent} event */
    const drop = ({ x, y }) => {
      const target = this.#squares.find((square) => square === document.elementFromPoint(x, y));
      const to = target?.dataset.square;
      // A pointer that slips within a square has still tapped it.
      if (ghost.isConnected && (to !== from || !from)) {
        addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal });
        if (from) this.#put(from, to, piece);
        else if (to) this.#place(to, piece);
      }
      this.#draw();
      end();
    };
    source.setPointerCapture(down.pointerId);
    source.addEventListener("pointermove", follow, { signal });
    source.addEventListener("pointerup", drop, { signal });
    source.addEventListener("pointercancel", () => (this.#draw(), end()), { signal });
  }
}
