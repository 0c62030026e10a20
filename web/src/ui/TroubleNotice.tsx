import type { Trouble } from "../engine/ask";
import { useWords } from "./words";

/** Why there is no answer. `again` is offered where asking again could help. */
export function TroubleNotice({ trouble, again }: { trouble: Trouble | undefined; again?: () => void }) {
  const words = useWords();
  if (!trouble) return null;
  if (trouble.kind === "unreachable" || trouble.kind === "cancelled") {
    return (
      <div class="notice row" role="alert">
        {words[trouble.kind]} {again && <button onClick={again}>{words.again}</button>}
      </div>
    );
  }
  const { kind, line, column, message, hint } = trouble;
  return (
    <div class="notice trouble" role="alert">
      <p>
        <strong>{line === null ? words.error : words.place(line, column ?? 1)}:</strong>{" "}
        <span lang="en">{message}</span>
      </p>
      {hint && (
        <p>
          {words.hint}: <span lang="en">{hint}</span>
        </p>
      )}
      {kind === "busy" && again && <button onClick={again}>{words.again}</button>}
    </div>
  );
}
