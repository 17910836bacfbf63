"""A proven series as one fraction in lowest terms, and what follows from that."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import lcm

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter
from tilewalk.output.text import counted, polynomial
from tilewalk.series.asymptotics import Ray, polynomial_through
from tilewalk.series.cyclotomic import (
    binomials_of,
    cyclotomic,
    degree_of,
    divides,
    divisors,
    expanded,
    with_binomials,
)

MOST_COEFFICIENTS = 500_000
_SHORT_PERIOD = 12
_RANKS = ("a finite island", "an endless corridor", "the plane", "space")


@dataclass(frozen=True, kw_only=True)
class Formula:
    """The generating function numerator(x) / denominator(x) of a sequence a(0), a(1) and so on.

    The coefficients run from x^0 up, in lowest terms, and the denominator's first is 1. `text` is
    the fraction as OEIS, SymPy and PARI read it. From n = `recurrence_from` on, a(n) is the sum of
    recurrence[k] * a(n - 1 - k). From n = `holds_from` on, it is one polynomial for each remainder
    of n by `period`. Those three numbers are the least that hold. `closed_forms` has those
    polynomials, by remainder, if the period is at most 12.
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

    @property
    def latex(self) -> str:
        """The fraction in LaTeX."""
        text = re.sub(r"\^(\d+)", r"^{\1}", self.text).replace("*", " ")
        top, is_over, bottom = text.partition(")/")
        bottom = bottom[1:-1] if bottom.endswith(")") else bottom
        return f"\\frac{{{top[1:]}}}{{{bottom}}}" if is_over else text


def lowest_terms(
    terms: Sequence[tuple[tuple[int, ...], int]],
    expand: Callable[[int], list[int]],
    meter: Meter,
    by_twos: bool = False,
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The numerator, and the orders of the denominator's cyclotomic factors, with repeats.

    The series is a sum of fractions. `terms` has the periods of each and the degree of its
    numerator, and `expand` gives so many first coefficients of the sum. With `by_twos`, the result
    is the series of a(n) + a(n - 2) + ... instead.
    """
    factors: Counter[int] = Counter()
    for periods, _ in terms:
        factors |= Counter(d for period in periods for d in divisors(period))
    length = degree_of(factors) + max(degree - sum(periods) for periods, degree in terms) + 1
    if length > MOST_COEFFICIENTS:
        raise LimitError(
            f"this formula would have about {length:,} coefficients, and the limit is "
            f"{MOST_COEFFICIENTS:,}"
        )
    numerator = with_binomials(expand(length), binomials_of(factors))
    factors += Counter((1, 2) if by_twos else ())
    for order in sorted(factors, reverse=True):
        meter.expect("reducing the formula", 0)
        while factors[order] and divides(order, numerator):
            inverse = {e: -power for e, power in cyclotomic(order).items()}
            numerator = with_binomials(numerator, inverse)
            factors[order] -= 1
    return tuple(numerator), tuple(sorted(factors.elements()))


def certificate_entry(numerator: tuple[int, ...], orders: tuple[int, ...]) -> dict[str, list[int]]:
    return {"numerator": [*numerator], "denominator": expanded(Counter(orders))}


def formula_from(numerator: tuple[int, ...], orders: tuple[int, ...]) -> Formula:
    factors = Counter(orders)
    denominator, period = expanded(factors), lcm(*orders)
    holds_from = max(0, len(numerator) - len(denominator) + 1)
    closed_forms: tuple[str, ...] = ()
    if period <= _SHORT_PERIOD:
        padded = [*numerator] + [0] * (holds_from + 4 * period)
        terms = with_binomials(
            padded, {e: -power for e, power in binomials_of(factors).items()}, trim=False
        )
        firsts = (holds_from + (rest - holds_from) % period for rest in range(period))
        closed_forms = tuple(
            polynomial(polynomial_through(n, period, terms[n::period][:4]), "n", falling=True)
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


@lru_cache(64)
def _factor(order: int) -> str:
    return f"({polynomial(expanded(Counter([order])), 'x')})"


def _fraction(numerator: Sequence[int], factors: Counter[int]) -> str:
    top = polynomial(numerator, "x")
    parts = [_factor(order) + (f"^{k}" if k > 1 else "") for order, k in sorted(factors.items())]
    if not parts:
        return top
    return f"({top})/" + (parts[0] if len(parts) == 1 else f"({'*'.join(parts)})")


def formula_fields(formula: Formula) -> dict[str, object]:
    """For JSON, in which a number that may be very large is a string."""
    big = {key: str(getattr(formula, key)) for key in ("recurrence_from", "period", "holds_from")}
    return vars(formula) | big


def shape_rows(rank: int, rays: Sequence[Ray], unit: str) -> list[tuple[str, str]]:
    lines = [f"{ray.copies} {unit} in {counted(ray.steps, 'step')}" for ray in rays] or ["none"]
    return [("rank", f"{rank} ({_RANKS[rank]})"), *_labelled("rays", lines)]


def formula_rows(formula: Formula) -> list[tuple[str, str]]:
    forms, period = formula.closed_forms, formula.period
    if period > 1:
        forms = tuple(f"{form} if n mod {period} = {rest}" for rest, form in enumerate(forms))
    signature = ", ".join(map(str, formula.recurrence)) or "none"
    return [
        ("G.f.", formula.text),
        ("recurrence", f"signature ({signature}), for n >= {formula.recurrence_from}"),
        ("least period", f"{period}, for n >= {formula.holds_from}"),
        *_labelled("a(n)", forms),
    ]


def _labelled(label: str, lines: Sequence[str]) -> list[tuple[str, str]]:
    return [("" if n else label, line) for n, line in enumerate(lines)]
