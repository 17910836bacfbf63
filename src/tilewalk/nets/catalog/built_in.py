"""The nets that can be asked for by name: the 11 uniform tilings, and nine nets in space.

Each is built from its geometry: repeat a few points over a lattice, and join the nearest pairs.
"""

import re
from cmath import pi, rect
from itertools import product
from math import dist, radians, sin
from operator import mul, sub

from tilewalk.core.errors import MapError
from tilewalk.crystals.net_data import Edge, Geometry, NetData, Point, net_of
from tilewalk.periodic.names import synonyms

_ROOT_2, _ROOT_3 = 2**0.5, 3**0.5
_SIXTH, _QUARTER = rect(1, pi / 3), 1j

# By RCSR symbol: other names; the polygon's corners, and the first one's angle; one side of the
# cell, and the factor that gives the other.
TILINGS = {
    "hxl": (("triangular", "3.3.3.3.3.3", "3^6"), 2, 0, 1, _SIXTH),
    "sql": (("square", "4.4.4.4", "4^4"), 2, 0, 1, _QUARTER),
    "hcb": (("honeycomb", "hexagonal", "6.6.6", "6^3"), 6, 30, _ROOT_3, _SIXTH),
    "kgm": (("kagome", "trihexagonal", "3.6.3.6"), 6, 0, 2, _SIXTH),
    "htb": (("rhombitrihexagonal", "3.4.6.4"), 6, 30, 1 + _ROOT_3, _SIXTH),
    "fsz": (
        ("snub hexagonal", "snub trihexagonal", "3.3.3.3.6", "3^4.6"),
        6,
        0,
        2 + _SIXTH,
        _SIXTH,
    ),
    "hca": (("truncated hexagonal", "3.12.12", "3.12^2"), 12, 15, 2 + _ROOT_3, _SIXTH),
    "fxt": (("truncated trihexagonal", "4.6.12"), 12, 15, 3 + _ROOT_3, _SIXTH),
    "fes": (("truncated square", "4.8.8", "4.8^2"), 8, 22.5, 1 + _ROOT_2, _QUARTER),
    "tts": (("snub square", "3.3.4.3.4", "3^2.4.3.4"), 4, 60, (1 + _ROOT_3) / _ROOT_2, _QUARTER),
    "cem": (("elongated triangular", "3.3.3.4.4", "3^3.4^2"), 4, 45, 1, _SIXTH + 1j),
}
_CUBIC = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
_BODY = ((-4, 4, 4), (4, -4, 4), (4, 4, -4))  # In a cube of side 8.
_FACE = ((0, 2, 2), (2, 0, 2), (2, 2, 0))  # In a cube of side 4.
_PRISM = ((2, 0, 0), (-1, _ROOT_3, 0))  # A hexagonal cell, but for its height.
_BOND = 1.5**0.5  # Of lonsdaleite in that cell.

# By RCSR symbol: other names, the cell's three sides, and the points.
CRYSTALS: dict[str, tuple[tuple[str, ...], tuple[Point, ...], list[Point]]] = {
    "pcu": (("primitive cubic", "simple cubic", "cubic", "sc"), _CUBIC, [(0, 0, 0)]),
    "bcu": (("body centred cubic", "bcc"), _BODY, [(0, 0, 0)]),
    "fcu": (("face centred cubic", "fcc"), _FACE, [(0, 0, 0)]),
    "dia": (("diamond",), _FACE, [(0, 0, 0), (1, 1, 1)]),
    "lon": (
        ("lonsdaleite", "hexagonal diamond", "wurtzite"),
        (*_PRISM, (0, 0, 8 * _BOND / 3)),
        [
            (0, 0, 0),
            (0, 0, _BOND),
            (0, 2 / _ROOT_3, 4 * _BOND / 3),
            (0, 2 / _ROOT_3, 7 * _BOND / 3),
        ],
    ),
    "srs": (
        ("laves graph", "laves", "srsi2"),
        _BODY,
        [(1, 1, 1), (3, -1, -3), (-1, -3, 3), (-3, 3, -1)],
    ),
    "nbo": (("niobium oxide", "niobium monoxide"), _BODY, [(4, 0, 0), (0, 4, 0), (0, 0, 4)]),
    "qtz": (
        ("quartz",),
        (*_PRISM, (0, 0, 2.1)),
        [(1, 0, 0), (0.5, _ROOT_3 / 2, 0.7), (-0.5, _ROOT_3 / 2, 1.4)],
    ),
    "sod": (
        ("sodalite",),
        _BODY,
        [(2, 0, 4), (-2, 0, 4), (4, 2, 0), (4, -2, 0), (0, 4, 2), (0, 4, -2)],
    ),
}
NAMES = {symbol: entry[0] for table in (TILINGS, CRYSTALS) for symbol, entry in table.items()}


def tiling(symbol: str) -> Geometry:
    """Its vertices are the corners of one polygon of unit side, repeated over a lattice."""
    _, corners, angle, one, turn = TILINGS[symbol]
    cells = {(x, y): x * one + y * one * turn for x, y in product(range(-2, 3), repeat=2)}
    points: dict[str, complex] = {}
    for k in range(corners):
        point = rect(0.5 / sin(pi / corners), radians(angle) + 2 * pi * k / corners)
        if all(
            abs(point - other - cell) > 0.1 for other in points.values() for cell in cells.values()
        ):
            points[str(len(points) + 1)] = point
    sides = [(z.real, -z.imag) for z in (one, one * turn)]
    return sides, {name: (z.real, -z.imag) for name, z in points.items()}


def crystal(symbol: str) -> Geometry:
    _, sides, points = CRYSTALS[symbol]
    return sides, {str(n): point for n, point in enumerate(points, 1)}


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
