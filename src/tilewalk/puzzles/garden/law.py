"""The growth law as users see it."""

from __future__ import annotations

from collections import Counter
from math import lcm

from tilewalk.core.errors import LimitError
from tilewalk.core.limits import check_steps
from tilewalk.core.progress import Meter
from tilewalk.core.record import Record
from tilewalk.puzzles.garden.engine.series import Term, first_terms
from tilewalk.puzzles.garden.lanes import is_framed, straight_rays
from tilewalk.puzzles.garden.parity import NO_WALK, ending_parity, is_walled_in
from tilewalk.puzzles.garden.shadows import BYTES_A_TILE, Shadows
from tilewalk.puzzles.maps.grids import Garden
from tilewalk.series.asymptotics import Ray, polynomial_through

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fractions import Fraction

    from tilewalk.core.progress import Progress
    from tilewalk.puzzles.garden.proof import Proof
    from tilewalk.series.formula import Formula


def framed_series(garden: Garden, tiled: bool, meter: Meter) -> Term:
    """Requires `lanes.is_framed`."""
    meter.hold("the garden's shadows", BYTES_A_TILE * len(garden.cells))
    sums = Shadows(garden.cells, *garden.shape).sums(*garden.start, tiled)
    return Term(garden.shape if tiled else (), 0, sums)


class Series(Record):
    """The plots at each distance as a power series: numerator(x) / denominator(x).

    Coefficients run from x^0 up. The denominator is the product of 1 - x^p over the `periods`.
    The fraction need not be in lowest terms.
    """

    numerator: tuple[int, ...]
    denominator: tuple[int, ...]
    periods: tuple[int, ...]


class GrowthLaw(Record):
    """The proven count of a tiled garden: call it with any number of steps.

    From `holds_from` steps on, the count is one polynomial for each residue modulo `period`.
    Both numbers are valid, and neither need be the least.
    """

    rank: int
    rays: tuple[Ray, ...]
    period: int
    holds_from: int
    _garden: Garden
    _terms: list[Term]
    _proof: Proof | None
    _max_memory: int

    def _identity(self) -> tuple[object, ...]:
        return (self._garden,)

    def __call__(self, steps: int) -> int:
        """The plots on which a walk of exactly `steps` can end, below `holds_from` too.

        Raises ValueError for negative steps, and LimitError past 10^1000.

        >>> growth_law(Garden.parse("S"))(10)
        121
        """
        return self._count(check_steps(steps))

    def _count(self, steps: int) -> int:
        if ending_parity(self._garden, steps, True) == NO_WALK:
            return 0
        return sum(term.count(steps) for term in self._terms)

    def quadratic(self, steps: int) -> tuple[Fraction, Fraction, Fraction]:
        """The a, b, c of a*N*N + b*N + c, for every N >= holds_from congruent to `steps`.

        >>> growth_law(Garden.parse("S")).quadratic(7)
        (Fraction(1, 1), Fraction(2, 1), Fraction(1, 1))
        """
        period = self.period
        n = self.holds_from + (check_steps(steps) - self.holds_from) % period
        a, b, c = polynomial_through(n, period, [self._count(n + k * period) for k in range(3)])
        return a, b, c

    def terms(self, count: int) -> list[int]:
        """The number of plots at each distance from 0 to count - 1: the coordination sequence.

        Raises LimitError if the list would pass the memory limit.

        >>> growth_law(Garden.parse("S")).terms(4)
        [1, 4, 8, 12]
        """
        return first_terms(self._terms, count, self._max_memory)

    def formula(self) -> Formula:
        """The generating function of `terms`, in lowest terms, with its recurrence and period.

        Raises LimitError if it would be too long.

        >>> growth_law(Garden.parse("S")).formula().text
        '(1 + 2*x + x^2)/(1 - x)^2'
        """
        from tilewalk.series.formula import formula_from

        return formula_from(*self._fraction(of_walks=False))

    def count_formula(self) -> Formula:
        """As `formula`, for the puzzle's count: the plots on which a walk of n steps can end.

        >>> growth_law(Garden.parse("S")).count_formula().text
        '(1 + x)/(1 - x)^3'
        """
        from tilewalk.series.formula import formula_from

        return formula_from(*self._fraction(of_walks=True))

    def _fraction(self, of_walks: bool) -> tuple[tuple[int, ...], tuple[int, ...]]:
        from tilewalk.series.formula import lowest_terms

        terms = [(term.periods, term.degree) for term in self._terms]
        by_twos = of_walks and not is_walled_in(self._garden, True)
        return lowest_terms(terms, self.terms, Meter(None, self._max_memory), by_twos)

    def certificate(self) -> dict[str, object]:
        """A proof of this law and its formulas, ready for `json.dump` and for `verify.py`.

        Raises LimitError if it would pass the law's memory limit.

        >>> growth_law(Garden.parse("S")).certificate()["question"]
        {'garden': ['S']}
        """
        from tilewalk.puzzles.garden.proof import Proof
        from tilewalk.series.formula import certificate_entry

        meter = Meter(None, self._max_memory)
        proof = (self._proof or Proof(self._garden, meter)).certificate(meter)
        for key, of_walks in ("formula", False), ("count_formula", True):
            try:
                proof[key] = certificate_entry(*self._fraction(of_walks))
            except LimitError:  # The formula is too long, but every distance is still proved.
                break
        return proof

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_proof": None}  # It is large, and can be found again.

    def series(self) -> Series:
        """The generating function of `terms`. Raises LimitError as `terms` does.

        >>> growth_law(Garden.parse("S")).series().periods
        (1, 1)
        """
        from tilewalk.series.cyclotomic import with_binomials

        powers: Counter[int] = Counter()
        for term in self._terms:
            powers |= Counter(term.periods)
        periods = tuple(sorted(powers.elements()))
        length = max(term.degree for term in self._terms) + sum(periods) + 1
        return Series(
            numerator=tuple(with_binomials(self.terms(length), powers)),
            denominator=tuple(with_binomials([1] + [0] * sum(periods), powers)),
            periods=periods,
        )


