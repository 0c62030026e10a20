import { useCallback, useEffect, useRef, useState } from "preact/hooks";

import { ask, type Reply, type Request, type Route, type Trouble } from "./ask";
import type { Progress } from "./routes";

interface State<R extends Route> {
  /** The last good reply. It stays while a later request runs or fails, so that the page does not flicker. */
  reply?: Reply<R>;
  /** The request that `reply` answers. */
  answered?: Request<R>;
  error?: Trouble;
  running: boolean;
  progress?: Progress;
}

export interface Run<R extends Route> extends State<R> {
  cancel: () => void;
  again: () => void;
}

/** Asks whenever `request` changes in value, `delay` milliseconds later, and stops the run before. */
export function useAnswer<R extends Route>(route: R, request: Request<R> | undefined, delay = 0): Run<R> {
  const [state, setState] = useState<State<R>>({ running: request !== undefined });
  const [attempt, setAttempt] = useState(0);
  const stopper = useRef<AbortController>();
  const json = request && JSON.stringify(request);

  useEffect(() => {
    setState(({ reply, answered }) => ({ reply, answered, running: json !== undefined }));
    if (json === undefined) return;
    const asked = JSON.parse(json) as Request<R>;
    const controller = (stopper.current = new AbortController());
    let current = true;
    const update = (change: (old: State<R>) => State<R>) => current && setState(change);
    const run = async () => {
      const { reply, error } = await ask(route, asked, {
        signal: controller.signal,
        onProgress: (progress) => update((old) => ({ ...old, progress })),
      });
      update((old) =>
        reply
          ? { reply, answered: asked, running: false }
          : { reply: old.reply, answered: old.answered, error, running: false },
      );
    };
    const timer = setTimeout(() => void run(), delay);
    return () => {
      current = false;
      clearTimeout(timer);
      controller.abort();
    };
  }, [route, json, delay, attempt]);

  const cancel = useCallback(() => stopper.current?.abort(), []);
  const again = useCallback(() => setAttempt((count) => count + 1), []);
  return { ...state, cancel, again };
}
