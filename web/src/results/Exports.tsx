import { useEffect, useRef, useState } from "preact/hooks";

import { ask, type Trouble } from "../engine/ask";
import type { OddsRequest, Progress, View } from "../engine/routes";
import { saveFile } from "../ui/files";
import { TroubleNotice } from "../ui/TroubleNotice";
import { Working } from "../ui/Working";
import { useWords } from "./words";

const formats = ["csv", "svg", "png"] as const;
type Format = (typeof formats)[number];

/** The picture at twice its size; null if the browser cannot make one so large. */
async function pngOf(svg: Blob): Promise<Blob | null> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  try {
    await image.decode();
    const canvas = new OffscreenCanvas(2 * image.naturalWidth, 2 * image.naturalHeight);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await canvas.convertToBlob();
  } catch {
    return null;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

interface State {
  running?: boolean;
  progress?: Progress;
  error?: Trouble;
  noPicture?: boolean;
}

export function Exports({ request, view }: { request: OddsRequest; view: View }) {
  const words = useWords();
  const [state, setState] = useState<State>({});
  const stopper = useRef<AbortController>();
  const buttons = useRef<HTMLDivElement>(null);
  const subject = JSON.stringify([request, view]);
  // An error belongs to the results that it came from.
  useEffect(() => setState(({ running, progress }) => ({ running, progress })), [subject]);
  useEffect(() => () => stopper.current?.abort(), []);

  const save = async (format: Format) => {
    stopper.current?.abort();
    const { signal } = (stopper.current = new AbortController());
    setState({ running: true });
    const { reply, error } = await ask(
      "export",
      { ...request, view, format: format === "csv" ? "csv" : "svg" },
      { signal, onProgress: (progress) => setState({ running: true, progress }) },
    );
    const type = format === "csv" ? "text/csv;charset=utf-8" : "image/svg+xml";
    const document = reply && new Blob([reply.document], { type });
    const file = document && format === "png" ? await pngOf(document) : document;
    if (signal.aborted) return;
    if (file) saveFile(`ways-${view}.${format}`, file);
    setState({ error, noPicture: file === null });
  };
  const cancel = () => {
    stopper.current?.abort();
    setState({});
    buttons.current?.querySelector("button")?.focus();
  };

  return (
    <>
      <div ref={buttons} class="results-exports" role="group" aria-label={words.export}>
        {formats.map((format) => (
          <button
            key={format}
            aria-label={words.exportAs(format.toUpperCase())}
            title={words.exportAs(format.toUpperCase())}
            onClick={() => void save(format)}
          >
            {format.toUpperCase()}
          </button>
        ))}
      </div>
      <div class="results-export-state">
        <Working running={state.running ?? false} progress={state.progress} cancel={cancel} />
        <TroubleNotice trouble={state.error} />
        {state.noPicture && (
          <p class="notice trouble" role="alert">
            {words.noPicture}
          </p>
        )}
      </div>
    </>
  );
}
