// The tab for a puzzle's input: its answers, its picture and the tools that edit it.
import { keymap } from "@codemirror/view";
import { card, closeCards, fillCards } from "./answers.js";
import { debounced, element, find, findAll } from "./dom.js";
import { edited, rewritten } from "./editing.js";
import { FIELDS, filled } from "./forms.js";
import { Guess } from "./guess.js";
import { History } from "./history.js";
import { linkTo } from "./links.js";
import { kindOfMap } from "./pasting.js";
import { Picture } from "./picture.js";
import { onSpoilersChange, spoilersField } from "./spoilers.js";
import { keep, kept, sharedWork } from "./store.js";
import { dismiss, Tab } from "./tab.js";
import { Task } from "./task.js";
import { addPipeTools, chosenTool, putToolsDown, showControlsFor } from "./tools.js";

/**
 * @typedef {import("./engine.js").Message} Message
 * @typedef {typeof BLANK} Form  `pick` chooses one of several maps, and `pipe` one of two loops.
 * @typedef {"new" | "typing" | "tile" | "question"} Change
 */

const BLANK = { ...FIELDS.map, guess: "", part: "" };
const TYPING_MS = 200;

export class MapTab extends Tab {
  /** @type {Form} */
  #form;
  /** @type {{clean: string, line: number} | null} The map that the text was last read as. */
  #read = null;
  #history = new History(kept);
  #lacksPart2 = false;
  #isSameMap = false; // Then the controls stay, even while a half-typed text cannot be read.
  #examples;
  #picture;
  #guess = new Guess(this);
  #saving = new Task(this.part(".picture").appendChild(element("div", { className: "progress" })));
  #workSoon = debounced(TYPING_MS, () => this.isUnfinished && this.work());

