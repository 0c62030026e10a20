export interface OptionsProps<Value extends string> {
  label: string;
  /** What each value is called. */
  options: Record<Value, string>;
  value: Value;
  onChange: (value: Value) => void;
}

/** A menu whose label is heard but not seen. */
export function Select<Value extends string>({ label, options, value, onChange }: OptionsProps<Value>) {
  return (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value as Value)}
    >
      {Object.entries<string>(options).map(([option, name]) => (
        <option key={option} value={option}>
          {name}
        </option>
      ))}
    </select>
  );
}
