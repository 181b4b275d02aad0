// The parts of a position that are not pieces on the board. Their controls are in page.html.

import { pieceIcon } from "../../report/page/common/board.js";
import { byId, html } from "../../report/page/common/dom.js";
import { FILES, pieceName, sideOf } from "../../report/page/common/position.js";
/** @import { Position } from "../../report/page/common/position.js" */

/** @typedef {(position: Position) => Partial<Position>} Edit */

for (const piece of "QRBNPqrbnp") {
  const name = { class: "heap", role: "img", "aria-label": `${pieceName(piece)}s` };
  const count = { type: "number", inputmode: "numeric", min: 0, max: 32, name: piece };
  const label = html("label", {}, html("span", name, pieceIcon(piece)), html("input", count));
  byId(`${sideOf(piece)}-pocket`).append(label);
}
const turns = byId("turn").querySelectorAll("button");
const pockets = byId("pockets").querySelectorAll("input");
const checks = byId("checks").querySelectorAll("input");
const castling = byId("castling").querySelectorAll("input");
const enPassant = /** @type {HTMLSelectElement} */ (byId("en-passant"));
const clock = /** @type {HTMLInputElement} */ (byId("clock"));

/**
 * @param {string} letter One of KQkq, or in Chess960 the file of a rook.
 * @param {Position} position
 */
function rightOf(letter, { pieces }) {
  if (!/[a-h]/i.test(letter)) return letter;
  const [king, queen] = sideOf(letter) === "White" ? "KQ" : "kq";
  const [square = ""] = [...pieces].find(([, piece]) => piece === king) ?? [];
  return letter.toLowerCase() > square[0] ? king : queen;
}

/** @param {(edit: Edit) => void} setUp Is told of each change. */
export function watchFields(setUp) {
  /**
   * @param {HTMLInputElement} input
   * @param {(count: number, position: Position) => Partial<Position>} edit
   */
  const onCount = (input, edit) => {
    input.oninput = () => {
      const count = Math.min(Math.max(Math.floor(input.valueAsNumber), 0), Number(input.max));
      if (input.value) setUp((position) => edit(count, position));
    };
  };
  for (const choice of turns) choice.onclick = () => setUp(() => ({ turn: choice.value }));
  for (const input of pockets) {
    onCount(input, (count, { pockets = "" }) => ({
      pockets: pockets.replaceAll(input.name, "") + input.name.repeat(count),
    }));
  }
  checks.forEach((input, side) => {
    onCount(input, (count, { checks }) => ({
      checks: checks?.map((old, at) => (at === side ? count : old)),
    }));
  });
  for (const box of castling) {
    box.onchange = () => {
      const added = box.checked ? box.value : "";
      setUp((position) => {
        const letters = [...position.castling.replaceAll("-", "")];
        const others = letters.filter((letter) => rightOf(letter, position) !== box.value);
        return { castling: others.join("") + added || "-" };
      });
    };
  }
  enPassant.onchange = () => {
    const { value } = enPassant;
    setUp(() => ({ enPassant: value }));
  };
  onCount(clock, (count) => ({ clock: count }));
}

/**
 * @param {Position} position
 * @param {boolean} isOfText Else a change here would replace a text that the board does not show.
 */
export function showFields(position, isOfText) {
  for (const id of ["turn", "pockets"]) byId(id).inert = !isOfText;
  // In a FEN these follow the side to move.
  for (const id of ["checks", "rarities"]) byId(id).inert = !isOfText || !position.turn;
  byId("pockets").hidden = position.pockets === undefined;
  byId("checks").hidden = position.checks === undefined;

  for (const choice of turns) choice.ariaPressed = String(choice.value === position.turn);
  for (const input of pockets) {
    input.valueAsNumber = (position.pockets ?? "").split(input.name).length - 1;
  }
  checks.forEach((input, side) => (input.valueAsNumber = position.checks?.[side] ?? 0));
  const rights = [...position.castling].map((letter) => rightOf(letter, position));
  for (const box of castling) box.checked = rights.includes(box.value);
  const squares = [...FILES].map((file) => file + (position.turn === "w" ? 6 : 3));
  enPassant.replaceChildren(new Option("None", "-"), ...squares.map((each) => new Option(each)));
  enPassant.value = squares.includes(position.enPassant) ? position.enPassant : "-";
  clock.value = String(position.clock);
}
