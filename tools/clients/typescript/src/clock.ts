/**
 * Milliseconds, less those in which the event loop was stalled. A stalled loop neither sends
 * requests nor reads answers, so that time says nothing about the daemon. Call advance() every
 * `tickMs`; a longer gap counts as two ticks.
 */
export class RunningClock {
  #counted = 0;
  #advancedAt = performance.now();

  constructor(readonly tickMs: number) {}

  now(): number {
    return this.#counted + Math.min(performance.now() - this.#advancedAt, 2 * this.tickMs);
  }

  advance(): void {
    this.#counted = this.now();
    this.#advancedAt = performance.now();
  }
}
