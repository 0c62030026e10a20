import { useState } from "preact/hooks";

import { copyText } from "../ui/clipboard";
import { saveFile } from "../ui/files";
import { abridged, isLong } from "../ui/numerals";
import { type Chance, exactOf } from "./outcomes";
import { useWords } from "./words";

/** A number that a press copies whole, however it is shown. */
export function Copyable({ whole, shown = abridged(whole) }: { whole: string; shown?: string }) {
  const words = useWords();
  const [copied, setCopied] = useState<string>();
  const copy = async () => {
    if (await copyText(whole)) setCopied(whole);
    else saveFile("number.txt", new Blob([whole], { type: "text/plain" }));
  };
  const digits = whole.split("/").map((part) => part.replace("-", "").length);
  return (
    <>
      <button
        class="results-copy"
        title={words.copy}
        data-copied={copied === whole}
        onClick={() => void copy()}
        onBlur={() => setCopied(undefined)}
      >
        {shown}
        {isLong(whole) && <small> ({words.digits(digits.join("/"))})</small>}
      </button>
      <span class="unseen" aria-live="polite">
        {copied === whole && words.copied}
      </span>
    </>
  );
}

/** A chance as a fraction and as ways out of the total, or why it has none. */
export function Exact({ chance }: { chance: Chance }) {
  const words = useWords();
  const exact = exactOf(chance);
  const { total, error_bound } = chance.output;
  if (!exact)
    return <span class="faint">{error_bound === undefined ? words.leftOut : words.approximate}</span>;
  return (
    <>
      <Copyable whole={exact.fraction} />
      <Copyable whole={`${exact.ways}/${total}`} shown={words.ways(abridged(exact.ways), abridged(total))} />
    </>
  );
}
