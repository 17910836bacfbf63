"""Check a Python function, in this process."""

import inspect
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from operator import index

from tilewalk.core.errors import MapError
from tilewalk.core.progress import Meter
from tilewalk.debug.check.checker import Checker
from tilewalk.debug.check.detect.solver import Solver
from tilewalk.debug.check.experiments.inquiry import Budget
from tilewalk.debug.check.in_process import source_file, watching
from tilewalk.debug.check.plan import Plan
from tilewalk.debug.check.reports.report import Report, report_of
from tilewalk.debug.check.runs import Ask, Run, serve
from tilewalk.debug.families import Size, size_of
from tilewalk.debug.kinds import PUZZLES, input_of
from tilewalk.output.blocks import Section
from tilewalk.output.terminal import as_text


def check_solver(
    kind: str,
    solve: Callable[..., object],
    *,
    tiled: bool = False,
    part: int | None = None,
    families: Sequence[str] = (),
    cases: int | None = None,
    seed: int = 0,
    size: Size | int | None = None,
    steps: int | None = None,
    map: object = None,
    shrink_seconds: float = 30.0,
    experiment_seconds: float = 60.0,
    spoilers: bool = True,
) -> Report:
    """Run a function on many maps, shrink the first that it gets wrong, and find out when it fails.

    It is called in this process, so debuggers work and there is no timeout. Ctrl-C shows the map
    that it was working on.

    Args:
        kind: "pipes", "moves" or "garden" for 2023's days 10, 18 and 21; "corners" for 2025's 9.
        solve: Takes a map's text, and gives one answer or a pair. A garden solver with a second
            parameter, one that is required or is named for steps, is given those and gets small
            maps. Otherwise it is asked the puzzle's own questions, at the puzzle's size.
        tiled: Whether it counts the endless garden.
        part: Check this part alone. By default the answers tell which it is.
        families: Names from `tilewalk generate --list`. The default is those like real inputs.
        cases: How many maps to try.
        seed: Another seed gives other maps.
        size: Try this size alone, as (rows, cols) or one side.
        steps: Try these steps alone.
        map: Try this Maze, Garden or Polygon alone, or the map in this text.
        shrink_seconds: How long to look for a simpler failure.
        experiment_seconds: The most time to spend on finding the conditions of a failure.
        spoilers: If false, the report has no answer for `map`, nor how far off yours is.

    Returns:
        The verdict and, on a failure, the simplest map found, its twin and the conditions.

    Raises:
        MapError: There is no such kind, family or size, or an option does not apply.

    >>> report = check_solver("pipes", lambda text: sum(c in "|-LJ7FS" for c in text) // 2, part=1)
    >>> report.verdict, report.expected < report.got
    ('wrong-answer', True)
    """
    if kind not in PUZZLES:
        raise MapError(f"the kind is one of {', '.join(PUZZLES)}, not {kind!r}")
    puzzle = PUZZLES[kind]
    steps_as = _steps_parameter(solve) if puzzle.steps_for else None
    grid = input_of(puzzle, str(map)) if map is not None else None
    plan = Plan(
        puzzle,
        takes_steps=steps_as is not None,
        tiled=tiled,
        part=part,
        families=[families] if isinstance(families, str) else families or (),
        cases=None if cases is None else index(cases),
        seed=index(seed),
        size=None if size is None else size_of(size),
        steps=steps,
        map=grid,
        spoilers=spoilers,
    )
    plan.validate()
    solver = Solver(source_file(solve), is_function=True, source=_source(solve))
    checker = Checker(solver, [plan], Meter())
    asking = checker.run(Budget(shrink_seconds, experiment_seconds))
    return report_of(serve(asking, lambda ask: _run(solve, steps_as, ask)))


def assert_solver(kind: str, solve: Callable[..., object], **options: object) -> None:
    """Check `solve` on maps of this `kind`, with the `options` and errors of `check_solver`.

    Raises:
        AssertionError: The verdict is not "pass". It prints as the report, and has it as `report`.

    >>> from tilewalk import Maze, find_loop
    >>> assert_solver("pipes", lambda text: find_loop(Maze.parse(text)).farthest, cases=3)
    """
    __tracebackhide__ = True  # pytest then shows the caller's line.
    report = check_solver(kind, solve, **options)  # type: ignore[arg-type]
    if report.verdict != "pass":
        error = AssertionError(report)
        error.report = report  # type: ignore[attr-defined]
        raise error


def _steps_parameter(solve: Callable[..., object]) -> inspect.Parameter | None:
    with suppress(ValueError):
        for parameter in [*inspect.signature(solve).parameters.values()][1:]:
            listed = parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
            named = "step" in parameter.name.lower() or parameter.name.lower() == "n"
            if listed and (named or parameter.default is parameter.empty):
                return parameter
    return None


def _source(solve: Callable[..., object]) -> str:
    """The function's text, and the value of each integer that it uses from outside."""
    with suppress(OSError, TypeError, ValueError):
        names = inspect.getclosurevars(solve)
        known = [
            value for value in {**names.globals, **names.nonlocals}.values() if type(value) is int
        ]
        return " ".join([inspect.getsource(solve), *map(str, known)])
    return ""


def _run(solve: Callable[..., object], steps_as: inspect.Parameter | None, ask: Ask) -> Run:
    if not ask.feed.code:
        return _call(solve, steps_as, ask)
    with watching(ask.feed.code.sources(ask.problem)) as record:
        run = _call(solve, steps_as, ask)
        return replace(run, trace=record())


def _call(solve: Callable[..., object], steps_as: inspect.Parameter | None, ask: Ask) -> Run:
    problem, began = ask.problem, time.monotonic()
    text = ask.feed.text(problem)
    try:
        if steps_as and steps_as.kind != steps_as.POSITIONAL_ONLY:
            result = solve(text, **{steps_as.name: problem.steps})
        else:
            result = solve(text, problem.steps) if steps_as else solve(text)
    except KeyboardInterrupt as interrupt:
        steps = "" if problem.steps is None else f", with {problem.steps} steps"
        title = f"Your solver was working on this {problem.display.extent} map{steps}:"
        blocks = [*problem.display.excerpt(), "Its whole text is in this exception's `map`."]
        interrupt.add_note(as_text([Section(title, blocks)], "library"))
        interrupt.map = text  # type: ignore[attr-defined]
        raise
    except (Exception, SystemExit) as error:
        own = error.__traceback__ and error.__traceback__.tb_next
        told = "".join(traceback.format_exception(type(error), error, own))
        return Run("exit", 1, "", told, time.monotonic() - began, took_input=True)
    return Run("exit", 0, _printed(result), "", time.monotonic() - began, took_input=True)


def _printed(result: object) -> str:
    if isinstance(result, tuple | list) and len(result) == 2:
        return "".join(f"Part {n}: {v}\n" for n, v in enumerate(result, 1))
    return f"{result}\n"
