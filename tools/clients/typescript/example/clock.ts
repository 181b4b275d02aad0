// A chess clock. It knows when a flag has fallen; the sidecar says what follows.
import type { Color } from "chessops";

/** A real server would keep a lag quota for each player. */
const GRACE_CENTIS = 20;

export interface TimeControl {
  seconds: number;
  increment: number;
}

export class GameClock {
  readonly #centis: Record<Color, number>;
  #running: Color | undefined;
  #turnStartedMs = 0;
  #alarm: NodeJS.Timeout | undefined;

  constructor(
    private readonly control: TimeControl,
    private readonly onFlag: () => void,
  ) {
    const centis = Math.round(control.seconds * 100);
    this.#centis = { white: centis, black: centis };
  }

  start(color: Color): void {
    this.#running = color;
    this.#turnStartedMs = performance.now();
    this.#setAlarm((this.#centis[color] + GRACE_CENTIS) * 10);
  }

  /** After a move in time. */
  stop(): void {
    clearTimeout(this.#alarm);
    if (!this.#running) return;
    const increment = Math.round(this.control.increment * 100);
    this.#centis[this.#running] = this.centisLeft(this.#running) + increment;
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
    this.#alarm = setTimeout(() => (this.hasRunOut() ? this.onFlag() : this.#setAlarm(10)), ms);
  }
}
