// The box in which the user types their own answer, and what tilewalk makes of it.
import { debounced, element, find } from "./dom.js";
import { addMapButtons } from "./shown-maps.js";
import { Task } from "./task.js";

const TYPING_MS = 300;

export class Guess {
  /** @type {(fields: {guess: string, part: string}) => void} */
  onchange = () => {};
  #tab;
  #task = new Task(find(".guess .progress"));
  #assessment = find("#assessment");

  /** @param {import("./tab.js").Tab} tab */
  constructor(tab) {
    this.#tab = tab;
    const tell = () => this.onchange(this.fields);
    const tellSoon = debounced(TYPING_MS, tell);
    find("#part").onchange = tell;
    find("#guess").oninput = () => {
      this.clear();
      tellSoon();
    };
  }

  get fields() {
    return { guess: find("#guess").value, part: find("#part").value };
  }

  /** @param {{guess: string, part: string}} form */
  fill({ guess, part }) {
    find("#guess").value = guess;
    find("#part").value = part;
  }

  clear() {
    this.#task.stop();
    this.#assessment.replaceChildren();
  }

  /** @param {{guess: string}} form */
  wait(form) {
    if (form.guess.trim()) this.#say("We will compare it as soon as the answers are ready.");
  }

  /** @type {(form: {guess: string, part: string}, lacksPart2: boolean) => void} */
  assess(form, lacksPart2) {
    this.clear();
    if (!form.guess.trim()) return;
    if (lacksPart2 && form.part !== "1")
      return this.#say(
        "Part 2 has no answer here to compare with. If yours is for part 1, choose that.",
      );
    if (!find("#answers [data-part]:not(.pending)"))
      return this.#say("There is no answer to compare it with yet.");
    const asked = { ...form, diagnoses: true };
    this.#task.start("diagnose", asked, ({ error, assessment_html, is_right }) => {
      if (error) {
        // Whether it is right comes first, and stays.
        const lead = this.#assessment.hasChildNodes() ? "We did not find out why. " : "";
        this.#assessment.append(element("p", {}, lead + error.text));
        return error.command && this.#assessment.append(this.#tab.elsewhere(error));
      }
      const [kind, text] = is_right ? ["right", "Right"] : ["wrong", "Not the answer"];
      this.#assessment.innerHTML = assessment_html;
      this.#assessment.prepend(element("span", { className: `badge ${kind}` }, text));
      addMapButtons(this.#assessment, this.#tab.open);
    });
  }

  /** @param {string} text */
  #say(text) {
    this.#assessment.replaceChildren(element("p", {}, text));
  }
}
