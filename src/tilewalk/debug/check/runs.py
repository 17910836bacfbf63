"""How a check talks to whatever runs the solver.

A check is a generator. It yields an `Ask`, and is sent the `Run` that came of it. It starts no
process or thread itself, so a command, a function or a browser's worker can all serve it.
"""

import re
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from textwrap import shorten
from typing import TypeVar

from tilewalk.debug.check.code import Code
from tilewalk.debug.problem import Problem
from tilewalk.output.text import COLOURS, printable

T = TypeVar("T")
MOST_OUTPUT = 32 << 20  # Bytes. A solver is stopped beyond this.
# How the errors of the usual languages say that the system did not allow something.
DENIED = re.compile(
    r"permission ?denied|EACCES|AccessDenied|UnauthorizedAccess|operation not permitted"
    r"|cross-device link",
    re.IGNORECASE,
)
_LACKED_BY_AOCD = re.compile(r"stand-in for aocd|(from|named) 'aocd\b")
_NO_EXAMPLES = "Under tilewalk, a puzzle has no examples."  # The stand-in says so when it is asked.
_NO_TERMINAL = re.compile(r"Inappropriate ioctl for device|get_terminal_size\(|\bENOTTY\b")
_TAIL = 4000
_ASSERTION = re.compile(r"AssertionError|assertion .*failed", re.IGNORECASE)


@dataclass(frozen=True)
class Feed:
    """How a map reaches the solver. It always goes to stdin and to `{input}` as well."""

    files: tuple[Path, ...] = ()  # The user's own paths. Only their copies are ever written.
    absent: tuple[Path, ...] = ()  # Those of the user's files that the copy is to lack.
    argument: bool = False  # Whether its path is added to the command.
    line_end: str = "\n"
    last_line_ends: bool = True
    as_own: bool = False  # Whether the two above were taken from the user's own file.
    needed: bool = False  # Whether the solver was seen to use one of `files`.
    variables: tuple[tuple[str, str], ...] = ()  # What a command's environment gets as well.
    code: Code | None = None  # If its source is changed or watched.

    def setting(self, name: str, value: str) -> "Feed":
        return replace(self, variables=(*self.variables, (name, value)))

    def text(self, problem: Problem) -> str:
        text = problem.text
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


@dataclass(frozen=True)
class Denial:
    """Something that a solver wanted and did not get from us, which is no bug of its own.

    `kind` is "access" or "connection"; "build" if a build tool wanted the network; "stand-in" if
    it wanted more of aocd than we supply; "terminal" if it asked for one; or "unseen" if it failed
    without saying why. `evidence` is its own error, or else the line of source to blame.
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
    made: frozenset[Path] = frozenset()  # The files that it made, which were not there before.
    took_input: bool = False  # Whether it was seen to read stdin or `{input}`.
    used_aocd: bool = False  # Whether it got the map from our stand-in for aocd.
    denial: Denial | None = None
    trace: str = ""  # What `watch` recorded, if it was watched.

    @property
    def finished(self) -> bool:
        """A run that a denial ended counts as finished, so that its answers are read."""
        return self.ending == "exit" and (not self.code or self.denial is not None)

    @property
    def failed_an_assertion(self) -> bool:
        return not self.finished and bool(_ASSERTION.search(self.stderr))


def gap_in(run: Run) -> Denial | None:
    """What our stand-in for aocd or for a terminal lacked, if that was the run's last complaint."""
    printed = re.sub(COLOURS, "", (run.stderr if run.code else run.stdout)[-_TAIL:])
    last_frame = printed.split('  File "')[-1].replace(_NO_EXAMPLES, "")
    for line in reversed(last_frame.splitlines() if run.ending == "exit" else []):
        wants_examples = run.code and ".examples" in line and _NO_EXAMPLES in run.stderr
        is_aocds = wants_examples or _LACKED_BY_AOCD.search(line)
        if is_aocds or run.code and _NO_TERMINAL.search(line):
            evidence = printable(shorten(line, 200, placeholder=" ..."))
            return Denial("stand-in" if is_aocds else "terminal", f"`{evidence}`")
    return None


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
