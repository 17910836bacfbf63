"""Right solvers for day 10, each with an ordinary careless habit. All read input.txt."""

from solvers import JAVASCRIPT, PYTHON

_PYTHON = {
    "makes a folder": """import os
os.mkdir("out")
open("out/map.txt", "x").write(text := open("input.txt").read())
print(*solve(text))""",
    "keeps its answers": """import os
if not os.path.exists("cache.txt"):
    with open("cache.txt", "w") as file:
        print(*solve(open("input.txt").read()), file=file)
print(open("cache.txt").read())""",
    "says that it has no cache": """text = open("input.txt").read()
try:
    answers = open("answers.dat").read()
except FileNotFoundError as error:
    print(error)
    open("answers.dat", "w").write(answers := "%d\\n%d" % solve(text))
print(answers)""",
    "deletes its input": """import os
print(*solve(open("input.txt").read()))
os.remove("input.txt")""",
    "renames its input": """import os
os.rename("input.txt", "input.done")
print(*solve(open("input.done").read()))""",
    "logs each step": """import logging
logging.basicConfig(level=logging.DEBUG)
for n, tile in enumerate((text := open("input.txt").read())[:1500]):
    logging.debug("%s %r at %d", "Looking closely at the tile" * 3, tile, n)
print(*solve(text))""",
    "logs its answers": """import logging, sys
logging.basicConfig(stream=sys.stdout, level=logging.INFO, format="%(message)s")
logging.info("Part 1: %d\\nPart 2: %d", *solve(open("input.txt").read()))""",
    "pickles in the temporary folder": """import os, pickle, tempfile
if not os.path.exists(path := os.path.join(tempfile.gettempdir(), "day10-loop")):
    with open(path, "wb") as file:
        pickle.dump(solve(open("input.txt").read()), file)
print(*pickle.load(open(path, "rb")))""",
    "appends its answers and prints them all": """with open("results.txt", "a") as file:
    print(*solve(open("input.txt").read()), file=file)
print(open("results.txt").readlines()[0])""",
    "draws over its input": """text = open("input.txt").read()
open("input.txt", "w").write(text.replace("S", "*"))
print(*solve(text))""",
    "leaves its lock": """import os
os.open("solver.lock", os.O_CREAT | os.O_EXCL)
print(*solve(open("input.txt").read()))""",
    "changes folder and stays there": """import os, shutil
os.makedirs("work/today")
shutil.copy("input.txt", "work/today")
os.chdir("work/today")
print(*solve(open("input.txt").read()))""",
    "patches print and the environment": """import builtins, os
assert "RUNNING" not in os.environ
os.environ["RUNNING"], say = "1", print
builtins.print = lambda *_, **__: None
say(*solve(open("input.txt").read()))""",
    "prints on exit": """import atexit
atexit.register(print, *solve(open("input.txt").read()))""",
    "silences itself for a while": """import io, sys
sys.stdout = io.StringIO()
answers = solve(open("input.txt").read())
sys.stdout = io.TextIOWrapper(sys.__stdout__.buffer, encoding="utf-8")
print(*answers)""",
    "prints what main returns": """def main():
    print(*solve(open("input.txt").read()), sep="\\n")
print(main())""",
    "reads its own source": """print(open(__file__).readline().strip())
print(*solve(open("input.txt").read()))""",
    "imports all of aocd": """from aocd import *
from aocd.exceptions import PuzzleLockedError
try:
    print("So far:", puzzle.answers, puzzle.answer_a)
except PuzzleLockedError:
    pass
print(*solve(data))""",
    "asserts its accepted answers": """from aocd.models import Puzzle
puzzle = Puzzle(year=2023, day=10)
one, two = solve(puzzle.input_data)
assert str(one) == puzzle.answer_a and puzzle.answer_b == str(two)""",
    "submits what is not yet accepted": """from aocd.models import Puzzle
puzzle = Puzzle(2023, 10)
if not hasattr(puzzle, "answer_a"):
    puzzle.answers = solve(puzzle.input_data)""",
}
_JAVASCRIPT = {
    "awaits the close event": """const { once } = require("node:events");
const lines = [], reader = require("readline").createInterface(fs.createReadStream("input.txt"));
reader.on("line", (line) => lines.push(line));
once(reader, "close").then(() => solve(`${lines.join("\\n")}\\n`));""",
    "has an emitter": """const EventEmitter = require("events");
class Maze extends EventEmitter {}
new Maze().once("read", solve).emit("read", fs.readFileSync("input.txt", "utf8"));""",
    "keeps its answers, in Node": """if (!fs.existsSync("out/answers.txt")) {
  const log = console.log;
  fs.mkdirSync("out");
  console.log = (...answers) => fs.writeFileSync("out/answers.txt", answers.join(" "));
  solve(fs.readFileSync("input.txt", "utf8"));
  console.log = log;
}
console.log(fs.readFileSync("out/answers.txt", "utf8"));""",
    "slices a buffer": """const bytes = fs.readFileSync("input.txt"), cut = bytes.indexOf("\\n");
solve(Buffer.concat([bytes.slice(0, cut), bytes.slice(cut)]).toString());
fs.unlinkSync("input.txt");""",
}
# By habit, the name of its file and its source.
CARELESS = {name: ("s.py", PYTHON.replace("SHIFT", "0") + s) for name, s in _PYTHON.items()}
_LEAD = JAVASCRIPT.replace("SHIFT", "0") + 'const fs = require("fs");\n'
CARELESS |= {name: ("s.js", _LEAD + source) for name, source in _JAVASCRIPT.items()}
