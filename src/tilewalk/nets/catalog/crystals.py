"""Nine of the commonest nets in space, as points in their primitive cells."""

from tilewalk.crystals.net_data import Geometry, Point

_ROOT_3 = 3**0.5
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


def crystal(symbol: str) -> Geometry:
    _, sides, points = CRYSTALS[symbol]
    return sides, {str(n): point for n, point in enumerate(points, 1)}
