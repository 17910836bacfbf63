"""Cut a text into *pieces*, each of which is either one row of a map or other text.

The cuts are at line ends, quotes, brackets and a written `\\n`, which is how source code and JSON
hold rows. What stands before every row of a map, such as the `//` of a comment, is blanked out.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from tilewalk.core.errors import LimitError, MapError
from tilewalk.output.text import printable
from tilewalk.puzzles.maps.alphabets import GARDEN, MAZE

Line = tuple[int, str]  # Its number from 1, and its text.

PLAIN_TILES = "|-LJ7F.S#"
_TILES = re.escape("".join(MAZE.spellings.keys() | GARDEN.spellings.keys()))
ALL_TILES = re.compile(f"[{_TILES}\\s]+")
_BREAK = "\x1c"  # White space that stands for a line end in the middle of one row.
_LINE_END = re.compile("\r\r?\n|[\r\x1c\x85\u2028\u2029]")
_FENCE = re.compile(r"\s*(`{3,}|~{3,})\s*([A-Z]?[a-z]+)?")
_CUT = re.compile(r"""(["'`\[\]]|(?:\\r)?\\n)""")
_QUOTED_TILE = re.compile("""(["'])([^\\s\\\\,"'])\\1,?""")
_LIST_OF_TILES = re.compile(r"""[\[({]((?:\s*(["'])(?:\\.|[^\\\n])\2,?){2,}+\s*)[\])}]""")
_CELL = re.compile(r"""(["'])(\\.|.)\1""")
_NESTED = re.compile(r"[\[({]\s*[\[({]")
_COMMENT_MARKS = re.compile(r"\s*(//[/!]?|[>;%]+)")  # These need no space after them.
_SPACED_MARKS = ">*;%"  # Before a spaced row, any other single character could be a tile.
_TILES_AS_MARKS = ("#", "##", "###", "-", "--", "---", "|", "#|", "...")
_TEXT = re.compile(r"""["'`\[\]]|^[a-z]+$|^\d+$""")  # Quoted rows need no prefix taken off.
_MOST_LINES = 10_000_000  # Each costs a few hundred bytes here.


class Piece:
    __slots__ = ("column", "cut", "line", "text")

    def __init__(self, line: int, column: int, text: str, cut: bool) -> None:
        self.line, self.column = line, column  # Both from 1.
        self.text = text  # Without space at either end.
        self.cut = cut  # Whether it is only a part of its line.

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.text.split()))

    @property
    def last_line(self) -> int:
        return self.line + self.text.count(_BREAK)

    def spot(self, offset: int) -> tuple[int, int]:
        """The line and column of one of its characters."""
        if breaks := self.text.count(_BREAK, 0, offset):
            return self.line + breaks, offset - self.text.rindex(_BREAK, 0, offset)
        return self.line, self.column + offset

    def part(self, start: int, end: int) -> "Piece":
        text = self.text[start:end]
        return Piece(*self.spot(start + len(text) - len(text.lstrip())), text.strip(), True)


def lines_of(text: str) -> list[Line]:
    """Without blank lines and Markdown's fences. A list with a tile to a line is one line."""
    text = _LINE_END.sub("\n", text.lstrip("\ufeff").removesuffix("\x1a"))
    if text.count("\n") > _MOST_LINES:
        raise LimitError(
            f"a file of over {_MOST_LINES:,} lines is read only if it is a clean map: "
            "equal rows of tiles with one S, and nothing else"
        )
    if _NESTED.search(text):
        text = _LIST_OF_TILES.sub(_on_one_line, text)
    lines, number = [], 1
    for line in text.split("\n"):
        if (kept := line.rstrip()) and not _FENCE.fullmatch(kept):
            lines.append((number, kept))
        number += 1 + line.count(_BREAK)
    return lines


def _on_one_line(row: re.Match[str]) -> str:
    """A cell with a space, a quote or a bracket would cut its row in two, so it is refused."""
    text, cells = row.string, [*_CELL.finditer(row.string, *row.span(1))]
    while cells and cells[-1][2] in (" ", r"\r", r"\n"):  # As in list(line), with the line's end.
        cells.pop()
    odd = [cell for cell in cells if cell[2][0] in " \t\\,\"'`[]"]
    if odd and 2 * sum(cell[2] in PLAIN_TILES for cell in cells) >= len(cells):
        at = odd[0].start(2)
        line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
        raise MapError(
            f"line {line}, column {column}: {printable(odd[0][0])} is not a tile; mend it, or "
            "write . if it stands for an empty tile"
        )
    return "[{}]".format(row[1].replace("\n", _BREAK))


def without_prefixes(lines: list[Line]) -> tuple[list[Line], set[str]]:
    """Blank out what stands before two rows in turn, and do so on the lines next to them too."""
    texts, found = [text for _, text in lines], set()
    for at, (one, other) in enumerate(pairwise(map(_prefix, texts[:]))):
        if one and one == other and texts[at].startswith(one):
            found.add(one.strip())
            for way in (range(at, len(texts)), range(at - 1, -1, -1)):
                for n in way:
                    if not f"{texts[n]} ".startswith(one):
                        break
                    texts[n] = " " * len(one) + texts[n][len(one) :]
    kept = [(number, text) for (number, _), text in zip(lines, texts, strict=True) if text.strip()]
    return kept, found


def _prefix(line: str) -> str:
    """What stands before the row that ends this line, if that cannot be a part of the row."""
    *words, row = line.split()
    spaced = len(row) == 1
    while spaced and words and len(words[-1]) == 1 and words[-1] not in _SPACED_MARKS:
        row = words.pop() + row
    if not words:
        marks = _COMMENT_MARKS.match(line)
        prefix, row = (marks[0], line[marks.end() :]) if marks else ("", "")
    elif _could_be_tiles(words[-1]):
        return ""
    else:
        prefix = line[: len(line.rsplit(None, len(row) if spaced else 1)[0]) + 1]
    is_row = 2 * sum(map(len, ALL_TILES.findall(row))) > len(row) and not _TEXT.search(row)
    return prefix if is_row and len(row) > 1 else ""


def _could_be_tiles(word: str) -> bool:
    return word not in _TILES_AS_MARKS and 2 * sum(map(word.count, PLAIN_TILES)) > len(word)


def pieces_of(number: int, line: str) -> Iterator[Piece]:
    """Tiles that are quoted one by one are a spaced row. A lone one beside a row is punctuation."""
    plain = _QUOTED_TILE.sub(lambda found: f" {found[2]}".ljust(len(found[0])), line)
    parts, whole, start = _CUT.split(plain), Piece(number, 1, plain, False), 0
    shortest = min(2, max(len(part.strip()) for part in parts[::2]))
    for n, part in enumerate(parts):
        if n % 2 == 0 and len(text := part.strip()) >= max(1, shortest):
            if part == line or text != ",":
                piece = whole.part(start, start + len(part))
                piece.cut = part != line
                yield piece
        start += len(part)
