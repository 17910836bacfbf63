"""Every note on a map, for the command and the page alike. A garden may get one of its own."""

from collections.abc import Sequence

from tilewalk.output.text import Alarm
from tilewalk.puzzles.maps.grids import Garden

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilewalk.puzzles.reading import Input

PART_TWO = 26_501_365  # The steps of the garden puzzle's second part.


def notes_on(grid: "Input", steps: Sequence[int | None]) -> list[str]:
    """`steps` are those asked, and None stands for the puzzle's own.

    A puzzle's garden that has lost or gained a row still has an answer, but not the wanted one.
    """
    if not isinstance(grid, Garden):
        return [*grid.notes]
    (rows, cols), (row, col) = grid.shape, grid.start
    is_centred = rows == cols == 2 * row + 1 == 2 * col + 1
    if is_centred or not (None in steps or PART_TWO in steps):
        return [*grid.notes]
    text = (
        f"this garden is {rows}x{cols} with its start at {row},{col}, but a puzzle input is "
        "square with S in the centre"
    )
    if rows != cols and cols == 2 * col + 1:  # Its width and S's column are still a whole map's.
        text += ". If it is one, rows were lost or added, so copy it again"
    elif rows != cols:
        text += ". If it is one, copy it again"
    return [*grid.notes, Alarm(text)]
