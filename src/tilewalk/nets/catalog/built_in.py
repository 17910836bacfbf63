"""The nets that can be asked for by name.

Each is built from its geometry: repeat a few points over a lattice, and join the nearest pairs.
"""

import re
from itertools import product
from math import dist
from operator import mul, sub

from tilewalk.core.errors import MapError
from tilewalk.crystals.net_data import Edge, NetData, net_of
from tilewalk.nets.catalog.crystals import CRYSTALS, crystal
from tilewalk.nets.catalog.tilings import TILINGS, tiling
from tilewalk.periodic.names import synonyms

NAMES = {symbol: entry[0] for table in (TILINGS, CRYSTALS) for symbol, entry in table.items()}


def symbol_of(name: str) -> str | None:
    words = re.sub(r"[\s_-]+", " ", name.lower().replace("é", "e")).strip()
    words = words.removesuffix(" tiling").removesuffix(" net").replace("centered", "centred")
    return next((symbol for symbol, names in NAMES.items() if words in (symbol, *names)), None)


def built_in(name: str) -> NetData:
    if not (symbol := symbol_of(name)):
        if names := synonyms(name) or synonyms(name.upper()):
            raise MapError(
                f"{' or '.join(names)} is a known net, but only its name and key are built in, and "
                "not its graph. Read that from a CIF, or from an archive such as RCSR's",
                keyword=f", as in Net.read('rcsr.arc', name={names[0]!r})",
                flag=f", as in `tilewalk net rcsr.arc --name={names[0]}`",
            )
        known = ", ".join(f"{symbol} ({names[0]})" for symbol, names in NAMES.items())
        raise MapError(f"no built-in net is named {name!r}; choose from {known}")
    sides, points = geometry = tiling(symbol) if symbol in TILINGS else crystal(symbol)
    cells = {
        shift: [sum(map(mul, shift, column)) for column in zip(*sides, strict=True)]
        for shift in product(range(-2, 3), repeat=len(sides))
    }
    lengths: dict[Edge, float] = {
        (a, b, *shift): dist(cell, [*map(sub, points[a], points[b])])
        for a, b in product(points, repeat=2)
        for shift, cell in cells.items()
    }
    bond = min(filter(None, lengths.values()))
    edges = [edge for edge, length in lengths.items() if 0 < length < 1.01 * bond]
    return net_of(symbol, edges, geometry=geometry)
