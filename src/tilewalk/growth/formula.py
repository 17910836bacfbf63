"""A proven series as one fraction in lowest terms, with what follows from that.

Each 1 - x^p is the product of the cyclotomic polynomials of the divisors of p, and those are
irreducible. So the denominator is kept as a count of each, and lowest terms is a matter of trial
division. By Moebius inversion each is itself a ratio of binomials 1 - x^e, and multiplying or
dividing by a binomial is one pass over a list.
"""

from __future__ import annotations

from collections import Counter
from functools import cache
from itertools import accumulate
from math import isqrt, lcm
from operator import add, sub

from tilewalk.core.errors import LimitError
from tilewalk.core.record import Record
from tilewalk.growth.series import first_terms, quadratic_through

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from fractions import Fraction

    from tilewalk.core.progress import Meter
    from tilewalk.growth.series import Term

MOST_COEFFICIENTS = 500_000
_SHORT_PERIOD = 12


class Formula(Record):
    """The generating function numerator(x) / denominator(x) of a sequence a(0), a(1) and so on.

    The coefficients run from x^0 up, in lowest terms, and the denominator's first is 1. `text` is
    the fraction as OEIS, SymPy and PARI read it. From n = `recurrence_from` on, a(n) is the sum of
    recurrence[k] * a(n - 1 - k). From n = `holds_from` on, it is one polynomial for each remainder
    of n by `period`. All three are the least. `closed_forms` has those polynomials, by remainder,
    if the period is at most 12.
    """

    numerator: tuple[int, ...]
    denominator: tuple[int, ...]
    text: str
    recurrence: tuple[int, ...]
    recurrence_from: int
    period: int
    holds_from: int
    closed_forms: tuple[str, ...]

    def __str__(self) -> str:
        return self.text


def formula_of(series: Sequence[Term], meter: Meter, by_twos: bool = False) -> Formula:
    """With `by_twos`, of the sums a(n) + a(n - 2) + ..."""
    numerator, factors = lowest_terms(series, meter, by_twos)
    return formula_from(numerator, factors)


def lowest_terms(
    series: Sequence[Term], meter: Meter, by_twos: bool = False
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The numerator, and the orders of the denominator's cyclotomic factors, with repeats."""
    factors: Counter[int] = Counter()
    for term in series:
        factors |= Counter(d for period in term.periods for d in _divisors(period))
    length = _degree(factors) + max(term.degree - sum(term.periods) for term in series) + 1
    if length > MOST_COEFFICIENTS:
        raise LimitError(
            f"this formula would have about {length:,} coefficients, and the limit is "
            f"{MOST_COEFFICIENTS:,}; the law still gives any count"
        )
    numerator = _times(first_terms(series, length, meter.limit), _binomials(factors))
    factors += Counter((1, 2) if by_twos else ())
    for order in sorted(factors, reverse=True):
        while factors[order] and _divides(order, numerator):
            inverse = {e: -power for e, power in _cyclotomic(order).items()}
            numerator = _times(numerator, inverse)
            factors[order] -= 1
    return tuple(numerator), tuple(sorted(factors.elements()))


def denominator_of(orders: Iterable[int]) -> list[int]:
    return _expanded(Counter(orders))


def formula_from(numerator: tuple[int, ...], orders: tuple[int, ...]) -> Formula:
    factors = Counter(orders)
    denominator, period = _expanded(factors), lcm(*orders)
    holds_from = max(0, len(numerator) - len(denominator) + 1)
    closed_forms: tuple[str, ...] = ()
    if period <= _SHORT_PERIOD:
        padded = [*numerator] + [0] * (holds_from + 3 * period)
        terms = _times(padded, {e: -power for e, power in _binomials(factors).items()}, trim=False)
        firsts = (holds_from + (rest - holds_from) % period for rest in range(period))
        closed_forms = tuple(
            _written(
                zip((2, 1, 0), quadratic_through(n, period, terms[n::period][:3]), strict=True), "n"
            )
            for n in firsts
        )
    return Formula(
        numerator=numerator,
        denominator=tuple(denominator),
        text=_fraction(numerator, factors),
        recurrence=tuple(-k for k in denominator[1:]),
        recurrence_from=max(len(numerator), len(denominator) - 1),
        period=period,
        holds_from=holds_from,
        closed_forms=closed_forms,
    )


@cache
def _divisors(n: int) -> list[int]:
    return sorted({k for d in range(1, isqrt(n) + 1) if n % d == 0 for k in (d, n // d)})


@cache
def _cyclotomic(order: int) -> dict[int, int]:
    """The power of each 1 - x^e in it."""
    powers = Counter({order: 1})
    for divisor in _divisors(order)[:-1]:
        powers.subtract(_cyclotomic(divisor))
    return {e: power for e, power in powers.items() if power}


def _binomials(factors: Counter[int]) -> dict[int, int]:
    powers: Counter[int] = Counter()
    for order in factors.elements():
        powers.update(_cyclotomic(order))
    return powers


def _degree(factors: Counter[int]) -> int:
    return sum(e * power for e, power in _binomials(factors).items())


def _expanded(factors: Counter[int]) -> list[int]:
    return _times([1] + [0] * _degree(factors), _binomials(factors))


def _times(series: list[int], powers: dict[int, int], trim: bool = True) -> list[int]:
    """The series times each (1 - x^e)^power, to the same length, less its trailing zeros."""
    for e, power in sorted(powers.items(), key=lambda pair: -pair[1]):
        for _ in range(power):
            series[e:] = map(sub, series[e:], series[:])
        for _ in range(-power):
            if e * e < len(series):
                for rest in range(e):
                    series[rest::e] = accumulate(series[rest::e])
            else:
                for at in range(e, len(series), e):
                    series[at : at + e] = map(add, series[at : at + e], series[at - e : at])
    while trim and not series[-1]:
        series.pop()
    return series


def _divides(order: int, polynomial: list[int]) -> bool:
    """Whether it is 0 at a primitive root of unity of this order.

    Modulo x^order - 1, multiply by 1 - x^(order/q) for each prime q of the order. That cancels it
    at every other root, and nothing else.
    """
    folded = [sum(polynomial[rest::order]) for rest in range(order)]
    for q in _divisors(order):
        if len(_divisors(q)) == 2:
            folded = list(map(sub, folded, folded[-(order // q) :] + folded[: -(order // q)]))
    return not any(folded)


def _written(coefficients: Iterable[tuple[int, int | Fraction]], variable: str) -> str:
    """From pairs of power and coefficient."""
    parts = []
    for power, k in coefficients:
        if k:
            name = variable if power == 1 else f"{variable}^{power}"
            size = abs(k.numerator)
            term = str(size) if not power else name if size == 1 else f"{size}*{name}"
            term += f"/{k.denominator}" if k.denominator > 1 else ""
            parts.append(f"{'-' if k < 0 else '+'} {term}")
    text = " ".join(parts) or "+ 0"
    return text[2:] if text[0] == "+" else f"-{text[2:]}"


def _fraction(numerator: Sequence[int], factors: Counter[int]) -> str:
    top = _written(enumerate(numerator), "x")
    parts = [
        f"({_written(enumerate(_expanded(Counter([order]))), 'x')})" + (f"^{k}" if k > 1 else "")
        for order, k in sorted(factors.items())
    ]
    if not parts:
        return top
    return f"({top})/" + (parts[0] if len(parts) == 1 else f"({'*'.join(parts)})")
