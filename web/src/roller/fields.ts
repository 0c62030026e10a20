// What the user has typed, and what it asks the engine for.
import type { Dialect, RollRequest } from "../engine/routes";

export const ranges = { dice: [1, 20], sides: [2, 100], seed: [0, 4_294_967_295] } as const;
export type NumberName = keyof typeof ranges;

export interface Fields extends Record<NumberName, string> {
  /** Unless it is blank, it is rolled instead of `dice` and `sides`. */
  notation: string;
  dialect: Dialect;
}

export const opening: Fields = { dice: "2", sides: "6", seed: "1", notation: "", dialect: "default" };

// Unicode keeps each script's digits in a run from zero to nine.
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}

/** Reads any script's digits, grouped in threes or as in India. "1,5" may be a decimal, so it is refused. */
export function numberIn(fields: Fields, name: NumberName): number | undefined {
  const text = fields[name]
    .replace(/\p{Cf}/gu, "")
    .trim()
    .replace(/\p{Nd}/gu, asciiDigit)
    .replace(/[\s_'’٬]/g, ",");
  if (!/^(\d+|[1-9]\d{0,2}(,\d{2,3})*,\d{3})$/.test(text)) return undefined;
  const value = Number(text.replaceAll(",", ""));
  const [least, most] = ranges[name];
  return value >= least && value <= most ? value : undefined;
}

export const usesNotation = ({ notation }: Fields): boolean => notation.trim() !== "";

export function requestFor(fields: Fields): RollRequest | undefined {
  const seed = numberIn(fields, "seed");
  if (seed === undefined) return undefined;
  if (usesNotation(fields)) return { notation: fields.notation, dialect: fields.dialect, seed };
  const [dice, sides] = [numberIn(fields, "dice"), numberIn(fields, "sides")];
  return dice && sides ? { notation: `${dice}d${sides}`, seed } : undefined;
}
