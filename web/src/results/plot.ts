// What a chart shows, apart from how it is drawn.
import type { Output, View } from "../engine/routes";
import { colourOf } from "./colours";
import { abridged } from "../ui/numerals";
import { type Chance, chancesOf, rowsFor, signOf, unionOf } from "./outcomes";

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
  /** Stands before a label, in the cumulative views. */
  sign: string;
  labelAt: (place: number) => string;
  series: Series[];
}

export const mostCharted = 200;
// As in an exported chart.
const mostTransposed = 13;
// Beyond these, bars drawn to scale are too thin to see, or too far out for a double to place.
const widestMeanGap = 25;
const farthest = 1e12;

export function plotOf(all: Output[], view: View): Plot {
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
    return { positions: [...outputs.keys()], axis: "outputs", sign: "", labelAt, series };
  }

  const series = columns.map(({ output, rows }, index): Series => {
    const { probability } = chancesOf(output, view);
    return {
      key: `${index} ${output.name}`,
      name: output.name,
      colour: colourOf(index, all.length),
      heights: Array.from(rows, (row) => (row < 0 ? null : (probability[row] ?? null))),
      chanceAt: (place) => ({ output, view, row: rows[place] ?? -1 }),
    };
  });
  const [low, high] = [Number(union[0] ?? 0), Number(union.at(-1) ?? 0)];
  const toScale = Math.max(-low, high) < farthest && high - low <= widestMeanGap * union.length;
  return {
    positions: toScale ? union.map(Number) : [...union.keys()],
    axis: toScale ? "outcomes" : "ranks",
    sign: signOf(view),
    labelAt: (place) => abridged(union[place] ?? ""),
    series,
  };
}
