"""Clues to a solver's input, from its source and its error messages."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tilewalk.debug.check.files import SOURCES
from tilewalk.debug.check.runs import DENIED
from tilewalk.debug.problem import Puzzle

_MISSING = re.compile(
    r"no such file|enoent|filenotfound|nosuchfile|file not found|not exist|kind: notfound"
    r"|(can ?not|can't|could ?n[o']t|unable to|failed to|error) (open|read|find|load)",
    re.IGNORECASE,
)
_NO_MODULE = re.compile(r"no module named|module_?not_?found|: (command )?not found", re.IGNORECASE)
_NOT_INPUT = re.compile(r"module|package|librar|Cargo\.toml|main class", re.IGNORECASE)
_NAMES = re.compile(
    r"""(?<!\w)['"`‘]([^'"`’]+)['"`’]|([^\s:'"`\]]+):? \(?[Nn]o such file"""
    r"""|((?:[^\s:'"`()]*/)?[\w.-]+\.(?:txt|in|input|dat))\b|sysopen - (\S+)"""
)
_LITERAL = re.compile(r"""(?<=['"`\0])[\w./\\:-][\w ./\\:-]{0,200}(?=['"`\0])""")
# One digit is in too many names, so it counts only after "day" or as a name by itself.
_DAY = re.compile(r"(?<![\d.])\d\d(?!\d)|(?:(?<=day)|(?<=day[-_ ])|(?<![^ /]))\d(?![^\W_])", re.I)
_INPUT_LIKE = re.compile(
    r"[^ ]*\.(txt|text|in|inp|input|dat|data)|(.*/)?(in|inp|input|data)[\w-]*", re.I
)


def complained_of(printed: str) -> list[Path]:
    """The files that a solver's output says are missing."""
    lines = [line[:1000] for line in printed.splitlines()[-200:] if _MISSING.search(line[:1000])]
    lines = [line for line in lines if not DENIED.search(line)]
    matches = (
        found for line in lines if not _NOT_INPUT.search(line) for found in _NAMES.findall(line)
    )
    names = ["".join(groups) for groups in matches]
    return _inputs(Path(os.path.abspath(name)) for name in names if name not in ("ENOENT", "open"))


def named_in(texts: dict[Path, str]) -> list[Path]:
    """Files that the sources name and that do not exist, relative to here or to each source."""
    return _absent(
        Path(os.path.abspath(os.path.join(folder, name)))
        for path, text in texts.items()
        for name in _literals(text)
        for folder in (os.curdir, path.parent)
    )


def absolute_in(texts: dict[Path, str]) -> list[str]:
    """The absolute paths of inputs that sources name."""
    names = (name for text in texts.values() for name in _literals(text))
    return [name for name in names if re.match(r"/\w+/|[A-Za-z]:[\\/]", name)]


def _literals(text: str) -> Iterator[str]:
    return (s.replace("\\\\", "\\") for s in _LITERAL.findall(text) if _INPUT_LIKE.fullmatch(s))


def _inputs(paths: Iterable[Path]) -> list[Path]:
    wanted = (
        path for path in paths if path.suffix.lower() not in SOURCES and "\0" not in str(path)
    )
    return [*dict.fromkeys(wanted)]


def _absent(paths: Iterable[Path]) -> list[Path]:
    return [path for path in _inputs(paths) if not os.path.exists(path)]


def lacks_something(printed: str) -> bool:
    """Whether an error says that a file, a module or a program was not found."""
    return bool(_MISSING.search(printed[-20_000:]) or _NO_MODULE.search(printed[-20_000:]))


def named_by_day(puzzles: Sequence[Puzzle], command: Sequence[str]) -> list[Puzzle]:
    """The puzzles whose day stands in the command, or in the name of the current folder."""
    names = " ".join([*command[1:], Path(command[0]).stem.partition("python")[0], Path.cwd().name])
    days = {*map(int, _DAY.findall(names))}
    return [puzzle for puzzle in puzzles if puzzle.day in days]
