// The engine, in a worker. A search cannot hear a message, so it is stopped by ending the worker.

import { byId } from "../../report/page/common/dom.js";
/** @import * as Messages from "../../../tools/clients/typescript/src/messages.js" */
/** @import { Evidence } from "../../report/page/common/evidence.js" */
/** @import { Reading } from "./question.js" */

/** @typedef {AsyncGenerator<{ bytes: Uint8Array, ends: number, reach: string }>} Pieces */
/**
 * @typedef {object} Progress Of an audit.
 * @property {Blob} output New lines of findings, or more of the corrected PGN.
 * @property {string} head What precedes the findings in the report...
 * @property {string} tail ...and what follows them.
 * @property {boolean} hasEnded
 * @property {string} reach How far the input has been read, in words.
 */

/** What a call is rejected with if its answer is no longer wanted. */
export class Stopped extends Error {}

/** The engine's own message about bad input. */
export class Refusal extends Error {}

/**
 * The engine words its messages for a terminal, with bytes escaped and options to try.
 * @param {string} message
 */
export function forThePage(message) {
  const decoded = message.replace(/(\\x[0-9a-f]{2})+/g, (run) => {
    const bytes = Uint8Array.from(run.split("\\x").slice(1), (hex) => parseInt(hex, 16));
    return new TextDecoder().decode(bytes).replace(/\p{C}/gu, "\ufffd");
  });
  return decoded
    .replace(
      /the game can be read with --piece-letters \S+/,
      "write the pieces as K, Q, R, B and N",
    )
    .replace(/\\(["'])/g, "$1")
    .replace(/\\[nrt]/g, " ")
    .split("; ")
    .filter((clause, index) => index === 0 || !/--[a-z]|`/.test(clause))
    .join("; ");
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiledEngine;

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
export class WorkerEngine {
  #compiled = (compiledEngine ??= compileEngine());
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
   * @param {Messages.Request} request
   * @returns {Promise<Messages.Response>}
   */
  request(request) {
    return this.#call("request", JSON.stringify(request));
  }

  /**
   * @param {string} text
   * @param {string} variant
   * @returns {Promise<Reading>}
   */
  read(text, variant) {
    return this.#call("read", text, variant);
  }

  /**
   * @param {Reading} game
   * @param {Partial<Messages.Analysis>} analysis
   * @returns {Promise<Evidence>}
   */
  evidence({ position, variant }, { winner, line, proof }) {
    return this.#call("evidence", position, variant, JSON.stringify({ winner, line, proof }));
  }

  /**
   * @param {string} name
   * @param {Pieces} pieces
   * @param {AbortSignal} signal
   * @returns {AsyncGenerator<Progress>} After each piece.
   */
  async *audit(name, pieces, signal, { corrects = false } = {}) {
    await this.#call("begin", name, Number(corrects));
    for await (const { bytes, ends, reach } of pieces) {
      signal.throwIfAborted();
      yield { ...(await this.#call("feed", bytes, bytes.length, ends)), reach };
    }
  }

  /** @param {Error} error */
  #fail(error) {
    this.release();
    this.#reject?.(error);
    this.#reject = undefined;
  }

  /**
   * @param {string} name
   * @param {(string | Uint8Array | number)[]} inputs
   * @returns {Promise<any>}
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
          const reply = JSON.parse(data.text);
          // The error of a request is no text but a part of its response.
          if (typeof reply.error === "string") reject(new Refusal(forThePage(reply.error)));
          else resolve({ ...reply, output: data.output });
        };
        worker.postMessage({ name, inputs });
      };
      this.#compiled.then(send).catch((error) => this.#fail(error));
    });
  }
}
