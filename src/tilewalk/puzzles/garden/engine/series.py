"""The vertices at each distance as a sum of rational series, and exact counts from it.

A core patch stands for itself, for a line of patches p steps apart, or for a quarter plane of
patches p and q apart. So the series is a sum of terms H(x) / (1 - x^p)(1 - x^q) with no, one or
two factors, where H counts vertices by distance. The coefficient of x^N in that sum over 1 - x^2
counts the vertices at distances N, N - 2, N - 4 and so on. Every other count follows from that one.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from math import gcd
from operator import add, index

from tilewalk.core.progress import Meter

_BYTES_A_TERM = 120


class Term:
    """x^first * H(x) over a factor 1 - x^p for each period p."""

    def __init__(self, periods: tuple[int, ...], first: int, sums: Sequence[int]) -> None:
        """`sums` is H(x) / (1 - x^2), to two terms past H, from where it alternates for good."""
        self.periods = periods
        self.first = first
        self.degree = first + len(sums) - 3
        self._sums = sums

    @classmethod
    def of_counts(cls, periods: tuple[int, ...], counts: Sequence[int]) -> Term:
        """Make a term from the coefficients of H."""
        sums = [*counts, 0, 0]
        sums[::2], sums[1::2] = accumulate(sums[::2]), accumulate(sums[1::2])
        return cls(periods, 0, sums)

    def count(self, steps: int) -> int:
        """The coefficient of x^steps in this term over 1 - x^2. Costs O(len(H) + log steps)."""
        sums, n = self._sums, steps - self.first
        size = len(sums) - 2
        # Patches that start `size` or more steps before the end are full, of one parity or other.
        total = sum(sums[size + k] * _ways_by_twos(n - size - k, self.periods) for k in (0, 1))
        stride = gcd(*self.periods)
        if not stride:
            return total + (sums[n] if 0 <= n < size else 0)
        partial = sums[n % stride : max(0, min(size, n + 1)) : stride]
        if len(self.periods) == 1:
            return total + sum(partial)
        # i*p + j*q = m, for coprime p and q, fixes i modulo q. Adding p*q to m adds one solution,
        # so the loop needs no large numbers, however many the steps.
        p, q = (period // stride for period in self.periods)
        inverse, (wholes, top) = pow(p, -1, q), divmod(n // stride, p * q)
        rests = zip(range(top, top - len(partial), -1), partial, strict=True)
        more = sum(plots * ((m - m * inverse % q * p) // (p * q)) for m, plots in rests)
        return total + (wholes + 1) * sum(partial) + more

    def expand(self, length: int) -> list[int]:
        """The term's first coefficients."""
        sums = self._sums[: max(0, length - self.first)]
        series = [0] * min(self.first, length)
        series += [total - (sums[k - 2] if k > 1 else 0) for k, total in enumerate(sums)]
        series += [0] * (length - len(series))
        for period in self.periods:
            for residue in range(min(period, length)):
                series[residue::period] = accumulate(series[residue::period])
        return series


def first_terms(series: Sequence[Term], count: int, max_memory: int) -> list[int]:
    if (count := index(count)) < 0:
        raise ValueError("the number of terms cannot be negative")
    Meter(None, max_memory).hold("this many terms", _BYTES_A_TERM * count)
    sequence = [0] * count
    for term in series:
        sequence = list(map(add, sequence, term.expand(count)))
    return sequence


def _ways_by_twos(n: int, periods: tuple[int, ...]) -> int:
    """In how many ways n is a sum of twos and periods: x^n in 1 / (1 - x^2) prod(1 - x^p)."""
    rests = [n]
    for period in periods:  # Take each period once or not at all; then only pairs remain.
        rests += [rest - period for rest in rests]
    return sum(_under(rest // 2, periods) for rest in rests if rest >= 0 and rest % 2 == 0)


def _under(n: int, periods: tuple[int, ...]) -> int:
    """How many sums of multiples of the periods are at most n."""
    if len(periods) < 2:
        return n // periods[0] + 1 if periods else 1
    p, q = periods
    lines = n // p + 1
    return lines + floor_sum(lines, q, p, n % p)


def floor_sum(n: int, m: int, a: int, b: int) -> int:
    """The sum of (a*i + b) // m for 0 <= i < n, with a, b >= 0 and m > 0, in O(log m) steps.

    It counts the lattice points under a line. Take out the whole multiples of m, and count what is
    left by rows in place of columns, which swaps a and m as in Euclid's algorithm.

    >>> floor_sum(5, 3, 7, 2) == sum((7 * i + 2) // 3 for i in range(5))
    True
    """
    total = 0
    while n:
        total += a // m * (n * (n - 1) // 2) + b // m * n
        a %= m
        n, b = divmod(a * n + b % m, m)
        m, a = a, m
    return total
