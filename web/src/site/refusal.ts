import type { Fault } from "../engine/routes";

/** An error's reply, for a request that the engine itself did not answer. */
export const refusal = (kind: Fault["kind"], message: string) =>
  JSON.stringify({ error: { kind, message, line: null, column: null } });
