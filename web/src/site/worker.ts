// Answers one request at a time, away from the page's thread.
import type { Progress } from "../engine/routes";
import { type Answered, type Engine, replyForBreak, startEngine } from "./engine";

export interface Job {
  route: string;
  request: string;
}

/** The module comes first, and once. */
export type Order = WebAssembly.Module | Job;
export type Report = { progress: Progress } | Answered;

const report = (message: Report) => postMessage(message);

// Chromium lets a terminated worker compute for two more seconds, so typing over a heavy program would pile them
// up. A busy worker hears no messages, but it can see that the page has revoked its address.
function hasAddress() {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", location.href, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

const canSeeAddress = hasAddress();

function onProgress(progress: Progress) {
  if (canSeeAddress && !hasAddress()) throw new Error("terminated");
  report({ progress });
}

let started: Promise<Engine> | undefined;

onmessage = ({ data }: MessageEvent<Order>) => {
  if (!("route" in data)) {
    started = startEngine(data);
    // The first job will tell of it.
    started.catch(() => undefined);
    return;
  }
  started
    ?.then((engine) => report(engine(data.route, data.request, onProgress)))
    .catch((cause: unknown) => report({ reply: replyForBreak(cause), spent: true }));
};
