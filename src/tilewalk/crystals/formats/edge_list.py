"""Read a list of edges `a b x y` or `a b x y z`: plain, as CSV or a table, or as Python or JSON."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from tilewalk.core.errors import MapError
from tilewalk.crystals.formats.lines import (
    FAILED_CELL,
    Line,
    Row,
    could_be_edge,
    dimension_of,
    edges_of,
    not_an_edge,
    unquoted,
    whole_number,
)
from tilewalk.crystals.formats.tables import names_a_shift, rows_by_heading
from tilewalk.crystals.net_data import Edge
from tilewalk.output.text import Alarm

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


def listed_edges(lines: list[Line]) -> tuple[list[Edge], tuple[str, ...]]:
    """The edges, and notes on any heading above them and on names that look alike."""
    rows, notes = rows_by_heading(lines) or _plain_rows(lines)
    edges = edges_of(_with_whole_names(rows))
    return edges, notes + _alike({name for edge in edges for name in edge[:2]})


def _plain_rows(lines: list[Line]) -> tuple[list[Row], tuple[str, ...]]:
    """Each is two vertices and then a shift, and any heading must agree."""
    rows = [row for line in lines for row in _rows(*line)]
    whole = [(number, fields) for number, fields in rows if _has_shift(fields)]
    _check_dimension(whole)
    first = whole[0][0] if whole else float("inf")
    heading = [(number, text) for number, text in lines if number < first]
    vertices = {unquoted(name) for _, fields in whole for name in fields[:2]}
    dimension = dimension_of(whole)
    top, is_named = lines[len(heading)][1] if whole else "", False
    for number, text in heading:
        if could_be_edge(text, vertices) and not _ends_in_axes(text):
            advice = ", or put # before it if it is a title"
            raise not_an_edge(number, text, advice, dimension)
        is_named |= bool(dimension) and names_a_shift(number, text, top, dimension)
    if not whole:
        raise MapError("the input has no edges; write one on each line, such as 1 2 0 -1")
    _check_not_a_count(whole[0], top)
    if dimension == 3 and not is_named:
        _check_not_numbered(whole)
    notes = (f"skipped the text up to line {heading[-1][0]} as a heading",) if heading else ()
    return [row for row in rows if row[0] >= first], notes


def _check_dimension(rows: list[Row]) -> None:
    if rows and all(
        len(x) == len(rows[0][1]) > 5 and None not in map(whole_number, x[2:]) for _, x in rows
    ):
        raise MapError(
            f"line {rows[0][0]}: these edges have shifts of {len(rows[0][1]) - 2} numbers, and we "
            "serve nets of two or three dimensions. If some columns are no part of an edge, put a "
            "heading above them, such as from,to,x,y,z,weight"
        )


def _ends_in_axes(text: str) -> bool:
    """A heading such as `atom 1, atom 2, dx, dy` has numbers, but is no edge with a slip in it."""
    return bool(re.search(r"(?i)x\W*[,;\t|][^,;\t|]*y\W*([,;\t|][^,;\t|]*z\W*)?$", text))


def _alike(names: set[str]) -> tuple[str, ...]:
    """Si and SI may be one vertex with a slip. Single letters, such as A and a, are often two."""
    seen: dict[str, str] = {}
    for name in sorted(names):
        plain = normalize("NFKC", name)
        if (
            len(plain) > 1
            and (other := seen.setdefault(plain.casefold().rstrip("."), name)) != name
        ):
            return (Alarm(f"{other!a} and {name!a} look alike, but are read as two vertices"),)
    return ()


def _rows(number: int, text: str) -> Iterator[Row]:
    """Brackets may put many edges on one line."""
    fields: list[str] = []
    if failed := FAILED_CELL.match(text):
        raise MapError(f"line {number}: {failed[0]} is a spreadsheet's error, and no vertex")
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
    last = (whole_number(unquoted(field).strip()) for field in fields[-2:])
    return len(fields) >= 4 and None not in last


def _with_whole_names(rows: list[Row]) -> list[Row]:
    """In a table of numbers that mixes 1 and 1.0, or has decimal shifts, 1.0 is the vertex 1."""
    if not any("." in name for _, fields in rows for name in fields[:2]):
        return rows
    names = {name: whole_number(name) for _, fields in rows for name in fields[:2]}
    if None in names.values():
        return rows
    if len({*names.values()}) == len(names) and "." not in rows[0][1][-1]:
        return rows
    return [(n, [*(str(names[name]) for name in fields[:2]), *fields[2:]]) for n, fields in rows]


def _check_not_a_count(row: Row, text: str) -> None:
    if "," in text and row[1] == [*map(str, range(len(row[1])))]:
        raise MapError(
            f"line {row[0]}: this could be the columns' numbers, as pandas writes them. If it is, "
            "delete it; if it is an edge, put it after another"
        )


def _check_not_numbered(rows: list[Row]) -> None:
    """A plane net's table with its rows' numbers in front has five columns too."""
    firsts = [whole_number(unquoted(fields[0])) for _, fields in rows]
    if len(rows) > 1 and any(firsts == [*range(k, k + len(rows))] for k in (0, 1)):
        raise MapError(
            f"line {rows[0][0]}: the first column could be the rows' numbers. If it is, delete "
            "it; if these are edges in space, put the heading `a b x y z` above them"
        )
