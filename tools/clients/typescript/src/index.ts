import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable, Writable } from "node:stream";

import type {
  Adjudicate,
  Analysis,
  Analyze,
  Game,
  Info,
  Request,
  Response,
  Ruling,
} from "./messages.js";

export type * from "./messages.js";

const FIRST_PAUSE_MS = 10;
const LONGEST_PAUSE_MS = 1000;

export interface Options {
  /** By default `flagfall`, from the PATH. */
  binary?: string;
  /** Those of `flagfall serve`. */
  flags?: string[];
  /** By default ten seconds. Searches are cut short at half of it. */
  timeoutMs?: number;
}

/** The daemon refused the request: a bad FEN, an illegal move and the like. */
export class RefusedError extends Error {
  override readonly name = "RefusedError";

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export class TimeoutError extends Error {
  override readonly name = "TimeoutError";
}

type Daemon = ChildProcessByStdio<Writable, Readable, null>;

interface Pending {
  line: string;
  response: Promise<Response>;
  resolve(response: Response): void;
}

/**
 * One daemon for any number of concurrent calls. A daemon that dies or hangs is restarted, and
 * what was pending is sent again.
 */
export class Flagfall {
  readonly #options: Required<Options>;
  readonly #pending = new Map<string, Pending>();
  #daemon: Daemon;
  #restart: NodeJS.Timeout | undefined;
  #pauseMs = FIRST_PAUSE_MS;
  #nextId = 0;
  #signsOfLife = 0;
  #state: "open" | "closing" | "closed" = "open";

  /** Rejects if the binary cannot be run. */
  static async start(options: Options = {}): Promise<Flagfall> {
    const client = new Flagfall(options);
    try {
      await once(client.#daemon, "spawn");
    } catch (error) {
      await client.close();
      throw error;
    }
    return client;
  }

  private constructor({ binary = "flagfall", flags = [], timeoutMs = 10_000 }: Options) {
    this.#options = { binary, flags, timeoutMs };
    this.#daemon = this.#spawn();
  }

  get pid(): number | undefined {
    return this.#daemon.pid;
  }

  /** By default, rules on the flag of the side to move. */
  async adjudicate(game: Game, question: Adjudicate = {}): Promise<Ruling> {
    return (await this.request({ game, adjudicate: question })).ruling!;
  }

  async analyze(game: Game, question: Analyze): Promise<Analysis> {
    return (await this.request({ game, analyze: question })).analysis!;
  }

  async info(): Promise<Info> {
    return (await this.request({ info: {} })).info!;
  }

  /** Any request, for a budget or deadline of your own. Its id is replaced. */
  async request(request: Request): Promise<Response> {
    if (this.#state !== "open") throw new Error("the Flagfall client is closed");
    const { timeoutMs } = this.#options;
    const id = String(this.#nextId++);
    const deadlineMs = Math.ceil(Math.min(request.deadlineMs || Infinity, timeoutMs / 2));
    const line = JSON.stringify({ ...request, id, deadlineMs }) + "\n";
    const signsBefore = this.#signsOfLife;

    let resolve!: Pending["resolve"];
    let timer: NodeJS.Timeout | undefined;
    const response = new Promise<Response>((answer, fail) => {
      resolve = answer;
      timer = setTimeout(() => {
        // A sound daemon answers by the deadline, so silence means that it hangs.
        if (this.#signsOfLife === signsBefore) this.#daemon.kill("SIGKILL");
        fail(new TimeoutError(`flagfall did not answer in ${timeoutMs} ms`));
      }, timeoutMs);
    });
    this.#pending.set(id, { line, response, resolve });
    this.#daemon.stdin.write(line);

    const answer = await response.finally(() => {
      clearTimeout(timer);
      this.#pending.delete(id);
    });
    if (answer.error) throw new RefusedError(answer.error.code, answer.error.message);
    return answer;
  }

  /** Waits for the pending calls, then ends the daemon. */
  async close(): Promise<void> {
    if (this.#state !== "open") return;
    this.#state = "closing";
    await Promise.allSettled([...this.#pending.values()].map((pending) => pending.response));
    this.#state = "closed";
    clearTimeout(this.#restart);
    const daemon = this.#daemon;
    daemon.stdin.end();
    if (daemon.exitCode !== null || daemon.signalCode !== null) return;
    const timer = setTimeout(() => daemon.kill("SIGKILL"), LONGEST_PAUSE_MS);
    await new Promise((ended) => daemon.once("close", ended));
    clearTimeout(timer);
  }

  #spawn(): Daemon {
    const { binary, flags } = this.#options;
    const daemon = spawn(binary, ["serve", "--json", ...flags], {
      stdio: ["pipe", "pipe", "inherit"],
    });
    // "close" follows either error, and is handled below.
    daemon.on("error", () => {});
    daemon.stdin.on("error", () => {});
    daemon.on("close", () => {
      if (this.#state === "closed") return;
      this.#restart = setTimeout(() => (this.#daemon = this.#spawn()), this.#pauseMs);
      this.#pauseMs = Math.min(2 * this.#pauseMs, LONGEST_PAUSE_MS);
    });

    let partial = "";
    daemon.stdout.setEncoding("utf8").on("data", (text: string) => {
      const lines = (partial + text).split("\n");
      partial = lines.pop()!;
      try {
        for (const line of lines) this.#deliver(JSON.parse(line) as Response);
      } catch {
        daemon.kill("SIGKILL");
      }
    });

    this.#signsOfLife++;
    for (const { line } of this.#pending.values()) daemon.stdin.write(line);
    return daemon;
  }

  #deliver(response: Response): void {
    this.#signsOfLife++;
    this.#pauseMs = FIRST_PAUSE_MS;
    this.#pending.get(response.id ?? "")?.resolve(response);
  }
}
