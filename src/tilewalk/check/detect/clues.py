"""Clues to a solver's input, from its project's files, its source and its error messages."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from tilewalk.core.errors import TilewalkError
from tilewalk.maps.grids import Grid, parse_either
from tilewalk.puzzle import Puzzle

SOURCES = set(
    ".py .js .mjs .cjs .ts .rs .go .c .cc .cpp .h .hpp .java .kt .kts .scala .cs .fs .fsx .rb .pl "
    ".php .lua .jl .r .hs .ml .ex .exs .erl .clj .swift .dart .zig .nim .sh .awk .tcl .rkt".split()
)
_LARGEST = 1 << 20  # Bytes of a source or a map.
_MISSING = re.compile(
    r"no such file|enoent|filenotfound|nosuchfile|file not found|not exist|kind: notfound"
    r"|(can ?not|can't|could ?n[o']t|unable to|failed to|error) (open|read|find|load)",
    re.IGNORECASE,
)
_NOT_INPUT = re.compile(r"module|package|librar|Cargo\.toml|main class", re.IGNORECASE)
_NAMES = re.compile(
    r"""(?<!\w)['"`‘]([^'"`’]+)['"`’]|([^\s:'"`]+):? \(?[Nn]o such file"""
    r"""|((?:[^\s:'"`()]*/)?[\w.-]+\.(?:txt|in|input|dat))\b|sysopen - (\S+)"""
)
_LITERAL = re.compile(r"""(?<=['"`\0])[\w./\\:-][\w ./\\:-]{0,200}(?=['"`\0])""")
_INPUT_LIKE = re.compile(
    r"[^ ]*\.(txt|text|in|inp|input|dat|data)|(.*/)?(in|inp|input|data)[\w-]*", re.I
)


def map_in(path: Path) -> Grid | None:
    """The map that a file holds, if it holds little else."""
    with suppress(OSError, TilewalkError):
        if path.suffix.lower() not in SOURCES and path.stat().st_size < _LARGEST:
            with path.open("rb") as file:
                if set(file.read(3)) - set(b"|-LJ7F.S#\r\n\xef\xbb\xbf"):
                    return None
            grid = parse_either(data := path.read_bytes())
            return grid if min(grid.shape) > 1 and 2 * len(grid.cells) > len(data) else None
    return None


def sources(paths: Iterable[Path]) -> dict[Path, str]:
    texts = {}
    for path in paths:
        with suppress(OSError):
            if path.suffix.lower() in SOURCES and path.stat().st_size < _LARGEST:
                texts[path] = path.read_text("utf-8", "replace")
    return texts


def complained_of(printed: str) -> list[Path]:
    """The missing files that a solver's output names."""
    lines = [line[:1000] for line in printed.splitlines()[-200:] if _MISSING.search(line[:1000])]
    matches = (
        found for line in lines if not _NOT_INPUT.search(line) for found in _NAMES.findall(line)
    )
    names = ["".join(groups) for groups in matches]
    return _absent(Path(os.path.abspath(name)) for name in names if name not in ("ENOENT", "open"))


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


def _absent(paths: Iterable[Path]) -> list[Path]:
    wanted = (
        path for path in paths if path.suffix.lower() not in SOURCES and "\0" not in str(path)
    )
    return [path for path in dict.fromkeys(wanted) if not os.path.exists(path)]


def named_by_day(puzzles: Sequence[Puzzle], command: Sequence[str]) -> list[Puzzle]:
    """The puzzles whose day stands in the command, or in the name of the current folder."""
    names = " ".join([*command[1:], Path(command[0]).stem.partition("python")[0], Path.cwd().name])
    return [puzzle for puzzle in puzzles if re.search(rf"(?<![\d.]){puzzle.day}(?!\d)", names)]
