"""Find the maps in a text.

A piece of the text (see `pieces`) is a row unless it is plainly something else: mostly not tiles,
and not shaped like a row. So a row with a typo is still a row, and is refused later. Rows that
follow each other form a *block*. What is left is skipped with a note, unless `beside` finds that it
could be a row too.
"""

import re
from collections import Counter
from itertools import groupby

from tilewalk.core.errors import MapError
from tilewalk.output.text import Alarm, printable
from tilewalk.puzzles.maps.beside import refuse_if_a_row, row_within
from tilewalk.puzzles.maps.pieces import (
    ALL_TILES,
    PLAIN_TILES,
    Piece,
    lines_of,
    pieces_of,
    without_prefixes,
)

_NUMBERS = re.compile(r"\d+(?:[\s,x]+\d+)*")
_WORDS = re.compile(r"(?!S\.\.)(?:[IOSFLJiosflj]++\.*+ ?)++")
_SHORT_OR_LETTERED = re.compile(r"[#.]? ?[Ss] ?[#.]?|[#. ]*+[IOSiosflj]{2}[IOSiosflj. ]*+")
_PAGES = (
    ("log in|logged in", "a login page, not a map; log in and download your puzzle input again"),
    (
        r"<!doctype|<html|<body|<head|not found|server error|bad gateway|before it unlocks",
        "a saved web or error page, not a map; download your puzzle input again, as plain text",
    ),
)
_MOST_NOTES = 4


class Block:
    def __init__(self, rows: list[Piece], between: Piece | None) -> None:
        self.rows = rows
        self.doubt: MapError | None = None  # Why text beside it may hold another of its rows.
        self.between = between  # The first text since the block before, if not only blank lines.

    @property
    def has_start(self) -> bool:
        return any("S" in row.text or "s" in row.text for row in self.rows)

    @property
    def lines(self) -> str:
        return span(self.rows[0].line, self.rows[-1].last_line)


def span(first: int, last: int) -> str:
    return f"line {first}" if first == last else f"lines {first} to {last}"


def find_blocks(text: str) -> tuple[list[Block], list[str]]:
    """The blocks, of which there is at least one, and notes on what was skipped."""
    lines, prefixes = without_prefixes(lines_of(text))
    pieces = [piece for number, line in lines for piece in pieces_of(number, line)]
    shapes = Counter(piece.shape for piece in pieces if ALL_TILES.fullmatch(piece.text))
    refuse_pages(lines, bool(shapes) and shapes.most_common(1)[0][1] > 2)
    if not pieces:
        raise MapError("the input is empty: it has no rows; save the map in it first")
    rows = _rows(pieces, shapes) or pieces[-1:]
    if prefixes or len(rows) < len(pieces):
        rows = _without_words(_grouped(pieces, rows))
    blocks = _without_strays(_grouped(pieces, rows))
    _look_beside(blocks, pieces, dict(lines))
    kept = {row.line for block in blocks for row in block.rows}
    notes = skipped([line for line in lines if line[0] not in kept], min(kept))
    notes += [
        (Alarm if ALL_TILES.fullmatch(prefix) else str)(
            f"skipped the {printable(prefix[:40])} before each row"
        )
        for prefix in sorted(prefixes)[:1]
    ]
    if any(row.cut for block in blocks for row in block.rows):
        notes.append("the rows were taken out of quotes or other text")
    return blocks, notes


def refuse_pages(lines: list[tuple[int, str]], has_rows: bool) -> None:
    if lines and not ALL_TILES.fullmatch(lines[-1][1]):
        opening = " ".join(line[:2000] for _, line in lines[:50])
        for words, what in _PAGES:
            if re.search(words, opening, re.IGNORECASE) and (not has_rows or "<" in opening):
                raise MapError(f"this is {what}")


def _rows(pieces: list[Piece], shapes: Counter[tuple[int, ...]]) -> list[Piece]:
    """A whole line that touches a row of tiles and has its shape is a row, whatever it holds."""
    sure = {(p.line, p.shape) for p in pieces if ALL_TILES.fullmatch(p.text)}

    def is_row(piece: Piece) -> bool:
        text, shape = piece.text, piece.shape
        if not piece.cut and {(piece.line - 1, shape), (piece.line + 1, shape)} & sure:
            return True
        if _NUMBERS.fullmatch(text) or (len(text) > 1 and not text.strip("-")):  # Or a rule.
            return bool(ALL_TILES.fullmatch(text)) and shapes[shape] > 1
        chars = "".join(text.split())
        mostly = 2 * sum(map(chars.count, PLAIN_TILES)) >= len(chars)
        return bool(ALL_TILES.fullmatch(text)) or (mostly and not (piece.cut and text[0] in ",;)+"))

    return [*filter(is_row, pieces)]


