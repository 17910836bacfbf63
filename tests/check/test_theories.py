"""Each test that a condition must pass rejects evidence that the others would accept."""

from types import SimpleNamespace

import pytest

from tilewalk.check.experiments.evidence import Evidence, Pair, Symptom
from tilewalk.check.experiments.theories import Condition, established, fitting
from tilewalk.check.judge import Trial
from tilewalk.check.runs import Run
from tilewalk.maps.factors import YES, Factor

FLAG = Factor("flag", "Lowering it", {YES: "the flag is up"})
SETS = ("a", "b", "c", "ab", "ac", "bc")
LETTER = Factor("letter", "Changing it", {frozenset(letters): letters for letters in SETS})
WRONG = Symptom(2)


class Runs:
    def __init__(self):
        self.evidence = Evidence()

    def add(self, fails, count=1, flag=False, letters="a", parent=None):
        for _ in range(count):
            features = {FLAG: YES if flag else frozenset(), LETTER: frozenset(letters)}
            problem = SimpleNamespace(features=features, key=object(), answers={2: 0})
            verdict = "wrong-answer" if fails else "pass"
            trial = Trial(problem, verdict, 2, {2: int(fails)}, Run("exit", 0, "", ""))
            self.evidence.add(trial, parent)
        return trial

    def mend(self, count, factor, before, after, lineage=None):
        for _ in range(count):
            failing = self.add(True, parent=lineage, **before)
            self.evidence.pairs.append(
                Pair(factor, failing, self.add(False, parent=failing, **after))
            )

    def found(self):
        finding = established(self.evidence, WRONG, fitting(self.evidence, WRONG))
        return finding and [condition.text for condition in finding.conditions]


@pytest.mark.parametrize(
    ("mended", "related", "right", "found"),
    [(3, False, 20, True), (2, False, 20, False), (5, True, 20, False), (3, False, 1, False)],
    ids=["enough", "too few mended", "one lineage", "chance"],
)
def test_undoing_must_mend_unrelated_maps_and_chance_must_be_unlikely(
    mended, related, right, found
):
    runs = Runs()
    first = runs.add(True, 6, flag=True)
    runs.add(False, right)
    runs.mend(mended, FLAG, {"flag": True}, {}, first if related else None)
    assert runs.found() == (["the flag is up"] if found else None)


@pytest.mark.parametrize(("tries", "found"), [(0, None), (3, ["a"])])
def test_every_tag_that_is_left_out_must_have_been_tried(tries, found):
    runs = Runs()
    runs.mend(12, LETTER, {"letters": "a"}, {"letters": "b"})
    for _ in range(tries):
        runs.add(False, letters="c")
    assert runs.found() == found


@pytest.mark.parametrize(
    ("spared", "strays", "found"), [(0, 2, True), (0, 12, False), (10, 0, True), (10, 2, False)]
)
def test_other_failures_are_allowed_only_if_few_and_the_condition_suffices(spared, strays, found):
    runs = Runs()
    runs.mend(24, FLAG, {"flag": True}, {})
    for fails, count in ((False, spared), (True, strays)):
        for _ in range(count):
            runs.add(fails, flag=not fails)
    assert bool(runs.found()) == found


def test_the_counts_are_those_of_the_runs():
    runs = Runs()
    runs.mend(9, FLAG, {"flag": True}, {})
    for fails, count, flag in ((True, 5, True), (False, 2, True), (False, 11, False)):
        runs.add(fails, count, flag)
    finding = established(runs.evidence, WRONG, fitting(runs.evidence, WRONG))
    assert finding.conditions == (Condition("flag", "the flag is up", 14, 16, 0, 20, 9, 9),)
