"""Find the maps in a text.

The text is cut into *pieces* at line ends, quotes, brackets and a written `\\n`, which is how
source code and JSON hold rows. A piece is a row unless it is plainly something else: mostly not
tiles, and not shaped like a row. So a row with a typo is still a row, and is refused later. Rows
that follow each other form a *block*, and whatever is left is skipped with a note.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from tilewalk.core.errors import LimitError, MapError
from tilewalk.maps.alphabets import GARDEN, MAZE
from tilewalk.report.text import printable

_TILES = re.escape("".join(MAZE.spellings.keys() | GARDEN.spellings.keys()))
_ALL_TILES = re.compile(f"[{_TILES}\\s]+")
_LINE_END = re.compile("\r\r?\n|[\r\x85\u2028\u2029]")
_FENCE = re.compile(r"\s*(`{3,}|~{3,})\s*[\w-]*")
_CUT = re.compile(r"""(["'`\[\]]|(?:\\r)?\\n)""")
_QUOTED_TILE = re.compile("""(["'])([^\\s\\\\,"'])\\1,?""")
_NUMBERS = re.compile(r"\d+(?:[\s,x]+\d+)*")
_PAGES = (
    ("log in|logged in", "a login page, not a map; log in and download your puzzle input again"),
    (
        r"<!doctype|<html|<body|<head|not found|server error|bad gateway|before it unlocks",
        "a saved web or error page, not a map; download your puzzle input again, as plain text",
    ),
)
_MOST_LINES = 10_000_000  # Each costs a few hundred bytes here.
_MOST_NOTES = 4


class Piece:
    __slots__ = ("column", "cut", "line", "text")

    def __init__(self, line: int, column: int, text: str, cut: bool) -> None:
        self.line, self.column = line, column  # Both from 1.
        self.text = text  # Without space at either end.
        self.cut = cut  # Whether it is only a part of its line.

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.text.split()))


class Block:
    def __init__(self, rows: list[Piece], between: Piece | None) -> None:
        self.rows = rows
        self.between = between  # The first text since the block before, if not only blank lines.

    @property
    def has_start(self) -> bool:
        return any("S" in row.text or "s" in row.text for row in self.rows)

    @property
    def lines(self) -> str:
        return span(self.rows[0].line, self.rows[-1].line)


def span(first: int, last: int) -> str:
    return f"line {first}" if first == last else f"lines {first} to {last}"


def find_blocks(text: str) -> tuple[list[Block], list[str]]:
    """The blocks, of which there is at least one, and notes on what was skipped."""
    lines = _lines(text)
    pieces = [piece for number, line in lines for piece in _pieces(number, line)]
    shapes = Counter(piece.shape for piece in pieces if _ALL_TILES.fullmatch(piece.text))
    _refuse_pages(lines, bool(shapes) and shapes.most_common(1)[0][1] > 2)
    if not pieces:
        raise MapError("the input is empty: it has no rows; save the map in it first")
    rows = _rows(pieces, shapes) or pieces[-1:]
    blocks = _without_strays(_grouped(pieces, rows))
    kept = {row.line for block in blocks for row in block.rows}
    notes = _skipped([line for line in lines if line[0] not in kept], min(kept))
    if any(row.cut for block in blocks for row in block.rows):
        notes.append("the rows were taken out of quotes or other text")
    return blocks, notes


def _lines(text: str) -> list[tuple[int, str]]:
    """Without blank ones and Markdown's fences."""
    text = _LINE_END.sub("\n", text.lstrip("\ufeff").removesuffix("\x1a"))
    if text.count("\n") > _MOST_LINES:
        raise LimitError(
            f"a file of over {_MOST_LINES:,} lines is read only if it is a clean map: "
            "equal rows of tiles with one S, and nothing else"
        )
    stripped = enumerate((line.rstrip() for line in text.split("\n")), 1)
    return [(number, line) for number, line in stripped if line and not _FENCE.fullmatch(line)]


