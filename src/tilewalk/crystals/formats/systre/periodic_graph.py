"""Read one of Systre's PERIODIC_GRAPH blocks.

A line that starts with a letter starts with a keyword, which holds for the lines that follow it.
Systre ignores keywords that it does not know, with their lines. We do so only if no edge could be
among them. Unlike Systre, we also read an edge whose first vertex is a name with no quotes.
"""

import re
from collections.abc import Sequence

from tilewalk.core.errors import MapError
from tilewalk.core.progress import Meter
from tilewalk.crystals.formats.lines import (
    Line,
    Row,
    could_be_edge,
    is_integer,
    not_an_edge,
    unquoted,
)
from tilewalk.crystals.net_data import NetData, graph_of
from tilewalk.output.text import printable
from tilewalk.periodic.search import Searcher

_CHECKED = 10  # Terms, as in Systre. Some files have the sum of the terms after them.
KEYWORDS = {
    word: meaning
    for meaning, words in {
        "edge": "edge edges bond bonds",
        "name": "name id",
        "sequence": "cs coordination_sequence coordination_sequences coordinationsequence",
        "geometry": "node nodes vertex vertices atom atoms cell group",
    }.items()
    for word in words.split()
}
_FIELD = re.compile(r'#.*|"[^"]*"(?![^\s#])|[^\s#]+')


def check_sequence(
    net: NetData, row: Row, vertices: Sequence[str], above: Sequence[str] = ()
) -> None:
    """Raises MapError unless one of these vertices has the sequence, from a(0) or from a(1).

    The row may instead go on from the terms on the line `above` it.
    """
    line, fields = row
    stated, joined = (
        " ".join(x).replace(",", " ").split()[:_CHECKED] for x in (fields, [*above, *fields])
    )
    terms, starts = list[int](), dict[str, tuple[Searcher, int]]()
    for component in graph_of(net).components():
        searcher = Searcher(component)
        starts |= {name: (searcher, number) for name, number in component.number.items()}
    for searcher, number in map(starts.__getitem__, vertices):
        searcher.search(number, len(joined) + 1, terms, Meter())
        true = [*map(str, terms)]
        if any(true[k : k + len(each)] == each for each in (stated, joined) for k in (0, 1)):
            return
    found = " ".join(map(str, terms[1:]))
    fault = "no vertex has it" if vertices[1:] else f"{printable(vertices[0])} has {found}"
    raise MapError(
        f"line {line}: this block states the sequence {printable(' '.join(stated)[:80])}, but "
        f"{fault}. So its edges are not the net that was meant, or that line is wrong"
    )


def fields_of(text: str) -> list[str]:
    """A line's fields in any of Systre's blocks, still in their quotes, without a comment."""
    return [field for field in _FIELD.findall(text) if field[0] != "#"]


def periodic_graph_rows(lines: list[Line]) -> tuple[list[Row], list[Row]]:
    """The edges, and any coordination sequences. `lines` start the block, and lack the END."""
    rows: list[Row] = []
    sequences: list[Row] = []
    others: list[Line] = []  # Lines that are taken for something other than edges.
    key, keyed_at, takes_lines = "edge", lines[0], True
    if could_be_edge(lines[0][1]):
        raise MapError(f"line {lines[0][0]}: PERIODIC_GRAPH must stand alone on its line")
    for number, text in lines[1:]:
        fields = fields_of(text)
        if fields[0][0].isalpha() and not (key == "edge" and _is_unquoted_edge(fields)):
            key, keyed_at = KEYWORDS.get(fields.pop(0).lower(), "unknown"), (number, text)
            takes_lines = not fields and key != "unknown"
            if key == "unknown" and could_be_edge(text):
                raise _unknown(number, text)
        elif key != "edge" and not takes_lines and _could_continue_edges(key, fields):
            raise MapError(
                f"line {keyed_at[0]}: '{printable(keyed_at[1][:60])}' ends the list of edges, but "
                f"line {number} could be another edge; write EDGES before that line, or # before "
                "whichever is not data"
            )
        if key != "edge":
            others.append((number, text))
            sequences += [(number, fields)] if key == "sequence" and fields else []
        elif fields:
            rows.append((number, fields))
    vertices = {unquoted(name) for _, fields in rows for name in fields[:2]}
    for number, text in others:
        if text.split()[0] in vertices and text[0].isalpha() and could_be_edge(text, vertices):
            raise not_an_edge(number, text, ". If its first word is a vertex, put it in quotes")
    return rows, sequences


def _has_edges_form(fields: list[str]) -> bool:
    return len(fields) > 3 and all(map(is_integer, fields[2:]))


def _is_unquoted_edge(fields: list[str]) -> bool:
    """A line such as `C1 C2 0 0`, whose first word is no keyword and no misspelling of one."""
    word = fields[0].lower()
    if not _has_edges_form(fields):
        return False
    if word in KEYWORDS:  # Caesium is Cs, but a coordination sequence has only numbers.
        return word == "cs" and not is_integer(fields[1])
    return not any(len(set(word) ^ set(edge)) <= 1 < len(word) - 1 for edge in ("edges", "edge"))


def _could_continue_edges(key: str, fields: list[str]) -> bool:
    """A long line of numbers goes on with a coordination sequence, and decimals with geometry."""
    if key == "sequence" and len(fields) > 5 or key == "geometry" and "." in "".join(fields[2:]):
        return False
    return could_be_edge(" ".join(fields))


def _unknown(number: int, text: str) -> MapError:
    return MapError(
        f"line {number}: '{printable(text[:60])}' is neither an edge nor a keyword that we know, "
        "such as NAME or EDGES; mend it, or put # before it. If it is an edge, put it under EDGES, "
        "with its vertices in double quotes"
    )
