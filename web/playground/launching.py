"""Have the page run a pasted solver, and find out what it needs that a paste does not bring.

At home a solver has its arguments, and perhaps the puzzle's example in a file. Here it has neither,
and must not be blamed for that. Each `run` message is answered with the run's result.
"""

import re
from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from playground.work import Message
from tilewalk.debug.check.runs import Run, gap_in
from tilewalk.output.text import listed, printable

T = TypeVar("T")
Serving = Generator[Message, Any, T]

_INPUT = "input.txt"
_MOST_SKIPPED, _MOST_TRIES = 20, 8
_EXAMPLE = re.compile(r"(?<![a-z])(ex|eg)(?![a-z])|example|sample|test|demo|small|tiny", re.I)
# A number of three digits or more, apart from the sides of the two puzzles' maps.
_OWN_ANSWER = re.compile(r"(==|Equal\b).*(?<![\w.])(?!131\b|140\b)\d[\d_]{2,}")
_SETTINGS = re.compile(r"\.(json|env|toml|ya?ml)$")
_WRITES = re.compile(r"""write|append[FS]|dump|save|open\(.*["'][wax]b?\+?["']""", re.I)
_TAKES_ARGUMENTS = re.compile(r"argv|argparse|docopt|parseArgs")


@dataclass(frozen=True)
class PageRun(Run):
    line: int | None = None  # Where the solver failed, or was stopped.
    error: str = ""  # That failure in one line.
    files: tuple[str, ...] = ()  # Those that it read the map from.
    sought: tuple[str, ...] = ()  # Those, and any that it only found to exist.
    written: tuple[str, ...] = ()
    missing: str | None = None  # A module that it could not import.
    interval: bool = False  # Whether its time ran out as it waited for a setInterval alone.
    limit: str | None = None  # Anything else that the browser lacks, if that was the cause.


class Obstacle(Exception):
    """The run failed for a reason that says nothing of the solver's answers."""

    def __init__(
        self, headline: str, advice: str, run: PageRun, is_the_browsers: bool = False
    ) -> None:
        self.headline, self.advice, self.run = headline, advice, run
        self.is_the_browsers = is_the_browsers


