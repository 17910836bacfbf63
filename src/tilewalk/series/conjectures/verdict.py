"""Decide a statement for every n, from finitely many terms.

The *gap* of a case is the difference between its two sides. From a known n on, the proven sequence
and every part of the case are quasi-polynomials, so the gap is one too. On each class of n, it
then obeys a linear recurrence of a known order, which can be run either way. So if it is 0 for as
many n running, it is 0 ever after, and otherwise it fails again and again.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from math import lcm

from tilewalk.core.errors import LimitError, NumberError
from tilewalk.output.text import brief, listed
from tilewalk.series.conjectures import numbers, quasi
from tilewalk.series.conjectures.listing import Listing
from tilewalk.series.conjectures.numbers import Irrational, Number, Undefined, rational
from tilewalk.series.conjectures.statement import EXPONENTIAL, ORDINARY, Case, Statement

_MOST_PRODUCTS, _MOST_TERMS = 50_000_000, 2_000_000
_MOST_DIVIDED = 200  # Terms, in which a wrong generating function may differ and then be right.
_MOST_CLASSES = 12


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """Whether the claim in `text` holds for every n. `holds` is None if it was not judged.

    `first_failure` is the least n at which it is false, and `holds_from` the least from which it is
    always true, if there is one. For a formula such as a(3*m) = ..., both are indexes of a, and
    `fails_at` has that in words. `detail` shows the first failure, or why there is no verdict.
    `read_as` is what the claim was taken to say, and `notes` are on where it does hold.
    """

    text: str
    holds: bool | None
    first_failure: int | None = None
    holds_from: int | None = None
    detail: str = ""
    fails_at: str = ""
    read_as: str = ""
    notes: tuple[str, ...] = ()


@dataclass
class _Trial:
    """What a case's terms show. Each n is kept as the position that a verdict gives."""

    claimed_from: int | None = None  # The first n, and not its position.
    problem: tuple[int, bool, str] | None = None  # The first: where, if it is undefined, and what.
    last_wrong: int = -1  # Outside the claimed range too.
    fails_forever: bool = False


def judged(claim: Statement, listing: Listing) -> Verdict:
    """Raises NumberError if the claim has no value at some n before it is seen to fail."""
    claim.budget.refill()
    verdict = _verdict(claim, listing)
    if verdict.holds is False and verdict.holds_from is None and claim.kind != ORDINARY:
        claim.budget.refill()
        with suppress(LimitError, NumberError):
            return replace(verdict, notes=(*verdict.notes, *_classes_that_hold(claim, listing)))
    return verdict


def holds(claim: Statement, listing: Listing) -> bool:
    """False also if there is no verdict, within what is left of the claim's budget."""
    with suppress(LimitError, NumberError):
        return bool(_verdict(claim, listing).holds)
    return False


def _verdict(claim: Statement, listing: Listing) -> Verdict:
    comparisons = [_Comparison(case, claim, listing) for case in claim.cases]
    if sum([each.products for each in comparisons]) > _MOST_PRODUCTS:
        raise LimitError("this claim and this formula are too long to be compared")
    a = listing.terms(max([n + 1 for n in claim.stated] + [each.terms for each in comparisons]))
    trials = [each.trial(a) for each in comparisons]
    problems = [trial.problem for trial in trials if trial.problem]
    for n, value in claim.stated.items():
        if n < listing.offset:
            problems.append((n, True, f"it states a({n}), and the first is a({listing.offset})"))
        elif a[n] != value:
            problems.append((n, False, f"a({n}) is {a[n]}, and the claim gives {_shown(value)}"))
    last_wrong = max([trial.last_wrong for trial in trials], default=-1)
    holds_from, notes = None, []
    if any(trial.fails_forever for trial in trials):
        notes += [] if claim.kind == ORDINARY else ["it fails for infinitely many n"]
    elif claim.kind == ORDINARY and last_wrong >= 0:
        ends = [each.end_of_difference(a) for each in comparisons]
        holds_from = None if None in ends else max([end or 0 for end in ends])
    else:
        holds_from = min([n for x in comparisons for n in x.first_after(last_wrong)], default=None)
    if holds_from is not None and (problems or any(x.is_eventual for x in claim.cases)):
        what = "its formula" if claim.stated else "it"
        notes.append(f"{what} holds from {_where(claim, holds_from)} on")
    verdict = Verdict(
        text=claim.text,
        holds=not problems,
        holds_from=holds_from,
        read_as=_reading(claim, trials),
        notes=tuple(notes),
    )
    if not problems:
        return verdict
    n, is_undefined, detail = min(problems)
    if is_undefined:
        raise NumberError("; ".join([detail, *notes]))
    return replace(verdict, first_failure=n, fails_at=_where(claim, n), detail=detail)


