"""Read structure files other than CIF through ASE. A file's name tells its format."""

import os
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from tempfile import TemporaryDirectory
from typing import Any

from tilewalk.core.errors import LimitError, MapError
from tilewalk.nets.atoms.interpret import interpret
from tilewalk.nets.atoms.objects import structure_of
from tilewalk.nets.atoms.rules import Rules
from tilewalk.nets.reading.choosing import Entry, Request, Unreadable, named
from tilewalk.report.text import printable

# ASE ignores the symmetry in these formats, and would give only the atoms that are listed.
_SYMMETRY = {
    "res": re.compile(r"(?mi)^(SYMM\b|LATT[ \t]++(?!-1\b))"),
    "proteindatabank": re.compile(
        r"(?m)^CRYST1(?:[ \t]*\d+\.\d{1,3}){6}[ \t]*(?!P ?1(?:[ \t]+\d+)?\s*$)[A-Z]"
    ),
}


@dataclass
class _Frame:
    name: str
    atoms: Any


def structure_nets(text: str, format: str, request: Request, rules: Rules) -> list[Entry]:
    """A net for each structure in a text of this `format`, which is ASE's name for it."""
    if format == "cssr":
        raise MapError("this is a CSSR file, which ASE does not read; convert it to a CIF")
    if format in _SYMMETRY and _SYMMETRY[format].search(text):
        raise MapError("this file has symmetry, which ASE would ignore; convert it to a CIF")
    if not text.strip() or not (every := _read(text, format)):
        raise MapError("this file has no atoms")
    unnamed = request.unnamed
    frames = [_Frame(f"{unnamed}-{n}" if every[1:] else unnamed, x) for n, x in enumerate(every, 1)]
    chosen = request.each_in_turn(named(frames, request.name))
    return [net for frame in chosen for net in _nets(frame, rules)]


def _read(text: str, format: str) -> list[Any]:
    """ASE gets a copy, since it takes some characters in a path for a pattern or an index."""
    try:
        from ase.io import read
    except ImportError as error:
        raise MapError(
            "structure files other than CIF need ASE; install tilewalk with the extra `formats`, "
            "as in pip install '.[formats]'"
        ) from error
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        with open(
            path := os.path.join(folder, "structure"), "w", encoding="ascii", errors="replace"
        ) as file:
            file.write("\n".join([*text.rstrip().splitlines(), ""]))
        try:
            return [*read(path, index=":", format=format)]
        except Exception as error:  # Its readers raise whatever their parsing runs into.
            cause = printable(f"{type(error).__name__}: {error}"[:120].replace(path, "the file"))
            raise MapError(f"ASE cannot read this file as {format} ({cause})") from error


def _nets(frame: _Frame, rules: Rules) -> Sequence[Entry]:
    try:
        return interpret(structure_of(frame.atoms), frame.name, rules)
    except (MapError, LimitError) as error:
        return [Unreadable(frame.name, error)]
