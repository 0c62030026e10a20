// What a chart shows, apart from how it is drawn.
import type { Outcome, Output, View } from "../engine/routes";
import { colourOf } from "./colours";
import { abridged } from "../ui/numerals";
import { type Chance, chancesOf, rowsFor, unionOf } from "./outcomes";
import { withoutTails } from "./tails";

export interface Series {
  /** Tells it from a namesake, and lasts while the program is edited. */
  key: string;
  name: string;
  colour: string;
  /** The probability at each place of the plot. */
  heights: (number | null)[];
  chanceAt: (place: number) => Chance;
}

export interface Plot {
  /** Ascending whole numbers. */
  positions: number[];
  /** What the positions are: the outcomes themselves, or only the ranks of outcomes or of outputs. */
  axis: "outcomes" | "ranks" | "outputs";
  view: View;
  labelAt: (place: number) => string;
  series: Series[];
  /** It has long thin tails, which it leaves out unless it is `whole`. */
  tails?: boolean;
  /** The place of the marked outcome. */
  marked?: number;
}

export const mostCharted = 200;
// As in an exported chart.
const mostTransposed = 13;
// Beyond these, bars drawn to scale are too thin to see, or too far out for a double to place.
const widestMeanGap = 25;
const farthest = 1e12;

export function plotOf(all: Output[], view: View, whole: boolean, mark?: Outcome): Plot {
  const outputs = all.slice(0, mostCharted);
  const union = unionOf(outputs);
  const columns = outputs.map((output) => ({ output, rows: rowsFor(output, union, view) }));

  if (view === "transposed" && outputs.length > 1 && union.length <= mostTransposed) {
    const series = union.map((outcome, index): Series => {
      const chances = columns.map(({ output, rows }) => ({ output, view, row: rows[index] ?? -1 }));
      return {
        key: `outcome ${outcome}`,
        name: abridged(outcome),
        colour: colourOf(index, union.length),
        heights: chances.map(({ output, row }) => output.exactly.probability[row] ?? 0),
        chanceAt: (place) => chances[place] as Chance,
      };
    });
    const labelAt = (place: number) => outputs[place]?.name ?? "";
    return { positions: [...outputs.keys()], axis: "outputs", view, labelAt, series };
  }

  const bulk = withoutTails(outputs, union, mark);
  const [from, to] = (!whole && bulk) || [0, union.length];
  const charted = union.slice(from, to);
  const series = columns.map(({ output, rows: allRows }, index): Series => {
    const rows = allRows.subarray(from, to);
    const { probability } = chancesOf(output, view);
    return {
      key: `${index} ${output.name}`,
      name: output.name,
      colour: colourOf(index, all.length),
      heights: Array.from(rows, (row) => (row < 0 ? null : (probability[row] ?? null))),
      chanceAt: (place) => ({ output, view, row: rows[place] ?? -1 }),
    };
  });
  const [low, high] = [Number(charted[0] ?? 0), Number(charted.at(-1) ?? 0)];
  const toScale = Math.max(-low, high) < farthest && high - low <= widestMeanGap * charted.length;
  return {
    positions: toScale ? charted.map(Number) : [...charted.keys()],
    axis: toScale ? "outcomes" : "ranks",
    view,
    tails: bulk !== undefined,
    marked: mark === undefined ? undefined : charted.indexOf(mark),
    labelAt: (place) => abridged(charted[place] ?? ""),
    series,
  };
}
