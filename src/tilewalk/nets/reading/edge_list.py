"""Read a list of edges `a b x y`: plain, as CSV or a Markdown table, or as Python or JSON."""

from __future__ import annotations

import re

from tilewalk.core.errors import MapError
from tilewalk.nets.reading.lines import (
    could_be_edge,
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
_SHIFT_COLUMN = re.compile(r"(d|t|shift_?|offset_?)?[xy]", re.IGNORECASE)


def listed_edges(lines: list[Line]) -> tuple[list[Edge], tuple[str, ...]]:
    """The edges, and a note on any heading above them."""
    rows = [row for line in lines for row in _rows(*line)]
    whole = [(number, fields) for number, fields in rows if _has_shift(fields)]
    first = whole[0][0] if whole else float("inf")
    heading = [(number, text) for number, text in lines if number < first]
    vertices = {unquoted(name) for _, fields in whole for name in fields[:2]}
    for number, text in heading:
        if could_be_edge(text, vertices):
            raise not_an_edge(number, text, ", or put # before it if it is a title")
        _check_columns(number, words_of(text))
    if not whole:
        raise MapError("the input has no edges; write one on each line, such as 1 2 0 -1")
    notes = (f"skipped the text up to line {heading[-1][0]} as a heading",) if heading else ()
    return edges_of([row for row in rows if row[0] >= first]), notes


def _rows(number: int, text: str) -> Iterator[Row]:
    """Brackets may put many edges on one line."""
    fields: list[str] = []
    for found in _FIELD.finditer(_ASSIGNMENT.sub("", text)):
        if found["field"]:
            fields.append(found["field"])
        elif found["next"] and fields:
            yield number, fields
            fields = []
    if fields:
        yield number, fields


def _has_shift(fields: list[str]) -> bool:
    return len(fields) >= 4 and all(is_integer(unquoted(field).strip()) for field in fields[-2:])


def _check_columns(number: int, names: list[str]) -> None:
    """With numbers for names, columns in another order would still read as edges."""
    shifts = [bool(_SHIFT_COLUMN.fullmatch(name)) for name in names]
    if len(names) == 4 and sum(shifts) == 2 and any(shifts[:2]):
        raise MapError(
            f"line {number}: these columns are in another order than we read; put the two "
            "vertices first, and then the shift"
        )
