"""Guess the rays and cones that the distances repeat along.

Towards a facet of the polytope, a fastest walk stays on *tight* edges, which lose it no time. They
form strongly connected *components*, and a walk pays a fixed toll to change from one to another.
Each component can go in a certain hull of directions, to a certain lattice of cells. The toll
changes at the sides of those hulls, and of the hulls of pairs of them, which are the *walls*. Along
a side, the same happens again with smaller components.

So the rays are the components' corners and the walls' crossings. Each is made long enough to lie in
the lattice of every set of components that can go its way. The rank is at most 3.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import lcm

from tilewalk.core.progress import Meter
from tilewalk.core.vectors import (
    Coordinates,
    Matrix,
    Vector,
    combined,
    cross,
    dot,
    lattice_basis,
    primitive,
    scaled,
    times,
)
from tilewalk.periodic.growth.polytope.cycles import Digraph
from tilewalk.periodic.growth.polytope.hull import Hull
from tilewalk.periodic.growth.polytope.limit import Polytope
from tilewalk.periodic.growth.proof.fan import Fan

Wall = tuple[Vector, Vector]  # Its two ends.
Directions = tuple[Matrix, Matrix]  # A component's hull's corners, and its lattice's basis.

# Many components, and sets of them, have one lattice.
_lattice, _coordinates = lru_cache(256)(lattice_basis), lru_cache(256)(Coordinates)


def crossings(walls: list[Wall], meter: Meter) -> set[Vector]:
    found = set()
    lines = [cross(*wall) for wall in walls]
    for n, (u, w) in enumerate(walls):
        meter.expect("choosing the rays", 0)
        for line, ends in zip(lines[:n], walls, strict=False):
            one, other = dot(line, u), dot(line, w)
            if one * other < 0 and dot(lines[n], ends[0]) * dot(lines[n], ends[1]) < 0:
                found.add(primitive(combined(abs(other), u, abs(one), w)))
    return found


def triangulated(
    rays: list[Vector],
    walls: Iterable[Wall],
    product: Callable[[Vector, Vector], float],
    meter: Meter,
) -> list[Matrix]:
    """Sides are taken for as long as they cross no other: those on walls, and then the shortest.

    `product` is the inner product that lengths are measured by. Sets of rays are held as bits.
    """
    left: dict[tuple[int, int], int] = {}  # The rays on one side of each line through two rays.
    clear, on_walls = [], set()  # The sides with no ray inside them, and those that are forced.
    for i, j in combinations(range(len(rays)), 2):
        meter.expect("choosing the rays", 0)
        x, y, z = cross(rays[i], rays[j])
        heights = [x * a + y * b + z * c for a, b, c in rays]
        left[i, j] = sum([1 << k for k, height in enumerate(heights) if height > 0])
        left[j, i] = sum([1 << k for k, height in enumerate(heights) if height < 0])
        level = [rays[k] for k, height in enumerate(heights) if not height and k != i and k != j]
        if not any(_is_between(u, rays[i], rays[j]) for u in level):
            clear.append((i, j))
    for ends in walls:
        line = cross(*ends)
        on = [k for k, u in enumerate(rays) if not dot(line, u) and _is_between(u, *ends)]
        on_walls |= {*combinations(on, 2)}
    lengths = [product(u, u) ** 0.5 for u in rays]

    def urgency(side: tuple[int, int]) -> tuple[bool, float]:
        i, j = side
        return side not in on_walls, -product(rays[i], rays[j]) / (lengths[i] * lengths[j])

    def parts(line: tuple[int, int], side: tuple[int, int]) -> bool:
        ends = 1 << side[0] | 1 << side[1]
        return bool(left[line] & ends and left[line[::-1]] & ends)

    sides: set[tuple[int, int]] = set()
    for side in sorted(clear, key=urgency):
        meter.expect("choosing the rays", 0)
        if not any(parts(side, other) and parts(other, side) for other in sides):
            sides.add(side)
    found: list[Matrix] = []
    for i, j in sorted(sides):
        for k in range(j + 1, len(rays)):
            if (i, k) in sides and (j, k) in sides:
                a, b = (i, j) if left[i, j] >> k & 1 else (j, i)
                if not left[a, b] & left[b, k] & left[k, a]:
                    found.append((rays[i], rays[j], rays[k]))
    return found


def _is_between(u: Vector, one: Vector, other: Vector) -> bool:
    """Whether a ray on the line through two others lies between them, or is one of them."""
    return dot(cross(one, u), cross(u, other)) >= 0


class Facet:
    def __init__(self, polytope: Polytope, bound: Vector, meter: Meter) -> None:
        self._bound, self._rank, self._meter = bound, polytope.rank, meter
        self._all: set[Directions] = set()
        self._first = sorted({*map(self._component, polytope.graph.tight_components(bound))})
        self._hull = Hull(self._rank, [u for corners, _ in self._first for u in corners])
        self._walls: set[Wall] = set()
        self._sets = [*self._alone_or_together(self._first, self._rank)]
        lines = {primitive(cross(*wall)) for wall in self._walls}
        for line in lines:
            along = [each for each in self._all if not any(dot(line, u) for u in each[0])]
            self._sets += self._alone_or_together(along, 2, False)
        self._sets += self._alone_or_together([*self._all], 1 if lines else self._rank, False)
        self.rays = {u for corners, _ in self._all for u in corners}
        self.rays |= crossings([*self._walls], meter)

    def _component(self, graph: Digraph) -> Directions:
        """Describe a component. Note it in `_all`, with the smaller components on its sides."""
        lattice = _lattice(frozenset([cycle[:-1] for cycle in graph.spanning_cycles()]))
        hull, settled = Hull(self._rank), set()
        covector = (*[0] * self._rank, -1)  # Every cycle is negative by this one.
        while True:
            self._meter.expect("choosing the rays", 0)
            if cycle := graph.find_negative_cycle(covector):
                hull.add(cycle[:-1])
            else:
                settled.add(covector[:-1])
            if len(lattice) == 1 or not (bounds := [b for b in hull.bounds() if b not in settled]):
                break
            covector = (*bounds[0], 0)
        for side in hull.facets if hull.dimension > 1 else ():
            for smaller in graph.tight_components((*side, 0)):
                self._component(smaller)
        self._all.add(found := (tuple(sorted(hull.corners())), lattice))
        return found

    def _alone_or_together(
        self, components: Sequence[Directions], most: int, has_walls: bool = True
    ) -> Iterator[tuple[Hull, Coordinates]]:
        """The hull and lattice of each set of up to `most` components. Small sets make walls."""
        for count in range(1, most + 1):
            for each in combinations(components, count):
                self._meter.expect("choosing the rays", 0)
                hull = Hull(self._rank, [u for corners, _ in each for u in corners])
                if has_walls and count < self._rank == 3:
                    sides = {2: [-1], 3: [*hull.facets.values()]}.get(hull.dimension, [])
                    self._walls |= {(min(ends), max(ends)) for ends in map(hull.corners, sides)}
                yield (
                    hull,
                    _coordinates(_lattice(frozenset([u for _, basis in each for u in basis]))),
                )

    def holds(self, u: Vector) -> bool:
        return self._hull.holds(u)

    def multiple(self, u: Vector) -> int:
        return lcm(*[lattice.least_multiple(u) for hull, lattice in self._sets if hull.holds(u)])

    def steps(self, u: Vector) -> int:
        """The steps that a fastest walk takes for this shift, apart from tolls."""
        return -dot(self._bound[:-1], u) // self._bound[-1]

    def cones(self, rays: list[Vector], product: Callable[[Vector, Vector], float]) -> list[Matrix]:
        """`rays` are all that lie in this facet, with those of its neighbours."""
        if self._rank == 3:
            return triangulated(rays, self._walls, product, self._meter)
        if self._rank == 2:
            across = (self._bound[1], -self._bound[0])
            rays = sorted(rays, key=lambda u: dot(across, u) / dot(self._bound[:2], u))
            return [*zip(rays, rays[1:], strict=False)]
        return [(rays[0],)]


def guess_fan(polytope: Polytope, product: Callable[[Vector, Vector], float], meter: Meter) -> Fan:
    """One facet of each orbit is worked out, and the automorphisms carry that to the others."""
    if not polytope.rank:
        return Fan([], [], [()])
    facets: list[tuple[Facet, list[Matrix]]] = []
    seen: set[Vector] = set()
    for bound, on in polytope.hull.facets.items():
        corners = [primitive(corner[:-1]) for corner in polytope.hull.corners(on)]
        middle = times([1] * len(corners), corners)
        if primitive(middle) not in seen:
            meter.report("choosing the rays", len(seen), len(polytope.hull.facets))
            images = {primitive(times(middle, matrix)): matrix for matrix in polytope.matrices}
            seen |= images.keys()
            facets.append((Facet(polytope, bound, meter), [*images.values()]))
    orbits: dict[Vector, Vector] = {}  # Each ray's orbit is named by the first that was met.
    for u in [u for facet, _ in facets for u in sorted(facet.rays)]:
        if u not in orbits:
            orbits |= {times(u, matrix): u for matrix in polytope.matrices}
    inside = [[u for u in orbits if facet.holds(u)] for facet, _ in facets]
    multiples = dict.fromkeys(orbits.values(), 1)
    for (facet, _), rays in zip(facets, inside, strict=True):
        for u in rays:
            multiples[orbits[u]] = lcm(multiples[orbits[u]], facet.multiple(u))
    long = {u: scaled(multiples[orbit], u) for u, orbit in orbits.items()}
    number, steps, cones = {u: n for n, u in enumerate(orbits)}, dict[Vector, int](), []
    for (facet, matrices), rays in zip(facets, inside, strict=True):
        steps |= {orbits[u]: facet.steps(long[u]) for u in rays}
        own = facet.cones(rays, product)
        for matrix in matrices:
            moved = {u: number[times(u, matrix)] for u in rays}
            cones += [tuple([moved[u] for u in cone]) for cone in own]
    return Fan([*long.values()], [steps[orbit] for orbit in orbits.values()], cones)
