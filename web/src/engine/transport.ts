import type { Progress } from "./routes";

export interface Watch {
  /** Stops the run. The promise is then rejected. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Carries a request's JSON to the engine's door, and its reply's JSON back. */
export type Transport = (route: string, request: string, watch: Watch) => Promise<string>;
