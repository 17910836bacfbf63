"""Break each guard that mutants.txt lists, in a copy of the installed package, and run its tests.

`make mutants` runs this. Any arguments choose the mutants whose file's name has one of them.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import tilewalk

_TESTS_FAILED = 1  # pytest's exit code. Any other but 0 means that the tests did not run.


class Mutant(NamedTuple):
    file: str
    tests: list[str]
    old: str
    new: str


def mutants() -> list[Mutant]:
    found = []
    for block in Path(__file__).with_suffix(".txt").read_text("utf-8").strip().split("\n\n")[1:]:
        head, old, new = block.split("\n")
        file, *tests = head.split()
        found.append(Mutant(file, tests, old.removeprefix("- "), new.removeprefix("+ ")))
    return found


def dies(mutant: Mutant) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        package = Path(shutil.copytree(tilewalk.__path__[0], Path(folder, "tilewalk")))
        path = package / mutant.file
        source = path.read_text("utf-8").replace(mutant.old, mutant.new)
        compile(source, path, "exec")  # A syntax error would pass for a death.
        path.write_text(source, "utf-8")
        command = [sys.executable, "-m", "pytest", "-xq", *(f"tests/{x}" for x in mutant.tests)]
        run = subprocess.run(command, env=os.environ | {"PYTHONPATH": folder}, capture_output=True)
    if run.returncode not in (0, _TESTS_FAILED):
        sys.exit(run.stdout.decode())
    return run.returncode == _TESTS_FAILED


if __name__ == "__main__":
    chosen = [x for x in mutants() if any(word in x.file for word in sys.argv[1:] or [""])]
    tests = sorted({test for each in chosen for test in each.tests})
    if dies(Mutant("__init__.py", tests, "", "")):
        sys.exit("The tests fail with nothing broken, so a death would show nothing.")
    survivors = 0
    for each in chosen:
        survives = not dies(each)
        survivors += survives
        print("SURVIVES" if survives else "dies", each.file, each.old, sep="\t", flush=True)
    sys.exit(survivors > 0)
