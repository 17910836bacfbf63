"""How a check talks to whatever runs the solver.

A check is a generator. It yields an `Ask`, and is sent the `Run` that came of it. It starts no
process or thread itself, so a command, a function or a browser's worker can all serve it.
"""

import re
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from tilewalk.puzzle import Problem

T = TypeVar("T")
# How the errors of the usual languages say that the system did not allow something.
DENIED = re.compile(
    r"permission ?denied|EACCES|AccessDenied|UnauthorizedAccess|operation not permitted"
    r"|cross-device link",
    re.IGNORECASE,
)
_ASSERTION = re.compile(r"AssertionError|assertion .*failed", re.IGNORECASE)


@dataclass(frozen=True)
class Feed:
    """How a map reaches the solver. It always goes to stdin and to `{input}` as well."""

    files: tuple[Path, ...] = ()  # The user's own paths. Only their copies are ever written.
    argument: bool = False  # Whether its path is added to the command.
    line_end: str = "\n"
    last_line_ends: bool = True
    as_own: bool = False  # Whether the two above were taken from the user's own file.
    needed: bool = False  # Whether the solver was seen to use one of `files`.
    variables: tuple[tuple[str, str], ...] = ()  # What a command's environment gets as well.

    def setting(self, name: str, value: str) -> "Feed":
        return replace(self, variables=(*self.variables, (name, value)))

    def text(self, problem: Problem) -> str:
        text = str(problem.grid)
        return (text if self.last_line_ends else text[:-1]).replace("\n", self.line_end)


@dataclass(frozen=True)
class Ask:
    """A request to run the solver on one problem."""

    problem: Problem
    feed: Feed
    ahead: Sequence[Problem] = ()  # The problems likely to come next, which may be started early.
    seconds: float | None = None  # A run may be given up after this, as a timeout.
    watch: bool = False  # Whether to find out what the solver opens.
    is_control: bool = False  # Whether this is the run on the project as it stands.
    withhold: bool = False  # Whether the feed's files are taken out of the copy for this run.


@dataclass(frozen=True)
class Denial:
    """Something that a confined solver tried and was not allowed, which is no bug of its own.

    `kind` is "access" or "connection"; "build" if a build tool wanted the network; or "unseen" if
    it failed without saying why. `evidence` is its own error, or else the line of source to blame.
    """

    kind: str
    evidence: str


@dataclass(frozen=True)
class Run:
    ending: str  # "exit", "timeout" or "flood".
    code: int
    stdout: str
    stderr: str
    seconds: float = 0.0
    opened: frozenset[Path] | None = None  # The files that it opened, or None if we cannot tell.
    took_input: bool = False  # Whether it was seen to read stdin or `{input}`.
    used_aocd: bool = False  # Whether it got the map from our stand-in for aocd.
    denial: Denial | None = None

    @property
    def finished(self) -> bool:
        """A run that a denial ended counts as finished, so that its answers are read."""
        return self.ending == "exit" and (not self.code or self.denial is not None)

    @property
    def failed_an_assertion(self) -> bool:
        return not self.finished and bool(_ASSERTION.search(self.stderr))


Asking = Generator[Ask, Run, T]


def serve(asking: Asking[T], run: Callable[[Ask], Run]) -> T:
    """Answer each request with `run`, and give the check's result."""
    try:
        ask = next(asking)
        while True:
            ask = asking.send(run(ask))
    except StopIteration as stop:
        result: T = stop.value
        return result
