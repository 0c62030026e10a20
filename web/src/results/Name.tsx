import { useWords } from "./words";

// The last words or digits, which are mostly what tells a loop's outputs apart.
const ending = /(?<=.{4})(\s.{1,8}|[^\p{L}\p{M}].{0,3}\d)$/u;

/** An output's name on one line. Where there is no room for it, its middle gives way. */
export function Name({ name }: { name: string }) {
  const words = useWords();
  const shown = name.trim() ? name : words.unnamed;
  const cut = ending.exec(shown)?.index ?? shown.length;
  return (
    <span class="results-name" title={shown}>
      <span>{shown.slice(0, cut)}</span>
      <span>{shown.slice(cut)}</span>
    </span>
  );
}
