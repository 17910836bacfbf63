"""Decide which feed a solver reads, which puzzle it solves, and which of its numbers are answers.

Each feed is tried with each puzzle until the solver's answers follow our maps. If they never do,
a crash or a timeout may still be reported, but a wrong answer never is: it may be the right answer
to some other map.
"""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tilewalk.core.progress import Meter
from tilewalk.debug.check.answers.output import Value, numbers, size_of
from tilewalk.debug.check.detect import refusals
from tilewalk.debug.check.detect.solver import Solver
from tilewalk.debug.check.detect.study import Study, study
from tilewalk.debug.check.plan import Plan
from tilewalk.debug.check.runs import Ask, Asking, Feed, Run


def identify(solver: Solver, plans: Sequence[Plan], meter: Meter) -> Asking[Study]:
    """Run this after the control. Raises SolverError unless the solver reads our map."""
    found = yield from _search(solver, plans, meter)
    control, feed = found.control, found.judge.feed
    if not control or not control.file or not (own := control.problem) or not found.finished:
        return found
    if feed.files and Path(os.path.abspath(control.file)) not in feed.files:
        control = replace(control, solves=", ".join(map(os.path.relpath, feed.files)))
    if control.solves or feed.variables:  # The first run did not show how it does on that input.
        solver.control = replace(control, run=(yield Ask(own, feed, is_control=True)))
    return replace(found, control=solver.control)


def _search(solver: Solver, plans: Sequence[Plan], meter: Meter) -> Asking[Study]:
    first = solver.control and solver.control.run
    studies: list[Study] = []
    hints, in_order = solver.hints([plan.puzzle for plan in plans]), likeliest_first(solver, plans)
    for feed, puzzle in solver.feeds():
        likely = [plan for plan in in_order if plan.puzzle is puzzle] or in_order
        begun = len(studies)
        for plan in likely:
            hangs = any(t.verdict == "timeout" for each in studies for t in each.trials)
            is_a_guess = plan.puzzle.needs_a_sign and plan.puzzle not in hints and likely[1:]
            ignores_the_feed = studies[begun:] and not studies[begun].opened
            if is_a_guess and (hints or hangs or ignores_the_feed):
                continue
            meter.report("trying the solver", len(studies) + 1)
            studies.append(found := (yield from _study(solver, plan, feed)))
            first = first or found.trials[0].run
            if any(found.score):
                return _vetted(solver, plans, found)
        # No answer was right, so only other evidence can say which puzzle it solves.
        found = studies[begun]
        if first and (len(likely) == 1 or len(hints) == 1):
            our_map_stops_it = first.finished or found.trials[0].verdict == "timeout"
            if found.reads or (found.opened and our_map_stops_it and not found.finished):
                return _vetted(solver, plans, found)
            if found.opened and feed.as_own and not found.finished:
                break  # It fails on the user's own file too, so no other feed will do better.
    if solver.is_function:
        return (yield from _taken_at_its_word(solver, studies[0]))
    assert first
    return _failure(solver, plans, first, studies, len(hints) == 1)


def likeliest_first(solver: Solver, plans: Sequence[Plan]) -> list[Plan]:
    hints = solver.hints([plan.puzzle for plan in plans])
    return sorted(plans, key=lambda plan: plan.puzzle not in hints)


def _study(solver: Solver, plan: Plan, feed: Feed) -> Asking[Study]:
    """Run the probes, adding to the feed each further file that the solver fails to find."""
    while True:
        found = yield from study(plan, feed, solver)
        run = found.trials[0].run
        if not (wider := solver.widened(feed, run)):
            break
        feed = wider
    if used := tuple(path for path in feed.files if path in (run.opened or ())):
        return replace(
            found, judge=replace(found.judge, feed=replace(found.judge.feed, files=used))
        )
    return found


def _vetted(solver: Solver, plans: Sequence[Plan], found: Study) -> Study:
    """Refuse a solver of which one part reads our map, and the other the user's own."""
    for part in filter(found.constant, found.judge.parts):
        trial = next(trial for trial in found.finished if part in trial.got)
        if file := solver.own_file({trial.got[part]}, plans):
            raise refusals.one_part_reads_own_file(trial.run, part, file)
    return found


def _taken_at_its_word(solver: Solver, found: Study) -> Asking[Study]:
    """Compare a function's result with part 2, if it is near neither part's answer."""
    if found.judge.parts or not found.finished:
        return found
    other = yield from _study(solver, replace(found.plan, part=2), Feed())
    note = "Its answer is far from both parts' answers, so it was compared with part 2."
    return replace(other, notes=(*other.notes, note)) if other.judge.locators else found


def _outputs(found: Study) -> list[set[Value]]:
    return [{number.value for number in numbers(t.run.stdout)} for t in found.finished]


def _answers(found: Study) -> list[Value]:
    return [value for trial in found.trials for value in trial.got.values()]


def _is_a_placeholder(value: Value) -> bool:
    """Such as 0 or `undefined`, which is the right answer to nobody's input."""
    return not size_of(value)


def _varies(found: Study) -> bool:
    return len({*map(frozenset, _outputs(found))}) > 1


def _failure(
    solver: Solver, plans: Sequence[Plan], first: Run, studies: list[Study], has_one_hint: bool
) -> Study:
    """The study that shows a crash, a timeout or unreadable output. Otherwise, raise a refusal."""
    best = max(studies, key=lambda s: (s.reads, s.opened, _varies(s), len(s.finished)))
    outputs = _outputs(best)
    same = set.intersection(*outputs) if outputs else set()
    run = (best.finished or best.trials)[0].run if best.opened or first.finished else first
    if run.denial:
        raise refusals.denied(run)
    follows = best.reads or (best.opened and _varies(best))
    is_hinted = best.judge.feed.as_own or has_one_hint
    puzzle_known = len(plans) == 1 or (best.finished and is_hinted)
    if not best.opened and (path := solver.absolute_input()):
        raise refusals.absolute_path(run, path)
    if puzzle_known and not solver.may_be_our_fault(run) and (follows or not same):
        is_unwritten = follows and all(map(_is_a_placeholder, _answers(best)))
        if is_unwritten or all(trial.verdict != "wrong-answer" for trial in best.trials):
            return best
    if follows:
        raise refusals.unknown_puzzle(run)
    if file := solver.own_file(same, plans):
        raise refusals.ignores_our_map(run, f"the answer for your own {file}")
    if len(best.trials) > len(best.finished) == 1:
        raise refusals.finished_only_once(next(t.run for t in best.trials if not t.run.finished))
    if best.finished and best.opened:
        raise refusals.no_answer_found(run)
    if best.finished:
        raise refusals.ignores_our_map(run, "the same answers" if same else "no number")
    if first.finished:
        raise refusals.only_its_first_run_finished(run, first.seconds)
    raise refusals.always_fails(run, bool(solver.control), solver.left_out(run))
