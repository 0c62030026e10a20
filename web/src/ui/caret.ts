/** The engine counts columns in code points, from 1, and a browser counts UTF-16 units. */
export function unitsBefore(line: string, column: number): number {
  let units = 0;
  for (let count = 1; count < column && units < line.length; count++)
    units += (line.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
  return units;
}

/** Selects from a place to `endColumn`, or to the end of its line, and brings it into view. */
export function selectPlace(area: HTMLTextAreaElement, line: number, column: number, endColumn = Infinity) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  const offsetOf = (at: number) => start + unitsBefore(lines[line - 1] ?? "", at);
  area.setSelectionRange(offsetOf(column), offsetOf(endColumn), "backward");
  area.focus();
  area.scrollTop = (area.scrollHeight * (line - 0.5)) / lines.length - area.clientHeight / 2;
}
