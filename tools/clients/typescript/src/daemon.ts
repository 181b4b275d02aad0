import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { write } from "node:fs";

import type { RunningClock } from "./clock.js";
import type { Response } from "./messages.js";

const STDERR = 2;
const GREETING = '{"id":"start","info":{}}\n';
const KEPT_STDERR_LENGTH = 2000;
const TIME_TO_EXIT_MS = 1000;
/** What a dead daemon wrote is already in the pipes, but a process that it left may hold them. */
const TIME_TO_DRAIN_MS = 20;

export interface Listener {
  onReady(): void;
  onResponse(response: Response): void;
}

function parse(line: string): Response | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return value && typeof value === "object" ? value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * One `flagfall serve` process, from its start to its end. It is ready once it has answered a
 * greeting, which shows that it accepts its flags.
 */
export class Daemon {
  wasReady = false;
  spawnError: unknown;
  #process: ChildProcessWithoutNullStreams | undefined;
  #isEnding = false;
  #killAt: number;
  #heardAt = 0;
  #isProbed = false;
  #lastWords = "";
  #fault = "";

  constructor(
    private readonly clock: RunningClock,
    timeToStartMs: number,
    private readonly listener: Listener,
  ) {
    this.#killAt = clock.now() + timeToStartMs;
  }

  get pid(): number | undefined {
    return this.#process?.pid;
  }

  get isReady(): boolean {
    return this.wasReady && !this.#isEnding;
  }

  /** Resolves when the process has ended, with the reason and the end of its stderr. */
  async run(binary: string, args: string[]): Promise<string> {
    try {
      // Node throws some failures and emits others, and then the process may have no pipes.
      const child = spawn(binary, args);
      if (child.pid === undefined) await once(child, "spawn");
      this.#process = child;
    } catch (error) {
      this.spawnError = error;
      return `flagfall could not be run: ${(error as Error).message}`;
    }
    const ending = await this.#attend(this.#process);
    const words = this.#lastWords.trim();
    return `flagfall ${this.#fault || ending}${words && `: ${words}`}`;
  }

  send(line: string): void {
    this.#process?.stdin.write(line);
  }

  /** Closes the input. A daemon that does not take the hint is killed. */
  end(): void {
    if (this.#isEnding) return;
    this.#isEnding = true;
    this.#killAt = this.clock.now() + TIME_TO_EXIT_MS;
    this.#process?.stdin.end();
  }

  kill(fault: string): void {
    this.end();
    if (this.#process?.kill("SIGKILL")) this.#fault ||= fault;
  }

  /** Kills a daemon that hangs. One that only searches still answers a greeting. */
  watch(now: number, awaitedSince: number, patienceMs: number): void {
    const silenceMs = this.isReady ? now - Math.max(this.#heardAt, awaitedSince) : 0;
    if (now >= this.#killAt || silenceMs >= patienceMs) {
      this.kill(this.wasReady ? "stopped answering" : "gave no answer after its start");
    } else if (silenceMs >= patienceMs / 4 && !this.#isProbed) {
      this.#isProbed = true;
      this.send(GREETING);
    }
  }

  #attend(child: ChildProcessWithoutNullStreams): Promise<string> {
    // "close" follows any of these errors.
    for (const part of [child, child.stdin, child.stdout, child.stderr]) part.on("error", () => {});

    let partial = "";
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      const lines = (partial + text).split("\n");
      partial = lines.pop()!;
      for (const line of lines) this.#receive(line);
    });
    child.stdout.on("end", () => this.end());
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.#lastWords = (this.#lastWords + text).slice(-KEPT_STDERR_LENGTH);
      // Through process.stderr, a failed write would be an error in the host.
      write(STDERR, text, () => {});
    });
    this.send(GREETING);

    let draining: NodeJS.Timeout | undefined;
    child.on("exit", () => {
      this.end();
      const abandon = () => [child.stdout, child.stderr].forEach((pipe) => pipe.destroy());
      draining = setTimeout(abandon, this.wasReady ? TIME_TO_DRAIN_MS : TIME_TO_EXIT_MS);
    });
    return new Promise((resolve) => {
      child.on("close", (status, signal) => {
        clearTimeout(draining);
        resolve(signal ? `was killed by ${signal}` : `exited with status ${status}`);
      });
    });
  }

  #receive(line: string): void {
    const response = parse(line);
    if (!response) return this.kill("wrote something that is not a response");
    this.#heardAt = this.clock.now();
    this.#isProbed = false;
    if (this.wasReady) return this.listener.onResponse(response);
    if (this.#isEnding) return;
    this.wasReady = true;
    this.#killAt = Infinity;
    this.listener.onReady();
  }
}
