"""Bring a connected net into its one form: the smallest cell, with the least code of any basis.

Each change of cell or numbering goes through `Cell`, which checks it edge by edge. So two nets with
one form are the same net, whatever mistake there might be in how that form was chosen.
"""

from dataclasses import dataclass
from hashlib import sha256
from itertools import product

from tilewalk.core.errors import NoKey
from tilewalk.core.progress import Meter
from tilewalk.periodic.canonical.bases import shortest_bases
from tilewalk.periodic.canonical.collisions import Twisted
from tilewalk.periodic.canonical.numbering import Numbering, Placed
from tilewalk.periodic.canonical.positions import exact_places
from tilewalk.periodic.canonical.refinement import matching, orbits_of
from tilewalk.periodic.cell import Cell, Edges, Steps, Tidying, plain_cell
from tilewalk.periodic.graph import Part
from tilewalk.periodic.vectors import (
    Coordinates,
    Matrix,
    Vector,
    cofactors,
    combined,
    det,
    identity,
    lattice_basis,
    scaled,
    times,
)

VERSION = "k1"
_MOST_ENDS = 400_000  # Of the edges in a cell that we have enlarged.
_BYTES_AN_END = 1000


@dataclass
class Form:
    """`orbits` has one number for the part's vertices that symmetries join, in the form's order.

    If the net `is_tangled`, another cell of it may have another form, so it has no key.
    """

    steps: Steps
    orbits: list[int]
    is_tangled: bool

    @property
    def key(self) -> str | None:
        """The version, and the first 128 bits of the SHA-256 of the edges."""
        ends = (x for a, own in enumerate(self.steps) for b, shift in own for x in (a, b, *shift))
        rank = max([len(shift) for _, shift in self.steps[0]], default=0)
        text = " ".join(map(str, [rank, len(self.steps), *ends]))
        return None if self.is_tangled else f"{VERSION}-{sha256(text.encode()).hexdigest()[:32]}"


def form_of(part: Part, meter: Meter) -> Form:
    """Raises NoKey if a search would be too long."""
    meter.hold("the net's key", _BYTES_AN_END * sum(map(len, part.steps)))
    placed = _untwisted(plain_cell(part.steps, part.basis, part.homes), meter)
    images = placed.numbered(identity(part.rank)).numbers
    if max(images) + 1 < placed.cell.size:
        placed = _smallest(placed, images, meter)
    else:
        images = [*range(placed.cell.size)]
    basis, numbering, alike = _least(placed)
    numbers = numbering.numbers
    origin, inverse = placed.places[numbers.index(0)], _inverse(basis)
    spots = (times(combined(1, place, -1, origin), inverse) for place in placed.places)
    offsets = [times([x // placed.unit for x in spot], basis) for spot in spots]
    cell = Cell(placed.cell.steps, Tidying(1, basis, numbers, offsets))
    orbits = orbits_of(cell.size, [(numbers[a], numbers[b]) for a, b in alike])
    return Form(cell.steps, [orbits[numbers[a]] for a in images[: part.size]], placed.is_tangled)


def _untwisted(cell: Edges, meter: Meter) -> Placed:
    """The net in a cell whose translations swap no strands. The given vertices come first."""
    while True:
        placed = Placed(cell, *exact_places(cell, meter), meter)
        try:
            placed.find_knots()
            return placed
        except Twisted as twisted:
            cell = _enlarged(cell, twisted.factor)


def _enlarged(cell: Edges, factor: int) -> Edges:
    if len(cell.ends) * factor**cell.rank > _MOST_ENDS:
        raise NoKey("its cell would have to be too large for its strands to repeat")
    homes = [*product(range(factor), repeat=cell.rank)]
    first = {home: n * cell.size for n, home in enumerate(homes)}

    def step(home: Vector, b: int, shift: Vector) -> tuple[int, Vector]:
        far, near = zip(*[divmod(x, factor) for x in combined(1, home, 1, shift)], strict=True)
        return first[near] + b, far

    steps = [[step(home, *end) for end in own] for home in homes for own in cell.steps]
    return Edges(steps, cell.rank)


def _smallest(placed: Placed, images: list[int], meter: Meter) -> Placed:
    """The cell in which the vertices with one image are one vertex."""
    first = dict(zip(reversed(images), reversed(placed.places), strict=True))
    scale, unit = len(images) // len(first), placed.unit
    gaps = [
        tuple([x // unit for x in combined(scale, place, -scale, first[image])])
        for place, image in zip(placed.places, images, strict=True)
    ]
    basis = lattice_basis({*gaps, *(scaled(scale, axis) for axis in identity(placed.cell.rank))})
    cell = Cell(placed.cell.steps, Tidying(scale, basis, images, gaps))
    coordinates = Coordinates(basis)
    places = [coordinates.scaled(scaled(scale, first[image])) for image in range(cell.size)]
    (small := Placed(cell, places, unit * coordinates.scale, meter)).find_knots()
    return small


def _inverse(basis: Matrix) -> Matrix:
    """The basis must have the determinant 1 or -1."""
    return tuple([scaled(det(basis), row) for row in zip(*cofactors(basis), strict=True)])


def _least(placed: Placed) -> tuple[Matrix, Numbering, list[tuple[int, int]]]:
    """The basis with the least code, its numbering, and pairs of vertices that symmetries join.

    Two bases with one code are a symmetry. The bases that it leads to need not be tried.
    """
    bases = shortest_bases([move for own in placed.moves for _, move in own])
    rows = {row for basis in bases for row in basis}
    found: dict[object, tuple[Matrix, Numbering]] = {}
    done, turns, alike = set[Matrix](), list[dict[Vector, Vector]](), list[tuple[int, int]]()
    for basis in bases:
        if basis in done:
            continue
        inverse = _inverse(basis)
        own = placed.numbered(tuple(zip(*inverse, strict=True)))
        other_basis, other = found.setdefault(own.code, (basis, own))
        alike += own.alike
        if other is not own:
            alike += enumerate(matching(own.numbers, other.numbers))
            turns.append({row: times(times(row, inverse), other_basis) for row in rows})
        done.add(basis)
        for each in (queue := [*done]):
            queue += (new := {tuple([turn[row] for row in each]) for turn in turns} - done)
            done |= new
    return *min(found.values(), key=lambda pair: pair[1].code), alike
