"""The nets that can be asked for by name."""

import re

from tilewalk.core.errors import MapError
from tilewalk.nets.crystals import CRYSTALS, crystal
from tilewalk.nets.graph import Graph
from tilewalk.nets.uniform import TILINGS, uniform

NAMES = {symbol: entry[0] for table in (TILINGS, CRYSTALS) for symbol, entry in table.items()}


def symbol_of(name: str) -> str | None:
    words = re.sub(r"[\s_-]+", " ", name.lower().replace("é", "e")).strip()
    words = words.removesuffix(" tiling").removesuffix(" net").replace("centered", "centred")
    return next((symbol for symbol, names in NAMES.items() if words in (symbol, *names)), None)


def built_in(name: str) -> Graph:
    if not (symbol := symbol_of(name)):
        known = ", ".join(f"{symbol} ({names[0]})" for symbol, names in NAMES.items())
        raise MapError(f"no built-in net is named {name!r}; choose from {known}")
    return uniform(symbol) if symbol in TILINGS else crystal(symbol)
