"""Read structure files other than CIF, most of them through ASE. A file's name tells its format."""

import os
import re
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any

from tilewalk.core.errors import LimitError, MapError
from tilewalk.crystals.formats import shelx
from tilewalk.crystals.formats.choosing import Entry, Request, Unreadable, named
from tilewalk.crystals.interpret import interpret
from tilewalk.crystals.objects import structure_of
from tilewalk.crystals.rules import Rules
from tilewalk.crystals.structure import Structure
from tilewalk.output.text import printable

# ASE ignores the symmetry of a PDB file, and would give only the atoms that are listed.
_PDB_SYMMETRY = re.compile(
    r"(?m)^CRYST1(?:[ \t]*\d+\.\d{1,3}){6}[ \t]*(?!P ?1(?:[ \t]+\d+)?\s*$)[A-Z]"
)


@dataclass
class _Frame:
    name: str
    structure: Callable[[], Structure]


def structure_nets(text: str, format: str, request: Request, rules: Rules) -> list[Entry]:
    """A net for each structure in a text of this `format`, which is ASE's name for it."""
    if format == "cssr":
        raise MapError("this is a CSSR file, which ASE does not read; convert it to a CIF")
    if format == "proteindatabank" and _PDB_SYMMETRY.search(text):
        raise MapError("this file has symmetry, which ASE would ignore; convert it to a CIF")
    if format == "res":
        every = [partial(shelx.structure_of, each) for each in shelx.frames_of(text)]
    else:
        every = [partial(structure_of, each) for each in text.strip() and _read(text, format)]
    if not every:
        raise MapError("this file has no atoms")
    unnamed = request.unnamed
    frames = [_Frame(f"{unnamed}-{n}" if every[1:] else unnamed, x) for n, x in enumerate(every, 1)]
    chosen = request.each_in_turn(named(frames, request.name))
    return [net for frame in chosen for net in _nets(frame, rules)]


def _check_counts(lines: list[str], format: str) -> None:
    """ASE would look for as many atoms as a file declares, however many that is."""
    declared = []
    if format == "vasp":  # The counts follow the cell, and perhaps the elements.
        declared = [word for line in lines[5:7] for word in line.partition("!")[0].split()]
    elif format == "extxyz":  # Each frame starts with its count.
        at = 0
        while at < len(lines) and (count := lines[at].strip()).isdecimal():
            declared.append(count)
            at += 2 + int(count[:9])
    if any(x.isdecimal() and (len(x) > 9 or int(x) > len(lines)) for x in declared):
        raise MapError("this file declares more atoms than it lists, so it may be cut short")


def _read(text: str, format: str) -> list[Any]:
    """ASE gets a copy, since it takes some characters in a path for a pattern or an index."""
    try:
        from ase.io import read
    except ImportError as error:
        raise MapError(
            "structure files other than CIF need ASE; install tilewalk with the extra `formats`, "
            "as in pip install '.[formats]'"
        ) from error
    _check_counts(lines := text.rstrip().splitlines(), format)
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        with open(
            path := os.path.join(folder, "structure"), "w", encoding="ascii", errors="replace"
        ) as file:
            file.write("\n".join([*lines, ""]))
        try:
            return [*read(path, index=":", format=format)]
        except Exception as error:  # Its readers raise whatever their parsing runs into.
            cause = printable(f"{type(error).__name__}: {error}"[:120].replace(path, "the file"))
            raise MapError(f"ASE cannot read this file as {format} ({cause})") from error


def _nets(frame: _Frame, rules: Rules) -> Sequence[Entry]:
    try:
        return interpret(frame.structure(), frame.name, rules)
    except (MapError, LimitError) as error:
        return [Unreadable(frame.name, error)]
