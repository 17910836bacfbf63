"""How the solver did on the user's own input, which is the first thing that they want to know."""

from dataclasses import dataclass

from tilewalk.debug.check.campaign import Outcome
from tilewalk.debug.check.detect.control import Control
from tilewalk.debug.check.reporting.phrases import ending, named
from tilewalk.output.text import printable


@dataclass(frozen=True)
class OwnInput:
    file: str
    right: bool  # Whether the run ended well, and every part that is checked was right.
    headline: str


def own_input(control: Control | None, outcome: Outcome | None) -> OwnInput | None:
    """Until we know where the answers stand, one is right if it is anywhere in the output."""
    trial = outcome.own if outcome else None
    if not control or not control.file or not control.problem:
        return None
    run, answers = control.run, control.problem.answers
    got = trial.got if trial and run.finished else {n: answers[n] for n in control.right_parts}
    right = [part for part in got if got[part] == answers[part]]
    clauses = {part: f"part {part} is right" for part in right}
    for part in got.keys() - right:
        clauses[part] = f"part {part} is wrong (you get {got[part]}, and it is {answers[part]})"
    told = ["both parts are right"] if len(right) == 2 else [clauses[n] for n in sorted(clauses)]
    if not run.finished:
        told.append(f"{'then ' if told else ''}your solver {ending(run)}")
    elif outcome and trial:
        wanted = outcome.study.plan.part
        if missing := [part for part in answers if part not in got and wanted in (None, part)]:
            told.append(f"we found no answer to {named(missing)}")
    headline = (
        f"Your {printable(control.file)}: {', and '.join(told) or 'we found no right answer'}."
    )
    is_right = trial.verdict == "pass" if trial else run.finished and bool(right)
    return OwnInput(control.file, is_right, headline)
