// The languages of a pasted solver: how each is highlighted, and which one a text is written in.
import { javascriptLanguage, typescriptLanguage } from "@codemirror/lang-javascript";
import { pythonLanguage } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { classHighlighter } from "@lezer/highlight";

const LANGUAGES = { python: pythonLanguage, javascript: javascriptLanguage };
const MOST_READ = 50_000; // Characters.

/** @typedef {keyof typeof LANGUAGES} Name */

/** @param {Name} name */
export const support = (name) => [
  LANGUAGES[name],
  syntaxHighlighting(classHighlighter),
  indentUnit.of(name === "python" ? "    " : "  "),
];

/** @type {(source: string, language: import("@codemirror/language").Language) => number} */
function errorsIn(source, language) {
  let count = 0;
  language.parser.parse(source.slice(0, MOST_READ)).iterate({
    enter(node) {
      count += Number(node.type.isError);
    },
  });
  return count;
}

/** @type {(source: string) => Name | null} The one whose grammar, or else whose words, fit better. */
export function recognised(source) {
  const lead =
    errorsIn(source, pythonLanguage) - errorsIn(source, javascriptLanguage) ||
    Number(/\b(console\.|require\(|process\.)/.test(source)) -
      Number(/(?<![.\w])(print|open|input|len)\(/.test(source));
  return lead ? (lead > 0 ? "javascript" : "python") : null;
}

/** @type {(source: string) => boolean} */
export const isTypeScript = (source) =>
  errorsIn(source, javascriptLanguage) > 0 &&
  errorsIn(source, pythonLanguage) > 0 &&
  !errorsIn(source, typescriptLanguage);
