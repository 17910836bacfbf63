"""Turn one run of a solver into a verdict."""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from tilewalk.debug.check.answers.locators import Locator
from tilewalk.debug.check.answers.output import Number, Rank, Value, matched, numbers, size_of
from tilewalk.debug.check.runs import Ask, Asking, Feed, Run
from tilewalk.debug.problem import Problem

_SEVENS = re.compile(r"(?<!\S)7(?= \d)"), re.compile(r"(?<=\d )7(?!\S)")


@dataclass(frozen=True, eq=False)
class Trial:
    problem: Problem
    verdict: str
    part: int | None  # The first part that is wrong, or missing.
    got: dict[int, Value]
    run: Run

    @property
    def is_high(self) -> bool:
        """Whether the first wrong answer is too high."""
        part = self.part or 0
        return part in self.got and (size_of(self.got[part]) or 0) > self.problem.answers[part]

    def fails_like(self, other: "Trial") -> bool:
        return (self.verdict, self.part) == (other.verdict, other.part)

    def agrees_with(self, other: "Trial") -> bool:
        return self.fails_like(other) and self.got == other.got


@dataclass(frozen=True)
class Judge:
    """Reads each run's answers from the locators found by the probes, or by the user's pattern."""

    feed: Feed
    parts: tuple[int, ...] = ()  # The parts that the solver must answer.
    locators: Mapping[int, Locator] = field(default_factory=dict)
    pattern: re.Pattern[str] | None = None
    on_stderr: bool = False
    legend: Hashable | None = None  # If its last part is a picture, and no number.

    def trial(
        self, problem: Problem, ahead: Sequence[Problem] = (), seconds: float | None = None
    ) -> Asking[Trial]:
        return self.verdict(problem, (yield Ask(problem, self.feed, ahead, seconds)))

    def read(self, problem: Problem, run: Run) -> dict[int, Value]:
        if self.pattern:
            return matched(run.stdout, self.parts, self.pattern) if self.parts else {}
        got = {part: number.value for part, number in self._found(problem, run).items()}
        drawn = (
            problem.clues.drawn(run.stdout, self.legend) if self.legend and run.finished else None
        )
        return got if drawn is None else got | {max(problem.answers): drawn}

    def lines(self, trial: Trial) -> dict[int, str]:
        """The lines that the answers are read from."""
        return {part: number.line for part, number in self._found(trial.problem, trial.run).items()}

    def _found(self, problem: Problem, run: Run) -> dict[int, Number]:
        """The answers. A 7 beside another number is read as a pipe, if the answer is then right."""
        printed = (run.stderr if self.on_stderr else run.stdout) if run.finished else ""
        found, answers = self._at_locators(problem, printed), problem.answers
        wrong = [n for n in self.locators if n not in found or found[n].value != answers[n]]
        for seven in (seven for seven in _SEVENS if wrong and seven.search(printed)):
            other = self._at_locators(problem, seven.sub("F", printed))
            found |= {n: other[n] for n in wrong if n in other and other[n].value == answers[n]}
        return found

    def _at_locators(self, problem: Problem, printed: str) -> dict[int, Number]:
        output = numbers(printed)
        found = {n: each.find(output, problem.answers[n]) for n, each in self.locators.items()}
        spare = [number for number in output if number not in found.values()]
        return {
            n: k for n, k in found.items() if k and not _right_beside(k, spare, problem.answers[n])
        }

    def verdict(self, problem: Problem, run: Run) -> Trial:
        """The verdict is "denied" if an answer is missing for a reason of our own making."""
        trial = self._verdict(problem, run)
        is_excused = run.denial and trial.verdict not in ("pass", "wrong-answer")
        return replace(trial, verdict="denied") if is_excused else trial

    def _verdict(self, problem: Problem, run: Run) -> Trial:
        answers = problem.answers
        if run.ending == "timeout":  # It may have printed one part's answer before that.
            printed = {number.value for number in numbers(run.stdout)}
            done: dict[int, Value] = {p: a for p, a in answers.items() if a in printed and a > 99}
            late = [part for part in self.parts or answers if part not in done]
            return Trial(problem, "timeout", late[0] if late else max(answers), done, run)
        if not run.finished:
            return Trial(problem, "unreadable" if run.ending == "flood" else "crash", None, {}, run)
        got = self.read(problem, run)
        for part in self.parts or answers:
            if got.get(part) != answers[part]:
                verdict = "wrong-answer" if part in got else "unreadable"
                return Trial(problem, verdict, part, got, run)
        return Trial(problem, "pass", None, got, run)


def _right_beside(number: Number, spare: list[Number], right: int) -> bool:
    """Whether the right answer stands on the same line as this bare number.

    Some solvers print the counts on both sides of the loop, and leave the user to choose.
    """
    if number.value == right or number.rank != Rank.PLAIN:
        return False
    return any(other.line is number.line and other.value == right for other in spare)
