import type { PageProps } from "../shell/place";

export function OcarinaPage({ query }: PageProps) {
  return <h1>Ocarina {query.toString()}</h1>;
}
