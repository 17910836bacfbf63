"""Read Systre's files, which hold PERIODIC_GRAPH blocks or the entries of an archive.

A fault in one block is kept as that block's result, so that the other blocks can still be used.
"""

from __future__ import annotations

import re
from collections import Counter

from tilewalk.core.errors import LimitError, MapError, TilewalkError
from tilewalk.nets.graph import DIMENSIONS, Unreadable, graph_of
from tilewalk.nets.reading.archive import TAGS, archived_rows
from tilewalk.nets.reading.lines import could_be_edge, dimension_of, edges_of, is_integer
from tilewalk.nets.reading.periodic_graph import KEYWORDS, periodic_graph_rows
from tilewalk.report.text import counted, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tilewalk.nets.graph import Graph
    from tilewalk.nets.reading.lines import Line, Row

    # A block's name, its edges or its fault, and its dimension if that is known.
    _Found = tuple[str, list[Row] | TilewalkError, int | None]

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


def systre_nets(
    lines: list[Line], unnamed: str, name: str | None, dimension: int | None
) -> list[Graph | Unreadable]:
    """The arguments are those of `nets_in`."""
    blocks, skipped = [*_blocks(lines)], Counter[str]()
    pairs = [*zip(blocks, [*blocks[1:], None], strict=True)]
    if chosen := [n for n, b in enumerate(blocks) if name and b.name.lower() == name.lower()]:
        after = [n + 1 for n in chosen if pairs[n][1] and _starts_with_edges(blocks[n + 1])]
        pairs = [pairs[n] for n in sorted(chosen + after)]
    found: list[_Found] = []
    for block, next_block in pairs:
        try:
            if isinstance(rows := _rows(block, next_block), str):
                skipped[rows] += 1
            else:
                found.append((block.name, rows, dimension_of(rows) or 2))
        except MapError as error:
            if _starts_with_edges(block) and found:  # The net before may be missing these.
                found[-1] = found[-1][0], error, None
            else:
                found.append((block.name, error, None))
    numbers = sorted(range(len(found)), key=lambda n: found[n][2] == 3)  # Plane nets come first.
    names = {n: found[n][0] or f"{unnamed}-{k}" for k, n in enumerate(numbers, 1)}
    if not dimension and (chosen or not name):
        dimension = 2 if any(each == 2 for *_, each in found) else 3
    kept = [n for n, (*_, each) in enumerate(found) if not dimension or each in (None, dimension)]
    skipped.update(f"of dimension {found[n][2]}" for n in {*names} - {*kept})
    what = ", ".join(
        f"{counted(count, 'block')} {printable(kind)}" for kind, count in skipped.items()
    )
    if not kept:
        wanted = f" of dimension {dimension}" if found else ""
        raise MapError(f"the input has no net{wanted}{f', only {what}' if what else ''}")
    notes = (f"skipped {what}",) if skipped else ()
    return [_net(names[n], found[n][1], notes) for n in kept]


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
    """A net's edges, or else the words that say what was skipped."""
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
    if len(widths) == 1 and (width := widths.pop()) > 2 and width - 2 not in DIMENSIONS:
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
