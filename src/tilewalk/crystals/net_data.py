"""An edge of a net, and the limits on edges."""

from tilewalk.core.errors import LimitError, MapError
from tilewalk.output.text import printable

Edge = tuple[str, str, *tuple[int, ...]]  # Two vertices, and a shift of two or three numbers.
DIMENSIONS = (2, 3)
MOST_EDGES, LONGEST_SHIFT = 2_000_000, 10_000


def either_way(edge: Edge) -> Edge:
    """One form for an edge, whichever end it is given from."""
    backwards: Edge = (edge[1], edge[0], *[-x for x in edge[2:]])
    return max(edge, backwards)


def checked_edge(edge: Edge, where: str) -> Edge:
    a, b, shift = edge[0], edge[1], edge[2:]
    if a == b and not any(shift):
        raise MapError(f"{where}: this edge joins {printable(a)} to itself; give it a shift")
    if max(map(abs, shift)) > LONGEST_SHIFT:
        raise LimitError(f"{where}: an edge may reach at most {LONGEST_SHIFT:,} cells")
    return edge


def check_edges(count: int) -> None:
    if count > MOST_EDGES:
        raise LimitError(f"the net has {count:,} edges, and the limit is {MOST_EDGES:,}")
