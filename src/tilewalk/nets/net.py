"""A graph that repeats in two directions."""

from __future__ import annotations

import os
from operator import index

from tilewalk.core.errors import LimitError, MapError
from tilewalk.core.record import Record
from tilewalk.core.text import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from tilewalk.maps.grids import Garden

Edge = tuple[str, str, int, int]
MOST_EDGES, LONGEST_SHIFT = 2_000_000, 10_000


class Net(Record):
    """An edge (a, b, x, y) joins vertex a of every cell to vertex b of the cell (x, y) further on.

    `vertices` are their names, and `vertex` is where a sequence starts unless another is named.
    `notes` tell what the reader skipped. `layout`, if known, is the cell's two sides and each
    vertex's place, as complex numbers.
    """

    name: str
    vertices: tuple[str, ...]
    edges: tuple[Edge, ...]
    vertex: str
    notes: tuple[str, ...]
    layout: tuple[complex, complex, Mapping[str, complex]] | None

    def _identity(self) -> tuple[object, ...]:
        return frozenset(map(either_way, self.edges)), self.vertex

    def __repr__(self) -> str:
        return f"<Net {self.name}: {len(self.vertices)} vertices, {len(self.edges)} edges>"

    @classmethod
    def from_edges(
        cls, edges: Iterable[tuple[object, object, int, int]], *, name: str = "net"
    ) -> Net:
        """A net with this `name`, from `edges` (a, b, x, y). Each vertex is named by its `str()`.

        Raises:
            MapError: An edge is not of that form or joins a vertex to itself, or there is none.
            LimitError: There are too many edges, or one reaches too far.

        >>> Net.from_edges([(1, 1, 1, 0), (1, 1, 0, 1)]).vertices
        ('1',)
        """
        checked = []
        for number, edge in enumerate(edges, 1):
            try:
                a, b, x, y = edge
                checked.append(checked_edge((str(a), str(b), index(x), index(y)), f"edge {number}"))
            except (TypeError, ValueError) as error:
                if isinstance(error, MapError):
                    raise
                raise MapError(f"edge {number} is not two vertices and two integers") from error
        return net_of(name, checked)

    @classmethod
    def parse(cls, text: str | bytes, *, name: str | None = None) -> Net:
        """Read a net from `text`: Systre's PERIODIC_GRAPH blocks or archive, or a list of edges.

        Of several, `name` chooses one.

        Raises:
            MapError: An edge is bad, or the text has no such net, or has several and no `name`.
            LimitError: There are too many edges, or one reaches too far.
        """
        from tilewalk.nets.reading import nets_in, only_net

        return only_net(nets_in(text, "net"), name)

    @classmethod
    def read(cls, path: str | os.PathLike[str], *, name: str | None = None) -> Net:
        """Read a net from the file at `path`, with `name` and errors as in `parse`."""
        from tilewalk.nets.reading import only_net

        return only_net(cls.read_all(path), name)

    @classmethod
    def read_all(cls, path: str | os.PathLike[str]) -> list[Net]:
        """Every plane net in the file at `path`, in order, with the errors of `parse`."""
        from tilewalk.maps.files import read_path
        from tilewalk.nets.reading import nets_in

        return nets_in(read_path(path), os.path.splitext(os.path.basename(path))[0])

    @classmethod
    def named(cls, name: str) -> Net:
        """A uniform tiling, by its RCSR symbol, common `name` or polygons. Otherwise a MapError.

        >>> Net.named("kagome") == Net.named("kgm") == Net.named("3.6.3.6")
        True
        """
        from tilewalk.nets.uniform import uniform

        return uniform(name)

    @classmethod
    def from_garden(cls, garden: Garden, *, moves: str | Iterable[tuple[int, int]] = "rook") -> Net:
        """The tiled `garden` as a net. Its vertices are the plots, named "ROW,COL", and S starts.

        `moves` is "rook" (the four steps), "king", "knight", "hex", or (row, col) offsets, as pairs
        or as text such as "1,2 2,1". Each has its opposite too, and may leap over rocks.

        Raises:
            MapError: The moves are none of those.
            LimitError: There would be too many edges.
        """
        from tilewalk.nets.moves import garden_net

        return garden_net(garden, moves)


def either_way(edge: Edge) -> Edge:
    a, b, x, y = edge
    return max(edge, (b, a, -x, -y))


def checked_edge(edge: Edge, where: str) -> Edge:
    a, b, x, y = edge
    if a == b and not x and not y:
        raise MapError(f"{where}: this edge joins {printable(a)} to itself; give it a shift")
    if max(abs(x), abs(y)) > LONGEST_SHIFT:
        raise LimitError(f"{where}: an edge may reach at most {LONGEST_SHIFT:,} cells")
    return edge


def check_edges(count: int) -> None:
    if count > MOST_EDGES:
        raise LimitError(f"the net has {count:,} edges, and the limit is {MOST_EDGES:,}")


def net_of(
    name: str,
    edges: list[Edge],
    notes: tuple[str, ...] = (),
    layout: tuple[complex, complex, Mapping[str, complex]] | None = None,
    vertex: str | None = None,
) -> Net:
    """An edge that is given twice, or from both ends, counts once."""
    check_edges(len(edges))
    distinct: dict[Edge, Edge] = {}
    for edge in edges:
        distinct.setdefault(either_way(edge), edge)
    names = layout[2] if layout else {name for edge in edges for name in edge[:2]}
    vertices = tuple(names if layout else sorted(names, key=lambda name: (len(name), name)))
    if not vertices:
        raise MapError(f"the net {printable(name)} has no edges")
    return Net(
        name=name,
        vertices=vertices,
        edges=tuple(distinct.values()),
        vertex=vertex or vertices[0],
        notes=notes,
        layout=layout,
    )
