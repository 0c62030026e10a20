// The games that a user has pasted, opened or edited. Each has its own place, so that none displaces another.
import stripsExamples from "examples:games/*.csv";
import gameExamples from "examples:games/*.toml";
import { useLayoutEffect, useState } from "preact/hooks";

import { type Form, load, onChange, save } from "../../shell/storage";

export interface Game {
  text: string;
  /** Strips files, by name. */
  files: Record<string, string>;
}

interface Shelf {
  /** A place: `own`, `example:NAME` or `file:NAME`. */
  chosen: string;
  games: Record<string, Game>;
}

export type ShelfNotice = "damaged" | "unsaved";

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const isGame = (game: unknown) =>
  isRecord(game) &&
  typeof game.text === "string" &&
  isRecord(game.files) &&
  Object.values(game.files).every((text) => typeof text === "string");

const form: Form<Shelf> = {
  key: "ways.game",
  version: 1,
  read: ({ chosen, games }) =>
    typeof chosen === "string" && isRecord(games) && Object.values(games).every(isGame)
      ? { chosen, games: games as Shelf["games"] }
      : undefined,
};

function example(text: string): Game {
  const files = Object.entries(stripsExamples).map(([name, cells]) => [`${name}.csv`, cells] as const);
  return { text, files: Object.fromEntries(files.filter(([name]) => text.includes(name))) };
}

const blank: Game = { text: "", files: {} };
const originals: Record<string, Game> = {
  own: blank,
  ...Object.fromEntries(
    Object.entries(gameExamples).map(([name, text]) => [`example:${name}`, example(text)]),
  ),
};

// Outlives the view, for the sake of a browser that keeps nothing.
let shelf: Shelf | undefined;
let notice: ShelfNotice | undefined;

function refresh(): Shelf {
  const { state, value } = load(form);
  if (state === "damaged") notice ??= "damaged";
  shelf ??= value ?? { chosen: "example:totient", games: {} };
  if (value && notice !== "unsaved") shelf = { chosen: shelf.chosen, games: value.games };
  return shelf;
}

export function useShelf() {
  const [{ chosen, games }, show] = useState(refresh);
  useLayoutEffect(() => onChange(form, () => show(refresh())), []);

  const keep = (changed: Shelf) => {
    notice = save(form, changed) ? undefined : "unsaved";
    show((shelf = changed));
  };
  /** Without a game, the place goes back to how it came. */
  const put = (where: string, game?: Game) => {
    const others = Object.entries(refresh().games).filter(([other]) => other !== where);
    keep({ chosen: where, games: Object.fromEntries(game ? [...others, [where, game]] : others) });
  };
  const all = { ...originals, ...games };
  const place = Object.hasOwn(all, chosen) ? chosen : "own";
  return {
    place,
    places: Object.keys(all),
    game: all[place] ?? blank,
    changed: place in games,
    notice,
    choose: (other: string) => keep({ ...refresh(), chosen: other }),
    put,
    /** A game of the same name may hold edits, so another text goes beside it, and shares its strips files. */
    openFile: (name: string, text: string, strips: Game["files"]) => {
      const { games } = refresh();
      let where = `file:${name}`;
      let files: Game["files"] = {};
      for (let count = 2; where in games; count++) {
        files = games[where]?.files ?? files;
        if (games[where]?.text === text) break;
        where = `file:${name} (${count})`;
      }
      put(where, { text, files: { ...files, ...strips } });
    },
    gameAt: (where: string) => refresh().games[where] ?? originals[where],
  };
}
