import { dialectNames } from "./DialectMenu";

/**
 * The engine's hints and notes name commands and flags. This names the page's controls instead, but for the
 * limits, whose flags are those of `ways serve`.
 */
export function inPageTerms(advice: string): string {
  for (const [dialect, name] of Object.entries(dialectNames)) {
    const flag = new RegExp(`(use |choose with )?--dialect ${dialect}`, "g");
    advice = advice.replace(flag, `choose the ${name} dialect`);
  }
  return advice
    .replace("without --dialect", "in the default dialect")
    .replace(/^--approximate/, "ticking “Approximate odds”")
    .replace("`ways funciton repair`", "“Repair”")
    .replace("give it to `ways run`", "type it on the Odds page, with `output` before each result")
    .replace("`ways run` has", "the Odds page has")
    .replace(/; see --depth\.$/, ". Only the command line can follow it further.");
}
