import { useLayoutEffect, useRef } from "preact/hooks";

import { motionIsReduced } from "./Machine";

interface Props {
  symbols: string[];
  stop: number;
  phase: "resting" | "rolling" | "landing";
  landingTime: number;
}

// The strip is drawn several times over, so that a landing never meets its end.
const laps = 4;
const stopsPerMillisecond = 0.028;

/** A picture only: the cabinet says in words what the reels show. */
export function Reel({ symbols, stop, phase, landingTime }: Props) {
  const strip = useRef<HTMLDivElement>(null);
  const lap = symbols.length;

  useLayoutEffect(() => {
    const element = strip.current;
    if (!element) return;
    const at = (place: number) => ({ transform: `translateY(${(-100 * place) / (laps * lap)}%)` });
    const shift = new DOMMatrix(getComputedStyle(element).transform).f;
    const from = (((-shift * laps * lap) / (element.offsetHeight || 1)) % lap) + 2 * lap;
    for (const animation of element.getAnimations()) animation.cancel();
    element.style.transform = at(stop + lap).transform;
    if (phase === "resting" || motionIsReduced()) return;
    if (phase === "rolling") {
      element.animate([at(from), at(from - lap)], {
        duration: lap / stopsPerMillisecond,
        iterations: Infinity,
      });
      return;
    }
    const unbraked = stopsPerMillisecond * landingTime;
    const to = stop + lap * Math.floor((from - unbraked / 3 - stop) / lap);
    // The landing begins at the rolling speed, and overshoots a little.
    const easing = `cubic-bezier(0.3, ${(0.3 * unbraked) / (from - to)}, 0.6, 1.08)`;
    element.animate([at(from), at(to)], { duration: landingTime, easing });
  }, [phase, stop, lap, landingTime]);

  return (
    <div class="reels-reel" data-phase={phase}>
      <div class="reels-strip" ref={strip}>
        {Array.from({ length: laps * lap }, (_, place) => (
          <span key={place} data-symbol={symbols[place % lap]} />
        ))}
      </div>
    </div>
  );
}
