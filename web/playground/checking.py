"""The job that checks a pasted solver."""

from collections.abc import Iterator
from pathlib import Path

from playground.hangs import Hang, kept_running, refuse_if_hanging
from playground.launching import Launcher, Obstacle, PageRun, Serving, T
from playground.verdict import judged, shown
from playground.work import STEP, Job, Message, refusal, sentence
from tilewalk import Garden, TilewalkError
from tilewalk.core.errors import SolverError
from tilewalk.core.progress import Meter
from tilewalk.debug.check.checker import Checker
from tilewalk.debug.check.detect.solver import Solver
from tilewalk.debug.check.experiments.inquiry import Budget
from tilewalk.debug.check.plan import Plan
from tilewalk.debug.check.reports.news import faults_so_far
from tilewalk.debug.check.reports.phrases import ERROR_LINES, quoted
from tilewalk.debug.check.runs import Ask, Asking, Feed
from tilewalk.debug.kinds import PUZZLES
from tilewalk.debug.problem import Puzzle
from tilewalk.output.blocks import Block, Item, Section, Verdict
from tilewalk.output.html import as_html

_SMALL = 2500  # Tiles. On a larger map, the browser's slowness may be what runs out the time.
_SECONDS, _LARGE_SECONDS = 4, 30
_BUDGET = Budget(shrinking=20, experiments=30)
_COMMANDS = {"python": ("python3", "solver.py"), "javascript": ("node", "solver.js")}


class _Pasted(Solver):
    def feeds(self) -> Iterator[tuple[Feed, Puzzle | None]]:
        if self.splits_at_crlf:
            yield Feed(line_end="\r\n"), None
        yield Feed(), None


def check(form: Message) -> Job:
    solver = _Pasted({Path(_COMMANDS[form["language"]][1]): form["solver"]})
    hinted = [puzzle.name for puzzle in solver.hints([*PUZZLES.values()])]
    # A day 10 solver may well hang on a garden, which would tell us nothing.
    names = [form["puzzle"]] if form["puzzle"] else hinted if hinted == ["pipes"] else [*PUZZLES]
    plans = [Plan(PUZZLES[name], spoilers=not form["no_spoilers"]) for name in names]
    checker = Checker(solver, plans, Meter(STEP.report))
    launcher = Launcher(form["solver"], form["arguments"].split())
    server = _Server(checker, launcher, "garden" in hinted and "garden" in names)
    try:
        outcome = yield from server.serve(checker.run(_BUDGET))
    except Hang as hang:
        yield shown([hang.verdict, *_printed(hang.run)], hang.run)
    except Obstacle as obstacle:
        if checker.so_far and checker.so_far.failure:  # A failure that was found still stands.
            yield judged(checker.so_far, launcher.notes)
            return
        passed = checker.so_far.passed if checker.so_far else 0
        blocks = [obstacle.advice] + [f"Until then it was right on {passed} maps."] * (passed > 0)
        elsewhere = {"elsewhere": _command(form)} if obstacle.is_the_browsers else {}
        yield _no_verdict(obstacle.headline, blocks, obstacle.run) | elsewhere
    except SolverError as error:
        headline, _, rest = error.for_page.partition(". ")
        cause = server.failures.get(error.stderr) if error.stderr else launcher.latest
        yield _no_verdict(headline.removesuffix(".") + ".", [rest] if rest else [], cause)
    else:
        if outcome.everywhere and len(hinted) == 1 and hinted[0] not in names:
            chosen, other = (PUZZLES[name].day for name in (names[0], hinted[0]))
            advice = f"It looks written for day {other}. If it is, choose that under Puzzle."
            yield _no_verdict(f"your solver fails on day {chosen}.", [advice], launcher.latest)
        else:
            yield judged(outcome, launcher.notes)


def _no_verdict(headline: str, blocks: list[str], run: PageRun | None) -> Message:
    """`run` is the one that was the cause, or else the latest."""
    error = run.stderr if run and (run.code or not run.finished) and not run.missing else ""
    verdict = Verdict("no-verdict", headline, list[Block](blocks))
    return shown([verdict, *_printed(run), *quoted("Your solver's error", error, ERROR_LINES)], run)


def _printed(run: PageRun | None) -> list[Section]:
    return quoted("Your solver printed", run.stdout if run else "", ERROR_LINES)


def _command(form: Message) -> Message:
    program, file = _COMMANDS[form["language"]]
    return {"command": f"tilewalk check -- {program} {file}", "file": file}


def refuse(error: TilewalkError | MemoryError, form: Message) -> Message:
    return refusal(error, **_command(form))


class _Server:
    """Gives each run its time, and decides whether running out of it is the solver's fault."""

    def __init__(self, checker: Checker, launcher: Launcher, looks_like_day_21: bool) -> None:
        self._checker, self._told = checker, list[str]()
        self._launcher, self._looks_like_day_21 = launcher, looks_like_day_21
        self._hangs = 0  # On small maps.
        self.failures: dict[str, PageRun] = {}  # By what they complained of.

    def serve(self, asking: Asking[T]) -> Serving[T]:
        try:
            ask = next(asking)
            while True:
                yield from self._news()
                ask = asking.send((yield from self._run(ask)))
        except StopIteration as stop:
            value: T = stop.value
            return value

    def _news(self) -> Job:
        """What is established is shown at once, until the report takes its place."""
        outcome = self._checker.so_far
        leads = outcome.inside.leads if outcome and outcome.inside else []
        found = [lead.text for lead in leads if lead.is_cause]
        found += map(sentence, faults_so_far(self._checker))
        if found != self._told:
            self._told = found
            yield {"news_html": as_html([Section("Found so far", map(Item, found))])}

    def _run(self, ask: Ask) -> Serving[PageRun]:
        text, is_garden = ask.feed.text(ask.problem), isinstance(ask.problem.input, Garden)
        is_small, seconds, code = len(text) < _SMALL, ask.seconds, ask.feed.code
        is_trusted = not self._hangs or self._looks_like_day_21 and is_garden
        most = _LARGE_SECONDS if is_trusted and not is_small else _SECONDS
        if code:  # These runs are ours. Whatever stops one only ends that line of inquiry.
            source = next(iter(code.sources(ask.problem).values()), None)
            most = _LARGE_SECONDS if code.is_watched else most
            return (yield from self._launcher.changed(text, most, source, bool(code.watched)))
        run = yield from self._launcher.run(text, min(most, seconds or most))
        if not run.finished or run.denial:
            self.failures[run.stderr or run.stdout] = run
        if run.interval and is_small and not self._launcher.has_worked:
            raise kept_running(run)
        if run.ending != "timeout" or seconds:
            return run
        if most == _LARGE_SECONDS and is_garden and self._checker.smaller_plan:
            return run
        if most == _LARGE_SECONDS:
            advice = "That is all the time that this page allows. It may be right, given longer."
            raise Obstacle(f"your solver took over {most} s on a full-size map.", advice, run, True)
        self._hangs += is_small
        may_work = self._launcher.has_worked or self._looks_like_day_21
        if is_small and self._hangs == 2 and not may_work:
            yield from refuse_if_hanging(self._launcher, run, most)
        return run
