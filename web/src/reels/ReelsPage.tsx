import "./reels.css";

import type { PageProps } from "../shell/place";
import { Play } from "./play/Play";
import { SheetView } from "./sheet/SheetView";
import { useWords } from "./words";

export function ReelsPage({ query }: PageProps) {
  const words = useWords();
  const sheet = query.get("view") === "sheet";
  return (
    <div class="stack reels-page">
      <div class="row reels-spread">
        <h1>{sheet ? words.sheet : words.title}</h1>
        <nav class="choice-links" aria-label={words.views}>
          <a href="#reels" aria-current={sheet ? undefined : "page"}>
            {words.play}
          </a>
          <a href="#reels?view=sheet" aria-current={sheet ? "page" : undefined}>
            {words.sheet}
          </a>
        </nav>
      </div>
      {sheet ? <SheetView /> : <Play />}
    </div>
  );
}
