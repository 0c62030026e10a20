import { useEffect, useState } from "preact/hooks";

import type { Progress } from "../engine/routes";
import { PassingButton } from "./PassingButton";
import { useWords } from "./words";

// Most runs are over before a bar would be of any use.
const momentInMilliseconds = 400;

interface Props {
  running: boolean;
  progress?: Progress;
  cancel: () => void;
}

/** A run's progress and the way to stop it, once it has taken more than a moment. */
export function Working({ running, progress, cancel }: Props) {
  const words = useWords();
  const [shown, setShown] = useState(false);
  useEffect(() => {
    setShown(false);
    if (!running) return;
    const timer = setTimeout(() => setShown(true), momentInMilliseconds);
    return () => clearTimeout(timer);
  }, [running]);

  if (!running || !shown) return null;
  const fraction = progress?.fraction ?? undefined;
  return (
    <div class="row">
      <span role="status">{words.working}</span>
      {/* A bar that has had a value cannot lose it. */}
      <progress key={fraction === undefined} aria-label={words.working} value={fraction} />
      {progress && <span class="faint">{words.seconds(progress.seconds.toFixed(1))}</span>}
      <PassingButton onClick={cancel}>{words.cancel}</PassingButton>
    </div>
  );
}
