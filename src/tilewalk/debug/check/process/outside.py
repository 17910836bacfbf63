"""Find the few files outside its project that a solver needs, such as a map or a library.

The folders round a project may hold anything private. So a file there is taken only if the solver's
own sources reach upwards and name it: in a path, or in an import after extending the search path.
"""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from tilewalk.debug.check.files import MANIFESTS, SOURCES, map_in, sources

_LEVELS = 3
_MOST_SOURCES, _MOST_FILES = 300, 2000
# The folder of the source itself is in the project, so this first step does not lead out.
_OWN_FOLDER = re.compile(
    r"dirname\((?:[\w.]*(?<!dirname)\()*(?=__file__|__filename|import\.meta|sys\.argv)"
    r"""|__file__\)(?:\.\w+\(\))*\.parent\b|__dirname|meta\.dirname|dirname "?\$"""
)
_UPWARDS = re.compile(r"""["'`=\s/]\.\.["'`/\\]|\.parent|dirname|pardir|from \.\.""")
_STRING = re.compile(r"""["'`]([^"'`\n]{1,200})["'`]|(?<!\S)(\.\./\S+)""")
# On such a line, even a string with no slash or suffix may be a part of a path.
_MAKES_A_PATH = re.compile(r"""(?i)path|join\(|resolve\(|open\(|/ *f?["']|["'] */|["']\.\.["']""")
_SEARCH_PATH = re.compile(r"sys\.path|addsitedir|from sys import .*\bpath\b|from \.\.|PYTHONPATH")
_IMPORT = re.compile(r"(?m)(?:^|;)[ \t]*(?:from +\.*([\w.]*) +)?import +([\w., ]*)")
_LIBRARY_MARKS = (*MANIFESTS, "__init__.py", "index.js", "index.ts")


@dataclass
class _Names:
    """What the sources name. `members` are the rest of a dotted import, or what it takes."""

    paths: set[str] = field(default_factory=set)
    modules: set[str] = field(default_factory=set)
    members: set[str] = field(default_factory=set)

    def add_paths(self, text: str) -> None:
        for line in text.splitlines():
            for string in map("".join, _STRING.findall(line)):
                if re.search(r"[/\\.]", string) or _MAKES_A_PATH.search(line):
                    self.paths.update(_parts(string))

    def add_imports(self, text: str) -> None:
        for package, taken in _IMPORT.findall(text):
            dotted = [name.split()[0] for name in taken.split(",") if name.strip()]
            for name in dotted or [""]:
                first, *rest = f"{package}.{name}".strip(".").split(".")
                if first not in sys.stdlib_module_names:
                    self.modules.add(first)
                    self.members.update(rest)


def needed_outside(
    tops: Sequence[Path], files: Sequence[Path], command: Sequence[str]
) -> list[Path]:
    """`files` are the project's own, the nearest first."""
    every = _texts([path for path in files if _is_code(path)][:_MOST_SOURCES])
    texts = [text for text in every if _UPWARDS.search(_OWN_FOLDER.sub("", text))]
    imports_outside = any(map(_SEARCH_PATH.search, texts))
    names = _Names({part for word in command if ".." in word for part in _parts(word)})
    above = [folder for top in tops for folder in (top, *top.parents)[: _LEVELS + 1]]
    above = [folder for folder in dict.fromkeys(above) if folder not in Path.home().parents]
    found: dict[Path, None] = {}
    while True:  # A library may import another.
        for text in texts:
            names.add_paths(text)
            if imports_outside:
                names.add_imports(text)
        new = [p for folder in above for p in _named(folder, names, tops) if p not in found]
        if not new or len(found) > _MOST_FILES:
            return [*found]
        found |= dict.fromkeys(new[:_MOST_FILES])
        texts = _texts([*filter(_is_code, new)][:_MOST_SOURCES])


def _is_code(path: Path) -> bool:
    return path.suffix.lower() in SOURCES or path.name in MANIFESTS


def _texts(paths: Sequence[Path]) -> list[str]:
    return [*sources(paths, MANIFESTS).values()]


def _parts(path: str) -> list[str]:
    return re.split(r"[/\\=]+", path)


def _named(folder: Path, names: _Names, tops: Sequence[Path], named_as: str = "") -> Iterator[Path]:
    """The files here that are named. The folder itself may be `named_as` a "path" or a "package".

    In one that a path names, any map is taken too.
    """
    modules = names.members if named_as == "package" else names.modules
    with suppress(OSError):
        for path in sorted(folder.iterdir())[:_MOST_FILES]:
            in_a_path = path.name in names.paths
            if not os.path.isdir(path):
                is_module = path.suffix == ".py" and path.stem in modules
                is_source = path.suffix in SOURCES and path.stem in names.paths
                if in_a_path or is_module or is_source or named_as == "path" and map_in(path):
                    yield path
            elif in_a_path or path.name in modules:
                if any(top.is_relative_to(path) for top in tops):
                    continue
                marks = _LIBRARY_MARKS if in_a_path else ("__init__.py",)
                if any(os.path.exists(path / mark) for mark in marks):
                    yield from _library(path)
                if not path.is_symlink() or not named_as:
                    yield from _named(path, names, tops, "path" if in_a_path else "package")


def _library(top: Path) -> Iterator[Path]:
    for folder, inner, files in os.walk(top):
        inner[:] = [name for name in inner if name[0] != "." and name not in ("target", "venv")]
        yield from filter(_is_code, (Path(folder, name) for name in files))
