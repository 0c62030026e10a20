import { useEffect, useRef, useState } from "preact/hooks";

import { ask, type Trouble } from "../../engine/ask";
import type { GameRequest, Progress } from "../../engine/routes";
import { saveFile } from "../../ui/files";
import { TroubleNotice } from "../../ui/TroubleNotice";
import { Working } from "../../ui/Working";
import { useWords } from "./words";

const types = { csv: "text/csv", html: "text/html" };

function fileName(title: string): string {
  const parts = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...parts.slice(0, 8), "par"].join("-");
}

export function Exports({ request, title }: { request: GameRequest; title: string }) {
  const words = useWords();
  const [run, setRun] = useState<{ running: boolean; progress?: Progress; error?: Trouble }>({
    running: false,
  });
  const stopper = useRef<AbortController>();
  const cancel = () => stopper.current?.abort();
  useEffect(() => () => stopper.current?.abort(), []);

  const save = async (format: keyof typeof types) => {
    if (run.running) return;
    const { signal } = (stopper.current = new AbortController());
    setRun({ running: true });
    const onProgress = (progress: Progress) => setRun({ running: true, progress });
    const { reply, error } = await ask("export", { ...request, format }, { signal, onProgress });
    setRun({ running: false, error });
    if (reply) saveFile(`${fileName(title)}.${format}`, new Blob([reply.document], { type: types[format] }));
  };
  return (
    <>
      {(["csv", "html"] as const).map((format) => (
        <button key={format} aria-disabled={run.running} onClick={() => void save(format)}>
          {words.save(format.toUpperCase())}
        </button>
      ))}
      <Working {...run} cancel={cancel} />
      <TroubleNotice trouble={run.error} />
    </>
  );
}
