"""What the readers of crystals take from gemmi, for a browser, in which it does not run.

PyCifRW scans a CIF, and `web/tables.py` has written down gemmi's groups and elements.
"""

import json
import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from CifFile.yapps3_compiled_rt import YappsSyntaxError
from CifFile.YappsStarParser_1_1 import StarParserScanner

from playground.work import BeyondThePage
from tilewalk.crystals.geometry import source
from tilewalk.crystals.geometry.source import BadSyntax, Item, Setting, Source
from tilewalk.output.text import printable

_ANYWHERE = "data_heading LBLOCK STOP GLOBAL save_heading save_end data_name END".split()
_ANYWHERE += ["data_value_1", "start_sc_line"]
_IN_A_TEXT = ["sc_line_of_text", "end_sc_line"]


def spelling(symbol: str) -> str:
    """gemmi minds no spaces or capitals in a symbol, and reads one character after a colon."""
    name, colon, setting = "".join(symbol.lower().split()).partition(":")
    return name + colon + setting[:1]


def install() -> None:
    """The tables stand beside this file, in the site that was built."""
    source.SOURCE = PageSource(json.loads(Path(__file__).with_name("tables.json").read_bytes()))


class PageSource(Source):
    def __init__(self, tables: dict[str, Any]) -> None:
        self._tables = tables

    def setting(self, symbol: str, is_rhombohedral: bool) -> Setting | None:
        numbers = self._tables["symbols"].get(spelling(symbol))
        return numbers and Setting(*self._tables["settings"][numbers[is_rhombohedral]])

    def settings(self, number: int) -> list[Setting]:
        tabled = self._tables["settings"][: self._tables["tabled"]]
        return [Setting(*each) for each in tabled if each[1] == number]

    def hall(self, symbol: str) -> Sequence[str]:
        words = symbol.lower().replace("_", " ").split()
        if (number := self._tables["halls"].get(" ".join(words))) is None:
            raise BeyondThePage(f"the page does not know the Hall symbol {printable(symbol[:30])}")
        return Setting(*self._tables["settings"][number]).triplets

    def element(self, symbol: str) -> tuple[float, bool] | None:
        facts = self._tables["elements"].get(symbol)
        return facts and (facts[0], facts[1])

    def blocks(self, text: bytes) -> list[tuple[str, list[Item]]]:
        blocks: list[tuple[str, list[Item]]] = []
        named = re.sub(r"(?im)^[ \t]*data_(?=\s)", "data_?", text.decode())  # PyCifRW needs a name.
        tokens, is_framed = _tokens(named), False
        line, kind, word = next(tokens)
        while kind != "END":
            first, is_loop, tags, values = line, kind == "LBLOCK", [], list[str]()
            if kind == "data_heading":
                blocks.append((word[5:].removeprefix("?"), []))
            elif not blocks or kind == "value":
                raise BadSyntax(line, "expected a tag" if blocks else "expected data_")
            elif kind == "data_name":
                tags.append(word)
            is_framed = kind == "save_heading" or is_framed and kind != "save_end"
            line, kind, word = next(tokens)
            while is_loop and kind == "data_name":
                tags.append(word)
                line, kind, word = next(tokens)
            while tags and kind == "value" and (is_loop or not values):
                values.append(word)
                line, kind, word = next(tokens)
            if is_loop and (not tags or len(values) % len(tags)):
                raise BadSyntax(first, "Wrong number of values in this loop", is_short=True)
            if tags and not is_framed:
                values = values if is_loop else values or [""]
                column = partial(_column, values, len(tags))
                blocks[-1][1].append(Item(first, tags, len(values) // len(tags), column))
        return blocks


def _column(values: list[str], width: int, column: int) -> list[str]:
    return values[column::width]


def _tokens(text: str) -> Iterator[tuple[int, str, str]]:
    """Each one's line, kind and text. A value has lost its quotes, and is empty if unknown."""
    scanner, line, counted = StarParserScanner(text), 1, 0

    def scan(kinds: list[str]) -> tuple[int, int, str, str]:
        scanner.tokens, scanner.restrictions = [], []
        token: tuple[int, int, str, str] = scanner.token(0, kinds)
        return token

    while True:
        try:
            start, _, kind, word = scan(_ANYWHERE)
            line, counted = line + text.count("\n", counted, start), start
            if kind == "start_sc_line":
                while scan(_IN_A_TEXT)[2] != "end_sc_line":
                    pass
                yield line + 1, "value", text[start + 2 : scanner.pos - 2]
            elif kind == "data_value_1":
                yield (
                    line,
                    "value",
                    word[1:-1] if word[0] in "'\"" else word * (word not in ("?", ".")),
                )
            else:
                yield line, kind, word
        except YappsSyntaxError as error:
            line += text.count("\n", counted, scanner.pos)
            raise BeyondThePage(
                f"line {line}: this is not valid in a CIF, or the file is cut short. The command "
                "is less strict than the page, and may read it"
            ) from error
