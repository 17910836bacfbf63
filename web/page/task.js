// One kind of work, with its line of progress and its Cancel button. New work replaces the old.
import { button, element } from "./dom.js";
import { run } from "./engine.js";
import { spoilersField } from "./spoilers.js";

/** @typedef {import("./engine.js").Message} Message */

export class Task {
  /** @type {AbortController | null} */
  #running = null;
  #line;
  #text = element("span", { role: "status" });
  /** @type {() => void} */
  #cancelled = () => {};

  /** @param {HTMLElement} line  Where the progress is shown. */
  constructor(line) {
    this.#line = Object.assign(line, { hidden: true });
    line.append(
      this.#text,
      button("Cancel", () => this.stop() && this.#cancelled()),
    );
  }

  /**
   * If the user cancels, `show` gets an error that says so.
   * @type {(name: string, form: object, show: (message: Message) => unknown) => Promise<boolean>}
   *   Whether it ran to its end.
   */
  async start(name, form, show) {
    this.stop();
    const running = new AbortController();
    const { signal } = running;
    this.#running = running;
    this.#cancelled = () => show({ error: { text: "Cancelled.", isCancelled: true } });
    this.#line.hidden = false;
    /** @param {string} text */
    const progress = (text) => signal.aborted || this.#text.replaceChildren(`${text}…`);
    await run({ name, form: { ...form, ...spoilersField() }, show, progress, signal });
    return !signal.aborted && this.stop();
  }

  /** @returns {boolean} Whether there was anything to stop. */
  stop() {
    const running = this.#running;
    running?.abort();
    this.#running = null;
    this.#line.hidden = true;
    return Boolean(running);
  }
}
