"""One small maze solver in each language. It is faulty if SHIFT is not 0."""

PYTHON = """
def solve(text, shift=SHIFT):
    rows = text.split()
    ways = {"|": "ns", "-": "ew", "L": "ne", "J": "nw", "7": "sw", "F": "se", "S": "nesw", ".": ""}
    step = {"n": (-1, 0, "s"), "e": (0, 1, "w"), "s": (1, 0, "n"), "w": (0, -1, "e")}
    r, c = next((r, row.index("S")) for r, row in enumerate(rows) if "S" in row)
    way = next(w for w in "nesw" if step[w][2] in ways[rows[r + step[w][0]][c + step[w][1]]])
    length = area = 0
    while not length or rows[r][c] != "S":
        dr, dc, back = step[way]
        r, c, length, area = r + dr, c + dc, length + 1, area + r * dc
        way = ways[rows[r][c]].replace(back, "")[0]
    return length // 2, abs(area) - length // 2 + 1 + shift
"""

JAVASCRIPT = """
function solve(text) {
  const w = text.indexOf("\\n") + 1, ways = { "|": [-w, w], "-": [-1, 1], L: [-w, 1], J: [-w, -1],
    7: [w, -1], F: [w, 1], S: [0], ".": [] };
  let at = text.indexOf("S"), length = 0, area = 0;
  let way = [-w, 1, w, -1].find((d) => ways[text[at + d]].includes(-d));
  do {
    area += Math.abs(way) === 1 ? way * Math.floor(at / w) : 0;
    at += way, length += 1, way = ways[text[at]].find((d) => d !== -way);
  } while (text[at] !== "S");
  console.log(length / 2, Math.abs(area) - length / 2 + 1 + SHIFT);
}
"""

RUST = """
pub fn solve(text: &str) {
    let (t, w) = (text.as_bytes(), text.find('\\n').unwrap() as i64 + 1);
    let ways = |at: i64| match t[at as usize] {
        b'|' => [-w, w], b'-' => [-1, 1], b'L' => [-w, 1], b'J' => [-w, -1],
        b'7' => [w, -1], b'F' => [w, 1], _ => [0, 0],
    };
    let (mut at, mut length, mut area) = (text.find('S').unwrap() as i64, 0, 0);
    let mut way = *[-w, 1, w, -1].iter().find(|&&d| ways(at + d).contains(&-d)).unwrap();
    while way != 0 {
        area += if way.abs() == 1 { way * (at / w) } else { 0 };
        at += way;
        length += 1;
        way = ways(at)[0] + ways(at)[1] + if t[at as usize] == b'S' { 0 } else { way };
    }
    println!("Part 1: {}\\nPart 2: {}", length / 2, area.abs() - length / 2 + 1 + SHIFT);
}
"""


def python(shift=0):
    scope = {}
    exec(PYTHON.replace("SHIFT", str(shift)), scope)
    return scope["solve"]
