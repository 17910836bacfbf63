"""The result of a check, as data and as text that fits a screen."""

import re
import signal
from dataclasses import dataclass, field

from tilewalk.check.campaign import Outcome
from tilewalk.check.excerpt import excerpt
from tilewalk.check.judge import Trial
from tilewalk.check.output import Value, numbers
from tilewalk.core.findings import Mistake
from tilewalk.core.text import COLOURS, printable
from tilewalk.diagnosis import advice
from tilewalk.puzzle import Problem

_ERROR_LINES, _OUTPUT_LINES = 12, 4


@dataclass(frozen=True)
class Report:
    """What a check found. `str()` gives its text.

    `verdict` is "pass", "wrong-answer", "crash", "timeout", "unreadable" or "flaky". `passed`
    counts the maps that were right, and `parts` are those that the solver answers. The rest are of
    the failure after shrinking, if any: `map` is its text, and `got` is None with no answer.
    """

    verdict: str
    passed: int
    parts: tuple[int, ...]
    _text: str = field(repr=False)
    map: str | None = field(default=None, repr=False)
    steps: int | None = None
    part: int | None = None
    expected: int | None = None
    got: Value | None = None
    family: str | None = None
    broken_promises: tuple[str, ...] = ()
    mistakes: tuple[Mistake, ...] = ()

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Voice:
    """What differs between the command's text and the library's."""

    setup: list[str]  # What was found out about the solver.
    option: str  # The form of an option, from its name and value.
    last: list[str] = field(default_factory=list)  # What to do with a failing map.

    def say(self, name: str, value: object) -> str:
        return self.option.format(flag=name.replace("_", "-"), keyword=name, value=value)


def report_of(outcome: Outcome, voice: Voice) -> Report:
    parts, failure = outcome.study.judge.parts, outcome.failure
    if not failure:
        return Report("pass", outcome.passed, parts, "\n".join(_passed(outcome, voice)))
    problem, part = failure.problem, _part(outcome, failure)
    describe = _no_map if outcome.everywhere else _slow if outcome.slow else _failed
    return Report(
        outcome.verdict,
        outcome.passed,
        parts,
        "\n".join(describe(outcome, failure, voice)),
        map=str(problem.grid),
        steps=problem.questions[part].steps,
        part=part,
        expected=problem.answers[part],
        got=failure.got.get(part),
        family=outcome.family or None,
        broken_promises=tuple(promise.name for promise in problem.broken if not promise.hope),
        mistakes=tuple(outcome.mistakes),
    )


def ending(text: str, lines: int = _ERROR_LINES) -> list[str]:
    """The last lines of a solver's output, made safe for a terminal."""
    shown = [line for line in re.sub(COLOURS, "", text).splitlines() if line.strip()][-lines:]
    return [f"  {printable(line.expandtabs(4)[:160])}" for line in shown]


def _part(outcome: Outcome, failure: Trial) -> int:
    return failure.part or min(outcome.study.judge.parts or failure.problem.answers)


def _named(parts: list[int] | tuple[int, ...]) -> str:
    return " and ".join(f"part {part}" for part in parts)


def _setup(outcome: Outcome, voice: Voice) -> list[str]:
    return [*voice.setup, *outcome.study.notes]


def _passed(outcome: Outcome, voice: Voice) -> list[str]:
    plan, parts = outcome.study.plan, outcome.study.judge.parts
    source = "this map" if plan.map else f"{outcome.passed} maps ({', '.join(plan.chosen())})"
    lines = [f"pass: {_named(parts)} right on {source}", *_setup(outcome, voice)]
    if unseen := [
        n for n in outcome.study.trials[0].problem.answers if n not in parts and not plan.part
    ]:
        lines.append(f"No answer to {_named(unseen)} was found, so that was not checked.")
    if not (plan.map or plan.families or plan.all_families):
        lines.append("These maps keep the puzzle's promises. Other families go further.")
    return lines


