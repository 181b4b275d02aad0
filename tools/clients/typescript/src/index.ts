// Keeps a daemon running, and gets each call its answer. docs/clients.md has the policy.
import { RunningClock } from "./clock.js";
import { Daemon } from "./daemon.js";
import { CrashError, RefusedError, StartError, TimeoutError } from "./errors.js";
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

export * from "./errors.js";
export type * from "./messages.js";

const LONGEST_TICK_MS = 50;
const LEAST_TIME_TO_START_MS = 5000;
const FIRST_PAUSE_MS = 10;
const LONGEST_PAUSE_MS = 1000;
const MOST_SPARES = 4;

/** The daemon has ended, or could not be started again. The client is about to try anew. */
export interface Restart {
  reason: string;
  /** Calls that wait for an answer. */
  pending: number;
}

export interface Options {
  /** By default `flagfall`, from the PATH. */
  binary?: string;
  /** Those of `flagfall serve`. */
  flags?: string[];
  /** By default ten seconds. Searches are cut short at half of it. */
  timeoutMs?: number;
  /** What it throws becomes a process warning. */
  onRestart?: (restart: Restart) => unknown;
}

class Deferred<T> {
  resolve!: (value: T) => void;
  reject!: (error: unknown) => void;
  readonly promise = new Promise<T>((resolve, reject) => Object.assign(this, { resolve, reject }));
}

interface Call {
  id: string;
  /** The request in JSON, without its deadline. */
  body: string;
  deadlineMs: number;
  madeAt: number;
  response: Deferred<Response>;
  daemon?: Daemon;
  deaths: number;
  /** It may kill the daemon, so it is tried alone in a spare one. */
  isSuspect?: boolean;
}

/**
 * One daemon for any number of concurrent calls. A daemon that dies or hangs is restarted, and
 * what was pending is sent again. A call rejects with RefusedError, CrashError or TimeoutError.
 */
export class Flagfall {
  readonly #options: Required<Options>;
  readonly #clock: RunningClock;
  readonly #ticker: NodeJS.Timeout;
  readonly #started = new Deferred<void>();
  /** Oldest first. */
  readonly #calls = new Map<string, Call>();
  readonly #suspects: Call[] = [];
  /** The main one and the spares, while they run, each with its end. */
  readonly #daemons = new Map<Daemon, Promise<void>>();
  #main: Daemon;
  #state: "starting" | "open" | "closing" | "closed" = "starting";
  #nextId = 0;
  #pauseMs = 0;
  #spawnAt = 0;
  #startFailure = "";

  /** Rejects if the binary cannot be run, and with StartError if it refuses to serve. */
  static async start(options: Options = {}): Promise<Flagfall> {
    const client = new Flagfall(options);
    await client.#started.promise;
    return client;
  }

  private constructor(options: Options) {
    const { binary = "flagfall", flags = [], timeoutMs = 10_000, onRestart = () => {} } = options;
    this.#options = { binary, flags, timeoutMs, onRestart };
    this.#clock = new RunningClock(Math.max(1, Math.min(timeoutMs / 10, LONGEST_TICK_MS)));
    this.#ticker = setInterval(() => this.#tick(), this.#clock.tickMs);
    this.#main = this.#spawn();
  }

