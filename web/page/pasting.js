// Which pasted texts are whole, and so replace what is in a tab's box. Any other is a scrap.

/** @typedef {(pasted: string, box: string) => boolean} IsWhole */

const NOT_A_TILE = /[^-|LJ7F.#\s]/; // S is one of these too.
const READS =
  /\b(open|input|read\w*|loadtxt|genfromtxt|createInterface)\(|stdin|fileinput|aocd|(import|require).*(input|data)/i;
const PRINTS = /\bprint\(|console\.\w+\(|stdout/;
const LONG_CODE = 20; // Lines.
const OPENS_A_NET = /^\s*(data_|periodic_graph\b|crystal\s*$|key\s+\d)/im;
const AN_EDGE = /^\W*[^\s.,]+[\s,|]+[^\s.,]+([\s,|(]+[-+−]?\d+(\.0+)?){2,3}\W*(#.*)?$/;

/** @param {string} text */
export const linesOf = (text) => text.split(/\r\n?|\n/).filter((line) => line.trim());

/** @type {IsWhole} Several rows with a start, unless they are just what the box lacks of a square. */
export function isWholeMap(pasted, box) {
  const [rows, others] = [linesOf(pasted), linesOf(box)];
  if (rows.length < 2) return /S.*[,\\]|[,\\].*S/.test(pasted); // Rows as a list, or with \n.
  const completes = !NOT_A_TILE.test(box) && rows.length + others.length === rows[0].length;
  return NOT_A_TILE.test(pasted) && !(completes && others[0].length === rows[0].length);
}

/** @type {IsWhole} A program starts at the margin, and reads and prints, or is long and does one. */
export function isWholeSolver(pasted) {
  const lines = linesOf(pasted);
  const signs = [READS.test(pasted), PRINTS.test(pasted), lines.length >= LONG_CODE];
  const startsAndRuns = READS.test(pasted) || /^(print\(|console\.|if |main\()/m.test(pasted);
  return /^\S/.test(lines[0] ?? "") && startsAndRuns && signs.filter(Boolean).length > 1;
}

/** @type {IsWhole} The edges of two nets, run together, would be read as a third. */
export function isWholeNet(pasted, box) {
  const lines = linesOf(pasted);
  if (lines.length < 2) return (pasted.match(/-?\d+/g) ?? []).length > 5 && !pasted.includes(".");
  const isEdges = lines.filter((line) => AN_EDGE.test(line)).length > 1;
  return OPENS_A_NET.test(pasted) || isEdges || !OPENS_A_NET.test(box);
}
