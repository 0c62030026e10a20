// Usage: node build/wasm/batch.mjs, which scripts/site bundles from this file
// Speaks the protocol of `ways run --batch` with the site's engine.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { startEngine } from "../src/site/engine";

const module = await WebAssembly.compile(readFileSync(new URL("engine.wasm", import.meta.url)));
let engine = await startEngine(module);
for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
  const { reply, spent } = engine("run", line, () => {});
  process.stdout.write(`${reply.trimEnd()}\n`);
  if (spent) engine = await startEngine(module);
}
