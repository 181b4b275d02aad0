// Lets `flagfall check --against` question chessops.
import { createInterface } from "node:readline";
import { lichessRules } from "chessops/compat";
import { parseFen } from "chessops/fen";
import { setupPosition } from "chessops/variant";

for await (const question of createInterface({ input: process.stdin })) {
  const [variant, fen, side] = question.split("\t");
  const rules = lichessRules(/** @type {Parameters<typeof lichessRules>[0]} */ (variant));
  const position = parseFen(fen).chain((setup) => setupPosition(rules, setup));
  const answer = position.map((board) => {
    const drawn =
      side === "white" || side === "black"
        ? board.hasInsufficientMaterial(side)
        : board.isInsufficientMaterial();
    return drawn ? "unwinnable" : "winnable";
  });
  console.log(answer.isOk ? answer.value : "skip");
}
