"""The names of known nets, by their keys. `make names` computes the table.

A line of the table has a net's key, its profile and its names.
"""

import os
from collections import Counter
from functools import cache
from math import gcd

from tilewalk.nets.analysis.part import Part

TABLE = os.path.join(os.path.dirname(__file__), "names.tsv")


def profile(part: Part) -> str:
    """The rank, and the proportions of the degrees. Nets that differ in it need no key to show it.

    A net in space with four vertices of degree 3 to three of degree 4 has "3 3:4 4:3".
    """
    counts = Counter(map(len, part.steps))
    common = gcd(*counts.values())
    return " ".join([str(part.rank), *(f"{d}:{counts[d] // common}" for d in sorted(counts))])


@cache
def _table() -> str:
    with open(TABLE, encoding="utf-8") as file:
        return file.read()


def _names_in_line_with(text: str) -> tuple[str, ...]:
    if (at := _table().find(text)) < 0:
        return ()
    line = _table()[_table().rfind("\n", 0, at + 1) + 1 : _table().index("\n", at + 1)]
    return tuple(line.split("\t")[2:])


def may_have_a_name(part: Part) -> bool:
    return f"\t{profile(part)}\t" in _table()


def names_of_key(key: str) -> tuple[str, ...]:
    return _names_in_line_with(f"\n{key}\t")


def synonyms(name: str) -> tuple[str, ...]:
    """All the names of the net that has this name, if there is one."""
    if not name.isprintable() or " " in name:
        return ()
    return _names_in_line_with(f"\t{name}\t") or _names_in_line_with(f"\t{name}\n")
