// A card for each question, which is pending until its answer comes.
import { copyButton, element, find, findAll } from "./dom.js";

const ON_ONE_LINE = 18; // Digits. A longer answer may not fit on a phone.
const WITHHELD = "Hidden. Type your own answer below to check it.";

/** @type {(question: {part: number, title: string, text: string}) => HTMLElement} */
export function card({ part, title, text }) {
  const term = element("dt", {}, element("b", {}, title), " ", element("span", {}, text));
  const made = element(
    "div",
    { className: "pending" },
    term,
    element("dd", {}, element("b", {}, "…")),
  );
  made.dataset.part = part;
  return made;
}

/** @param {Record<string, string | null>} answers  By part. One that is withheld is null. */
export function fillCards(answers) {
  for (const [part, answer] of Object.entries(answers)) {
    const shown = find(`#answers [data-part="${part}"]`);
    shown.classList.remove("pending");
    if (answer === null) {
      find("dd", shown).replaceChildren(element("span", { className: "hint" }, WITHHELD));
      continue;
    }
    const number = element("b", { className: answer.length <= ON_ONE_LINE ? "short" : "" }, answer);
    find("dd", shown).replaceChildren(number, copyButton(`the answer to part ${part}`, number));
  }
}

/** @returns {boolean} Whether part 1 was answered and part 2 was not. */
export function closeCards() {
  for (const pending of findAll("#answers .pending dd b")) pending.textContent = "No answer";
  return Boolean(find("#answers [data-part='1']:not(.pending) + .pending"));
}
