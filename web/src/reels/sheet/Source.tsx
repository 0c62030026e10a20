import type { RefObject } from "preact";
import { useState } from "preact/hooks";

import { OpenButton } from "../../ui/OpenButton";
import { Select } from "../../ui/Select";
import type { Refusal } from "./gameFiles";
import type { Game, useShelf } from "./shelf";
import { useWords } from "./words";

interface Props {
  shelf: ReturnType<typeof useShelf>;
  area: RefObject<HTMLTextAreaElement>;
  refusals: Refusal[];
  open: (files: File[]) => void;
}

/** The game file, and the ways to choose another. */
export function Source({ shelf, area, refusals, open }: Props) {
  const words = useWords();
  const { place, game } = shelf;
  const [discarded, setDiscarded] = useState<{ place: string; game: Game }>();
  const undoable =
    discarded && (discarded.place === place ? !shelf.changed : !shelf.places.includes(discarded.place));

  const nameOf = (where: string) => {
    const name = where.slice(where.indexOf(":") + 1);
    if (where === "own") return words.own;
    return where.startsWith("example:") ? words.example(name) : name;
  };
  const discardOrUndo = () => {
    if (undoable) shelf.put(discarded.place, discarded.game);
    else shelf.put(place);
    setDiscarded(undoable ? undefined : { place, game });
  };
  const edit = (text: string) => {
    setDiscarded(undefined);
    shelf.put(place, { ...game, text });
  };

  return (
    <section class="card stack reels-source">
      <div class="row">
        <Select
          label={words.game}
          options={Object.fromEntries(shelf.places.map((where) => [where, nameOf(where)]))}
          value={place}
          onChange={(where) => {
            setDiscarded(undefined);
            shelf.choose(where);
          }}
        />
        <OpenButton multiple onFiles={open}>
          {words.open}
        </OpenButton>
        {(undoable === true || shelf.changed) && (
          <button onClick={discardOrUndo}>{undoable ? words.undo : words.discard}</button>
        )}
      </div>
      <textarea
        ref={area}
        class="code"
        aria-label={words.gameFile}
        placeholder={words.paste}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        value={game.text}
        onInput={(event) => edit(event.currentTarget.value)}
      />
      {Object.keys(game.files).length > 0 && (
        <p>
          {words.strips}: <code>{Object.keys(game.files).join(", ")}</code>
        </p>
      )}
      <p class="faint">{words.drop}</p>
      {refusals.map(({ name, cause }) => (
        <p key={name} class="notice trouble" role="alert">
          {words[cause](name)}
        </p>
      ))}
      {shelf.notice && (
        <p class="notice" role="alert">
          {words[shelf.notice]}
        </p>
      )}
    </section>
  );
}
