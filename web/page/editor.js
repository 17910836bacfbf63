// The text editors, which are CodeMirror.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { Annotation, Compartment, EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  keymap,
  lineNumbers,
  placeholder,
  WidgetType,
} from "@codemirror/view";
import { element } from "./dom.js";

/**
 * @typedef {import("@codemirror/state").Extension} Extension
 * @typedef {import("@codemirror/state").Transaction} Transaction
 * @typedef {{line: number, column?: number, text?: string}} Mark  Lines and columns count from 1.
 * @typedef {"whole" | "scrap" | "typing"} How
 * @typedef {object} Options
 * @property {string} label
 * @property {string} hint  Shown while it is empty.
 * @property {(pasted: string) => import("./pasting.js").Kind} kindOf
 * @property {(pasted: string) => void} unsure  Called in place of a paste that is in doubt.
 * @property {(how: How) => void} changed  Called when the user changes the text.
 * @property {Extension} more
 * @property {string} [text]
 */

/** @type {import("@codemirror/state").AnnotationType<"user" | "program">} Who replaced the text. */
const replacedBy = Annotation.define();
/** @type {import("@codemirror/state").AnnotationType<boolean>} */
const isPlacedByTheUser = Annotation.define();
/** @type {import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>} */
const setMarks = StateEffect.define();
const marks = StateField.define({
  create: () => Decoration.none,
  update: (old, change) =>
    change.effects.find((effect) => effect.is(setMarks))?.value ??
    (change.docChanged ? Decoration.none : old),
  provide: (field) => EditorView.decorations.from(field),
});

export const OWN_HISTORY = [history(), keymap.of(historyKeymap)];

class Remark extends WidgetType {
  /** @param {string} text */
  constructor(text) {
    super();
    this.text = text;
  }

  toDOM() {
    return element("div", { className: "remark" }, this.text);
  }
}

/** @type {(state: EditorState, text: string, by: "user" | "program") => object} */
const replacement = (state, text, by) => ({
  changes: { from: 0, to: state.doc.length, insert: text },
  selection: { anchor: 0 },
  annotations: [replacedBy.of(by), isolateHistory.of("full")],
  scrollIntoView: by === "user",
});

/**
 * A selection of several lines says just what the paste is to replace.
 * @type {(change: Transaction, options: Options) => any}
 */
function pastedWhole(change, { kindOf, unsure }) {
  let [pasted, rest, selected] = ["", "", ""];
  const { doc } = change.startState;
  if (change.isUserEvent("input") && !change.isUserEvent("input.drop"))
    change.changes.iterChanges((from, to, _, __, text) => {
      [pasted, selected] = [`${text}`, doc.sliceString(from, to)];
      rest = doc.sliceString(0, from) + doc.sliceString(to);
    });
  if (pasted.trim().length < 2) return change;
  const isPlaced = selected.trim().includes("\n") || change.annotation(isPlacedByTheUser);
  const kind = !rest.trim() ? "whole" : isPlaced ? "scrap" : kindOf(pasted);
  if (kind === "whole") return replacement(change.startState, pasted, "user");
  if (kind === "unsure") {
    unsure(pasted);
    return [];
  }
  return change.isUserEvent("input.paste")
    ? [change, { annotations: isolateHistory.of("full") }]
    : change;
}

export class Editor {
  #setting = new Compartment();

  /**
   * @param {HTMLElement} parent
   * @param {Options} options
   */
  constructor(parent, options) {
    const { label, hint, changed, more, text } = options;
    const extensions = [
      more,
      this.#setting.of([]),
      lineNumbers(),
      placeholder(hint),
      keymap.of(defaultKeymap),
      marks,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      // A dropped file is for the page to read, whichever part of it the file lands on.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorState.transactionFilter.of((change) => pastedWhole(change, options)),
      EditorView.updateListener.of(({ docChanged, transactions: [change] }) => {
        const by = docChanged && change.annotation(replacedBy);
        if (docChanged && by !== "program")
          changed(by ? "whole" : change.isUserEvent("input.paste") ? "scrap" : "typing");
      }),
    ];
    this.view = new EditorView({ parent, extensions, doc: text });
  }

  get text() {
    return `${this.view.state.doc}`;
  }

  set text(text) {
    if (text !== this.text) this.view.dispatch(replacement(this.view.state, text, "program"));
  }

  /** @type {(text: string) => void} As if the user had pasted it over everything. */
  replace(text) {
    this.view.dispatch(replacement(this.view.state, text, "user"));
  }

  /** @type {(text: string) => void} As a scrap, at the cursor. */
  insert(text) {
    const how = { userEvent: "input.paste", annotations: isPlacedByTheUser.of(true) };
    this.view.dispatch({ ...this.view.state.replaceSelection(text), ...how, scrollIntoView: true });
    this.view.focus();
  }

  /** @param {Extension} extension  It takes the place of the last one that was given. */
  configure(extension) {
    this.view.dispatch({ effects: this.#setting.reconfigure(extension) });
  }

  /** @type {(mark: Mark) => {from: number, to: number}} */
  #span({ line, column }) {
    const { doc } = this.view.state;
    const found = doc.line(Math.min(line, doc.lines));
    /** @type {(count: number) => number} A column counts characters, which may be two units long. */
    const after = (count) => found.from + [...found.text].slice(0, count).join("").length;
    return column ? { from: after(column - 1), to: after(column) } : found;
  }

  /** @param {Mark} [mark]  It stays until the text changes. */
  mark(mark) {
    const ranges = [];
    if (mark) {
      const { from, to } = this.#span(mark);
      const line = this.view.state.doc.lineAt(from);
      ranges.push(Decoration.line({ class: "faulty-line" }).range(line.from));
      if (mark.column && from < to)
        ranges.push(Decoration.mark({ class: "fault" }).range(from, to));
      if (mark.text) {
        const widget = new Remark(mark.text);
        ranges.push(Decoration.widget({ widget, block: true, side: 1 }).range(line.to));
      }
    }
    this.view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
  }

  /** @param {Mark} mark */
  goTo(mark) {
    const { from, to } = this.#span(mark);
    const effects = EditorView.scrollIntoView(from, { y: "center", x: "center" });
    this.view.dom.scrollIntoView({ block: "nearest" });
    this.view.dispatch({ selection: { anchor: from, head: mark.column ? to : from }, effects });
    this.view.focus();
  }
}
