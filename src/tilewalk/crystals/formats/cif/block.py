"""The values of one block of a CIF, by tag."""

import re
from collections.abc import Sequence
from math import isfinite, nan

from tilewalk.core.errors import MapError
from tilewalk.crystals.geometry.source import Item
from tilewalk.output.text import printable

_NUMBER = re.compile(r"([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)(?:\(\d*\))?")


class Block:
    """A tag is in small letters, with _ for the dot of the newer style. `last` is the final tag."""

    def __init__(self, name: str, items: Sequence[Item]) -> None:
        self.name, self.last = name.strip(), ""
        self._items: dict[str, list[tuple[Item, int]]] = {}
        for item in items:
            for column, tag in enumerate(item.tags):
                self.last = tag.lower().replace(".", "_")
                self._items.setdefault(self.last, []).append((item, column))
        self.repeated = [tag for tag, items in self._items.items() if items[1:]]

    def tags(self, *prefixes: str) -> list[str]:
        return [tag for tag in self._items if tag.startswith(prefixes)]

    def line(self, tag: str) -> int:
        return self._items[tag][0][0].line

    def count(self, tag: str) -> int:
        """How many values a tag has. This is quick, however many there are."""
        return max((item.rows for item, _ in self._items.get(tag, ())), default=0)

    def column(self, *tags: str) -> list[str]:
        """The values of the first of these tags that has any. An unknown value is empty.

        Raises MapError if the tag is given twice with different values.
        """
        for tag in tags:
            given = {values for each in self._items.get(tag, ()) if any(values := _values(*each))}
            if len(given) > 1:
                raise MapError(f"line {self.line(tag)}: {tag} is given again later, and differs")
            if given:
                return [*given.pop()]
        return []

    def text(self, *tags: str) -> str:
        return " ".join(self.column(*tags)[:1])

    def number(self, tag: str) -> float:
        if not (text := self.text(tag)):
            raise MapError(f"this CIF has no value for {tag}")
        return number_in(text, f"line {self.line(tag)}: {tag}")


def _values(item: Item, column: int) -> tuple[str, ...]:
    return tuple([text.strip() for text in item.column(column)])


def as_number(text: str) -> float:
    """Any uncertainty in brackets is dropped. Other text is NaN."""
    return float(found[1]) if (found := _NUMBER.fullmatch(text)) else nan


def number_in(text: str, what: str) -> float:
    if not isfinite(number := as_number(text)):
        raise MapError(f"{what} should be a number, such as 0.25, but is '{printable(text[:30])}'")
    return number
