"""A proven sequence as an entry of OEIS lists it, and the lines that such an entry should have."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from tilewalk.series.conjectures.statement import CLOSED_FORM, ORDINARY, RECURRENCE, SIGNATURE
from tilewalk.series.cyclotomic import binomials_of, degree_of, with_binomials
from tilewalk.series.formula import formula_from
from tilewalk.series.rational import RationalSeries

_MOST_MEMORY = 1 << 30  # Bytes. A verdict's own limit on terms is reached first.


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

    def proved_lines(self) -> dict[str, list[str]]:
        """For each kind of statement, lines in OEIS's style whose ranges are the widest."""
        orders = self.series.orders
        terms = self.terms(self.settled + self.order + 1)
        if not any(terms):
            return {}
        numerator = with_binomials(terms, binomials_of(Counter(orders)))
        formula = formula_from(tuple(numerator), orders)
        lines = {ORDINARY: [f"G.f.: {formula.text}."]}
        period, start = formula.period, max(formula.holds_from, self.offset)
        lines[CLOSED_FORM] = [
            f"a(n) = {form} for n >= {start}{_class(rest, period)}."
            for rest, form in enumerate(formula.closed_forms)
        ]
        if formula.recurrence:
            steps = [(k, x) for k, x in enumerate(formula.recurrence, 1) if x]
            right = " ".join(
                [f"{'+' if x > 0 else '-'} {_multiple(abs(x))}a(n-{k})" for k, x in steps]
            )
            right = right[2:] if right[0] == "+" else f"-{right[2:]}"
            start = max(formula.recurrence_from, self.offset + self.order)
            lines[RECURRENCE] = [f"a(n) = {right} for n >= {start}."]
            signature = ",".join(map(str, formula.recurrence))
            lines[SIGNATURE] = [
                f'<a href="/index/Rec#order_{self.order:02}">Index entries for linear recurrences '
                f"with constant coefficients</a>, signature ({signature})."
            ]
        return lines


def _class(rest: int, period: int) -> str:
    return f" with n == {rest} (mod {period})" if period > 1 else ""


def _multiple(factor: int) -> str:
    return f"{factor}*" if factor > 1 else ""
