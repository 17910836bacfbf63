"""Recognise what a compiler or a package manager made.

That is kept from one run to the next, only to save time. Anything in doubt is undone, since
building it again is merely slow, while a solver's own leftovers could change its answer.
"""

import os
import re
from contextlib import suppress

_TOOLS_FOLDER = re.compile(
    r"node_modules|__pycache__|CMakeFiles|_build|dist-newstyle|\.?zig-cache|nimcache|.*\.egg-info"
    r"|\.(build|gradle|stack-work|dart_tool|scala-build|bloop|cpcache)"
    r"|tsx-\w+|(node|v8)-compile-cache.*"
)
_MARKERS = ("CACHEDIR.TAG", "pyvenv.cfg", "CMakeCache.txt", "build.ninja")
_DOTNET = re.compile(r".*\.[cf]sproj")
# A folder with one of these common names is a tool's only if that tool's manifest is beside it.
_MANIFEST_BESIDE = {
    "target": re.compile(r"Cargo\.toml|pom\.xml|build\.sbt|project\.clj"),
    "build": re.compile(r"build\.gradle(\.kts)?|gleam\.toml"),
    "deps": re.compile(r"mix\.exs"),
    "bin": _DOTNET,
    "obj": _DOTNET,
}
_TOOLS_FILE = re.compile(
    r".*\.(o|a|d|so|dylib|lib|dll|exe|class|jar|hi|rlib|gch|beam|cm[iox])"
    r"|(Cargo|uv|poetry|yarn|mix|deno|Gemfile)\.lock|package-lock\.json|go\.sum"
)
_EXECUTABLES = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")  # ELF, and two of Mach-O.


def is_built_folder(path: str) -> bool:
    """Whether everything in this folder is a tool's."""
    parent, name = os.path.split(path)
    if name in _MANIFEST_BESIDE and any(map(_MANIFEST_BESIDE[name].fullmatch, os.listdir(parent))):
        return True
    is_marked = any(os.path.exists(os.path.join(path, marker)) for marker in _MARKERS)
    return is_marked or bool(_TOOLS_FOLDER.fullmatch(name))


def is_built_file(path: str) -> bool:
    """Whether this regular file is compiled code, or a lock file."""
    if _TOOLS_FILE.fullmatch(os.path.basename(path)):
        return True
    with suppress(OSError), open(path, "rb") as file:
        return file.read(4) in _EXECUTABLES
    return False
