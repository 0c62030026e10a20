import type { PageProps } from "../shell/place";

export function ReelsPage({ query }: PageProps) {
  return <h1>Reels {query.toString()}</h1>;
}
