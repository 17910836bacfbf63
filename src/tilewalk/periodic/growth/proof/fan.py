"""The form of a claim: its core, and a complete simplicial fan. This is trusted."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from tilewalk.core.errors import require
from tilewalk.core.vectors import Matrix, Vector, cofactors, dot, opposite, times

SCALE = 64  # Thresholds and margins are in units of a ray divided by this.


@dataclass
class Core:
    """Vertex a of core cell n has the number bases[n] + values[patterns[n] * size + a].

    No value is below 0, and each pattern has a 0.
    """

    size: int
    values: array[int]
    patterns: array[int]
    bases: array[int]


class Fan:
    """Far from the start, going rays[n] further takes steps[n] more. Cones list rays by number.

    A cell t of cone c has the coordinate dot(duals[c][i], t) / volumes[c] along that cone's ray i.
    `beyond[c][i]` is the cone on the other side of the face that lacks that ray.
    """

    def __init__(
        self, rays: Sequence[Vector], steps: Sequence[int], cones: Sequence[Sequence[int]]
    ) -> None:
        """Raises Rejected unless the cones fill space exactly once, face to face."""
        require(all(p >= 1 for p in steps), "a ray takes no steps")
        self.rays, self.steps, self.cones = rays, steps, [tuple(sorted(cone)) for cone in cones]
        self.duals: list[Matrix] = []
        self.volumes: list[int] = []
        sides: dict[tuple[Vector, bool], int] = {}  # The cone on each side of each face.
        faces = []
        for c, cone in enumerate(self.cones):
            duals = cofactors(rows := [rays[n] for n in cone])
            volume = dot(duals[0], rows[0]) if cone else 1
            require(volume, "a cone is flat")
            self.duals.append(duals if volume > 0 else tuple(map(opposite, duals)))
            self.volumes.append(abs(volume))
            # Moving ray i to the front of the determinant changes its sign i times.
            faces.append(
                [(cone[:i] + cone[i + 1 :], (volume > 0) == (i % 2 == 0)) for i in range(len(cone))]
            )
            for face in faces[-1]:
                require(sides.setdefault(face, c) == c, "two cones are on one side of a face")
        require(all((face, not side) in sides for face, side in sides), "a face has nothing beyond")
        self.beyond = [[sides[face, not side] for face, side in own] for own in faces]
        middle = times([1] * len(self.cones[0]), [rays[n] for n in self.cones[0]])
        holding = [duals for duals in self.duals if all(dot(d, middle) >= 0 for d in duals)]
        require(len(holding) == 1, "the cones go round more than once")

    def margins(self, shifts: Sequence[Vector]) -> list[int]:
        """The most that one step can change the coordinate along each ray, times SCALE.

        It is rounded up. That coordinate is continuous, linear in each cone of the ray, and else 0.
        """
        found = [0] * len(self.rays)
        ways = {max(h, opposite(h)) for h in shifts}
        most = cache(lambda dual: max([abs(dot(dual, h)) for h in ways]))
        for cone, duals, volume in zip(self.cones, self.duals, self.volumes, strict=True):
            for n, dual in zip(cone, duals, strict=True):
                found[n] = max(found[n], -(-SCALE * most(dual) // volume))
        return found
