// One game. chessops checks the moves, and the sidecar rules on every way of ending.
import { setTimeout as sleep } from "node:timers/promises";

import { makeUci, parseUci, type Position } from "chessops";
import { lichessRules } from "chessops/compat";
import { makeFen, parseFen } from "chessops/fen";
import { parseSan } from "chessops/san";
import { defaultPosition, setupPosition } from "chessops/variant";

import { type Event, type Flagfall, RefusedError, type Ruling } from "../src/index.js";
import { GameClock, type TimeControl } from "./clock.js";

const RETRY_MS = 1000;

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

export class Match {
  readonly #position: Position;
  readonly #startFen: string;
  readonly #moves: string[] = [];
  readonly #clock: GameClock;
  #ruling: Ruling | undefined;
  #lastEvent: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly sidecar: Pick<Flagfall, "adjudicate">,
    private readonly id: string,
    private readonly variant: Variant,
    fen: string | undefined,
    control: TimeControl,
  ) {
    this.#position = startPosition(variant, fen);
    this.#startFen = makeFen(this.#position.toSetup());
    const onFlag = () => this.#inTurn(() => this.#rule("EVENT_FLAG")).catch(console.error);
    this.#clock = new GameClock(control, onFlag);
    this.#clock.start(this.#position.turn);
  }

  /** In SAN or UCI. */
  play(text: string): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#clock.hasRunOut()) throw new BadRequest("the game is over");
      const move = parseSan(this.#position, text) ?? parseUci(text);
      if (!move || !this.#position.isLegal(move)) throw new BadRequest("move: not legal");
      this.#position.play(move);
      this.#moves.push(makeUci(move));
      this.#clock.stop();
      await this.#rule("EVENT_MOVE");
      if (!this.#ruling) this.#clock.start(this.#position.turn);
    });
  }

  /**
   * The guard against finishing a game twice. More events can arrive while a ruling is awaited, so
   * each waits for those before it, and only then looks whether the game still goes on.
   */
  #inTurn(handle: () => Promise<void>): Promise<void> {
    const handled = this.#lastEvent.then(() => {
      if (this.#ruling) throw new BadRequest("the game is over");
      return handle();
    });
    this.#lastEvent = handled.catch(() => {});
    return handled;
  }

  /** The game waits until there is a ruling. */
  async #rule(event: Event): Promise<void> {
    const game = { id: this.id, variant: this.variant, fen: this.#startFen, moves: this.#moves };
    for (;;) {
      try {
        const ruling = await this.sidecar.adjudicate(game, { event });
        if (ruling.result !== "*") this.#ruling = ruling;
        return;
      } catch (error) {
        if (error instanceof RefusedError) throw error;
        console.error(`no ruling yet: ${String(error)}`);
        await sleep(RETRY_MS);
      }
    }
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
