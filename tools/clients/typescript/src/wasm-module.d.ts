// What tools/wasm writes as wasm-module.js. A number is an address in the module's memory.

export interface Module {
  HEAPU8: Uint8Array;
  UTF8ToString(text: number): string;
  stringToNewUTF8(text: string): number;
  _malloc(size: number): number;
  _free(address: number): void;

  // adjudicator/capi/flagfall.h
  _flagfall_new(options: number): number;
  _flagfall_new_error(): number;
  _flagfall_call_json(engine: number, request: number): number;
  _flagfall_release(response: number): void;

  // adjudicator/web/exports.cc
  _flagfall_page_read(text: number, variant: number): number;
  _flagfall_page_evidence(fen: number, variant: number, analysis: number): number;
  _flagfall_page_begin(name: number, corrects: number): void;
  _flagfall_page_add(bytes: number, size: number, ends: number): void;
  _flagfall_page_work(): number;
  _flagfall_page_output(): number;
  _flagfall_page_progress(): number;
}

export interface ModuleOptions {
  wasmBinary?: Uint8Array;
  instantiateWasm?(imports: any, receive: (instance: unknown) => void): void;
}

export function createModule(options: ModuleOptions): Promise<Module>;

/** The WebAssembly itself, in base64. */
export const binary: string;
