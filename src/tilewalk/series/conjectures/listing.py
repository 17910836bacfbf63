"""A proven sequence as an entry of OEIS lists it, and the lines that such an entry should have."""

from __future__ import annotations

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from tilewalk.core.errors import LimitError, NumberError
from tilewalk.output.text import polynomial
from tilewalk.series.conjectures.statement import (
    CLOSED_FORM,
    ORDINARY,
    RECURRENCE,
    SIGNATURE,
    Statement,
)
from tilewalk.series.cyclotomic import binomials_of, degree_of, with_binomials
from tilewalk.series.formula import formula_from
from tilewalk.series.rational import RationalSeries

_MOST_MEMORY = 1 << 30  # Bytes. A verdict's own limit on terms is reached first.
_SAMPLED = 24  # Indexes of a class. They decide only which lines are offered.


@dataclass(frozen=True)
class Listing:
    """Its first term is a(`offset`), and is the term of `series` with the index `first`.

    If that index is negative, the listing starts with as many zeros.
    """

    series: RationalSeries
    offset: int = 0
    first: int = 0

    def terms(self, count: int) -> list[int]:
        """From a(0) on, with 0 for those before the offset."""
        known = self.series.terms(count + max(0, self.first), _MOST_MEMORY)
        return ([0] * (self.offset - min(0, self.first)) + known[max(0, self.first) :])[:count]

    @cached_property
    def order(self) -> int:
        """Of the recurrence that the terms obey."""
        return degree_of(Counter(self.series.orders))

    @property
    def settled(self) -> int:
        """From this index on, the terms are a quasi-polynomial."""
        return self.offset + max(0, len(self.series.numerator) - self.order - self.first)

    def lines_lacking(self, true: list[Statement]) -> list[str]:
        """The proved lines that these statements do not give, each with its widest range."""
        orders = self.series.orders
        terms = self.terms(self.settled + self.order + 1)
        numerator = with_binomials(terms, binomials_of(Counter(orders)))
        formula = formula_from(tuple(numerator), orders)
        period, start = formula.period, max(formula.holds_from, self.offset)
        lines = [f"G.f.: {formula.text}."] if _lacks(true, ORDINARY) else []
        for rest, form in enumerate(formula.closed_forms):
            if _lacks(true, CLOSED_FORM, rest, period):
                lines.append(f"a(n) = {form} for n >= {start}{_class(rest, period)}.")
        if formula.recurrence and _lacks(true, RECURRENCE):
            start = max(formula.recurrence_from, self.offset + self.order)
            lines.append(f"a(n) = {_combination(formula.recurrence)} for n >= {start}.")
        if formula.recurrence and _lacks(true, SIGNATURE):
            lines.append(
                f'<a href="/index/Rec#order_{self.order:02}">Index entries for linear recurrences '
                f"with constant coefficients</a>, signature ({_commas(formula.recurrence)})."
            )
        return lines


def _lacks(true: list[Statement], kind: str, rest: int = 0, period: int = 1) -> bool:
    """Whether the statements of this kind leave out some of a class of n."""
    cases = [case for claim in true if claim.kind == kind for case in claim.cases]
    for claim in true:
        claim.budget.refill()
    with suppress(LimitError, NumberError):
        indexes = range(rest, period * _SAMPLED, period)
        return not all(any(case.covers(index) for case in cases) for index in indexes)
    return True


def _class(rest: int, period: int) -> str:
    return f" with n == {rest} (mod {period})" if period > 1 else ""


def _commas(numbers: tuple[int, ...]) -> str:
    return ",".join(map(str, numbers))


def _combination(recurrence: tuple[int, ...]) -> str:
    """
    >>> _combination((-1, 0, 2))
    '-a(n-1) + 2*a(n-3)'
    """
    return re.sub(
        r"x(?:\^(\d+))?", lambda m: f"a(n-{m[1] or 1})", polynomial((0, *recurrence), "x")
    )
