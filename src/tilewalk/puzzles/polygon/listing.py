"""A list of corners or moves as clean text, with the place that each entry came from."""

from __future__ import annotations

from itertools import accumulate

from tilewalk.core.errors import LimitError, MapError
from tilewalk.puzzles.polygon.scanning import count_lines, scan_corners, scan_moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

STEPS = {"R": (1, 0), "D": (0, 1), "L": (-1, 0), "U": (0, -1)}  # In the order of a colour's digit.
MOST_ENTRIES = 5_000_000
MOST_DIGITS = 2000  # Python will not print a count of over 4,300.
_MOST_DIGITS_IN_ALL = 200_000_000  # One long move makes every later corner long.
TOO_LONG = f"a coordinate or a length may have at most {MOST_DIGITS:,} digits"


def check_entries(count: int) -> None:
    if count > MOST_ENTRIES:
        raise LimitError(f"the list has {count:,} lines, and the limit is {MOST_ENTRIES:,}")


class Listing:
    def __init__(
        self, text: bytes, lines: Sequence[int] = (), notes: Sequence[str] = (), unit: str = "line"
    ) -> None:
        """`text` ends in a line feed. `lines` has each entry's number, unless that is plain."""
        self.text, self.notes, self._lines, self._unit = text, tuple(notes), lines, unit
        self.kind = "moves" if text[0] in b"RDLU" else "corners"
        self.count = count_lines(text)
        check_entries(self.count)

    def place(self, entry: int) -> str:
        if not self._lines:
            return f"{self._unit} {entry + 1}"
        line = self._lines[entry]
        first = self._lines.index(line)
        is_shared = first < entry or line in self._lines[entry + 1 : entry + 2]
        return f"line {line}, {self.kind[:-1]} {entry - first + 1}" if is_shared else f"line {line}"

    def scan(self) -> tuple[Sequence[int], Sequence[int]] | None:
        """The coordinates as arrays, if the text is clean and its numbers are short."""
        if self.kind == "corners":
            return scan_corners(self.text, self.count)
        return scan_moves(self.text, self.count, False)

    def coordinates(self) -> tuple[Sequence[int], Sequence[int]]:
        """Of a clean list. Moves give their start, and then each one's end."""
        if found := self.scan():
            return found
        rows = [line.replace(",", " ").split()[:2] for line in self.text.decode().splitlines()]
        digits = max(len(word.lstrip("-")) for row in rows for word in row)
        if digits > MOST_DIGITS:
            raise LimitError(TOO_LONG)
        if digits * self.count > _MOST_DIGITS_IN_ALL:
            raise LimitError(f"the corners may have at most {_MOST_DIGITS_IN_ALL:,} digits in all")
        if self.kind == "corners":
            return [int(x) for x, _ in rows], [int(y) for _, y in rows]
        xs, ys = (
            [*accumulate((STEPS[way][axis] * int(length) for way, length in rows), initial=0)]
            for axis in (0, 1)
        )
        return xs, ys

    def by_colours(self) -> tuple[Sequence[int], Sequence[int]]:
        if found := scan_moves(self.text, self.count, True):
            return found
        lines = self.text.decode().splitlines()
        entry = next(k for k, line in enumerate(lines) if line[-1] != ")" or line[-2] > "3")
        fault = "this move has no colour"
        if lines[entry][-1] == ")":
            fault = f"the colour {lines[entry][-8:-1]} must end in 0, 1, 2 or 3, for R, D, L or U"
        raise MapError(f"{self.place(entry)}: {fault}")