def _how_it_ended(trial: Trial) -> str:
    run = trial.run
    if run.ending == "timeout":
        return f"no answer within {run.seconds:.2g} s (see --timeout)"
    if run.ending == "flood":
        return "output without end, so it was stopped"
    if run.code < 0:
        return f"killed by signal {-run.code} ({signal.strsignal(-run.code)})"
    if run.code:
        return f"exit code {run.code}"
    if trial.verdict == "unreadable":
        return "no clear answer in its output"
    return ", ".join(f"{answer} for part {part}" for part, answer in trial.got.items())


def _no_map(outcome: Outcome, failure: Trial, voice: Voice) -> list[str]:
    """No one map is to blame, so none is shown."""
    run, count = failure.run, len(outcome.study.trials)
    maps = f"each of the {count} maps tried" if count > 1 else "the first map"
    lines = [f"{failure.verdict} on {maps}: {_how_it_ended(failure)}"]
    lines += ending(run.stdout if run.finished else run.stderr or run.stdout)
    if run.finished and numbers(run.stdout):
        answers = (f"{answer} for part {part}" for part, answer in failure.problem.answers.items())
        lines += [
            f"On that map the answers are {' and '.join(answers)}.",
            f"If it does print one, say which, as in {voice.say('part', 2)}.",
        ]
    return [*lines, *_setup(outcome, voice)]


def _slow(outcome: Outcome, failure: Trial, voice: Voice) -> list[str]:
    rows, cols = failure.problem.grid.shape
    late = [n for n in outcome.study.judge.parts or failure.problem.answers if n not in failure.got]
    lines = [f"timeout: too slow on a {rows}x{cols} map, but no answer was wrong."]
    if outcome.passed:
        lines.append(f"It is right on all {outcome.passed} smaller maps.")
    if failure.got:
        lines.append(f"On this one, {_named([*failure.got])} came out right.")
    if late:
        lines.append(f"For {_named(late)} there was {_how_it_ended(failure)}.")
    return [*lines, *_setup(outcome, voice)]


def _failed(outcome: Outcome, failure: Trial, voice: Voice) -> list[str]:
    problem, part, first = failure.problem, _part(outcome, failure), outcome.first or failure
    shape, wrong = problem.grid.shape, outcome.verdict == "wrong-answer"
    origin = (
        f"map {outcome.passed + 1}, of the {outcome.family} family"
        if outcome.family
        else "your map"
    )
    if first.problem.grid.shape != shape:
        origin += ", shrunk from {}x{}".format(*first.problem.grid.shape)
    lines = [f"{outcome.verdict} on {origin}. The map is {shape[0]}x{shape[1]}:", *excerpt(problem)]
    if outcome.hurried and failure is not first or outcome.hurried and not outcome.study.plan.map:
        lines += [f"Shrinking ran out of time: try {voice.say('shrink_seconds', 300)}.", ""]
    if wrong or failure.part:
        lines.append(f"question  part {part} ({problem.questions[part].text})")
        lines.append(f"expected  {problem.answers[part]}")
    lines.append(f"got       {failure.got[part] if wrong else _how_it_ended(failure)}")
    if outcome.other:
        lines.append(f"and then  {_how_it_ended(outcome.other)}, on the same map")
    if wrong and outcome.study.constant(part):
        other = voice.say("part", 3 - part)
        lines.append(f"It gives the same on every map. If that part is not written, use {other}.")
    lines += _broken(problem)
    for mistake in outcome.mistakes:
        hedge = "This mistake" if mistake.evidence == "strong" else "One possibility, which"
        lines += ["", f"{hedge} gives its answers on every map tried: {mistake.name}"]
        lines += advice(mistake)
    if not wrong and (shown := ending(failure.run.stderr)):
        lines += ["", "The solver's error:", *shown]
    elif shown := ending(failure.run.stdout, _OUTPUT_LINES):
        lines += ["", "The solver's output ended:", *shown]
    return [*lines, "", *_setup(outcome, voice), *voice.last]


def _broken(problem: Problem) -> list[str]:
    for heading, hope in (
        ("This map breaks a promise of the puzzle:", False),
        ("It breaks a shortcut that real puzzle inputs break too:", True),
    ):
        if checks := [check for promise, check in problem.broken.items() if promise.hope == hope]:
            return ["", heading, *(f"  {check.name}: {check.detail}" for check in checks)]
    return []
