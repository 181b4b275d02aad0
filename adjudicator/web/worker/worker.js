// Runs the engine for arbiter/engine.js, off the page's thread. Emscripten's script precedes this.

/** @import { Module } from "../../../tools/clients/typescript/src/wasm-module.js" */

/** Searches stay within what a phone gives a page. */
const ENGINE_OPTIONS = JSON.stringify({ memoryMb: 256 });

/** @param {WebAssembly.Module} compiled */
async function startEngine(compiled) {
  const wasm = await createModule({
    instantiateWasm: (imports, receive) => receive(new WebAssembly.Instance(compiled, imports)),
  });
  return { wasm, engine: wasm._flagfall_new(wasm.stringToNewUTF8(ENGINE_OPTIONS)) };
}

/**
 * @param {Module} wasm
 * @param {string | Uint8Array | number} input
 * @returns Its address in the engine's memory, unless it is a number.
 */
function copyIn(wasm, input) {
  if (typeof input === "number") return input;
  if (typeof input === "string") return wasm.stringToNewUTF8(input);
  const address = wasm._malloc(input.length + 1);
  if (!address) throw new Error("out of memory");
  wasm.HEAPU8.set(input, address);
  return address;
}

/** @type {ReturnType<typeof startEngine>} */
let started;

/** @param {MessageEvent<WebAssembly.Module | { name: string, inputs: (string | Uint8Array | number)[] }>} event */
onmessage = async ({ data }) => {
  if (!("name" in data)) return void (started = startEngine(data));
  try {
    const { wasm, engine } = await started;
    /** @type {BlobPart[]} */
    const output = [];
    /** @type {Record<string, (...numbers: number[]) => number>} */
    const calls = {
      request: (request) => wasm._flagfall_call_json(engine, request),
      read: wasm._flagfall_page_read,
      evidence: wasm._flagfall_page_evidence,
      begin: (name, corrects) => {
        wasm._flagfall_page_begin(name, corrects);
        return wasm._flagfall_page_progress();
      },
      feed: (bytes, size, ends) => {
        wasm._flagfall_page_add(bytes, size, ends);
        for (let length; (length = wasm._flagfall_page_work()) >= 0;) {
          const start = wasm._flagfall_page_output();
          output.push(wasm.HEAPU8.slice(start, start + length));
        }
        return wasm._flagfall_page_progress();
      },
    };
    const inputs = data.inputs.map((input) => copyIn(wasm, input));
    const reply = calls[data.name](...inputs);
    if (!reply) throw new Error("out of memory");
    postMessage({ text: wasm.UTF8ToString(reply), output: new Blob(output) });
    wasm._flagfall_release(reply);
    inputs.forEach((address, at) => typeof data.inputs[at] === "number" || wasm._free(address));
  } catch (error) {
    postMessage({ failure: error instanceof Error ? error.message : String(error) });
  }
};
