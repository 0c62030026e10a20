// How the engine's exact numbers are written on the page.
import type { Count, Ratio } from "../../engine/routes";
import { grouped } from "../../ui/numerals";

export const signed = (count: Count) => (BigInt(count) > 0n ? "+" : "") + grouped(count);

/** The first decimals, with an ellipsis where more follow. */
export function decimal(ratio: Ratio, places = 4, scale = 1n): string {
  const [above = 0n, below = 1n] = ratio.split("/").map(BigInt);
  const scaled = above * scale * 10n ** BigInt(places);
  const digits = String(scaled / below).padStart(places + 1, "0");
  const text = `${digits.slice(0, -places)}.${digits.slice(-places)}`;
  return scaled % below ? `${text}…` : text.replace(/\.?0+$/, "");
}

export const percent = (ratio: Ratio) => `${decimal(ratio, 4, 100n)}%`;
