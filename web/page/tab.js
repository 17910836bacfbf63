// What the three tabs have in common: an editor to paste into, work to do, and its errors.
import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { addCopyButtons, button, element, find } from "./dom.js";
import { download } from "./download.js";
import { Editor } from "./editor.js";
import { inflated } from "./inflate.js";
import { linesOf } from "./pasting.js";
import { Task } from "./task.js";

/**
 * @typedef {import("./engine.js").Message} Message
 * @typedef {import("./editor.js").How} How
 * @typedef {(name: string) => Tab} Open  Brings a tab into view.
 */

const MOST_BUTTONS = 6; // More choices than this go in a menu.

export class Tab {
  /**
   * @param {string} name
   * @param {Open} open
   * @param {Omit<import("./editor.js").Options, "changed" | "kindOf" | "unsure">} options
   */
  constructor(name, open, options) {
    this.open = open;
    this.root = /** @type {HTMLElement} */ (find(`#${name}-tab`));
    this.task = new Task(this.part(".results .progress"));
    /** @param {How} how */
    const changed = (how) => {
      dismiss();
      this.edited(how);
    };
    this.editor = new Editor(find(`#${name}`), {
      ...options,
      changed,
      kindOf: (text) => this.#kindHere(text),
      unsure: (text) => this.#ask(text),
    });
    const picker = element("input", { type: "file", hidden: true });
    picker.onchange = () => {
      this.read(picker.files[0]);
      picker.value = "";
    };
    this.root.append(picker);
    this.part("[data-act=open]").onclick = () => picker.click();
    this.part("[data-act=paste]").onclick = () => this.#paste();
    this.part("[data-act=undo]").onclick = () => this.travel("undo");
    this.part("[data-act=redo]").onclick = () => this.travel("redo");
  }

  /** @param {string} selector */
  part(selector) {
    return find(selector, this.root);
  }

  /** @type {(how: How) => void} Each tab says what happens when the user changes its text. */
  edited(_) {}

  /** @type {import("./pasting.js").KindOf} Each tab says what a whole text of its kind is. */
  kindOf(_pasted, _box) {
    return "scrap";
  }

  /** Whether the box holds a text of ours, to which nobody means to add lines. */
  get showsAnExample() {
    return false;
  }

