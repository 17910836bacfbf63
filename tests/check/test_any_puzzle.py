"""A check needs only an input's text and its answers. This puzzle has no grid."""

import pytest

from tilewalk.core.progress import Meter
from tilewalk.debug.check.checker import Checker
from tilewalk.debug.check.detect.solver import Solver
from tilewalk.debug.check.experiments.inquiry import Budget
from tilewalk.debug.check.plan import Plan
from tilewalk.debug.check.reports.report import report_of
from tilewalk.debug.check.runs import Run, serve
from tilewalk.debug.families import Family
from tilewalk.debug.problem import Problem, Puzzle, Question, Variants


class Shorter(Variants):
    def __init__(self, lines):
        self.lines = lines

    def simpler(self, resize):
        for n in range(len(self.lines) if self.lines[1:] else 0):
            yield ShrinkingSum("".join(self.lines[:n] + self.lines[n + 1 :]))


class Sum(Problem):
    questions = {1: Question("sum", "part 1 (the sum)")}

    def __init__(self, text, meter=None):
        self.input = text

    @property
    def answers(self):
        return {1: sum(map(int, self.text.split()))}


class ShrinkingSum(Sum):
    @property
    def variants(self):
        return Shorter(self.text.splitlines(True))


def numbers(dice, rows, _):
    return "".join(f"{dice.between(-9, 999) * 10**9}\n" for _ in range(rows))


def check(kind, solve):
    families = {"puzzle": Family("numbers", numbers, (1, 1), (50, 1), puzzle_like=True)}
    puzzle = Puzzle("sums", "list", 1, "", families, (7, 8, 9), (), kind)
    asking = Checker(Solver(), [Plan(puzzle)], Meter()).run(Budget(10, 10))

    def run(ask):
        return Run("exit", 0, f"{solve(ask.problem.text.split())}\n", "", took_input=True)

    return report_of(serve(asking, run))


def test_a_right_solver_passes():
    report = check(Sum, lambda words: sum(map(int, words)))
    assert (report.verdict, report.passed) == ("pass", 120)


@pytest.mark.parametrize("kind", [Sum, ShrinkingSum])
def test_a_wrong_solver_gets_a_counter_example(kind):
    report = check(kind, lambda words: sum(abs(int(word)) for word in words))
    assert report.verdict == "wrong-answer" and "-line map" in str(report)
    assert report.expected == sum(map(int, report.map.split())) < report.got
    assert (len(report.map.split()) == 1) == (kind is ShrinkingSum)
