"""A growth law far from the start: its fastest directions, and the polynomial that it follows."""

from __future__ import annotations

from tilewalk.core.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from fractions import Fraction


def quadratic_through(
    n: int, step: int, values: Sequence[int]
) -> tuple[Fraction, Fraction, Fraction]:
    """The a, b and c of the polynomial with three values at n, n + step and n + 2 * step."""
    from fractions import Fraction

    f0, f1, f2 = values
    a = Fraction(f2 - 2 * f1 + f0, 2 * step * step)
    b = Fraction(f1 - f0, step) - a * (2 * n + step)
    return a, b, f0 - a * n * n - b * n


class Ray(Record):
    """A fastest direction: far from the start, going `copies` further takes `steps` more."""

    copies: tuple[int, ...]
    steps: int
