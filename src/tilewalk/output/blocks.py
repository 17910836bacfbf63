"""A report as data. `terminal` and `html` lay it out, and neither edits the other's text.

A report is a sequence of sections, and a section is a title with some blocks. The simplest block
is a string, which is a paragraph.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from tilewalk.output.text import table

Audience = Literal["command", "library"]


@dataclass(frozen=True, init=False)
class Table:
    """`align` has < or > for each column. `heads` are the columns' names, if they have any."""

    rows: tuple[tuple[str, ...], ...]
    align: str
    heads: tuple[str, ...]

    def __init__(
        self, rows: Iterable[Sequence[object]], align: str, heads: Sequence[str] = ()
    ) -> None:
        cells = tuple(tuple(map(str, row)) for row in rows)
        vars(self).update(rows=cells, align=align, heads=tuple(heads))

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(table([self.heads, *self.rows] if self.heads else self.rows, self.align))


@dataclass(frozen=True, init=False)
class Figure:
    """Lines whose layout matters, such as a diagram, a command or a program's output."""

    lines: tuple[str, ...]

    def __init__(self, lines: Iterable[str]) -> None:
        vars(self).update(lines=tuple(lines))


class Diagram(Figure):
    """A picture in characters, whose lines must never be wrapped."""


class Map(Figure):
    """A whole map, which the reader may want to copy and give to their solver."""


@dataclass(frozen=True, init=False)
class Equations(Figure):
    """Each of the `chains` is a name, and then the expressions that it equals."""

    chains: tuple[tuple[str, ...], ...]

    def __init__(self, *chains: Sequence[object]) -> None:
        texts = tuple(tuple(map(str, chain)) for chain in chains)
        width = max(len(name) for name, *_ in texts)
        lines = tuple(" = ".join([name.ljust(width), *rest]) for name, *rest in texts)
        vars(self).update(lines=lines, chains=texts)


@dataclass(frozen=True)
class Strip:
    """For a page: a row of tiles. Each has its character, its role, and a label to go below it."""

    tiles: tuple[tuple[str, str, str], ...]


@dataclass(frozen=True)
class Pane:
    """A map that a solver gets right or wrong. For a garden, `steps` are those that were asked."""

    is_right: bool
    caption: str
    map: str
    steps: int | None
    tiled: bool


@dataclass(frozen=True)
class Panes:
    """For a page: maps to be drawn side by side."""

    panes: tuple[Pane, ...]


@dataclass(frozen=True, init=False)
class Item:
    """One entry of a list, with any paragraphs that say more about it."""

    text: str
    details: tuple[str, ...]

    def __init__(self, text: str, *details: str) -> None:
        vars(self).update(text=text, details=details)

    @property
    def lines(self) -> tuple[str, ...]:
        return (f"* {self.text}", *(f"  {detail}" for detail in self.details))


@dataclass(frozen=True, kw_only=True)
class Advice:
    """A paragraph that depends on the options that the reader has: flags, keywords or none."""

    command: str = ""
    library: str = ""
    page: str = ""


@dataclass(frozen=True, init=False)
class OnPage:
    """Blocks that only a page can show, and those that take their place in plain text."""

    shown: tuple[Block | Strip | Panes, ...]
    otherwise: tuple[Block, ...]

    def __init__(self, shown: Iterable[Block | Strip | Panes], otherwise: Iterable[Block]) -> None:
        vars(self).update(shown=tuple(shown), otherwise=tuple(otherwise))


Written = str | Table | Figure | Item
Block = Written | Advice | OnPage


def _addressed(blocks: Iterable[Any], audience: Audience | Literal["page"]) -> Iterator[Any]:
    for block in blocks:
        if isinstance(block, OnPage):
            yield from _addressed(block.shown if audience == "page" else block.otherwise, audience)
        elif shown := getattr(block, audience) if isinstance(block, Advice) else block:
            yield shown


@dataclass(frozen=True, init=False)
class Section:
    """A part of a report."""

    title: str
    blocks: tuple[Block, ...]

    def __init__(self, title: str, blocks: Iterable[Block] = ()) -> None:
        vars(self).update(title=title, blocks=tuple(blocks))

    def addressed_to(self, audience: Audience) -> Iterator[Written]:
        """The blocks for plain text, with each piece of advice in this reader's words."""
        return _addressed(self.blocks, audience)

    def on_page(self) -> Iterator[Written | Strip | Panes]:
        return _addressed(self.blocks, "page")

    @property
    def lines(self) -> tuple[str, ...]:
        """The blocks as plain text. A line is a paragraph or, if indented, a part of a figure."""
        lines: list[str] = []
        for block in self.addressed_to("library"):
            lines += [block] if isinstance(block, str) else [f"  {line}" for line in block.lines]
        return tuple(lines)


def laid_out(sections: Iterable[Section]) -> list[str]:
    """For the command. Tables are not indented or wrapped, so that a formula can be copied."""
    blocks = (block for section in sections for block in section.addressed_to("command"))
    each = ([block] if isinstance(block, str) else block.lines for block in blocks)
    return [line for lines in each for line in ("", *lines)][1:]


@dataclass(frozen=True, init=False)
class Verdict(Section):
    """The section that judges a solver. Its title is the `verdict`, and then the `headline`."""

    verdict: str
    headline: str

    def __init__(self, verdict: str, headline: str, blocks: Iterable[Block]) -> None:
        title = f"{verdict}: {headline}"
        vars(self).update(title=title, blocks=tuple(blocks), verdict=verdict, headline=headline)
