import type { OddsRequest, Output, View } from "../engine/routes";

export interface ResultsProps {
  outputs: Output[];
  /** What gave `outputs`; exports ask for it again. */
  request: OddsRequest;
  view: View;
  onView: (view: View) => void;
}

export function Results({ outputs }: ResultsProps) {
  return <p>{outputs.map((output) => output.name).join(", ")}</p>;
}
