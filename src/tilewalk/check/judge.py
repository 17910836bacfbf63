"""Turn one run of a solver into a verdict."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tilewalk.check.output import read_answers
from tilewalk.check.runs import Ask, Asking, Run
from tilewalk.core.findings import Mistake
from tilewalk.puzzle import Problem


@dataclass(frozen=True)
class Trial:
    problem: Problem
    verdict: str
    part: int | None  # The first part that is wrong, or missing.
    got: dict[int, int | str]
    run: Run

    def mistakes(self, part: int) -> list[Mistake]:
        got = self.got.get(part)
        return self.problem.mistakes(part, got) if isinstance(got, int) else []

    def fails_like(self, other: "Trial") -> bool:
        return (self.verdict, self.part) == (other.verdict, other.part)

    def agrees_with(self, other: "Trial") -> bool:
        return self.fails_like(other) and self.got == other.got


@dataclass
class Judge:
    pattern: re.Pattern[str] | None
    parts: tuple[int, ...]  # The parts that must be answered; until known, whichever are.

    def trial(self, problem: Problem, ahead: Sequence[Problem] = ()) -> Asking[Trial]:
        return self.verdict(problem, (yield Ask(problem, ahead)))

    def verdict(self, problem: Problem, run: Run) -> Trial:
        if run.ending != "exit" or run.code:
            verdict = {"timeout": "timeout", "flood": "unreadable"}.get(run.ending, "crash")
            return Trial(problem, verdict, None, {}, run)
        answers = problem.answers
        got = read_answers(run.stdout, self.parts or [*answers], self.pattern)
        if problem.steps is not None and not got:  # One question was asked, whatever its label.
            got = dict(
                zip(answers, read_answers(run.stdout, [1, 2], self.pattern).values(), strict=False)
            )
        for part in self.parts or got or answers:
            if got.get(part) != answers[part]:
                return Trial(
                    problem, "wrong-answer" if part in got else "unreadable", part, got, run
                )
        return Trial(problem, "pass", None, got, run)
