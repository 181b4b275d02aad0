// A FEN taken apart for drawing and editing. The rules of chess are the engine's business.

/**
 * @typedef {object} Position
 * @property {Map<string, string>} pieces From "e4" to a FEN letter, with "~" if it was a pawn.
 * @property {string | undefined} pockets Crazyhouse: FEN letters.
 * @property {string} turn "w" or "b", or "" for a board alone.
 * @property {string} castling
 * @property {string} enPassant
 * @property {number} clock Half-moves since a capture or a pawn move.
 * @property {number} moveNumber
 * @property {number[] | undefined} checks Three-check: those given by White and by Black.
 */

export const FILES = "abcdefgh";
/** In the order of a FEN: a8 first. */
const RANKS = [..."87654321"].map((rank) => [...FILES].map((file) => file + rank));
export const SQUARES = RANKS.flat();
/** @type {Record<string, string>} */
const ROLE_NAMES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

/**
 * @param {string} fen As the engine or fenOf() writes it.
 * @returns {Position}
 */
export function positionOf(fen) {
  const [board, turn = "", castling = "-", enPassant = "-", clock, moveNumber, checks] =
    fen.split(" ");
  const ranks = board.split("/");
  const cells = ranks.slice(0, 8).join("");
  const spread = cells.replace(/[1-8]/g, (run) => ".".repeat(Number(run))).match(/.~?/g) ?? [];
  const pieces = new Map(SQUARES.map((square, index) => [square, spread[index] ?? "."]));
  for (const [square, piece] of pieces) if (!/^[kqrbnp]/i.test(piece)) pieces.delete(square);
  return {
    pieces,
    pockets: ranks[8],
    turn: turn && (turn === "b" ? "b" : "w"),
    castling,
    enPassant,
    clock: Number(clock) || 0,
    moveNumber: Number(moveNumber) || 1,
    checks: checks?.split("+").slice(1).map(Number),
  };
}

/** @param {Map<string, string>} pieces */
export function ranksOf(pieces) {
  const ranks = RANKS.map((squares) => squares.map((square) => pieces.get(square) ?? ".").join(""));
  return ranks.join("/").replace(/\.+/g, (run) => String(run.length));
}

/** @param {Position} position */
export function fenOf({ pieces, pockets, turn, castling, enPassant, clock, moveNumber, checks }) {
  const board = ranksOf(pieces) + (pockets === undefined ? "" : `/${pockets}`);
  const given = checks ? ` +${checks.join("+")}` : "";
  return turn ? `${board} ${turn} ${castling} ${enPassant} ${clock} ${moveNumber}${given}` : board;
}

/** @param {string} piece */
export function sideOf(piece) {
  return piece === piece.toUpperCase() ? "White" : "Black";
}

/** @param {string} piece */
export function pieceName(piece) {
  return `${sideOf(piece).toLowerCase()} ${ROLE_NAMES[piece[0].toLowerCase()]}`;
}
