// The static site on its host: offline, and from one deployment to the next.
import { fileURLToPath } from "node:url";

import { siteFiles } from "../site/build.mjs";
import { builtFiles, startHost } from "./host.mjs";
import { button, output, write } from "./odds.mjs";
import { test as base, expect } from "./workbench.mjs";

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern
  host: async ({}, use) => {
    const host = await startHost(builtFiles());
    await use(host);
    host.stop();
  },
  baseURL: ({ host }, use) => use(new URL("..", host.url).href),
});

const built = (path) => fileURLToPath(new URL(`../../build/${path}`, import.meta.url));

const deployment = (name) =>
  siteFiles(built("wasm"), built("wasm-tools/prefix/licences"), {
    banner: { js: `window.deployment = "${name}";` },
  });

async function visit(page, address) {
  await page.goto(address);
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
}

async function expectWorking(page, name) {
  await write(page, `output d2 named "${name}"`);
  await expect(output(page, name)).toBeVisible();
}

/** Looks for a new deployment, as a browser does after each visit, and gives what became of it. */
const update = (page) =>
  page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (worker.state !== "activated" && worker.state !== "redundant") {
      await new Promise((resolve) => (worker.onstatechange = resolve));
    }
  });

async function reloaded(page) {
  await page.reload();
  return page.evaluate(() => window.deployment);
}

test.describe("the site", { tag: "@site" }, () => {
  test("works offline after the first visit", async ({ page, host }) => {
    await visit(page, host.url);
    host.stop();
    for (const address of ["index.html#odds", "?from=elsewhere#odds"]) {
      await page.goto(host.url + address);
      await expectWorking(page, address);
    }
    await page.getByRole("link", { name: "Licences" }).click();
    for (const words of [
      "GNU LESSER GENERAL PUBLIC LICENSE",
      "==== preact ====",
      "==== @codemirror/view ====",
    ]) {
      await expect(page.locator("body")).toContainText(words);
    }
  });

  test("takes a new deployment only when all of it is there", async ({ page, host }) => {
    await visit(page, host.url);
    const [first, next] = [host.files, await deployment("next")];
    const script = [...next.keys()].find((name) => /^main-.*js$/.test(name));
    for (const [name, contents] of [
      [script, undefined],
      [script, next.get(script).slice(0, 1000)],
      ["index.html", first.get("index.html")],
    ]) {
      host.files = new Map([...next, [name, contents]]);
      await update(page);
      expect(await reloaded(page)).toBeUndefined();
      await expectWorking(page, "old");
    }
    host.files = next;
    await expect.poll(() => update(page).then(() => reloaded(page))).toBe("next");
    host.stop();
    expect(await reloaded(page)).toBe("next");
    await expectWorking(page, "new");
  });

  test("keeps two deployments, and leaves other sites' caches alone", async ({ page, context, host }) => {
    const neighbour = await context.newPage();
    await visit(neighbour, new URL("../ways-too/", host.url).href);
    await visit(page, host.url);
    for (const name of ["second", "third"]) {
      host.files = await deployment(name);
      await expect.poll(() => update(page).then(() => reloaded(page))).toBe(name);
    }
    const names = await page.evaluate(() => caches.keys());
    expect(names.map((name) => /\/games\/(.*)\//.exec(name)[1])).toEqual(["ways-too", "ways", "ways"]);
  });

  test("finds a new deployment by itself", async ({ page, host }) => {
    await visit(page, host.url);
    host.files = await deployment("next");
    // A browser looks a few seconds after the page has loaded.
    await expect.poll(() => reloaded(page), { intervals: [5000], timeout: 60_000 }).toBe("next");
  });

  test("gives way to whatever takes its address", async ({ page, host }) => {
    await visit(page, host.url);
    host.files = new Map([["index.html", "<title>Something else</title>"]]);
    await expect.poll(() => page.reload().then(() => page.title())).toBe("Something else");
  });

  test("says when the engine does not download, and tries again", async ({ page, host }) => {
    const whole = host.files;
    host.files = new Map([...whole].filter(([name]) => !name.endsWith(".wasm")));
    await page.goto(host.url);
    await expect(page.getByRole("alert")).toContainText("The engine cannot be reached");
    host.files = whole;
    await button(page, "Try again").click();
    await expect(output(page, "3d6")).toBeVisible();
  });

  test("says when the browser has no WebAssembly", async ({ page, host }) => {
    await page.addInitScript(() => delete window.WebAssembly);
    await page.goto(host.url);
    await expect(page.getByRole("alert")).toContainText("this browser cannot run the engine");
  });
});
