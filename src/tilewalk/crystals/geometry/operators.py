"""Symmetry operators, and their text, such as -y,x,z+1/4.

Every entry is a multiple of 1/24, the least denominator that serves all the usual settings.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from operator import mul

Operator = tuple[tuple[float, ...], ...]  # For each coordinate, its factors and then a constant.

_SCALE = 24
_ROUNDING = 0.05  # The tolerance for a decimal such as 0.333, in 24ths.
_TERM = re.compile(
    r"([-+]?)(?:(\d{1,6}(?:\.\d*)?|\.\d+)(?:/([1-9]\d?))?)?(?:\*?([xyzabc])(?:/([1-9]\d?))?)?"
)


def identity(dimension: int) -> Operator:
    return tuple(tuple(int(j == k) for j in range(dimension + 1)) for k in range(dimension))


def image(operator: Operator, position: Sequence[float]) -> tuple[float, ...]:
    return tuple([sum(map(mul, row, position), row[-1]) for row in operator])


def product(later: Operator, first: Operator) -> Operator:
    """The composition of two operators, modulo the lattice translations."""
    *factors, constants = zip(*first, strict=True)
    return tuple(
        [
            (
                *[round(_SCALE * sum(map(mul, row, column))) / _SCALE for column in factors],
                round(_SCALE * constant) % _SCALE / _SCALE,
            )
            for row, constant in zip(later, image(later, constants), strict=True)
        ]
    )


def wrapped(operator: Operator) -> Operator:
    return tuple([(*row[:-1], round(_SCALE * row[-1]) % _SCALE / _SCALE) for row in operator])


def operator_of(triplet: str) -> Operator | None:
    """Parse a coordinate triplet, or give None unless its determinant is 1 or -1.

    >>> operator_of("-Y, 0.5+x, z-1/4"), operator_of("x,x,z")
    (((0.0, -1.0, 0.0, 0.0), (1.0, 0.0, 0.0, 0.5), (0.0, 0.0, 1.0, -0.25)), None)
    """
    texts = triplet.lower().split(",")
    if len(texts) != 3 or len(rows := tuple(filter(None, map(_row, texts)))) != 3:
        return None
    a, b, c = rows
    volume = sum(
        [
            a[k] * (b[(k + 1) % 3] * c[(k + 2) % 3] - b[(k + 2) % 3] * c[(k + 1) % 3])
            for k in range(3)
        ]
    )
    return rows if abs(abs(volume) - 1) < 1e-9 else None


@lru_cache(1000)
def _row(text: str) -> tuple[float, ...] | None:
    row = [0] * 4
    if re.search(r"[\d.][\s_]+[\d.]", text):
        return None
    for term in re.split(r"(?<=.)(?=[-+])", re.sub(r"[\s_]", "", text)):
        if not (found := _TERM.fullmatch(term)) or not (found[2] or found[4]):
            return None
        sign, number, below, axis, also_below = found.groups()
        parts = _SCALE * float(sign + (number or "1")) / int(below or 1) / int(also_below or 1)
        if abs(parts - round(parts)) > _ROUNDING:
            return None
        row["xyzabc".index(axis) % 3 if axis else 3] += round(parts)
    return tuple([parts / _SCALE for parts in row])


def triplet_of(operator: Operator) -> str:
    """
    >>> triplet_of(((0, -1, 0, 0), (1, -1, 0, 0), (0, 0, 1, 1 / 3)))
    '-y,x-y,z+1/3'
    """
    rows = []
    for row in operator:
        shares = zip((Fraction(round(_SCALE * x), _SCALE) for x in row), "xyz1", strict=True)
        text = "+".join(f"{share}*{axis}" for share, axis in shares if share)
        rows.append(re.sub(r"\*1|(?<![\d/])1\*(?=[xyz])", "", text).replace("+-", "-"))
    return ",".join(rows)
