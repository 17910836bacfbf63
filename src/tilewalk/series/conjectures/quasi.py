"""Eventual quasi-polynomials: the one representation of every closed form and condition on n.

Each is an exact function of n with three proven bounds. From n = `start` on, it is a polynomial of
at most `degree` on each class of n modulo `period`. Each operation here derives its result's bounds
from those of its arguments, so the polynomials themselves are never needed.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial, reduce
from itertools import pairwise
from math import gcd, lcm

from tilewalk.core.errors import NumberError
from tilewalk.series.conjectures import numbers
from tilewalk.series.conjectures.limits import Budget, check_size
from tilewalk.series.conjectures.numbers import Number, Rational, rational


@dataclass(frozen=True)
class Quasi:
    """`at` takes any n >= 0. It may raise Undefined."""

    at: Callable[[int], Number]
    start: int = 0
    period: int = 1
    degree: int = 0

    def __post_init__(self) -> None:
        check_size("bound on n", self.start - 2)
        check_size("period", self.period)
        check_size("degree", self.degree)

    @property
    def is_constant(self) -> bool:
        return (self.start, self.period, self.degree) == (0, 1, 0)


def constant(value: Number) -> Quasi:
    return Quasi(lambda _: value)


def finite(values: Mapping[int, Number]) -> Quasi:
    """It is 0 at every other n."""
    return Quasi(lambda n: values.get(n, 0), max(values, default=0) + 1)


def residue_class(remainder: int, modulus: int) -> Quasi:
    """It is 1 on the class, and 0 off it."""
    return Quasi(lambda n: int(n % modulus == remainder), period=modulus)


IDENTITY = Quasi(lambda n: n, degree=1)


def pointwise(function: Callable[..., Number], parts: Sequence[Quasi], degree: int = 0) -> Quasi:
    """The caller knows the `degree`. It is 0 for any function of parts whose degree is 0."""
    functions = [part.at for part in parts]
    found = Quasi(
        lambda n: function(*[each(n) for each in functions]),
        max([part.start for part in parts], default=0),
        lcm(*[part.period for part in parts]),
        degree,
    )
    return constant(found.at(0)) if found.is_constant else found


def total(parts: Sequence[Quasi], budget: Budget) -> Quasi:
    plus = partial(numbers.plus, budget=budget)
    return pointwise(lambda *xs: reduce(plus, xs), parts, max([part.degree for part in parts]))


def product(parts: Sequence[Quasi], budget: Budget) -> Quasi:
    times = partial(numbers.times, budget=budget)
    return pointwise(lambda *xs: reduce(times, xs), parts, sum([part.degree for part in parts]))


def scaled(factor: Number, f: Quasi, budget: Budget) -> Quasi:
    return product([constant(factor), f], budget)


def difference(f: Quasi, g: Quasi, budget: Budget) -> Quasi:
    return total([f, scaled(-1, g, budget)], budget)


def _newton_forms(f: Quasi, budget: Budget) -> Iterator[tuple[int, list[Rational]]]:
    """For the first n of each class, the d such that f(n + k*period) = sum d[j]*binomial(k, j)."""
    budget.spend(100 + f.period * (f.degree + 1) ** 2)
    for first in range(f.start, f.start + f.period):
        values = [rational(f.at(first + k * f.period)) for k in range(f.degree + 1)]
        budget.spend(len(values) ** 2 * max(map(numbers.weight, values)) ** 2 // 2)
        leading = []
        while any(values):
            leading.append(values[0])
            values = [after - before for before, after in pairwise(values)]
        yield first, leading


def fractional_part(f: Quasi, budget: Budget) -> Quasi:
    """It is periodic, as binomial(k, j) is modulo any number.

    Modulo p^e, that period is p^e times the greatest power of p up to j (Zabek, Ann. Univ. Mariae
    Curie-Sklodowska A 10, 37, 1956).

    >>> fractional_part(Quasi(lambda n: Fraction(n * (n - 1), 4), degree=2), Budget()).period
    4
    """
    repeats = 1
    for _, leading in _newton_forms(f, budget):
        for j, coefficient in enumerate(leading[1:], 1):
            check_size("period", below := coefficient.denominator)
            repeats = lcm(repeats, below * gcd(lcm(*range(1, j + 1)), below**j))

    def at(n: int) -> Rational:
        budget.spend(numbers.weight(value := f.at(n)) ** 2)
        return rational(value) % 1

    return pointwise(lambda x: x, [Quasi(at, f.start, f.period * repeats)])


def floor(f: Quasi, budget: Budget) -> Quasi:
    return replace(fractional_part(f, budget), at=lambda n: rational(f.at(n)) // 1, degree=f.degree)


def sign(f: Quasi, budget: Budget) -> Quasi:
    """Once all the forward differences of a polynomial have one sign, it keeps that sign.

    >>> sign(Quasi(lambda n: (n - 3) * (n - 20), degree=2), Budget()).start
    21
    """
    start = f.start
    for n, leading in _newton_forms(f, budget):
        work = sum(map(numbers.weight, leading)) * 3
        while leading and (not leading[0] or min(leading) < 0 < max(leading)):
            leading = [x + y for x, y in pairwise([*leading, 0])]
            n += f.period
            check_size("bound on n", n - 2)
            budget.spend(work)
        start = max(start, n - f.period + 1)

    def at(n: int) -> int:
        value = rational(f.at(n))
        return (value > 0) - (value < 0)

    return Quasi(at, start, f.period)


def root_of_unity(angle: Quasi, budget: Budget) -> Quasi:
    """exp(2*Pi*i*angle)."""

    def root(turns: Rational) -> Number:
        budget.spend(4 * numbers.weight(found := numbers.root_of_unity(turns)))
        return found

    return pointwise(root, [fractional_part(angle, budget)])


def affine(f: Quasi, role: str) -> tuple[int, int]:
    """The whole numbers `stride` >= 0 and `shift` for which f(n) = stride*n + shift."""
    if (f.start, f.period) == (0, 1) and f.degree <= 1:
        shift = Fraction(rational(f.at(0)))
        stride = rational(f.at(1)) - shift
        if stride >= 0 and stride.denominator == shift.denominator == 1:
            check_size(role, max(int(stride), abs(int(shift))))
            return int(stride), int(shift)
    raise NumberError(f"its {role} must be like n - 1 or 3*n + 2")


def summed(f: Quasi, low: int, high: Quasi, budget: Budget) -> Quasi:
    """The sum of f(k) from k = `low` >= 0 to `high`. Summing raises only the degree."""
    stride, shift = affine(high, "bound of a Sum")
    sums: list[Number] = [0]

    def at(n: int) -> Number:
        count = max(0, stride * n + shift - low + 1)
        while len(sums) <= count:
            sums.append(numbers.plus(sums[-1], f.at(low + len(sums) - 1), budget))
        return sums[count]

    return Quasi(at, max(0, max(low, f.start) - shift), f.period, f.degree + 1)
