declare const createModule: typeof import("../../../tools/clients/typescript/src/wasm-module.js").createModule;
