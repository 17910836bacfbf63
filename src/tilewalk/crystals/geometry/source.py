"""All that the readers take from gemmi: CIF parsing, space groups and elements.

gemmi does not run in a browser, so the playground puts a source of its own in `SOURCE`.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any


@dataclass(frozen=True)
class Item:
    """A loop, or one tag with its value. `column(k)` gives the kth tag's values, without quotes.

    An unknown value is empty.
    """

    line: int
    tags: Sequence[str]
    rows: int
    column: Callable[[int], Sequence[str]]


@dataclass(frozen=True)
class Setting:
    """One setting of a space group, such as "F d -3 m:2", with its operators as text.

    `origin` and `axes` are the two parts of its coordinate system code, as in cif_core: 1, 2, h or
    r, and such as c1 or cab. Each is empty if the group has no choice, or for the axes abc.
    """

    symbol: str
    number: int
    triplets: Sequence[str]
    origin: str
    axes: str


class BadSyntax(ValueError):
    """A text is no CIF, from this `line` on. A loop that `is_short` lacks some values."""

    def __init__(self, line: int, cause: str, is_short: bool = False) -> None:
        super().__init__(cause)
        self.line, self.is_short = line, is_short


class Source:
    """gemmi is imported only when it is needed, since that takes time."""

    def blocks(self, text: bytes) -> list[tuple[str, list[Item]]]:
        """The name and the items of each block of a CIF, in ASCII. Raises BadSyntax."""
        from gemmi import cif

        try:
            blocks = cif.read_string(text, check_level=0)
        except (ValueError, RuntimeError) as error:
            line, cause = re.findall(r"(?s)^(?:\w+:(\d+):\S*)? ?(.*)", str(error))[0]
            raise BadSyntax(int(line or 0), cause, "Wrong number" in cause) from error
        return [(block.name, [*filter(None, map(_item, block))]) for block in blocks]

    def setting(self, symbol: str, is_rhombohedral: bool) -> Setting | None:
        """The first that a Hermann-Mauguin symbol names. The cell's shape decides an R's axes."""
        import gemmi

        group = gemmi.find_spacegroup_by_name(symbol, 90, 90 if is_rhombohedral else 120)
        return _setting(group) if group else None

    def settings(self, number: int) -> list[Setting]:
        """Those that the International Tables give for this group, with the standard one first."""
        import gemmi

        return [_setting(each) for each in gemmi.spacegroup_table_itb() if each.number == number]

    def hall(self, symbol: str) -> Sequence[str] | None:
        """The operators of a Hall symbol, if it is one."""
        import gemmi

        try:
            return [each.triplet() for each in gemmi.symops_from_hall(symbol)]
        except RuntimeError:
            return None

    def element(self, symbol: str) -> tuple[float, bool] | None:
        """The covalent radius of an element such as "Zn", and whether it is a metal."""
        import gemmi

        element = gemmi.Element(symbol)
        is_known = element.atomic_number and element.name == symbol
        return (round(element.covalent_r, 2), element.is_metal) if is_known else None


SOURCE = Source()


def _setting(group: Any) -> Setting:
    triplets, origin = [each.triplet() for each in group.operations()], group.ext.strip("\0")
    return Setting(group.xhm(), group.number, triplets, origin.lower(), group.qualifier)


def _item(item: Any) -> Item | None:
    if not (item.loop or item.pair):
        return None
    tags, rows = (item.loop.tags, item.loop.length()) if item.loop else (item.pair[:1], 1)
    return Item(item.line_number, tags, rows, partial(_column, item))


def _column(item: Any, column: int) -> list[str]:
    from gemmi import cif

    values = item.loop.values[column :: item.loop.width()] if item.loop else item.pair[1:]
    return [*map(cif.as_string, values)]
