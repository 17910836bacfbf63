"""The public class for a graph that repeats in two directions, and the ways to make one."""

from __future__ import annotations

import os
from operator import index

from tilewalk.core.errors import MapError
from tilewalk.core.record import fields
from tilewalk.nets.graph import Graph, checked_edge, graph_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from tilewalk.maps.grids import Garden
    from tilewalk.nets.reading import Entry


class Net(Graph):
    """An edge (a, b, x, y) joins vertex a of every cell to vertex b of the cell (x, y) further on.

    `vertices` are their names, and `vertex` is where a sequence starts unless another is named.
    `notes` tell what the reader skipped. `layout`, if known, is the cell's two sides and each
    vertex's place, as complex numbers.
    """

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
        return net_of(graph_of(name, checked))

    @classmethod
    def parse(cls, text: str | bytes, *, name: str | None = None) -> Net:
        """Read a net from `text`: Systre's PERIODIC_GRAPH blocks or archive, or a list of edges.

        Of several, `name` chooses one, and a fault in another does not matter.

        Raises:
            MapError: An edge is bad, or the text has no such net, or has several and no `name`.
            LimitError: There are too many edges, or one reaches too far.
        """
        from tilewalk.nets.reading import nets_in, only_net

        return net_of(only_net(nets_in(text, "net"), name))

    @classmethod
    def read(cls, path: str | os.PathLike[str], *, name: str | None = None) -> Net:
        """Read a net from the file at `path`, with `name` and errors as in `parse`."""
        from tilewalk.nets.reading import only_net

        return net_of(only_net(_entries(path), name))

    @classmethod
    def read_all(cls, path: str | os.PathLike[str]) -> list[Net]:
        """Every plane net in the file at `path`, in order, with the errors of `parse`.

        If a block is bad, its error is raised, and has the file's other nets as its `nets`.
        """
        entries = _entries(path)
        nets = [net_of(entry) for entry in entries if isinstance(entry, Graph)]
        for entry in entries:
            if not isinstance(entry, Graph):
                entry.error.nets = nets  # type: ignore[attr-defined]
                raise entry.error
        return nets

    @classmethod
    def named(cls, name: str) -> Net:
        """A uniform tiling, by its RCSR symbol, common `name` or polygons. Otherwise a MapError.

        >>> Net.named("kagome") == Net.named("kgm") == Net.named("3.6.3.6")
        True
        """
        from tilewalk.nets.uniform import uniform

        return net_of(uniform(name))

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

        return net_of(garden_net(garden, moves))


def net_of(graph: Graph) -> Net:
    return Net(**fields(graph))


def _entries(path: str | os.PathLike[str]) -> list[Entry]:
    from tilewalk.maps.files import read_path
    from tilewalk.nets.reading import nets_in

    return nets_in(read_path(path), os.path.splitext(os.path.basename(path))[0])
