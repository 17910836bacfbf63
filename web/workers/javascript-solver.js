// Runs a pasted JavaScript solver once.
import { install } from "./node.js";
import { fail, lineOf, request, runToTheEnd } from "./run.js";

/** @type {(source: string) => string} A module's imports become calls, and no line changes its number. */
function asScript(source) {
  return source
    .replace(/^#!.*/, "")
    .replace(/^[ \t]*import\s+([^"';]+?)\s+from[ \t]*(["'][^"']+["'])/gm, (_, names, from) =>
      names
        .replace(/\*\s*as\s+/, "")
        .split(/,(?![^{]*\})/)
        .map(
          (/** @type {string} */ part) =>
            `const ${part.replace(/ +as +/g, ": ")} = require(${from});`,
        )
        .join(""),
    )
    .replace(/^[ \t]*import *(["'][^"']+["'])/gm, "require($1)")
    .replace(/^export\s*\{[^}]*\}|^export +(default +)?/gm, (text) => text.replace(/./g, ""))
    .replaceAll("import.meta", '({url: "file:///solver.js", dirname: ".", main: true})');
}

addEventListener("error", (event) => {
  event.preventDefault();
  // A syntax error has no stack, so only its event knows the line.
  fail(
    event.error,
    lineOf(event.error) ?? (event.error instanceof SyntaxError ? event.lineno : undefined),
  );
});
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  fail(event.reason);
});

self.onmessage = ({ data }) => {
  Object.assign(request, data);
  install();
  // biome-ignore lint/security/noGlobalEval: running the user's code is this worker's purpose.
  const evaluate = eval;
  runToTheEnd(evaluate(`(async () => {${asScript(data.source)}\n})\n//# sourceURL=solver.js`));
};
