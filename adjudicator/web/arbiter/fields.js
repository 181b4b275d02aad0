// The parts of a position that are not pieces on the board.

import { pieceIcon } from "../../report/page/common/board.js";
import { button, html } from "../../report/page/common/dom.js";
import { FILES, pieceName, positionOf, sideOf } from "../../report/page/common/position.js";
/** @import { Child } from "../../report/page/common/dom.js" */
/** @import { Position } from "../../report/page/common/position.js" */

export class PositionFields {
  #position = positionOf("8/8/8/8/8/8/8/8");
  /** @type {((position: Position) => void)[]} */
  #updates = [];

  /** @param {(change: Partial<Position>) => void} changed */
  constructor(changed) {
    /** @param {Partial<Position>} change */
    this.change = (change) => {
      this.#position = { ...this.#position, ...change };
      changed(change);
    };
    const pockets = ["QRBNP", "qrbnp"].map((pieces) =>
      this.#group(
        `${sideOf(pieces)}'s pocket`,
        (position) => position.pockets !== undefined,
        [...pieces].map((piece) => this.#pocket(piece)),
      ),
    );
    const checks = this.#group("Checks given", (position) => position.checks !== undefined, [
      this.#checks("By White", 0),
      this.#checks("By Black", 1),
    ]);
    const castling = this.#group("May still castle", () => true, [
      this.#castling("White O-O", "K"),
      this.#castling("White O-O-O", "Q"),
      this.#castling("Black O-O", "k"),
      this.#castling("Black O-O-O", "q"),
    ]);
    const clock = this.#number(
      "Moves without a capture or a pawn move, counting both sides'",
      999,
      (position) => position.clock,
      (count) => ({ clock: count }),
    );
    this.turn = html(
      "div",
      { class: "turn", role: "group", "aria-label": "Side to move" },
      this.#turn("White to move", "w"),
      this.#turn("Black to move", "b"),
    );
    this.holdings = html("div", {}, ...pockets, checks);
    const title = html("summary", {}, "Castling, en passant and the move count");
    this.rarities = html(
      "details",
      { class: "rarities" },
      title,
      castling,
      this.#enPassant(),
      clock,
    );
  }

  /**
   * @param {Position} position
   * @param {boolean} isOfText Else a change here would replace a text that the board does not show.
   */
  show(position, isOfText) {
    for (const part of [this.turn, this.holdings, this.rarities]) part.inert = !isOfText;
    this.#position = position;
    for (const update of this.#updates) update(position);
  }

  /**
   * @param {string} title
   * @param {(position: Position) => boolean} applies
   * @param {HTMLElement[]} fields
   */
  #group(title, applies, fields) {
    const group = html("fieldset", {}, html("legend", {}, title), ...fields);
    this.#updates.push((position) => (group.hidden = !applies(position)));
    return group;
  }

  /**
   * @param {Child} label
   * @param {number} max
   * @param {(position: Position) => number} read
   * @param {(count: number) => Partial<Position>} write
   */
  #number(label, max, read, write) {
    const input = html("input", { type: "number", inputmode: "numeric", min: 0, max });
    input.oninput = () => {
      if (input.value)
        this.change(write(Math.min(Math.max(Math.floor(input.valueAsNumber), 0), max)));
    };
    this.#updates.push((position) => (input.value = String(read(position))));
    return html("label", {}, label, input);
  }

  /** @param {string} piece */
  #pocket(piece) {
    const name = html("span", { class: "heap", role: "img" }, pieceIcon(piece));
    name.setAttribute("aria-label", `${pieceName(piece)}s`);
    return this.#number(
      name,
      32,
      ({ pockets = "" }) => pockets.split(piece).length - 1,
      (count) => ({ pockets: this.#position.pockets?.replaceAll(piece, "") + piece.repeat(count) }),
    );
  }

  /**
   * @param {string} label
   * @param {number} side
   */
  #checks(label, side) {
    return this.#number(
      label,
      3,
      ({ checks }) => checks?.[side] ?? 0,
      (count) => ({ checks: this.#position.checks?.map((old, at) => (at === side ? count : old)) }),
    );
  }

  /**
   * @param {string} label
   * @param {string} right Its letter in a FEN.
   */
  #castling(label, right) {
    const box = html("input", { type: "checkbox" });
    box.onchange = () => {
      const others = [...this.#position.castling].filter(
        (letter) => letter !== "-" && this.#rightOf(letter) !== right,
      );
      this.change({ castling: others.join("") + (box.checked ? right : "") || "-" });
    };
    this.#updates.push(({ castling }) => {
      box.checked = [...castling].some((letter) => this.#rightOf(letter) === right);
    });
    return html("label", {}, box, label);
  }

  /** @param {string} letter One of KQkq, or in Chess960 the file of a rook. */
  #rightOf(letter) {
    if (!/[a-h]/i.test(letter)) return letter;
    const [king, queen] = sideOf(letter) === "White" ? "KQ" : "kq";
    const [square = ""] = [...this.#position.pieces].find(([, piece]) => piece === king) ?? [];
    return letter.toLowerCase() > square[0] ? king : queen;
  }

  #enPassant() {
    const select = html("select");
    select.onchange = () => this.change({ enPassant: select.value });
    this.#updates.push(({ turn, enPassant }) => {
      const squares = [...FILES].map((file) => file + (turn === "w" ? 6 : 3));
      select.replaceChildren(new Option("None", "-"), ...squares.map((each) => new Option(each)));
      select.value = squares.includes(enPassant) ? enPassant : "-";
    });
    return html("label", {}, "A pawn may capture en passant on", select);
  }

  /**
   * @param {string} label
   * @param {string} turn
   */
  #turn(label, turn) {
    const choice = button(label, () => this.change({ turn }));
    this.#updates.push((position) => (choice.ariaPressed = String(position.turn === turn)));
    return choice;
  }
}
