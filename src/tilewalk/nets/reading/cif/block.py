"""The values of one block of a CIF, by tag."""

from __future__ import annotations

from math import isfinite

from tilewalk.core.errors import MapError
from tilewalk.nets.geometry.groups import load_gemmi
from tilewalk.report.text import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from gemmi import cif


class Block:
    """A tag is in small letters, with _ for the dot of the newer style. `last` is the final tag."""

    def __init__(self, block: cif.Block) -> None:
        self.name, self.last = block.name.strip(), ""
        self._items: dict[str, list[tuple[cif.Item, int]]] = {}
        for item in block:
            tags = item.loop.tags if item.loop else _pair(item)[:1]
            for column, tag in enumerate(tags):
                self.last = tag.lower().replace(".", "_")
                self._items.setdefault(self.last, []).append((item, column))
        self.repeated = [tag for tag, items in self._items.items() if items[1:]]

    def tags(self, *prefixes: str) -> list[str]:
        return [tag for tag in self._items if tag.startswith(prefixes)]

    def line(self, tag: str) -> int:
        return self._items[tag][0][0].line_number

    def count(self, tag: str) -> int:
        """How many values a tag has. This is quick, however many there are."""
        items = (item for item, _ in self._items.get(tag, ()))
        return max((item.loop.length() if item.loop else 1 for item in items), default=0)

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


def _pair(item: Any) -> tuple[str, ...]:
    """A single tag and its value, if that is what this item is."""
    return tuple(item.pair or ())


def _values(item: cif.Item, column: int) -> tuple[str, ...]:
    values = item.loop.values[column :: item.loop.width()] if item.loop else _pair(item)[1:]
    return tuple([text.strip() for text in map(load_gemmi().cif.as_string, values)])


def number_in(text: str, what: str) -> float:
    """Any uncertainty in brackets is dropped."""
    if not isfinite(number := float(load_gemmi().cif.as_number(text))):
        raise MapError(f"{what} should be a number, such as 0.25, but is '{printable(text[:30])}'")
    return number
