import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function findChromium() {
  // The headless shell opens a page in little more than half the time.
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const found = names
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
  if (!found) throw new Error("Chromium is not on PATH; install it, or name it in CHROMIUM");
  return found;
}

export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? findChromium(),
  args: ["--disable-gpu", "--disable-quic"],
};
