"""Exact counts from a proven fraction, at any distance, without listing a period's remainders."""

from collections import Counter
from math import comb, lcm
from operator import add, index

from tilewalk.core.progress import Meter
from tilewalk.series.cyclotomic import binomials_of, divisors, with_binomials

_BYTES_A_TERM = 120


class RationalSeries:
    """The series of `numerator` over the cyclotomic polynomials of these `orders`."""

    def __init__(self, numerator: tuple[int, ...], orders: tuple[int, ...]) -> None:
        self.numerator, self.orders = numerator, orders
        self._periods: list[int] = []  # The denominator divides the product of their 1 - x^p.
        left = Counter(orders)
        while left:
            self._periods.append(max(left))
            left -= Counter(divisors(max(left)))
        powers = Counter(self._periods)
        powers.subtract(binomials_of(Counter(orders)))
        self._top = with_binomials([*numerator] + [0] * sum(self._periods), powers)

    def terms(self, count: int, max_memory: int) -> list[int]:
        if (count := index(count)) < 0:
            raise ValueError("the number of terms cannot be negative")
        Meter(None, max_memory).hold("this many terms", _BYTES_A_TERM * count)
        padded = self._top[:count] + [0] * (count - len(self._top))
        return with_binomials(
            padded, {p: -k for p, k in Counter(self._periods).items()}, trim=False
        )

    def at(self, n: int) -> int:
        return self._far(n, [])

    def within(self, n: int) -> int:
        return self._far(n, [1])

    def _far(self, n: int, more: list[int]) -> int:
        """Past the numerator, the terms one whole period apart are the values of a polynomial.

        Its degree is less than the most times that any factor repeats, so a few of them fix it.
        """
        periods, period = self._periods + more, lcm(*self._periods)
        count = max(Counter([*self.orders, *more]).values(), default=0)
        turns, first = divmod(n - len(self._top), period)
        if turns <= count:
            return coefficient(self._top, periods, n)
        indexes = range(first + len(self._top), n, period)[:count]
        values, total = [coefficient(self._top, periods, at) for at in indexes], 0
        for k in range(count):  # Newton's forward differences.
            total += comb(turns, k) * values[0]
            values = [after - before for before, after in zip(values, values[1:], strict=False)]
        return total


def coefficient(top: list[int], periods: list[int], n: int) -> int:
    """The coefficient of x^n in top / prod(1 - x^p), by halving n (Bostan and Mori).

    Multiplying above and below by 1 + x^p for each odd p leaves only even powers below. So only the
    terms above with the parity of n matter, and x^2 can be renamed x.

    >>> [coefficient([1, 1], [1, 3], n) for n in range(8)]
    [1, 2, 2, 3, 4, 4, 5, 6]
    """
    while n and top:
        for period in periods:
            if period % 2:
                top = [*map(add, top + [0] * period, [0] * period + top)]
        top, n = top[n % 2 : n + 1 : 2], n // 2
        periods = [period if period % 2 else period // 2 for period in periods]
    return top[0] if top else 0
