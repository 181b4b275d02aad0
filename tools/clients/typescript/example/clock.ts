// A chess clock. It knows when to ask whether a flag has fallen; the sidecar says what follows.
import type { Color } from "chessops";

import type { Clock, Flagfall, Game, Ruling } from "../src/index.js";

/** A real server would keep a lag quota for each player. */
const GRACE_CENTIS = 20;
const RETRY_MS = 1000;

export interface TimeControl {
  seconds: number;
  increment: number;
}

/** What the clock needs from its game. */
export interface Clocked {
  describe(): Game;
  finish(ruling: Ruling): void;
}

export class GameClock {
  readonly #centis: Record<Color, number>;
  #running: Color | undefined;
  #turnStartedMs = 0;
  #alarm: NodeJS.Timeout | undefined;

  constructor(
    private readonly control: TimeControl,
    private readonly sidecar: Flagfall,
    private readonly game: Clocked,
  ) {
    const centis = Math.round(control.seconds * 100);
    this.#centis = { white: centis, black: centis };
  }

  /** Stops the running clock, adds its increment, and starts that of `color`. */
  switchTo(color: Color): void {
    const mover = this.#running;
    this.stop();
    if (mover) this.#centis[mover] += Math.round(this.control.increment * 100);
    this.#running = color;
    this.#turnStartedMs = performance.now();
    this.#setAlarm((this.#centis[color] + GRACE_CENTIS) * 10);
  }

  stop(): void {
    clearTimeout(this.#alarm);
    if (this.#running) this.#centis[this.#running] = this.centisLeft(this.#running);
    this.#running = undefined;
  }

  centisLeft(color: Color): number {
    const spent = color === this.#running ? Math.max(0, this.#elapsedCentis() - GRACE_CENTIS) : 0;
    return Math.max(0, this.#centis[color] - spent);
  }

  /** From then on the game takes no move, not even a mate. */
  hasRunOut(): boolean {
    return this.#running !== undefined && this.centisLeft(this.#running) === 0;
  }

  #elapsedCentis(): number {
    return Math.floor((performance.now() - this.#turnStartedMs) / 10);
  }

  #setAlarm(ms: number): void {
    this.#alarm = setTimeout(() => void this.#onAlarm(), ms);
  }

  async #onAlarm(): Promise<void> {
    if (!this.hasRunOut()) return this.#setAlarm(10);
    const clock: Clock = {
      whiteCentis: this.#centis.white,
      blackCentis: this.#centis.black,
      elapsedCentis: this.#elapsedCentis(),
      graceCentis: GRACE_CENTIS,
    };
    try {
      const game = { ...this.game.describe(), clock };
      this.game.finish(await this.sidecar.adjudicate(game, { event: "EVENT_FLAG" }));
    } catch (error) {
      console.error(`no ruling yet: ${String(error)}`);
      if (this.#running) this.#setAlarm(RETRY_MS);
    }
  }
}
