import { type FileFault, readText } from "../../ui/files";
import type { Game } from "./shelf";

export interface Refusal {
  name: string;
  cause: FileFault;
}

const isGameFile = (name: string, text: string) =>
  /\.toml$/i.test(name) || /^[ \t]*(format|kind)[ \t]*=/m.test(text);

/** Sorts what was opened or dropped into game files and strips files. */
export async function readFiles(files: File[]) {
  const games: [string, string][] = [];
  const strips: [string, string][] = [];
  const refusals: Refusal[] = [];
  for (const file of files) {
    const { name } = file;
    const read = await readText(file);
    if ("fault" in read) refusals.push({ name, cause: read.fault });
    else (isGameFile(name, read.text) ? games : strips).push([name, read.text]);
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
