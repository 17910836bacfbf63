"""Decide a statement for every n, from finitely many terms.

From some n on, the proven sequence is a quasi-polynomial, and so is the difference between the two
sides of a statement. That satisfies a recurrence of a known order, which can be run either way. So
if it is 0 for as many n running, it is 0 ever after, and otherwise it fails again and again.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from tilewalk.core.errors import LimitError
from tilewalk.output.text import brief
from tilewalk.series.conjectures.statement import Statement
from tilewalk.series.formula import Formula

_MOST_PRODUCTS = 50_000_000
_MOST_DIVIDED = 200  # Terms, in which a wrong generating function may differ and then be right.


@dataclass(kw_only=True)
class Verdict:
    """`holds_from` is the least n from which it is always true, if there is one that we know.

    `detail` shows the first failure.
    """

    holds: bool
    first_failure: int | None
    holds_from: int | None
    detail: str = ""


def judged(claim: Statement, formula: Formula, terms: Callable[[int], list[int]]) -> Verdict:
    """`terms` gives so many first terms of the formula's series, or of its partial sums."""
    back, ahead = -min(claim.weights), max(claim.weights)
    series, least = claim.series or {}, 0 if claim.series is not None else max(0, back)
    stated = max([*series, *claim.exempt], default=0) + 1
    late = max(len(formula.numerator) + back, least, claim.start or 0, stated)
    order = len(formula.denominator) + max(claim.powers, default=0) + 2
    end = late + order * claim.modulus
    if end * (len(claim.weights) + sum(claim.powers) + 10) > _MOST_PRODUCTS:
        raise LimitError("this claim and this formula are too long to be compared")
    a = terms(max(end + max(0, ahead), max(claim.initial, default=0) + 1))
    gaps = {
        n: sum([x * a[n + k] for k, x in claim.weights.items() if n + k >= 0])
        - sum([x * n**power for power, x in claim.powers.items()])
        - series.get(n, 0)
        for n in range(least, end)
        if n % claim.modulus == claim.remainder
    }
    wrong = [n for n, gap in gaps.items() if gap]
    holds_from = None
    if not wrong or wrong[-1] < late:
        last = max(wrong, default=-1)
        if claim.series is not None and wrong:
            holds_from = _end_of_difference([*gaps.values()][: last + 1], claim.weights)
        else:
            holds_from = min(n for n in gaps if n > last)
    start = claim.start if claim.start is not None else holds_from or least
    failures = [(n, n, Fraction(value)) for n, value in claim.initial.items() if a[n] != value]
    for n in [n for n in wrong if n >= start and n not in claim.exempt][:1]:
        failures.append((n, n + ahead, a[n + ahead] - Fraction(gaps[n], claim.weights[ahead])))
    if not failures:
        return Verdict(holds=True, first_failure=None, holds_from=holds_from)
    n, index, claimed = min(failures)
    detail = f"a({index}) is {a[index]}, and the claim gives {_shown(claimed)}"
    return Verdict(holds=False, first_failure=n, holds_from=holds_from, detail=detail)


def _shown(number: Fraction) -> str:
    if number.numerator.bit_length() > 4000:
        return "a number of over 1,000 digits"
    return brief(number.numerator) + f"/{brief(number.denominator)}" * (number.denominator > 1)


def _end_of_difference(gaps: list[int], weights: dict[int, int]) -> int | None:
    """The two series differ by the gaps over the denominator. Is that a short polynomial?"""
    if not 0 < (length := len(gaps) + min(weights)) <= _MOST_DIVIDED:
        return None
    left = [*map(Fraction, gaps)]
    for n in range(length):
        share = left[n] / weights[0]
        if share.numerator.bit_length() + share.denominator.bit_length() > 4000:
            return None
        for k, x in weights.items() if share else ():
            left[n - k] -= share * x
    return None if any(left) else length
