// The engine, in a worker. A search cannot hear a message, so it is stopped by ending the worker.

/**
 * @typedef {import("../../../tools/clients/typescript/src/messages.js").Request} EngineRequest
 * @typedef {import("../../../tools/clients/typescript/src/messages.js").Response} EngineResponse
 * @typedef {NonNullable<EngineResponse["ruling"]>} Ruling
 * @typedef {NonNullable<EngineResponse["analysis"]>} Analysis
 * @typedef {Required<NonNullable<EngineRequest["adjudicate"]>>} Adjudicate
 */
/**
 * What the engine makes of a pasted text.
 * @typedef {object} Reading
 * @property {string} variant
 * @property {string} fen Before the moves.
 * @property {string} [moves] In UCI, with spaces.
 * @property {string} position The FEN after the moves.
 * @property {string} start The FEN of the variant's start.
 * @property {string} text The game, written out again.
 * @property {"White" | "Black"} [loser]
 * @property {boolean} resigned
 * @property {boolean} moreGames
 */

/** What a call is rejected with if its answer is no longer wanted. */
class Stopped extends Error {}

/** The engine's own message about bad input. */
class Refusal extends Error {}

async function compileEngine() {
  const packed = byId("engine-binary");
  const text = atob(packed.textContent ?? "");
  packed.remove();
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; ++at) bytes[at] = text.charCodeAt(at);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** Serves one call at a time: a new one stops the one before. */
class WorkerEngine {
  #compiled = compileEngine();
  #script = URL.createObjectURL(
    new Blob([byId("engine-script").textContent ?? ""], { type: "text/javascript" }),
  );
  /** @type {Worker | undefined} */
  #worker;
  /** @type {((error: Error) => void) | undefined} Set during a call. */
  #reject;

  stop() {
    if (this.#reject) this.#fail(new Stopped());
  }

  /** Ends the worker, which is the only way to give its memory back. */
  release() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  /**
   * @param {EngineRequest} request
   * @returns {Promise<EngineResponse>}
   */
  async request(request) {
    return JSON.parse(await this.#call("request", JSON.stringify(request)));
  }

  /**
   * @param {string} text
   * @param {string} variant
   * @returns {Promise<Reading>}
   */
  async read(text, variant, moves = "") {
    return this.#parse(await this.#call("read", text, variant, moves));
  }

  /**
   * @param {Reading} game
   * @param {Partial<Analysis>} analysis
   * @returns {Promise<Evidence>}
   */
  async evidence({ position, variant }, { winner, line, proof }) {
    const analysis = JSON.stringify({ winner, line, proof });
    return this.#parse(await this.#call("evidence", position, variant, analysis));
  }

  /**
   * @param {File} file
   * @returns The report, as a page of its own.
   */
  async audit(file) {
    const reply = await this.#call("audit", file.name, file);
    this.release();
    return reply.startsWith("{") ? this.#parse(reply) : reply;
  }

  /** @param {string} reply */
  #parse(reply) {
    const parsed = JSON.parse(reply);
    if (parsed.error) throw new Refusal(parsed.error);
    return parsed;
  }

  /** @param {Error} error */
  #fail(error) {
    this.release();
    this.#reject?.(error);
    this.#reject = undefined;
  }

  /**
   * @param {string} name
   * @param {(string | Blob)[]} inputs
   * @returns {Promise<string>}
   */
  #call(name, ...inputs) {
    this.stop();
    return new Promise((resolve, reject) => {
      this.#reject = reject;
      const send = (/** @type {WebAssembly.Module} */ compiled) => {
        if (this.#reject !== reject) return;
        if (!this.#worker) (this.#worker = new Worker(this.#script)).postMessage(compiled);
        const worker = this.#worker;
        worker.onerror = ({ message }) => worker === this.#worker && this.#fail(new Error(message));
        worker.onmessage = ({ data }) => {
          if (worker !== this.#worker) return;
          if (data.failure) return this.#fail(new Error(data.failure));
          this.#reject = undefined;
          resolve(data.text);
        };
        worker.postMessage({ name, inputs });
      };
      this.#compiled.then(send).catch((error) => this.#fail(error));
    });
  }
}
