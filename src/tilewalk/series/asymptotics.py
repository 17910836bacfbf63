"""A growth law far from the start: its fastest directions, and the polynomial that it follows."""

from __future__ import annotations

from tilewalk.core.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from fractions import Fraction


def polynomial_through(n: int, step: int, values: Sequence[int | Fraction]) -> list[Fraction]:
    """The falling coefficients of the polynomial with these values at n, n + step and so on.

    It is Newton's form by divided differences, multiplied out.

    >>> [*map(int, polynomial_through(1, 2, [2, 28, 126, 344]))]
    [1, 0, 0, 1]
    """
    from fractions import Fraction

    if len(values) == 1:
        return [Fraction(values[0])]
    slopes = [Fraction(value - values[0], k * step) for k, value in enumerate(values) if k]
    inner = polynomial_through(n + step, step, slopes)
    return [
        x - n * y for x, y in zip([*inner, Fraction(values[0])], [Fraction(0), *inner], strict=True)
    ]


class Ray(Record):
    """A fastest direction: far from the start, going `copies` further takes `steps` more."""

    copies: tuple[int, ...]
    steps: int
