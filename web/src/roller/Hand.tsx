// The faces of a roll, drawn as dice.
import type { RollReply } from "../engine/routes";
import { Copyable } from "../results/Exact";
import { grouped } from "../ui/numerals";
import { useWords } from "./words";

type Pool = RollReply["pools"][number];

const mostDrawn = 200;

// Places on a grid of three by three, in reading order.
const pips = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const outlines: Record<string, string> = {
  4: "24,2 47,42 1,42",
  8: "24,1 46,24 24,47 2,24",
  10: "24,1 46,22 46,29 24,47 2,29 2,22",
  12: "24,2 47,19 38,45 10,45 1,19",
  20: "24,1 44,12.5 44,35.5 24,47 4,35.5 4,12.5",
};

/** The size of a pool's dice as its name has it, if that is a plain number or F. */
const sidesOf = ({ name }: Pool) =>
  /^\s*(?:[\d\s]*|\(.*\)\s*)d\s*(\d+|f)/i.exec(name)?.[1]?.toUpperCase() ?? "";

function Face({ face, sides }: { face: string; sides: string }) {
  const spots = sides === "6" ? pips[Number(face) - 1] : undefined;
  const outline = outlines[sides];
  const text = sides === "F" ? (["−", "0", "+"][Number(face) + 1] ?? face) : face;
  return (
    <svg viewBox="0 0 48 48" role="img" aria-label={face}>
      {outline ? <polygon points={outline} /> : <rect x="3" y="3" width="42" height="42" rx="9" />}
      {spots?.map((spot) => (
        <circle key={spot} cx={13.5 + 10.5 * (spot % 3)} cy={13.5 + 10.5 * Math.floor(spot / 3)} r="3.9" />
      )) ?? (
        <text x="24" y={sides === "4" ? 29 : 24.5} font-size={Math.min(19, 54 / text.length)}>
          {text}
        </text>
      )}
    </svg>
  );
}

function Die({ die: { face, value, marks }, sides }: { die: Pool["dice"][number]; sides: string }) {
  const words = useWords();
  const counts = value !== face && !marks.includes("rerolled") && !marks.includes("compounded");
  return (
    <li data-marks={marks.join(" ")}>
      <Face face={String(face)} sides={sides} />
      {counts && <b>→ {value}</b>}
      {marks.map((mark) => (
        <small key={mark}>{words.marks[mark]}</small>
      ))}
    </li>
  );
}

export function Hand({ roll: { pools, faces, notation } }: { roll: RollReply }) {
  const words = useWords();
  let left = mostDrawn;
  let undrawn = 0;
  const drawn = pools.flatMap((pool) => {
    const dice = pool.dice.slice(0, left);
    left -= dice.length;
    undrawn += pool.dice.length - dice.length;
    return dice.length > 0 ? [{ pool, dice, sides: sidesOf(pool) }] : [];
  });
  return (
    <div class="roller-hand" data-crowded={faces.length > 12}>
      {drawn.map(({ pool, dice, sides }, index) => (
        <div key={index}>
          {pool.name !== notation && (
            <p class="faint">
              <code>{pool.name}</code> = {pool.total}
            </p>
          )}
          <ol aria-label={words.faces(pool.name)}>
            {dice.map((die, place) => (
              <Die key={place} die={die} sides={sides} />
            ))}
          </ol>
        </div>
      ))}
      {undrawn > 0 && (
        <p>
          {words.undrawn(grouped(undrawn))} <Copyable whole={faces.join(", ")} shown={words.copyFaces} />
        </p>
      )}
    </div>
  );
}
