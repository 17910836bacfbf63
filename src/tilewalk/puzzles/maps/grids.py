"""The two kinds of map. Both keep their clean text as flat bytes, line feeds included."""

from __future__ import annotations

from functools import partial
from operator import index

from tilewalk.core.errors import MapError
from tilewalk.core.files import decode, read_path
from tilewalk.core.limits import check_tiles
from tilewalk.core.record import Record
from tilewalk.puzzles.found import Found, only, picked
from tilewalk.puzzles.maps.alphabets import GARDEN, MAZE, Alphabet
from tilewalk.puzzles.maps.kernels import is_clean

TYPE_CHECKING = False
if TYPE_CHECKING:
    from os import PathLike
    from typing import ClassVar, TypeVar

    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from tilewalk.puzzles.maps.tidy import Tidied

    Map = TypeVar("Map", bound="Grid")

Point = tuple[int, int]


class Grid(Record):
    """A validated rectangle of tiles with one start."""

    shape: tuple[int, int]
    start: Point
    alphabet: ClassVar[Alphabet]
    kind: ClassVar[str]
    noun: ClassVar[str]
    _cells: bytes
    _source: Tidied | None

    def __init__(self, *, _cells: bytes = b"", _source: Tidied | None = None) -> None:
        """Only tilewalk's readers call this, with cells that they have checked."""
        if not _cells:
            name = type(self).__name__
            raise TypeError(f"use {name}.read, {name}.parse or {name}.from_array")
        stride = _cells.index(b"\n") + 1
        shape, start = (len(_cells) // stride, stride - 1), divmod(_cells.find(b"S"), stride)
        super().__init__(shape=shape, start=start, _cells=_cells, _source=_source)

    @property
    def notes(self) -> tuple[str, ...]:
        """What the reader skipped or assumed, such as a title."""
        return tuple(self._source.notes) if self._source else ()

    @property
    def cells(self) -> bytes:
        """The clean text: a byte for each tile, and a line feed after each row."""
        return self._cells

    def __str__(self) -> str:
        return self.cells.decode()

    def _identity(self) -> tuple[object, ...]:
        return (self.cells,)

    def index(self, point: Point) -> int:
        """Where the tile at `point`, as (row, col), stands in `cells`.

        >>> Garden.parse("S.\\n#.").index((1, 0))
        3
        """
        return point[0] * (self.shape[1] + 1) + point[1]

    def place(self, at: int) -> str:
        """The line and column, in the source, of the tile `at` this index of `cells`.

        >>> Garden.parse("S.\\n#.").place(3)
        'line 2, column 1'
        """
        row, col = divmod(at, self.shape[1] + 1)
        return self._source.place(row, col) if self._source else f"line {row + 1}, column {col + 1}"

    def codes(self) -> NDArray[np.uint8]:
        """The tiles' character codes, as a read-only array of the map's shape.

        >>> Garden.parse("S.\\n#.").codes().tolist()
        [[83, 46], [35, 46]]
        """
        import numpy as np

        return np.frombuffer(self.cells, np.uint8).reshape(self.shape[0], -1)[:, :-1]


class Maze(Grid):
    """A map of pipes `| - L J 7 F`, ground `.` and one start `S`.

    >>> Maze.parse("S7\\nLJ")
    Maze(shape=(2, 2), start=(0, 0))
    """

    alphabet, kind, noun = MAZE, MAZE.command, MAZE.noun

    @classmethod
    def parse(cls, text: str | bytes, *, pick: int | None = None) -> Maze:
        """Read a maze from `text`, in any of the forms that people save it in.

        Of several maps in one text, `pick` chooses one, from 1.

        Raises:
            MapError: It is no maze, or several. The message says where it goes wrong.
            LimitError: It has too many tiles.

        >>> Maze.parse("F7\\nLS").start
        (1, 1)
        """
        maze: Maze = only(maps_in(text, cls, None, pick)).read()
        return maze

    @classmethod
    def read(cls, path: str | PathLike[str], *, pick: int | None = None) -> Maze:
        """Read a maze from the file at `path`, with `pick` and the errors of `parse`.

        >>> maze = Maze.read("day10.txt")  # doctest: +SKIP
        """
        return cls.parse(read_path(path), pick=pick)

    @classmethod
    def from_array(cls, tiles: ArrayLike) -> Maze:
        """Make a maze from `tiles`, a 2-D array of single characters or of their codes.

        Raises:
            MapError: The array is no rectangle of tiles with one S.
            LimitError: It has too many tiles.

        >>> Maze.from_array([["S", "7"], ["L", "J"]]).shape
        (2, 2)
        """
        from tilewalk.puzzles.maps.arrays import maze_cells

        return _with_one_start(cls(_cells=maze_cells(tiles)))


class Garden(Grid):
    """A map of plots `.`, rocks `#` and one start `S`, which is a plot."""

    alphabet, kind, noun = GARDEN, GARDEN.command, GARDEN.noun

    @classmethod
    def parse(
        cls, text: str | bytes, *, start: Point | None = None, pick: int | None = None
    ) -> Garden:
        """Read a garden from `text`, in any of the forms that people save it in.

        Args:
            text: The map.
            start: The (row, col) to start from. Any S is then an ordinary plot.
            pick: Which of several maps in the text, from 1.

        Raises:
            MapError: It is no garden, or `start` is no plot. The message says where.
            LimitError: It has too many tiles.

        >>> Garden.parse("..\\n#.", start=(1, 1)).start
        (1, 1)
        """
        garden: Garden = only(maps_in(text, cls, start, pick)).read()
        return garden

    @classmethod
    def read(
        cls, path: str | PathLike[str], *, start: Point | None = None, pick: int | None = None
    ) -> Garden:
        """Read a garden from the file at `path`, with `start`, `pick` and errors as in `parse`.

        >>> garden = Garden.read("day21.txt")  # doctest: +SKIP
        """
        return cls.parse(read_path(path), start=start, pick=pick)

    @classmethod
    def from_array(cls, plots: ArrayLike, start: Point) -> Garden:
        """Make a garden from `plots`, a 2-D mask that is false on rocks, and a (row, col) `start`.

        Raises:
            MapError: The array is no rectangular mask, or `start` is no plot.
            LimitError: It has too many tiles.

        >>> Garden.from_array([[True, True, False]], start=(0, 1)).cells
        b'.S#\\n'
        """
        from tilewalk.puzzles.maps.arrays import plot_mask

        return garden_of(plot_mask(plots), start)

    def started_at(self, start: Point) -> Garden:
        """The same rocks with another `start`, as (row, col). A MapError if that is no plot.

        >>> Garden.parse("S.#").started_at((0, 1)).start
        (0, 1)
        """
        (row, col), (rows, cols) = map(index, start), self.shape
        if not (0 <= row < rows and 0 <= col < cols):
            raise MapError(
                f"the start {row},{col} is off the map; "
                f"rows run from 0 to {rows - 1} and columns from 0 to {cols - 1}"
            )
        at = self.index((row, col))
        if self.cells[at] == ord("#"):
            raise MapError(
                f"{self.place(at)}: the start {row},{col} is a rock; choose a plot (from 0,0)"
            )
        cells = bytearray(self.cells.replace(b"S", b"."))
        cells[at] = ord("S")
        return Garden(_cells=bytes(cells), _source=self._source)

    def distances(self) -> NDArray[np.int32]:
        """Steps from the start to each tile of the bounded garden; -1 where unreachable.

        >>> Garden.parse("S.#.").distances().tolist()
        [[0, 1, -1, -1]]
        """
        import numpy as np

        from tilewalk.puzzles.maps.flood import Flood

        flood = Flood(self.cells, *self.shape)
        distance = np.asarray(flood.distance, np.int32)
        distance.fill(-1)
        flood.fill(flood.index(*self.start))
        return distance.reshape(-1, flood.stride)[1:-1, :-1].copy()

    def plots(self) -> NDArray[np.bool_]:
        """A mask of the map's shape that is true on plots, the start among them.

        >>> Garden.parse("S.\\n#.").plots().tolist()
        [[True, True], [False, True]]
        """
        plots: NDArray[np.bool_] = self.codes() != ord("#")
        return plots


def garden_of(plots: NDArray[np.bool_], start: Point) -> Garden:
    """For our own masks, which need no checks and may be a little over the limit on tiles."""
    from tilewalk.puzzles.maps.arrays import mask_text

    return Garden(_cells=mask_text(plots)).started_at(start)


def maps_in(
    text: str | bytes, kind: type[Grid] | None, start: Point | None = None, pick: int | None = None
) -> list[Found]:
    """Each map in a text, or the one that is picked. With no `kind`, each one's tiles tell it."""
    return picked(clean_map(text, kind, start) or untidy_maps(text, kind, start, pick), pick)


def clean_map(text: str | bytes, kind: type[Grid] | None, start: Point | None) -> list[Found]:
    """The one map in a text that needs no tidying; otherwise nothing. Only gardens take a start."""
    for each in [Garden] if start is not None else [kind] if kind else [Garden, Maze]:
        if cells := _clean(text, each.alphabet):
            return [Found(partial(_started, each(_cells=cells), start))]
    return []


def untidy_maps(
    text: str | bytes, kind: type[Grid] | None, start: Point | None, pick: int | None
) -> list[Found]:
    """Each map in a text that is not clean. The caller picks: here `pick` says only if it will."""
    from tilewalk.puzzles.maps.tidy import tidied

    def read(source: Tidied) -> Grid:
        told = Garden if start is not None else kind
        told = told or (Maze if source.likely_alphabet() is MAZE else Garden)
        return _started(told(_cells=source.cells(told.alphabet), _source=source), start)

    sources = tidied(
        text if isinstance(text, str) else decode(text), start is not None and pick is None
    )
    return [Found(partial(read, source), source.lines) for source in sources]


def _started(grid: Grid, start: Point | None) -> Grid:
    if isinstance(grid, Garden) and start is not None:
        return grid.started_at(start)
    return _with_one_start(grid)


def _with_one_start(grid: Map) -> Map:
    first = grid.cells.find(b"S")
    if first < 0:
        raise MapError("the map has no start; mark one tile with S", **grid.alphabet.other_start)
    if (second := grid.cells.find(b"S", first + 1)) >= 0:
        raise MapError(
            f"{grid.place(second)}: a second start, after the one at {grid.place(first)}; "
            "keep one S",
            **grid.alphabet.other_start,
        )
    return grid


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
    if (
        not 0 < width < len(cells) < 2**32
        or len(cells) % (width + 1)
        or not is_clean(cells, width, alphabet.others)
    ):
        return b""
    check_tiles(len(cells) // (width + 1) * width)
    return cells
