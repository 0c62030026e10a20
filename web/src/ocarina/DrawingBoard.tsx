import examples from "examples:funciton/*.fnc";
import { useRef, useState } from "preact/hooks";

import { type Answer, ask, type Request } from "../engine/ask";
import { useAnswer } from "../engine/useAnswer";
import { selectPlace } from "../ui/caret";
import { Choice } from "../ui/Choice";
import { TroubleNotice, Warnings } from "../ui/TroubleNotice";
import { Working } from "../ui/Working";
import { loadEdits, saveEdit } from "./edits";
import { useWords } from "./words";

const inputs = { songbook: "sst", greeting: "Link", triangle: "100", lambda: "12" };
type Name = keyof typeof inputs;

// No keyboard has these.
const pieces = Array.from("─│┌┐└┘├┤┬┴┼═║╔╗╚╝╟╢╤╧╓╖╙╜╒╕╘╛");

// By drawing, what Undo brings back: the browser cannot undo what a button did. It outlives the page.
const replacedTexts = new Map<Name, string | undefined>();

export function DrawingBoard({ songbook }: { songbook: string }) {
  const words = useWords();
  const [{ edits, damaged, saved }, setKept] = useState(loadEdits);
  const [name, setName] = useState<Name>("songbook");
  const [input, setInput] = useState(inputs.songbook);
  const [request, setRequest] = useState<Request<"funciton">>();
  const [repaired, setRepaired] = useState<Answer<"repair">>();
  const run = useAnswer("funciton", request);
  const area = useRef<HTMLTextAreaElement>(null);

  const original = name === "songbook" ? songbook : (examples[name] ?? "");
  const drawing = edits[name] ?? original;
  const replaced = replacedTexts.get(name);

  const edit = (text: string, before?: string) => {
    const saved = saveEdit(name, text);
    setKept((kept) => ({ ...kept, saved, edits: { ...kept.edits, [name]: text } }));
    replacedTexts.set(name, before);
    setRepaired(undefined);
  };
  const choose = (other: Name) => {
    setName(other);
    setInput(inputs[other]);
    setRequest(undefined);
    setRepaired(undefined);
  };
  const insert = (piece: string) => {
    if (!area.current) return;
    area.current.setRangeText(piece, area.current.selectionStart, area.current.selectionEnd, "end");
    edit(area.current.value, drawing);
  };
  const repair = async () => {
    const answer = await ask("repair", { drawing });
    if (area.current?.value !== drawing) return;
    if (answer.reply && answer.reply.drawing !== drawing) edit(answer.reply.drawing, drawing);
    setRepaired(answer);
  };
  const start = (event: Event) => {
    event.preventDefault();
    setRepaired(undefined);
    setRequest({ drawing, input });
    run.again();
  };

  const goTo = (line: number, column: number) =>
    area.current && selectPlace(area.current, line, column, column + 1);

  const trouble = repaired?.error ?? run.error;
  return (
    <section class="card stack">
      <header>
        <h2>{words.funciton}</h2>
        <p class="faint">{words.aboutFunciton}</p>
      </header>
      <div class="row ocarina-heading">
        <Choice label={words.example} hideLabel options={words.examples} value={name} onChange={choose} />
        <div class="row">
          <button
            aria-disabled={replaced === undefined}
            onClick={() => replaced !== undefined && edit(replaced)}
          >
            {words.undo}
          </button>
          <button title={words.aboutRepair} onClick={() => void repair()}>
            {words.repair}
          </button>
          <button onClick={() => drawing !== original && edit(original, drawing)}>{words.reset}</button>
        </div>
      </div>
      {damaged && <p class="notice">{words.damaged}</p>}
      {!saved && <p class="notice">{words.unsaved}</p>}
      <textarea
        ref={area}
        class="code ocarina-drawing"
        aria-label={words.drawing}
        rows={22}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        value={drawing}
        onInput={(event) => edit(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && start(event)}
      />
      <details>
        <summary>{words.pieces}</summary>
        <div class="row ocarina-pieces">
          {pieces.map((piece) => (
            <button key={piece} onClick={() => insert(piece)}>
              {piece}
            </button>
          ))}
        </div>
      </details>
      <form class="row ocarina-run" onSubmit={start}>
        <label class="field">
          <span>{words.input}</span>
          <input
            value={input}
            autocapitalize="off"
            onInput={(event) => setInput(event.currentTarget.value)}
          />
        </label>
        <button class="primary">{words.run}</button>
      </form>
      <Working {...run} />
      <TroubleNotice trouble={trouble} again={run.again} goTo={goTo} />
      {/* A warning’s column is that of the drawing before its repair. */}
      <Warnings
        warnings={repaired?.reply?.warnings}
        goTo={(line) => area.current && selectPlace(area.current, line, 1)}
      />
      <div class="field">
        <span>{words.output}</span>
        <output class="ocarina-output" aria-label={words.output}>
          {request && !run.running && !trouble && run.reply?.output}
        </output>
      </div>
    </section>
  );
}
