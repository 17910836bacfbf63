"""Tell the kinds of file in a user's project apart: maps, source code and build files."""

import re
from collections.abc import Container, Hashable, Iterable
from contextlib import suppress
from pathlib import Path

from tilewalk.core.errors import TilewalkError
from tilewalk.debug.kinds import OPENING, bare_input

SOURCES = set(
    ".py .js .mjs .cjs .ts .rs .go .c .cc .cpp .h .hpp .java .kt .kts .scala .cs .fs .fsx .rb .pl "
    ".php .lua .jl .r .hs .ml .ex .exs .erl .clj .swift .dart .zig .nim .sh .awk .tcl .rkt "
    ".ipynb .mts .cmd .bat .ps1".split()
)
MANIFESTS = (
    "pyproject.toml setup.py package.json tsconfig.json Cargo.toml go.mod pom.xml build.gradle "
    "build.gradle.kts CMakeLists.txt Makefile mix.exs Gemfile"
).split()
_OPENING = 32  # Bytes.
_LARGEST = 1 << 20  # Bytes of a source or a map.


def map_in(path: Path) -> Hashable | None:
    """The map that a file holds, if it holds little else."""
    with suppress(OSError, TilewalkError):
        if path.is_file() and path.stat().st_size < _LARGEST:
            with path.open("rb") as file:
                # Source code may quote a map, but `input.ex` may be an example and not Elixir.
                opening = file.read(-1 if path.suffix.lower() in SOURCES else _OPENING)
                if OPENING.match(opening) and not re.search(b"[g-z]", opening[_OPENING:]):
                    return bare_input(opening + file.read())
    return None


def sources(paths: Iterable[Path], also: Container[str] = ()) -> dict[Path, str]:
    """The text of each that is source code, or whose name is in `also`."""
    texts = {}
    for path in paths:
        with suppress(OSError):
            is_code = path.suffix.lower() in SOURCES or path.name in also
            if is_code and path.is_file() and path.stat().st_size < _LARGEST:
                texts[path] = path.read_text("utf-8", "replace")
    return texts
