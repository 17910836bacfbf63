// The tab in which a pasted solver is checked.
import { indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { keymap } from "@codemirror/view";
import { button, debounced, element, find } from "./dom.js";
import { OWN_HISTORY } from "./editor.js";
import { isTypeScript, recognised, support } from "./language.js";
import { kindOfSolver } from "./pasting.js";
import { Runner } from "./runner.js";
import { addMapButtons } from "./shown-maps.js";
import { keep, kept } from "./store.js";
import { Tab } from "./tab.js";

/** @typedef {import("./engine.js").Message} Message */

const FIELDS = ["language", "puzzle", "arguments"];
const TYPING_MS = 500;
const TYPESCRIPT = {
  text: "This looks like TypeScript, which cannot run here. Paste it without its types.",
  command: "tilewalk check -- npx tsx solver.ts",
  file: "solver.ts",
};

export class SolverTab extends Tab {
  /** @type {Runner | undefined} */
  #runner;
  #example;
  #isLanguageChosen = false; // By the user, for the code that is now in the editor.
  #recogniseSoon = debounced(TYPING_MS, () => this.#recognise());

  /**
   * @param {import("./tab.js").Open} open
   * @param {string} example
   */
  constructor(open, example) {
    const run = () => {
      this.work();
      return true;
    };
    super("solver", open, {
      label: "Your solver's code",
      hint: "Paste a solver in Python or JavaScript here",
      more: [
        OWN_HISTORY,
        indentOnInput(),
        bracketMatching(),
        keymap.of([{ key: "Mod-Enter", run }, indentWithTab]),
      ],
      text: kept.solver ?? example,
    });
    this.#example = example;
    for (const name of FIELDS) {
      const field = find(`#${name}`);
      field.value = kept[name] ?? field.value;
      field.oninput = () => {
        this.#isLanguageChosen ||= name === "language";
        this.#recognise();
        this.#outdate();
      };
    }
    find("#run").onclick = run;
    find("#example-solver").onclick = () => {
      find("#puzzle").value = find("#arguments").value = "";
      this.editor.replace(example);
      this.#outdate();
    };
    this.#recognise();
    this.showDepths();
  }

  get #form() {
    const fields = FIELDS.map((name) => [name, find(`#${name}`).value]);
    return { solver: this.editor.text, ...Object.fromEntries(fields) };
  }

  kindOf = kindOfSolver;

  get showsAnExample() {
    return this.editor.text === this.#example;
  }

  /** @param {import("./editor.js").How} how */
  edited(how) {
    const isWhole = how === "whole";
    if (isWhole) {
      this.#isLanguageChosen = false;
      this.#recognise();
    } else this.#recogniseSoon();
    this.#outdate(!isWhole);
    this.showDepths();
  }

  #recognise() {
    const menu = find("#language");
    if (!this.#isLanguageChosen) menu.value = recognised(this.editor.text) ?? menu.value;
    this.editor.configure(support(menu.value));
  }

  /** @param {boolean} [isBeingMended]  Then the failing maps are still of use, but not the verdict. */
  #outdate(isBeingMended = false) {
    keep(this.#form);
    this.task.stop();
    this.#runner?.stop();
    this.editor.mark();
    this.part(".error").replaceChildren();
    const report = find("#report");
    if (isBeingMended && report.hasChildNodes() && !find("details.old", report)) {
      const summary = element("summary", {}, "The report on the code before your change");
      report.replaceChildren(
        element("h2", {}, "The code has changed, and has not been checked."),
        element("details", { className: "old" }, summary, ...report.childNodes),
      );
    } else if (!isBeingMended) report.replaceChildren();
  }

  async work() {
    this.#recognise();
    this.#outdate();
    const form = this.#form;
    this.part(".results").scrollIntoView({ block: "nearest" });
    if (!form.solver.trim())
      return this.showError({ text: "Paste your solver into the editor first." });
    if (!this.#isLanguageChosen && isTypeScript(form.solver)) return this.showError(TYPESCRIPT);
    const runner = new Runner(form.solver, form.language);
    this.#runner = runner;
    await this.task.start("check", form, (message) =>
      message.run ? runner.run(message.run) : this.#show(message),
    );
  }

  /** @param {HTMLElement} report */
  #hintAtLanguage(report) {
    const [menu, seen] = [find("#language"), recognised(this.editor.text)];
    if (!seen || seen === menu.value || find(".badge.right", report)) return;
    const [ran, other] = [menu.value, seen].map((name) => find(`[value=${name}]`, menu).text);
    const text = `It was run as ${ran}, but it looks like ${other}. Choose that under Language.`;
    find(".verdict h2", report).after(element("p", { className: "problem" }, text));
  }

  /** @param {Message} message */
  #show({ error, news_html, report_html, mark, elsewhere }) {
    if (news_html) {
      find("#report").innerHTML = news_html;
      return;
    }
    this.#runner?.stop();
    if (error) return this.showError(error);
    const report = find("#report");
    report.innerHTML = report_html;
    addMapButtons(report, this.open);
    this.#hintAtLanguage(report);
    if (elsewhere) find(".verdict", report).append(this.elsewhere(elsewhere));
    if (mark) {
      this.editor.mark(mark);
      const go = button(`Go to line ${mark.line}`, () => this.editor.goTo(mark));
      find(".verdict h2", report).after(
        element("p", { className: "row" }, element("code", {}, mark.text), go),
      );
    }
  }
}
