// Parses a pasted solver as Node would, and makes it the body of a function.
import { parse, tokenizer } from "acorn";

const OPTIONS = /** @type {const} */ ({ ecmaVersion: "latest", allowHashBang: true });
/** @type {Record<string, string>} */
const CLOSING = { "{": "}", "(": ")", "[": "]", "${": "}" };

/** @type {(source: string, at: number) => number} */
const lineAt = (source, at) => source.slice(0, at).split("\n").length;

/** @type {(source: string, end: number) => import("acorn").Token[]} Those still open there. */
function openBrackets(source, end) {
  const open = [];
  try {
    for (const token of tokenizer(source.slice(0, end), OPTIONS)) {
      if (token.type.label in CLOSING) open.push(token);
      if (Object.values(CLOSING).includes(token.type.label)) open.pop();
    }
  } catch {
    return [];
  }
  return open;
}

/** @type {(source: string, error: any) => Error} It has the `line` that is at fault. */
function explained(source, { message, pos }) {
  let [text, at] = [message.replace(/ \(\d+:\d+\)$/, ""), pos];
  const last = openBrackets(source, pos).at(-1);
  if (last && !source.slice(pos).trim()) {
    const { label } = last.type;
    text = `this ${label} is still open at the end, so a ${CLOSING[label]} is missing somewhere below`;
    at = last.start;
  } else if (text === "Unexpected token" && !last && /[})\]]/.test(source[pos] ?? ""))
    text = `nothing is open for this ${source[pos]}, so there is one too many here or above`;
  else if (!source.slice(pos).trim())
    [text, at] = ["the code ends too soon", source.trimEnd().length];
  return Object.assign(new SyntaxError(text), { line: lineAt(source, at) });
}

/** @type {(source: string) => import("acorn").Program} As a script, or else as a module. */
function parsed(source) {
  /** @type {any[]} */
  const errors = [];
  for (const sourceType of /** @type {const} */ (["script", "module"])) {
    try {
      return parse(source, { ...OPTIONS, sourceType, allowReturnOutsideFunction: true });
    } catch (error) {
      errors.push(error);
    }
  }
  throw explained(source, errors[Number(errors[1].pos > errors[0].pos)]);
}

/** @type {(node: any) => string} An import, as calls. */
function required({ specifiers, source }) {
  const module = `globalThis.require(${source.raw})`;
  /** @type {(each: any) => string} */
  const binding = ({ local, imported }) =>
    `const ${local.name} = ${module}${imported ? `["${imported.name ?? imported.value}"]` : ""};`;
  return `${module};${specifiers.map(binding).join("")}`;
}

/** @type {(node: any, source: string) => Generator<[number, number, string]>} Spans to replace. */
function* edits(node, source) {
  const { type, start, end, declaration } = node;
  if (type === "ImportDeclaration") yield [start, end, required(node)];
  else if (type === "MetaProperty" && node.meta.name === "import")
    yield [start, end, "globalThis.require.meta"];
  else if (type === "ImportExpression")
    yield [start, start + "import".length, "globalThis.require.later"];
  else if (type === "ExportDefaultDeclaration" && !declaration.id)
    yield [start, source.indexOf("default", start) + "default".length, ";globalThis.exports ="];
  else if (/^Export.*Declaration$/.test(type)) yield [start, declaration?.start ?? end, ";"];
  for (const child of Object.values(node).flat())
    if (typeof child?.type === "string") yield* edits(child, source);
}

/** @type {(source: string) => string} No line changes its number. It throws a syntax error. */
export function asFunctionBody(source) {
  const program = parsed(source);
  let [body, from] = [program.sourceType === "module" ? '"use strict";' : "", 0];
  for (const [start, end, text] of [...edits(program, source)].sort(
    (one, other) => one[0] - other[0],
  )) {
    body += source.slice(from, start) + text + source.slice(start, end).replace(/[^\n]/g, "");
    from = end;
  }
  return (body + source.slice(from)).replace(/^("use strict";)?#!.*/, "$1");
}
