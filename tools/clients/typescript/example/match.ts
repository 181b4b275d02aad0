// One game. chessops checks the moves, and the sidecar rules on every way of ending.
import { makeUci, parseUci, type Position } from "chessops";
import { lichessRules } from "chessops/compat";
import { makeFen, parseFen } from "chessops/fen";
import { parseSan } from "chessops/san";
import { defaultPosition, setupPosition } from "chessops/variant";

import type { Flagfall, Game, Ruling } from "../src/index.js";
import { type Clocked, GameClock, type TimeControl } from "./clock.js";

export type Variant = Parameters<typeof lichessRules>[0];

/** The player's mistake, not the server's. */
export class BadRequest extends Error {}

function startPosition(variant: Variant, fen: string | undefined): Position {
  const rules = lichessRules(variant);
  if (!fen) return defaultPosition(rules);
  const position = parseFen(fen).chain((setup) => setupPosition(rules, setup));
  if (position.isErr) throw new BadRequest(`fen: ${position.error.message}`);
  return position.value;
}

export class Match implements Clocked {
  readonly #position: Position;
  readonly #startFen: string;
  readonly #moves: string[] = [];
  readonly #clock: GameClock;
  #ruling: Ruling | undefined;

  constructor(
    private readonly sidecar: Flagfall,
    private readonly id: string,
    private readonly variant: Variant,
    fen: string | undefined,
    control: TimeControl,
  ) {
    this.#position = startPosition(variant, fen);
    this.#startFen = makeFen(this.#position.toSetup());
    this.#clock = new GameClock(control, sidecar, this);
    this.#clock.switchTo(this.#position.turn);
  }

  /** In SAN or UCI. */
  async play(text: string): Promise<void> {
    if (this.#ruling || this.#clock.hasRunOut()) throw new BadRequest("the game is over");
    const move = parseSan(this.#position, text) ?? parseUci(text);
    if (!move || !this.#position.isLegal(move)) throw new BadRequest("move: not legal");
    this.#position.play(move);
    this.#moves.push(makeUci(move));
    this.#clock.switchTo(this.#position.turn);
    this.finish(await this.sidecar.adjudicate(this.describe(), { event: "EVENT_MOVE" }));
  }

  describe(): Game {
    return { id: this.id, variant: this.variant, fen: this.#startFen, moves: this.#moves };
  }

  finish(ruling: Ruling): void {
    if (this.#ruling || ruling.result === "*") return;
    this.#ruling = ruling;
    this.#clock.stop();
  }

  state(): object {
    return {
      fen: makeFen(this.#position.toSetup()),
      whiteCentis: this.#clock.centisLeft("white"),
      blackCentis: this.#clock.centisLeft("black"),
      ruling: this.#ruling,
    };
  }
}
