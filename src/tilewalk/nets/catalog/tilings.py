"""The eleven tilings by regular polygons whose vertices are all alike.

Their vertices are the corners of one polygon of unit side, which is repeated over a lattice.
"""

from cmath import pi, rect
from itertools import product
from math import radians, sin

from tilewalk.crystals.net_data import Geometry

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


def tiling(symbol: str) -> Geometry:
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
