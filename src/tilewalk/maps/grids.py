"""The two kinds of map. Both keep their clean text as flat bytes, line feeds included."""

from __future__ import annotations

from operator import index

from tilewalk.errors import MapError
from tilewalk.limits import check_tiles
from tilewalk.maps.alphabets import GARDEN, MAZE, Alphabet
from tilewalk.maps.files import decode, read_path
from tilewalk.maps.kernels import weigh
from tilewalk.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from os import PathLike
    from typing import ClassVar, Self

    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from tilewalk.maps.tidy import Tidied

Point = tuple[int, int]


class Grid(Record):
    """A validated rectangle of tiles with one start."""

    shape: tuple[int, int]
    start: Point
    _alphabet: ClassVar[Alphabet]
    _cells: bytes
    _source: Tidied | None

    def __init__(self) -> None:
        name = type(self).__name__
        raise TypeError(f"use {name}.read, {name}.parse or {name}.from_array")

    @property
    def notes(self) -> tuple[str, ...]:
        """What the reader skipped or assumed, such as a title."""
        return tuple(self._source.notes) if self._source else ()

    def __str__(self) -> str:
        return self._cells.decode()

    def _identity(self) -> tuple[object, ...]:
        return (self._cells,)

    def _index(self, point: Point) -> int:
        return point[0] * (self.shape[1] + 1) + point[1]

    def _place(self, at: int) -> str:
        """Where the tile with this flat index stands in the source."""
        row, col = divmod(at, self.shape[1] + 1)
        return self._source.place(row, col) if self._source else f"line {row + 1}, column {col + 1}"

    def _array(self) -> NDArray[np.uint8]:
        import numpy as np

        return np.frombuffer(self._cells, np.uint8).reshape(self.shape[0], -1)[:, :-1]

    @classmethod
    def _of(cls, cells: bytes, source: Tidied | None = None) -> Self:
        stride = cells.index(b"\n") + 1
        grid = cls.__new__(cls)
        shape, start = (len(cells) // stride, stride - 1), divmod(cells.find(b"S"), stride)
        Record.__init__(grid, shape=shape, start=start, _cells=cells, _source=source)
        return grid

    @classmethod
    def _parse(cls, text: str | bytes, start: Point | None = None) -> Self:
        cells = _clean(text, cls._alphabet)
        if cells and start is None:
            return cls._of(cells)
        source = None if cells else _tidy(text)
        grid = cls._of(source.cells(cls._alphabet) if source else cells, source)
        return grid._with_one_start() if start is None else grid._started_at(start)

    def _with_one_start(self) -> Self:
        first = self._cells.find(b"S")
        hint = ", or give --start ROW,COL" if self._alphabet is GARDEN else ""
        if first < 0:
            raise MapError(f"the map has no start; mark one tile with S{hint}")
        if (second := self._cells.find(b"S", first + 1)) >= 0:
            raise MapError(
                f"{self._place(second)}: a second start, after the one at {self._place(first)}; "
                f"keep one S{hint}"
            )
        return self

    def _started_at(self, start: Point) -> Self:
        (row, col), (rows, cols) = map(index, start), self.shape
        if not (0 <= row < rows and 0 <= col < cols):
            raise MapError(
                f"the start {row},{col} is off the map; "
                f"rows run from 0 to {rows - 1} and columns from 0 to {cols - 1}"
            )
        at = self._index((row, col))
        if self._cells[at] == ord("#"):
            raise MapError(
                f"{self._place(at)}: the start {row},{col} is a rock; choose a plot (from 0,0)"
            )
        cells = bytearray(self._cells.replace(b"S", b"."))
        cells[at] = ord("S")
        return self._of(bytes(cells), self._source)


class Maze(Grid):
    """A map of pipes `| - L J 7 F`, ground `.` and one start `S`.

    >>> Maze.parse("S7\\nLJ")
    Maze(shape=(2, 2), start=(0, 0))
    """

    _alphabet = MAZE

    @classmethod
    def parse(cls, text: str | bytes) -> Maze:
        """Read a maze from its text, or raise a MapError that says where it is wrong."""
        return cls._parse(text)

    @classmethod
    def read(cls, path: str | PathLike[str]) -> Maze:
        """Read a maze from a file."""
        return cls._parse(read_path(path))

    @classmethod
    def from_array(cls, tiles: ArrayLike) -> Maze:
        """Make a maze from a 2-D array of single characters, or of their codes."""
        from tilewalk.maps.arrays import maze_cells

        return cls._of(maze_cells(tiles))._with_one_start()


class Garden(Grid):
    """A map of plots `.`, rocks `#` and one start `S`, which is a plot."""

    _alphabet = GARDEN

    @classmethod
    def parse(cls, text: str | bytes, *, start: Point | None = None) -> Garden:
        """Read a garden from its text. With `start`, any S in it is an ordinary plot."""
        return cls._parse(text, start)

    @classmethod
    def read(cls, path: str | PathLike[str], *, start: Point | None = None) -> Garden:
        """Read a garden from a file. With `start`, any S in it is an ordinary plot."""
        return cls._parse(read_path(path), start)

    @classmethod
    def from_array(cls, plots: ArrayLike, start: Point) -> Garden:
        """Make a garden from a 2-D mask that is true on plots and false on rocks."""
        from tilewalk.maps.arrays import plot_mask

        return cls._of_mask(plot_mask(plots), start)

    @classmethod
    def _of_mask(cls, plots: NDArray[np.bool_], start: Point) -> Garden:
        """For our own masks, which need no checks and may be a little over the limit on tiles."""
        from tilewalk.maps.arrays import mask_text

        return cls._of(mask_text(plots))._started_at(start)

    def distances(self) -> NDArray[np.int32]:
        """Steps from the start to each tile of the bounded garden; -1 where unreachable.

        >>> Garden.parse("S.#.").distances().tolist()
        [[0, 1, -1, -1]]
        """
        import numpy as np

        from tilewalk.maps.flood import Flood

        flood = Flood(self._cells, *self.shape)
        distance = np.asarray(flood.distance, np.int32)
        distance.fill(-1)
        flood.fill(flood.index(*self.start))
        return distance.reshape(-1, flood.stride)[1:-1, :-1].copy()

    def _plots(self) -> NDArray[np.bool_]:
        plots: NDArray[np.bool_] = self._array() != ord("#")
        return plots

    def _window(self, mask: NDArray[np.bool_], rows: range, cols: range) -> NDArray[np.bool_]:
        """A mask of the map, tiled over these rows and columns, which count from the start."""
        import numpy as np

        down = (np.arange(rows.start, rows.stop) + self.start[0]) % self.shape[0]
        across = (np.arange(cols.start, cols.stop) + self.start[1]) % self.shape[1]
        return mask[np.ix_(down, across)]


def parse_either(text: str | bytes, start: Point | None = None) -> Maze | Garden:
    """Read a map of either kind. Only a garden can be given a start."""
    if start is not None or _clean(text, GARDEN):
        return Garden._parse(text, start)
    maze = _clean(text, MAZE) or _tidy(text).likely_alphabet() is MAZE
    return Maze._parse(text) if maze else Garden._parse(text)


def _clean(text: str | bytes, alphabet: Alphabet) -> bytes:
    """The cells of a map that needs no tidying beyond its line ends; otherwise nothing."""
    if not isinstance(text, str | bytes):
        raise TypeError(f"a map's text is str or bytes, not {type(text).__name__}")
    if isinstance(text, str) and not text.isascii():
        return b""
    cells = text.encode() if isinstance(text, str) else text
    width = cells.find(b"\n")
    if width > 0 and cells[width - 1] == ord("\r"):
        cells, width = cells.replace(b"\r\n", b"\n"), width - 1
    if not cells.endswith(b"\n"):
        cells, width = cells + b"\n", len(cells) if width < 0 else width
    if width < 1 or len(cells) % (width + 1) or weigh(cells, width, alphabet.weights) != 1:
        return b""
    check_tiles(len(cells) // (width + 1) * width)
    return cells


def _tidy(text: str | bytes) -> Tidied:
    from tilewalk.maps.tidy import Tidied

    return Tidied(text if isinstance(text, str) else decode(text))
