"""A loop given by its corners or moves, and the tiles that it covers.

The shoelace formula gives the area A within the line through the loop's tile centres. By Pick's
theorem, A - length/2 + 1 tiles lie inside it.
"""

from __future__ import annotations

from functools import partial
from itertools import pairwise
from operator import index

from tilewalk.core.errors import LimitError, MapError
from tilewalk.core.files import read_path
from tilewalk.core.record import Record
from tilewalk.output.text import brief
from tilewalk.puzzles.found import Found, only, picked
from tilewalk.puzzles.polygon.listing import MOST_DIGITS, STEPS, TOO_LONG, Listing
from tilewalk.puzzles.polygon.outline import Outline
from tilewalk.puzzles.polygon.rectangles import largest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from os import PathLike

    from tilewalk.core.progress import Progress

XY = tuple[int, int]
MOST_CORNERS = 50_000  # For a rectangle, whose search is quadratic at worst.
_TOO_LARGE = 10**MOST_DIGITS


class Polygon(Record):
    """A closed loop of level and upright sides that does not meet itself. y grows downwards.

    `length` counts the tiles on the loop, `enclosed` those inside it, and `covered` both.
    `reading` is "corners", "moves" or "colours". `(x, y) in polygon` says if a tile is covered.

    >>> Polygon.parse("R 4\\nD 2\\nL 4\\nU 2")
    Polygon(reading='moves', length=12, enclosed=3, covered=15)
    """

    reading: str
    length: int
    enclosed: int
    covered: int
    _outline: Outline
    _listing: Listing

    @classmethod
    def parse(cls, text: str | bytes, *, pick: int | None = None) -> Polygon:
        """Read a list of corners or of moves from `text`, in any of the forms that people paste.

        Of several lists in one text, `pick` chooses one, from 1.

        Raises:
            MapError: It is no list, or no simple loop. The message names the lines at fault.
            LimitError: It has too many lines, or a number has too many digits.

        >>> Polygon.parse("[(0, 0), (4, 0), (4, 2), (0, 2)]").covered
        15
        """
        polygon: Polygon = only(picked(clean_polygon(text) or untidy_polygons(text), pick)).read()
        return polygon

    @classmethod
    def read(cls, path: str | PathLike[str], *, pick: int | None = None) -> Polygon:
        """Read the file at `path`, with `pick` and the errors of `parse`.

        >>> polygon = Polygon.read("day18.txt")  # doctest: +SKIP
        """
        return cls.parse(read_path(path), pick=pick)

    @classmethod
    def from_corners(cls, pairs: Iterable[Sequence[int]]) -> Polygon:
        """Join these (x, y) `pairs` in order, and the last to the first. Errors are as in `parse`.

        >>> Polygon.from_corners([(0, 0), (10**20, 0), (10**20, 1), (0, 1)]).covered
        200000000000000000002
        """
        return _of_lines([f"{_whole(x)},{_whole(y)}\n" for x, y in pairs], "corner")

    @classmethod
    def from_moves(cls, pairs: Iterable[tuple[str, int]]) -> Polygon:
        """Follow these `pairs` of U, D, L or R and a length from (0, 0). Errors are as in `parse`.

        >>> Polygon.from_moves([("R", 2), ("D", 2), ("L", 2), ("U", 2)]).enclosed
        1
        """
        lines = []
        for number, (way, length) in enumerate(pairs, 1):
            if way not in STEPS or _whole(length) < 0:
                raise MapError(f"move {number}: a move is U, D, L or R, and a length from 0 up")
            lines.append(f"{way} {index(length)}\n")
        return _of_lines(lines, "move")

    @property
    def kind(self) -> str:
        """The puzzle that it belongs to: "corners" or "moves"."""
        return self._listing.kind

    @property
    def noun(self) -> str:
        return f"list of {self.kind}"

    @property
    def notes(self) -> tuple[str, ...]:
        """What the reader skipped, such as a title."""
        return self._listing.notes

    @property
    def corners(self) -> tuple[XY, ...]:
        """Each (x, y) in order, with those in the middle of a side, and without repeats."""
        return tuple(zip(*self._outline.exact(), strict=True))

    @property
    def has_colours(self) -> bool:
        return self.reading == "moves" and b"#" in self._listing.text

    def by_colours(self) -> Polygon:
        """The loop of part 2, in which each move is taken from its colour.

        Raises:
            MapError: A move has no such colour, or those moves make no simple loop.

        >>> text = "R 1 (#000020)\\nD 1 (#000021)\\nL 1 (#000022)\\nU 1 (#000023)"
        >>> Polygon.parse(text).by_colours().covered
        9
        """
        if not self.has_colours:
            raise MapError("this list has no colours")
        try:
            return _polygon("colours", self._listing, *self._listing.by_colours())
        except MapError as error:
            place, _, fault = str(error).partition(": ")
            raise MapError(f"{place}: read by its colours, for part 2, {fault}") from None

    def largest_rectangle(self, *, inside: bool = False, progress: Progress | None = None) -> int:
        """The most tiles in a rectangle that has two of the `corners` as opposite corners.

        With `inside`, every tile of it is on or inside the loop. `progress` is as for `reach`.

        Raises:
            LimitError: There are more than 50,000 corners.

        >>> ell = Polygon.from_corners([(0, 0), (1, 0), (1, 4), (5, 4), (5, 6), (0, 6)])
        >>> ell.largest_rectangle(), ell.largest_rectangle(inside=True)
        (42, 18)
        """
        return self._largest(inside, progress)[0]

    def rectangle_corners(
        self, *, inside: bool = False, progress: Progress | None = None
    ) -> tuple[XY, XY]:
        """The two corners of such a `largest_rectangle`, with the same `inside` and `progress`.

        >>> Polygon.parse("0,0 4,0 4,2 0,2").rectangle_corners(inside=True)
        ((4, 0), (0, 2))
        """
        _, one, other = self._largest(inside, progress)
        xs, ys = self._outline.exact()
        return (xs[one], ys[one]), (xs[other], ys[other])

    def _largest(self, inside: bool, progress: Progress | None) -> tuple[int, ...]:
        count = self._outline.count
        if count > MOST_CORNERS:
            raise LimitError(
                f"the loop has {count:,} corners, and the limit for a rectangle is {MOST_CORNERS:,}"
            )
        return largest(
            self._outline, inside, lambda done: progress and progress("rectangles", done, count)
        )

    def __contains__(self, tile: Sequence[int]) -> bool:
        """A ray along the tile's row, a little below its middle, meets no corner."""
        x, y = map(index, tile)
        corners, crossings = self.corners, 0
        for (x0, y0), (x1, y1) in pairwise((*corners, corners[0])):
            if min(y0, y1) <= y <= max(y0, y1):
                if min(x0, x1) <= x <= max(x0, x1):
                    return True
                crossings += x0 < x and y < max(y0, y1)
        return crossings % 2 == 1

    def __str__(self) -> str:
        if self.reading != "colours":
            return self._listing.text.decode()
        colours = (line[-7:-1] for line in self._listing.text.decode().splitlines())
        return "".join(f"{'RDLU'[int(code[5])]} {int(code[:5], 16)}\n" for code in colours)

    def _identity(self) -> tuple[object, ...]:
        return self.reading, self._listing.text

    def __reduce__(self) -> tuple[Callable[..., Polygon], tuple[object, ...]]:
        return _restored, (self.reading, self._listing)


