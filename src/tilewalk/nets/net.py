"""The public class for a graph that repeats in the plane or in space, and the ways to make one."""

from __future__ import annotations

import os
from operator import index

from tilewalk.core.errors import MapError, refuse_options
from tilewalk.core.file_names import structure_format
from tilewalk.core.record import fields
from tilewalk.nets.graph import DIMENSIONS, Edge, Graph, checked_edge, graph_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from fractions import Fraction
    from typing import Any

    from tilewalk.maps.grids import Garden
    from tilewalk.nets.reading.choosing import Entry


class Net(Graph):
    """An edge (a, b, x, y) joins vertex a of every cell to vertex b of the cell (x, y) further on.

    In space, an edge is (a, b, x, y, z), and the net's `dimension` is 3.

    `vertices` are their names, and `vertex` is where a sequence starts unless another is named.
    `notes` tell what the reader skipped. `layout`, if known, is a plane cell's two sides and each
    vertex's place, as complex numbers. `geometry` is the same for a net in space, as triples.

    For a crystal, `sites` has each vertex's label in the file. A site's first copy in the cell is
    named by its label, such as T1, and the others T1:2, T1:3 and so on. `assumed` says, by topic,
    how atoms were read as a net.
    """

    def __repr__(self) -> str:
        return f"<Net {self.name}: {len(self.vertices)} vertices, {len(self.edges)} edges>"

    def td10(self) -> Fraction:
        """The mean, over all vertices, of how many lie within ten steps. It needs no law.

        Raises:
            LimitError: The search would pass the default limits on time or memory.

        >>> Net.named("dia").td10()
        Fraction(981, 1)
        """
        from tilewalk.nets.parts import Parts

        parts = Parts(self)
        return parts.td10(parts.meter())

    def density(self, vertex: str | int | None = None) -> Fraction:
        """The topological density: the limit of within(n) / n^rank. It needs no law.

        It is that of the connected part which has this `vertex`, or else the net's first.

        Raises:
            MapError: The net has no such vertex.
            LimitError: The work would pass the default limits on time or memory.

        >>> Net.named("sod").density()
        Fraction(2, 3)
        """
        from tilewalk.nets.parts import Parts

        parts = Parts(self)
        return parts.laws(self.vertex if vertex is None else str(vertex)).density(parts.meter())

    @classmethod
    def from_edges(cls, edges: Iterable[Sequence[Any]], *, name: str = "net") -> Net:
        """A net with this `name`, from `edges` (a, b, x, y) or (a, b, x, y, z).

        The shift may be a vector, as in (a, b, (x, y, z)). Each vertex is named by its `str()`.

        Raises:
            MapError: An edge is not of that form or joins a vertex to itself, or there is none.
            LimitError: There are too many edges, or one reaches too far.

        >>> Net.from_edges([(1, 1, 1, 0), (1, 1, 0, 1)]).vertices
        ('1',)
        """
        if is_structure(edges):
            raise TypeError("these are atoms, and not edges; see Net.from_structure")
        checked: list[Edge] = []
        for number, edge in enumerate(edges, 1):
            try:
                a, b, *shift = edge
                numbers = [*map(index, shift[0] if len(shift) == 1 else shift)]
            except (TypeError, ValueError):
                numbers = []
            if len(numbers) not in DIMENSIONS:
                raise MapError(f"edge {number} is not two vertices, and two or three integers")
            if checked and len(checked[0]) != 2 + len(numbers):
                raise MapError(f"the shifts of edges 1 and {number} differ in length")
            checked.append(checked_edge((str(a), str(b), *numbers), f"edge {number}"))
        return net_of(graph_of(name, checked))

    @classmethod
    def from_structure(
        cls,
        structure: object,
        *,
        nodes: str | Iterable[str] | None = None,
        bond_tolerance: float | None = None,
        name: str = "structure",
    ) -> Net:
        """A net with this `name`, from ASE's Atoms or pymatgen's Structure or StructureGraph.

        The `structure` is read as a CIF is, with `nodes` and `bond_tolerance` as in `parse`. A
        StructureGraph's own bonds are used.

        Raises:
            MapError: It does not repeat, or its net is in doubt.
            LimitError: It has too many atoms.
        """
        from tilewalk.nets.atoms.interpret import interpret
        from tilewalk.nets.atoms.objects import structure_of
        from tilewalk.nets.atoms.rules import Rules

        if (given := structure_of(structure)).bonds is not None:
            refuse_options("graph with bonds of its own", {"bond_tolerance": bond_tolerance})
        return net_of(interpret(given, name, Rules(nodes, bond_tolerance)))

    @classmethod
    def parse(
        cls,
        text: str | bytes,
        *,
        name: str | None = None,
        dimension: int | None = None,
        nodes: str | Iterable[str] | None = None,
        bond_tolerance: float | None = None,
    ) -> Net:
        """Read a net from `text`: a CIF, Systre's blocks or archive, or a list of edges.

        Of several, `name` chooses one, and a fault in another does not matter. With `dimension`,
        only the nets in the plane (2) or in space (3) count.

        In a CIF, `nodes` are the elements to keep as vertices, or "all". The default is the T atoms
        of an oxide framework, and otherwise all. Bonds follow the kind of solid. With
        `bond_tolerance`, they are all pairs within the covalent radii and so many ångströms.

        Raises:
            MapError: The net is bad or in doubt, or the text has none, or several and no `name`.
            LimitError: There are too many edges or atoms, or an edge reaches too far.
        """
        from tilewalk.nets.reading import nets_in
        from tilewalk.nets.reading.choosing import only_net

        return net_of(only_net(nets_in(text, "net", name, dimension, nodes, bond_tolerance), name))

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        *,
        name: str | None = None,
        dimension: int | None = None,
        nodes: str | Iterable[str] | None = None,
        bond_tolerance: float | None = None,
    ) -> Net:
        """Read a net from the file at `path`. With ASE, it may also be a POSCAR, extxyz and so on.

        `name`, `dimension`, `nodes`, `bond_tolerance` and the errors are as in `parse`.
        """
        from tilewalk.nets.reading.choosing import only_net

        return net_of(only_net(_entries(path, name, dimension, nodes, bond_tolerance), name))

    @classmethod
    def read_all(
        cls,
        path: str | os.PathLike[str],
        *,
        dimension: int | None = None,
        nodes: str | Iterable[str] | None = None,
        bond_tolerance: float | None = None,
    ) -> list[Net]:
        """Every net in the file at `path`, in order.

        `dimension`, `nodes`, `bond_tolerance` and the errors are as in `parse`. If a block is bad,
        its error is raised, and has the file's other nets as its `nets`.
        """
        entries = _entries(path, None, dimension, nodes, bond_tolerance)
        nets = [net_of(entry) for entry in entries if isinstance(entry, Graph)]
        for entry in entries:
            if not isinstance(entry, Graph):
                entry.error.nets = nets  # type: ignore[attr-defined]
                raise entry.error
        return nets

    @classmethod
    def named(cls, name: str) -> Net:
        """A built-in net, by its RCSR symbol, common `name` or polygons. Otherwise a MapError.

        >>> Net.named("kagome") == Net.named("kgm") == Net.named("3.6.3.6")
        True
        """
        from tilewalk.nets.built_in import built_in

        return net_of(built_in(name))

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


def is_structure(thing: object) -> bool:
    """Whether this is one of ASE's or pymatgen's crystals."""
    return any(hasattr(thing, name) for name in ("get_chemical_symbols", "lattice", "structure"))


def net_of(graph: Graph) -> Net:
    return Net(**fields(graph))


def _entries(
    path: str | os.PathLike[str],
    name: str | None,
    dimension: int | None,
    nodes: str | Iterable[str] | None,
    bond_tolerance: float | None,
) -> list[Entry]:
    from tilewalk.maps.files import read_path
    from tilewalk.nets.reading import nets_in

    if not isinstance(path, str | bytes | os.PathLike):
        raise TypeError(f"this takes a path, not {type(path).__name__}; see Net.from_structure")
    file = os.fsdecode(path)
    unnamed = os.path.splitext(os.path.basename(file))[0]
    return nets_in(
        read_path(path),
        unnamed,
        name,
        dimension,
        nodes,
        bond_tolerance,
        format=structure_format(file),
    )
