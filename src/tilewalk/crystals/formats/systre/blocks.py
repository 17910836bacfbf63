"""Read Systre's files, which hold PERIODIC_GRAPH and CRYSTAL blocks, or the entries of an archive.

A fault in one block is kept as that block's result, so that the other blocks can still be used.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from tilewalk.core.errors import LimitError, MapError, TilewalkError
from tilewalk.crystals.formats.choosing import Entry, Request, Unreadable, named
from tilewalk.crystals.formats.lines import (
    Line,
    Row,
    could_be_edge,
    dimension_of,
    edges_of,
    is_integer,
)
from tilewalk.crystals.formats.systre.periodic_graph import (
    KEYWORDS,
    check_sequence,
    fields_of,
    periodic_graph_rows,
)
from tilewalk.crystals.net_data import DIMENSIONS, net_of
from tilewalk.output.text import Alarm, counted, printable

TAGS = ("key", "version", "id", "checksum", "ref", "desc", "url")
_GROUP = re.compile("(space_?)?group", re.IGNORECASE)
_OTHER_KINDS = ("crystal", "net", "tiling")


def archived_rows(lines: list[Line], ended: bool) -> list[Row]:
    """An archive's entry has a tag on each line. Its `key` is the dimension, and then the edges.

    Systre's entries have a checksum and finish with `end`, and those of CrystalNets have neither.
    """
    values: dict[str, tuple[int, list[str]]] = {}
    for number, text in lines:
        tag, *words = text.split()
        if tag.lower() in TAGS:
            values[tag.lower()] = number, words
        elif could_be_edge(text) or is_integer(tag):
            raise MapError(
                f"line {number}: '{printable(text[:60])}' could be a part of a key, but it is not "
                "on a line that starts with `key`; a key must be all on one line"
            )
    if "key" not in values:
        raise MapError(f"line {lines[0][0]}: this entry of the archive has no key")
    number, key = values["key"]
    if not ended and lines[-1][0] == number:
        raise MapError(f"line {number}: no `id` or `end` follows this key; it may be cut short")
    _check_sum(values)
    key = " ".join(key).partition("#")[0].split()
    if not key or not re.fullmatch("[1-9][0-9]?", key[0]):
        raise MapError(f"line {number}: a key starts with the net's dimension, such as 2")
    width = 2 + int(key[0])
    return [(number, key[at : at + width]) for at in range(1, len(key), width)]


def _check_sum(values: dict[str, tuple[int, list[str]]]) -> None:
    """Systre's checksum is the MD5 of the key, the version and the id, a line each."""
    number, given = values.get("checksum", (0, []))
    if not given:
        return
    from hashlib import md5

    text = "\n".join(" ".join(values.get(tag, (0, []))[1]) for tag in ("key", "version", "id"))
    if md5(text.encode(errors="replace"), usedforsecurity=False).hexdigest() != given[0].lower():
        raise MapError(
            f"line {number}: this checksum does not match the entry's key, version and id, so one "
            "of them is damaged; if you changed it on purpose, delete the checksum"
        )


class _Block:
    """`kind` is the word that opens it, "archive" for an entry, or "" for text outside blocks."""

    def __init__(self, kind: str, first: Line) -> None:
        self.kind, self.lines, self.ended = kind, [first], False

    @property
    def name(self) -> str:
        """The block's last NAME or ID, without quotes or a comment."""
        named = [text for _, text in self.lines if _first_word(text) in ("name", "id")]
        words = re.findall(r'#.*|"[^"]*"|[^\s#]+', named[-1])[1:] if named else []
        return " ".join(word.strip('"') for word in words if word[0] != "#")


