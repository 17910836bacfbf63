"""Account for the text next to a map's rows, where one more row may be hiding.

A garden that has lost a row is still a garden, with another answer. So text there is skipped only
if it could not be a row. A row that plainly shares its line with code or a prompt is read, and
anything less plain is refused.
"""

import re
from itertools import accumulate

from tilewalk.core.errors import MapError
from tilewalk.output.text import printable
from tilewalk.puzzles.maps.pieces import PLAIN_TILES, Piece

_LONG = 12  # So many tiles together could be a part of a row, however wide the map is.
_OPENS_A_ROW = re.compile(r"(?:[=>(]|[:$%] |/\*+ )\s*$")  # As in `grid = `, `<code>` or `map: `.
_ENDS_A_ROW = re.compile(r"\s*(?:</|[;)\\]|\*/)|[^\s@]*@\S|PS |[A-Z]:\\|\S*[$%] ?$")  # Or a prompt.


def row_within(text: Piece, rows: list[Piece], above: bool) -> Piece | None:
    """The row that this text starts or ends with, if it plainly does. `rows` are the map's."""
    beside = rows[0 if above else -1]
    size, tiles = len(beside.text), _tiles_of(rows)
    split = len(text.text) - size if above else size
    if not 0 < split < len(text.text) or text.line != beside.line + (-1 if above else 1):
        return None
    head, tail = text.text[:split], text.text[split:]
    row = text.part(split, len(text.text)) if above else text.part(0, split)
    joined = (
        _OPENS_A_ROW.search(head) if above else tail[0] not in tiles and _ENDS_A_ROW.match(tail)
    )
    is_row = row.shape == beside.shape and {*"".join(row.text.split())} <= tiles
    return row if joined and is_row and _is_telling(row.text) else None


def refuse_if_a_row(texts: list[Piece], rows: list[Piece]) -> None:
    """Raise MapError if one of the texts could hold one more of these rows, even with slips in it.

    That takes a stretch about as long as a row, with some tiles, and no word or number. It has
    no space either, unless that stands between two tiles.
    """
    tiles, shape = _tiles_of(rows), rows[0].shape
    width = sum(shape)
    shortest = width if width < 4 else min(width - 1, _LONG)
    enough = width if width < 4 else min(max(2, width // 3), _LONG)
    words = "".join({*"abcdefghijklmnopqrstuvwxyz"} - tiles)
    tile = f"[{re.escape(''.join(tiles))}]"
    for text in texts:
        chars = re.sub(r"\s" if len(shape) > 1 else rf"(?<={tile})\s(?={tile})", "", text.text)
        if any(
            len(run) >= shortest and _most_tiles(run, width, tiles) >= enough and _is_telling(run)
            for run in re.split(rf"\s|[{words}]{{2,}}|[0-689]{{2,}}", chars)
        ):
            raise MapError(
                f"line {text.line}, column {text.column}: '{printable(text.text[:40])}' is next to "
                "the map and could hold one of its rows; mend that row and put it on a line by "
                "itself, or delete the text if it has none"
            )


def _most_tiles(run: str, width: int, tiles: set[str]) -> int:
    """The most tiles among any `width` characters in a row."""
    sums = [0, *accumulate(char in tiles for char in run)]
    return max(sums[min(at + width, len(run))] - sums[at] for at in range(len(run)))


def _tiles_of(rows: list[Piece]) -> set[str]:
    """A garden's or a maze's tiles, and any other spellings that these rows use."""
    used = {char for row in rows[:200] for char in row.text if not char.isspace()}
    return used | {*(".#S" if used <= {*".#SsOoIi"} else PLAIN_TILES.replace("#", ""))}


def _is_telling(tiles: str) -> bool:
    """A number or a rule of dashes is too common in other text, and changes no maze's answer."""
    return not re.fullmatch(r"[\d\s]+|[-\s]+", tiles)
