"""From text as people save it to clean rows, or to a message that says where it goes wrong.

Only a file that is not clean already comes this way.
"""

import re
from collections import Counter
from itertools import islice

from tilewalk.core.errors import MapError
from tilewalk.core.limits import check_tiles
from tilewalk.output.text import Alarm, printable
from tilewalk.puzzles.maps.alphabets import GARDEN, MAZE, Alphabet
from tilewalk.puzzles.maps.blocks import Block, find_blocks, span


def tidied(text: str, joined: bool) -> list["Tidied"]:
    """One for each block with a start. With `joined`, or with at most one start, all are one."""
    blocks, notes = find_blocks(text)
    if joined or sum(block.has_start for block in blocks) < 2:
        return [Tidied(blocks, notes)]
    maps: list[list[Block]] = []
    for block in blocks:
        continues = maps and not block.between and block.rows[0].shape == maps[-1][0].rows[0].shape
        if continues and not (block.has_start and any(b.has_start for b in maps[-1])):
            maps[-1].append(block)
        else:
            maps.append([block])
    return [Tidied(each, notes) for each in maps]


class Tidied:
    """The rows of one map, with the places that they came from."""

    def __init__(self, blocks: list[Block], notes: list[str]) -> None:
        self._blocks, self.notes = blocks, [*notes]
        self._pieces = [row for block in blocks for row in block.rows]
        self.lines = span(self._pieces[0].line, self._pieces[-1].last_line)
        spaced = all(len(word) == 1 for piece in self._pieces for word in piece.text.split())
        self._rows = ["".join(p.text.split()) if spaced else p.text for p in self._pieces]
        check_tiles(sum(map(len, self._rows)))

    def place(self, row: int, col: int) -> str:
        """Where a tile stands in the source."""
        piece = self._pieces[row]
        if len(piece.text) != len(self._rows[row]):
            col = next(islice(re.finditer(r"\S", piece.text), col, None)).start()
        return "line {}, column {}".format(*piece.spot(col))

    def likely_alphabet(self) -> Alphabet:
        """A map of plots and a start alone is a garden: as a maze it could have no loop."""
        sample = Counter("".join(self._rows)[:1_000_000])
        pipes = sum(n for char, n in sample.items() if MAZE.spellings.get(char, ".") not in ".S")
        return MAZE if pipes > sample["#"] else GARDEN

    def cells(self, alphabet: Alphabet) -> bytes:
        """The clean text: equal rows of the alphabet's own tiles, each with a line feed."""
        self._refuse_strangers(alphabet)
        self._join()
        self._refuse_ragged()
        for block in self._blocks:
            if block.doubt:
                raise block.doubt
        if len({piece.column for piece in self._pieces if not piece.cut}) > 1:
            self.notes.append(Alarm("the rows are indented unevenly; they were read as lined up"))
        text = "\n".join(self._rows) + "\n"
        for alias, tile in alphabet.spellings.items():
            text = text if alias == tile else text.replace(alias, tile)
        return text.encode()

    def _join(self) -> None:
        for block in self._blocks[1:]:
            if text := block.between:
                raise MapError(
                    f"line {text.line}, column {text.column}: '{printable(text.text[:40])}' stands "
                    "between rows; mend it if it is a row, or else keep one map in the file"
                )
        if len(self._blocks) > 1:
            where = ", ".join(block.lines for block in self._blocks[:4])
            more = " and more" if len(self._blocks) > 4 else ""
            self.notes.append(
                Alarm(f"{len(self._blocks)} blocks ({where}{more}) were joined into one map")
            )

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
                f"{cause}this looks like a {other.noun}",
                keyword=f", so try the class {other.noun.split()[-1].title()}",
                flag=f", so try `tilewalk {other.command}`",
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
