"""Choose the experiments, and run them.

Fresh maps are made with their features varied at random. A failing one that the leading theory
covers has that theory undone, which takes a run or two. Any other is taken apart: each factor is
changed in turn, and a feature stays out if the map still fails without it.
"""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from tilewalk.check.detect.study import Study
from tilewalk.check.experiments.evidence import Evidence, Pair, Symptom, symptoms_of
from tilewalk.check.experiments.theories import Finding, Hypothesis, Theory, established, fitting
from tilewalk.check.judge import Trial
from tilewalk.check.runs import Asking
from tilewalk.core.dice import Dice
from tilewalk.core.progress import Meter
from tilewalk.maps.factors import Factor
from tilewalk.puzzle import Change, Problem

_MOST_RUNS = 300  # For each symptom, as are the next three.
_RUNS_WITH_NO_THEORY, _RUNS_WITH_NONE_RIGHT = 100, 30
_CONFIRMATIONS = 24  # Fresh maps that must leave a finding standing, if there is time for them.
_TAKEN_APART = 2  # So many failing maps are taken apart, whatever theory covers them.
_RETRY = 4  # A busy machine can look like a hang, so the first gets this many times as long.
_SIDES, _LONGEST = (6, 14), 60  # Maps grow from the first sizes, for as long as none fails.


