// Runs the engine for arbiter/engine.js, off the page's thread. Emscripten's script precedes this.

/** @typedef {import("../../../tools/clients/typescript/src/wasm-module.js").Module} Module */

/** Searches stay within what a phone gives a page. */
const ENGINE_OPTIONS = JSON.stringify({ verify: true, memoryMb: 256 });

/** @param {WebAssembly.Module} compiled */
async function startEngine(compiled) {
  const wasm = await createModule({
    instantiateWasm: (imports, receive) => receive(new WebAssembly.Instance(compiled, imports)),
  });
  return { wasm, engine: wasm._flagfall_new(wasm.stringToNewUTF8(ENGINE_OPTIONS)) };
}

/**
 * @param {Module} wasm
 * @param {string | Blob} argument
 * @returns {Promise<number[]>} Its address in the engine's memory, and for a file its size.
 */
async function copyIn(wasm, argument) {
  if (typeof argument === "string") return [wasm.stringToNewUTF8(argument)];
  const address = argument.size < 2 ** 31 ? wasm._malloc(argument.size + 1) : 0;
  if (!address) throw new Error("the file is too large for this page; use `flagfall audit`");
  const reader = argument.stream().getReader();
  for (let at = address, part; (part = (await reader.read()).value); at += part.length) {
    wasm.HEAPU8.set(part, at);
  }
  return [address, argument.size];
}

/** @type {ReturnType<typeof startEngine>} */
let started;

/** @param {MessageEvent<WebAssembly.Module | { name: string, inputs: (string | Blob)[] }>} event */
onmessage = async ({ data }) => {
  if (!("name" in data)) return void (started = startEngine(data));
  try {
    const { wasm, engine } = await started;
    /** @type {Record<string, (...numbers: number[]) => number>} */
    const calls = {
      request: (request) => wasm._flagfall_call_json(engine, request),
      read: wasm._flagfall_page_read,
      evidence: wasm._flagfall_page_evidence,
      audit: wasm._flagfall_page_audit,
    };
    const inputs = await Promise.all(data.inputs.map((input) => copyIn(wasm, input)));
    const reply = calls[data.name](...inputs.flat());
    if (!reply) throw new Error("out of memory");
    postMessage({ text: wasm.UTF8ToString(reply) });
    wasm._flagfall_release(reply);
    for (const [address] of inputs) wasm._free(address);
  } catch (error) {
    postMessage({ failure: error instanceof Error ? error.message : String(error) });
  }
};
