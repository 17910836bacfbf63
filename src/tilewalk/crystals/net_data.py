"""A net as a reader gives it: named vertices, a list of edges, and how they were read."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn

from tilewalk.core.errors import LimitError, MapError
from tilewalk.output.text import Alarm, printable
from tilewalk.periodic.graph import PeriodicGraph

Edge = tuple[str, str, *tuple[int, ...]]  # Two vertices, and a shift of two or three numbers.
DIMENSIONS = (2, 3)
MOST_EDGES, LONGEST_SHIFT = 2_000_000, 10_000


def either_way(edge: Edge) -> Edge:
    """The edge or its reverse, whichever is greater, so that the two compare equal."""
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


Point = tuple[float, ...]
Geometry = tuple[Sequence[Point], Mapping[str, Point]]  # A cell's sides, and its vertices' points.


class FrozenDict(dict[str, Any]):
    """Unlike a MappingProxyType, this can be pickled and written as JSON."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("a result cannot be changed; make a copy with dict()")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class NetData:
    """The public `Net` adds methods to this, and documents its fields."""

    name: str
    vertices: tuple[str, ...]
    edges: tuple[Edge, ...]
    vertex: str
    notes: tuple[str, ...]
    geometry: Geometry | None
    sites: Mapping[str, str]
    nodes: str | None
    assumed: Mapping[str, tuple[str, ...]]
    _crystal: Any = None  # See `crystal.crystal_of`.

    @property
    def dimension(self) -> int:
        """How many numbers an edge's shift has: 2 in the plane, and 3 in space."""
        return len(self.edges[0]) - 2 if self.edges else 2

    def _identity(self) -> tuple[object, ...]:
        return frozenset(map(either_way, self.edges)), self.vertex

    def __eq__(self, other: object) -> bool:
        return isinstance(other, NetData) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"<Net {self.name}: {len(self.vertices)} vertices, {len(self.edges)} edges>"


def graph_of(net: NetData) -> PeriodicGraph[str]:
    edges = ((edge[0], edge[1], edge[2:]) for edge in net.edges)
    return PeriodicGraph.from_edges(net.vertices, edges, net.dimension)


def alarms_of(net: NetData) -> list[str]:
    """What must be said about a crystal's reading, even where its report is not shown."""
    return [text for texts in net.assumed.values() for text in texts if isinstance(text, Alarm)]


def notes_of(net: NetData) -> list[str]:
    """Every note on a net whose reading is not shown in full."""
    return [*net.notes, *alarms_of(net)]


def net_of(
    name: str,
    edges: Sequence[Edge],
    notes: tuple[str, ...] = (),
    geometry: Geometry | None = None,
    *,
    vertex: str | None = None,
    sites: Mapping[str, str] | None = None,
    nodes: str | None = None,
    assumed: Mapping[str, tuple[str, ...]] | None = None,
    crystal: object = None,
) -> NetData:
    """An edge that is given twice, or from both ends, counts once.

    With a `geometry`, the vertices are those of its points, in that order.
    """
    check_edges(len(edges))
    distinct: dict[Edge, Edge] = {}
    for edge in edges:
        distinct.setdefault(either_way(edge), edge)
    if geometry:
        vertices = tuple(geometry[1])
    else:
        names = {name for edge in edges for name in edge[:2]}
        vertices = tuple(sorted(names, key=lambda name: (len(name), name)))
    if not vertices:
        raise MapError(f"the net {printable(name)} has no edges")
    return NetData(
        name=name,
        vertices=vertices,
        edges=tuple(distinct.values()),
        vertex=vertex or vertices[0],
        notes=notes,
        geometry=geometry and (tuple(geometry[0]), FrozenDict(geometry[1])),
        sites=FrozenDict(sites or {}),
        nodes=nodes,
        assumed=FrozenDict(assumed or {}),
        _crystal=crystal,
    )


def distinct_names(labels: Sequence[str], mark: str = ":") -> list[str]:
    """Name the images of each site: the first by its label, and the rest T1:2, T1:3 and so on.

    >>> distinct_names(["T1", "O", "T1", "T1:2", "T1"])
    ['T1', 'O', 'T1:3', 'T1:2', 'T1:4']
    """
    taken, counts, names = {*labels}, Counter[str](), []
    for label in labels:
        counts[label] += 1
        while counts[label] > 1 and f"{label}{mark}{counts[label]}" in taken:
            counts[label] += 1
        names.append(f"{label}{mark}{counts[label]}" if counts[label] > 1 else label)
    return names
