"""Cut one facet into triangles. Its points are directions in space, and its lines are planes."""

from collections.abc import Callable, Iterable
from itertools import combinations

from tilewalk.core.progress import Meter
from tilewalk.core.vectors import Matrix, Vector, combined, cross, dot, primitive

Wall = tuple[Vector, Vector]  # Its two ends.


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