def _grouped(pieces: list[Piece], rows: list[Piece]) -> list[Block]:
    """Blank lines part two blocks only where there are more of them than between all rows."""
    gaps = [b.line - a.last_line for a, b in zip(rows, rows[1:], strict=False)]
    spacing, row_lines, wanted = max(1, min(gaps, default=1)), {r.line for r in rows}, set(rows)
    blocks: list[Block] = []
    between = None
    for piece in pieces:
        if piece not in wanted:
            between = between or (None if piece.line in row_lines else piece)
            continue
        if not blocks or between or piece.line - blocks[-1].rows[-1].last_line > spacing:
            blocks.append(Block([], between if blocks else None))
        blocks[-1].rows.append(piece)
        between = None
    return blocks


def _without_words(blocks: list[Block]) -> list[Piece]:
    """The rows that remain. In other text, a word such as "So" or "Si" is no map by itself."""
    others = [block for block in blocks if not _is_words(block.rows)]
    if not others:
        word = next((row for b in blocks if b.has_start for row in b.rows), blocks[0].rows[0])
        raise MapError(
            f"the input has no map: '{printable(word.text[:40])}', on line {word.line}, is only a "
            "word among other text. If it is a map, put it in a file by itself"
        )
    shapes = {block.rows[0].shape for block in others}
    has_start = any(block.has_start for block in others)

    def may_be_rows(words: Block) -> bool:
        return not words.has_start or not has_start and words.rows[0].shape in shapes

    return [row for b in blocks if not _is_words(b.rows) or may_be_rows(b) for row in b.rows]


def _is_words(rows: list[Piece]) -> bool:
    """The smallest maze, FS over LJ, is all letters too."""
    if not rows[1:] and _SHORT_OR_LETTERED.fullmatch(rows[0].text):
        return True
    is_words = all(_WORDS.fullmatch(row.text) for row in rows)
    return is_words and not (rows[1:] and all({*row.text.upper()} <= {*"FLJS "} for row in rows))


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


def _look_beside(blocks: list[Block], pieces: list[Piece], whole: dict[int, str]) -> None:
    """Look at the text on each block's own lines, and on the nearest line above and below."""
    index, rows = {piece: n for n, piece in enumerate(pieces)}, {r for b in blocks for r in b.rows}
    row_lines = {row.line for row in rows}
    for block in blocks:
        inside = pieces[index[block.rows[0]] : index[block.rows[-1]]]
        texts = [piece for piece in inside if piece not in rows]
        for way, edge in ((-1, block.rows[0]), (1, block.rows[-1])):
            near, at, lines = [], index[edge] + way, {edge.line}
            while 0 <= at < len(pieces) and pieces[at] not in rows:
                if len(lines := lines | {pieces[at].line}) > 2:
                    break
                near.append(pieces[at])
                at += way
            if near and (row := row_within(near[0], block.rows, way < 0)):
                block.rows.insert(0 if way < 0 else len(block.rows), row)
                rows.add(near.pop(0))
                row_lines.add(row.line)
            texts += near
        # A stray quote or bracket may have cut a row into pieces that are each too short for one.
        beyond = {text.line for text in texts if text.line in whole} - row_lines
        texts += [Piece(n, 1, whole[n], False).part(0, len(whole[n])) for n in sorted(beyond)]
        try:
            refuse_if_a_row(texts, block.rows)
        except MapError as error:
            block.doubt = error


def skipped(lines: list[tuple[int, str]], first_row: int) -> list[str]:
    notes = []
    for _, group in groupby(enumerate(lines), lambda pair: pair[1][0] - pair[0]):
        (first, text), *rest = (line for _, line in group)
        what = "a title" if first < first_row else "text"
        where = span(first, rest[-1][0] if rest else first)
        notes.append(f"skipped {where} as {what}: {printable(text.strip()[:60])}")
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES - 1 :] = [f"skipped text in {len(notes) - _MOST_NOTES + 1} more places"]
    return notes
