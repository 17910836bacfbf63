"""A puzzle's garden that has lost or gained a row still has an answer, but not the wanted one."""

from argparse import Namespace
from collections.abc import Sequence

from tilewalk.cli.inputs import Source, say_notes
from tilewalk.garden.solve.reach import PART_TWO
from tilewalk.maps.grids import Grid
from tilewalk.report.text import Alarm


def warn_of_damage(
    args: Namespace, source: Source, grid: Grid, steps: Sequence[int | None]
) -> None:
    """`steps` are those asked. None stands for the puzzle's own."""
    (rows, cols), (row, col) = grid.shape, grid.start
    centred = rows == cols == 2 * row + 1 == 2 * col + 1
    if grid.alphabet.centred and not centred and (None in steps or PART_TWO in steps):
        alarm = Alarm(
            f"this garden is {rows}x{cols} with its start at {row},{col}, but a puzzle input is "
            "square with S in the centre. If it is one, rows were lost or added, so copy it again"
        )
        say_notes(args, source, [alarm])