def _pieces(number: int, line: str) -> Iterator[Piece]:
    """Tiles that are quoted one by one are a spaced row. A lone one beside a row is punctuation."""
    plain = _QUOTED_TILE.sub(lambda found: f" {found[2]}".ljust(len(found[0])), line)
    parts, column = _CUT.split(plain), 1
    longest = max(len(part.strip()) for part in parts[::2])
    for n, part in enumerate(parts):
        if n % 2 == 0 and (text := part.strip()) and len(text) >= min(2, longest):
            yield Piece(number, column + len(part) - len(part.lstrip()), text, part != line)
        column += len(part)


def _refuse_pages(lines: list[tuple[int, str]], has_rows: bool) -> None:
    if lines and not _ALL_TILES.fullmatch(lines[-1][1]):
        opening = " ".join(line[:2000] for _, line in lines[:50])
        for words, what in _PAGES:
            if re.search(words, opening, re.IGNORECASE) and (not has_rows or "<" in opening):
                raise MapError(f"this is {what}")


def _rows(pieces: list[Piece], shapes: Counter[tuple[int, ...]]) -> list[Piece]:
    """A whole line that touches a row of tiles and has its shape is a row, whatever it holds."""
    sure = {(p.line, p.shape) for p in pieces if _ALL_TILES.fullmatch(p.text)}

    def is_row(piece: Piece) -> bool:
        text, shape = piece.text, piece.shape
        if not piece.cut and {(piece.line - 1, shape), (piece.line + 1, shape)} & sure:
            return True
        if _NUMBERS.fullmatch(text) or (len(text) > 1 and not text.strip("-")):  # Or a rule.
            return bool(_ALL_TILES.fullmatch(text)) and shapes[shape] > 1
        chars = "".join(text.split())
        mostly = 2 * sum(map(chars.count, "|-LJ7F.S#")) >= len(chars)
        return bool(_ALL_TILES.fullmatch(text)) or (
            mostly and not (piece.cut and text[0] in ",;)+")
        )

    return [*filter(is_row, pieces)]


def _grouped(pieces: list[Piece], rows: list[Piece]) -> list[Block]:
    """Blank lines part two blocks only where there are more of them than between all rows."""
    gaps = [b.line - a.line for a, b in zip(rows, rows[1:], strict=False)]
    spacing, row_lines, wanted = max(1, min(gaps, default=1)), {r.line for r in rows}, set(rows)
    blocks: list[Block] = []
    between = None
    for piece in pieces:
        if piece not in wanted:
            between = between or (None if piece.line in row_lines else piece)
            continue
        if not blocks or between or piece.line - blocks[-1].rows[-1].line > spacing:
            blocks.append(Block([], between if blocks else None))
        blocks[-1].rows.append(piece)
        between = None
    return blocks


def _without_strays(blocks: list[Block]) -> list[Block]:
    """A single short word of tiles, such as "..." or "is", in quotes or amid other text is text."""
    shapes = {row.shape for block in blocks if len(block.rows) > 1 for row in block.rows}
    kept = []
    for block, after in zip(blocks, [*blocks[1:], None], strict=True):
        apart = (block.between or block is blocks[0]) and (not after or after.between)
        apart = apart or block.rows[0].cut
        if not (shapes and apart and len(block.rows) == 1 and block.rows[0].shape not in shapes):
            kept.append(block)
    kept[0].between = None
    return kept


def _skipped(lines: list[tuple[int, str]], first_row: int) -> list[str]:
    notes = []
    for _, group in groupby(enumerate(lines), lambda pair: pair[1][0] - pair[0]):
        (first, text), *rest = (line for _, line in group)
        what = "a title" if first < first_row else "text"
        where = span(first, rest[-1][0] if rest else first)
        notes.append(f"skipped {where} as {what}: {printable(text.strip()[:60])}")
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES - 1 :] = [f"skipped text in {len(notes) - _MOST_NOTES + 1} more places"]
    return notes
