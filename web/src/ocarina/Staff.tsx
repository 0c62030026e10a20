import { useWords } from "./words";

// From the highest line. An arrow is drawn pointing up, and then turned.
const buttons = [
  { note: "^", name: "up", turn: 0 },
  { note: "<", name: "left", turn: -90 },
  { note: ">", name: "right", turn: 90 },
  { note: "V", name: "down", turn: 180 },
  { note: "A", name: "a", turn: 0 },
] as const;

const width = 520;
const lineGap = 26;

/** Each note is the button that plays it, on that button's line. */
export function Staff({ notes, sounding }: { notes: string; sounding: number | undefined }) {
  const words = useWords();
  const played = Array.from(notes).flatMap((note) => buttons.filter((button) => button.note === note));
  const heightOf = (line: number) => lineGap * (line + 1);
  return (
    <svg
      class="ocarina-staff"
      viewBox={`0 0 ${width} ${heightOf(buttons.length)}`}
      role="img"
      aria-label={played.map(({ name }) => words.buttons[name]).join(", ")}
    >
      {buttons.map(({ note }, line) => (
        <line key={note} x2={width} y1={heightOf(line)} y2={heightOf(line)} />
      ))}
      {played.map((button, index) => (
        <g
          key={index}
          class={`${button.name} ${index === sounding ? "sounding" : ""}`}
          transform={`translate(${(width * (index + 1)) / (played.length + 1)} ${heightOf(buttons.indexOf(button))})`}
        >
          <circle r="16" />
          {button.name === "a" ? (
            <text y="6.5">A</text>
          ) : (
            <path d="M0-9 8 5H-8Z" transform={`rotate(${button.turn})`} />
          )}
        </g>
      ))}
    </svg>
  );
}
