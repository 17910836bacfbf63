"""The names of known nets, by their keys. `make names` computes the table.

A line of the table has a net's key, its profile and its names.
"""

import os
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from math import gcd

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter
from tilewalk.nets.net import Net
from tilewalk.nets.survey import Survey
from tilewalk.periodic.graph import Part, neighbours, parts_of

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


Names = tuple[str, ...]


class Known:
    """A net of the `archive` gets its key only when a net with the same profile is looked up."""

    def __init__(self, archive: Iterable[Net] = ()) -> None:
        self._waiting: dict[str, list[tuple[str, list[Part]]]] = {}
        self._names: dict[str | None, list[str]] = {}
        for net in archive:
            parts = [*parts_of(neighbours(net), net.dimension)]
            self._waiting.setdefault(profile(parts[0]), []).append((net.name, parts))

    def name_sites(self, survey: Survey) -> None:
        """Give each site the names of its net. Past a limit, the rest are left unknown."""
        parts, meter, found = survey.parts, survey.parts.spare_meter(), dict[Part, Names]()
        with suppress(LimitError):
            for site in survey.sites:
                own = dict.fromkeys(map(parts.of, site.leaders))
                found |= {part: self.names(part, meter) for part in own if part not in found}
                site.net_names = (*dict.fromkeys(name for part in own for name in found[part]),)

    def names(self, part: Part, meter: Meter, key: str | None = None) -> Names:
        """The part's `key` is computed if it is needed and not given."""
        waiting = self._waiting.get(profile(part))
        if waiting is None and not may_have_a_name(part):
            return ()
        if not (key := key or _key([part], meter)):
            return ()
        while waiting:
            name, parts = waiting[-1]
            self._names.setdefault(_key(parts, meter), []).insert(0, name)
            waiting.pop()
        return (*dict.fromkeys([*names_of_key(key), *self._names.get(key, ())]),)


def _key(parts: list[Part], meter: Meter) -> str | None:
    """The key that all these parts have. A built-in net needs none, so the import is here."""
    from tilewalk.periodic.canonical.classes import kinds_of

    first, *others = kinds_of(parts, meter).values()
    return None if others else first.key
