import "./sheet.css";

import { useMemo, useRef, useState } from "preact/hooks";

import type { Diagnostic } from "../../engine/routes";
import { useAnswer } from "../../engine/useAnswer";
import { Select } from "../../ui/Select";
import { TroubleNotice } from "../../ui/TroubleNotice";
import { Working } from "../../ui/Working";
import { Exports } from "./Exports";
import { filesByPath, readFiles, type Refusal } from "./gameFiles";
import { type Game, useShelf } from "./shelf";
import { Source } from "./Source";
import { Tables } from "./Tables";
import { useWords } from "./words";

const typingPauseInMilliseconds = 250;

const defines = (text: string, key: string) =>
  text
    .split(key)
    .slice(1)
    .some((rest) => /^["']?\s*=/.test(rest));

/** Puts the caret at a place, whose column counts code points. */
function jump(area: HTMLTextAreaElement, line: number, column: number): void {
  const lines = area.value.split("\n");
  const lineStart = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  const text = lines[line - 1] ?? "";
  const before = Array.from(text).slice(0, column - 1);
  area.setSelectionRange(lineStart + before.join("").length, lineStart + text.length, "backward");
  area.focus();
  area.scrollTop = (area.scrollHeight * (line - 0.5)) / lines.length - area.clientHeight / 2;
}

export function SheetView() {
  const words = useWords();
  const shelf = useShelf();
  const { place, game } = shelf;
  const area = useRef<HTMLTextAreaElement>(null);
  const [refusals, setRefusals] = useState<Refusal[]>([]);
  const [choice, setChoice] = useState<{ place: string; curve: string }>();

  const files = useMemo(() => filesByPath(game), [game]);
  // An edit may have taken the chosen curve away.
  const curve = choice?.place === place && defines(game.text, choice.curve) ? choice.curve : undefined;
  const empty = game.text.trim() === "";
  const request = empty ? undefined : { game: game.text, files, curve };
  const run = useAnswer("sheet", request, typingPauseInMilliseconds);
  const { reply, answered, error } = run;

  const open = async (opened: File[]) => {
    const read = await readFiles(opened);
    setRefusals(read.refusals);
    const add = (where: string, change: Partial<Game>) => {
      const old = shelf.gameAt(where);
      shelf.put(where, { text: "", ...old, ...change, files: { ...old?.files, ...read.strips } });
    };
    for (const [name, text] of read.games) add(`file:${name}`, { text });
    if (read.games.length === 0 && Object.keys(read.strips).length > 0) add(place, {});
  };

  const jumper = ({ line, column }: Diagnostic) =>
    line !== null && (
      <button onClick={() => area.current && jump(area.current, line, column ?? 1)}>
        {words.goTo(line)}
      </button>
    );

  return (
    <div
      class="reels-desk"
      onDragOver={(event) => {
        if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
      }}
      onDrop={(event) => {
        if (!event.dataTransfer?.files.length) return;
        event.preventDefault();
        void open([...event.dataTransfer.files]);
      }}
    >
      <Source shelf={shelf} area={area} refusals={refusals} open={(opened) => void open(opened)} />
      <div class="stack">
        <Working {...run} cancel={() => (run.cancel(), area.current?.focus())} />
        <TroubleNotice trouble={error} again={() => (run.again(), area.current?.focus())} />
        {error && "line" in error && error.line !== null && <div>{jumper(error)}</div>}
        <p class="unseen" role="status">
          {reply && !error && !empty && words.ready(reply.title)}
        </p>
        {empty && <p class="card faint">{words.empty}</p>}
        {reply && answered && !empty && (
          <section class="stack reels-sheet" aria-busy={run.running}>
            {error && <p class="faint">{words.stale}</p>}
            <header class="row reels-spread">
              <div lang="en">
                <h2>{reply.title}</h2>
                <p class="faint">{reply.subtitle}</p>
              </div>
              <div class="row">
                {reply.curves.length > 1 && (
                  <Select
                    label={words.curve}
                    options={Object.fromEntries(reply.curves.map((name) => [name, name]))}
                    value={curve ?? reply.curve}
                    onChange={(name) => setChoice({ place, curve: name })}
                  />
                )}
                <Exports request={answered} title={reply.title} />
              </div>
            </header>
            {reply.warnings?.map((warning, index) => (
              <div key={index} class="notice row reels-spread">
                <p>
                  <strong>{words.warning}:</strong> <span lang="en">{warning.message}</span>
                </p>
                {jumper(warning)}
              </div>
            ))}
            <Tables tables={reply.tables} />
          </section>
        )}
      </div>
    </div>
  );
}
