"""Read a table of edges by its heading, or check that the heading names the columns in order.

With numbers for names, columns in another order, or a column of weights, would still read as edges.
"""

import csv
import re
from itertools import combinations

from tilewalk.core.errors import MapError
from tilewalk.crystals.formats.lines import Line, Row, could_be_edge, words_of
from tilewalk.output.text import listed, printable

SEPARATORS = ",;\t|"
SHIFT_WORD = re.compile(r"shift|offset|cell|image|transl|delta|vector|period|lattice|voltage")
VERTEX_WORD = re.compile(r"source|target|src|dst|from|to|start|end|head|tail|node|vertex|atom|site")
_FIGURE_WORD = re.compile("weight|length|distance")
_AXES = ("xyz", "hkl", "ijk", "abc", "uvw", "pqr", "lmn", "mn", "rc", "012", "123")
_MOST_COLUMNS, _MOST_TITLES = 24, 20
_NUMBERS = re.compile(r'(?:^|[,;\t|])[ "]*+[-+]?[\d.]++[ "]*+(?=$|[,;\t|])|\d +-?\d')  # In a row.
_PAIRS = {"a", "b"}, {"u", "v"}, {"i", "j"}  # Letters that commonly head the two vertices.


def names_a_shift(number: int, heading: str, first_row: str, dimension: int) -> bool:
    """Whether this line is a heading with the shift in the last columns. It may be a mere title.

    Raises:
        MapError: It heads the columns, but not as two vertices and then a shift.
    """
    names, is_separated = _names(heading, first_row)
    if figure := next((x for x in names[:2] if is_separated and _FIGURE_WORD.fullmatch(x)), None):
        raise MapError(
            f"line {number}: the column {figure} is no vertex; head the two vertices from and to"
        )
    spans = [(at, size) for size in (3, 2) for at in range(len(names) - size, -1, -1)]
    at, size = next(((a, n) for a, n in spans if is_a_shift(names[a : a + n])), (0, 0))
    if len(names) == 2 + dimension and is_a_shift(names[2:]) and (size, at) != (3, 1):
        return True
    if _is_a_series(names) or not 3 < len(names) < 6:
        return False
    if not (is_separated or size or all(map(VERTEX_WORD.search, names[:2]))):
        return False
    if len(names) != 2 + dimension and not size:
        return False
    if size == 3 and dimension == 2:
        raise MapError(
            f"line {number}: this heading names a shift of three numbers, but the rows have four "
            "columns; each edge in space needs two vertices and then its shift"
        )
    if size == 2 and dimension == 3 and not is_a_shift(names[:2]) or (size, at) == (2, 2):
        raise MapError(
            f"line {number}: this heading names a shift of two numbers, but the rows have five "
            "columns; delete the column that is no part of an edge"
        )
    if size == dimension and any(name[-1] == "x" or SHIFT_WORD.search(name) for name in names[:2]):
        raise MapError(
            f"line {number}: these columns are in another order than we read; put the two "
            "vertices first, and then the shift"
        )
    raise MapError(
        f"line {number}: the heading does not say that {printable(listed(names[2:]))} are a shift. "
        f"If they are, head them {listed([*'xyz'[:dimension]])}. Delete any other column, or put # "
        "before the line if it is a title"
    )


def _names(heading: str, first_row: str) -> tuple[list[str], bool]:
    """The columns' names in small letters, and whether they are parted as the rows' fields are."""
    for mark in SEPARATORS:
        if mark in heading and mark in first_row:
            names = [name.strip(" \"'[]()") for name in heading.strip(mark).lower().split(mark)]
            return [name for name in names if name.strip("-:")], True
    return words_of(heading.lower()), False


def is_a_shift(names: list[str]) -> bool:
    """Whether the names have one stem and an axis each, as x y, dx dy dz or h k l do."""
    names = [re.sub(r"col(umn)?s?$", "c", re.sub(r"rows?$", "r", name)) for name in names]
    if not all(names) or len({*map(len, names)}) > 1:
        return False
    varying = ["".join(chars) for chars in zip(*names, strict=True) if len({*chars}) > 1]
    if not varying:
        return bool(SHIFT_WORD.search(names[0]))
    if len(varying) > 1 or not any({*varying[0]} == {*axes[: len(names)]} for axes in _AXES):
        return False
    is_short = len(names[0].replace("_", "")) < 3 and not re.match(r"[vw]_?\d", names[0])
    is_plain = "x" in varying[0] or is_short or SHIFT_WORD.search(names[0])
    return bool(is_plain) and len({*varying[0]}) == len(names)


def _is_a_series(names: list[str]) -> bool:
    """Names that a program made up, such as V1 to V5 or A to E, say nothing about the columns."""
    return len({name[:-1] for name in names}) == 1 and all(
        ord(b[-1]) - ord(a[-1]) == 1 for a, b in zip(names, names[1:], strict=False)
    )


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