class _Comparison:
    """One case against the sequence. It is enough to try each n from `least` up to `end`."""

    def __init__(self, case: Case, claim: Statement, listing: Listing) -> None:
        self._case, self._budget, self._offset = case, claim.budget, listing.offset
        self._is_series = claim.kind in (ORDINARY, EXPONENTIAL)  # Then earlier terms are 0.
        self._unknown: Number = 0
        self._fixed = [(*k, x.at(0)) for k, x in case.terms.items() if x.is_constant]
        self._varying = [(*k, x) for k, x in case.terms.items() if not x.is_constant]
        self.least = 0 if self._is_series else self._reaching(listing.offset)
        factors = [case.applies, *[x for *_, x in self._varying]]
        self.late = max(
            self._reaching(max(listing.settled, max(case.exempt, default=0) + 1)),
            case.start or 0,
            *[part.start for part in (case.rest, *factors)],
        )
        classes = lcm(*[factor.period for factor in factors])
        degrees: dict[int, int] = {}  # Of the coefficients, by their terms' stride.
        for (stride, _), coefficient in case.terms.items():
            degrees[stride] = max(degrees.get(stride, 0), coefficient.degree)
        order = classes * listing.order * sum([degree + 1 for degree in degrees.values()])
        self.end = self.late + order + lcm(classes, case.rest.period) * (case.rest.degree + 1)
        self.terms = max([stride * self.end + shift for stride, shift in case.terms])
        each = 10 + sum([numbers.weight(x) ** 2 for *_, x in self._fixed])
        self.products = max(self.end * each, self.terms * _MOST_PRODUCTS // _MOST_TERMS)

    def _reaching(self, index: int) -> int:
        """The least n >= 0 for which all the terms have at least this index."""
        return max(0, *[-((shift - index) // stride) for stride, shift in self._case.terms])

    def _gap(self, n: int, a: list[int]) -> Number:
        if n < self.least:
            raise Undefined(f"it needs a term before a({self._offset})")
        gap: Number = sum([x * a[k] for s, t, x in self._fixed if (k := s * n + t) >= 0])
        for stride, shift, coefficient in self._varying:
            gap += numbers.times(coefficient.at(n), a[stride * n + shift], self._budget)
        return gap + self._case.rest.at(n) + self._unknown

    def _position(self, n: int) -> int:
        stride, shift = self._case.subject
        return n if stride == 1 else stride * n + shift

    def trial(self, a: list[int]) -> _Trial:
        """A number that is not stated is taken from the late terms or, if none suits, the first."""
        if self._case.has_unknown:
            self._unknown = -self._gap(self.late, a)
        trial = self._tried(a)
        if self._case.has_unknown and trial.fails_forever:
            self._unknown += -self._gap(trial.claimed_from or 0, a)
            return self._tried(a)
        return trial

    def _tried(self, a: list[int]) -> _Trial:
        case, trial = self._case, _Trial()
        stride, shift = case.subject
        start = self.least if case.start is None else case.start
        for n in range(min(start, self.least), self.end):
            is_claimed, undefined = n >= start and stride * n + shift not in case.exempt, ""
            try:
                if not case.applies.at(n):
                    continue
                gap = self._gap(n, a)
            except Undefined as error:
                undefined = f"at {case.variable} = {n}, {error}"
            if is_claimed and trial.claimed_from is None:
                trial.claimed_from = n
            if undefined or gap:
                trial.last_wrong, trial.fails_forever = self._position(n), n >= self.late
                if is_claimed and not trial.problem:
                    detail = undefined or self._failure(n, gap, a)
                    trial.problem = trial.last_wrong, bool(undefined), detail
                if trial.fails_forever:
                    break
        if trial.claimed_from is None:
            raise NumberError("one of its cases is for no n at all")
        return (
            replace(trial, problem=None) if case.is_eventual and not trial.fails_forever else trial
        )

    def first_after(self, position: int) -> list[int]:
        """The next position at which the case applies, if there is one."""
        applies, (stride, shift) = self._case.applies, self._case.subject
        first = max(self.least, 1 + (position if stride == 1 else (position - shift) // stride))
        later = range(first, max(first, applies.start) + applies.period)
        return [*islice((self._position(n) for n in later if applies.at(n)), 1)]

    def _failure(self, n: int, gap: Number, a: list[int]) -> str:
        stride, shift = self._case.subject
        index, factor = stride * n + shift, self._case.terms[stride, shift].at(n)
        if not factor:
            return f"its two sides differ by {_shown(gap)}"
        claimed = -gap * numbers.inverse(factor, self._budget) + a[index]
        actual = f"a({index}) is {a[index]}" if index >= self._offset else f"there is no a({index})"
        return f"{actual}, and the claim gives {_shown(claimed)}"

    def end_of_difference(self, a: list[int]) -> int | None:
        """Two series differ by the gaps over the denominator. Is that a short polynomial?"""
        left = [Fraction(rational(self._gap(n, a))) for n in range(self.late)]
        while left and not left[-1]:
            left.pop()
        below = {-shift: rational(x) for _, shift, x in self._fixed}
        length = len(left) - max(below) if left else 0
        if not 0 <= length <= _MOST_DIVIDED:
            return None
        for n in range(length):
            share = left[n] / below[0]
            if numbers.weight(share) > 20:
                return None
            for k, x in below.items() if share else ():
                left[n + k] -= share * x
        return None if any(left) else length


def _shown(number: Number) -> str:
    if isinstance(number, Irrational):
        return "a number that is not rational"
    if max(abs(number.numerator), number.denominator).bit_length() > 4000:
        return "a number of over 1,000 digits"
    below = f"/{brief(number.denominator)}" if number.denominator > 1 else ""
    return brief(number.numerator) + below


def _where(claim: Statement, position: int) -> str:
    return f"a({position})" if _is_strided(claim) else f"n = {position}"


def _is_strided(claim: Statement) -> bool:
    return any(case.subject[0] > 1 for case in claim.cases)


def _classes_that_hold(claim: Statement, listing: Listing) -> Iterator[str]:
    """A formula that keeps failing may have lost a condition, such as 'for even n'."""
    period = lcm(*listing.series.orders)
    if len(claim.cases) != 1 or _is_strided(claim) or not 1 < period <= _MOST_CLASSES:
        return
    (case,), starts = claim.cases, {}
    for rest in range(period):
        is_in = quasi.residue_class(rest, period)
        part = replace(case, applies=quasi.product([case.applies, is_in], claim.budget))
        with suppress(NumberError):
            starts[rest] = _verdict(replace(claim, cases=[part], stated={}), listing).holds_from
    if right := {rest: start for rest, start in starts.items() if start is not None}:
        start = max(min(right.values()), max(right.values()) - period + 1)
        yield f"it holds for n >= {start} with n mod {period} = {listed([*map(str, right)], 'or')}"


def _reading(claim: Statement, trials: list[_Trial]) -> str:
    """The kind of claim, and the range of each case."""
    ranges = [_range(case, trial) for case, trial in zip(claim.cases, trials, strict=True)]
    ranges = [*dict.fromkeys(ranges)]
    if len(ranges) > 4:
        ranges = [f"in {len(claim.cases)} cases"]
    stated = [f"and {listed([f'a({n})' for n in claim.stated])}"] if claim.stated else []
    if len(claim.stated) > 4:
        stated = [f"and {len(claim.stated)} single terms"]
    return ", ".join([claim.kind, "; ".join(ranges), *stated]) if ranges else claim.kind


def _range(case: Case, trial: _Trial) -> str:
    n, applies, first = case.variable, case.applies, trial.claimed_from or 0
    period, words = applies.period, f"for every {n} >= {first}"
    values = [applies.at(k) for k in range(first, max(first, applies.start) + period)]
    met = [k for k, value in enumerate(values, first) if value]
    rests = sorted({k % period for k in met})
    if case.is_eventual:
        words = "for all large n"
    if not any(values[-period:]) and met == [*range(first, met[-1] + 1)]:
        words = f"for {n} = {first}" + (f"..{met[-1]}" if met[1:] else "")
    elif values[period:] != values[:-period] or len(rests) > _MOST_CLASSES // 2:
        words += " that meets its conditions"
    elif not all(values):
        words += f" with {n} mod {period} = {listed([*map(str, rests)], 'or')}"
    stride, shift = case.subject
    if stride > 1:
        words = f"a({stride}*{n}{f'{shift:+}' if shift else ''}) {words}"
    if any(index > stride * first + shift for index in case.exempt):
        words += " whose term is not stated"
    return words
