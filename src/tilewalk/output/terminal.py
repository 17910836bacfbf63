"""Lay a report out as text, 80 columns wide."""

from collections.abc import Iterable, Iterator
from textwrap import wrap
from typing import TYPE_CHECKING

from tilewalk.output.blocks import Item, Map, Section, Table

if TYPE_CHECKING:
    from tilewalk.output.blocks import Audience

WIDTH = 80


def as_text(sections: Iterable[Section], audience: "Audience", color: bool = False) -> str:
    """With `color`, the titles are bold."""
    heading = "\x1b[1m{}\x1b[0m" if color else "{}"
    parts = (
        [*map(heading.format, _wrapped(section.title, "", "")), *_body(section, audience)]
        for section in sections
    )
    return "\n\n".join("\n".join(part).rstrip("\n") for part in parts)


def _body(section: Section, audience: "Audience") -> Iterator[str]:
    """Only prose is wrapped. A map is not even indented, so that it can be copied as it is."""
    for block in section.addressed_to(audience):
        if isinstance(block, str):
            yield from _wrapped(block, "  ", "  ")
        elif isinstance(block, Item):
            yield from _wrapped(block.text, "  * ", "    ")
            for detail in block.details:
                yield from _wrapped(detail, "    ", "    ")
        elif isinstance(block, Map):
            yield from ("", *block.lines, "")
        elif isinstance(block, Table):
            yield from (f"  {line}" for line in block.lines)
        else:
            yield from (f"    {line}".rstrip() for line in block.lines)


def _wrapped(text: str, first: str, later: str) -> list[str]:
    return wrap(
        text,
        WIDTH,
        initial_indent=first,
        subsequent_indent=later,
        break_long_words=False,
        break_on_hyphens=False,
    )