class Launcher:
    """Until one run has read the map and finished, a failing run is tried again in other ways."""

    def __init__(self, source: str, arguments: list[str]) -> None:
        self._source, self._arguments = source, arguments
        self._skipped: list[int] = []
        self._absent: list[str] = []  # The files that it makes for itself, which hold no map.
        self._tries_without = Counter[str]()
        self._notes: dict[str, str] = {}
        self.has_worked = False
        self.latest: PageRun | None = None

    @property
    def notes(self) -> list[str]:
        return [*self._notes.values()]

    def run(self, text: str, seconds: float) -> Serving[PageRun]:
        run = yield from self._without_its_files(
            (yield from self._raw(text, seconds)), text, seconds
        )
        self._refuse_if_stopped(run)
        if not self.has_worked and run.ending == "exit":
            run = yield from self._with_an_argument(run, text, seconds)
            run = yield from self._without_its_tests(run, text, seconds)
            self._refuse_if_deprived(run)
        self.has_worked |= run.finished and run.took_input
        return run

    def changed(
        self, text: str, seconds: float, source: str | None, is_watched: bool
    ) -> Serving[PageRun]:
        """Run another source in the way that has been found for the user's own."""
        return (
            yield from self._raw(text, seconds, source=source or self._source, watched=is_watched)
        )

    def _raw(self, text: str, seconds: float, *absent: str, **more: object) -> Serving[PageRun]:
        how = {"arguments": self._arguments, "skipped": self._skipped, **more}
        how["absent"] = [*self._absent, *absent]
        result = yield {"run": {"map": text, "seconds": seconds, **how}}
        names = {key: tuple(result.pop(key, ())) for key in ("files", "sought", "written")}
        run = PageRun(**result | names, took_input=bool(names["files"]))
        return replace(run, denial=gap_in(run))

    def _once(self, text: str, seconds: float) -> Serving[PageRun]:
        self._refuse_if_stopped(run := (yield from self._raw(text, seconds)))
        return run

    def _without_its_files(self, run: PageRun, text: str, seconds: float) -> Serving[PageRun]:
        """A file that it makes when that is missing is its cache, and must not hold our map."""
        for name in dict.fromkeys(run.sought if _WRITES.search(self._source) else ()):
            if self._tries_without[name] < _MOST_TRIES and name != "-":
                other = yield from self._raw(text, seconds, name)
                if name in other.written and other.took_input:
                    self._absent.append(name)
                    return (yield from self._without_its_files(other, text, seconds))
                # It may have failed only because this map is of the other puzzle.
                is_settled = other.finished or name in other.error
                self._tries_without[name] += _MOST_TRIES if is_settled else 1
        return run

    def _refuse_if_stopped(self, run: PageRun) -> None:
        self.latest = run
        if run.denial:
            return
        if run.missing:
            advice = "If that is a file of your own, paste what you need from it into the editor."
            raise Obstacle(f"the module {run.missing} is not available here.", advice, run, True)
        if run.limit:
            advice = "That is a limit of the browser, and need not be your solver's fault."
            raise Obstacle(
                f"we had to stop because {printable(run.limit[:200])}.", advice, run, True
            )
        if not run.files and re.match("(Syntax|Indentation|Tab)Error", run.error):
            where = f" on line {run.line}" if run.line else ""
            advice = (
                "If the code is in neither Python nor JavaScript, check it on your own machine, "
                "with the command `tilewalk check`."
            )
            raise Obstacle(f"your solver has a syntax error{where}.", advice, run)

    def _with_an_argument(self, run: PageRun, text: str, seconds: float) -> Serving[PageRun]:
        """The map's name is passed only to a solver that does better with it."""
        if self._arguments or run.finished and run.took_input:
            return run
        self._arguments = [_INPUT]
        other = yield from self._once(text, seconds)
        if (other.took_input, other.finished) > (run.took_input, run.finished) and other.took_input:
            self._notes["argument"] = "It was given the map's file as its argument."
            return other
        self._arguments = []
        return run

    def _without_its_tests(self, run: PageRun, text: str, seconds: float) -> Serving[PageRun]:
        """An assertion stays skipped only if it is about another file, or a known answer."""
        before, other, files = self._skipped, run, {*run.files}
        while other.error.startswith("AssertionError") and other.line:
            if other.line in self._skipped or len(self._skipped) == _MOST_SKIPPED:
                break
            self._skipped = [*self._skipped, other.line]
            other = yield from self._once(text, seconds)
            files |= {*other.files}
        if not (added := self._skipped[len(before) :]):
            return run
        if len(files) < 2 and not all(_OWN_ANSWER.search(self._line(n)) for n in added):
            self._skipped = before
            return run
        lines = f"line{'s' * (len(self._skipped) > 1)} {listed([*map(str, self._skipped)])}"
        self._notes["assertions"] = (
            f"We skipped what it asserts on {lines}. Every file that it opens here holds our map, "
            "so a test of the answer for the example, or for your own input, cannot pass."
        )
        return other

    def _refuse_if_deprived(self, run: PageRun) -> None:
        if run.finished or run.ending != "exit":
            return
        if examples := [name for name in run.files if _EXAMPLE.search(name)]:
            raise Obstacle(
                f"your solver opens {printable(examples[0])}, which this page does not have.",
                "It got our map in that file, and then failed. If that is a test on the puzzle's "
                "example, take the test out. Otherwise, give the file a name such as `input.txt`.",
                run,
            )
        if settings := [name for name in run.files if _SETTINGS.search(name)]:
            raise Obstacle(
                f"your solver opens {printable(settings[0])}, which this page does not have.",
                "It got our map in that file, and then failed. Put what it needs into the code.",
                run,
            )
        blamed = self._line(run.line) if run.line else "" if run.took_input else self._source
        if _TAKES_ARGUMENTS.search(blamed):
            raise Obstacle(
                "your solver needs other arguments.",
                "Type them under Arguments, as you would after its name. Any file that you name "
                "there holds our map.",
                run,
            )

    def _line(self, number: int) -> str:
        return "".join(self._source.split("\n")[number - 1 : number])
