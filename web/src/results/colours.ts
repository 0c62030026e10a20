const palette = [
  "var(--accent)",
  "light-dark(#c8570b, #ffa257)",
  "light-dark(#3563cf, #86aeff)",
  "light-dark(#b8337f, #f58cc6)",
  "light-dark(#8a7400, #dccb52)",
  "light-dark(#7444c0, #bd9cf7)",
  "light-dark(#4d8a1c, #9bd667)",
  "light-dark(#5d6670, #b4bec8)",
];

/** A CSS colour. More series than the palette holds are usually a loop's, so they run round the hues. */
export function colourOf(index: number, count: number): string {
  if (count <= palette.length) return palette[index] ?? "";
  const hue = Math.round(170 + (300 * index) / count);
  return `light-dark(oklch(${index % 2 ? 0.62 : 0.5} 0.14 ${hue}), oklch(${index % 2 ? 0.7 : 0.82} 0.12 ${hue}))`;
}

/** What a canvas needs: `colour` as the present theme has it. */
export function resolved(colour: string, within: HTMLElement): string {
  within.style.color = colour;
  return getComputedStyle(within).color;
}

/** Gives the way to stop. */
export function onThemeChange(listener: () => void): () => void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const chosen = new MutationObserver(listener);
  system.addEventListener("change", listener);
  chosen.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  return () => {
    system.removeEventListener("change", listener);
    chosen.disconnect();
  };
}
