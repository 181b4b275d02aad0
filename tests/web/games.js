// Made-up games for the tests of both pages.

export const WALL = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 40";
/** White's only move takes Black's last piece. */
export const FORCED = "8/6k1/8/8/8/8/6PP/Rr5K w - - 0 51";
export const BARE_KING = "4k3/8/8/8/8/8/8/R3K3 w - - 0 60";
export const MARKUP = "</script><img src=x><!-- &";

/** White loses on time, unless the tags say otherwise. */
export function game(tags, moves = "") {
  const all = {
    White: "white",
    Black: "black",
    Result: "0-1",
    Termination: "Time forfeit",
    ...tags,
  };
  const head = Object.entries(all).map(([name, value]) => `[${name} "${value}"]\n`);
  return `${head.join("")}\n${moves} ${all.Result}\n\n`;
}

/** 65 games that were scored wrongly, one that was not, and one that cannot be read. */
export const ARCHIVE = [
  game({
    Event: "Rated Blitz game",
    Site: "https://lichess.org/abcd1234",
    Date: "2025.11.03",
    White: "Søren Müller",
    Black: "Zoë",
    WhiteElo: 1850,
    BlackElo: 1790,
    WhiteRatingDiff: -9,
    BlackRatingDiff: "+9",
    TimeControl: "300+0",
    FEN: FORCED,
  }),
  game({ Site: "javascript:alert(1)", Date: "2025.11.04", White: MARKUP, FEN: WALL }),
  game({ Site: "https://lichess.org/bare0000", Date: "2026.02.01", White: "Ada", FEN: BARE_KING }),
  game({ Date: "2026.02.02", White: "Mated", Result: "1-0" }, "1. f3 e5 2. g4 Qh4#"),
  game({ Date: "2026.02.03" }, "1. e4 e5"),
  game({ Date: "2026.03.01" }, "1. e4 e5 2. Ke3"),
  ...Array.from({ length: 61 }, (_, index) =>
    game({ Date: "2026.02.10", Round: index, White: `Walled ${index % 12}`, FEN: WALL }),
  ),
].join("");

/** Drawn although a win was possible, so each comes with a winning line. */
export const DRAWS = [
  { FEN: "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1" },
  { FEN: "7k/8/6K1/8/8/8/8/8/Qnn b - - 0 40", Variant: "Crazyhouse" },
  { FEN: "7k/8/8/8/8/8/8/R5K1 b - - 0 40 +1+2", Variant: "Three-check" },
]
  .map((tags) => game({ ...tags, Result: "1/2-1/2" }))
  .join("");
