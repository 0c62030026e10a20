import type { PageProps } from "../shell/place";

export function OddsPage({ query }: PageProps) {
  return <h1>Odds {query.toString()}</h1>;
}
