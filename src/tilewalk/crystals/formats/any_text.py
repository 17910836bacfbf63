"""Tell which format a text is in, and hand it to that format's reader."""

import os
import re
from itertools import chain, islice, takewhile

from tilewalk.core.errors import LimitError, MapError, TilewalkError, refuse_options
from tilewalk.core.files import MOST_NET_BYTES, NUL_BYTES, decode, read_path, structure_format
from tilewalk.crystals.formats.choosing import Entry, Request, of_dimension
from tilewalk.crystals.formats.lines import Line, is_integer, lines_of, whole_number, words_of
from tilewalk.crystals.net_data import DIMENSIONS, MOST_EDGES, NetData, net_of

_SHORTEST = 8  # Characters of an edge, as in "1 2 0 0" and a line end.
_HEADING = 1 << 16  # Characters in which we look for the first edge.
_SHIFT = re.compile(r"""^[^#]*\d[\s"',;|]+-?\d""")
_LINE = re.compile(r"[\r\n][ \t]*+[^#\s]")
_NEXT_ON_THE_LINE = re.compile(r"[)\]] ?,? ?[(\[]")
_BLOCK_END = re.compile(r"[\r\n][ \t]*+(?:end|END|End)\b|\Z")
_KEY = re.compile(r"\s*+key\s+([23]) [^\r\n]*", re.IGNORECASE)
_OPENS_A_NET = re.compile(r"periodic_graph\b|key\s+\d+(\s+\S?\d+){4}", re.IGNORECASE)
_CIF_TAG = r"(?im)^[ \t]*+(_cell[_.]length_a\s|_atom_site[_.]\w+$|data_\S*+(\s|#.*)*+(_|loop_|\Z))"
_PAIR = r"\d, ?-?\d++(?!,)"  # Four of these on a line are a polygon's corners.
_CIF_OPENING = 1 << 16  # Characters. A CIF's first tag may follow long comments.
# A key by itself, as Systre and CrystalNets print it.
_BARE_KEY = r'(?i)(?:unknown|unstable|systre key:)?\s*"?([23](?: +-?\d+){8,})"?'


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


def is_cif(text: str) -> bool:
    opening = text[:_CIF_OPENING].replace("\r", "\n")
    return "_" in opening and bool(re.search(_CIF_TAG, opening))


def _has_a_crystal(lines: list[Line]) -> bool:
    """The word CRYSTAL alone may be the title of a list of edges."""
    return any(line.lower() == "crystal" for _, line in lines) and any(
        re.match(r"(?i)(group|cell|node|atom)(\s+[^\s,]*\d|$)", line) for _, line in lines
    )


def looks_like_net(data: bytes) -> bool:
    """Whether a file is more likely a net than a map. A map has no digit but 7."""
    opening = decode(data[:_CIF_OPENING]) if data.strip() else ""
    lines = lines_of(re.sub(r"(?<=[)\]]), ?(?=[(\[])", "\n", opening[:8192]))  # A long list is cut.
    if is_cif(opening) or _has_a_crystal(lines):
        return True
    edges = rows = 0
    for _, line in lines:
        words = words_of(line.rpartition(" = ")[2])
        if _OPENS_A_NET.match(line):
            return True
        has_shift = len(words) >= 4 and None not in map(whole_number, words[-2:])
        if has_shift and re.search("[0-689]", line) and len(re.findall(_PAIR, line)) < 4:
            edges += 1
        elif re.search(r"[|\-LJ7F.S#]{2}", line) and not re.search("[0-689a-z]|^[-|#]*$", line):
            rows += 1
    return edges > 0 and edges >= rows


def _is_edges(text: str) -> bool:
    """Whether a file with a structure's name is plainly Systre's, or has nothing but edges."""
    lines = [line for _, line in lines_of(text[:8192])[:20]]
    is_listed = all(
        len(words) in (4, 5) and is_integer(words[-1]) for words in map(words_of, lines)
    )
    return bool(lines) and (is_listed or any(map(_OPENS_A_NET.match, lines)))


def holds_a_net(data: bytes) -> bool:
    try:
        if not looks_like_net(data):
            return False
        text = decode(data)
        return is_cif(text) or any(isinstance(x, NetData) for x in nets_in(text, Request()))
    except TilewalkError:
        return False


def nets_in_file(request: Request) -> list[Entry]:
    if not isinstance(path := request.file, str | bytes | os.PathLike):
        raise TypeError(f"this takes a path, not {type(path).__name__}; see Net.from_structure")
    return nets_in(read_path(path), request)


def nets_in(data: str | bytes, request: Request) -> list[Entry]:
    """Each net in the text, or why it cannot be read."""
    dimension, format = request.dimension, structure_format(os.fsdecode(request.file))
    if dimension not in (None, *DIMENSIONS):
        raise MapError("a net's dimension is 2 or 3")
    if not isinstance(data, str | bytes | bytearray):
        raise TypeError(f"parse takes text, not {type(data).__name__}; see Net.from_structure")
    check_bytes(len(data))
    text = data if isinstance(data, str) else decode(data)
    if (at := text.find("\0")) >= 0:
        line = len(text[: at + 1].splitlines())
        raise MapError(f"line {line}: {NUL_BYTES}")
    if format and _is_edges(text):  # As in POSCAR-edges.txt.
        format = None
    if is_cif(text) or format:
        from tilewalk.crystals.rules import Rules

        if dimension == 2:
            raise MapError("a crystal's net has dimension 3, even if it is a layer, and not 2")
        rules = Rules(request.options, request.every)
        if format and not is_cif(text):
            from tilewalk.crystals.formats.formats import structure_nets

            return structure_nets(text, format, request, rules)
        from tilewalk.crystals.formats.cif.structures import cif_nets

        return cif_nets(text, request, rules)
    check_edge_count(text)
    if not (lines := lines_of(text)):
        raise MapError("the input has no edges and no atoms: it is empty, or has only comments")
    refuse_options("net with no atoms", vars(request.options))
    if len(lines) == 1 and (key := re.fullmatch(_BARE_KEY, lines[0][1])):
        lines = [(lines[0][0], f"key {key[1]}"), (lines[0][0], "end")]
    is_systres = any(_OPENS_A_NET.match(line) or line.lower() == "end" for _, line in lines)
    if is_systres or _has_a_crystal(lines):
        from tilewalk.crystals.formats.systre.blocks import systre_nets

        return systre_nets(lines, request)
    from tilewalk.crystals.formats.edge_list import listed_edges

    return [of_dimension(net_of(request.unnamed, *listed_edges(lines)), dimension)]
