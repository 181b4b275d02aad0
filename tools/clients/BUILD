exports_files(["typescript/src/wasm-module.d.ts"])
