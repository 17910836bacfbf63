"""A proven series as one fraction in lowest terms, with what follows from that."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from math import lcm

from tilewalk.core.errors import LimitError
from tilewalk.core.record import Record
from tilewalk.growth.cyclotomic import (
    binomials_of,
    cyclotomic,
    degree_of,
    divides,
    divisors,
    expanded,
    times,
)
from tilewalk.growth.series import first_terms, quadratic_through

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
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
    """Of a plane law. With `by_twos`, of the sums a(n) + a(n - 2) + ..."""
    terms = [(term.periods, term.degree) for term in series]
    return reduced(terms, lambda length: first_terms(series, length, meter.limit), meter, by_twos)


def reduced(
    terms: Sequence[tuple[tuple[int, ...], int]],
    expand: Callable[[int], list[int]],
    meter: Meter,
    by_twos: bool = False,
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The numerator, and the orders of the denominator's cyclotomic factors, with repeats.

    The series is a sum of fractions. `terms` has the periods of each and the degree of its
    numerator, and `expand` gives so many first coefficients of the sum.
    """
    factors: Counter[int] = Counter()
    for periods, _ in terms:
        factors |= Counter(d for period in periods for d in divisors(period))
    length = degree_of(factors) + max(degree - sum(periods) for periods, degree in terms) + 1
    if length > MOST_COEFFICIENTS:
        raise LimitError(
            f"this formula would have about {length:,} coefficients, and the limit is "
            f"{MOST_COEFFICIENTS:,}; the law still gives any count"
        )
    numerator = times(expand(length), binomials_of(factors))
    factors += Counter((1, 2) if by_twos else ())
    for order in sorted(factors, reverse=True):
        meter.expect("reducing the formula", 0)
        while factors[order] and divides(order, numerator):
            inverse = {e: -power for e, power in cyclotomic(order).items()}
            numerator = times(numerator, inverse)
            factors[order] -= 1
    return tuple(numerator), tuple(sorted(factors.elements()))


def denominator_of(orders: Iterable[int]) -> list[int]:
    return expanded(Counter(orders))


def formula_from(numerator: tuple[int, ...], orders: tuple[int, ...]) -> Formula:
    factors = Counter(orders)
    denominator, period = expanded(factors), lcm(*orders)
    holds_from = max(0, len(numerator) - len(denominator) + 1)
    closed_forms: tuple[str, ...] = ()
    if period <= _SHORT_PERIOD:
        padded = [*numerator] + [0] * (holds_from + 3 * period)
        terms = times(padded, {e: -power for e, power in binomials_of(factors).items()}, trim=False)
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


@lru_cache(64)
def _factor(order: int) -> str:
    return f"({_written(enumerate(expanded(Counter([order]))), 'x')})"


def _fraction(numerator: Sequence[int], factors: Counter[int]) -> str:
    top = _written(enumerate(numerator), "x")
    parts = [_factor(order) + (f"^{k}" if k > 1 else "") for order, k in sorted(factors.items())]
    if not parts:
        return top
    return f"({top})/" + (parts[0] if len(parts) == 1 else f"({'*'.join(parts)})")
