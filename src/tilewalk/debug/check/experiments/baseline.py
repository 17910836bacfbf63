"""What a solver does on the plainest maps, so that the other experiments can allow for it."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tilewalk.debug.check.blame import fits, plausible
from tilewalk.debug.check.experiments.evidence import BUSY, Evidence
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.findings import Model

_ALIKE = 3  # The fewest different answers that must be off by one amount, if there are so many.
_MOST = 1 / 3  # The share of the ladder on which a known mistake must predict the answer.
_MANY_COPIES = 100  # With so many copies of a garden, one error can recur without being constant.


@dataclass(frozen=True)
class Habit:
    """How one part is answered on plain maps: rightly, off by `offset`, or as `model` does.

    A part `is_lost` if it is wrong on the plainest maps in no way that we can allow for.
    """

    part: int
    offset: int = 0
    model: Model | None = None
    is_lost: bool = False

    @property
    def is_right(self) -> bool:
        return not (self.offset or self.model or self.is_lost)

    def is_kept_by(self, trial: Trial) -> bool:
        if self.is_lost or self.part not in trial.got:
            return self.is_lost
        if self.model:
            return fits(self.model, trial, self.part)
        return trial.got[self.part] == trial.problem.answers[self.part] + self.offset


@dataclass(frozen=True)
class Baseline:
    """What is usual for one part. Each part's faults are looked for separately.

    A crash counts against the first part, if the solver `finishes` on some kind of plain map. A
    trial that departs from the `earlier` part's baseline shows nothing about this one.
    """

    habit: Habit
    finishes: bool = True
    earlier: "Baseline | None" = None

    def hides(self, trial: Trial) -> bool:
        """A right answer from a solver with a wrong habit is two errors that cancel, or is luck."""
        habit = self.habit
        if trial.got.get(habit.part) == trial.problem.answers[habit.part] and not habit.is_kept_by(
            trial
        ):
            return True
        return bool(self.earlier and (not trial.run.finished or self.earlier.is_broken_by(trial)))

    def is_broken_by(self, trial: Trial) -> bool:
        if self.hides(trial):
            return False
        return not self.habit.is_kept_by(trial) if trial.run.finished else self.finishes


def baselines_of(
    evidence: Evidence, parts: Sequence[int], source: str, lost: Collection[int] = ()
) -> list[Baseline]:
    """Each part's baseline. Its habit must hold on every map of at least one plain rung."""
    plain = [trials for rung, trials in evidence.drawn.items() if not rung.level]
    ladder = [trial for trial in evidence.trials if evidence.level(trial) < BUSY]
    finishes = not plain or any(all(t.run.finished for t in trials) for trials in plain)
    baselines: list[Baseline] = []
    for part in parts:
        is_known = part in lost or not plain
        habit = (
            Habit(part, is_lost=part in lost) if is_known else _habit(part, plain, ladder, source)
        )
        baselines.append(Baseline(habit, finishes, baselines[-1] if baselines else None))
    return baselines


def _habit(part: int, plain: list[list[Trial]], ladder: list[Trial], source: str) -> Habit:
    def holds(habit: Habit) -> bool:
        return any(all(map(habit.is_kept_by, trials)) for trials in plain)

    right, problem = Habit(part), plain[0][0].problem
    if holds(right):
        return right
    answered = [(t.got[part], t.problem.answers[part]) for t in ladder if part in t.got]
    errors = Counter(got - answer for got, answer in {*answered} if isinstance(got, int))
    fewest = min(_ALIKE, max(2, len({answer for _, answer in answered})))
    may_be_constant = problem.mistakes.error_unit(part) < _MANY_COPIES or len(errors) == 1
    offsets = [offset for offset in sorted(errors) if errors[offset] >= fewest and may_be_constant]
    models = [m for m in problem.mistakes.models(part) if plausible(m, source)]
    models = [model for model in models if len(model.causes) == 1]
    models = models if len({got for got, _ in answered}) >= fewest else []
    habits = [Habit(part, offset) for offset in offsets] + [Habit(part, 0, m) for m in models]
    kept = {habit: sum(map(habit.is_kept_by, ladder)) for habit in filter(holds, habits)}
    likely = (habit for habit in kept if habit.offset or kept[habit] >= _MOST * len(answered))
    return max(likely, key=kept.__getitem__, default=Habit(part, is_lost=True))
