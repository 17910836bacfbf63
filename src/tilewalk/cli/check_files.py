"""What `check --save` writes, and the command that tries a failing map again."""

import os
import re
import shlex
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

from tilewalk.core.files import write_whole
from tilewalk.debug.check.judge import Trial

_SAVED = (
    "failing-map.txt",
    "failing-map-unshrunk.txt",
    "expected.txt",
    "solver-stdout.txt",
    "solver-stderr.txt",
)
_TOGETHER = 5  # Seconds within which one check writes all of those.


def in_the_way(folder: Path) -> Path | None:
    """A file that saving would replace, and that an earlier check did not write.

    A check writes all five at once. If one is missing or was changed since, they are the user's.
    """
    there = [folder / name for name in _SAVED if os.path.lexists(folder / name)]
    if len(there) == len(_SAVED) and all(p.is_file() and not p.is_symlink() for p in there):
        times = {path: path.stat().st_mtime for path in there}
        if max(times.values()) - min(times.values()) > _TOGETHER:
            return max(there, key=times.__getitem__)
        ours = re.fullmatch(rb"(Part [12]: \d+\n)+", there[2].read_bytes())
        return None if ours else there[2]
    return next(iter(there), None)


def save(folder: Path, first: Trial, failure: Trial) -> None:
    answers = "".join(f"Part {part}: {n}\n" for part, n in failure.problem.answers.items())
    maps = failure.problem.text, first.problem.text
    texts = *maps, answers, failure.run.stdout, failure.run.stderr
    for name, text in zip(_SAVED, texts, strict=True):
        write_whole(folder / name, text.encode())


def replay(args: Namespace, kind: str, failure: Trial, hash_seed: int | None) -> str:
    """One line for the user's shell: cmd or PowerShell on Windows, and sh elsewhere."""
    options = {
        "--map": args.save / _SAVED[0] if args.save else "-",
        "--as": args.name,
        "--steps": failure.problem.steps,
        "--part": args.part,
        "--answer-regex": args.answer_regex and args.answer_regex.pattern,
        "--timeout": args.timeout and f"{args.timeout:g}",
    }
    flags = [f"{flag}={value}" for flag, value in options.items() if value is not None]
    flags += ["--tiled"] if args.tiled else []
    flags += ["--unconfined"] if args.unconfined else []
    flags += ["--shrink-seconds=0", "--experiment-seconds=0"]
    words = ["tilewalk", "check", kind, *flags, "--", *args.rest]
    rows = failure.problem.text.split()
    if sys.platform == "win32":  # The map's reader takes a written \n for the end of a row.
        source, quote = 'echo "{}"'.format("\\n".join(rows)), _for_windows
    else:
        source, quote = f"printf '%s\\n' {shlex.join(rows)}", _for_sh
        words = words if hash_seed is None else ["env", f"PYTHONHASHSEED={hash_seed}", *words]
    return ("" if args.save else f"{source} | ") + " ".join(map(quote, words))


def _for_sh(word: str) -> str:
    """printf writes a word that has a line break or another character that cannot be shown."""
    if word.isprintable():
        return shlex.quote(word)
    codes = os.fsencode(word)
    escaped = "".join(chr(c) if 32 <= c < 127 and c != 92 else f"\\0{c:03o}" for c in codes)
    return f'"$(printf %b {shlex.quote(escaped)})"'


def _for_windows(word: str) -> str:
    quoted = subprocess.list2cmdline([word])
    return f'"{quoted}"' if quoted[0] != '"' and re.search(r"[{}()|&<>^;]", word) else quoted
