"""Which conditions account for the failures, and which of those the evidence establishes.

The levels of the ladder are taken in order. For the failures of a level that no earlier theory
covers, the *leading* condition is the one that chance is least likely to have made fit. A failure
does not count for a condition if undoing that condition did not mend it.

A bystander can lead too, so a theory is *established* only if it passes three tests, on the maps
that no other theory covers.

1. Undoing its condition mended failing maps of several lineages, and most of those tried.
2. Chance is a poor explanation of its counts, allowing for how many conditions its factor has.
3. Few of the maps without its condition failed.

Sets of trials are held as the bits of integers.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import comb

from tilewalk.debug.check.experiments.baseline import Baseline
from tilewalk.debug.check.experiments.evidence import BUSY, Evidence, Pair
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.factors import Factor, Tags
from tilewalk.debug.problem import Problem

_LINEAGES, _MENDED = 3, 2 / 3
_CHANCE = 1 / 5000  # For each factor. A map has about fifteen.
_CHANCE_OF_A_SECOND = 1 / 200  # Far fewer conditions are on offer once the first is known.
_FEW = 0.25


@dataclass(frozen=True)
class Hypothesis:
    factor: Factor
    tags: Tags

    @property
    def text(self) -> str:
        return self.factor.conditions[self.tags]

    def holds(self, problem: Problem) -> bool:
        return bool(problem.variants.features[self.factor] & self.tags)


@dataclass(frozen=True)
class Theory:
    """The solver fails `when` a condition holds. With `also`, it takes both."""

    when: Hypothesis
    level: int
    also: Hypothesis | None = None

    @property
    def text(self) -> str:
        return self.when.text + (f", and also {self.also.text}" if self.also else "")


@dataclass(frozen=True)
class Counts:
    failed: int
    maps: int
    failed_otherwise: int
    maps_otherwise: int
    mended: int
    undone: int

    @property
    def chance(self) -> float:
        everything = self.failed + self.failed_otherwise, self.maps + self.maps_otherwise
        return _by_chance(self.failed, self.maps, *everything)

    @property
    def is_mended(self) -> bool:
        return self.mended >= max(_LINEAGES, _MENDED * self.undone)


@lru_cache(1 << 15)
def _by_chance(failed: int, maps: int, all_failed: int, all_maps: int) -> float:
    """The chance that this many failures, or more, fall on so many maps (Fisher's exact test)."""
    ways = (
        comb(all_failed, k) * comb(all_maps - all_failed, maps - k)
        for k in range(failed, min(maps, all_failed) + 1)
    )
    return sum(ways) / comb(all_maps, maps)


class Account:
    """The theories that one state of the evidence supports, for one part."""

    def __init__(self, evidence: Evidence, baseline: Baseline) -> None:
        self._evidence, self.baseline = evidence, baseline
        self._trials = [trial for trial in evidence.trials if not baseline.hides(trial)]
        self._bit = {trial: 1 << at for at, trial in enumerate(self._trials)}
        self._failing = sum(bit for t, bit in self._bit.items() if baseline.is_broken_by(t))
        self._everything = (1 << len(self._trials)) - 1
        self._levels = defaultdict[int, int](int)
        self._having = defaultdict[tuple[Factor, str], int](int)
        self._pairs = defaultdict[Factor, list[tuple[Pair, int, int]]](list)
        for trial, bit in self._bit.items() if self._failing else ():
            self._levels[evidence.level(trial)] |= bit
            for factor, tags in trial.problem.variants.features.items():
                for tag in tags:
                    self._having[factor, tag] |= bit
        for pair in evidence.pairs:
            before, after = (self._bit.get(trial, 0) for trial in (pair.before, pair.after))
            if before & self._failing and after:
                self._pairs[pair.factor].append((pair, before, after))

    def members(self, bits: int) -> list[Trial]:
        return [trial for at, trial in enumerate(self._trials) if bits >> at & 1]

    def holding(self, *hypotheses: Hypothesis) -> int:
        """The trials on which any of these hypotheses holds, as a bit set."""
        bits = 0
        for hypothesis in hypotheses:
            for tag in hypothesis.tags:
                bits |= self._having[hypothesis.factor, tag]
        return bits

    def outside(self, theories: Iterable[Theory]) -> int:
        return self._everything & ~self.holding(*(theory.when for theory in theories))

    def failures(self, bits: int) -> list[Trial]:
        return self.members(bits & self._failing)

    def undoings(self, hypothesis: Hypothesis, among: int) -> Iterator[tuple[Pair, bool]]:
        """Each pair of these trials in which it was taken from a failure, and if that mended it."""
        holding = self.holding(hypothesis)
        for pair, before, after in self._pairs[hypothesis.factor]:
            if before & among & holding and after & among & ~holding:
                yield pair, not after & self._failing

    @cached_property
    def leading(self) -> list[Theory]:
        theories: list[Theory] = []
        for level, bits in sorted(self._levels.items()):
            while best := self._best(level, bits, self.outside(theories)):
                theories = _joined(theories, Theory(best, level))
        return [replace(theory, also=self._second(theory, theories)) for theory in theories]

    @cached_property
    def _hypotheses(self) -> dict[Hypothesis, int]:
        """Each hypothesis that holds on some failure, with its trials. General ones come first."""
        factors = self._trials[0].problem.variants.features if self._failing else ()
        every = (
            Hypothesis(f, t) for f in factors for t in sorted(f.conditions, key=len, reverse=True)
        )
        return {each: bits for each in every if (bits := self.holding(each)) & self._failing}

    def _best(self, level: int, here: int, among: int) -> Hypothesis | None:
        failures, right = here & among & self._failing, among & ~self._failing
        failed, scores = failures.bit_count(), {}
        for hypothesis, bits in self._hypotheses.items() if failures else ():
            if not bits & failures or level == BUSY and hypothesis.factor.is_sweeping:
                continue
            if 0 < level < BUSY and bits & right & self._levels[0]:
                continue  # It does no harm on a plain map, so this rung's own feature comes first.
            credited = bits & failures
            for _, before, after in self._pairs[hypothesis.factor]:
                if after & among & self._failing & ~bits:
                    credited &= ~before
            if hits := credited.bit_count():
                maps = hits + (bits & right).bit_count()
                chance = _by_chance(hits, maps, failed, failed + right.bit_count())
                scores[hypothesis] = chance, -(bits & among & self._failing).bit_count()
        return min(scores, key=scores.__getitem__, default=None)

    def _second(self, theory: Theory, theories: list[Theory]) -> Hypothesis | None:
        """A second condition that the failures share, if many maps that meet the first one pass."""
        among = self.alone(theory, theories) & self.holding(theory.when)
        failures, right = among & self._failing, among & ~self._failing
        if right.bit_count() < max(_LINEAGES, _FEW * among.bit_count()):
            return None
        spared = {
            hypothesis: (bits & right).bit_count()
            for hypothesis, bits in self._hypotheses.items()
            if failures
            and not failures & ~bits
            and not hypothesis.factor.is_sweeping
            and all(ok for _, ok in self.undoings(hypothesis, among))
        }
        best = min(spared, key=spared.__getitem__, default=None)
        return best if best and spared[best] <= _FEW * right.bit_count() else None

    def alone(self, theory: Theory, theories: Iterable[Theory]) -> int:
        """The trials that none of the other theories covers."""
        return self.outside(other for other in theories if other.when != theory.when)

    def counts(self, hypotheses: Sequence[Hypothesis], among: int, meeting: int = -1) -> Counts:
        """The contingency table of failures against "in `meeting`, and any hypothesis holds"."""
        inside = among & meeting & self.holding(*hypotheses)
        lineages: dict[Hashable, bool] = {}
        for hypothesis in hypotheses:
            others = self.holding(*(other for other in hypotheses if other != hypothesis))
            for pair, ok in self.undoings(hypothesis, among & ~others):
                lineage = self._evidence.lineage(pair.before)
                lineages[lineage] = ok and lineages.get(lineage, True)
        sets = inside & self._failing, inside, among & ~inside & self._failing, among & ~inside
        failed, maps, strays, rest = (bits.bit_count() for bits in sets)
        return Counts(failed, maps, strays, rest, sum(lineages.values()), len(lineages))

    def passes(self, theory: Theory, theories: list[Theory]) -> bool:
        """A theory from the ladder may pass there alone, as busy maps can fail for other reasons.

        One that points at the same code as an earlier theory is a second sign of that fault.
        """
        among = self.alone(theory, theories)
        factor, earlier = theory.when.factor, theories[: theories.index(theory)]
        is_expected = any(other.when.factor.advice == factor.advice for other in earlier)
        bar = _CHANCE_OF_A_SECOND if is_expected else _CHANCE
        for maps in (among & ~self._levels[BUSY], among) if theory.level < BUSY else (among,):
            counts = self.counts([theory.when], maps)
            is_rare = counts.chance * len(factor.conditions) <= bar
            is_alone = counts.failed_otherwise <= _FEW * counts.maps_otherwise
            if counts.is_mended and is_rare and is_alone:
                return True
        return False

    def second_passes(self, theory: Theory, theories: list[Theory]) -> bool:
        if not theory.also:
            return False
        among = self.alone(theory, theories) & self.holding(theory.when)
        counts = self.counts([theory.also], among)
        choices = len(theory.also.factor.conditions)
        return counts.is_mended and counts.chance * choices <= _CHANCE_OF_A_SECOND

    def is_baseline_doubtful(self, theories: Iterable[Theory]) -> bool:
        """Whether these theories leave a plain map unexplained, or much of the ladder."""
        rest = self.outside(theories) & ~self._levels[BUSY]
        failures = [trial for trial in self.failures(rest) if trial.run.finished]
        is_plain = any(not self._evidence.level(trial) for trial in failures)
        return is_plain or len(failures) > _FEW * rest.bit_count()

    @cached_property
    def established(self) -> list[Theory]:
        """The theories that pass. Dropping one frees its maps, so the rest are tested again."""
        theories = [each for each in self.leading if each.when not in self._evidence.refuted]
        while failing := [theory for theory in theories if not self.passes(theory, theories)]:
            theories.remove(failing[-1])
        return [t if self.second_passes(t, theories) else replace(t, also=None) for t in theories]


def _joined(theories: list[Theory], new: Theory) -> list[Theory]:
    """Two conditions of one factor become one, if the factor has such a condition."""
    factor = new.when.factor
    for at, old in enumerate(theories):
        if (
            old.when.factor is factor
            and (tags := old.when.tags | new.when.tags) in factor.conditions
        ):
            if (old.level == BUSY) == (new.level == BUSY):
                joined = replace(old, when=Hypothesis(factor, tags))
                return [*theories[:at], joined, *theories[at + 1 :]]
    return [*theories, new]
