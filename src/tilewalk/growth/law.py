"""What the laws of gardens and nets share."""

from __future__ import annotations

from operator import add, index

from tilewalk.core.progress import Meter
from tilewalk.core.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from fractions import Fraction

    from tilewalk.growth.series import Term

_BYTES_A_TERM = 120


class Ray(Record):
    """A fastest direction: far from the start, going `copies` further takes `steps` more."""

    copies: tuple[int, int]
    steps: int


def first_terms(series: Sequence[Term], count: int, max_memory: int) -> list[int]:
    if (count := index(count)) < 0:
        raise ValueError("the number of terms cannot be negative")
    Meter(None, max_memory).hold("this many terms", _BYTES_A_TERM * count)
    sequence = [0] * count
    for term in series:
        sequence = list(map(add, sequence, term.expand(count)))
    return sequence


def quadratic_through(
    n: int, step: int, values: Sequence[int]
) -> tuple[Fraction, Fraction, Fraction]:
    """The a, b and c of the polynomial with three values at n, n + step and n + 2 * step."""
    from fractions import Fraction

    f0, f1, f2 = values
    a = Fraction(f2 - 2 * f1 + f0, 2 * step * step)
    b = Fraction(f1 - f0, step) - a * (2 * n + step)
    return a, b, f0 - a * n * n - b * n