def untidy_polygons(text: str | bytes) -> list[Found]:
    """Each list in a text that is not clean."""
    from tilewalk.puzzles.polygon.tidy import listings_in

    return [Found(partial(_restored, x.kind, x), lines) for x, lines in listings_in(text)]


def clean_polygon(text: str | bytes) -> list[Found]:
    """The one list in a text that needs no tidying beyond its line ends; otherwise nothing."""
    if not isinstance(text, str | bytes):
        raise TypeError(f"a list's text is str or bytes, not {type(text).__name__}")
    data = text.encode(errors="replace") if isinstance(text, str) else text
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n")
    if not data[-2:-1].strip() or data[-1:] != b"\n":
        data = data.rstrip() + b"\n"
    if data[0] in b"RDLU-0123456789" and (found := (listing := Listing(data)).scan()):
        return [Found(partial(_polygon, listing.kind, listing, *found))]
    return []


def _whole(number: int) -> int:
    if abs(number := index(number)) >= _TOO_LARGE:
        raise LimitError(TOO_LONG)
    return number


def _of_lines(lines: list[str], unit: str) -> Polygon:
    if not lines:
        raise MapError(f"there are no {unit}s")
    listing = Listing("".join(lines).encode(), unit=unit)
    return _restored(listing.kind, listing)


def _restored(reading: str, listing: Listing) -> Polygon:
    coordinates = listing.by_colours() if reading == "colours" else listing.coordinates()
    return _polygon(reading, listing, *coordinates)


def _polygon(reading: str, listing: Listing, xs: Sequence[int], ys: Sequence[int]) -> Polygon:
    if reading != "corners" and (xs[-1] or ys[-1]):
        ways = (xs[-1], "right", "left"), (ys[-1], "down", "up")
        gap = " and ".join(f"{brief(abs(n))} {a if n > 0 else b}" for n, a, b in ways if n)
        raise MapError(
            f"{listing.place(listing.count - 1)}: the loop does not close: this last move ends "
            f"{gap} from the start; a move may be missing or mistyped"
        )
    outline = Outline(xs, ys)
    if outline.count == 1:
        raise MapError(f"{listing.place(0)}: the loop never leaves this tile; it needs four sides")
    if (side := outline.slanted()) >= 0:
        raise _slanted(listing, outline, side)
    if sides := outline.meeting():
        raise _meeting(listing, outline, *sorted(sides))
    length, area = outline.measure()
    covered = abs(area) + length // 2 + 1
    return Polygon(
        reading=reading,
        length=length,
        enclosed=covered - length,
        covered=covered,
        _outline=outline,
        _listing=listing,
    )


def named(tile: XY) -> str:
    return ",".join(map(brief, tile))


def _ends(outline: Outline, side: int) -> tuple[XY, XY]:
    (xs, ys), end = outline.exact(), (side + 1) % outline.count
    return (xs[side], ys[side]), (xs[end], ys[end])


def _slanted(listing: Listing, outline: Outline, side: int) -> MapError:
    start, end = map(named, _ends(outline, side))
    here, there = (listing.place(outline.entry[k % outline.count]) for k in (side, side + 1))
    if outline.entry[side] == listing.count - 1:
        return MapError(
            f"{here}: the loop does not close: this last corner, {start}, shares no row or column "
            f"with the first, {end} ({there}); a corner may be missing or mistyped"
        )
    return MapError(
        f"{here}: the side from {start} to {end} ({there}) is slanted; each corner must share a "
        "row or a column with the next"
    )


def _meeting(listing: Listing, outline: Outline, first: int, second: int) -> MapError:
    one, other = _ends(outline, first), _ends(outline, second)
    x, y = (max(min(at[axis] for at in side) for side in (one, other)) for axis in (0, 1))
    earlier, later = (listing.place(outline.entry[side]) for side in (first, second))
    what = f"the side from here meets the side from {earlier}, at {named((x, y))}"
    if listing.kind == "moves":
        what = f"this move meets that of {earlier}, at {named((x, y))} from the start"
    return MapError(f"{later}: the loop meets itself: {what}; it may use each tile only once")