class Laboratory:
    def __init__(
        self, study: Study, evidence: Evidence, failure: Trial, seconds: float, meter: Meter
    ) -> None:
        """`failure` is the one to explain. No map is less like a real input than its map is."""
        self.evidence, self._study, self._failure, self._meter = evidence, study, failure, meter
        self._unusual = {promise for promise in failure.problem.broken if not promise.hope}
        self.plan = study.plan
        if self.plan.map:
            self.plan = replace(self.plan, all_families=bool(self._unusual), steps=None)
        self._dice, self._runs = Dice(f"experiments {self.plan.seed}"), 0
        self._hangs = failure.verdict == "timeout"  # Whether it has been seen to.
        self.allow(seconds)

    def allow(self, seconds: float) -> None:
        """Give the runs from now on so much time in all."""
        self._seconds, self._deadline = seconds, time.monotonic() + seconds

    @property
    def _left(self) -> float:
        return self._deadline - time.monotonic()

    def investigate(self) -> Asking[Finding | None]:
        wide, narrow = symptoms_of(self._failure)
        found = yield from self._study_of(wide)
        if not found and self.evidence.sorted_by(wide) != self.evidence.sorted_by(narrow):
            found = yield from self._study_of(narrow)
        is_early = self._runs < _RUNS_WITH_NO_THEORY or bool(fitting(self.evidence, wide))
        self.evidence.hurried = not found and self._left <= 0 and is_early
        return found

    def _study_of(self, symptom: Symptom) -> Asking[Finding | None]:
        began, taken_apart, right_in_a_row, confirmed = self._runs, 1, 0, 0
        found: Finding | None = None
        yield from self._take_apart(self._failure, symptom)
        for fresh in count():
            theories = fitting(self.evidence, symptom)
            last, found = found, established(self.evidence, symptom, theories)
            confirmed = confirmed + 1 if last and found and last.theory == found.theory else 0
            runs = max(self._runs - began, fresh)
            if found:
                enough = confirmed >= _CONFIRMATIONS or 2 * self._left < self._seconds
            elif self.evidence.sorted_by(symptom)[1]:
                enough = not theories and runs >= _RUNS_WITH_NO_THEORY
            else:
                enough = runs >= _RUNS_WITH_NONE_RIGHT
            if enough or runs >= _MOST_RUNS or self._left <= 0:
                break
            side = min(_LONGEST, self._dice.between(*_SIDES) + right_in_a_row)
            trial = yield from self.run(self._fresh(side))
            if not trial or not symptom.shown_by(trial):
                right_in_a_row += 1
                continue
            right_in_a_row //= 2
            if theories and theories[0].holds(trial.problem) and taken_apart >= _TAKEN_APART:
                yield from self.undo(trial, theories[0])
            else:
                taken_apart += 1
                yield from self._take_apart(trial, symptom)
        return found

    def run(self, problem: Problem, parent: Trial | None = None) -> Asking[Trial | None]:
        """None if time ran out, a denial cut the run short, or it may only be slow on this map."""
        if known := self.evidence.find(problem):
            return known
        if self._left <= 0:
            return None
        self._runs += 1
        self._meter.report("experimenting", self._runs)
        judge, limit = self._study.judge, self._study.hang_seconds(problem)
        trial = yield from judge.trial(problem, seconds=min(self._left, limit or self._left))
        if trial.verdict == "timeout" and limit and not self._hangs and self._left > 0:
            trial = yield from judge.trial(problem, seconds=min(self._left, _RETRY * limit))
        if trial.verdict == "denied":
            return None
        if trial.verdict == "timeout":
            if self._left <= 0 or not (limit or self._hangs):
                return None
            self._hangs, self.evidence.hang_seconds = True, limit or self.evidence.hang_seconds
        self.evidence.add(trial, parent)
        return trial

    def changes(self, problem: Problem, factor: Factor) -> Iterator[Change]:
        changes = problem.changes(factor, self.plan.resizable)
        return (change for change in changes if self.admits(change.problem))

    def admits(self, problem: Problem) -> bool:
        """Whether it is fair to ask this of the solver."""
        unusual = {promise for promise in problem.broken if not promise.hope}
        return self.plan.admits(problem) and unusual <= self._unusual

    def _fresh(self, side: int) -> Problem:
        """A new map, with some factors changed at random so that none goes with another."""
        while True:
            problem = self.plan.sample(self._dice, side)
            for factor in problem.features:
                if self._dice.between(0, 4) < (1 if factor.is_sweeping else 2):
                    options = [*self.changes(problem, factor)]
                    problem = self._dice.choice(options).problem if options else problem
            if self.admits(problem) or self._left <= 0:
                return problem if self.admits(problem) else self._failure.problem

    def _changed(self, trial: Trial, factor: Factor, change: Change) -> Asking[Trial | None]:
        if after := (yield from self.run(change.problem, trial)):
            self.evidence.pairs.append(Pair(factor, trial, after))
        return after

    def _take_apart(self, trial: Trial, symptom: Symptom) -> Asking[None]:
        for factor in trial.problem.features:
            changes = self.changes(trial.problem, factor)
            while self._left > 0 and (change := next(changes, None)):
                after = yield from self._changed(trial, factor, change)
                is_plainer = change.problem.features[factor] < trial.problem.features[factor]
                if after and symptom.shown_by(after) and is_plainer:
                    trial, changes = after, self.changes(after.problem, factor)

    def undo(self, trial: Trial, theory: Theory) -> Asking[Trial]:
        """Take the theory's conditions away one by one, and give the last trial reached."""
        order = self._dice.choice((theory.hypotheses, theory.hypotheses[::-1]))
        for hypothesis in order:
            if theory.holds(trial.problem) and (change := self._undoing(trial, hypothesis)):
                trial = (yield from self._changed(trial, hypothesis.factor, change)) or trial
        return trial

    def _undoing(self, trial: Trial, hypothesis: Hypothesis) -> Change | None:
        """Of the changes that undo it, the one that leads to the tags least often tried."""
        factor = hypothesis.factor
        if not hypothesis.holds(trial.problem):
            return None
        others = (t.problem for t in self.evidence.trials if not hypothesis.holds(t.problem))
        tried = Counter(tag for problem in others for tag in problem.features[factor])
        options = [
            c for c in self.changes(trial.problem, factor) if not hypothesis.holds(c.problem)
        ]
        return max(
            options,
            key=lambda c: sum(1 / (1 + tried[tag]) for tag in sorted(c.problem.features[factor])),
            default=None,
        )
