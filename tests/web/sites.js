// Plays Lichess and chess.com on loopback, and hosts a copy of the page that asks it in their place.

import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { BARE_KING, game } from "./games.js";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

function lichessGame(id, day, initialFen) {
  const players = { white: { user: { name: "ann" } }, black: { user: { name: "bo" } } };
  const ending = { status: "outoftime", winner: "black", moves: initialFen ? "Ra2 Kd7" : "e4 e5" };
  const variant = initialFen ? "fromPosition" : "standard";
  return `${JSON.stringify({ id, variant, createdAt: Date.parse(day), players, initialFen, ...ending })}\n`;
}

const STOLEN = lichessGame("stolen00", "2026-03-02", BARE_KING);
const FAIR = lichessGame("fair0000", "2026-01-05");

function chessComMonth(number, tags) {
  const [white, black] = [
    { username: "ann", result: "timeout" },
    { username: "bo", result: "win" },
  ];
  const pgn = game(tags, tags.FEN ? "60. Ra2 Kd7" : "1. e4 e5");
  return JSON.stringify({
    games: [
      { url: `https://www.chess.com/game/live/${number}`, pgn, rules: "chess", white, black },
    ],
  });
}

export async function startSites() {
  const requests = [];
  const server = createServer((request, response) => {
    const path = request.url;
    const send = (text, status = 200) => response.writeHead(status).end(text);
    const file = join(process.env.FLAGFALL_WEB, "site", path === "/" ? "index.html" : path);
    if (!/^\/(api|pub|game)\//.test(path)) {
      if (!existsSync(file)) return send("", 404);
      response.setHeader("Content-Type", TYPES[extname(file)]);
      return send(
        readFileSync(file, "utf8").replace(
          /https:\/\/(lichess\.org|api\.chess\.com)(?!\/)/g,
          origin,
        ),
      );
    }
    requests.push(path);
    const months = ["2026/01", "2026/02", "2026/03"].map(
      (month) => `https://api.chess.com/pub/player/ann/games/${month}`,
    );
    const routes = {
      "/api/games/user/ann": () => send(STOLEN + FAIR),
      "/api/games/user/fair": () => send(FAIR),
      "/api/games/user/busy": () => (requests.at(-2) === path ? send(FAIR) : send("", 429)),
      "/api/games/user/stalls": () => response.write(STOLEN),
      "/api/games/user/cut": () =>
        response.write(FAIR + STOLEN.slice(0, 50), () => setTimeout(() => response.destroy(), 200)),
      "/api/tournament/abcd1234/games": () => send(STOLEN + FAIR),
      "/game/export/stolen00": () => send(STOLEN),
      "/pub/player/ann/games/archives": () => send(JSON.stringify({ archives: months })),
      "/pub/player/ann/games/2026/01": () => send(chessComMonth(1, { FEN: BARE_KING })),
      "/pub/player/ann/games/2026/02": () => send('{"games":[]}'),
      "/pub/player/ann/games/2026/03": () => send(chessComMonth(3, {})),
    };
    (routes[path] ?? (() => send("", 404)))();
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { origin, requests, close: () => server.close().closeAllConnections() };
}
