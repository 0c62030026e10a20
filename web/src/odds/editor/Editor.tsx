import { setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Diagnostic } from "../../engine/routes";
import { extensions } from "./extensions";
import { marksOf } from "./marks";
import { useWords } from "./words";

interface Props {
  /** Read only when `opening` changes. The editor then starts afresh, with nothing to undo. */
  text: string;
  opening: number;
  error?: Diagnostic;
  warnings?: Diagnostic[];
  onText: (text: string) => void;
  view: RefObject<EditorView>;
}

const wording = new Compartment();

export function Editor(props: Props) {
  const { opening, error, warnings, view } = props;
  const words = useWords();
  const host = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    // In a shadow root CodeMirror adopts its style sheets; the security policy forbids a <style>.
    const root = host.current?.attachShadow({ mode: "open" });
    const created = (view.current = new EditorView({ root, parent: root }));
    return () => created.destroy();
  }, [view]);

  useLayoutEffect(() => {
    const report = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) latest.current.onText(state.doc.toString());
    });
    view.current?.setState(
      EditorState.create({ doc: latest.current.text, extensions: [extensions, wording.of([]), report] }),
    );
  }, [view, opening]);

  useLayoutEffect(() => {
    view.current?.dispatch({
      effects: wording.reconfigure([
        EditorState.phrases.of(words.phrases),
        EditorView.contentAttributes.of({ "aria-label": words.program, tabindex: "0" }),
        placeholder(words.placeholder),
      ]),
    });
  }, [view, opening, words]);

  useLayoutEffect(() => {
    if (!view.current) return;
    const { state } = view.current;
    const errors = marksOf(state.doc, error ? [error] : [], "error");
    view.current.dispatch(
      setDiagnostics(state, [...errors, ...marksOf(state.doc, warnings ?? [], "warning")]),
    );
  }, [view, error, warnings]);

  return <div ref={host} class="odds-editor" />;
}
