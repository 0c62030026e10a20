import { dialectNames } from "./DialectMenu";

/** The engine's hints and notes name the command's flags. This names the page's controls instead. */
export function inPageTerms(advice: string): string {
  for (const [dialect, name] of Object.entries(dialectNames)) {
    const flag = new RegExp(`(use |choose with )?--dialect ${dialect}`, "g");
    advice = advice.replace(flag, `choose the ${name} dialect`);
  }
  return advice
    .replace("without --dialect", "in the default dialect")
    .replace(/^--approximate/, "ticking “Approximate odds”")
    .replace(/; see --depth\.$/, ". Only the command line can follow it further.");
}
