"""Refuse a net that is past the limits at a glance, since reading it would take a minute."""

import re
from itertools import chain, islice, takewhile

from tilewalk.core.errors import LimitError
from tilewalk.core.files import MOST_NET_BYTES
from tilewalk.crystals.formats.lines import lines_of
from tilewalk.crystals.net_data import MOST_EDGES

_SHORTEST = 8  # Characters of an edge, as in "1 2 0 0" and a line end.
_HEADING = 1 << 16  # Characters in which we look for the first edge.
_SHIFT = re.compile(r"""^[^#]*\d[\s"',;|]+-?\d""")
_LINE = re.compile(r"[\r\n][ \t]*+[^#\s]")
_NEXT_ON_THE_LINE = re.compile(r"[)\]] ?,? ?[(\[]")
_BLOCK_END = re.compile(r"[\r\n][ \t]*+(?:end|END|End)\b|\Z")
_KEY = re.compile(r"\s*+key\s+([23]) [^\r\n]*", re.IGNORECASE)


def check_bytes(size: int) -> None:
    if size > MOST_NET_BYTES:
        raise LimitError(f"a file of nets may have at most {MOST_NET_BYTES:,} bytes; split it")


def check_edge_count(text: str) -> None:
    """Raises LimitError if a list of edges, or one of Systre's blocks, plainly has too many."""
    start = 0
    for end in _BLOCK_END.finditer(text) if len(text) > _SHORTEST * MOST_EDGES else ():
        if end.start() - start > _SHORTEST * MOST_EDGES and _too_many(text, start, end.start()):
            raise LimitError(f"the net has more than {MOST_EDGES:,} edges, which is the limit")
        start = end.end()


def _too_many(text: str, start: int, end: int) -> bool:
    """Each line after the heading is an edge, unless brackets put several on it."""
    if key := _KEY.match(text, start, end):
        return text.count(" ", key.end(1), key.end()) > MOST_EDGES * (2 + int(key[1]))
    lines = text[start : min(end, start + _HEADING)].splitlines()
    heading = takewhile(lambda line: not _SHIFT.search(line), lines)
    others = len(lines_of("\n".join(heading)))
    others -= text[start] not in "#\r\n"  # The first line follows no line end.
    starts = chain(*(each.finditer(text, start, end) for each in (_LINE, _NEXT_ON_THE_LINE)))
    return any(islice(starts, MOST_EDGES + others, None))
