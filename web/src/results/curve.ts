// Over outcomes that cannot happen, a chance is zero and a cumulative chance is level. A straight line across
// them would say otherwise.
import type { Plot, Series } from "./plot";

export type Point = [position: number, height: number];

/** The corners of a series' line; undefined if it has no gap as wide as `narrowest`. */
export function curveAcrossGaps({ positions, view }: Plot, { heights }: Series, narrowest: number) {
  const own = positions.filter((_, place) => heights[place] !== null);
  const steps = own.slice(1).map((position, index) => position - (own[index] ?? 0));
  // A die whose faces count in tens has no gaps.
  const even = view !== "at-least" && view !== "at-most" && own.length > 2;
  const stride = even ? steps.reduce((a, b) => Math.min(a, b)) : 1;
  if (!steps.some((step) => step >= Math.max(2 * stride, narrowest))) return undefined;

  const curve: Point[] = [];
  positions.forEach((position, place) => {
    const height = heights[place] ?? null;
    if (height === null) return;
    const [previous, before] = curve.at(-1) ?? [position, height];
    if (position - previous >= 2 * stride) {
      const level = view === "at-least" ? height : view === "at-most" ? before : 0;
      curve.push([previous + stride, level], [position - stride, level]);
    }
    curve.push([position, height]);
  });
  return curve;
}
