import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const DAEMONS: Record<string, string> = {
  "darwin-arm64": "macos-arm64/flagfall",
  "linux-arm64": "linux-aarch64/flagfall",
  "linux-x64": "linux-x86_64/flagfall",
  "win32-x64": "windows-x86_64/flagfall.exe",
};

/** The one in this package, or else the one on the PATH. */
export function defaultBinary(): string {
  const name = DAEMONS[`${process.platform}-${process.arch}`];
  // A bundler may leave the module with no address of its own.
  if (!name || !import.meta.url?.startsWith("file:")) return "flagfall";
  const path = fileURLToPath(new URL(`../../daemons/${name}`, import.meta.url));
  return existsSync(path) ? path : "flagfall";
}
