"""Faulty garden solvers: a search, a rule for counting, and a way to reach a large N."""

from collections.abc import Callable, Iterator
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction
from functools import cache, partial
from itertools import product

import numpy as np

from tilewalk.core.limits import MAX_STEPS
from tilewalk.debug.findings import FLOATS, Cause, Model, choices, wrapped
from tilewalk.debug.garden.mistakes import causes as c
from tilewalk.debug.garden.mistakes.formulas import formula_models
from tilewalk.debug.garden.solved import GardenCase, Mask
from tilewalk.puzzles.garden.engine.series import Term
from tilewalk.puzzles.garden.notes import PART_TWO
from tilewalk.puzzles.garden.positions import window
from tilewalk.puzzles.garden.quadratic import coefficients
from tilewalk.puzzles.garden.reach import PART_ONE
from tilewalk.puzzles.garden.walks import Walks
from tilewalk.puzzles.maps.grids import garden_of

Count = Callable[[int], int | None]
Searcher = Callable[[GardenCase], Count]

_RADIUS = 1000  # The farthest that a solver's own search is replayed.
Wrong = tuple[Cause, ...]

_EXAMPLE = {(PART_ONE, False): 42, (PART_TWO, True): 470149643712804}


def _start_uncounted(case: GardenCase) -> Count:
    return lambda steps: case.count(steps) - (1 if steps % 2 == 0 else 0)


def _in_window(case: GardenCase, plots: Callable[[range], Mask]) -> Count:
    """A search of the plane round the start, whose plots by offset are given."""
    goals = [steps + 1 for steps in (case.steps, *case.samples[:3]) if steps <= _RADIUS]
    if not case.tiled or not goals:
        return lambda steps: None
    radius = max(goals)
    near = plots(range(-radius, radius + 1))
    near[radius, radius] = True
    distance = garden_of(near, (radius, radius)).distances()
    count = Term.of_counts((), np.bincount(distance[distance >= 0]).tolist()).count
    return lambda steps: count(steps) if steps <= radius else None


def _other_starts_rocks(case: GardenCase) -> Count:
    plots = case.plots.copy()
    plots[case.garden.start] = False
    return _in_window(case, lambda span: window(case.garden, plots, span, span))


def _start_a_rock(case: GardenCase) -> Count:
    count = _other_starts_rocks(case)
    return lambda steps: (found := count(steps)) and found - (1 if steps % 2 == 0 else 0)


def _mirrored(case: GardenCase) -> Count:
    def plots(span: range) -> Mask:
        axes = zip(case.garden.start, case.garden.shape, strict=True)
        return case.plots[np.ix_(*(abs(np.array(span) + at) % side for at, side in axes))]

    return _in_window(case, plots)


def _wrapped_by(more: tuple[int, int], case: GardenCase) -> Count:
    """The map repeats after so many more rows and columns, in which there are no rocks."""

    def plots(span: range) -> Mask:
        axes = zip(case.garden.start, case.garden.shape, more, strict=True)
        indexes = ((np.array(span) + at) % max(1, side + extra) for at, side, extra in axes)
        return np.pad(case.plots, (0, 1), constant_values=True)[np.ix_(*indexes)]

    return _in_window(case, plots)


def _pockets(case: GardenCase) -> Count:
    sealed = case.manhattan(case.sealed)
    return lambda steps: case.count(steps) + sealed(steps)


def _other_garden(tiled: bool) -> Searcher:
    def search(case: GardenCase) -> Count:
        # Nobody walks into an endless garden by accident for long, and its law could be costly.
        if case.tiled == tiled or (tiled and case.steps > _RADIUS):
            return lambda steps: None
        walks = Walks(case.garden, tiled, case.meter)
        return lambda steps: walks.reach([steps], "search" if tiled else "auto")[0].plots

    return search


