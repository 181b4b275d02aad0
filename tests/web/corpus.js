// Requests made from the outside data sets in a folder.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

function linesOf(path, every) {
  const lines = gunzipSync(readFileSync(path)).toString().trimEnd().split("\n");
  return lines.filter((_, index) => index % every === 0);
}

export function positionRequests(data, name, every = 1) {
  return linesOf(join(data, "positions", `${name}.tsv.gz`), every).map((line) => {
    const [variant, fen, side] = line.split("\t");
    return { game: { variant, fen }, analyze: { winner: `COLOR_${side.toUpperCase()}` } };
  });
}

export function rulingRequests(data, every = 1) {
  return linesOf(join(data, "rulings", "scalachess.jsonl.gz"), every).map((line) => {
    const { game, adjudicate } = JSON.parse(line);
    return { game, adjudicate };
  });
}
