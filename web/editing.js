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
