import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { nextDiagnostic } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";

import { looksLikeNotation } from "../program";
import { complete } from "./completion";
import { dice, highlighter } from "./syntax";
import { theme } from "./theme";

const comments = EditorState.languageData.of((state) => [
  {
    get commentTokens() {
      return looksLikeNotation(state.doc.toString()) ? { line: "#" } : { block: { open: "\\", close: "\\" } };
    },
  },
]);

// Typing over a selection, Chromium copies its look into a style attribute, which the security policy forbids.
const typingOver = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { from, to } = view.state.selection.main;
    if (inputType !== "insertText" || !data || from === to || view.composing) return false;
    const typing = () =>
      view.state.update(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    const handled = view.state
      .facet(EditorView.inputHandler)
      .some((handle) => handle(view, from, to, data, typing));
    if (!handled) view.dispatch(typing());
    return true;
  },
});

export const extensions: Extension = [
  dice,
  comments,
  syntaxHighlighting(highlighter),
  theme,
  lineNumbers(),
  highlightSpecialChars(),
  drawSelection(),
  EditorView.lineWrapping,
  EditorState.allowMultipleSelections.of(true),
  typingOver,
  history(),
  bracketMatching(),
  closeBrackets(),
  autocompletion({ override: [complete], icons: false, interactionDelay: 0 }),
  keymap.of([
    // Tab never indents, so that it always leads out of the editor in the end.
    { key: "Tab", run: acceptCompletion },
    { key: "F8", run: nextDiagnostic },
    ...closeBracketsKeymap,
    // The page runs the program on that key.
    ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
    ...historyKeymap,
    ...searchKeymap,
  ]),
];
