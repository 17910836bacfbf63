"""The public `Net`. Its methods import what they call only when used, to keep start-up short."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from operator import index
from typing import TYPE_CHECKING, Any

from tilewalk.core.errors import MapError, refuse_options
from tilewalk.crystals.formats.choosing import Request, only_net
from tilewalk.crystals.net_data import (
    DIMENSIONS,
    Edge,
    FrozenDict,
    NetData,
    Point,
    checked_edge,
    net_of,
)
from tilewalk.crystals.options import CrystalOptions

if TYPE_CHECKING:
    from fractions import Fraction

    from tilewalk.puzzles.maps.grids import Garden


class Net(NetData):
    """An edge (a, b, x, y) joins vertex a of every cell to vertex b of the cell (x, y) further on.

    In space, an edge is (a, b, x, y, z), and the net's `dimension` is 3. Two nets are equal if they
    have the same edges and the same start.

    Attributes:
        vertices: The names of one cell's vertices.
        vertex: Where a sequence starts, unless another vertex is named.
        notes: What the reader skipped.
        geometry: The cell's sides and each vertex's Cartesian point, if they are known.
        sites: For a crystal, each vertex's label in the file. A site's first copy in the cell is
            named by its label, such as T1, and the others T1:2, T1:3 and so on.
        nodes: For a crystal, what its vertices are: "units", "branches", "points", "all", "T" for
            T atoms, or elements, such as "Zn,Co".
        assumed: For a crystal, sentences that say how its atoms were read as a net, by topic.
    """

    @property
    def atoms(self) -> Mapping[str, tuple[tuple[str, str, Point], ...]]:
        """For a crystal, the atoms that make each vertex: their names, elements and points.

        The points are Cartesian, and lie round the vertex's own. An atom is named as a site is.
        """
        from tilewalk.crystals.crystal import crystal_of

        if not (crystal := crystal_of(self)):
            return FrozenDict()
        return FrozenDict(
            {
                vertex: tuple(
                    [(a, crystal.atoms[a].element, crystal.point(a, cell)) for a, cell in own]
                )
                for vertex, own in crystal.vertices.items()
            }
        )

    def cif(self) -> str:
        """The net as a CIF, for a viewer. `parse` reads its links, by the topology dictionary.

        Raises LimitError if it has no `geometry`, and is too large to lay out.

        >>> Net.parse(Net.named("dia").cif())
        <Net net: 2 vertices, 4 edges>
        """
        from tilewalk.crystals.formats.cif.writing import cif

        return cif(self, self.name)

    def td10(self) -> Fraction:
        """The mean, over all vertices, of how many lie within ten steps. It needs no law.

        >>> Net.named("dia").td10()
        Fraction(981, 1)
        """
        from tilewalk.nets.analysis import Analysis

        analysis = Analysis(self)
        return analysis.td10(analysis.meter())

    def density(self, vertex: str | int | None = None) -> Fraction:
        """The topological density: the limit of within(n) / n^rank. It needs no law.

        It is measured in the connected part that has this `vertex`, or else the net's start.

        >>> Net.named("sod").density()
        Fraction(2, 3)
        """
        from tilewalk.nets.analysis import Analysis

        analysis = Analysis(self)
        return analysis.density(self.vertex if vertex is None else str(vertex), analysis.meter())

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
        return as_net(net_of(name, checked))

    @classmethod
    def from_structure(
        cls,
        structure: object,
        *,
        nodes: str | Iterable[str] | None = None,
        bond_tolerance: float | None = None,
        doubtful: str | None = None,
        disorder: str | None = None,
        name: str = "structure",
    ) -> Net:
        """A net with this `name`, from ASE's Atoms or pymatgen's Structure or StructureGraph.

        The `structure` is read as a CIF is, with `nodes`, `bond_tolerance`, `doubtful` and
        `disorder` as in `parse`. A StructureGraph's own bonds are used.

        Raises:
            MapError: It does not repeat, or its net is in doubt.
            LimitError: It has too many atoms.

        >>> net = Net.from_structure(ase.io.read("POSCAR"), nodes="Si")  # doctest: +SKIP
        """
        from tilewalk.crystals.interpret import interpret
        from tilewalk.crystals.objects import structure_of
        from tilewalk.crystals.rules import Rules

        if (given := structure_of(structure)).bonds is not None:
            refuse_options("graph with bonds of its own", {"bond_tolerance": bond_tolerance})
        options = CrystalOptions(nodes, bond_tolerance, doubtful, disorder)
        return as_net(interpret(given, name, Rules(options))[0])

    @classmethod
    def parse(
        cls,
        text: str | bytes,
        *,
        name: str | None = None,
        dimension: int | None = None,
        nodes: str | Iterable[str] | None = None,
        bond_tolerance: float | None = None,
        doubtful: str | None = None,
        disorder: str | None = None,
    ) -> Net:
        """Read a net from `text`: a CIF, Systre's blocks or archive, or a list of edges.

        Of several, `name` chooses one, and a fault in another does not matter. With `dimension`,
        only the nets in the plane (2) or in space (3) count.

        In a CIF, `nodes` is "units", "branches", "points", "all", or the elements to keep. The
        default is the T atoms of an oxide framework, the building units of one with organic parts,
        and otherwise all. Bonds follow the kind of solid. With `bond_tolerance`, they are all pairs
        within the covalent radii and so many ångströms. If the net depends on bonds that are
        `doubtful`, or on partly occupied atoms in `disorder`, say "keep" or "drop" for those.

        Raises:
            MapError: The net is bad or in doubt, or the text has none, or several and no `name`.
            LimitError: There are too many edges or atoms, or an edge reaches too far.

        >>> Net.parse("A B 0 0\\nA B 1 0\\nA B 0 1").vertices
        ('A', 'B')
        """
        from tilewalk.crystals.formats.any_text import nets_in

        options = CrystalOptions(nodes, bond_tolerance, doubtful, disorder)
        return as_net(only_net(nets_in(text, Request("", name, dimension, options)), name))

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        *,
        name: str | None = None,
        dimension: int | None = None,
        nodes: str | Iterable[str] | None = None,
        bond_tolerance: float | None = None,
        doubtful: str | None = None,
        disorder: str | None = None,
    ) -> Net:
        """Read a net from the file at `path`. With ASE, it may also be a POSCAR, extxyz and so on.

        `name`, `dimension`, `nodes`, `bond_tolerance`, `doubtful`, `disorder` and the errors are as
        in `parse`.

        >>> net = Net.read("MFI.cif")  # doctest: +SKIP
        """
        from tilewalk.crystals.formats.any_text import nets_in_file

        options = CrystalOptions(nodes, bond_tolerance, doubtful, disorder)
        return as_net(only_net(nets_in_file(Request(path, name, dimension, options)), name))

    @classmethod
    def read_all(
        cls,
        path: str | os.PathLike[str],
        *,
        dimension: int | None = None,
        nodes: str | Iterable[str] | None = None,
        bond_tolerance: float | None = None,
        doubtful: str | None = None,
        disorder: str | None = None,
    ) -> list[Net]:
        """Every net in the file at `path`, in order.

        `dimension`, `nodes`, `bond_tolerance`, `doubtful`, `disorder` and the errors are as in
        `parse`. If a block is bad, its error is raised, with the file's other nets as its `nets`.

        >>> tilings = Net.read_all("rcsr.arc", dimension=2)  # doctest: +SKIP
        """
        from tilewalk.crystals.formats.any_text import nets_in_file

        options = CrystalOptions(nodes, bond_tolerance, doubtful, disorder)
        entries = nets_in_file(Request(path, None, dimension, options))
        nets = [as_net(entry) for entry in entries if isinstance(entry, NetData)]
        for entry in entries:
            if not isinstance(entry, NetData):
                entry.error.nets = nets  # type: ignore[attr-defined]
                raise entry.error
        return nets

    @classmethod
    def named(cls, name: str) -> Net:
        """A built-in net, by its RCSR symbol, common `name` or polygons. Otherwise a MapError.

        >>> Net.named("kagome") == Net.named("kgm") == Net.named("3.6.3.6")
        True
        """
        from tilewalk.nets.catalog.built_in import built_in

        return as_net(built_in(name))

    @classmethod
    def from_garden(cls, garden: Garden, *, moves: str | Iterable[tuple[int, int]] = "rook") -> Net:
        """The tiled `garden` as a net. Its vertices are the plots, named "ROW,COL", and S starts.

        `moves` is "rook" (the four steps), "king", "knight", "hex", or (row, col) offsets, as pairs
        or as text such as "1,2 2,1". Each has its opposite too, and may leap over rocks.

        Raises:
            MapError: The moves are none of those.
            LimitError: There would be too many edges.

        >>> from tilewalk import Garden
        >>> len(Net.from_garden(Garden.parse("S"), moves="king").edges)
        4
        """
        from tilewalk.nets.catalog.moves import garden_net

        return as_net(garden_net(garden, moves))


def as_net(data: NetData) -> Net:
    return data if isinstance(data, Net) else Net(**vars(data))


def is_structure(thing: object) -> bool:
    """Whether this is one of ASE's or pymatgen's crystals."""
    return any(hasattr(thing, name) for name in ("get_chemical_symbols", "lattice", "structure"))


def require_net(thing: object, function: str) -> Net:
    if not isinstance(thing, Net):
        maker = "from_structure" if is_structure(thing) else "from_garden"
        maker = "read" if isinstance(thing, str | os.PathLike) else maker
        raise TypeError(f"{function} takes a Net, not {type(thing).__name__}; see Net.{maker}")
    return thing
