"""Run a solver on a few probes, to learn if it reads them, what it needs and what it prints."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from tilewalk.debug.check.answers.locators import Locator, learn
from tilewalk.debug.check.answers.output import Rank, matched, numbers, size_of
from tilewalk.debug.check.detect.refusals import what_was_denied
from tilewalk.debug.check.detect.solver import Control, Solver
from tilewalk.debug.check.judge import Judge, Trial
from tilewalk.debug.check.plan import Plan
from tilewalk.debug.check.runs import Ask, Asking, Feed, Run
from tilewalk.debug.dice import Dice
from tilewalk.debug.problem import Problem
from tilewalk.output.text import listed, printable

_NO_TIMING = 10**12  # Even in nanoseconds, this is longer than any run.
QUICK = 1.0  # Seconds. A slower solver gets two probes in place of three, and two watched runs.
_PATIENCE = 25.0  # Seconds of failing runs, after which no further probe is tried.
_TIMEOUTS = 3  # The same goes after so many timeouts.
_CAMPAIGN, _FEWEST_MAPS = 180, 12  # The seconds that all the maps should take, and the fewest maps.
_SMALL = 2500  # Tiles. The probes show how long a solver needs for a map up to this size.
_MORE_SMALL = 12
_HANG_FACTOR, _HANG_SLACK = 5, 0.5
_WITHOUT_ASSERTIONS = (
    "On our maps it stops at an assertion, which may hold the answer for your own input. So we ran "
    "it with PYTHONOPTIMIZE=1, which skips assertions."
)


@dataclass(frozen=True)
class Study:
    """What the probes showed about a solver, with one feed and one puzzle.

    `judge` knows where its answers stand. `notes` tell the user how we adapted to it.
    """

    plan: Plan
    judge: Judge
    trials: tuple[Trial, ...]
    notes: tuple[str, ...] = ()
    source: str = ""
    control: Control | None = None
    texts: Mapping[Path, str] = field(default_factory=dict)

    def is_users(self, problem: Problem) -> bool:
        """Whether its map is the one that the user gave, or else their own input."""
        own = self.control and self.control.problem
        return problem.input == (self.plan.map or own and own.input)

    def hits(self, part: int) -> int:
        return sum(trial.got.get(part) == trial.problem.answers[part] for trial in self.trials)

    @property
    def score(self) -> tuple[int, int]:
        """How many parts are right on every probe, and how many on at least one."""
        hits = [self.hits(part) for part in self.trials[0].problem.answers]
        return hits.count(len(self.trials)), len(hits) - hits.count(0)

    @property
    def flawless(self) -> bool:
        return all(trial.verdict == "pass" for trial in self.trials)

    @property
    def finished(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.run.finished]

    def hang_seconds(self, problem: Problem) -> float | None:
        """When to give up on a small map, where many are to be tried. None if we cannot tell."""
        seconds = [trial.run.seconds for trial in self.finished]
        is_small = len(problem.text) < _SMALL and problem.steps is None
        is_small = is_small and not problem.is_laborious
        return _HANG_FACTOR * min(seconds) + _HANG_SLACK if seconds and is_small else None

    def constant(self, part: int) -> bool:
        """Whether it gave the same for this part on maps with different answers."""
        got = [trial.got[part] for trial in self.finished if part in trial.got]
        return len(got) > 1 and len(set(got)) == 1

    @property
    def reads(self) -> bool:
        """Whether its answers depend on our map."""
        varies = len(self.finished) > 1 and not all(map(self.constant, self.judge.parts))
        return varies or any(self.score)

    @property
    def opened(self) -> bool:
        """Whether it was seen to open our map."""
        run, feed = self.trials[0].run, self.judge.feed
        if run.opened is None and feed.files:
            return feed.needed
        return bool((run.opened or frozenset()) & {*feed.files}) if feed.files else run.took_input


def study(plan: Plan, feed: Feed, solver: Solver) -> Asking[Study]:
    found = yield from _best_study(plan, replace(feed, code=plan.code), solver)
    if legend := found.judge.legend:
        note = f"It prints no number for part 2, so we counted {legend}."
        found = replace(found, notes=(*found.notes, note))
    if denial := next(filter(None, (trial.run.denial for trial in found.trials)), None):
        note = f"{what_was_denied(denial)} We went on with the answers that it did print."
        found = replace(found, notes=(*found.notes, note))
    if feed.absent:
        names = printable(listed([*map(os.path.relpath, feed.absent)]))
        note = f"It reads back what it saves in {names}, so each run began without that."
        found = replace(found, notes=(*found.notes, note))
    known = replace(found, source=solver.source, control=solver.control, texts=solver.texts)
    return _within_reason(known)


def of_the_control(known: Solver | Study, plans: Sequence[Plan]) -> Study | None:
    """What the control shows by itself, for a solver that gets through none of our maps.

    One run cannot show that a number follows the map. So it is read only if it is announced.
    """
    control, source, texts = known.control, known.source, known.texts
    plan = next((plan for plan in plans if control and control.is_of(plan.puzzle)), None)
    if not plan or not control or not control.file or not (own := control.problem):
        return None
    output = numbers(control.run.stdout)
    locators = {
        part: locator
        for part, locator in learn([own], [output]).items()
        if (number := locator.find(output, own.answers[part])) and number.rank >= Rank.NAMED
    }
    judge = Judge(control.feed, tuple(locators), locators)
    trial = judge.verdict(own, control.run)
    return Study(plan, judge, (trial,), source=source, control=control, texts=texts)


def _read_control(solver: Solver, found: Study) -> None:
    """Read the control at once, if it has every answer, and read the file that these probes did."""
    control, files = solver.control, found.judge.feed.files
    if control and control.file and control.problem and control.is_of(found.plan.puzzle):
        is_same_file = not files or Path(os.path.abspath(control.file)) in files
        trial = found.judge.verdict(control.problem, control.run)
        follows = found.reads and not any(map(found.constant, found.judge.parts))
        if is_same_file and follows and trial.got.keys() == trial.problem.answers.keys():
            solver.own = solver.own or trial


def _best_study(plan: Plan, feed: Feed, solver: Solver) -> Asking[Study]:
    """If the probes go wrong, try them again with the user's own kind of start, with no final
    newline, and at full size.

    Their starts differ at first, because what a solver prints may depend on the start too.
    """
    full_size, model = plan.puzzles_steps or plan.size == plan.puzzle.full_size, None
    control, pattern = solver.control, solver.pattern
    best = yield from _probe(plan, feed, pattern, full_size, model)
    _read_control(solver, best)
    if control and control.solved(plan.puzzle) and plan.puzzle.start_factors:
        wanted = [part for part in control.right_parts if plan.part in (None, part)]
        if best.opened and not all(map(best.hits, wanted)):
            other = yield from _probe(plan, feed, pattern, full_size, model := control.problem)
            best = other if other.score[1] > best.score[1] else best
    if best.flawless or (best.trials[0].run.opened is not None and feed.files and not best.opened):
        return best
    if not feed.as_own and all(trial.run.ending == "exit" for trial in best.trials):
        bare = replace(feed, last_line_ends=False)
        other = yield from _probe(best.plan, bare, pattern, full_size, model)
        if other.score > best.score and (other.flawless or other.score[1] > best.score[1]):
            note = "It works only if the map has no newline at its end, so we left that out."
            best = replace(other, notes=(*best.notes, note))
    never_right = best.score[1] < len(best.judge.parts or [0])
    too_slow = control and control.problem and control.run.ending == "timeout"
    if never_right and not (full_size or too_slow or plan.code) and (best.opened or best.reads):
        other = yield from _probe(plan, best.judge.feed, pattern, True, model)
        if not other.finished and not feed.as_own and other.trials[0].run.ending == "exit":
            bare = replace(feed, last_line_ends=False)
            other = yield from _probe(plan, bare, pattern, True, model)
        if other.score[1] > best.score[1] or other.reads and not best.finished:
            other = replace(other, notes=best.notes)
            is_sized = not plan.size and (yield from _is_size_enough(best, other.judge))
            return _at_full_size(other) if is_sized else other
    if (control or plan.code) and all(trial.run.failed_an_assertion for trial in best.trials):
        lax = best.judge.feed.setting("PYTHONOPTIMIZE", "1")
        if any((other := (yield from _probe(plan, lax, pattern, full_size, model))).score):
            return replace(other, notes=(*best.notes, _WITHOUT_ASSERTIONS))
    return best


def _within_reason(found: Study) -> Study:
    """Plan fewer maps for a solver that is slow to start, unless the user said how many."""
    plan, seconds = found.plan, min((trial.run.seconds for trial in found.finished), default=0)
    if plan.cases or plan.map or plan.total <= _FEWEST_MAPS or plan.total * seconds < _CAMPAIGN:
        return found
    cases = max(_FEWEST_MAPS, int(_CAMPAIGN / seconds))
    note = f"Each run takes {seconds:.2g} s or more, so we chose only {cases} maps."
    return replace(found, plan=replace(plan, cases=cases), notes=(*found.notes, note))


def _is_size_enough(small: Study, judge: Judge) -> Asking[bool]:
    """Whether a small probe does better among more ground. Large maps may just have suited it."""

    def merit(trial: Trial) -> tuple[bool, int]:
        return trial.run.finished, len(trial.got.items() & trial.problem.answers.items())

    puzzle, dice = small.plan.puzzle, Dice("framing")
    if not puzzle.framed:  # Then it is enough that more small maps all fail, unless steps vary too.
        for _ in range(0 if puzzle.steps_for else _MORE_SMALL):
            trial = yield from judge.trial(small.plan.sample(dice, max(puzzle.probe_sides)))
            if trial.verdict == "pass":
                return False
        return True
    for trial in small.trials:
        larger = puzzle.problem(puzzle.framed(trial.problem.input, puzzle.full_size, dice))
        if merit((yield from judge.trial(larger))) > merit(judge.verdict(trial.problem, trial.run)):
            return True
    return False


def _at_full_size(found: Study) -> Study:
    rows, cols = size = found.plan.puzzle.full_size
    note = f"It works only at the size of a real input, so we gave it only {rows}x{cols} maps."
    notes = () if found.plan.map else (note,)
    return replace(found, plan=replace(found.plan, size=size), notes=(*found.notes, *notes))


def _probe(
    plan: Plan, feed: Feed, pattern: re.Pattern[str] | None, full: bool, model: Problem | None
) -> Asking[Study]:
    runs: dict[Problem, Run] = {}
    for problem in plan.probes(full, model):
        runs[problem] = run = yield Ask(problem, feed, watch=not runs)
        finished = sum(run.finished for run in runs.values())
        waited = sum(run.seconds for run in runs.values() if not run.finished)
        is_cheap = run.seconds < QUICK and not plan.puzzles_steps
        if finished >= (3 if is_cheap else 2) or waited > _PATIENCE:
            break
        if sum(run.ending == "timeout" for run in runs.values()) >= _TIMEOUTS:
            break
        if run.ending == "flood" or (
            feed.files and run.opened is not None and not run.opened & {*feed.files}
        ):
            break
    if not any(run.finished for run in runs.values()) and (plan.map or plan.size) and not full:
        _, own = next(plan.problems())  # It may work at that size alone.
        runs[own] = yield Ask(own, feed)
    judge = yield from _judge(plan, feed, pattern, {p: r for p, r in runs.items() if r.finished})
    return Study(plan, judge, tuple(judge.verdict(*pair) for pair in runs.items()))


def _judge(
    plan: Plan, feed: Feed, pattern: re.Pattern[str] | None, runs: dict[Problem, Run]
) -> Asking[Judge]:
    """Learn from these finished runs where the answers stand."""
    wanted = (plan.part,) if plan.part else ()
    if not runs:
        return Judge(feed, wanted, pattern=pattern)
    first, run = next(iter(runs.items()))
    if pattern:
        parts = wanted or tuple(matched(run.stdout, [*first.answers], pattern))
        return Judge(feed, parts, pattern=pattern)
    outputs = [numbers(run.stdout) for run in runs.values()]
    locators, last = learn([*runs], outputs, plan.part), max(first.answers)
    if last not in locators and plan.part in (None, last):
        legends = {problem.clues.legend(run.stdout) for problem, run in runs.items()}
        if len(legends) == 1 and (legend := legends.pop()):
            return Judge(feed, (*locators, last), locators, legend=legend)
    if not locators:  # Try stderr, where Rust's dbg! prints. Only a right answer counts there.
        locators = learn([*runs], [numbers(run.stderr) for run in runs.values()], plan.part)
        judge = Judge(feed, wanted or tuple(locators), locators, on_stderr=True)
        right = any(judge.read(p, r).items() & p.answers.items() for p, r in runs.items())
        return judge if right else Judge(feed, wanted)
    trial = Judge(feed, tuple(locators), locators).verdict(first, run)
    if trial.verdict == "wrong-answer" and (size_of(trial.got[trial.part or 0]) or 0) < _NO_TIMING:
        again = yield Ask(first, feed)  # A number that changes on the same map is a timing.
        locators = learn([*runs], outputs, plan.part, numbers(again.stdout))
    if run.denial and run.code and len(locators) < len(first.answers):
        locators = {n: locator for n, locator in locators.items() if _is_sure(n, locator, runs)}
    return Judge(feed, wanted or tuple(locators), locators)


def _is_sure(part: int, locator: Locator, runs: dict[Problem, Run]) -> bool:
    """Whether the number is labelled as this part's answer, or is right in one of these runs."""
    found = ((locator.find(numbers(run.stdout)), p.answers[part]) for p, run in runs.items())
    return locator.context.label == part or any(n and n.value == right for n, right in found)
