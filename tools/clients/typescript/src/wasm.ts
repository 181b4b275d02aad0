// The engine as WebAssembly, for Node and browsers on any system:
//
//   import { Engine } from "flagfall/wasm";
//   const engine = await Engine.load({ rules: "fide" });
//   const { ruling } = engine.request({ game: { fen }, adjudicate: {} });

import type { Request, Response } from "./messages.js";
import { binary, createModule, type Module } from "./wasm-module.js";

export type * from "./messages.js";

export type RuleBook = "lichess" | "lichess-exact" | "fide" | "uscf" | "chesscom";

export interface EngineOptions {
  /** The rule book for requests that name none; "lichess" by default. */
  rules?: RuleBook;
  /** A second book, whose ruling is added whenever its result is another. */
  shadowRules?: RuleBook;
  /** An independent checker must accept each proof of "unwinnable". */
  verify?: boolean;
  /** A search that needs more is cut short. The default is also the most, 1024. */
  memoryMb?: number;
}

// WebAssembly has 2 GB in all, and cannot recover from running out.
const MOST_MEMORY_MB = 1024;

function decodeBinary(): Uint8Array {
  const text = atob(binary);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; ++at) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** Each engine has a memory of its own, which goes when the engine is garbage collected. */
export class Engine {
  readonly #wasm: Module;
  readonly #engine: number;

  private constructor(wasm: Module, options: EngineOptions) {
    this.#wasm = wasm;
    const memoryMb = Math.min(options.memoryMb || MOST_MEMORY_MB, MOST_MEMORY_MB);
    this.#engine = this.#withJson({ ...options, memoryMb }, wasm._flagfall_new);
    if (!this.#engine) throw new Error(wasm.UTF8ToString(wasm._flagfall_new_error()));
  }

  /** Rejects if the options are wrong. Nothing is fetched: the package holds the engine. */
  static async load(options: EngineOptions = {}): Promise<Engine> {
    return new Engine(await createModule({ wasmBinary: decodeBinary() }), options);
  }

  /**
   * The daemon's response to the request; a bad one gets a response with `error`. It blocks for as
   * long as `maxNodes` and `deadlineMs` allow, so run long searches in a worker.
   */
  request(request: Request): Response {
    const wasm = this.#wasm;
    const reply = this.#withJson(request, (text) => wasm._flagfall_call_json(this.#engine, text));
    if (!reply) throw new RangeError("flagfall: out of memory");
    const response = wasm.UTF8ToString(reply);
    wasm._flagfall_release(reply);
    return JSON.parse(response) as Response;
  }

  #withJson(value: object, use: (text: number) => number): number {
    const text = this.#wasm.stringToNewUTF8(JSON.stringify(value) ?? "");
    try {
      return use(text);
    } finally {
      this.#wasm._free(text);
    }
  }
}
