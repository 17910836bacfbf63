"""The values of one block of a CIF by tag, and the quote or text field that one leaves open."""

import re
from collections.abc import Sequence
from math import isfinite, nan

from tilewalk.core.errors import MapError
from tilewalk.crystals.geometry.source import Item
from tilewalk.output.text import printable

# In CIF 1.1, a quote mark ends a value only if a space follows it.
_TOKEN = re.compile(rb"""#.*|'.*?'(?!\S)|".*?"(?!\S)|(?P<open>['"]).*|\S+""")
_TAG = re.compile(rb"\s*(_\w|loop_\s*$)")
_NUMBER = re.compile(r"([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)(?:\(\d*\))?")


def refuse_if_unclosed(lines: Sequence[bytes]) -> None:
    marks = [n for n, line in enumerate(lines) if line.startswith(b";")]
    fields = [range(a, b) for a, b in zip(marks[::2], [*marks[1::2], len(lines)], strict=False)]
    if len(marks) % 2:  # The field that lacks its end runs on over tags, as far as the next one.
        overrun = [own for own in fields if any(_TAG.match(lines[n]) for n in own)]
        raise MapError(
            f"line {(overrun or fields[-1:])[0].start + 1}: the text field that this ; opens is "
            "never closed; end it with a ; at the start of a line"
            + ("" if overrun else ". The file may be cut short")
        )
    in_fields = {n for own in fields for n in own}
    for n, line in enumerate(lines):
        tokens = () if n in in_fields else _TOKEN.finditer(line.removeprefix(b";"))
        if quote := next((token for token in tokens if token["open"]), None):
            raise MapError(
                f"line {n + 1}: the quote {quote['open'].decode()} that opens a value here is "
                "never closed; close it on the same line"
                + (". The file may be cut short" if n + 1 == len(lines) else "")
            )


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
