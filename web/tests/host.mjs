// A file host at its plainest: a sub-path, no special headers, and no MIME type for .wasm.
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";

const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const built = new URL("../../build/site/", import.meta.url);

export const builtFiles = () =>
  new Map(readdirSync(built).map((name) => [name, readFileSync(new URL(name, built))]));

/** Serves `host.files`, which a test may change, in every folder but the root. */
export async function startHost(files) {
  const host = { files };
  const server = createServer((asked, answer) => {
    const [, folder, file] = /^(.*)\/([^/?]*)/.exec(asked.url);
    const name = file || "index.html";
    const contents = folder && host.files.get(name);
    if (!contents) return answer.writeHead(404).end();
    answer.writeHead(200, { "content-type": types[extname(name)] ?? "text/plain" }).end(contents);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.url = `http://127.0.0.1:${server.address().port}/games/ways/`;
  host.stop = () => void server.close().closeAllConnections();
  return host;
}
