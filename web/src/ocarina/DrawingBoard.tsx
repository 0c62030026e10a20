import examples from "examples:funciton/*.fnc";
import { useRef, useState } from "preact/hooks";

import { ask, type Request, type Trouble } from "../engine/ask";
import { useAnswer } from "../engine/useAnswer";
import { Choice } from "../ui/Choice";
import { TroubleNotice } from "../ui/TroubleNotice";
import { Working } from "../ui/Working";
import { loadEdits, saveEdit } from "./edits";
import { useWords } from "./words";

const inputs = { songbook: "sst", greeting: "Link", triangle: "100", lambda: "12" };
type Name = keyof typeof inputs;

// No keyboard has these.
const pieces = Array.from("─│┌┐└┘├┤┬┴┼═║╔╗╚╝╟╢╤╧╓╖╙╜╒╕╘╛");

function selectCharacter(area: HTMLTextAreaElement, line: number, column: number): void {
  const lines = area.value.split("\n");
  const before = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  const characters = Array.from(lines[line - 1] ?? "");
  const offsetOf = (count: number) => before + characters.slice(0, count).join("").length;
  area.focus();
  area.setSelectionRange(offsetOf(column - 1), offsetOf(column));
}

export function DrawingBoard({ songbook }: { songbook: string }) {
  const words = useWords();
  const [{ edits, damaged }, setKept] = useState(loadEdits);
  const [name, setName] = useState<Name>("songbook");
  const [input, setInput] = useState(inputs.songbook);
  const [request, setRequest] = useState<Request<"funciton">>();
  const [replaced, setReplaced] = useState<string>();
  const [repairTrouble, setRepairTrouble] = useState<Trouble>();
  const [saved, setSaved] = useState(true);
  const run = useAnswer("funciton", request);
  const area = useRef<HTMLTextAreaElement>(null);

  const original = name === "songbook" ? songbook : (examples[name] ?? "");
  const drawing = edits[name] ?? original;

  /** `before` is what Undo brings back: the browser cannot undo what a button did. */
  const edit = (text: string, before?: string) => {
    setKept((kept) => ({ ...kept, edits: { ...kept.edits, [name]: text } }));
    setSaved(saveEdit(name, text));
    setReplaced(before);
    setRepairTrouble(undefined);
  };
  const choose = (other: Name) => {
    setName(other);
    setInput(inputs[other]);
    setRequest(undefined);
    setReplaced(undefined);
    setRepairTrouble(undefined);
  };
  const insert = (piece: string) => {
    if (!area.current) return;
    area.current.setRangeText(piece, area.current.selectionStart, area.current.selectionEnd, "end");
    edit(area.current.value, drawing);
  };
  const repair = async () => {
    const { reply, error } = await ask("repair", { drawing });
    if (area.current?.value !== drawing) return;
    if (reply) edit(reply.drawing, drawing);
    setRepairTrouble(error);
  };
  const start = (event: Event) => {
    event.preventDefault();
    setRepairTrouble(undefined);
    setRequest({ drawing, input });
    run.again();
  };

  const trouble = repairTrouble ?? run.error;
  const { line, column } = trouble && "line" in trouble ? trouble : { line: null, column: null };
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
      <TroubleNotice trouble={trouble} again={run.again} />
      {line !== null && (
        <p>
          <button onClick={() => area.current && selectCharacter(area.current, line, column ?? 1)}>
            {words.showPlace}
          </button>
        </p>
      )}
      <div class="field">
        <span>{words.output}</span>
        <output class="ocarina-output" aria-label={words.output}>
          {request && !run.running && !trouble && run.reply?.output}
        </output>
      </div>
    </section>
  );
}
