// Usage: node dev.mjs [PORT]
// Serves the page as its sources are now, in front of the engine of WAYS (../build/ways): no relinking.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { watch } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, request } from "node:http";
import { basename, extname, join } from "node:path";
import { fileURLToPath } from "node:url";

import { bundle } from "./build.mjs";

const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const built = fileURLToPath(new URL("../build/", import.meta.url));
const sources = fileURLToPath(new URL("src", import.meta.url));
const folder = join(built, "dev");

const ways = spawn(process.env.WAYS ?? join(built, "ways"), ["serve", "--port", "0"], {
  stdio: ["ignore", "pipe", "inherit"],
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => ways.kill());
ways.on("exit", () => process.exit());
const engine = /http:\S+/.exec(String(await once(ways.stdout, "data")))[0];

function forward(asked, answer) {
  const headers = { accept: asked.headers.accept ?? "*/*" };
  const onward = request(new URL(asked.url, engine), { method: "POST", headers }, (reply) =>
    reply.pipe(answer.writeHead(reply.statusCode, reply.headers)),
  );
  onward.on("error", () => answer.destroy());
  answer.on("close", () => onward.destroy());
  asked.pipe(onward);
}

async function sendFile(asked, answer) {
  const file = basename(asked.url.split("?")[0]) || "index.html";
  try {
    const bytes = await readFile(join(folder, file));
    answer.writeHead(200, { "content-type": types[extname(file)] ?? "text/plain" }).end(bytes);
  } catch (error) {
    answer.writeHead(404, { "content-type": "text/plain" }).end(error.message);
  }
}

// Editors save in several steps.
let pending;
watch(sources, { recursive: Number.parseInt(process.versions.node) >= 20 }, () => {
  clearTimeout(pending);
  pending = setTimeout(() => bundle(folder).catch(() => {}), 50); // esbuild has printed the cause
});
await bundle(folder);
const server = createServer((asked, answer) =>
  (asked.url.startsWith("/api/") ? forward : sendFile)(asked, answer),
);
server.listen(Number(process.argv[2] ?? 0), "127.0.0.1", () =>
  console.log(`http://127.0.0.1:${server.address().port}/`),
);
