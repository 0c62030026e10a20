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

export function loadEdits(): { edits: Edits; damaged: boolean } {
  const { state, value } = load(form);
  return { edits: value?.drawings ?? {}, damaged: state === "damaged" };
}

/** Reads again first, since another tab may have saved another drawing. */
export const saveEdit = (name: string, text: string): boolean =>
  save(form, { drawings: { ...loadEdits().edits, [name]: text } });
