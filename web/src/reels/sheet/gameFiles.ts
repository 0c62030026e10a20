import { longestFile, readText } from "../../ui/files";
import type { Game } from "./shelf";

export interface Refusal {
  name: string;
  cause: "long" | "unreadable";
}

/** Sorts what was opened or dropped into game files and strips files. */
export async function readFiles(files: File[]) {
  const games: [string, string][] = [];
  const strips: [string, string][] = [];
  const refusals: Refusal[] = [];
  for (const file of files) {
    const { name } = file;
    if (file.size > longestFile) {
      refusals.push({ name, cause: "long" });
      continue;
    }
    const text = await readText(file).catch(() => undefined);
    if (text === undefined || text.includes("\0")) refusals.push({ name, cause: "unreadable" });
    else if (/\.toml$/i.test(name) || /^[ \t]*(format|kind)[ \t]*=/m.test(text)) games.push([name, text]);
    else strips.push([name, text]);
  }
  return { games, strips: Object.fromEntries(strips), refusals };
}

/** A browser tells only a file's name, so it stands for every quoted path that ends in that name. */
export function filesByPath({ text, files }: Game): Record<string, string> {
  const byName = new Map(Object.entries(files));
  const byPath = new Map(byName);
  for (const [, basic, literal = ""] of text.matchAll(/=[ \t]*(?:"([^"\n]*)"|'([^'\n]*)')/g)) {
    const path = basic?.replaceAll("\\\\", "\\") ?? literal;
    const cells = byName.get(path.split(/[/\\]/).at(-1) ?? path);
    if (cells !== undefined) byPath.set(path, cells);
  }
  return Object.fromEntries(byPath);
}
