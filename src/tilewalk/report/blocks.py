"""A report as data. `terminal` and `html` lay it out, and neither edits the other's text.

A report is a sequence of sections, and a section is a title with some blocks. The simplest block
is a string, which is a paragraph.
"""

from __future__ import annotations

from tilewalk.core.record import Record
from tilewalk.report.text import table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Literal

    Audience = Literal["command", "library", "page"]


class Table(Record):
    """`align` has < or > for each column. `heads` are the columns' names, if they have any."""

    rows: tuple[tuple[str, ...], ...]
    align: str
    heads: tuple[str, ...]

    def __init__(
        self, rows: Iterable[Sequence[object]], align: str, heads: Sequence[str] = ()
    ) -> None:
        cells = tuple(tuple(map(str, row)) for row in rows)
        super().__init__(rows=cells, align=align, heads=tuple(heads))

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(table([self.heads, *self.rows] if self.heads else self.rows, self.align))


class Figure(Record):
    """Lines whose layout matters, such as a diagram, a command or a program's output."""

    lines: tuple[str, ...]

    def __init__(self, lines: Iterable[str]) -> None:
        super().__init__(lines=tuple(lines))


class Map(Figure):
    """A whole map, which the reader may want to copy and give to their solver."""


class Item(Record):
    """One entry of a list, with any paragraphs that say more about it."""

    text: str
    details: tuple[str, ...]

    def __init__(self, text: str, *details: str) -> None:
        super().__init__(text=text, details=details)

    @property
    def lines(self) -> tuple[str, ...]:
        return (f"* {self.text}", *(f"  {detail}" for detail in self.details))


class Advice(Record):
    """A paragraph that depends on the options that the reader has: flags, keywords or none."""

    command: str
    library: str
    page: str

    def __init__(self, *, command: str = "", library: str = "", page: str = "") -> None:
        super().__init__(command=command, library=library, page=page)


Block = str | Table | Figure | Item | Advice


class Section(Record):
    """A part of a report."""

    title: str
    blocks: tuple[Block, ...]

    def __init__(self, title: str, blocks: Iterable[Block] = ()) -> None:
        super().__init__(title=title, blocks=tuple(blocks))

    def addressed_to(self, audience: Audience) -> Iterator[str | Table | Figure | Item]:
        """The blocks, with each piece of advice in this audience's words, or left out."""
        for block in self.blocks:
            if shown := getattr(block, audience) if isinstance(block, Advice) else block:
                yield shown

    @property
    def lines(self) -> tuple[str, ...]:
        """The blocks as plain text. A line is a paragraph or, if indented, a part of a figure."""
        lines: list[str] = []
        for block in self.addressed_to("library"):
            lines += [block] if isinstance(block, str) else [f"  {line}" for line in block.lines]
        return tuple(lines)
