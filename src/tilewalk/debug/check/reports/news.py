"""The parts of a report that can be told while the check goes on. None of them changes later."""

from dataclasses import dataclass

from tilewalk.debug.check.campaign import Outcome
from tilewalk.debug.check.checker import Checker
from tilewalk.debug.check.detect.solver import Control
from tilewalk.debug.check.inside import Inside
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.check.plan import Plan
from tilewalk.debug.check.reports.phrases import ending, named
from tilewalk.debug.findings import lead_blocks
from tilewalk.output.blocks import Section
from tilewalk.output.text import printable


@dataclass(frozen=True)
class OwnInput:
    file: str
    right: bool  # Whether the run ended well, and every part that is checked was right.
    headline: str


def own_input(control: Control | None, trial: Trial | None, plan: Plan) -> OwnInput | None:
    """With no `trial` to say where the answers stand, one is right if it is printed at all."""
    if not control or not control.file or not control.problem:
        return None
    run, answers = control.run, control.problem.answers
    got = trial.got if trial and run.finished else {n: answers[n] for n in control.right_parts}
    right = [part for part in got if got[part] == answers[part]]
    clauses = {part: f"part {part} is right" for part in right}
    for part in got.keys() - right:
        numbers = f"you get {got[part]}" + (f", and it is {answers[part]}" if plan.spoilers else "")
        clauses[part] = f"part {part} is wrong ({numbers})"
    told = ["both parts are right"] if len(right) == 2 else [clauses[n] for n in sorted(clauses)]
    if not run.finished:
        told.append(f"{'then ' if told else ''}your solver {ending(run)}")
    elif trial and (missing := [n for n in answers if n not in got and plan.part in (None, n)]):
        told.append(f"we found no answer to {named(missing)}")
    summary = ", and ".join(told) or "we found no right answer"
    is_right = trial.verdict == "pass" if trial else run.finished and bool(right)
    return OwnInput(control.file, is_right, f"Your {printable(control.file)}: {summary}.")


def inside_section(inside: Inside | None, plan: Plan) -> list[Section]:
    if not inside or not inside.leads:
        return []
    where = (
        "your input" if inside.is_users else f"a {inside.trial.problem.display.extent} map of ours"
    )
    blocks = lead_blocks(inside.leads, plan.spoilers or not inside.is_users)
    return [Section(f"Inside its run on {where}", blocks)]


def opening(outcome: Outcome) -> list[Section]:
    """If the user has an input of their own, a report opens with that."""
    study = outcome.study
    if not (own := own_input(study.control, outcome.own, study.plan)):
        return []
    sections = [Section(own.headline)]
    if study.control and study.control.solves:
        own_file, other = printable(own.file), printable(study.control.solves)
        text = (
            f"As it stands, your solver opens {own_file}, but its answers are for {other}. So we "
            f"put your input in place of {other} to get that result, and our maps too."
        )
        sections = [Section(own.headline, [text])]
    is_own = outcome.inside and outcome.inside.is_users
    return sections + inside_section(outcome.inside if is_own else None, study.plan)


def news(checker: Checker) -> list[Section]:
    """The sections that the report will open with, as far as they are known."""
    if checker.so_far:
        return opening(checker.so_far)
    solver, plan = checker.solver, checker.plans[0]
    own = own_input(solver.control, solver.own, plan)
    run = solver.control and solver.control.run
    has_failed = run and not run.finished and not run.failed_an_assertion
    if not own or not (solver.own or has_failed or checker.inside):
        return []
    return [Section(own.headline), *inside_section(checker.inside, plan)]


def faults_so_far(checker: Checker) -> list[str]:
    """A clause on each fault that is established. The report gives it again, with evidence."""
    inquiry = checker.so_far.inquiry if checker.so_far else None
    return (
        [f"part {part} goes wrong when {text}" for part, text in inquiry.early] if inquiry else []
    )
