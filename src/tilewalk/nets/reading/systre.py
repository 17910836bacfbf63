"""Read Systre's files, which hold PERIODIC_GRAPH blocks or the entries of an archive.

A fault in one block is kept as that block's result, so that the other blocks can still be used.
"""

from __future__ import annotations

import re
from collections import Counter

from tilewalk.core.errors import LimitError, MapError, TilewalkError
from tilewalk.nets.graph import Unreadable, graph_of
from tilewalk.nets.reading.archive import TAGS, archived_rows
from tilewalk.nets.reading.lines import could_be_edge, edges_of, is_integer
from tilewalk.nets.reading.periodic_graph import KEYWORDS, periodic_graph_rows
from tilewalk.report.text import counted, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tilewalk.nets.graph import Graph
    from tilewalk.nets.reading.lines import Line, Row

_OTHER_KINDS = ("crystal", "net", "tiling")


class _Block:
    """`kind` is the word that opens it, "archive" for an entry, or "" for text outside blocks."""

    def __init__(self, kind: str, first: Line) -> None:
        self.kind, self.lines, self.ended = kind, [first], False

    @property
    def name(self) -> str:
        """Its last NAME or ID, without quotes or a comment."""
        named = [text for _, text in self.lines if _first_word(text) in ("name", "id")]
        words = re.findall(r'#.*|"[^"]*"|[^\s#]+', named[-1])[1:] if named else []
        return " ".join(word.strip('"') for word in words if word[0] != "#")


def systre_nets(lines: list[Line], unnamed: str) -> list[Graph | Unreadable]:
    blocks, skipped = [*_blocks(lines)], Counter[str]()
    found: list[tuple[str, list[Row] | TilewalkError]] = []
    for block, after in zip(blocks, [*blocks[1:], None], strict=True):
        try:
            if isinstance(rows := _rows(block, after), str):
                skipped[rows] += 1
            else:
                found.append((block.name, rows))
        except MapError as error:
            if _starts_with_edges(block) and found:  # The net before may be missing these.
                found[-1] = found[-1][0], error
            else:
                found.append((block.name, error))
    what = ", ".join(
        f"{counted(count, 'block')} {printable(kind)}" for kind, count in skipped.items()
    )
    if not found:
        raise MapError(f"the input has no plane net{f', only {what}' if what else ''}")
    notes = (f"skipped {what}",) if skipped else ()
    return [
        _net(name or f"{unnamed}-{number}", result, notes)
        for number, (name, result) in enumerate(found, 1)
    ]


def _net(name: str, rows: list[Row] | TilewalkError, notes: tuple[str, ...]) -> Graph | Unreadable:
    if isinstance(rows, TilewalkError):
        return Unreadable(name, rows)
    try:
        return graph_of(name, edges_of(rows), notes)
    except (MapError, LimitError) as error:
        return Unreadable(name, error)


def _first_word(text: str) -> str:
    return re.split(r"[\s#]", text, maxsplit=1)[0].lower()


def _blocks(lines: list[Line]) -> Iterator[_Block]:
    """A block runs to its END, or else to the line that opens another."""
    block = None
    for line in lines:
        word = _first_word(line[1])
        if block and word == "end" and not could_be_edge(line[1]):
            block.ended = True
            yield block
            block = None
        elif (kind := _opened_by(word, line[1], block)) or not block:
            yield from [block] if block else ()
            block = _Block(kind, line)
        else:
            block.lines.append(line)
    yield from [block] if block else ()


def _opened_by(word: str, text: str, within: _Block | None) -> str:
    """The kind of block that this line opens, if any."""
    if word == "periodic_graph":
        return word
    if within and within.kind == "archive":  # With no `end`, a repeated tag starts the next entry.
        repeated = word in ("key", "id") and any(_first_word(t) == word for _, t in within.lines)
        return "archive" if repeated else ""
    if word in _OTHER_KINDS and len(text.partition("#")[0].split()) == 1:
        return word
    if within:
        return "archive" if word == "key" and not within.kind else ""
    return "archive" if word in TAGS else ""


def _rows(block: _Block, after: _Block | None) -> list[Row] | str:
    """A plane net's edges, or else the words that say what was skipped."""
    if not block.kind:
        return _outside(block)
    if block.kind == "archive":
        rows = archived_rows(block.lines, block.ended)
    elif not block.ended:
        where = f" before line {after.lines[0][0]}" if after else "; the file may be cut short"
        raise MapError(f"line {block.lines[0][0]}: this block has no END{where}")
    elif block.kind in _OTHER_KINDS:
        return f"of the kind {block.kind.upper()}"
    else:
        rows = periodic_graph_rows(block.lines)
    widths = {len(fields) for _, fields in rows}
    if len(widths) == 1 and 4 != (width := widths.pop()) > 2:
        if all(is_integer(shift) for _, fields in rows for shift in fields[2:]):
            return f"of dimension {width - 2}"
    return rows


def _outside(block: _Block) -> str:
    """Text outside every known kind of block is skipped only if none of it could be an edge."""
    number, text = block.lines[0]
    for at, line in block.lines:
        if could_be_edge(line):
            opening = "" if at == number else f", and '{printable(text[:40])}' opens none"
            raise MapError(
                f"line {at}: '{printable(line[:60])}' could be an edge, but it is in no "
                f"PERIODIC_GRAPH block{opening}; move it into one, or put # before it"
            )
    return "of other text"


def _starts_with_edges(block: _Block) -> bool:
    text = block.lines[0][1]
    return not block.kind and (could_be_edge(text) or KEYWORDS.get(_first_word(text)) == "edge")
