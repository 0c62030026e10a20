import { useState } from "preact/hooks";

import type { SheetTable } from "../../engine/routes";
import { useWords } from "./words";

function Contents({ table }: { table: SheetTable }) {
  const words = useWords();
  const look = (column: number) => {
    const role = table.columns[column]?.role;
    return role === "detail" ? "reels-detail" : role;
  };
  return (
    <div class="stack">
      {table.charts.map(({ title, svg }) => (
        <div key={title} class="reels-scroll" lang="en" tabIndex={0} role="group" aria-label={title}>
          <img alt={title} src={`data:image/svg+xml,${encodeURIComponent(svg)}`} />
        </div>
      ))}
      <div class="reels-scroll" lang="en" tabIndex={0} role="group" aria-label={table.title}>
        <table class="figures">
          <thead>
            <tr>
              {table.columns.map(({ heading }, column) => (
                <th key={column} scope="col" class={look(column)}>
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, column) => (
                  <td key={column} class={look(column)}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {table.rows_left_out > 0 && <p class="faint">{words.leftOut(table.rows_left_out)}</p>}
      {table.note && (
        <p class="faint" lang="en">
          {table.note}
        </p>
      )}
    </div>
  );
}

/** A lengthy table is folded, and drawn only once it is opened. */
function Table({ table }: { table: SheetTable }) {
  const [open, setOpen] = useState(!table.lengthy);
  return (
    <details class="card reels-table" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <h3 lang="en">{table.title}</h3>
      </summary>
      {open && <Contents table={table} />}
    </details>
  );
}

export function Tables({ tables }: { tables: SheetTable[] }) {
  return (
    <>
      {tables.map((table) => (
        <Table key={`${table.title} ${String(table.lengthy)}`} table={table} />
      ))}
    </>
  );
}