  /** @param {string} pasted */
  #kindHere(pasted) {
    const box = this.editor.text;
    const isNew = !box.trim() || (this.showsAnExample && linesOf(pasted).length > 1);
    return isNew ? "whole" : this.kindOf(pasted, box);
  }

  /** @param {string} pasted */
  #ask(pasted) {
    notify(
      `Are the ${linesOf(pasted).length} lines that you pasted a whole text? The box is unchanged so far.`,
      button("Replace the box with them", () => this.editor.replace(pasted)),
      button("Add them at the cursor", () => this.editor.insert(pasted)),
    );
    find("#notice").scrollIntoView({ block: "nearest" });
  }

  /** @param {string} text  It was pasted outside the box, where a scrap has no place to go. */
  take(text) {
    const kind = this.#kindHere(text);
    if (kind === "whole") return this.editor.replace(text);
    if (kind === "unsure") return this.#ask(text);
    notify(
      "What you pasted is not a whole text, so the box is unchanged. To add it, paste it in the box.",
      button("Replace the box with it", () => this.editor.replace(text)),
    );
  }

  /** @type {(form: any, isOwn?: boolean) => void} Takes work from a link, or from another tab. */
  load(_form, _isOwn) {}

  /** Does the work that the results need. */
  work() {}

  /** Whether the results still need work, which is then put off while the tab is out of view. */
  get isUnfinished() {
    return this.root.ariaBusy === "true";
  }

  set isUnfinished(isUnfinished) {
    this.root.ariaBusy = `${isUnfinished}`;
  }

  enter() {
    if (this.isUnfinished) this.work();
  }

  leave() {
    if (this.isUnfinished) this.task.stop();
  }

  /** @type {(task: Task, job: string, form: object, name: string) => void} Downloads a job's file. */
  save(task, job, form, name) {
    task.start(job, form, ({ file, error }) =>
      file ? download(name, file) : error.isCancelled || this.showError(error),
    );
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    (way === "undo" ? undo : redo)(this.editor.view);
  }

  /** @type {(undos?: number, redos?: number) => void} */
  showDepths(undos = undoDepth(this.editor.view.state), redos = redoDepth(this.editor.view.state)) {
    this.part("[data-act=undo]").disabled = !undos;
    this.part("[data-act=redo]").disabled = !redos;
  }

  /** @param {File} file */
  async read(file) {
    const reader = new FileReader();
    reader.onload = () => this.editor.replace(`${reader.result}`);
    reader.onerror = () => notify(`${file.name} could not be read. Choose a text file.`);
    if (!/\.gz$/i.test(file.name)) return reader.readAsText(file);
    try {
      reader.readAsText(await inflated(file, "gzip").blob());
    } catch {
      notify(`${file.name} is damaged, or too large once it is unpacked.`);
    }
  }

  async #paste() {
    const text = await navigator.clipboard?.readText().catch(() => "");
    if (text?.trim()) return this.take(text);
    notify("We could not get any text from the clipboard. Copy it, and paste it into the box.");
    this.editor.view.dispatch({ selection: { anchor: 0, head: this.editor.text.length } });
    this.editor.view.focus();
  }

  /** @param {string[]} notes */
  showNotes(notes) {
    this.part(".notes").replaceChildren(...notes.map((note) => element("p", {}, `Note: ${note}.`)));
  }

  /**
   * @param {{question: string, options: string[][]}} choice
   * @param {string} now  The option that is chosen, if any is.
   * @param {(value: string) => void} choose
   */
  showChoice({ question, options }, now, choose) {
    const group = element("div", { className: "row", role: "group", ariaLabel: question });
    if (options.length > MOST_BUTTONS) {
      const all = [["", "Choose one"], ...options];
      const items = all.map(([value, text]) => new Option(text, value, false, value === now));
      const menu = element("select", { ariaLabel: question }, ...items);
      menu.onchange = () => choose(menu.value);
      group.append(menu);
    } else {
      for (const [value, text] of options)
        group.append(
          Object.assign(
            button(text, () => choose(value)),
            { ariaPressed: `${value === now}` },
          ),
        );
    }
    this.part(".choices").append(element("p", {}, question), group);
    if (document.activeElement === document.body && now)
      find("select, [aria-pressed=true]", group)?.focus({ preventScroll: true });
  }

  /** @type {(error: Message, more?: () => void) => void} `more` is done too, on "Go there". */
  showError(error, more) {
    const box = element("div", { className: "problem" }, element("p", {}, error.text));
    if (error.line) {
      const mark = { line: error.line, column: error.column };
      this.editor.mark(mark);
      box.append(
        button("Go there", () => {
          more?.();
          this.editor.goTo(mark);
        }),
      );
    }
    if (error.isCancelled) box.append(button("Try again", () => this.work()));
    if (error.tab) {
      const text = `Open it under ${find(`#to-${error.tab}`).firstChild.data.trim()}`;
      box.append(button(text, () => this.open(error.tab).editor.replace(this.editor.text)));
    }
    if (error.command) box.append(this.elsewhere(error));
    this.part(".error").replaceChildren(box);
  }

  /** @type {(way: Message) => HTMLElement} The `command` to run at home, and the `file` it needs. */
  elsewhere({ command, file }) {
    const link = element("a", { href: "manual/README.html#ways-in" }, "install tilewalk");
    const steps = file ? `, save ${file} from here, and run this in its folder:` : " and run:";
    const line = element("pre", { className: "plain" }, command);
    line.dataset.copy = "the command";
    const box = element("div", {}, element("p", {}, "On your own machine, ", link, steps), line);
    if (file) box.append(button(`Save ${file}`, () => download(file, this.editor.text)));
    addCopyButtons(box);
    return box;
  }
}

export const dismiss = () => find("#notice").replaceChildren();

/** @type {(text: string, ...buttons: Node[]) => void} The user's next change removes this message. */
export function notify(text, ...buttons) {
  const row = element("div", { className: "row" }, ...buttons, button("Dismiss", dismiss));
  const parts = [element("p", {}, text), row];
  find("#notice").replaceChildren(element("div", { className: "problem" }, ...parts));
}
