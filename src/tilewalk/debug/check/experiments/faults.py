"""A solver's separate faults, as the evidence shows them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import prod

from tilewalk.debug.check.blame import Blame, blame
from tilewalk.debug.check.experiments.baseline import Baseline, Habit
from tilewalk.debug.check.experiments.evidence import BUSY, Evidence, Sensitivity
from tilewalk.debug.check.experiments.theories import Account, Counts, Theory
from tilewalk.debug.check.experiments.twin import Example
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.findings import Cause, Reading
from tilewalk.debug.problem import Problem

_TO_NAME = 4  # The fewest wrong answers that a known mistake must predict, to be named.
_MOST_NAMES = 2


@dataclass(eq=False)
class Fault:
    """One way in which a solver goes wrong.

    It has a `habit` if it shows on the plainest maps, and `theories` if it needs a condition; any
    one of them is enough. With neither, it stands for the failures that nothing accounts for.
    """

    baseline: Baseline
    example: Example
    failures: list[Trial]
    counts: Counts
    habit: Habit | None = None
    theories: tuple[Theory, ...] = ()
    is_sure: bool = True  # Whether its theories are established, and not only the leading ones.
    causes: tuple[Cause, ...] = ()  # Known mistakes, each of which predicts all of its numbers.
    reading: Reading | None = None
    sensitivity: Sensitivity | None = None  # What its failures depend on, if it has no theories.

    @property
    def has_cause(self) -> bool:
        is_read = self.reading and self.reading.is_cause or self.habit and self.habit.offset
        return bool(self.theories or self.causes or self.sensitivity or is_read)

    @property
    def part(self) -> int:
        return self.baseline.habit.part

    def covers(self, problem: Problem) -> bool:
        return any(theory.when.holds(problem) for theory in self.theories)


def tiles(trial: Trial) -> int:
    return prod(trial.problem.shape)


class Findings:
    """Sorts the trials by which of one part's faults each shows."""

    def __init__(self, evidence: Evidence, account: Account, source: str) -> None:
        self._evidence, self._account, self._source = evidence, account, source
        self._baseline = account.baseline
        self._sure = account.established
        self.theories = [*self._sure]
        if evidence.hurried:  # A slow solver is owed a lead that nothing has spoken against.
            known = {theory.when for theory in self._sure}
            self.theories += [
                replace(theory, also=None)
                for theory in account.leading
                if theory.when not in known | evidence.refuted and self._is_unopposed(theory)
            ]

    def _is_unopposed(self, theory: Theory) -> bool:
        account = self._account
        counts = account.counts([theory.when], account.alone(theory, account.leading))
        return (
            theory.level < BUSY
            and not counts.failed_otherwise
            and counts.mended == counts.undone > 0
        )

    def faults(self) -> list[Fault]:
        faults = [
            *filter(None, [self._of_habit(self._baseline.habit)]),
            *self._of_theories(),
            *self._of_the_rest(),
        ]
        for fault in faults:
            if not fault.causes and all(t.when.factor.is_sweeping for t in fault.theories):
                fault.reading = self._weighed(fault)
        return faults

    def _of_habit(self, habit: Habit) -> Fault | None:
        part, trials = habit.part, self._account.members(self._account.outside(self.theories))
        if habit.is_lost:
            trials = [trial for trial in trials if not self._evidence.level(trial)]
        wrong = [t for t in trials if t.got.get(part) != t.problem.answers[part]]
        wrong = [trial for trial in wrong if not self._baseline.is_broken_by(trial)]
        if habit.is_right or not wrong:
            return None
        first = min(wrong, key=lambda trial: (self._evidence.level(trial), tiles(trial)))
        example = Example(habit.is_lost and self._evidence.plainest_wrong(part) or first)
        fault = Fault(
            self._baseline, example, wrong, Counts(len(wrong), len(trials), 0, 0, 0, 0), habit
        )
        kept = [t for t in trials if habit.is_kept_by(t)]
        causes = self._causes(wrong, self._evidence.trials if habit.is_lost else kept, part)
        fault.causes = tuple(cause for cause in causes if not cause.is_of_the_map)
        return fault

    def _of_theories(self) -> Iterator[Fault]:
        groups: list[Fault] = []
        for fault in filter(None, (self._of_group([theory]) for theory in self.theories)):
            at = next((n for n, other in enumerate(groups) if self._are_one(fault, other)), None)
            if at is None:
                groups.append(fault)
            else:
                groups[at] = self._of_group([*groups[at].theories, *fault.theories]) or fault
        return iter(groups)

    def _are_one(self, one: Fault, other: Fault) -> bool:
        """Whether one known mistake explains both faults, or the same advice fits both."""
        if one.causes or other.causes or one.is_sure != other.is_sure:
            return one.is_sure == other.is_sure and not {*one.causes}.isdisjoint(other.causes)
        advice = {theory.when.factor.advice for theory in (*one.theories, *other.theories)}
        return len(advice) == 1

    def _of_group(self, group: list[Theory]) -> Fault | None:
        account, whens = self._account, [theory.when for theory in group]
        among = account.outside(theory for theory in self.theories if theory not in group)
        meeting = account.holding(group[0].also) if len(group) == 1 and group[0].also else -1
        failures = account.failures(among & meeting & account.holding(*whens))
        pairs = [pair for when in whens for pair, ok in account.undoings(when, among) if ok]
        if not failures or not pairs:
            return None
        pair = min(pairs, key=lambda p: (self._clutter(p.before), tiles(p.before), tiles(p.after)))
        theories = tuple(group if len(group) == 1 else (replace(t, also=None) for t in group))
        counts = account.counts(whens, among, meeting)
        fault = Fault(
            self._baseline,
            Example.of(pair),
            failures,
            counts,
            None,
            theories,
            group[0] in self._sure,
        )
        fault.causes = self._departing(failures, among)
        return fault

    def _clutter(self, trial: Trial) -> tuple[bool, int]:
        features = sum(map(bool, trial.problem.variants.features.values()))
        return self._evidence.level(trial) == BUSY, features

    def _of_the_rest(self) -> Iterator[Fault]:
        among = self._account.outside(self.theories)
        if failures := self._account.failures(among):
            counts = Counts(len(failures), among.bit_count(), 0, 0, 0, 0)
            fault = Fault(self._baseline, Example(min(failures, key=tiles)), failures, counts)
            fault.causes = self._departing(failures, among)
            if found := self._evidence.sensitivities.get(fault.part):
                without = f"no {found.text.removeprefix('a ')}"
                fault.sensitivity, fault.example = found, Example(found.wrong, found.right, without)
            yield fault

    def _departing(self, failures: list[Trial], among: int) -> tuple[Cause, ...]:
        """The known mistakes that predict these failures, once the baseline is allowed for."""
        habit = self._baseline.habit
        others = [t for t in self._account.members(among) if not self._baseline.is_broken_by(t)]
        if habit.is_right and len(self.theories) < 2:  # Then no pass is of two faults that cancel.
            others += self._evidence.passes
        wrong, others = ([_allowing(t, habit) for t in trials] for trials in (failures, others))
        return self._causes(wrong, others, habit.part, habit.model.causes if habit.model else ())

    def _causes(
        self, wrong: list[Trial], others: Sequence[Trial], part: int, known: tuple[Cause, ...] = ()
    ) -> tuple[Cause, ...]:
        if len(wrong) < _TO_NAME or not all(t.run.finished and part in t.got for t in wrong):
            return ()
        found: Blame = blame(replace(wrong[0], part=part), [*wrong, *others], self._source, False)
        added = [[c for c in suspect.causes if c not in known] for suspect in found.suspects]
        causes = tuple(dict.fromkeys(each[0] for each in added if len(each) == 1))
        return causes if len(causes) <= _MOST_NAMES else ()

    def _weighed(self, fault: Fault) -> Reading | None:
        failure = fault.example.failure
        ladder = [t for t in self._evidence.trials if self._evidence.level(t) < BUSY]
        if (
            fault.part not in failure.got
            or failure not in ladder
            or fault.habit
            and not fault.habit.is_lost
        ):
            return None
        asked = [*ladder, *self._evidence.weighed.values()]
        got = ((trial.problem, trial.got.get(fault.part)) for trial in asked)
        answers = [(p, n) for p, n in got if isinstance(n, int)]
        return failure.problem.mistakes.weigh(fault.part, answers)


def _allowing(trial: Trial, habit: Habit) -> Trial:
    """The trial as it would be without a constant error."""
    got = trial.got.get(habit.part)
    return replace(trial, got={habit.part: got - habit.offset}) if isinstance(got, int) else trial