class _Found:
    """A block that may be a net. `content` is its edges, a CRYSTAL block, or the fault in it.

    The `dimension` is None if the fault hides it.
    """

    def __init__(
        self, name: str, content: list[Row] | _Block | TilewalkError, dimension: int | None
    ) -> None:
        self.name, self.content, self.dimension = name, content, dimension
        self.is_crystal = isinstance(content, _Block)
        self.sequences: list[Row] = []  # Those that a PERIODIC_GRAPH block states.

    def net(self, notes: tuple[str, ...]) -> Entry:
        if isinstance(self.content, TilewalkError):
            return Unreadable(self.name, self.content)
        try:
            if isinstance(self.content, _Block):
                from tilewalk.crystals.formats.systre.crystal_block import crystal_net

                return crystal_net(self.name, self.content.lines, notes)
            net = net_of(self.name, edges_of(self.content), notes)
            for (_, above), row in pairwise([(0, []), *self.sequences]):
                check_sequence(net, row, net.vertices, above)
            return net
        except (MapError, LimitError) as error:
            return Unreadable(self.name, error)


def systre_nets(lines: list[Line], request: Request) -> list[Entry]:
    name, dimension = request.name, request.dimension
    blocks, skipped = [*_blocks(lines)], Counter[str]()
    pairs = [*zip(blocks, [*blocks[1:], None], strict=True)]
    if chosen := [n for n, b in enumerate(blocks) if name and b.name.lower() == name.lower()]:
        after = [n + 1 for n in chosen if pairs[n][1] and _starts_with_edges(blocks[n + 1])]
        pairs = [pairs[n] for n in sorted(chosen + after)]
    found: list[_Found] = []
    for block, next_block in pairs:
        try:
            if isinstance(net := _found(block, next_block), str):
                skipped[net] += 1
            else:
                found.append(net)
        except MapError as error:
            if _starts_with_edges(block) and found and not found[-1].is_crystal:
                found[-1] = _Found(found[-1].name, error, None)  # It may be missing these edges.
            else:
                found.append(_Found(block.name, error, None))
    # Stored certificates and links name a block by this number, so the order must not change.
    in_order = sorted(found, key=lambda net: (net.is_crystal, net.dimension == 3))
    for number, net in enumerate(in_order, 1):
        net.name = net.name or f"{request.unnamed}-{number}"
    if name and not chosen:  # Only a block with no name of its own can be meant.
        found = named(found, name) if found else found
    others = {*(DIMENSIONS if dimension else ())} - {dimension}
    kept = [net for net in found if net.dimension not in others]
    skipped.update(f"of dimension {net.dimension}" for net in found if net.dimension in others)
    what = ", ".join(
        f"{counted(count, 'block')} {printable(kind)}" for kind, count in skipped.items()
    )
    if not kept:
        wanted = f" of dimension {dimension}" if found else ""
        raise MapError(f"the input has no net{wanted}{f', only {what}' if what else ''}")
    may_be_nets = skipped.keys() - {"of other text"}
    notes = ((Alarm if may_be_nets else str)(f"skipped {what}"),) if skipped else ()
    return [net.net(notes) for net in request.each_in_turn(kept)]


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


def _found(block: _Block, after: _Block | None) -> _Found | str:
    """A net, or else the words that say what was skipped."""
    if not block.kind:
        return _outside(block)
    if block.kind == "archive":
        rows, sequences = archived_rows(block.lines, block.ended), list[Row]()
    elif not block.ended:
        where = f" before line {after.lines[0][0]}" if after else "; the file may be cut short"
        raise MapError(f"line {block.lines[0][0]}: this block has no END{where}")
    elif block.kind == "crystal":
        return _Found(block.name, block, _crystal_dimension(block))
    elif block.kind in _OTHER_KINDS:
        return f"of the kind {block.kind.upper()}"
    else:
        rows, sequences = periodic_graph_rows(block.lines)
    widths = {len(fields) for _, fields in rows}
    if len(widths) == 1 and (width := widths.pop()) > 2 and width - 2 not in DIMENSIONS:
        if all(is_integer(shift) for _, fields in rows for shift in fields[2:]):
            return f"of dimension {width - 2}"
    net = _Found(block.name, rows, dimension_of(rows) or 2)
    net.sequences = sequences
    return net


def _crystal_dimension(block: _Block) -> int:
    """A plane group's symbol starts with a small letter."""
    fields = [field for _, text in block.lines for field in fields_of(text)]
    symbols = (symbol for word, symbol in pairwise(fields) if _GROUP.fullmatch(word))
    return 2 if next(symbols, "P1").lstrip('"')[:1].islower() else 3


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
