// The user's versions of the drawings, by the name of the drawing that each started from.
import { type Form, load, save } from "../shell/storage";

export type Edits = Record<string, string>;

const form: Form<{ drawings: Edits }> = {
  key: "ways.drawings",
  version: 1,
  read({ drawings }) {
    if (typeof drawings !== "object" || drawings === null) return undefined;
    const whole = Object.values(drawings).every((text) => typeof text === "string");
    return whole ? { drawings: drawings as Edits } : undefined;
  },
};

// What storage refused. It outlives the page, so that a visit to another one loses nothing.
let unsaved: Edits = {};

export function loadEdits(): { edits: Edits; damaged: boolean; saved: boolean } {
  const { state, value } = load(form);
  const saved = Object.keys(unsaved).length === 0;
  return { edits: { ...value?.drawings, ...unsaved }, damaged: state === "damaged", saved };
}

/** Reads again first, since another tab may have saved another drawing. */
export function saveEdit(name: string, text: string): boolean {
  const saved = save(form, { drawings: { ...loadEdits().edits, [name]: text } });
  unsaved = saved ? {} : { ...unsaved, [name]: text };
  return saved;
}
