"""Find the few files outside its project that a solver needs, such as a map or a library.

The folders round a project may hold anything private. So a file there is taken only if the solver's
own sources reach upwards and name it, in a string or in an import.
"""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from tilewalk.check.files import MANIFESTS, SOURCES, map_in, sources

_LEVELS = 3
_MOST_SOURCES, _MOST_FILES = 300, 2000
_UPWARDS = re.compile(r"""["'`=\s]\.\.["'`/\\]|\.parent|dirname|from \.\.""")
_STRING = re.compile(r"""["'`]([^"'`\n]{1,200})["'`]|(?<!\S)(\.\./\S+)""")
_IMPORT = re.compile(r"^\s*(?:import|from)\s.*", re.MULTILINE)
_LIBRARY_MARKS = (*MANIFESTS, "__init__.py", "index.js", "index.ts")


def needed_outside(
    tops: Sequence[Path], files: Sequence[Path], command: Sequence[str]
) -> list[Path]:
    """`files` are the project's own, the nearest first."""
    code = [path for path in files if _is_code(path)][:_MOST_SOURCES]
    texts = [text for text in _texts(code) if _UPWARDS.search(text)]
    names = _names_in(texts) | {part for word in command if ".." in word for part in _parts(word)}
    above = [folder for top in tops for folder in (top, *top.parents)[: _LEVELS + 1]]
    above = [folder for folder in dict.fromkeys(above) if folder not in Path.home().parents]
    found: dict[Path, None] = {}
    while True:  # A library may import another.
        new = [p for folder in above for p in _named(folder, names, tops) if p not in found]
        if not new or len(found) > _MOST_FILES:
            return [*found]
        found |= dict.fromkeys(new[:_MOST_FILES])
        names |= _names_in(_texts([*filter(_is_code, new)][:_MOST_SOURCES]))


def _is_code(path: Path) -> bool:
    return path.suffix.lower() in SOURCES or path.name in MANIFESTS


def _texts(paths: Sequence[Path]) -> list[str]:
    return [*sources(paths, MANIFESTS).values()]


def _parts(path: str) -> list[str]:
    return re.split(r"[/\\=]+", path)


def _names_in(texts: Sequence[str]) -> set[str]:
    """Each part of a path in a string, and each word of an import."""
    text = "\n".join(texts)
    names = {part for groups in _STRING.findall(text) for part in _parts("".join(groups))}
    return names | {word for line in _IMPORT.findall(text) for word in re.findall(r"\w+", line)}


def _named(
    folder: Path, names: set[str], tops: Sequence[Path], maps: bool = False
) -> Iterator[Path]:
    """The files here that are named. In a folder that was itself named, any map too."""
    with suppress(OSError):
        for path in sorted(folder.iterdir())[:_MOST_FILES]:
            if not os.path.isdir(path):
                named = path.name in names or path.suffix in SOURCES and path.stem in names
                yield from [path] if named or maps and map_in(path) else ()
            elif path.name in names and not any(top.is_relative_to(path) for top in tops):
                if any(os.path.exists(path / mark) for mark in _LIBRARY_MARKS):
                    yield from _library(path)
                if not path.is_symlink() or not maps:
                    yield from _named(path, names, tops, maps=True)


def _library(top: Path) -> Iterator[Path]:
    for folder, inner, files in os.walk(top):
        inner[:] = [name for name in inner if name[0] != "." and name not in ("target", "venv")]
        yield from filter(_is_code, (Path(folder, name) for name in files))