def growth_law(
    garden: Garden,
    *,
    progress: Progress | None = None,
    max_memory: int | None = None,
    max_seconds: float | None = None,
) -> GrowthLaw:
    """Find and prove the law of the endlessly tiled garden.

    Args:
        garden: Any garden. It needs no clear lane, and need not be square.
        progress: Called as progress(stage, done, total) during long work.
        max_memory: The limit on working memory, in bytes. The default is 4 GiB.
        max_seconds: The limit on time. The default is none.

    Returns:
        The law, which gives the count at any number of steps.

    Raises:
        LimitError: No law was proved within the limit.

    >>> law = growth_law(Garden.parse("S"))
    >>> law.rank, law(1000), law.terms(4)
    (2, 1002001, [1, 4, 8, 12])
    """
    if not isinstance(garden, Garden):
        raise TypeError(f"growth_law takes a Garden, not {type(garden).__name__}; see Garden.parse")
    return find_law(garden, Meter(progress, max_memory, max_seconds))


def find_law(garden: Garden, meter: Meter) -> GrowthLaw:
    proof = None
    if is_framed(garden):
        rank, rays, terms = 2, straight_rays(garden), [framed_series(garden, True, meter)]
    else:
        from tilewalk.puzzles.garden.proof import Proof

        proof = Proof(garden, meter)
        rank, rays, terms = proof.patch.rank, proof.rays, proof.terms
    # A series is a quasi-polynomial past the degree of its numerator less that of its denominator.
    settled = max(term.degree - sum(term.periods) - 1 for term in terms)
    return GrowthLaw(
        rank=rank,
        rays=tuple(Ray(copies=copies, steps=steps) for copies, steps in rays),
        period=lcm(2, *(period for term in terms for period in term.periods)),
        holds_from=max(int(is_walled_in(garden, True)), settled),
        _garden=garden,
        _terms=terms,
        _proof=proof,
        _max_memory=meter.limit,
    )
