// How the engine's numbers are written on the page.
import type { Outcome } from "../engine/routes";

// Every 64-bit number is shown whole.
const mostDigits = 20;

export const isLong = (text: Outcome): boolean =>
  String(text).length > mostDigits && abridged(text) !== String(text);

/** Cuts the middle out of each long number in `text`. */
export const abridged = (text: Outcome): string =>
  String(text).replace(/\d+/g, (digits) =>
    digits.length > mostDigits ? `${digits.slice(0, 6)}…${digits.slice(-6)}` : digits,
  );

export const grouped = (count: Outcome): string => BigInt(count).toLocaleString("en").replace("-", "−");

// Unlike toFixed, it rounds 1.005 up, as the engine's reports do.
const twoPlaces = new Intl.NumberFormat("en", {
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
  useGrouping: false,
});

/** A mean or a deviation, without digits that a double does not hold. */
export function statistic(value: number | null): string {
  if (value === null) return "–";
  return Math.abs(value) < 1e13
    ? twoPlaces.format(value).replace(/^-(?=0\.00$)/, "")
    : value.toExponential(5);
}
