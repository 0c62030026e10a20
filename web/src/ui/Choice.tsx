import { useId } from "preact/hooks";

import type { OptionsProps } from "./Select";

interface Props<Value extends string> extends OptionsProps<Value> {
  disabled?: boolean;
  hideLabel?: boolean;
}

/** Radio buttons, drawn as one bar. */
export function Choice<Value extends string>(props: Props<Value>) {
  const group = useId();
  return (
    <fieldset class="choice" disabled={props.disabled}>
      <legend class={props.hideLabel ? "unseen" : undefined}>{props.label}</legend>
      <div>
        {Object.entries<string>(props.options).map(([option, name]) => (
          <label key={option}>
            <input
              type="radio"
              name={group}
              checked={option === props.value}
              onChange={() => props.onChange(option as Value)}
            />
            {name}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
