/**
 * A map with one tile changed. S is moved, never doubled or lost.
 * @param {string} clean  The map's text, with nothing round it.
 * @param {[number, number]} tile  In any copy.
 * @param {string} tool  A tile, where "#" turns a rock on or off.
 */
export function edited(clean, [row, col], tool) {
  const rows = clean
    .trimEnd()
    .split("\n")
    .map((line) => [...line]);
  /** @type {(n: number, side: number) => number} */
  const wrapped = (n, side) => ((n % side) + side) % side;
  const [r, c] = [wrapped(row, rows.length), wrapped(col, rows[0].length)];
  if (rows[r][c] === "S") return clean;
  if (tool === "S") {
    const y = rows.findIndex((line) => line.includes("S"));
    const x = rows[y].indexOf("S");
    const around = [rows[y - 1]?.[x], rows[y + 1]?.[x], rows[y][x - 1], rows[y][x + 1]];
    const joined = ["|7F", "|LJ", "-LF", "-J7"].map((pipes, side) =>
      pipes.includes(around[side] ?? ".") ? "NSWE"[side] : "",
    );
    rows[y][x] = { NS: "|", WE: "-", NE: "L", NW: "J", SW: "7", SE: "F" }[joined.join("")] ?? ".";
  }
  rows[r][c] = tool === "#" && rows[r][c] === "#" ? "." : tool;
  return `${rows.map((line) => line.join("")).join("\n")}\n`;
}

/**
 * The user's text with a map in it changed, and its title, notes and other maps left as they are.
 * If the rows are not written there as plain tiles, this gives the new map alone.
 * @param {string} text
 * @param {number} line  The map is on this line, from 1, or after it.
 * @param {string} clean  The map as it was read.
 * @param {string} changed
 */
export function rewritten(text, line, clean, changed) {
  const rows = changed.trimEnd().split("\n");
  let at = text.split("\n", line - 1).join("\n").length;
  let result = text.slice(0, at);
  for (const [n, row] of clean.trimEnd().split("\n").entries()) {
    // A row stands apart from other tiles and from words, but it may follow the n of a written \n.
    const pattern = new RegExp(
      `(?<![A-Za-mo-z#.|-])${row.replace(/[.|]/g, "\\$&")}(?![\\w#.|-])`,
      "g",
    );
    pattern.lastIndex = at;
    const found = pattern.exec(text);
    if (!found) return changed;
    result += text.slice(at, found.index) + rows[n];
    at = pattern.lastIndex;
  }
  return result + text.slice(at);
}