  /**
   * @param {import("./tab.js").Open} open
   * @param {Record<string, {form: Form, messages: Message[]}>} examples  With their results.
   */
  constructor(open, examples) {
    /** @type {(way: "undo" | "redo") => () => boolean} */
    const travel = (way) => () => {
      this.travel(way);
      return true;
    };
    super("map", open, {
      label: "Your puzzle input",
      hint: "Paste a pipe maze, a garden, or a list of corners or moves here",
      more: keymap.of([
        { key: "Mod-z", run: travel("undo"), shift: travel("redo") },
        { key: "Mod-y", run: travel("redo") },
      ]),
    });
    this.#examples = examples;
    this.#form = formOf("map" in kept ? kept : examples.maze.form);
    this.#picture = new Picture(this.part(".picture"), {
      save: (format) => this.#save(format),
      link: () => linkTo("map", this.#form),
      chosen: (tile) => {
        this.#editTile(tile);
        return Boolean(chosenTool());
      },
    });
    this.#connect();
    this.#fill();
    this.isUnfinished = true;
  }

  #connect() {
    addPipeTools();
    const [example, steps, tiled] = ["#example", "#steps", "#tiled"].map((id) => find(id));
    example.onchange = () => example.value && this.load(this.#examples[example.value].form);
    /** @type {(fields: Partial<Form>, change?: Change) => void} */
    const ask = (fields, change = "question") => this.#change(fields, change, this.#isOwnMap);
    steps.oninput = () => ask({ steps: steps.value }, "typing");
    tiled.onchange = () => ask({ tiled: tiled.checked });
    find("#puzzles-steps").onclick = () => ask({ steps: "", tiled: false });
    onSpoilersChange(() => this.#changed("new", this.#isOwnMap));
    this.#guess.onchange = (fields) => {
      keep({ ...Object.assign(this.#form, fields), ...this.#history.toKeep }, this.#isOwnMap);
      this.#assess();
    };
  }

  /** The example whose map is in the box, if any is. */
  get #example() {
    return Object.entries(this.#examples).find(([, { form }]) => form.map === this.#form.map);
  }

  /** A question about a link's map must not put that map in place of the user's own. */
  get #isOwnMap() {
    return [undefined, this.#form.map].includes(sharedWork().map);
  }

  kindOf = kindOfMap;

  get showsAnExample() {
    return Boolean(this.#example);
  }

  /** @param {import("./editor.js").How} how */
  edited(how) {
    const form = { map: this.editor.text, ...this.#guess.fields };
    // A new map gets the puzzle's own questions, and an answer that was typed for it stays.
    if (how === "whole") this.load(form);
    else this.#change(form, how === "scrap" ? "question" : "typing");
  }

  /** @type {(form: Partial<Form>, isOwn?: boolean) => void} */
  load(form, isOwn = true) {
    putToolsDown();
    this.#change(formOf(form), "new", isOwn);
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    const found = this.#history.travel(way, this.#form);
    if (!found) return;
    const [now, then] = [this.#form, formOf(found)];
    const isEdit = then.map.length === now.map.length && differences(then.map, now.map) <= 2;
    this.#form = then;
    this.#changed(isEdit && then.map !== now.map ? "tile" : "new", true);
  }

  /** @param {[number, number]} tile */
  #editTile(tile) {
    const tool = chosenTool();
    if (!tool || !this.#read) return;
    const { clean, line } = this.#read;
    const changed = edited(clean, tile, tool);
    if (changed === clean) return;
    this.#change({ map: rewritten(this.#form.map, line, clean, changed) }, "tile");
    this.#read = { clean: changed, line }; // The next click need not wait for Python.
  }

  /** @type {(fields: Partial<Form>, change: Change, isOwn?: boolean) => void} */
  #change(fields, change, isOwn = true) {
    const form = { ...this.#form, ...fields };
    if (JSON.stringify(form) !== JSON.stringify(this.#form))
      this.#history.record(this.#form, change === "typing");
    this.#form = form;
    this.#changed(change, isOwn);
  }

  /** @type {(change: Change, isOwn: boolean) => void} */
  #changed(change, isOwn) {
    dismiss();
    keep({ ...this.#form, ...this.#history.toKeep }, isOwn);
    // On a phone the results are above the picture, which must not move up from under a finger.
    const results = this.part(".results");
    results.style.setProperty("--held", `${change === "tile" ? results.offsetHeight : 0}px`);
    this.#fill();
    this.#outdate(change !== "new");
    if (change === "typing") this.#workSoon();
    else this.work(change === "tile");
  }

  #fill() {
    const { map, steps, tiled } = this.#form;
    this.editor.text = map;
    find("#steps").value = steps;
    find("#tiled").checked = tiled;
    find("#puzzles-steps").hidden = !steps && !tiled;
    find("#example").value = this.#example?.[0] ?? "";
    this.#guess.fill(this.#form);
    this.showDepths(this.#history.undos.length, this.#history.redos.length);
  }

  /** @param {boolean} isSameMap  Then the page keeps its shape, so that nothing jumps. */
  #outdate(isSameMap) {
    this.task.stop();
    this.#saving.stop();
    this.#guess.clear();
    this.#picture.outdate(isSameMap);
    [this.#read, this.isUnfinished, this.#lacksPart2] = [null, true, false];
    this.#isSameMap = isSameMap;
    for (const part of findAll("#answers, #explanation, .choices, .error, .notes", this.root)) {
      part.classList.add("stale");
      if (!isSameMap) part.replaceChildren();
    }
    if (!isSameMap) find("#summary").textContent = "Answers";
  }

  /** @param {boolean} [isEdit]  Then the same tiles stay under the pointer. */
  async work(isEdit = false) {
    const [form, frame] = [this.#form, isEdit ? this.#picture.frame : null];
    /** @param {Message} message */
    const show = (message) => this.#steadily(isEdit, () => this.#show(message, isEdit));
    const example = this.#example?.[1];
    this.isUnfinished = true;
    this.#steadily(isEdit, () => this.#fresh(".error", ".choices"));
    const isKnown = form.steps === example?.form.steps && form.tiled === example.form.tiled;
    if (isKnown && !isEdit && !spoilersField().no_spoilers)
      await Promise.all(example.messages.map(show));
    else if (form.map.trim() && !(await this.task.start("solve", { ...form, frame }, show))) return;
    if (form !== this.#form) return;
    this.#steadily(isEdit, () => this.#finish());
  }

  #assess() {
    if (this.isUnfinished) this.#guess.wait(this.#form);
    else this.#guess.assess(this.#form, this.#lacksPart2);
  }

  /** Whatever was not replaced is taken away. */
  #finish() {
    for (const part of findAll(".stale:not(.figure)", this.root)) part.replaceChildren();
    this.#lacksPart2 = closeCards();
    // If only the steps are at fault, the last picture stays, dimmed, and so do its controls.
    if (!this.#read || !this.#isSameMap) this.#picture.dropIfStale();
    this.isUnfinished = false;
    if (!this.#read) find("#summary").textContent = "Answers";
    if (!this.#read && !this.#isSameMap) showControlsFor("");
    find("#tools").classList.toggle("unusable", !this.#read || !this.#picture.showsTiles);
    this.#assess();
  }

  /** @type {<T>(isEdit: boolean, action: () => T) => T} What is above the picture may change height. */
  #steadily(isEdit, action) {
    const top = () => find(".viewer .plate", this.root)?.getBoundingClientRect().top;
    const before = top();
    const result = action();
    if (isEdit) scrollBy(0, top() - before || 0);
    return result;
  }

  /** @type {(...selectors: string[]) => HTMLElement} Empties these parts, and gives the first. */
  #fresh(...selectors) {
    const parts = selectors.map((selector) => this.part(selector));
    for (const part of parts) {
      part.classList.remove("stale");
      part.replaceChildren();
    }
    return parts[0];
  }

  /** @type {(message: Message, isEdit: boolean) => Promise<void> | undefined} */
  #show(message, isEdit) {
    const { read, choice, questions, answers, error } = message;
    if (choice) {
      const field = /** @type {"pick" | "pipe"} */ (choice.field);
      this.showChoice(choice, this.#form[field], (value) =>
        this.#change({ [field]: value }, "new", this.#isOwnMap),
      );
    }
    if (read) this.#showMap(read);
    if (questions) this.#fresh("#answers").append(...questions.map(card));
    if (answers) fillCards(answers);
    if (message.explanation_html) {
      this.#fresh("#explanation").innerHTML = message.explanation_html;
    }
    if (error) this.showError(error, () => error.tile && this.#picture.goTo(error.tile));
    if (error?.isCancelled) this.#finish();
    const drawing = message.picture ?? error?.picture;
    return drawing && this.#picture.show(drawing, isEdit);
  }

  /** @param {{kind: string, summary: string, clean: string, line: number, notes: string[]}} read */
  #showMap(read) {
    this.#read = read;
    find("#summary").textContent = read.summary;
    this.#fresh(".notes");
    this.showNotes(read.notes);
    showControlsFor(read.kind);
  }

  /** @param {string} format */
  #save(format) {
    const form = { ...this.#form, format, only_part_1: this.#lacksPart2 };
    this.save(this.#saving, "save map", form, `tilewalk.${format}`);
  }
}

/** @type {(fields: Record<string, unknown>) => Form} Those of a map's form, and blanks for the rest. */
function formOf(fields) {
  const form = filled(BLANK, fields);
  return { ...form, map: form.map.replace(/\r\n?/g, "\n") };
}

/** @type {(one: string, other: string) => number} */
const differences = (one, other) => one.split("").filter((char, at) => char !== other[at]).length;
