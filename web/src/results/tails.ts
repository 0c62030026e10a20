// A long distribution may have nearly all of its chance in a small part of its range.
import type { Outcome, Output } from "../engine/routes";
import { compare } from "./outcomes";

// As in an exported chart.
const thinTail = 1e-4;
// Fewer outcomes than this are easily seen whole.
const fewestTrimmed = 40;

/** The first row at which the chance of that or less reaches `chance`; -1 for an empty die. */
const rowReaching = ({ at_most }: Output, chance: number) =>
  at_most.probability.findIndex((p) => p >= chance);

function bulkOf(output: Output): Outcome[] {
  const beyond = output.at_least.probability.findIndex((p) => p < thinTail);
  const ends = [output.values[rowReaching(output, thinTail)], output.values.at(beyond < 0 ? -1 : beyond - 1)];
  return ends.filter((end) => end !== undefined);
}

/** The part of `union` that holds `kept` and all but the thin tails, if it is much less than the whole. */
export function withoutTails(
  outputs: Output[],
  union: Outcome[],
  kept?: Outcome,
): [number, number] | undefined {
  const ends = [...outputs.flatMap(bulkOf), ...(kept === undefined ? [] : [kept])].sort(compare);
  const [from, to] = [union.indexOf(ends[0] ?? NaN), union.indexOf(ends.at(-1) ?? NaN) + 1];
  return from >= 0 && union.length >= fewestTrimmed && to - from <= (2 / 3) * union.length
    ? [from, to]
    : undefined;
}

/** The median's row, if the first `rows` of a table would show nothing but a thin tail. */
export const rowWorthSeeing = (output: Output, rows: number): number | undefined =>
  rowReaching(output, thinTail) >= rows ? rowReaching(output, 0.5) : undefined;
