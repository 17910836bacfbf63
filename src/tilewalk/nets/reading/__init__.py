"""Read nets from a list of edges, or from the two plain formats of the program Systre.

Text is skipped only if it could not be an edge. Anything that could be one is read or refused,
because a net with an edge missing is another net, with a proof of its own.
"""

from __future__ import annotations

import re

from tilewalk.core.errors import MapError, TilewalkError
from tilewalk.maps.files import decode
from tilewalk.nets.graph import DIMENSIONS, Graph, Unreadable, graph_of
from tilewalk.nets.reading.lines import is_integer, lines_of, words_of
from tilewalk.report.text import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

Entry = Graph | Unreadable

_OPENS_A_NET = re.compile(r"periodic_graph\b|key\s+\d+(\s+\S?\d+){4}", re.IGNORECASE)


def looks_like_net(data: bytes) -> bool:
    """Whether a file is more likely a net than a map. A map has no digit but 7."""
    opening = decode(data[:8192]) if data.strip() else ""
    edges = rows = 0
    for _, line in lines_of(opening):
        words = words_of(line)
        if _OPENS_A_NET.match(line):
            return True
        if len(words) >= 4 and all(map(is_integer, words[-2:])) and re.search("[0-689]", line):
            edges += 1
        elif re.search(r"[|\-LJ7F.S#]{2}", line) and not re.search("[0-689a-z]|^[-|#]*$", line):
            rows += 1
    return edges > 0 and edges >= rows


def holds_a_net(data: bytes) -> bool:
    try:
        return looks_like_net(data) and any(isinstance(net, Graph) for net in nets_in(data, "net"))
    except TilewalkError:
        return False


def nets_in(
    data: str | bytes, unnamed: str, name: str | None = None, dimension: int | None = None
) -> list[Entry]:
    """Each net of this dimension in the text, or why it cannot be read.

    `unnamed` names one that has no name. With `name`, other nets may be left out, and by default
    any dimension will do. Otherwise the default is 2, or 3 if the text has no plane net.
    """
    if dimension not in (None, *DIMENSIONS):
        raise MapError("a net's dimension is 2 or 3")
    lines = lines_of(data if isinstance(data, str) else decode(data))
    if any(_OPENS_A_NET.match(text) or text.lower() == "end" for _, text in lines):
        from tilewalk.nets.reading.systre import systre_nets

        return systre_nets(lines, unnamed, name, dimension)
    from tilewalk.nets.reading.edge_list import listed_edges

    return [of_dimension(graph_of(unnamed, *listed_edges(lines)), dimension)]


def of_dimension(net: Graph, dimension: int | None) -> Graph:
    if dimension not in (None, net.dimension):
        raise MapError(f"this net has dimension {net.dimension}, and not {dimension}")
    return net


def named(entries: Sequence[Entry], name: str | None) -> list[Entry]:
    found = [entry for entry in entries if name in (None, entry.name)]
    found = found or [entry for entry in entries if entry.name.lower() == str(name).lower()]
    if not found:
        raise MapError(f"no net is named {name!r}; {_held(entries)}")
    return found


def only_net(entries: Sequence[Entry], name: str | None) -> Graph:
    """The one net of that name. With no name, the text must have one net and nothing unreadable."""
    found = named(entries, name)
    graphs = [entry for entry in found if isinstance(entry, Graph)]
    for entry in found:
        if isinstance(entry, Unreadable) and len(graphs) < 2:
            raise entry.error
    if len(found) > 1:
        raise MapError(
            _held(found),
            keyword="; choose one with name=",
            flag="; choose one with --name ID",
            page="; type the name of the one that you want",
        )
    return graphs[0]


def _held(entries: Sequence[Entry]) -> str:
    names = printable(", ".join(entry.name for entry in entries[:5]))
    return f"the input holds {len(entries)}: {names}{' and more' if len(entries) > 5 else ''}"
