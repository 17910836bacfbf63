"""Each test that a condition must pass rejects evidence that the others would accept."""

from types import SimpleNamespace

import pytest

from tilewalk.debug.check.experiments.baseline import Baseline, Habit
from tilewalk.debug.check.experiments.evidence import Evidence, Pair
from tilewalk.debug.check.experiments.theories import Account, Counts
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.check.runs import Run
from tilewalk.debug.factors import YES, Factor

FLAG = Factor("flag", "Lowering it", {YES: "the flag is up"}, "")
BELL = Factor("bell", "Stopping it", {YES: "the bell rings"}, "")


class Runs:
    def __init__(self):
        self.evidence = Evidence()

    def add(self, fails, count=1, having=(), parent=None):
        trial = None
        for _ in range(count):
            features = {f: YES if f in having else frozenset() for f in (BELL, FLAG)}
            problem = SimpleNamespace(
                variants=SimpleNamespace(features=features), key=object(), answers={2: 0}
            )
            verdict = "wrong-answer" if fails else "pass"
            trial = Trial(problem, verdict, 2, {2: int(fails)}, Run("exit", 0, "", ""))
            self.evidence.add(trial, parent)
        return trial

    def undo(self, count, factor, having, mends=True, lineage=None):
        for _ in range(count):
            failing = self.add(True, having=having, parent=lineage)
            after = self.add(not mends, having={*having} - {factor}, parent=failing)
            self.evidence.pairs.append(Pair(factor, "", failing, after))

    @property
    def account(self):
        return Account(self.evidence, Baseline(Habit(2)))

    def found(self):
        return [theory.when.factor for theory in self.account.established]


@pytest.mark.parametrize(
    ("mended", "related", "right", "found"),
    [(3, False, 20, True), (2, False, 20, False), (5, True, 20, False), (3, False, 1, False)],
    ids=["enough", "too few mended", "one lineage", "chance"],
)
def test_undoing_must_mend_unrelated_maps_and_chance_must_be_unlikely(
    mended, related, right, found
):
    runs = Runs()
    first = runs.add(True, 6, [FLAG])
    runs.add(False, right)
    runs.undo(mended, FLAG, [FLAG], lineage=first if related else None)
    assert runs.found() == [FLAG] * found


@pytest.mark.parametrize(("unmended", "found"), [(2, True), (4, False)])
def test_undoing_must_mend_most_of_the_maps(unmended, found):
    runs = Runs()
    runs.add(False, 60)
    runs.undo(6, FLAG, [FLAG])
    runs.undo(unmended, FLAG, [FLAG], mends=False)
    assert runs.found() == [FLAG] * found


@pytest.mark.parametrize(("strays", "found"), [(2, True), (12, False)])
def test_other_failures_are_allowed_only_if_they_are_few(strays, found):
    runs = Runs()
    runs.undo(24, FLAG, [FLAG])
    runs.add(True, strays)
    assert runs.found() == [FLAG] * found


def test_a_bystander_is_not_blamed_though_it_fits_as_well():
    runs = Runs()
    runs.add(False, 40)
    runs.undo(4, BELL, [BELL, FLAG], mends=False)
    runs.undo(4, FLAG, [BELL, FLAG])
    assert runs.found() == [FLAG]


def test_the_counts_are_those_of_the_runs_that_no_other_theory_covers():
    runs = Runs()
    runs.undo(9, FLAG, [FLAG])
    runs.undo(7, BELL, [BELL])
    for fails, count, having in ((True, 5, [FLAG]), (False, 2, [FLAG]), (False, 11, [])):
        runs.add(fails, count, having)
    runs.add(True, 3, [FLAG, BELL])
    account = runs.account
    flag, _ = theories = account.established
    assert account.counts([flag.when], account.alone(flag, theories)) == Counts(14, 16, 0, 27, 9, 9)