  get pid(): number | undefined {
    return this.#main.pid;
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

  /** Any request, for a budget or deadline of your own. Its id is replaced; game.id is not. */
  async request(request: Request): Promise<Response> {
    if (this.#state !== "open") throw new Error("the Flagfall client is closed");
    const id = String(this.#nextId++);
    const call: Call = {
      id,
      body: JSON.stringify(Object.assign({ id }, request, { id, deadlineMs: undefined })),
      deadlineMs: request.deadlineMs || Infinity,
      madeAt: this.#clock.now(),
      response: new Deferred(),
      deaths: 0,
    };
    this.#calls.set(id, call);
    if (this.#main.isReady) this.#send(call, this.#main);
    else this.#replenish();

    const response = await call.response.promise;
    if (!response.error) return response;
    const { code = "ERROR_CODE_UNSPECIFIED", message } = response.error;
    throw new RefusedError(code, message);
  }

  /** Waits for the pending calls, then ends the daemon. */
  async close(): Promise<void> {
    if (this.#state !== "open") return;
    this.#state = "closing";
    await Promise.allSettled([...this.#calls.values()].map((call) => call.response.promise));
    this.#state = "closed";
    for (const daemon of this.#daemons.keys()) daemon.end();
    await Promise.all(this.#daemons.values());
    clearInterval(this.#ticker);
  }

  #send(call: Call, daemon: Daemon): void {
    const leftMs = call.madeAt + this.#options.timeoutMs - this.#clock.now();
    const deadlineMs = Math.max(1, Math.ceil(Math.min(call.deadlineMs, leftMs / 2)));
    call.daemon = daemon;
    daemon.send(`${call.body.slice(0, -1)},"deadlineMs":${deadlineMs}}\n`);
  }

  #fail(call: Call, error: Error): void {
    this.#calls.delete(call.id);
    call.response.reject(error);
  }

  #spawn(): Daemon {
    const { binary, flags, timeoutMs } = this.#options;
    const daemon = new Daemon(this.#clock, Math.max(timeoutMs, LEAST_TIME_TO_START_MS), {
      onReady: (sender) => this.#onReady(sender),
      onResponse: (sender, response) => this.#onResponse(sender, response),
    });
    const ended = daemon.run(binary, ["serve", "--json", ...flags]);
    this.#daemons.set(
      daemon,
      ended.then((reason) => this.#onEnd(daemon, reason)),
    );
    return daemon;
  }

  #replenish(): void {
    if (this.#state === "closed" || this.#clock.now() < this.#spawnAt) return;
    if (!this.#daemons.has(this.#main)) this.#main = this.#spawn();
    const spares = [...this.#daemons.keys()].filter((daemon) => daemon !== this.#main);
    const hasRoom = spares.length < MOST_SPARES && spares.every((spare) => spare.wasReady);
    if (this.#suspects.length > 0 && hasRoom) this.#spawn();
  }

  #onReady(daemon: Daemon): void {
    this.#startFailure = "";
    if (this.#state === "starting") {
      this.#state = "open";
      this.#started.resolve();
    } else if (daemon === this.#main) {
      for (const call of this.#calls.values()) if (!call.isSuspect) this.#send(call, daemon);
    } else {
      this.#tryNextSuspect(daemon);
      this.#replenish();
    }
  }

  #onResponse(daemon: Daemon, response: Response): void {
    const call = this.#calls.get(response.id ?? "");
    if (call?.daemon !== daemon) return;
    this.#calls.delete(call.id);
    call.response.resolve(response);
    if (daemon !== this.#main && daemon.isReady) this.#tryNextSuspect(daemon);
  }

  #tryNextSuspect(spare: Daemon): void {
    // Newest first, since slow calls are among the oldest.
    for (let call; (call = this.#suspects.pop());) {
      if (this.#calls.has(call.id)) return this.#send(call, spare);
    }
    spare.end();
  }

  #onEnd(daemon: Daemon, reason: string): void {
    this.#daemons.delete(daemon);
    if (this.#state === "starting") {
      this.#state = "closed";
      clearInterval(this.#ticker);
      this.#started.reject(daemon.spawnError ?? new StartError(reason));
    }
    if (this.#state === "closed") return;

    const wasMain = daemon === this.#main;
    const lost = [...this.#calls.values()].filter((call) => call.daemon === daemon);
    for (const call of lost) {
      call.daemon = undefined;
      call.deaths++;
      if (!wasMain) {
        this.#fail(call, new CrashError(`this request kills the daemon: ${reason}`));
      } else if (call === lost[0] || call.deaths > 1) {
        call.isSuspect = true;
        this.#suspects.push(call);
      }
    }
    if (daemon.wasReady) {
      this.#pauseMs = 0;
    } else {
      this.#pauseMs = Math.min(Math.max(2 * this.#pauseMs, FIRST_PAUSE_MS), LONGEST_PAUSE_MS);
      this.#startFailure = `; ${reason}`;
    }
    this.#spawnAt = this.#clock.now() + this.#pauseMs;
    if (wasMain) {
      Promise.resolve({ reason, pending: this.#calls.size })
        .then(this.#options.onRestart)
        .catch((error) => process.emitWarning(`flagfall: onRestart failed: ${String(error)}`));
    }
    if (this.#calls.size > 0) this.#replenish();
  }

  #tick(): void {
    this.#clock.advance();
    const { timeoutMs } = this.#options;
    for (const call of this.#calls.values()) {
      if (call.madeAt + timeoutMs > this.#clock.now()) break;
      const { daemon } = call;
      // A sound daemon answers by the deadline, so silence means that it hangs.
      if (daemon && (daemon !== this.#main || daemon.heardAt <= call.madeAt)) {
        daemon.kill("stopped answering");
      }
      const message = `flagfall did not answer in ${timeoutMs} ms${this.#startFailure}`;
      this.#fail(call, new TimeoutError(message));
    }
    for (const daemon of this.#daemons.keys()) daemon.killIfOverdue();
    this.#replenish();
  }
}
