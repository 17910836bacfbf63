"""Scratch folders for solvers that open a fixed file name.

The scratch folder mirrors the current one with symbolic links, so relative paths, imports and build
files still work. Only the folders on the way to the input are real, and the input is our own file.
"""

import os
from pathlib import Path


def _root(name: str) -> Path:
    """The top of the mirror: the nearest folder that holds both the current one and the input."""
    return Path(os.path.commonpath([os.getcwd(), os.path.dirname(os.path.abspath(name))]))


def mirror(scratch: Path, name: str) -> tuple[Path, Path]:
    """Return the folder to run in, and the path to write the map to."""
    here, wanted, root = Path.cwd(), Path(os.path.abspath(name)), _root(name)
    real = {p for p in (here, *here.parents, *wanted.parents) if p.is_relative_to(root)}
    for folder in sorted(real):
        twin = scratch / folder.relative_to(root)
        twin.mkdir(exist_ok=True)
        for entry in folder.iterdir() if folder.is_dir() else ():
            if entry not in real and entry != wanted:
                (twin / entry.name).symlink_to(entry)
    return scratch / here.relative_to(root), scratch / wanted.relative_to(root)


def anchored(word: str, name: str) -> str:
    """Spell in full a path that climbs out of the mirror. One inside it may lead to the input."""
    if word.startswith("../") and os.path.exists(word):
        full = Path(os.path.abspath(word))
        return word if full.is_relative_to(_root(name)) else str(full)
    return word
