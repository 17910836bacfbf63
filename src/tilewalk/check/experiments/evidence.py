"""The results of the experiments, and the ways of sorting them into failing and right."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from tilewalk.check.judge import Trial
from tilewalk.maps.factors import Factor
from tilewalk.puzzle import Problem


@dataclass(frozen=True)
class Symptom:
    """Failing in `part`, or in any if that is None. With a `verdict`, only failing that way."""

    part: int | None
    verdict: str | None = None

    def shown_by(self, trial: Trial) -> bool | None:
        """None if the trial failed in some other way, which hides whether it would show this."""
        if self.part is None:
            if self.verdict is None or trial.verdict in (self.verdict, "pass"):
                return trial.verdict != "pass"
            return False if trial.run.finished else None
        if trial.got.get(self.part) == trial.problem.answers[self.part]:
            return False
        return True if self.verdict in (None, self.way_of(trial)) else None

    def way_of(self, trial: Trial) -> str:
        """A failing trial's verdict, as far as this symptom's part goes."""
        if self.part is None or not trial.run.finished:
            return trial.verdict
        return "wrong-answer" if self.part in trial.got else "unreadable"


def symptoms_of(failure: Trial) -> tuple[Symptom, Symptom]:
    """One fault may crash on one map and miscount on the next, so the wider symptom comes first."""
    part = failure.part if failure.run.finished else None
    return Symptom(part), Symptom(part, failure.verdict)


@dataclass(frozen=True)
class Pair:
    """Two trials whose maps differ by one change to `factor`."""

    factor: Factor
    before: Trial
    after: Trial


@dataclass
class Evidence:
    """Each problem counts once, however often it came up."""

    pairs: list[Pair] = field(default_factory=list)
    hang_seconds: float | None = None  # The limit that runs had, if it was shorter than usual.
    hurried: bool = False  # Whether time ran out before the experiments were done.
    _trials: dict[Hashable, Trial] = field(default_factory=dict)
    _lineages: dict[Hashable, Hashable] = field(default_factory=dict)

    @property
    def trials(self) -> list[Trial]:
        return [*self._trials.values()]

    def add(self, trial: Trial, parent: Trial | None = None) -> None:
        key = trial.problem.key
        self._trials.setdefault(key, trial)
        self._lineages.setdefault(key, self.lineage(parent) if parent else key)

    def find(self, problem: Problem) -> Trial | None:
        return self._trials.get(problem.key)

    def lineage(self, trial: Trial) -> Hashable:
        return self._lineages[trial.problem.key]

    def sorted_by(self, symptom: Symptom) -> tuple[list[Trial], list[Trial]]:
        """The failing trials, and the right ones."""
        shown = [(symptom.shown_by(trial), trial) for trial in self._trials.values()]
        return [t for shows, t in shown if shows], [t for shows, t in shown if shows is False]
