// Usage: WAYS=PROGRAM node bench/page.mjs redraw|scroll REPEATS
// Drives the page of `ways serve`, and prints as JSON its times in milliseconds and what it showed.
// bench/suites/page.py checks and reports them.
import { chromium } from "@playwright/test";

import { launchOptions } from "../tests/chromium.mjs";
import { editor } from "../tests/odds.mjs";
import startSite from "../tests/site.mjs";

const redrawsToARepeat = 20;
const framesToARepeat = 240;
// A brisk turn of the wheel: 4,800 pixels a second at 60 Hz.
const pixelsToAFrame = 80;

/** In the page: times each request for odds until the frame in which a canvas is next filled has been painted. */
function watchRedraws() {
  const send = fetch.bind(window);
  const { fill } = CanvasRenderingContext2D.prototype;
  let asked;
  window.fetch = (url, options) => {
    if (url === "api/odds") asked = { url, options, start: performance.now() };
    return send(url, options);
  };
  async function finish({ url, options, start }) {
    await new Promise(requestAnimationFrame);
    await scheduler.postTask(() => {}, { priority: "user-blocking" });
    const redraw = performance.now() - start;
    await new Promise(requestIdleCallback);
    const again = performance.now();
    await (await send(url, options)).text();
    window.onRedraw?.({ redraw, round_trip: performance.now() - again });
  }
  CanvasRenderingContext2D.prototype.fill = function (...path) {
    if (asked) finish(asked);
    asked = undefined;
    fill.apply(this, path);
  };
}

async function run(page, program) {
  await page.evaluate(() => void (window.redrawn = new Promise((done) => (window.onRedraw = done))));
  await editor(page).press("Control+a");
  await page.keyboard.insertText(program);
  return page.evaluate(() => window.redrawn);
}

const rowsOf = (table) =>
  [...table.querySelectorAll("[role=rowgroup] [role=row]")].map((row) =>
    [...row.children].slice(0, 2).map((cell) => cell.textContent),
  );

async function redraw(page, repeats) {
  const samples = [];
  for (let bonus = 0; bonus < repeats * redrawsToARepeat; bonus++) {
    const sides = 4 + 2 * (bonus % 3);
    const times = await run(page, `output 3d${sides} + ${bonus}`);
    const rows = await page.getByRole("grid").evaluate(rowsOf);
    const charted = await page.getByRole("slider").getAttribute("aria-valuetext");
    samples.push({ ...times, sides, bonus, rows, charted });
  }
  return samples;
}

/** In the page: scrolls to and fro. A frame is `blank` if a row at either edge of the window is missing. */
async function scrollThrough(table, { frames, step }) {
  const range = table.scrollHeight - table.clientHeight;
  const height = table.querySelector("[role=rowgroup] [role=row]").offsetHeight;
  const lacks = (y) => !table.querySelector(`[aria-rowindex="${Math.floor(y / height) + 2}"]`);
  const depth = table.clientHeight;
  const times = [];
  let [top, blank] = [0, 0];
  await new Promise(requestAnimationFrame);
  for (let frame = 0, last = performance.now(); frame < frames; frame++) {
    table.scrollTop = top = range - Math.abs(range - ((frame * step) % (2 * range)));
    await new Promise(requestAnimationFrame);
    const now = performance.now();
    times.push(now - last);
    last = now;
    if (lacks(top) || lacks(top + depth - 1)) blank++;
  }
  const { left, top: edge } = table.getBoundingClientRect();
  const seen = document.elementFromPoint(left + 20, edge + height / 2).closest("[role=row]");
  const shown = [...seen.children].slice(0, 2).map((cell) => cell.textContent);
  return { times, blank, row: Math.floor((top + height / 2) / height), shown };
}

async function scroll(page, repeats) {
  const idle = await page.evaluate(async () => {
    const stamps = [];
    while (stamps.length < 61) stamps.push(await new Promise(requestAnimationFrame));
    return stamps.slice(1).map((stamp, index) => stamp - stamps[index]);
  });
  const tables = [];
  for (const outcomes of [100, 10_000, 100_000]) {
    await run(page, `output d${outcomes}`);
    const table = page.getByRole("grid");
    await table.evaluate((box) => box.scrollIntoView({ block: "center" }));
    const plan = { frames: repeats * framesToARepeat, step: pixelsToAFrame };
    tables.push({ outcomes, ...(await table.evaluate(scrollThrough, plan)) });
  }
  return { idle, tables };
}

const measure = { redraw, scroll }[process.argv[2]];
const stopSite = await startSite();
let browser;
try {
  browser = await chromium.launch(launchOptions);
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, locale: "en-GB" });
  await page.addInitScript(watchRedraws);
  await page.goto(`${process.env.WAYS_URL}#odds`);
  await page.getByRole("slider").waitFor();
  await run(page, "output d2");
  console.log(JSON.stringify(await measure(page, Number(process.argv[3]))));
} finally {
  await browser?.close();
  stopSite();
}
