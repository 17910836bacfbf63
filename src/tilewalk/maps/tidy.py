"""From text as people save it to clean rows, or to a message that says where it goes wrong.

Only a file that is not clean already comes this way.
"""

import re
from collections import Counter
from itertools import islice

from tilewalk.core.errors import LimitError, MapError
from tilewalk.core.limits import check_tiles
from tilewalk.core.text import printable
from tilewalk.maps.alphabets import GARDEN, MAZE, Alphabet

Line = tuple[int, str]  # Its number from 1, and its text without trailing space.

_LINE_END = re.compile("\r\r?\n|[\r\x85\u2028\u2029]")
_FENCE = re.compile(r"\s*(`{3,}|~{3,})\s*[\w-]*")
_PAGES = (
    ("log in|logged in", "a login page, not a map; log in and download your puzzle input again"),
    (
        r"<!doctype|<html|<body|<head|not found|server error|bad gateway|before it unlocks",
        "a saved web or error page, not a map; download your puzzle input again, as plain text",
    ),
)
_ANY_TILE = MAZE.spellings.keys() | GARDEN.spellings.keys()
_MOST_LINES = 10_000_000  # Each costs a few hundred bytes here.


class Tidied:
    """The rows of a map, with the lines that they came from."""

    def __init__(self, text: str) -> None:
        self.notes: list[str] = []
        lines = _lines(text)
        _refuse_pages(lines)
        self.lines = self._without_wrapping(lines)
        if not self.lines:
            raise MapError("the input is empty: it has no rows; save the map in it first")
        spaced = all(len(word) == 1 for _, line in self.lines for word in line.split())
        self._rows = ["".join(line.split()) if spaced else line.lstrip() for _, line in self.lines]
        check_tiles(sum(map(len, self._rows)))

    def place(self, row: int, col: int) -> str:
        """Where a tile stands in the source."""
        number, line = self.lines[row]
        column = len(line) - len(line.lstrip()) + col
        if len(line.lstrip()) != len(self._rows[row]):
            column = next(islice(re.finditer(r"\S", line), col, None)).start()
        return f"line {number}, column {column + 1}"

    def likely_alphabet(self) -> Alphabet:
        """A map of plots and a start alone is a garden: as a maze it could have no loop."""
        sample = Counter("".join(self._rows)[:1_000_000])
        pipes = sum(n for char, n in sample.items() if MAZE.spellings.get(char, ".") not in ".S")
        return MAZE if pipes > sample["#"] else GARDEN

    def cells(self, alphabet: Alphabet) -> bytes:
        """The clean text: equal rows of the alphabet's own tiles, each with a line feed."""
        self._refuse_strangers(alphabet)
        self._refuse_ragged()
        if len({len(line) - len(line.lstrip()) for _, line in self.lines}) > 1:
            self.notes.append("the rows are indented unevenly; they were read as lined up")
        text = "\n".join(self._rows) + "\n"
        for alias, tile in alphabet.spellings.items():
            text = text if alias == tile else text.replace(alias, tile)
        return text.encode()

    def _without_wrapping(self, lines: list[Line]) -> list[Line]:
        """Drop titles above the map, and a Markdown fence round it."""
        end = len(lines) - bool(lines and _FENCE.fullmatch(lines[-1][1]))
        for first, (number, line) in enumerate(lines[:end]):
            if _FENCE.fullmatch(line):
                continue
            if first == end - 1 or not _is_title(line.strip(), lines[end - 1][1].strip()):
                return lines[first:end]
            self.notes.append(f"skipped line {number} as a title: {printable(line.strip()[:60])}")
        return []

    def _refuse_strangers(self, alphabet: Alphabet) -> None:
        stranger = re.compile(f"[^{re.escape(''.join(alphabet.spellings))}]")
        for row, text in enumerate(self._rows):
            if found := stranger.search(text):
                raise self._stranger(self.place(row, found.start()), found[0], alphabet)

    def _stranger(self, place: str, char: str, alphabet: Alphabet) -> MapError:
        other = GARDEN if alphabet is MAZE else MAZE
        shown = f"'{printable(char)}'" + ("" if char.isascii() else f" (U+{ord(char):04X})")
        cause = f"{place}: {shown} is not a tile of a {alphabet.noun}; "
        if char in other.spellings and self.likely_alphabet() is other:
            return MapError(
                f"{cause}this looks like a {other.noun}, so try ",
                keyword=f"the class {other.noun.split()[-1].title()}",
                flag=f"`tilewalk {other.command}`",
            )
        if char.isspace():
            return MapError(
                f"{place}: a gap inside a row; remove it, or write . if it stands for an empty tile"
            )
        return MapError(f"{cause}use only {' '.join(alphabet.tiles)}")

    def _refuse_ragged(self) -> None:
        width = Counter(map(len, self._rows)).most_common(1)[0][0]
        for row, text in enumerate(self._rows):
            if len(text) != width:
                cut = row == len(self._rows) - 1 and len(text) < width
                raise MapError(
                    f"{self.place(row, min(len(text) - 1, width))}: this row has {len(text)} "
                    f"tiles, where others have {width}; "
                    + ("the map may be cut short, so copy it again" if cut else "make them equal")
                )


def _lines(text: str) -> list[Line]:
    text = _LINE_END.sub("\n", text.lstrip("\ufeff").removesuffix("\x1a"))
    if text.count("\n") > _MOST_LINES:
        raise LimitError(
            f"a file of over {_MOST_LINES:,} lines is read only if it is a clean map: "
            "equal rows of tiles with one S, and nothing else"
        )
    stripped = (line.rstrip() for line in text.split("\n"))
    return [(number, line) for number, line in enumerate(stripped, 1) if line]


def _refuse_pages(lines: list[Line]) -> None:
    if lines and not set(lines[-1][1]) <= _ANY_TILE | set(" \t`~"):
        opening = " ".join(line[:2000] for _, line in lines[:50])
        for words, what in _PAGES:
            if re.search(words, opening, re.IGNORECASE):
                raise MapError(f"this is {what}")


def _is_title(line: str, row: str) -> bool:
    """Whether a line is plainly no row: mostly words, and not shaped like the given true row."""
    chars = "".join(line.split())
    if sum(char.isalnum() and char not in _ANY_TILE for char in chars) < 2:
        return False
    usual = {*MAZE.tiles, *GARDEN.tiles, *row}
    same_shape = list(map(len, line.split())) == list(map(len, row.split()))
    return not same_shape and 2 * sum(char not in usual for char in chars) > len(chars)
