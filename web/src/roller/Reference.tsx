// What stands below the roll, and does not follow the fields.
import { useAnswer } from "../engine/useAnswer";
import { TroubleNotice } from "../ui/TroubleNotice";
import { useWords } from "./words";

export function ReferenceTable() {
  const words = useWords();
  const { reply, error, again } = useAnswer("odds", { text: "2d6" });
  const output = reply?.outputs[0];
  return (
    <section class="card stack">
      <h2 id="roller-reference">{words.reference}</h2>
      <TroubleNotice trouble={error} again={again} />
      {output && (
        <table class="figures" aria-labelledby="roller-reference">
          <thead>
            <tr>
              <th scope="col">{words.total}</th>
              <th scope="col">{words.ways}</th>
              <th scope="col">{words.fraction}</th>
              <th scope="col">{words.chance}</th>
            </tr>
          </thead>
          <tbody>
            {output.values.map((value, row) => (
              <tr key={value}>
                <th scope="row">{value}</th>
                <td>{words.outOf(output.ways?.[row] ?? "", output.total)}</td>
                <td>{output.exactly.fraction?.[row]}</td>
                <td>{output.exactly.percent[row]}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

export function Counting() {
  const words = useWords();
  const { total, sides, dice } = words.terms;
  const power = (exponent: string) => (
    <sup>
      <span class="unseen">^</span>
      {exponent}
    </sup>
  );
  return (
    <section class="card stack">
      <h2>{words.counting}</h2>
      <p>{words.coefficient(<span class="roller-term">x{power(total)}</span>)}</p>
      <p class="roller-formula">
        (x + x² + … + x{power(sides)}){power(dice)}
      </p>
      <p>{words.why}</p>
    </section>
  );
}
