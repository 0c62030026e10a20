import type { ComponentChildren } from "preact";

import type { PrizesReply, Ratio } from "../../engine/routes";
import { grouped } from "../../ui/numerals";
import { decimal, signed } from "./figures";
import type { Settlement } from "./Machine";
import { useWords } from "./words";

const exponents: Record<string, number> = { square: 2, cube: 3 };

function Step({ name, exact, children }: { name: string; exact?: Ratio; children: ComponentChildren }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>
        {children} {exact && !exact.endsWith("/1") && <small class="faint">({exact})</small>}
      </dd>
    </div>
  );
}

/** How a spin's credit follows from its stops. Every figure is the engine's. */
export function Workings({ spin, rules }: { spin: Settlement; rules: PrizesReply }) {
  const words = useWords();
  const [n, product] = spin.steps;
  const powers = product?.prime_powers ?? [];
  const exponent = exponents[spin.curve];
  // Enough for the least prize of the cube curve.
  const multiplier = decimal(spin.multiplier, 7);
  return (
    <dl class="reels-workings">
      <Step name={words.number}>
        n = 16 × {spin.stops[0]} + {spin.stops[1]} + 1 = <b>{n?.value}</b>
      </Step>
      <Step name={words.primePowers}>
        {powers.length === 0 && words.noPrimes}
        {powers.some((part) => part.exponent > 1) && (
          <>
            {powers.map((part, index) => (
              <span key={part.prime}>
                {index > 0 && " × "}
                {part.prime}
                {part.exponent > 1 && <Power exponent={part.exponent} />}
              </span>
            ))}
            {" = "}
          </>
        )}
        <b>{powers.map(({ power }) => power).join(" × ")}</b>
      </Step>
      <Step name={words.product}>
        {powers.length > 0 && `${powers.map(({ power }) => `(${power} − 1)`).join(" × ")} = `}
        <b>{product?.value}</b>
      </Step>
      <Step name={words.score}>
        {product?.value} − 1 = <b>{spin.score}</b>
      </Step>
      <Step name={`${words.weight} (${words.curves[spin.curve] ?? spin.curve})`}>
        {exponent && (
          <>
            {spin.score}
            <Power exponent={exponent} />
            {" = "}
          </>
        )}
        <b>{grouped(spin.weight)}</b>
      </Step>
      <Step name={words.multiplier} exact={spin.multiplier}>
        {decimal(rules.rtp)} × {grouped(spin.weight)} ÷ ({grouped(rules.weight_sum)} ÷ {rules.cycle}) ={" "}
        <b>{multiplier}</b>
      </Step>
      <Step name={words.owed}>
        {spin.stake} × {multiplier} + {decimal(spin.oldCarry)} ={" "}
        <b>{decimal(spin.carry).replace(/^0/, spin.credit)}</b>
      </Step>
      <Step name={words.credit}>
        <b>{grouped(spin.credit)}</b>
      </Step>
      <Step name={words.newCarry} exact={spin.carry}>
        <b>{decimal(spin.carry)}</b>
      </Step>
      <Step name={words.net}>
        {grouped(spin.credit)} − {spin.stake} = <b>{signed(spin.net)}</b>
      </Step>
    </dl>
  );
}

// Without the caret, a screen reader or a copy would make 23 of 2³.
const Power = ({ exponent }: { exponent: number }) => (
  <sup>
    <span class="unseen">^</span>
    {exponent}
  </sup>
);
