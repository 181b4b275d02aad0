// A finding's board: the proof marked on it, or the line to step through.

/** @typedef {Map<string, string>} Men From a square's name to a FEN letter. */
/** @typedef {{ name: string, meaning: string, squares: string[] }} Mark */

const FILES = "abcdefgh";

/** @param {string} fen */
function menOf(fen) {
  /** @type {Men} */
  const men = new Map();
  fen
    .split(" ")[0]
    .split("/")
    .slice(0, 8)
    .forEach((row, index) => {
      const cells = row.replaceAll("~", "").replace(/\d/g, (run) => ".".repeat(Number(run)));
      [...cells].forEach((letter, file) => men.set(FILES[file] + (8 - index), letter));
    });
  return men;
}

/** @param {string} square */
function cellOf(square) {
  return { x: FILES.indexOf(square[0]), y: 8 - Number(square[1]), width: 1, height: 1 };
}

/**
 * @param {Men} men
 * @param {Mark[]} marks
 */
function drawBoard(men, marks) {
  const board = svg("svg", {
    class: "board",
    viewBox: "-0.4 0 8.4 8.4",
    role: "img",
    "aria-label": "The position",
  });
  const squares = svg("g", { "shape-rendering": "crispEdges" });
  board.append(squares);
  for (let i = 0; i < 8; ++i) {
    board.append(
      svg("text", { x: -0.22, y: i + 0.6 }, String(8 - i)),
      svg("text", { x: i + 0.5, y: 8.32 }, FILES[i]),
    );
  }
  for (const [square, letter] of men) {
    const cell = cellOf(square);
    squares.append(svg("rect", { ...cell, class: (cell.x + cell.y) % 2 ? "dark" : "light" }));
    if (letter === ".") continue;
    const role = letter.toLowerCase();
    board.append(
      svg("use", { ...cell, href: `#man-${role}`, class: role === letter ? "black" : "white" }),
    );
  }
  for (const mark of marks) {
    for (const square of mark.squares)
      squares.append(svg("rect", { ...cellOf(square), class: mark.name }));
  }
  return board;
}

/** @param {Finding} finding */
function proofMarks(finding) {
  const [frozen, white, black] = [finding.frozen, finding.whiteReach, finding.blackReach].map(
    (names) => /** @type {string[]} */ (names.match(/../g) ?? []),
  );
  const both = white.filter((square) => black.includes(square));
  /** @param {string} square */
  const alone = (square) => !both.includes(square) && !frozen.includes(square);
  return [
    { name: "frozen", meaning: "can never move or be taken", squares: frozen },
    { name: "white-reach", meaning: "White's king may reach", squares: white.filter(alone) },
    { name: "black-reach", meaning: "Black's king may reach", squares: black.filter(alone) },
    { name: "both-reach", meaning: "either king may reach", squares: both },
  ].filter((mark) => mark.squares.length > 0);
}

/**
 * @param {Finding} finding
 * @param {HTMLElement} figure Its first child is the board.
 * @returns The line's moves, each a button.
 */
function addStepper(finding, figure) {
  const steps = finding.steps.split(" ").map((step) => step.split(":"));
  const fields = finding.fen.split(" ");
  const firstPly = 2 * (Number(fields[5]) || 1) + (fields[1] === "b" ? 1 : 0);
  let played = 0;

  /** @param {number} count */
  function show(count) {
    played = Math.max(0, Math.min(count, steps.length));
    const men = menOf(finding.fen);
    /** @type {string[]} */
    let changes = [];
    for (const [, changed] of steps.slice(0, played)) {
      changes = changed.match(/.../g) ?? [];
      for (const change of changes) men.set(change.slice(0, 2), change[2]);
    }
    figure.firstChild?.replaceWith(
      drawBoard(men, [{ name: "changed", meaning: "", squares: changes }]),
    );
    moves.forEach((move, index) => move.setAttribute("aria-current", String(index + 1 === played)));
  }

  /**
   * @param {string} text
   * @param {string} label
   * @param {() => number} target
   */
  function button(text, label, target) {
    const element = html("button", { type: "button", "aria-label": label }, text);
    element.onclick = () => show(target());
    element.onkeydown = (event) => {
      if (event.key === "ArrowLeft") show(played - 1);
      if (event.key === "ArrowRight") show(played + 1);
    };
    return element;
  }

  const moves = steps.map(([san], index) => {
    const ply = firstPly + index;
    const number = ply % 2 === 0 ? `${ply / 2}. ` : index === 0 ? `${(ply - 1) / 2}… ` : "";
    return button(number + san, number + san, () => index + 1);
  });
  figure.append(
    html(
      "div",
      { class: "stepper" },
      button("|<", "Start", () => 0),
      button("<", "Back", () => played - 1),
      button(">", "Forward", () => played + 1),
      button(">|", "End", () => steps.length),
    ),
  );
  return html("p", { class: "line" }, ...moves);
}
