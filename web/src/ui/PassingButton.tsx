import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

function leaveFocusAround(button: HTMLElement): void {
  const around = button.closest<HTMLElement>("section, main");
  if (around && !around.hasAttribute("tabindex")) {
    around.tabIndex = -1;
    around.addEventListener("blur", () => around.removeAttribute("tabindex"), { once: true });
  }
  around?.focus({ preventScroll: true });
}

/** A button that may go away while it has the focus. The section around it then takes the focus. */
export function PassingButton({ onClick, children }: { onClick: () => void; children: ComponentChildren }) {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const element = button.current;
    return () => {
      if (element && element === document.activeElement) leaveFocusAround(element);
    };
  }, []);
  return (
    <button ref={button} onClick={onClick}>
      {children}
    </button>
  );
}
