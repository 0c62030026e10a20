import { useEffect, useRef, useState } from "preact/hooks";

import type { Song } from "../engine/routes";
import { type PageProps, rewritePlace } from "../shell/place";
import { Choice } from "../ui/Choice";
import { Staff } from "./Staff";
import { play } from "./tone";
import { useWords } from "./words";

export function Songbook({ songs, query }: PageProps & { songs: Song[] }) {
  const words = useWords();
  const [code, setCode] = useState(query.get("song"));
  const [sounding, setSounding] = useState<number>();
  const [mute, setMute] = useState(false);
  const stop = useRef<() => void>();

  useEffect(() => {
    setCode(query.get("song"));
    return () => stop.current?.();
  }, [query]);

  const song = songs.find((other) => other.code === code) ?? songs[0];
  if (!song) return null;

  const choose = (other: string) => {
    stop.current?.();
    setCode(other);
    rewritePlace("ocarina", { song: other });
  };
  const playOrStop = () => {
    stop.current?.();
    if (sounding !== undefined) return;
    stop.current = play(song.pitches, setSounding);
    setMute(!stop.current);
  };
  return (
    <section class="card stack ocarina-songs">
      <div class="row ocarina-heading">
        <h2 lang="en">
          {song.name} <code class="faint">{song.code}</code>
        </h2>
        <button class="primary" onClick={playOrStop}>
          {sounding === undefined ? words.play : words.stop}
        </button>
      </div>
      {mute && (
        <p class="notice" role="alert">
          {words.noSound}
        </p>
      )}
      <Staff notes={song.notes} sounding={sounding} />
      <Choice
        label={words.song}
        options={Object.fromEntries(songs.map((other) => [other.code, other.name]))}
        value={song.code}
        onChange={choose}
      />
    </section>
  );
}
