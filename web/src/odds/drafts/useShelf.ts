import { useLayoutEffect, useState } from "preact/hooks";

import { Shelf } from "./Shelf";

// It outlives the page, so that drafts survive a trip to another one even without storage.
let only: Shelf | undefined;

export function useShelf(): Shelf {
  const [shelf] = useState(() => (only ??= new Shelf()));
  const [, setChanges] = useState(0);
  useLayoutEffect(() => {
    shelf.listener = () => setChanges((count) => count + 1);
    return () => (shelf.listener = undefined);
  }, [shelf]);
  return shelf;
}
