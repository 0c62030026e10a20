/** Where a key moves a cursor among `count` places; undefined if it is not such a key. */
export function moved(
  event: KeyboardEvent,
  arrows: [back: string, forward: string],
  at: number,
  count: number,
  page: number,
): number | undefined {
  if (event.altKey || event.metaKey) return undefined;
  const targets: Record<string, number> = {
    [arrows[0]]: at - 1,
    [arrows[1]]: at + 1,
    PageUp: at - page,
    PageDown: at + page,
    Home: 0,
    End: count - 1,
  };
  const target = targets[event.key];
  if (target === undefined) return undefined;
  event.preventDefault();
  return Math.max(0, Math.min(count - 1, target));
}

export const focusLeaves = ({ currentTarget, relatedTarget }: FocusEvent): boolean =>
  !(relatedTarget instanceof Node && currentTarget instanceof Node && currentTarget.contains(relatedTarget));
