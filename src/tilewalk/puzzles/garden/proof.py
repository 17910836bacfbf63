"""The proof of any tiled garden's growth law, and the certificate that records it."""

from tilewalk.core.progress import Meter
from tilewalk.puzzles.garden.engine.guess.distances import GateDistances
from tilewalk.puzzles.garden.engine.guess.rays import Velocity, find_rays, real_rays
from tilewalk.puzzles.garden.engine.guess.thresholds import claims, first_proven
from tilewalk.puzzles.garden.engine.patches.grid import GardenPatch
from tilewalk.puzzles.garden.engine.patches.protocol import Patch
from tilewalk.puzzles.garden.lanes import has_clear_cross, straight_rays
from tilewalk.puzzles.maps.grids import Garden, Point

_IS_PLOT = bytes(byte in b".S" for byte in range(256))


def best_cut(garden: Garden) -> Point:
    """The row and the column before which the fewest steps cross, since those become links."""
    (rows, cols), plots = garden.shape, garden.cells.translate(_IS_PLOT)
    level = [plots[row * (cols + 1) : row * (cols + 1) + cols] for row in range(rows)]
    return _thinnest(level), _thinnest([plots[col :: cols + 1] for col in range(cols)])


def _thinnest(lines: list[bytes]) -> int:
    masks = [int.from_bytes(line) for line in lines]
    return min(range(len(masks)), key=lambda at: (masks[at - 1] & masks[at]).bit_count())


def recut(garden: Garden, cut: Point) -> Garden:
    """The copy that has this tile at its top left."""
    rows, (top, left) = garden.cells.split(), cut
    return Garden.parse(b"\n".join(row[left:] + row[:left] for row in rows[top:] + rows[:top]))


def garden_rays(garden: Garden, rows: GateDistances, meter: Meter) -> list[Velocity]:
    if rows.patch.rank == 2 and has_clear_cross(garden):  # Nothing beats a straight line.
        return straight_rays(garden)
    return find_rays(rows, meter)


class Proof:
    def __init__(self, garden: Garden, meter: Meter) -> None:
        self._garden, self._cut = garden, best_cut(garden)
        self._grid = GardenPatch(recut(garden, self._cut), meter)
        self.patch: Patch = self._grid.contracted() or self._grid
        rows = GateDistances(self.patch, meter)
        hull = garden_rays(garden, rows, meter)
        self.rays = real_rays(self.patch, hull)
        self._claim, self.terms = first_proven(self.patch, claims(rows, hull, meter), meter)

    def certificate(self, meter: Meter) -> dict[str, object]:
        from tilewalk.puzzles.garden.engine.proof.certificate import certificate

        flood, (rows, cols) = self._grid.grid, self._garden.shape
        seams = [(flood.index(rows - 1, col), 0) for col in range(cols)]
        seams += [(flood.index(row, cols - 1), 1) for row in range(rows)]
        steps = (
            (at, way) for at, way in seams if flood.plots[at] and flood.plots[at + flood.leaps[way]]
        )
        cut = [2 * self._tile(at) + way for at, way in steps if not flood.wraps[at] >> way & 1]
        gates = [self._tile(at) for at in self._grid.plots[: self.patch.gates]]
        question = {"garden": str(self._garden).split()}
        return certificate(question, sorted(cut), gates, self.patch, self._claim, meter)

    def _tile(self, plot: int) -> int:
        """A plot's number in the garden as it was given."""
        (rows, cols), (row, col) = self._garden.shape, divmod(plot, self._grid.grid.stride)
        return (row - 1 + self._cut[0]) % rows * cols + (col + self._cut[1]) % cols
