"""The canonical form of a connected net: its primitive cell, in the basis with the least code.

Each change of cell or numbering goes through `CellGraph`, which checks it edge by edge. So two nets
with one form are isomorphic, whatever mistake there might be in how that form was chosen.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import product
from typing import Any

from tilewalk.core.errors import NoKey
from tilewalk.core.progress import Meter
from tilewalk.core.vectors import (
    Coordinates,
    Matrix,
    Vector,
    combined,
    identity,
    inverse,
    lattice_basis,
    scaled,
    times,
)
from tilewalk.periodic.canonical.bases import shortest_bases
from tilewalk.periodic.canonical.collisions import SheetsPermuted
from tilewalk.periodic.canonical.numbering import Numbering, PlacedGraph
from tilewalk.periodic.canonical.positions import exact_positions
from tilewalk.periodic.canonical.refinement import matching
from tilewalk.periodic.canonical.symmetry import Automorphism, Symmetry
from tilewalk.periodic.cell import CellChange, CellGraph, FlatGraph, in_own_lattice
from tilewalk.periodic.graph import Component, PeriodicGraph, merged_orbits

Components = Iterable[Component[Any]]

VERSION = "k1"
_MOST_ENDS = 400_000  # Directed edges in a supercell.
_BYTES_AN_END = 1000
_CELL_DEPENDENT = "its vertices that lie at one place are joined in an endless tangle"


@dataclass
class CanonicalForm:
    """`orbits` gives each of the component's vertices its orbit under the net's automorphisms.

    An orbit is named by its least vertex in the form's `graph`, whose vertices have these
    `colours`. If the form `is_cell_dependent`, another cell of the net may give another, so it has
    no key. An unstable net has no `symmetry`.
    """

    graph: PeriodicGraph[int]
    orbits: list[int]
    is_cell_dependent: bool
    colours: list[int]
    symmetry: Symmetry | None

    @property
    def key(self) -> str | None:
        """The version, and the first 128 bits of the SHA-256 of the edges."""
        if self.is_cell_dependent:
            return None
        ends = (x for a, own in self.graph.items() for b, shift in own for x in (a, b, *shift))
        text = " ".join(map(str, [self.graph.dimension, len(self.graph), *ends]))
        return f"{VERSION}-{sha256(text.encode()).hexdigest()[:32]}"


def canonical_form(
    component: Component[Any], meter: Meter, colours: Sequence[int] = ()
) -> CanonicalForm:
    """Raises NoKey if a search would be too long.

    With `colours`, which run from 0 with no gaps, only the maps that keep them are isomorphisms.
    """
    meter.hold("the net's key", _BYTES_AN_END * sum(map(len, component.graph.values())))
    placed = _with_fixed_sheets(
        in_own_lattice(component), [*colours] or [0] * component.size, meter
    )
    images = placed.numbered(identity(component.rank)).numbers
    if max(images) + 1 < placed.cell.size:
        placed = _primitive(placed, images, meter)
    else:
        images = [*range(placed.cell.size)]
    basis, numbering, equivalent, generators = _least_code(placed)
    numbers = numbering.numbers
    origin, back = placed.positions[numbers.index(0)], inverse(basis)
    rebased = (times(combined(1, position, -1, origin), back) for position in placed.positions)
    offsets = [times([x // placed.unit for x in vector], basis) for vector in rebased]
    cell = CellGraph(placed.cell.graph, CellChange(1, basis, numbers, offsets))
    orbits = merged_orbits(range(cell.size), [(numbers[a], numbers[b]) for a, b in equivalent])
    orbits = [orbits[numbers[a]] for a in images[: component.size]]
    symmetry = Symmetry(placed, generators, basis) if placed.is_stable else None
    in_order = [colour for _, colour in sorted(zip(numbers, placed.colours, strict=True))]
    return CanonicalForm(cell.graph, orbits, placed.is_cell_dependent, in_order, symmetry)


def _with_fixed_sheets(cell: FlatGraph, colours: list[int], meter: Meter) -> PlacedGraph:
    """The net in a cell whose translations permute no sheets. The given vertices come first."""
    while True:
        placed = PlacedGraph(cell, *exact_positions(cell, meter), colours, meter)
        try:
            placed.find_collisions()
            return placed
        except SheetsPermuted as permuted:
            cell = _supercell(cell, permuted.factor)
            colours = colours * permuted.factor**cell.rank


def _supercell(cell: FlatGraph, factor: int) -> FlatGraph:
    if len(cell.ends) * factor**cell.rank > _MOST_ENDS:
        raise NoKey("its cell would have to be too large for its strands to repeat")
    subcells = [*product(range(factor), repeat=cell.rank)]
    first = {subcell: n * cell.size for n, subcell in enumerate(subcells)}

    def lifted(subcell: Vector, b: int, shift: Vector) -> tuple[int, Vector]:
        far, near = zip(*[divmod(x, factor) for x in combined(1, subcell, 1, shift)], strict=True)
        return first[near] + b, far

    rows = ([lifted(each, *end) for end in own] for each in subcells for own in cell.graph.values())
    return FlatGraph(PeriodicGraph(dict(enumerate(rows)), cell.rank))


def _primitive(placed: PlacedGraph, images: list[int], meter: Meter) -> PlacedGraph:
    """The primitive cell, in which the vertices with one image are one vertex."""
    first = dict(zip(reversed(images), reversed(placed.positions), strict=True))
    scale, unit = len(images) // len(first), placed.unit
    gaps = [
        tuple([x // unit for x in combined(scale, position, -scale, first[image])])
        for position, image in zip(placed.positions, images, strict=True)
    ]
    basis = lattice_basis({*gaps, *(scaled(scale, axis) for axis in identity(placed.cell.rank))})
    cell = CellGraph(placed.cell.graph, CellChange(scale, basis, images, gaps))
    coordinates = Coordinates(basis)
    positions = [coordinates.scaled(scaled(scale, first[image])) for image in range(cell.size)]
    colours = [colour for _, colour in sorted({*zip(images, placed.colours, strict=True)})]
    small = PlacedGraph(cell, positions, unit * coordinates.scale, colours, meter)
    small.find_collisions()
    return small


def _least_code(
    placed: PlacedGraph,
) -> tuple[Matrix, Numbering, list[tuple[int, int]], list[Automorphism]]:
    """The basis with the least code, its numbering, pairs of vertices that share an orbit, and
    automorphisms whose rotations generate the point group.

    Two bases with one code give an automorphism. The bases that it leads to need not be tried.
    """
    bases = shortest_bases(placed.edge_vectors)
    rows = {row for basis in bases for row in basis}
    found: dict[object, tuple[Matrix, Numbering]] = {}
    done, equivalent = set[Matrix](), list[tuple[int, int]]()
    generators, rotations = list[Automorphism](), list[dict[Vector, Vector]]()
    for basis in bases:
        if basis in done:
            continue
        back = inverse(basis)
        own = placed.numbered(tuple(zip(*back, strict=True)))
        other_basis, other = found.setdefault(own.code, (basis, own))
        equivalent += own.equivalent
        if other is not own:
            rotation = tuple([times(row, other_basis) for row in back])
            generators.append(Automorphism(rotation, matching(own.numbers, other.numbers)))
            equivalent += enumerate(generators[-1].images)
            rotations.append({row: times(row, rotation) for row in rows})
        done.add(basis)
        for each in (queue := [*done]):
            queue += (new := {tuple([r[row] for row in each]) for r in rotations} - done)
            done |= new
    return *min(found.values(), key=lambda pair: pair[1].code), equivalent, generators


@dataclass
class IsomorphismClass:
    """`forms` has each component's canonical form, or is empty if the search was too long."""

    components: list[Component[Any]]
    forms: list[CanonicalForm]
    why_no_key: str = ""

    @cached_property
    def key(self) -> str | None:
        return self.forms[0].key if self.forms else None

    @property
    def copies(self) -> int | None:
        return sum([each.copies or 0 for each in self.components]) or None

    def orbits(self) -> list[list[str]]:
        """The orbits of the vertices. With no form, each vertex stands alone."""
        if not self.forms:
            return [[vertex] for vertex in self.components[0].vertices]
        found: dict[int, list[str]] = {}
        for component, form in zip(self.components, self.forms, strict=True):
            for vertex, orbit in zip(component.vertices, form.orbits, strict=True):
                found.setdefault(orbit, []).append(vertex)
        return [found[orbit] for orbit in sorted(found)]


def isomorphism_classes(components: Components, meter: Meter) -> dict[object, IsomorphismClass]:
    """By their forms' edges, with the highest rank first. One with no form stands alone."""
    classes: dict[object, IsomorphismClass] = {}
    for component in sorted(components, key=lambda each: -each.rank):
        try:
            form = canonical_form(component, meter)
        except NoKey as error:
            classes[component] = IsomorphismClass([component], [], str(error))
        else:
            empty = IsomorphismClass([], [], _CELL_DEPENDENT if form.is_cell_dependent else "")
            found = classes.setdefault(tuple(map(tuple, form.graph.values())), empty)
            found.components.append(component)
            found.forms.append(form)
    return classes


def copies_by_class(components: Components) -> dict[object, int | None]:
    """Equal for two graphs only if they have the same nets, and as many of each interpenetrate."""
    return {form: each.copies for form, each in isomorphism_classes(components, Meter()).items()}
