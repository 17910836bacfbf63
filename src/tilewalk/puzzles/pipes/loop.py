"""Find the loop through S, and what it encloses.

The count needs only the walk. The shoelace formula gives the area A within the line through the
loop's tile centres, and by Pick's theorem A - length/2 + 1 whole tiles lie inside.

Which tiles they are is told by a ray along each row. A little below the tile centres it meets no
corner. It crosses exactly the loop tiles that open south, and a tile off the loop is inside when it
has crossed an odd number:

      . | . F - 7 . L - 7 .
    ----x---x---x-------x---->
    out   in      in      out

Junk may point at S, so each of the six pipes is tried under it.
"""

from __future__ import annotations

from array import array

from tilewalk.core.errors import MapError
from tilewalk.core.record import Record
from tilewalk.puzzles.maps.alphabets import MAZE
from tilewalk.puzzles.maps.grids import Maze
from tilewalk.puzzles.pipes.kernels import OPENINGS, SOUTH, follow, meet

TYPE_CHECKING = False
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

COMPASS = ("north", "east", "south", "west")


class Loop(Record):
    """The closed loop through a maze's start."""

    length: int
    farthest: int
    enclosed: int
    start: tuple[int, int]
    start_pipe: str
    _maze: Maze

    def _identity(self) -> tuple[object, ...]:
        return self._maze, self.start_pipe

    def path(self) -> NDArray[np.int64]:
        """The loop's (row, col) pairs in order, from S. It leaves north, or else east or south.

        >>> find_loop(Maze.parse("S-7\\n|.|\\nL-J")).path()[:3].tolist()
        [[0, 0], [0, 1], [0, 2]]
        """
        import numpy as np

        flat = np.asarray(self._trail(), np.int64)
        return np.stack(np.divmod(flat, self._maze.shape[1] + 1), axis=1)

    def on_loop(self) -> NDArray[np.bool_]:
        """A mask of the maze's shape that is true on the loop's tiles.

        >>> find_loop(Maze.parse("S-7\\n|.|\\nL-J")).on_loop()[1].tolist()
        [True, False, True]
        """
        import numpy as np

        mask = np.zeros(len(self._maze.cells), np.bool_)
        mask[np.asarray(self._trail())] = True
        return mask.reshape(self._maze.shape[0], -1)[:, :-1]

    def inside(self) -> NDArray[np.bool_]:
        """A mask of the maze's shape that is true on the enclosed tiles.

        >>> find_loop(Maze.parse("S-7\\n|.|\\nL-J")).inside()[1].tolist()
        [False, True, False]
        """
        import numpy as np

        loop, codes = self.on_loop(), self._maze.codes()
        crossed = loop & ((codes == ord("|")) | (codes == ord("7")) | (codes == ord("F")))
        crossed[self.start] = SOUTH in OPENINGS[self.start_pipe]
        inside: NDArray[np.bool_] = np.logical_xor.accumulate(crossed, axis=1) & ~loop
        return inside

    def _trail(self) -> array[int]:
        trail = array("i", [0]) * (self.length - 1)
        _walk(self._maze, OPENINGS[self.start_pipe][0], trail)
        trail.insert(0, _start_index(self._maze))
        return trail


def find_loop(maze: Maze, *, start_pipe: str | None = None) -> Loop:
    """The loop through S. Linear in the loop's length, with no working memory.

    Args:
        maze: The map. Junk may point at S.
        start_pipe: The pipe under S, one of | - L J 7 F. It is needed only where two loops meet.

    Returns:
        The loop, with its length, its farthest distance and the tiles that it encloses.

    Raises:
        MapError: There is no such loop, or there are two and `start_pipe` does not choose.

    >>> find_loop(Maze.parse("S-7\\n|.|\\nL-J"))
    Loop(length=8, farthest=4, enclosed=1, start=(0, 0), start_pipe='F')
    """
    if not isinstance(maze, Maze):
        raise TypeError(f"find_loop takes a Maze, not {type(maze).__name__}; see Maze.parse")
    wanted = None if start_pipe is None else MAZE.spellings.get(start_pipe, "")
    if wanted is not None and wanted not in OPENINGS:
        raise MapError(f"the start pipe is one of {' '.join(OPENINGS)}, not {start_pipe!r}")
    pipe, length, area = _trace(maze, wanted)
    return Loop(
        length=length,
        farthest=length // 2,
        enclosed=area - length // 2 + 1,
        start=maze.start,
        start_pipe=pipe,
        _maze=maze,
    )


def neighbours(at: tuple[int, int], shape: tuple[int, int]) -> list[tuple[int, tuple[int, int]]]:
    """The tiles next to one, each with the side on which it lies."""
    row, col = at
    around = enumerate([(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)])
    return [(side, (r, c)) for side, (r, c) in around if 0 <= r < shape[0] and 0 <= c < shape[1]]


def _start_index(maze: Maze) -> int:
    return maze.index(maze.start)


def _walk(maze: Maze, side: int, trail: array[int] | None = None) -> tuple[int, int, int]:
    stride = maze.shape[1] + 1
    return follow(maze.cells, stride, _start_index(maze), side, trail or array("i"))


def loops_through_start(maze: Maze) -> dict[str, tuple[int, int]]:
    """For each pipe under S that closes a loop, that loop's length and area."""
    cells, stride, start = maze.cells, maze.shape[1] + 1, _start_index(maze)
    tried = {pipe: meet(cells, stride, start, *sides) for pipe, sides in OPENINGS.items()}
    return {pipe: sizes for pipe, sizes in tried.items() if sizes[0]}


def _trace(maze: Maze, wanted: str | None) -> tuple[str, int, int]:
    """The pipe under S, and the loop's length and area."""
    loops = loops_through_start(maze)
    if wanted in loops or (wanted is None and len(loops) == 1):
        pipe = wanted or next(iter(loops))
        return pipe, *loops[pipe]
    if not loops:
        steps, side = max((_walk(maze, side)[0], side) for side in range(4))
        raise _broken(maze, steps, side, *_walk(maze, side)[1:])
    where, found = maze.place(_start_index(maze)), " or ".join(f"'{pipe}'" for pipe in loops)
    if wanted is None:
        cause = f"{where}: two loops meet at S"
        raise MapError(
            cause,
            keyword=f"; choose one with start_pipe={found}",
            flag=f"; choose one with --start-pipe {found}",
        )
    raise MapError(f"{where}: no loop closes with '{wanted}' under S; it hides {found}")


def _broken(maze: Maze, steps: int, side: int, end: int, heading: int) -> MapError:
    cells, stride = maze.cells, maze.shape[1] + 1
    last = end - (-stride, 1, stride, -1)[heading]
    if steps == 1:
        cause = f"{maze.place(last)}: no pipe connects to S, so it is on no loop; add one"
        if cells.strip(b".S\n"):
            return MapError(cause)
        hint = " (for a garden, use {})"
        return MapError(cause, keyword=hint.format("Garden"), flag=hint.format("`tilewalk garden`"))
    ahead = "off the map"
    if 0 <= end < len(cells) and cells[end] != ord("\n"):
        ahead = f"into '{chr(cells[end])}' at {maze.place(end)}, which does not connect"
    return MapError(
        f"{maze.place(last)}: the loop does not close: the pipe that leaves S to the "
        f"{COMPASS[side]} ends at this '{chr(cells[last])}', which leads {COMPASS[heading]} "
        f"{ahead}; mend the pipe there"
    )
