// A pasted text that is whole replaces what is in a tab's box, and a scrap goes in at the cursor.
// Of a long one that could be either, the user is asked.

/**
 * @typedef {"whole" | "scrap" | "unsure"} Kind
 * @typedef {(pasted: string, box: string) => Kind} KindOf
 */

const LONG = 5; // Lines.
const NOT_A_TILE = /[^-|LJ7F.#\s]/; // S is one of these too.
const AN_ENTRY = /\d, ?-?\d+|\b[RDLU] \d/g; // A corner, or a move.
const READS =
  /\b(open|input|read\w*|loadtxt|genfromtxt|createInterface)\(|stdin|fileinput|aocd|(import|require).*(input|data)/i;
const PRINTS = /\bprint\(|console\.\w+\(|stdout/;
const ENDS_A_PROGRAM = /^(module\.exports|export |[\w.]+\(.*\);?\s*$)/;
const LONG_CODE = 20; // Lines.
const OPENS_A_NET = /^\s*(data_|periodic_graph\b|crystal\s*$|key\s+\d)/im;
const AN_EDGE = /^\W*[^\s.,]+[\s,|]+[^\s.,]+([\s,|(]+[-+−]?\d+(\.0+)?){2,3}\W*(#.*)?$/;

/** @param {string} text */
export const linesOf = (text) => text.split(/\r\n?|\n/).filter((line) => line.trim());

/** @type {(lines: string[]) => Kind} */
const notWhole = (lines) => (lines.length < LONG ? "scrap" : "unsure");

/** @type {KindOf} Several rows with a start, or a square, unless they are just what the box lacks. */
export function kindOfMap(pasted, box) {
  const [rows, others] = [linesOf(pasted), linesOf(box)];
  const entries = pasted.match(AN_ENTRY)?.length ?? 0;
  if (entries && !/[S|]/.test(pasted) && (entries >= 4 || box.match(AN_ENTRY)))
    return entries >= 4 ? "whole" : "scrap";
  // One line may have the rows as a list, or with \n between them.
  if (rows.length < 2) return /S.*[,\\]|[,\\].*S/.test(pasted) ? "whole" : "scrap";
  const width = rows[0].length;
  const completes = rows.length + others.length === width && others[0].length === width;
  if (completes && !(NOT_A_TILE.test(box) && NOT_A_TILE.test(pasted))) return "scrap";
  const isSquare = rows.length >= LONG && rows.every((row) => row.trim().length === rows.length);
  return isSquare || NOT_A_TILE.test(pasted) ? "whole" : notWhole(rows);
}

/** @type {KindOf} A program starts at the margin, and reads and prints, or is long and does one. */
export function kindOfSolver(pasted) {
  const lines = linesOf(pasted.replace(/^\s*\n/, "").replace(/^ (?=\S)/, ""));
  const signs = [READS.test(pasted), PRINTS.test(pasted), lines.length >= LONG_CODE];
  const startsAndRuns = READS.test(pasted) || /^(print\(|console\.|if |main\()/m.test(pasted);
  if (/^\S/.test(lines[0] ?? "") && startsAndRuns && signs.filter(Boolean).length > 1)
    return "whole";
  const statements = lines.filter((line) => /^[^\s#/@})\]]/.test(line));
  if (statements.length === 1 && /^(def|class|function) /.test(statements[0])) return "scrap";
  const mayBeAll = (signs[0] && signs[1]) || ENDS_A_PROGRAM.test(statements.at(-1) ?? "");
  return lines.length > 1 && mayBeAll ? "unsure" : notWhole(lines);
}

/** @type {KindOf} The edges of two nets, run together, would be read as a third. */
export function kindOfNet(pasted, box) {
  const lines = linesOf(pasted);
  const isAKey = (pasted.match(/-?\d+/g) ?? []).length > 5 && !pasted.includes(".");
  if (lines.length < 2) return isAKey ? "whole" : "scrap";
  const isEdges = lines.filter((line) => AN_EDGE.test(line)).length > 1;
  return OPENS_A_NET.test(pasted) || isEdges || !OPENS_A_NET.test(box) ? "whole" : notWhole(lines);
}
