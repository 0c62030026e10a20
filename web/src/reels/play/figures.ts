// How the engine's exact numbers are written on the page.
import type { Count, Ratio } from "../../engine/routes";

export const grouped = (count: Count) => BigInt(count).toLocaleString("en").replace("-", "−");
export const signed = (count: Count) => (BigInt(count) > 0n ? "+" : "") + grouped(count);

/** The first four decimals, with an ellipsis where more follow. */
export function decimal(ratio: Ratio, scale = 1n): string {
  const [above = 0n, below = 1n] = ratio.split("/").map(BigInt);
  const scaled = above * scale * 10_000n;
  const digits = String(scaled / below).padStart(5, "0");
  const text = `${digits.slice(0, -4)}.${digits.slice(-4)}`;
  return scaled % below ? `${text}…` : text.replace(/\.?0+$/, "");
}

export const percent = (ratio: Ratio) => `${decimal(ratio, 100n)}%`;
