import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  onFiles: (files: File[]) => void;
  multiple?: boolean;
  class?: string;
  title?: string;
  children: ComponentChildren;
}

export function OpenButton({ onFiles, multiple, ...button }: Props) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button {...button} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        multiple={multiple}
        hidden
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          // Or else the same file could not be chosen again.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
