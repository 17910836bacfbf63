"""Read a table of edges by its heading: its columns may be in any order, and it may have others."""

import csv
import re
from itertools import combinations

from tilewalk.core.errors import MapError
from tilewalk.crystals.formats.columns import SEPARATORS, SHIFT_WORD, VERTEX_WORD, is_a_shift
from tilewalk.crystals.formats.lines import Line, Row, could_be_edge
from tilewalk.output.text import listed, printable

_MOST_COLUMNS, _MOST_TITLES = 24, 20
_NUMBERS = re.compile(r'(?:^|[,;\t|])[ "]*+[-+]?[\d.]++[ "]*+(?=$|[,;\t|])|\d +-?\d')  # In a row.
_PAIRS = {"a", "b"}, {"u", "v"}, {"i", "j"}  # Letters that commonly head the two vertices.


def rows_by_heading(lines: list[Line]) -> tuple[list[Row], tuple[str, ...]] | None:
    """Each row as two vertices and a shift, and a note on what was left out.

    None if no heading tells the columns apart, or if the rows can be read without its help.
    """
    top = next((n for n, (_, x) in enumerate(lines[:_MOST_TITLES]) if _NUMBERS.search(x)), 0)
    above = [line for line in lines[:top] if line[1].strip("-:|,; \t")]  # Without a table's rule.
    if not above or any(could_be_edge(text) for _, text in above[:-1]):
        return None
    number, heading = above[-1]
    mark = next((x for x in SEPARATORS if x in heading and x in lines[top][1]), " ")
    names = [name.lower() for name in _cells(heading, mark)]
    if len(names) > _MOST_COLUMNS or not (used := _columns(names)):
        return None
    table = [(n, cells) for n, text in lines[top:] if any(cells := _cells(text, mark))]
    is_usual = sorted(used[:2]) == [0, 1] and len(used) == len(names)
    if is_usual and not _have_spaces({cell for _, cells in table for cell in cells[:2]}):
        return None
    for n, cells in table:
        if len(cells) != len(names):
            raise MapError(f"line {n} has {len(cells)} columns, and the heading has {len(names)}")
    rows = [(n, [cells[k] or '""' for k in used]) for n, cells in table]
    extra = [f"'{printable(x)}'" for k, x in enumerate(_cells(heading, mark)) if k not in used]
    note = f"read the columns by the heading on line {number}"
    return rows, (note + (f", and left out {listed(extra)}" if extra else ""),)


def _have_spaces(names: set[str]) -> bool:
    """Whether some names have spaces, and none of them could be another name with a slip."""
    spaced = [name.split() for name in names if " " in name]
    return bool(spaced) and all(
        re.match(r"(?=\w).*[^\W\d]", "".join(words)) and names.isdisjoint([*words, "".join(words)])
        for words in spaced
    )


def _cells(text: str, mark: str) -> list[str]:
    text = re.sub(r"\s#.*", "", text).replace("\xa0", " ").strip("| ")
    try:
        cells = next(csv.reader([text], delimiter=mark, skipinitialspace=True), [])
    except csv.Error as error:
        raise MapError(f"this table cannot be read ({error})") from error
    return [cell.strip() for cell in cells]


def _columns(names: list[str]) -> list[int] | None:
    """Those of the two vertices and then of the shift, if the names leave no doubt."""
    every = range(len(names))
    shifts = [
        own
        for size in (3, 2)
        for own in combinations(every, size)
        if is_a_shift([names[k] for k in own])
    ]
    plain = [x for x in shifts if any("x" in names[k] or SHIFT_WORD.search(names[k]) for k in x)]
    if not (shifts := plain or shifts) or any({*x} - {*shifts[0]} for x in shifts):
        return None
    others = [k for k in every if k not in shifts[0]]
    ends = [k for k in others if VERTEX_WORD.search(names[k])]
    if plain and len(ends) != 2:
        pairs = [[*x] for x in combinations(others, 2) if {names[k] for k in x} in _PAIRS]
        ends = others if len(others) == 2 else [k for pair in pairs for k in pair]
    extra = [names[k] for k in others if k not in ends]
    could_be_shift = any(len(x) in (1, 2) and x != "id" or SHIFT_WORD.search(x) for x in extra)
    if len(ends) != 2 or could_be_shift or any(SHIFT_WORD.search(names[k]) for k in ends):
        return None
    return [*ends, *sorted(shifts[0], key=names.__getitem__)]
