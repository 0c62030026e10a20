import { useLayoutEffect, useRef } from "preact/hooks";

import type { PrizesReply } from "../../engine/routes";
import { useWords } from "./words";

// The multipliers at which a cell's shade deepens.
const shades = [1, 2, 4];

export function PrizeTable({ rules, marked }: { rules: PrizesReply; marked?: number[] }) {
  const words = useWords();
  const frame = useRef<HTMLDivElement>(null);
  const [rows = [], columns = []] = rules.reels.map(({ symbols }) => symbols);

  useLayoutEffect(() => {
    // Not scrollIntoView, which would take the page away from the reels.
    const cell = frame.current?.querySelector<HTMLElement>("[aria-current]");
    if (cell) frame.current?.scrollTo(cell.offsetLeft - frame.current.clientWidth / 2, 0);
  }, [marked]);

  return (
    <section class="card stack">
      <h2>{words.prizes(words.curves[rules.curve] ?? rules.curve)}</h2>
      <p class="faint">{words.prizesKey}</p>
      <div class="reels-scroll" ref={frame} tabIndex={0} role="group" aria-label={words.multipliers}>
        <table class="reels-prizes">
          <thead>
            <tr>
              <td />
              {columns.map((symbol) => (
                <th key={symbol} scope="col">
                  {symbol}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((symbol, row) => (
              <tr key={symbol}>
                <th scope="row">{symbol}</th>
                {rules.prizes.slice(row * columns.length, (row + 1) * columns.length).map((prize, column) => (
                  <td
                    key={column}
                    data-shade={shades.filter((least) => Number(prize.rounded) >= least).length}
                    aria-current={(marked?.[0] === row && marked[1] === column) || undefined}
                    title={`${words.score} ${prize.score} · ${prize.multiplier}`}
                  >
                    {prize.rounded}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
