"""What the puzzles on a grid share: how maps are shown and compared, and how a run is read."""

from collections.abc import Mapping
from typing import Any

from tilewalk.debug.findings import Lead
from tilewalk.debug.problem import Clues, Display, Problem, Variants
from tilewalk.debug.tiles import seen
from tilewalk.debug.trace import Trace
from tilewalk.output.blocks import Block, Figure
from tilewalk.output.text import listed
from tilewalk.puzzles.maps.grids import Grid, Point

_WHOLE = 40  # The most rows, or half the most columns, of a window on a large map.
_LISTED = 12
_ROUND = 1  # How many empty tiles are shown round those that matter.


class GridVariants(Variants):
    grid: Any

    def distance(self, other: Problem) -> int:
        """The maps are laid with their top left corners together."""
        assert isinstance(other.input, Grid)
        first, second = self.grid.codes(), other.input.codes()
        shared = tuple(slice(min(sides)) for sides in zip(first.shape, second.shape, strict=True))
        same = int((first[shared] == second[shared]).sum())
        return int(first.size + second.size - first[shared].size) - same


class GridClues(Clues):
    """Reads the `Tiles` of a problem whose map does not repeat."""

    def __init__(self, problem: Problem, part: int) -> None:
        """`part` is the one whose answer is a number of tiles."""
        self._problem, self._part = problem, part

    def in_pictures(self, printed: str, open: Mapping[int, int | None]) -> list[Lead]:
        is_open = self._part in open
        return seen.in_pictures(self._problem, printed, open[self._part]) if is_open else []

    def in_variables(self, trace: Trace, open: Mapping[int, int | None]) -> list[Lead]:
        part = min(open, key=lambda part: (open[part] is None, part))
        return (
            seen.in_variables(self._problem, trace, part, open[part]) if part <= self._part else []
        )


class GridDisplay(Display):
    is_drawn = True

    def __init__(self, grid: Grid) -> None:
        super().__init__(str(grid))
        self.grid, self.extent = grid, "{}x{}".format(*grid.shape)

    def excerpt(self) -> list[Block]:
        """Of a large map, the parts that are not `.`, if they are few."""
        if self.is_small:
            return super().excerpt()
        grid, rows = self.grid, self.rows
        for name, points in self.landmarks().items():
            start = f"Counting (row, col) from 0, S is at {grid.start}."
            if len(points) > _LISTED:
                return [f"{start} The map has {len(points)} {name}, which is too many to show."]
            if not points:
                return [f"{start} The map has no {name} at all."]
            where = f"{start} The only {name} are at {listed([*map(str, points)])}."
            return [where, Figure(_window(rows, points))]
        if len(grid.cells) - grid.cells.count(b".") - len(rows) <= _WHOLE * _WHOLE:
            marked = [
                (r, c)
                for r, row in enumerate(rows)
                if row.strip(".")
                for c, tile in enumerate(row)
                if tile != "."
            ]
            window = _window(rows, marked)
            if len(window) <= _WHOLE and len(window[-1]) <= 2 * _WHOLE:
                lead = "Rows and columns count from 0. Every tile not shown is `.`."
                return [lead, Figure(window)]
        return super().excerpt()


def _window(rows: list[str], points: list[Point]) -> list[str]:
    down, across = (
        _runs({point[axis] for point in points}, side)
        for axis, side in enumerate((len(rows), len(rows[0])))
    )
    lines = ["columns   " + ", ".join(f"{run[0]} to {run[-1]}" for run in across)]
    for run in down:
        lines += [
            f"row {r:<5} " + "  ".join(rows[r][c.start : c.stop] for c in across) for r in run
        ]
    return lines


def _runs(wanted: set[int], side: int) -> list[range]:
    runs: list[range] = []
    for at in sorted(wanted):
        first, end = max(0, at - _ROUND), min(side, at + _ROUND + 1)
        runs.append(range(runs.pop().start if runs and first <= runs[-1].stop else first, end))
    return runs
