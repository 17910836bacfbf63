"""Read a list of edges `a b x y` or `a b x y z`: plain, as CSV or a table, or as Python or JSON."""

from __future__ import annotations

import re
from unicodedata import normalize

from tilewalk.core.errors import MapError
from tilewalk.nets.reading.lines import (
    could_be_edge,
    dimension_of,
    edges_of,
    is_integer,
    not_an_edge,
    unquoted,
    words_of,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tilewalk.nets.graph import Edge
    from tilewalk.nets.reading.lines import Line, Row

_FIELD = re.compile(
    r"""
      \#.*                                    # A comment.
    | (?P<next>[)\]]\s*,?\s*(?=[(\[]))        # One edge's brackets close, and another's open.
    | (?P<field>
          (?:"[^"]*"|'[^']*')(?![^\s,;\#)\]]) # A name in quotes.
        | [+-]?\d+(?=\#)
        | [^\W\d]\w*\(\w+\)'*                 # An atom's label, such as C(1).
        | (?!\|(?!\S))[^\s,;()\[\]]+          # Anything else, but for a table's bar.
      )
    """,
    re.VERBOSE,
)
_ASSIGNMENT = re.compile(r"^[A-Za-z_]\w*\s*=\s*(?=[\[(])")
_SHIFT_COLUMN = re.compile(r"(d|t|shift_?|offset_?)?[xyz]", re.IGNORECASE)


def listed_edges(lines: list[Line]) -> tuple[list[Edge], tuple[str, ...]]:
    """The edges, and notes on any heading above them and on names that look alike."""
    rows = [row for line in lines for row in _rows(*line)]
    whole = [(number, fields) for number, fields in rows if _has_shift(fields)]
    first = whole[0][0] if whole else float("inf")
    heading = [(number, text) for number, text in lines if number < first]
    vertices = {unquoted(name) for _, fields in whole for name in fields[:2]}
    dimension = dimension_of(whole)
    for number, text in heading:
        if could_be_edge(text, vertices):
            advice = ", or put # before it if it is a title"
            raise not_an_edge(number, text, advice, dimension)
        _check_columns(number, words_of(text), dimension)
    if not whole:
        raise MapError("the input has no edges; write one on each line, such as 1 2 0 -1")
    if dimension == 3 and not any(_ends_in_a_shift(words_of(t)) for _, t in heading):
        _check_not_numbered(whole)
    notes = (f"skipped the text up to line {heading[-1][0]} as a heading",) if heading else ()
    return edges_of([row for row in rows if row[0] >= first]), notes + _alike(vertices)


def _alike(names: set[str]) -> tuple[str, ...]:
    """Si and SI may be one vertex with a slip. Single letters, such as A and a, are often two."""
    seen: dict[str, str] = {}
    for name in sorted(names):
        plain = normalize("NFKC", name)
        if (
            len(plain) > 1
            and (other := seen.setdefault(plain.casefold().rstrip("."), name)) != name
        ):
            return (f"{other!a} and {name!a} look alike, but are read as two vertices",)
    return ()


def _rows(number: int, text: str) -> Iterator[Row]:
    """Brackets may put many edges on one line."""
    fields: list[str] = []
    for found in _FIELD.finditer(text := _ASSIGNMENT.sub("", text)):
        widened = text[found.start() - 1 : found.end() + 1]
        if found["field"] and fields[1:] and widened == f"({found[0]})":
            fields.append(widened)  # A spreadsheet may mean -1 by (1), so it is no integer.
        elif found["field"]:
            fields.append(found["field"])
        elif found["next"] and fields:
            yield number, fields
            fields = []
    if fields:
        yield number, fields


def _has_shift(fields: list[str]) -> bool:
    return len(fields) >= 4 and all(is_integer(unquoted(field).strip()) for field in fields[-2:])


def _ends_in_a_shift(names: list[str]) -> bool:
    return len(names) == 5 and all(map(_SHIFT_COLUMN.fullmatch, names[2:]))


def _check_columns(number: int, names: list[str], dimension: int) -> None:
    """With numbers for names, columns in another order, or one more, would still read as edges."""
    shifts = [bool(_SHIFT_COLUMN.fullmatch(name)) for name in names]
    if len(names) == 2 + dimension and sum(shifts) == dimension and any(shifts[:2]):
        raise MapError(
            f"line {number}: these columns are in another order than we read; put the two "
            "vertices first, and then the shift"
        )
    axes = "".join(name[-1] for name in names[-3:]).lower()
    if dimension == 2 and all(shifts[-3:]) and axes == "xyz":
        raise MapError(
            f"line {number}: this heading names a shift of three numbers, but the rows have four "
            "columns; each edge in space needs two vertices and then its shift"
        )
    if dimension == 3 and len(names) in (4, 5) and sum(shifts) == 2:
        raise MapError(
            f"line {number}: this heading names a shift of two numbers, but the rows have five "
            "columns; delete the column that is no part of an edge"
        )


def _check_not_numbered(rows: list[Row]) -> None:
    """A plane net's table with its rows' numbers in front has five columns too."""
    firsts = [unquoted(fields[0]) for _, fields in rows]
    if len(rows) > 1 and any(firsts == [str(k + n) for n in range(len(rows))] for k in (0, 1)):
        raise MapError(
            f"line {rows[0][0]}: the first column could be the rows' numbers. If it is, delete "
            "it; if these are edges in space, put the heading `a b x y z` above them"
        )
