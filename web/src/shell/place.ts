// Where in the workbench the user is: `#PAGE?NAME=VALUE&…`. No server ever sees a fragment.
import { useEffect, useMemo, useState } from "preact/hooks";

export interface PageProps {
  /** A new object each time the user follows a link or goes back, but not after `rewritePlace`. */
  query: URLSearchParams;
}

export function usePlace(): PageProps & { page: string } {
  const [visit, setVisit] = useState({ hash: location.hash });
  useEffect(() => {
    const follow = () => setVisit({ hash: location.hash });
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return useMemo(() => {
    const [, page = "", query] = /^#?([^?]*)\??(.*)$/s.exec(visit.hash) ?? [];
    return { page, query: new URLSearchParams(query) };
  }, [visit]);
}

export function linkTo(page: string, query: Record<string, string> = {}): string {
  const search = new URLSearchParams(query).toString();
  return new URL(search ? `#${page}?${search}` : `#${page}`, location.href).href;
}

/** Changes the address without adding to the history. */
export function rewritePlace(page: string, query: Record<string, string> = {}): void {
  history.replaceState(null, "", linkTo(page, query));
}
