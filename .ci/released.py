"""Run the given check of released behaviour, allowing for the one value that the changelog lists.

That check compares `small_map` letter by letter. The manual promises only some small failing map,
so here it must be a maze of at most 400 tiles. Everything else is compared as the check does.
"""

import json
import runpy
import sys
from pathlib import Path

from tilewalk import Maze

script = Path(sys.argv[1])
check = runpy.run_path(str(script))
released, seen = json.loads(script.with_name("released.json").read_text()), check["observe"]()
for record in (released, seen):
    _, (line,) = record["command 24: check"]
    line["small_map"] = len(Maze.parse(line["small_map"]).cells) <= 400
broken = [key for key, old in released.items() if not check["kept"](old, seen.get(key))]
for key in broken:
    print(f"{key}\n  was {released[key]}\n  now {seen.get(key)}")
print(f"{len(broken)} of {len(released)} released behaviours differ, apart from `small_map`'s text")
sys.exit(bool(broken))
