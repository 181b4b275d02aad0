// Keeps a daemon running, and gets each call its answer. docs/libraries.md has the policy.
import { defaultBinary } from "./binary.js";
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
const LONGEST_SILENCE_MS = 10_000;
const DEATHS_OF_A_SUSPECT = 2;
/** A daemon may be killed from outside, so one death alone with it does not convict a request. */
const DEATHS_OF_A_CULPRIT = DEATHS_OF_A_SUSPECT + 5;

/** The daemon has ended, or could not be started again. The client is about to try anew. */
export interface Restart {
  reason: string;
  /** Calls that wait for an answer. */
  pending: number;
}

export interface Options {
  /** By default the one in this package, or else `flagfall` on the PATH. */
  binary?: string;
  /** Those of `flagfall serve`. */
  flags?: string[];
  /** How long a call may take; by default 30 seconds. */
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
  line: string;
  madeAt: number;
  response: Deferred<Response>;
  /** Of daemons that had it in hand. */
  deaths: number;
  /** Why it last went unanswered. */
  obstacle: string;
}

/**
 * One daemon for any number of concurrent calls. A daemon that dies or hangs is restarted, and
 * what was pending is sent again. A call gives what an idle machine would, or it rejects with
 * RefusedError, CrashError or TimeoutError.
 */
export class Flagfall {
  readonly #options: Required<Options>;
  readonly #clock: RunningClock;
  readonly #ticker: NodeJS.Timeout;
  readonly #started = new Deferred<void>();
  /** Oldest first. */
  readonly #calls = new Map<string, Call>();
  readonly #unsent = new Set<Call>();
  readonly #sent = new Set<Call>();
  /** Each with the time of its next try. */
  readonly #paused = new Map<Call, number>();
  /** While there are any, calls are sent one at a time. */
  readonly #suspects = new Set<Call>();
  #daemon: Daemon | undefined;
  #daemonEnded: Promise<void> | undefined;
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
    const { flags = [], timeoutMs = 30_000, onRestart = () => {} } = options;
    this.#options = { binary: options.binary ?? defaultBinary(), flags, timeoutMs, onRestart };
    this.#clock = new RunningClock(Math.max(1, Math.min(timeoutMs / 10, LONGEST_TICK_MS)));
    this.#ticker = setInterval(() => this.#tick(), this.#clock.tickMs);
    this.#spawn();
  }

  get pid(): number | undefined {
    return this.#daemon?.pid;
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
      line: JSON.stringify(Object.assign({ id }, request, { id })) + "\n",
      madeAt: this.#clock.now(),
      response: new Deferred(),
      deaths: 0,
      obstacle: "",
    };
    this.#calls.set(id, call);
    this.#unsent.add(call);
    this.#advance();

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
    this.#daemon?.end();
    await this.#daemonEnded;
    clearInterval(this.#ticker);
  }

  /** Starts a daemon if one is due, and sends what may be sent. */
  #advance(): void {
    if (this.#state === "closed") return;
    if (!this.#daemon && this.#clock.now() >= this.#spawnAt) this.#spawn();
    for (const call of this.#unsent) {
      if (!this.#daemon?.isReady || (this.#suspects.size > 0 && this.#sent.size > 0)) return;
      this.#unsent.delete(call);
      this.#sent.add(call);
      this.#daemon.send(call.line);
    }
  }

  #settle(call: Call, outcome: Response | Error): void {
    this.#calls.delete(call.id);
    for (const group of [this.#unsent, this.#paused, this.#sent, this.#suspects])
      group.delete(call);
    if (outcome instanceof Error) call.response.reject(outcome);
    else call.response.resolve(outcome);
  }

  #spawn(): void {
    const { binary, flags, timeoutMs } = this.#options;
    const daemon = new Daemon(this.#clock, Math.max(timeoutMs, LEAST_TIME_TO_START_MS), {
      onReady: () => this.#onReady(),
      onResponse: (response) => this.#onResponse(response),
    });
    this.#daemon = daemon;
    this.#daemonEnded = daemon
      .run(binary, ["serve", "--json", ...flags])
      .then((reason) => this.#onEnd(daemon, reason));
  }

  #onReady(): void {
    this.#startFailure = "";
    if (this.#state === "starting") this.#state = "open";
    this.#started.resolve();
    this.#advance();
  }

  #onResponse(response: Response): void {
    const call = this.#calls.get(response.id ?? "");
    if (!call || !this.#sent.delete(call)) return;
    if (response.error?.code === "ERROR_CODE_UNAVAILABLE") {
      call.deaths = 0;
      call.obstacle = response.error.message;
      this.#suspects.delete(call);
      const now = this.#clock.now();
      this.#paused.set(call, now + (now - call.madeAt) / 4);
    } else {
      this.#settle(call, response);
    }
    this.#advance();
  }

  #onEnd(daemon: Daemon, reason: string): void {
    this.#daemon = undefined;
    if (this.#state === "starting") {
      this.#state = "closed";
      clearInterval(this.#ticker);
      this.#started.reject(daemon.spawnError ?? new StartError(reason));
    }
    if (this.#state === "closed") return;

    for (const call of this.#sent) {
      call.deaths++;
      call.obstacle = reason;
      this.#unsent.add(call);
      if (call.deaths >= DEATHS_OF_A_CULPRIT) {
        this.#settle(call, new CrashError(`this request kills the daemon: ${reason}`));
      } else if (call.deaths >= DEATHS_OF_A_SUSPECT) {
        this.#suspects.add(call);
      }
    }
    this.#sent.clear();
    if (daemon.wasReady) {
      this.#pauseMs = 0;
    } else {
      this.#pauseMs = Math.min(Math.max(2 * this.#pauseMs, FIRST_PAUSE_MS), LONGEST_PAUSE_MS);
      this.#startFailure = reason;
    }
    this.#spawnAt = this.#clock.now() + this.#pauseMs;
    Promise.resolve({ reason, pending: this.#calls.size })
      .then(this.#options.onRestart)
      .catch((error) => process.emitWarning(`flagfall: onRestart failed: ${String(error)}`));
    if (this.#calls.size > 0) this.#advance();
  }

  #tick(): void {
    this.#clock.advance();
    const now = this.#clock.now();
    const { timeoutMs } = this.#options;
    const [oldest] = this.#calls.values();
    this.#daemon?.watch(now, oldest?.madeAt ?? now, Math.min(timeoutMs, LONGEST_SILENCE_MS));
    for (const call of this.#calls.values()) {
      if (now - call.madeAt < timeoutMs) break;
      const obstacle = this.#startFailure || call.obstacle;
      const message = `flagfall did not answer in ${timeoutMs} ms${obstacle && `; ${obstacle}`}`;
      this.#settle(call, new TimeoutError(message));
    }
    for (const [call, due] of this.#paused) {
      if (due > now) continue;
      this.#paused.delete(call);
      this.#unsent.add(call);
    }
    this.#advance();
  }
}
