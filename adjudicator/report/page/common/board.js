// A picture of a position, with its pockets or check counts.

import { html, svg } from "./dom.js";
import { FILES, pieceName, sideOf, SQUARES } from "./position.js";
import { counted } from "./words.js";
/** @import { Position } from "./position.js" */

/**
 * Each piece's outline and inner lines, on a grid of 40 by 40.
 * @type {Record<string, string[]>}
 */
const PIECE_SHAPES = {
  p: ["M10.5 35c0-6 5.5-8 6.5-14h-3v-2l2.7-1.7a5 5 0 1 1 6.6 0L26 19v2h-3c1 6 6.5 8 6.5 14z", ""],
  n: [
    "M12 35c0-7 7.5-9 8-16-3 2.5-5 2.5-7 4.5l-2 2.5c-2 0-4.5-1.5-4.5-3.5 1-4 4.5-9 7-12V5.5l4.5 3.5c10 0 15 10 14 26z",
    "M14 15.5l1-1.2M9.5 22.5l.4-.6M22 12.5c5 3 7 10 7 19",
  ],
  b: [
    "M8 35c1-4 6-3 8-6.5-7.5-6-2.5-14 2.5-18.5a2.6 2.6 0 1 1 3 0C26.5 14.5 31.5 22.5 24 28.5c2 3.5 7 2.5 8 6.5z",
    "M20 15.5v7M16.5 19h7M16.5 28h7",
  ],
  r: [
    "M8.5 35v-4l4.5-3.5V16l-3.5-3V6.5h4.5v3h3.7v-3h4.6v3H26v-3h4.5V13L27 16v11.5l4.5 3.5v4z",
    "M14 16h12M14 27.5h12M10.5 31.5h19",
  ],
  q: [
    "M10 35l1-7L5.5 14a1.9 1.9 0 1 1 1.2-.4L13 22l-.6-12a1.9 1.9 0 1 1 1.3-.2L17.7 21l1.7-13a1.9 1.9 0 1 1 1.2 0l1.7 13 4-11.2a1.9 1.9 0 1 1 1.3.2L27 22l6.3-8.4a1.9 1.9 0 1 1 1.2.4L29 28l1 7z",
    "M12 28h16M11.7 31.5h16.6",
  ],
  k: [
    "M10.5 35v-7C0 20 8.5 10 18.3 17v-6.5h-3v-3.3h3V4h3.4v3.2h3v3.3h-3V17c9.8-7 18.3 3 7.8 11v7z",
    "M12 28h16M12 31.5h16M20 19v9",
  ],
};

/** @param {string} piece A FEN letter. */
function pieceShape(piece, place = {}) {
  const [outline, lines] = PIECE_SHAPES[piece[0].toLowerCase()];
  const paths = [svg("path", { d: outline }), svg("path", { d: lines, class: "inner" })];
  return svg("g", { class: `piece ${sideOf(piece).toLowerCase()}`, ...place }, ...paths);
}

/** @param {string} piece */
export function pieceIcon(piece) {
  return svg("svg", { viewBox: "0 0 40 40", "aria-hidden": "true" }, pieceShape(piece));
}

const DARK_SQUARES = SQUARES.filter((_, index) => (index + Math.floor(index / 8)) % 2);

/**
 * @param {Position["pieces"]} pieces
 * @param {{ paint: string, squares: string[] }[]} marks A paint names a colour in the style sheet.
 * @param {boolean} flipped Black's side is at the bottom.
 */
export function drawBoard(pieces, marks, flipped) {
  /** @param {string} square */
  const cornerOf = (square) => {
    const index = flipped ? 63 - SQUARES.indexOf(square) : SQUARES.indexOf(square);
    return { x: 40 * (index % 8), y: 40 * Math.floor(index / 8) };
  };
  const listed = [...pieces].map(([square, piece]) => `${pieceName(piece)} ${square}`);
  const board = svg("svg", { class: "board", viewBox: "0 0 320 320", role: "img" });
  board.setAttribute("aria-label", `The board: ${listed.join(", ") || "empty"}`);
  board.append(svg("rect", { width: 320, height: 320, style: "fill: var(--light-square)" }));
  for (const { paint, squares } of [{ paint: "dark-square", squares: DARK_SQUARES }, ...marks]) {
    const tile = { width: 40, height: 40, style: `fill: var(--${paint})` };
    board.append(...squares.map((square) => svg("rect", { ...tile, ...cornerOf(square) })));
  }
  // Each letter of these two texts has a place of its own.
  const corners = [...FILES].map((file, index) => cornerOf(file + (index + 1)));
  board.append(
    svg("text", { x: corners.map(({ x }) => x + 33).join(), y: 318 }, FILES),
    svg("text", { x: "1.5 ".repeat(8), y: corners.map(({ y }) => y + 9).join() }, "12345678"),
  );
  for (const [square, piece] of pieces) {
    const { x, y } = cornerOf(square);
    board.append(pieceShape(piece, { transform: `translate(${x} ${y})`, "data-square": square }));
  }
  return board;
}

/**
 * What a side has beside the board: nothing but in Crazyhouse and Three-check.
 * @param {Position} position
 * @param {"White" | "Black"} side
 */
export function drawHoldings({ pockets, checks }, side) {
  const row = { class: "holdings row quiet" };
  if (checks)
    return html("p", row, `${side} has given ${checks[side === "White" ? 0 : 1]} of 3 checks`);
  if (pockets === undefined) return "";
  const heaps = [...(side === "White" ? "QRBNP" : "qrbnp")].flatMap((piece) => {
    const count = pockets.split(piece).length - 1;
    const label = { class: "heap", role: "img", "aria-label": counted(count, pieceName(piece)) };
    return count ? [html("span", label, pieceIcon(piece), String(count))] : [];
  });
  return html("p", row, `${side}'s pocket`, heaps.length === 0 && " is empty", ...heaps);
}
