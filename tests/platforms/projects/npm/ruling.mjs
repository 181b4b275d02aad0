import { Flagfall } from "flagfall";
import { Engine } from "flagfall/wasm";

const game = { fen: "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w" };
const sidecar = await Flagfall.start();
console.log((await sidecar.adjudicate(game)).result);
await sidecar.close();
console.log((await Engine.load()).request({ game, adjudicate: {} }).ruling.result);
