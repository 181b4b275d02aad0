// Lets `flagfall check --question dead --against` question chess.js.
import { createInterface } from "node:readline";
import { Chess, validateFen } from "chess.js";

const VARIANTS = ["standard", "fromPosition", "chess960"];

for await (const question of createInterface({ input: process.stdin })) {
  const [variant, fen, side] = question.split("\t");
  if (side !== "both") throw new Error("chess.js tests both sides at once: use --question dead");
  if (!VARIANTS.includes(variant) || !validateFen(fen).ok) console.log("skip");
  else console.log(new Chess(fen).isInsufficientMaterial() ? "unwinnable" : "winnable");
}
