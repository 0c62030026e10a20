import { useMemo } from "preact/hooks";

import type { Output } from "../engine/routes";
import { ChanceCells, widthFor } from "./ChanceTable";
import { Grid } from "./Grid";
import { abridged } from "../ui/numerals";
import { Name } from "./Name";
import { compare, greatest } from "./outcomes";
import { useWords } from "./words";

/** The outputs side by side for each outcome. */
export function TransposedTable({ outputs }: { outputs: Output[] }) {
  const words = useWords();
  const { lines, full } = useMemo(
    () => ({
      lines: outputs
        .flatMap((output) => output.values.map((value, row) => ({ output, value, row })))
        .sort((a, b) => compare(a.value, b.value)),
      full: greatest(outputs.map((output) => greatest(output.exactly.probability))),
    }),
    [outputs],
  );
  const [first, last] = [lines[0], lines.at(-1)];
  if (!first || !last) return null;
  return (
    <Grid
      label={words.views.transposed}
      kind="transposed"
      variables={{
        "--outcome": widthFor([first.value, last.value]),
        "--name": `${greatest(outputs.map(({ name }) => (name.trim() || words.unnamed).length)) + 1}ch`,
      }}
      headings={[words.outcome, words.output, words.chance, words.exact]}
      count={lines.length}
      cells={(index, detail) => {
        const { output, value, row } = lines[index] ?? first;
        return (
          <>
            <span role="rowheader" data-repeated={lines[index - 1]?.value === value}>
              {abridged(value)}
            </span>
            <span role="rowheader">
              <Name name={output.name} />
            </span>
            <ChanceCells
              chance={{ output, view: "transposed", row }}
              full={full}
              colour="var(--accent)"
              detail={detail}
            />
          </>
        );
      }}
    />
  );
}
