import "./ocarina.css";

import { useAnswer } from "../engine/useAnswer";
import type { PageProps } from "../shell/place";
import { TroubleNotice } from "../ui/TroubleNotice";
import { DrawingBoard } from "./DrawingBoard";
import { Songbook } from "./Songbook";
import { useWords } from "./words";

export function OcarinaPage({ query }: PageProps) {
  const words = useWords();
  const { reply, error, again } = useAnswer("songs", {});
  return (
    <div class="narrow stack">
      <header>
        <h1>{words.title}</h1>
        <p class="faint">{words.lead}</p>
      </header>
      <TroubleNotice trouble={error} again={again} />
      {reply && <Songbook songs={reply.songs} query={query} />}
      {reply && <DrawingBoard songbook={reply.drawing} />}
    </div>
  );
}
