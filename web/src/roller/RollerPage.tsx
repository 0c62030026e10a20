import type { PageProps } from "../shell/place";

export function RollerPage({ query }: PageProps) {
  return <h1>Roller {query.toString()}</h1>;
}
