"""The results of the experiments."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from tilewalk.debug.check.judge import Trial
from tilewalk.debug.factors import Factor
from tilewalk.debug.problem import Problem, Rung

BUSY = 1000  # The level of every map that is not from the ladder.


@dataclass(frozen=True)
class Pair:
    """Two trials whose maps differ by one change to `factor`, which `text` describes."""

    factor: Factor
    text: str
    before: Trial
    after: Trial


@dataclass(frozen=True)
class Sensitivity:
    """A change that should not matter, and that made a right trial into a wrong one."""

    advice: str
    text: str
    right: Trial
    wrong: Trial


@dataclass
class Evidence:
    """Each problem counts once, however often it came up."""

    pairs: list[Pair] = field(default_factory=list)
    drawn: dict[Rung, list[Trial]] = field(default_factory=dict)  # The maps that each rung made.
    weighed: dict[Hashable, Trial] = field(default_factory=dict)  # These are not counted.
    passes: list[Trial] = field(default_factory=list)  # From before the experiments; nor are these.
    tested: set[Hashable] = field(default_factory=set)  # The hypotheses that we tried to refute,
    refuted: set[Hashable] = field(default_factory=set)  # and those that we did.
    sensitivities: dict[int, Sensitivity] = field(default_factory=dict)  # By part.
    hang_seconds: float | None = None  # The limit that runs had, if it was shorter than usual.
    hurried: bool = False  # Whether time ran out before the experiments were done.
    _trials: dict[Hashable, Trial] = field(default_factory=dict)
    _origins: dict[Hashable, tuple[Hashable, Rung | None]] = field(default_factory=dict)

    @property
    def trials(self) -> list[Trial]:
        return [*self._trials.values()]

    def add(self, trial: Trial, origin: Trial | Rung | None = None) -> None:
        """`origin` is the trial whose map was changed into this one, or the rung that made it."""
        if (key := trial.problem.key) in self._trials:
            return
        self._trials[key] = trial
        if isinstance(origin, Trial):
            self._origins[key] = self._origins[origin.problem.key]
        else:
            self._origins[key] = key, origin
        if isinstance(origin, Rung):
            self.drawn.setdefault(origin, []).append(trial)

    def plainest_wrong(self, part: int) -> Trial | None:
        plain = (t for rung, trials in self.drawn.items() if not rung.level for t in trials)
        wrong = (t for t in plain if t.got.get(part) != t.problem.answers[part])
        return min(wrong, key=lambda t: (part not in t.got, len(t.problem.text)), default=None)

    def find(self, problem: Problem) -> Trial | None:
        return self._trials.get(problem.key)

    def lineage(self, trial: Trial) -> Hashable:
        return self._origins[trial.problem.key][0]

    def rung(self, trial: Trial) -> Rung | None:
        return self._origins[trial.problem.key][1]

    def level(self, trial: Trial) -> int:
        return rung.level if (rung := self.rung(trial)) else BUSY
