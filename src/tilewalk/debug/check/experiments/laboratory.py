"""Choose the experiments, and run them.

Each rung of the ladder gets one map, so that a slow solver meets every feature before any is
repeated. A map that fails has its leading condition undone, which takes one run if that mends it.
Rungs that failed then get more maps, until their theories are established or are given up. Last
come busy maps, with the known conditions taken out, to find whatever is left.
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tilewalk.core.progress import Meter
from tilewalk.debug.check.detect.study import Study
from tilewalk.debug.check.experiments.baseline import baselines_of
from tilewalk.debug.check.experiments.evidence import BUSY, Evidence, Pair
from tilewalk.debug.check.experiments.theories import Account, Hypothesis, Theory
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.check.runs import Asking
from tilewalk.debug.dice import Dice
from tilewalk.debug.factors import Factor
from tilewalk.debug.problem import Change, Problem, Rung

_FIRST_PLAIN = 8  # In the first round, later plain rungs wait unless one of these fails.
_MOST_DRAWS = 20  # For a rung whose failures have no established theory.
_CONFIRMING_RUNS = 150
_BUSY_MAPS, _BUSY_RUNS = 24, 120  # The fewest busy maps, and the most runs that are spent on them.
_TO_MEET_A_DOUBT = 12  # Busy maps that are made, and not run, to find one with a condition.
_LINEAGES = 5  # Once a condition has been undone on so many, that is enough.
_MOST_RUNS = 500  # In all. Only a solver whose failures follow no pattern needs so many.
_MOST_CHANGES = 10  # To one map.
_MOST_SLACK = 3
_RETRY = 4  # A busy machine can look like a hang, so the first gets this many times as long.
_SIDES, _LONGEST = (8, 16), 60  # Busy maps grow from the first sizes, for as long as none fails.


class Laboratory:
    def __init__(
        self, study: Study, evidence: Evidence, failure: Trial, seconds: float, meter: Meter
    ) -> None:
        """No map is less like a real input than that of `failure` is."""
        self.evidence, self._study, self._meter = evidence, study, meter
        self._unusual = {promise for promise in failure.problem.lesson.broken if not promise.hope}
        self.plan = study.plan
        if self.plan.all_families and self.plan.puzzle.tries_every_feature:
            self._unusual |= {*failure.problem.lesson.promises}
        if self.plan.map:
            self.plan = replace(self.plan, all_families=bool(self._unusual), steps=None)
        vary_steps = self.plan.takes_steps and self.plan.steps is None
        self._ladder = failure.problem.variants.ladder(self.plan.resizable, vary_steps)
        self._dice, self._runs = Dice(f"experiments {self.plan.seed}"), 0
        self._most_runs = _MOST_RUNS
        self._hangs = failure.verdict == "timeout"  # Whether it has been seen to.
        self.baselines = baselines_of(evidence, study.judge.parts, study.source)
        self._accounted: tuple[object, list[Account]] = None, []
        self.allow(seconds)

    def allow(self, seconds: float) -> None:
        """Give the runs from now on so much time in all."""
        self._deadline = time.monotonic() + seconds

    def limit(self, runs: int) -> None:
        """Draw no more maps after so many further runs."""
        self._most_runs = min(self._most_runs, self._runs + runs)

    @property
    def left(self) -> float:
        return self._deadline - time.monotonic()

    @property
    def _is_over(self) -> bool:
        return self.left <= 0 or self._runs >= self._most_runs

    @property
    def is_lost(self) -> bool:
        return all(baseline.habit.is_lost for baseline in self.baselines)

    def accounts(self) -> list[Account]:
        state = (
            len(self.evidence.trials),
            len(self.evidence.pairs),
            self.baselines,
            len(self.evidence.refuted),
        )
        if state != self._accounted[0]:
            self._accounted = state, [Account(self.evidence, each) for each in self.baselines]
        return self._accounted[1]

    def _leading(self) -> list[Theory]:
        return [theory for account in self.accounts() for theory in account.leading]

    def climb(self, slack: int) -> Asking[None]:
        """Try the ladder's rungs in order, and follow up each failure. `slack` is 0, and then 1."""
        plain = [rung for rung in self._ladder if not rung.level]
        lineages = _LINEAGES if slack else 1
        yield from self._plain(plain, slack)
        yield from self._review(lineages)
        if slack and self.is_lost:
            return
        for rung in self._ladder[len(plain) :]:
            if trial := (yield from self._draw(rung, slack)):
                yield from self.follow_up(trial, lineages)
        yield from self._review(_LINEAGES)
        yield from self._confirm(range(3, _MOST_DRAWS) if slack else range(1, 3))

    def settle(self) -> Asking[None]:
        """Fix the baselines, once the ladder has been climbed."""
        yield from self._review(_LINEAGES)
        doubtful = [  # Such an allowance fitted some of the plain maps only by chance.
            account.baseline.habit.part
            for account in self.accounts()
            if not account.baseline.habit.is_right
            and account.is_baseline_doubtful(
                account.established if self.left > 0 else account.leading
            )
        ]
        yield from self._review(_LINEAGES, doubtful)

    def _plain(self, rungs: Sequence[Rung], slack: int) -> Asking[None]:
        """Run the plain rungs. Once one fails, each gets a second map, in case of luck."""
        for rung in rungs if slack else rungs[:_FIRST_PLAIN]:
            yield from self._draw(rung, 2 * slack)
        if not slack and any(trial.verdict != "pass" for trial in self.evidence.trials):
            for rung in rungs:
                yield from self._draw(rung, 1)
        elif slack:
            for rung in rungs[_FIRST_PLAIN:]:
                yield from self._draw(rung, 0)

    def _review(self, lineages: int, lost: Sequence[int] = ()) -> Asking[None]:
        """Recompute the baselines from the plain maps, and follow up the trials that now fail."""
        study, weighed = self._study, self.evidence.weighed
        self.baselines = baselines_of(self.evidence, study.judge.parts, study.source, lost)
        for part in (each.habit.part for each in self.baselines if each.habit.is_lost):
            plainest = self.evidence.plainest_wrong(part)
            for problem in plainest.problem.mistakes.weighings(part) if plainest else ():
                if problem.key not in weighed and self.plan.resizable and self.left > 0:
                    weighed[problem.key] = yield from self.trial(problem)
        for trial in self.evidence.trials:
            yield from self.follow_up(trial, lineages)

    def _confirm(self, slacks: range) -> Asking[None]:
        """Draw more maps from each rung that has a failure whose theory is not yet established."""
        most = self._runs + _CONFIRMING_RUNS
        for slack in slacks:
            rungs = [
                self.evidence.rung(trial)
                for each in self.accounts()
                for trial in each.failures(each.outside(_settled(each)))
            ]
            for rung in dict.fromkeys(filter(None, rungs)):
                if self._runs < most and (trial := (yield from self._draw(rung, slack))):
                    yield from self.follow_up(trial)

    def _draw(self, rung: Rung, slack: int) -> Asking[Trial | None]:
        """Of the rung's maps, run the first that meets the fewest of the known conditions."""
        if self._is_over:
            return None
        theories = self._leading() if rung.level else []
        earlier = [theory.when for theory in theories if theory.level < rung.level]
        met: dict[Problem, int] = {}
        for problem in filter(self.admits, rung.problems(self._dice, min(slack, _MOST_SLACK))):
            met[problem] = sum(when.holds(problem) for when in earlier)
            if not met[problem]:
                break
        if not met:
            return None
        return (yield from self.run(min(met, key=met.__getitem__), rung))

    def follow_up(self, trial: Trial, lineages: int = _LINEAGES) -> Asking[None]:
        """Undo the one theory that covers a failure, unless that has mended so many `lineages`.

        If the map still fails, go on from there.
        """
        for _ in range(_MOST_CHANGES):
            broken = [at for at, each in enumerate(self.baselines) if each.is_broken_by(trial)]
            if self._is_over or not broken:
                return
            account = self.accounts()[broken[0]]
            covering = [t for t in account.leading if t.when.holds(trial.problem)]
            if len(covering) != 1:
                return
            theory, among = covering[0], account.alone(covering[0], account.leading)
            if theory.also and theory.also.holds(trial.problem):
                inside = among & account.holding(theory.when)
                if account.counts([theory.also], inside).undone < lineages:
                    yield from self.undo(trial, theory.also, [])
            if account.counts([theory.when], among).mended >= lineages:
                return
            others = [t.when for t in self._leading() if t != theory]
            if not (pair := (yield from self.undo(trial, theory.when, others))):
                return
            trial = pair.after

    def roam(self, seen: Sequence[Trial]) -> Asking[None]:
        """Try busy maps, from `seen` onwards.

        Each has all the known conditions undone, or all but one, which shows how that fault behaves
        away from the ladder.
        """
        most, right_in_a_row = self._runs + _BUSY_RUNS, 0
        for trial in seen:
            self.evidence.add(trial)
        for trial in seen:
            yield from self.follow_up(trial)
        for drawn in range(_BUSY_RUNS):
            sure = [theory for account in self.accounts() for theory in account.established]
            doubts = [t for t in self._leading() if t.level == BUSY and t not in sure]
            if drawn >= _BUSY_MAPS and not doubts or self._runs >= most or self._is_over:
                return
            kept = sure[drawn // 2 % len(sure)] if sure and drawn % 2 else None
            side = min(_LONGEST, self._dice.between(*_SIDES) + right_in_a_row // 2)
            for _ in range(_TO_MEET_A_DOUBT if doubts else 1):
                problem = self.plan.sample(self._dice, side)
                if any(theory.when.holds(problem) for theory in doubts):
                    break
            cleared = self.cleared(problem, [theory for theory in sure if theory != kept])
            if cleared and self.admits(cleared) and (fresh := (yield from self.run(cleared))):
                has_failed = any(each.is_broken_by(fresh) for each in self.baselines)
                right_in_a_row = 0 if has_failed else right_in_a_row + 1
                yield from self.follow_up(fresh)

    def cleared(self, problem: Problem, theories: Sequence[Theory]) -> Problem | None:
        """The problem with all of these conditions undone, if that can be done."""
        whens = [theory.when for theory in theories]
        for _ in range(_MOST_CHANGES):
            if not (when := next((when for when in whens if when.holds(problem)), None)):
                return problem
            if not (change := self.undoing(problem, when, whens)):
                break
            problem = change.problem
        return None

    def undo(
        self, trial: Trial, hypothesis: Hypothesis, others: Sequence[Hypothesis]
    ) -> Asking[Pair | None]:
        """Take a condition away, if possible without meeting any of the `others`."""
        change = self.undoing(trial.problem, hypothesis, others)
        if not change or not (after := (yield from self.run(change.problem, trial))):
            return None
        if (pair := Pair(hypothesis.factor, change.text, trial, after)) not in self.evidence.pairs:
            self.evidence.pairs.append(pair)
        return pair

    def undoing(
        self, problem: Problem, hypothesis: Hypothesis, others: Sequence[Hypothesis]
    ) -> Change | None:
        """Of the changes that take a condition away, the one that disturbs least else."""

        def cost(change: Change) -> tuple[int, int, int]:
            after = change.problem
            changed = len(problem.variants.features.items() - after.variants.features.items())
            met = sum(other.holds(after) for other in others)
            return met, changed, problem.variants.distance(after)

        options = self.changes(problem, hypothesis.factor)
        return min((c for c in options if not hypothesis.holds(c.problem)), key=cost, default=None)

    def run(self, problem: Problem, origin: Trial | Rung | None = None) -> Asking[Trial | None]:
        """None if time ran out, a denial cut the run short, or it may only be slow on this map."""
        if known := self.evidence.find(problem):
            return known
        if self.left <= 0:
            return None
        trial, limit = (yield from self.trial(problem)), self._study.hang_seconds(problem)
        if trial.verdict == "denied":
            return None
        if trial.verdict == "timeout":
            if self.left <= 0 or not (limit or self._hangs):
                return None
            self._hangs, self.evidence.hang_seconds = True, limit or self.evidence.hang_seconds
        self.evidence.add(trial, origin)
        return trial

    def trial(self, problem: Problem) -> Asking[Trial]:
        """A run that is not kept as evidence."""
        self._runs += 1
        self._meter.report("experimenting", self._runs)
        judge, limit = self._study.judge, self._study.hang_seconds(problem)
        trial = yield from judge.trial(problem, seconds=min(self.left, limit or self.left))
        if trial.verdict == "timeout" and limit and not self._hangs and self.left > 0:
            trial = yield from judge.trial(problem, seconds=min(self.left, _RETRY * limit))
        return trial

    def changes(self, problem: Problem, factor: Factor) -> Iterator[Change]:
        changes = problem.variants.changes(factor, self.plan.resizable)
        return (change for change in changes if self.admits(change.problem))

    def admits(self, problem: Problem) -> bool:
        """Whether it is fair to ask this of the solver."""
        unusual = {promise for promise in problem.lesson.broken if not promise.hope}
        return self.plan.admits(problem) and unusual <= self._unusual


def _settled(account: Account) -> list[Theory]:
    """The theories that need no more maps."""
    theories = account.established
    mended = {t: account.counts([t.when], account.alone(t, theories)).mended for t in theories}
    return [t for t in theories if t in account.leading and mended[t] >= _LINEAGES]
