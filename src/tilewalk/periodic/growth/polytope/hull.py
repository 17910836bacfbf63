"""The exact hull of some directions, in any dimension, by the double description method.

The hull is a cone, and must hold no whole line. A polytope is such a cone in one more dimension.
"""

from collections.abc import Iterable
from operator import mul

from tilewalk.core.vectors import Vector, combined, dot, identity, opposite, primitive, scaled


class Hull:
    """The vectors u with dot(e, u) = 0 for all `equations`, and dot(f, u) >= 0 for all `facets`.

    Each facet has the `points` that lie on it, as the bits of an integer.
    """

    def __init__(self, size: int, points: Iterable[Vector] = ()) -> None:
        self.equations = [*identity(size)]
        self.facets: dict[Vector, int] = {}
        self.points: list[Vector] = []
        self.dimension = 0
        for point in points:
            self.add(point)

    def holds(self, u: Vector) -> bool:
        inside = all(dot(facet, u) >= 0 for facet in self.facets)
        return inside and not any(dot(equation, u) for equation in self.equations)

    def bounds(self) -> list[Vector]:
        """The facets, and each equation as two inequalities."""
        return [*self.equations, *map(opposite, self.equations), *self.facets]

    def add(self, u: Vector) -> None:
        """Add a point. That costs a product for each facet, and more for each that it removes."""
        for equation in self.equations:
            if height := dot(equation, u):
                self.equations.remove(equation)
                return self._lift(primitive(u), scaled(height, equation))
        heights = {facet: sum(map(mul, facet, u)) for facet in self.facets}
        if beyond := [facet for facet, height in heights.items() if height < 0]:
            self._widen(primitive(u), heights, beyond)
        return None

    def _lift(self, u: Vector, base: Vector) -> None:
        """The point is in a new dimension, so the hull so far becomes the facet `base`."""

        def through(plane: Vector) -> Vector:
            return primitive(combined(dot(base, u), plane, -dot(plane, u), base))

        bit = 1 << len(self.points)
        self.equations = [*map(through, self.equations)]
        self.facets = {through(facet): on | bit for facet, on in self.facets.items()}
        self.facets[primitive(base)] = bit - 1
        self.points.append(u)
        self.dimension += 1

    def _widen(self, u: Vector, heights: dict[Vector, int], beyond: list[Vector]) -> None:
        """Each ridge between a facet that goes and one that stays is joined to the point."""
        bit, old = 1 << len(self.points), self.facets
        new = {f: on if heights[f] else on | bit for f, on in old.items() if heights[f] >= 0}
        for gone in beyond:
            own = old[gone]
            near = [f for f, on in old.items() if (on & own).bit_count() >= self.dimension - 2]
            for facet in near:
                ridge = old[facet] & own
                if heights[facet] > 0 and sum(ridge & old[f] == ridge for f in near) == 2:
                    plane = combined(heights[facet], gone, -heights[gone], facet)
                    new[primitive(plane)] = ridge | bit
        self.facets = new
        self.points.append(u)

    def corners(self, face: int = -1) -> list[Vector]:
        """The primitive corners of the whole hull, or of a face that is given as bits."""
        found = []
        for n, point in enumerate(self.points):
            if face >> n & 1:
                common = (1 << len(self.points)) - 1
                for on in self.facets.values():
                    common &= on if on >> n & 1 else -1
                found += [point] if common == 1 << n else []
        return found

    def simplices(self, face: int) -> list[tuple[Vector, ...]]:
        """A face cut into simplices: one of its points, joined to those of each side without it."""
        apex = face.bit_length() - 1  # A later point is never inside the hull of earlier ones.
        if face == 1 << apex:
            return [(self.points[apex],)]
        smaller = {face & on for on in self.facets.values()} - {face, 0}
        sides = [s for s in smaller if not any(s & other == s != other for other in smaller)]
        far = [side for side in sides if not side >> apex & 1]
        return [(self.points[apex], *rest) for side in far for rest in self.simplices(side)]