SEARCHES: dict[Cause | None, list[Searcher]] = {
    None: [lambda case: case.count],
    c.S_NOT_A_PLOT: [_start_uncounted, _start_a_rock, _other_starts_rocks],
    c.MANHATTAN: [
        lambda case: case.manhattan(case.plots & ~case.sealed),
        lambda case: case.manhattan(case.plots),
    ],
    c.POCKETS: [_pockets],
    c.BOUNDED: [_other_garden(False)],
    c.TILED: [_other_garden(True)],
    c.MIRRORED: [_mirrored],
    c.WRONG_PERIOD: [partial(_wrapped_by, more) for more in ((-1, -1), (1, 0), (0, 1))],
}

# Each rule's count is the sum of the search's counts at these steps.
Rule = Callable[[int], tuple[int, ...]]
RULES: dict[Cause | None, list[Rule]] = {
    None: [lambda steps: (steps,)],
    c.PARITY_IGNORED: [lambda steps: (steps, steps - 1)],
    c.PARITY_FLIPPED: [lambda steps: (steps - 1,)],
    c.STEPS_OFF: [lambda steps: (steps + 1,), lambda steps: (steps - 1,)],
    c.ONE_PARITY: [lambda steps: (steps - steps % 2,), lambda steps: (steps - 1 + steps % 2,)],
}
SINGLE_MISTAKES = [
    *((cause, each, RULES[None][0]) for cause, some in SEARCHES.items() if cause for each in some),
    *((cause, SEARCHES[None][0], each) for cause, some in RULES.items() if cause for each in some),
]


def miscount(case: GardenCase, search: Searcher, rule: Rule, steps: int) -> int | None:
    if search not in case.memo:
        case.memo[search] = cache(search(case))
    counts = [case.memo[search](n) if n <= MAX_STEPS else None for n in rule(steps) if n >= 0]
    return None if None in counts else sum(count or 0 for count in counts)


def _direct(search: Searcher, rule: Rule, case: GardenCase) -> int | None:
    return miscount(case, search, rule, case.steps)


def _fitted(wrong: Wrong, search: Searcher, rule: Rule, shift: int, case: GardenCase) -> int | None:
    """`shift` is added to n if that is the mistake, and otherwise moves the samples."""
    if not case.tiled or case.n < 3:
        return None
    first = case.side * max(0, shift) if c.WRONG_SAMPLES in wrong else case.samples[0]
    f0, f1, f2 = (miscount(case, search, rule, first + k * case.side) for k in range(3))
    if f0 is None or f1 is None or f2 is None:
        return None
    a, b, _ = (Fraction(twice, 2) for twice in coefficients(f0, f1, f2))
    a *= 2 if c.NOT_HALVED in wrong else 1
    b = Fraction(f1 - f0) if c.DIFFERENCES in wrong else f1 - f0 - a
    at: dict[Cause, int | Fraction] = {
        c.WRONG_N: case.n + shift,
        c.AT_STEPS: case.steps,
        c.AT_FRACTION: Fraction(case.steps, case.side),
    }
    n = Fraction(next((at[cause] for cause in wrong if cause in at), case.n))
    return int(a * n * n + b * n + f0)


def _counting_models() -> Iterator[Model]:
    searches, rules = ([cause for cause in table if cause] for table in (SEARCHES, RULES))
    fitting = (
        [c.WRONG_N, c.AT_STEPS, c.AT_FRACTION],
        [c.WRONG_SAMPLES],
        [c.NOT_HALVED],
        [c.DIFFERENCES],
    )
    for wrong in [*choices(rules, searches, *fitting), (c.FIT,)]:
        how = SEARCHES[next((cause for cause in wrong if cause in SEARCHES), None)]
        what = RULES[next((cause for cause in wrong if cause in RULES), None)]
        for search, rule in product(how, what):
            if all(cause in searches + rules and cause != c.ONE_PARITY for cause in wrong):
                yield Model(wrong, "", partial(_direct, search, rule))
            for shift in (-1, 1) if c.WRONG_N in wrong or c.WRONG_SAMPLES in wrong else (0,):
                replay = partial(_fitted, wrong, search, rule, shift)
                yield Model(
                    wrong,
                    "a quadratic through three samples",
                    replay,
                    None if c.FIT in wrong else c.FIT,
                )


