"""The names of known nets, by their keys. `make names` computes the table.

A line of the table has a net's key, its profile and its names.
"""

import os
from collections import Counter
from collections.abc import Iterable
from functools import cache
from math import gcd
from typing import Any

from tilewalk.core.progress import Meter
from tilewalk.periodic.graph import Component, PeriodicGraph

TABLE = os.path.join(os.path.dirname(__file__), "names.tsv")


def profile(component: Component[Any]) -> str:
    """The rank, and the proportions of the degrees. Nets that differ in it need no key to show it.

    A net in space with four vertices of degree 3 to three of degree 4 has "3 3:4 4:3".
    """
    counts = Counter(map(len, component.graph.values()))
    common = gcd(*counts.values())
    return " ".join([str(component.rank), *(f"{d}:{counts[d] // common}" for d in sorted(counts))])


@cache
def _table() -> str:
    with open(TABLE, encoding="utf-8") as file:
        return file.read()


def _names_in_line_with(text: str) -> tuple[str, ...]:
    if (at := _table().find(text)) < 0:
        return ()
    line = _table()[_table().rfind("\n", 0, at + 1) + 1 : _table().index("\n", at + 1)]
    return tuple(line.split("\t")[2:])


def names_of_key(key: str) -> tuple[str, ...]:
    return _names_in_line_with(f"\n{key}\t")


def synonyms(name: str) -> tuple[str, ...]:
    """All the names of the net that has this name, if there is one."""
    if not name.isprintable() or " " in name:
        return ()
    return _names_in_line_with(f"\t{name}\t") or _names_in_line_with(f"\t{name}\n")


Names = tuple[str, ...]


class NameIndex:
    """The table, and a user's `archive` of named graphs, whose keys are computed only at need."""

    def __init__(self, archive: Iterable[tuple[str, PeriodicGraph[str]]] = ()) -> None:
        self._waiting: dict[str, list[tuple[str, list[Component[Any]]]]] = {}  # By profile.
        self._names: dict[str | None, list[str]] = {}
        for name, graph in archive:
            components = [*graph.components()]
            self._waiting.setdefault(profile(components[0]), []).append((name, components))

    def names(self, component: Component[Any], meter: Meter, key: str | None = None) -> Names:
        """The component's `key` is computed if it is needed and not given."""
        waiting = self._waiting.get(profile(component))
        if waiting is None and f"\t{profile(component)}\t" not in _table():
            return ()
        key = key or _key([component], meter)
        if not key:
            return ()
        while waiting:
            name, components = waiting[-1]
            self._names.setdefault(_key(components, meter), []).insert(0, name)
            waiting.pop()
        return (*dict.fromkeys([*names_of_key(key), *self._names.get(key, ())]),)


def _key(components: list[Component[Any]], meter: Meter) -> str | None:
    """The key that all these components have. A built-in net needs none, so the import is here."""
    from tilewalk.periodic.canonical.form import isomorphism_classes

    first, *others = isomorphism_classes(components, meter).values()
    return None if others else first.key
