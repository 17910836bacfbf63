"""Work out, from the digits of a fitted answer, the three samples that it was fitted through.

Twice the answer is A*n*n + B*n + C, where A, B and C are twice the quadratic's coefficients. At the
puzzle's n, all three are far smaller than n, so they are that number's digits in base n, if digits
may be negative. This does not prove that the user fitted anything: any small error has such digits.
"""

from fractions import Fraction
from itertools import product

from tilewalk.debug.findings import Sample
from tilewalk.debug.garden.mistakes.models import SINGLE_MISTAKES, miscount
from tilewalk.debug.garden.solved import GardenCase
from tilewalk.output.text import polynomial
from tilewalk.puzzles.garden.quadratic import coefficients

MANY_COPIES = 1000  # From this n on, a number can be read as a polynomial in n.
_NEAR = Fraction(15, 100)  # How far a sample may be from the true one, and still be believed.
_MULTIPLES, _DISTINCTIVE = (1, 2, 4, 8), 20  # Of the plots in a whole copy, if there are so many.


def deductions(
    case: GardenCase, guess: int, with_causes: bool
) -> tuple[list[str], tuple[Sample, ...]]:
    if not case.tiled or case.fitted != case.answer:
        return [], ()
    if any(2 * abs(twice) >= case.n for twice in coefficients(*case.table[:3])):
        return [], ()  # The digits overlap.
    for n in (case.n, case.n - 1, case.n + 1):
        if samples := _samples(case, guess, n):
            shape = _shape(case, guess - case.answer) if n == case.n else []
            return [*shape, *_about(case, samples, n, with_causes)], samples
    squares, _, rest = _digits(guess - case.answer, case.n)
    regular = not squares and abs(rest) < case.table[0]
    return (_shape(case, guess - case.answer) if regular else []), ()


def _digits(number: int, base: int) -> tuple[int, int, int]:
    """Three digits in a balanced base: the last two are within half the base of 0."""
    rest, last = divmod(number + base // 2, base)
    first, middle = divmod(rest + base // 2, base)
    return first, middle - base // 2, last - base // 2


def small_terms(error: int, n: int) -> list[Fraction]:
    """The coefficients of n^2, n and 1, unless the last two are as large as any number's may be.

    >>> [*map(int, small_terms(1000**2 - 3000, 1000))], small_terms(1_456_789, 1000)
    ([1, -3, 0], [])
    """
    for scale in 1, 2:  # A fitted quadratic may have halves.
        terms = [Fraction(digit, scale) for digit in _digits(scale * error, n)]
        if n > 1 and all(4 * scale * abs(term) <= n for term in terms[1:]):
            return terms
    return []


def in_powers(number: int, n: int) -> str:
    """
    >>> in_powers(999 * 999, 1000)
    'n^2 - 2*n + 1'
    """
    return polynomial([Fraction(twice, 2) for twice in _digits(2 * number, n)], "n", falling=True)


def _samples(case: GardenCase, guess: int, n: int) -> tuple[Sample, ...]:
    a, b, c = _digits(2 * guess, n)
    yours = c // 2, (c + a + b) // 2, c // 2 + 2 * a + b
    found = tuple(map(Sample, case.samples, yours, case.table))
    near = all(abs(sample.yours - sample.right) <= _NEAR * sample.right for sample in found)
    return found if near and c % 2 == 0 and (a + b) % 2 == 0 else ()


def _shape(case: GardenCase, error: int) -> list[str]:
    """The error in powers of n. Miscounting whole copies can give any, so no copy is blamed."""
    digits = [Fraction(twice, 2) for twice in _digits(2 * abs(error), case.n)]
    if not digits[0] and not digits[1]:
        return []
    size = in_powers(abs(error), case.n)
    return [
        f"That is exactly {size} too {'high' if error > 0 else 'low'}, where n = {case.n} is the "
        f"number of whole maps that the walk crosses.{_as_copies(case, digits[0] or digits[1])}"
    ]


def _as_copies(case: GardenCase, number: Fraction) -> str:
    whole = {f"a {kind.name.replace(',', '')} copy": kind.plots for kind in case.kinds[:2]}
    counts = {f"the plots of {name}": plots for name, plots in whole.items()}
    if whole:
        gap = max(whole.values()) - min(whole.values())
        counts["the difference between the plots of an odd and an even whole copy"] = gap
    for (name, count), times in product(counts.items(), _MULTIPLES):
        if count >= _DISTINCTIVE and number == times * count:
            return f" On this map, {number} is {f'{times} times ' if times > 1 else ''}{name}."
    return ""


def _about(case: GardenCase, samples: tuple[Sample, ...], n: int, with_causes: bool) -> list[str]:
    errors = {sample.yours - sample.right for sample in samples}
    if n == case.n and len(errors) == 1 and 0 not in errors:  # The two cannot be told apart.
        size = f"{abs(error := errors.pop())} too {'high' if error > 0 else 'low'}"
        return [
            f"That is exactly {size}, so look for a stray number in your formula. If you fitted a "
            f"quadratic, it may also be that each of your three samples is {size}."
        ]
    where = "" if n == case.n else f", and you evaluated it at {n} instead of {case.n}"
    lines = [
        "If you fitted a quadratic, your three samples were {}, {} and {}{}.".format(
            *(s.yours for s in samples), where
        )
    ]
    for sample in samples:
        if error := sample.yours - sample.right:
            size = f"{abs(error)} too {'high' if error > 0 else 'low'}"
            why = _why(case, sample) if with_causes and abs(error) > 2 else ""
            lines.append(
                f"After {sample.steps} steps the count is {sample.right}, so yours is {size}{why}."
            )
    return lines


def _why(case: GardenCase, sample: Sample) -> str:
    names = [
        cause.summary
        for cause, search, rule in SINGLE_MISTAKES
        if miscount(case, search, rule, sample.steps) == sample.yours
    ]
    return f", as it would be if {', or if '.join([*dict.fromkeys(names)][:2])}" if names else ""