def _rounded(digits: int, rounding: str, case: GardenCase) -> int | None:
    """The quadratic in raw steps, from coefficients of so many digits."""
    if not case.tiled or case.n < 3:
        return None
    x0, s = case.samples[0], case.side
    a, b, k = (Fraction(twice, 2) for twice in coefficients(*case.table[:3]))
    exact = a / s**2, b / s - 2 * a * x0 / s**2, a * x0**2 / s**2 - b * x0 / s + k
    cut = Context(digits, rounding)
    a, b, k = (Fraction(cut.divide(Decimal(v.numerator), Decimal(v.denominator))) for v in exact)
    return int(a * case.steps**2 + b * case.steps + k)


def _lagrange(case: GardenCase) -> float:
    (x0, x1, x2), (f0, f1, f2), x = case.samples[:3], case.table[:3], float(case.steps)
    return (
        f0 * ((x - x1) / (x0 - x1)) * ((x - x2) / (x0 - x2))
        + f1 * ((x - x0) / (x1 - x0)) * ((x - x2) / (x1 - x2))
        + f2 * ((x - x0) / (x2 - x0)) * ((x - x1) / (x2 - x1))
    )


def _in_n(case: GardenCase) -> float:
    a, b, k = (twice / 2 for twice in coefficients(*case.table[:3]))
    return a * case.n * case.n + b * case.n + k


_FLOAT_FITS: list[Callable[[GardenCase], float]] = [
    _in_n,
    _lagrange,
    lambda case: float(np.polyval(np.polyfit([0, 1, 2], case.table[:3], 2), float(case.n))),
    lambda case: float(
        np.polyval(np.polyfit(case.samples[:3], case.table[:3], 2), float(case.steps))
    ),
    lambda case: float(np.nextafter(float(case.answer), 0)),  # As any library's fit may come out.
]
_WHOLE: list[Callable[[float], int]] = [int, round, lambda value: int(Decimal(repr(value)))]


def _float(
    fit: Callable[[GardenCase], float] | None, whole: Callable[[float], int], case: GardenCase
) -> int | None:
    if case.steps > 10**100 or (
        fit and not (case.tiled and case.n > 2 and case.fitted == case.answer)
    ):
        return None
    return whole(fit(case) if fit else float(case.answer))


def _printed(digits: int, case: GardenCase) -> int:
    return int(Context(digits).create_decimal(case.answer))


def _wrapped(bits: int, signed: bool, case: GardenCase) -> int:
    return int(wrapped(case.answer, bits, signed))


def _number_models() -> Iterator[Model]:
    for digits, rounding in product(range(4, 13), (ROUND_HALF_EVEN, ROUND_DOWN)):
        yield Model(
            (c.ROUNDED,), f"{digits} digits kept", partial(_rounded, digits, rounding), c.FIT
        )
    for fit, whole in product([None, *_FLOAT_FITS], _WHOLE):
        yield Model((FLOATS,), "", partial(_float, fit, whole))
    for digits in range(6, 17):
        yield Model((FLOATS,), f"{digits} digits kept", partial(_printed, digits))
    for (cause, bits), signed in product(((c.BITS_32, 32), (c.BITS_64, 64)), (True, False)):
        yield Model((cause,), "", partial(_wrapped, bits, signed))
    yield Model((c.EXAMPLE,), "", lambda case: _EXAMPLE.get((case.steps, case.tiled)))


MODELS = sorted(
    [*_counting_models(), *formula_models(), *_number_models()],
    key=lambda model: len(model.causes),
)
