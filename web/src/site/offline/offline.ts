// The service worker. It keeps a deployment whole or not at all, and serves it without the network.
import { entries, files, version } from "site:deployment";

declare const self: ServiceWorkerGlobalScope;

// Several sites may share an origin, and with it the names of caches.
const { scope } = self.registration;
const family = `ways ${scope} `;
const cacheName = family + version;

async function download(name: string, integrity?: string) {
  const response = await fetch(name, { cache: "no-cache", integrity });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  // A copy, since a browser will not navigate to a stored response that was redirected.
  return new Response(await response.blob(), {
    headers: { "Content-Type": response.headers.get("Content-Type") ?? "" },
  });
}

// Some hosts add to HTML, so this file is known by what it names and not by its hash.
async function downloadIndex() {
  const response = await download("index.html");
  const text = await response.clone().text();
  if (!entries.every((name) => text.includes(name))) throw new Error("index.html is of another deployment");
  return response;
}

async function install() {
  const downloads = await Promise.all([
    downloadIndex().then((response) => ["index.html", response] as const),
    ...Object.entries(files).map(async ([name, hash]) => [name, await download(name, hash)] as const),
  ]);
  const cache = await caches.open(cacheName);
  await Promise.all(downloads.map(([name, response]) => cache.put(name, response)));
  await self.skipWaiting();
}

const otherCaches = async () =>
  (await caches.keys()).filter((name) => name.startsWith(family) && name !== cacheName);

// The deployment before this one stays, for a page that is still loading it.
async function activate() {
  await Promise.all((await otherCaches()).slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function find(name: string) {
  for (const cache of [cacheName, ...(await otherCaches())]) {
    const response = await caches.match(scope + name, { cacheName: cache });
    if (response) return response;
  }
  return undefined;
}

// A browser would go on showing a site that was taken down, in place of whatever now has its address.
async function leaveIfWithdrawn() {
  const { status } = await fetch(self.location.href, { cache: "no-cache" });
  if (status === 404 || status === 410) await self.registration.unregister();
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const name = request.url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
  if (name.includes("/")) return;
  const stored = find(name).catch(() => undefined);
  event.respondWith(stored.then((response) => response ?? fetch(request)));
  if (name === "index.html") event.waitUntil(leaveIfWithdrawn().catch(() => undefined));
});
