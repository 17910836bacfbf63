"""The operators of plane groups and space groups."""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations_with_replacement

from tilewalk.core.errors import LimitError
from tilewalk.crystals.geometry import source
from tilewalk.crystals.geometry.lattice import Lattice
from tilewalk.crystals.geometry.operators import (
    Operator,
    identity,
    image,
    operator_of,
    product,
    wrapped,
)

_MOST_IMAGES = 200_000  # The asymmetric unit's sites, times the operators.
_MISFIT = 0.02  # The relative tolerance for an operator to count as an isometry.

_HALF_TURN, _QUARTER_TURN = ((-1, 0, 0), (0, -1, 0)), ((0, -1, 0), (1, 0, 0))
_THIRD_TURN, _SIXTH_TURN = ((0, -1, 0), (1, -1, 0)), ((1, -1, 0), (1, 0, 0))
_MIRROR, _GLIDE = ((-1, 0, 0), (0, 1, 0)), ((-1, 0, 0.5), (0, 1, 0.5))
_CENTRING, _SWAP = ((1, 0, 0.5), (0, 1, 0.5)), ((0, 1, 0), (1, 0, 0))
# Generators, in the settings of the International Tables. Short symbols follow the full ones.
_PLANE_GROUPS: dict[str, tuple[Operator, ...]] = {
    "p1": (),
    "p2": (_HALF_TURN,),
    "pm": (_MIRROR,),
    "pg": (((-1, 0, 0), (0, 1, 0.5)),),
    "cm": (_MIRROR, _CENTRING),
    "p2mm pmm": (_HALF_TURN, _MIRROR),
    "p2mg pmg": (_HALF_TURN, ((-1, 0, 0.5), (0, 1, 0))),
    "p2gg pgg": (_HALF_TURN, _GLIDE),
    "c2mm cmm": (_HALF_TURN, _MIRROR, _CENTRING),
    "p4": (_QUARTER_TURN,),
    "p4mm p4m": (_QUARTER_TURN, _MIRROR),
    "p4gm p4g": (_QUARTER_TURN, _GLIDE),
    "p3": (_THIRD_TURN,),
    "p3m1": (_THIRD_TURN, ((0, -1, 0), (-1, 0, 0))),
    "p31m": (_THIRD_TURN, _SWAP),
    "p6": (_SIXTH_TURN,),
    "p6mm p6m": (_SIXTH_TURN, _SWAP),
}


def plane_group(symbol: str) -> list[Operator] | None:
    """
    >>> len(plane_group("p6mm")), len(plane_group("cmm")), plane_group("p5")
    (12, 8, None)
    """
    for symbols, generators in _PLANE_GROUPS.items():
        if symbol in symbols.split():
            group = [identity(2)]
            for known in group:
                group += {product(each, known) for each in generators} - {*group}
            return group
    return None


def space_groups(symbol: str, alpha: float = 90, gamma: float = 120) -> list[source.Setting]:
    """The setting that a symbol names, if any; or both origins, in order, if it leaves that open.

    The cell's angles tell rhombohedral axes from hexagonal ones.
    """
    find, is_rhombohedral = source.SOURCE.setting, gamma < 1.125 * alpha
    if not (symbol := symbol.replace("_", ""))[:1].isalpha():
        return []
    if origin := {"s": ":1", "z": ":2"}.get(symbol[-1].lower()):  # As the ICSD writes them.
        symbol = symbol[:-1].rstrip(" :") + origin
    if not (first := find(symbol, is_rhombohedral) or find(_short(symbol), is_rhombohedral)):
        return []
    is_open = first.symbol.endswith(":1") and ":" not in symbol
    return (
        [first, second] if is_open and (second := find(first.symbol[:-1] + "2", False)) else [first]
    )


def _short(symbol: str) -> str:
    """A full Hermann-Mauguin symbol, without the rotations that the short one leaves out.

    >>> _short("F 4/m -3 2/m"), _short("P42/m21/n2/m"), _short("P 21/n 21/m 21/a")
    ('F m -3 m', 'P 42/m n m', 'P n m a')
    """
    name, colon, setting = symbol.partition(":")
    parts = re.findall(r"-\d|\d{1,2}/[a-z]|\d{1,2}|\S", name[1:])
    keeps_first = parts[:1] and parts[0][0] in "46" and parts[1:2] not in (["3"], ["-3"])
    short = [x if keeps_first and not n else x.rpartition("/")[2] for n, x in enumerate(parts)]
    return " ".join([name[0], *short]) + colon + setting


def operators_of(triplets: Iterable[str]) -> list[Operator]:
    """The identity comes first, so that a site's first copy is the site itself."""
    return [*dict.fromkeys([identity(3), *map(wrapped, filter(None, map(operator_of, triplets)))])]


def check_expansion(sites: int, operators: Sequence[Operator]) -> None:
    if sites * len(operators) > _MOST_IMAGES:
        raise LimitError(
            f"the sites and operators number {sites:,} and {len(operators):,}, "
            f"and their product may be at most {_MOST_IMAGES:,}"
        )


def keeps_lengths(operators: Sequence[Operator], lattice: Lattice) -> bool:
    """Whether every operator is an isometry of the cell, judged by its axes and diagonals."""
    axes = [row[:-1] for row in identity(len(lattice.sides))]
    origin = (0.0,) * len(axes)
    for factors in {tuple((*row[:-1], 0) for row in operator) for operator in operators}:
        for pair in combinations_with_replacement(axes, 2):
            vector = tuple(map(sum, zip(*pair, strict=True)))
            before, after = (lattice.distance(origin, x) for x in (vector, image(factors, vector)))
            if abs(after - before) > _MISFIT * before:
                return False
    return True
