"""Which conditions the evidence establishes.

A theory is one condition, or two that are joined by "or" or by "and". It *fits* if no map outside
it failed. Since a solver may have a second, rarer fault, it also fits if nearly every map inside it
failed and few outside did. The best theory is the one that chance is least likely to have made fit.

Fitting is not enough, because a bystander fits too if it goes with the true cause. Each condition
is judged among the maps on which it alone decides what the theory says, and must pass three tests.

1. Undoing it mended failing maps of several lineages.
2. Chance is a poor explanation of its counts, allowing for how many conditions its factor has.
3. Each tag that it leaves out was tried often enough to have shown a failure, and each that it
   names did show one by itself.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import comb, prod

from tilewalk.check.experiments.evidence import Evidence, Symptom
from tilewalk.check.judge import Trial
from tilewalk.maps.factors import Factor, Tags
from tilewalk.puzzle import Problem

_LINEAGES = 3
_CHANCE = 1 / 5000  # For each factor. A map has about ten.
_MISSED = 1 / 20  # The chance that a tag which is left out does make the solver fail.
_NEARLY_ALL, _FEW = 0.9, 0.25
_OFTEN = 6
_SECOND_CONDITION = 100  # How many times better a theory must be, to be worth a second condition.


@dataclass(frozen=True)
class Condition:
    """Something about a map that makes a solver fail. `text` is a clause that can follow "when".

    The solver failed on `failed` of the `maps` that had it, and on `failed_otherwise` of the
    `maps_otherwise` that did not. Undoing it mended `mended` of the `undone` unrelated failing maps
    on which that was tried. If there are two conditions, each is counted on the maps where the
    other does not settle the matter.
    """

    id: str
    text: str
    failed: int
    maps: int
    failed_otherwise: int
    maps_otherwise: int
    mended: int
    undone: int


@dataclass(frozen=True)
class Hypothesis:
    """A condition that is yet to be tested."""

    factor: Factor
    tags: Tags

    def holds(self, problem: Problem) -> bool:
        return bool(problem.features[self.factor] & self.tags)


@dataclass(frozen=True)
class Theory:
    hypotheses: tuple[Hypothesis, ...]
    needs_both: bool = False

    def holds(self, problem: Problem) -> bool:
        return (all if self.needs_both else any)(h.holds(problem) for h in self.hypotheses)

    def hinges_on(self, hypothesis: Hypothesis, problem: Problem) -> bool:
        """Whether this hypothesis alone decides if the theory holds here."""
        others = (other for other in self.hypotheses if other is not hypothesis)
        return all(other.holds(problem) == self.needs_both for other in others)


@dataclass(frozen=True)
class Finding:
    """A theory that is established, with a condition for each of its hypotheses."""

    symptom: Symptom
    theory: Theory
    conditions: tuple[Condition, ...]


@lru_cache(1 << 12)
def _by_chance(failed: int, maps: int, all_failed: int, all_maps: int) -> float:
    """The chance that this many failures, or more, fall on so many maps (Fisher's exact test)."""
    ways = (
        comb(all_failed, k) * comb(all_maps - all_failed, maps - k)
        for k in range(failed, min(maps, all_failed) + 1)
    )
    return sum(ways) / comb(all_maps, maps)


def fitting(evidence: Evidence, symptom: Symptom) -> list[Theory]:
    """The theories that fit, the best first. Sets of trials are held as the bits of integers."""
    failing, right = evidence.sorted_by(symptom)
    trials, failed = [*failing, *right], (1 << len(failing)) - 1
    every = _hypotheses(trials) if failing and right else ()
    holding = [(hypothesis, bits) for hypothesis, bits in every if bits & failed]
    scored = []
    for hypotheses, needs_both, bits in _joined(holding, failed):
        inside, hits = bits.bit_count(), (bits & failed).bit_count()
        outside, missed = len(trials) - inside, len(failing) - hits
        if outside and (not missed or (hits >= _NEARLY_ALL * inside and missed <= _FEW * outside)):
            choices = prod(_SECOND_CONDITION * len(h.factor.conditions) for h in hypotheses)
            chance = _by_chance(hits, inside, len(failing), len(trials)) * choices
            width = sum(len(hypothesis.tags) for hypothesis in hypotheses)
            scored.append(((chance, width), Theory(hypotheses, needs_both)))
    return [theory for _, theory in sorted(scored, key=lambda entry: entry[0])]


def _joined(
    holding: list[tuple[Hypothesis, int]], failed: int
) -> Iterator[tuple[tuple[Hypothesis, ...], bool, int]]:
    """Each alone; with another that covers other failures; and with another if both cover all."""
    yield from (((hypothesis,), False, bits) for hypothesis, bits in holding)
    for (one, first), (other, second) in combinations(holding, 2):
        if one.factor is not other.factor:
            if first & ~second & failed and second & ~first & failed:
                yield (one, other), False, first | second
            elif first & second & failed == failed:
                yield (one, other), True, first & second


def _hypotheses(trials: Sequence[Trial]) -> Iterator[tuple[Hypothesis, int]]:
    """Each with the trials on which it holds."""
    for factor in trials[0].problem.features:
        having = dict.fromkeys(factor.tags, 0)
        for bit, trial in enumerate(trials):
            for tag in trial.problem.features[factor]:
                having[tag] |= 1 << bit
        for tags in factor.conditions:
            bits = 0
            for tag in tags:
                bits |= having[tag]
            yield Hypothesis(factor, tags), bits


def established(evidence: Evidence, symptom: Symptom, theories: list[Theory]) -> Finding | None:
    """The best of these that passes the tests, unless a better one is about some other factor."""
    leading = {h.factor for theory in theories[:1] for h in theory.hypotheses}
    akin = [theory for theory in theories if leading >= {h.factor for h in theory.hypotheses}]
    for theory in akin[:20]:
        tested = (_tested(h, theory, evidence, symptom) for h in theory.hypotheses)
        if len(conditions := tuple(filter(None, tested))) == len(theory.hypotheses):
            return Finding(symptom, theory, conditions)
    return None


def undoings(
    hypothesis: Hypothesis, theory: Theory, evidence: Evidence, symptom: Symptom
) -> Iterator[tuple[Trial, bool]]:
    """Each failing trial in which just this was undone, and whether that mended it."""
    for pair in evidence.pairs:
        before, after = pair.before.problem, pair.after.problem
        undone = hypothesis.holds(before) and not hypothesis.holds(after)
        if pair.factor is hypothesis.factor and undone and theory.hinges_on(hypothesis, after):
            if (
                symptom.shown_by(pair.before)
                and (still := symptom.shown_by(pair.after)) is not None
            ):
                yield pair.before, not still


def _tested(
    hypothesis: Hypothesis, theory: Theory, evidence: Evidence, symptom: Symptom
) -> Condition | None:
    factor, tags = hypothesis.factor, hypothesis.tags
    failing, right = (
        [t.problem.features[factor] for t in trials if theory.hinges_on(hypothesis, t.problem)]
        for trials in evidence.sorted_by(symptom)
    )
    failed, spared = (sum(bool(own & tags) for own in each) for each in (failing, right))
    maps, total = failed + spared, len(failing) + len(right)
    results = [
        (evidence.lineage(t), ok) for t, ok in undoings(hypothesis, theory, evidence, symptom)
    ]
    undone = {lineage for lineage, _ in results}
    mended = undone - {lineage for lineage, ok in results if not ok}
    if len(mended) < max(_LINEAGES, len(undone) / 2):
        return None
    if _by_chance(failed, maps, len(failing), total) * len(factor.conditions) > _CHANCE:
        return None
    escapes = (spared + 1) / (maps + 2)  # The chance of a right answer in spite of the condition.
    possible = factor.tags - _ruled_out(hypothesis, theory, evidence)
    for tag in possible - tags:
        passes, fails = (
            sum(tag in own and not own & tags for own in ts) for ts in (right, failing)
        )
        if escapes**passes > _MISSED or 2 * fails > passes:
            return None
    if tags != factor.tags and {frozenset({tag}) for tag in tags & possible} - {
        own & tags for own in failing
    }:
        return None
    counts = failed, maps, len(failing) - failed, total - maps, len(mended), len(undone)
    return Condition(factor.id, factor.conditions[tags], *counts)


def _ruled_out(hypothesis: Hypothesis, theory: Theory, evidence: Evidence) -> set[str]:
    """The tags that came up often, but only ever where the other condition settles the matter."""
    seen, open_to_it = Counter[str](), set[str]()
    for problem in (trial.problem for trial in evidence.trials):
        seen.update(tags := problem.features[hypothesis.factor])
        open_to_it |= tags if theory.hinges_on(hypothesis, problem) else set()
    return {tag for tag, count in seen.items() if count >= _OFTEN} - open_to_it
