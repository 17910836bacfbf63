"""What is known of a solver before the probes: its source, and a *control* run on its input."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from copy import copy
from dataclasses import dataclass
from pathlib import Path

from tilewalk.debug.check.answers.output import Rank, Value, numbers
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.check.plan import Plan
from tilewalk.debug.check.runs import Asking, Feed, Run
from tilewalk.debug.problem import Problem, Puzzle

_MOST_ALIKE = 6  # More numbers than this among the same words are a log.


@dataclass(frozen=True)
class Control:
    """`file` is the user's map that it read, and `problem` is that map, if we know of one.

    `solves` names another file, if its answers come from there. `run` is then with the map in that.
    """

    run: Run
    file: str | None = None
    problem: Problem | None = None
    solves: str = ""
    feed: Feed = Feed()  # The one that puts another map in place of `file`.

    @property
    def right_parts(self) -> list[int]:
        """Those whose answer it printed outside any log or list, which may hold any number."""
        output = numbers(f"{self.run.stdout}\n{self.run.stderr}")
        repeats = Counter(number.context for number in output)
        printed = {
            n.value for n in output if repeats[n.context] <= _MOST_ALIKE and n.rank != Rank.LISTED
        }
        answers = self.problem.answers if self.problem else {}
        return [part for part, answer in answers.items() if answer in printed]

    def is_of(self, puzzle: Puzzle) -> bool:
        return bool(self.problem and puzzle.owns(self.problem.input))

    def solved(self, puzzle: Puzzle) -> bool:
        """Whether the map is of this puzzle, and the run printed the answer to its last part."""
        last = max(self.problem.answers) if self.problem else None
        return self.is_of(puzzle) and last in self.right_parts


class Solver:
    """One that is handed each map directly, as a function or pasted code is.

    A command has files round it, so `CommandSolver` has more to say in answer to each method.
    """

    def __init__(
        self,
        texts: dict[Path, str] | None = None,
        pattern: re.Pattern[str] | None = None,
        is_function: bool = False,
        source: str | None = None,
    ) -> None:
        self.texts = texts or {}  # Its sources, as far as they are known.
        self._source = source
        self.control: Control | None = None
        self.own: Trial | None = None  # The control, as soon as its answers can be read.
        self.pattern = pattern  # The user's own pattern for its answers.
        self.is_function = is_function  # Then it surely gets the map, and returns only answers.
        self.is_changeable = not is_function  # Whether it can be run from other sources.

    @property
    def source(self) -> str:
        """The text in which to look for signs of its method. A function is not its whole file."""
        return "\n".join(self.texts.values()) if self._source is None else self._source

    def without_control(self) -> "Solver":
        """For a changed program, of which the control says nothing but how it reads a map."""
        other = copy(self)
        other.control = other.own = None
        return other

    def run_control(self, plans: Sequence[Plan]) -> Asking[None]:
        """Run it as it stands, if it has an input of its own, and keep that as `control`."""
        yield from ()

    def feeds(self) -> Iterator[tuple[Feed, Puzzle | None]]:
        """The feeds to try, each with the puzzle of the user's own map that ours would replace."""
        yield Feed(), None

    @property
    def splits_at_crlf(self) -> bool:
        """Whether it takes only Windows's line ends for the end of a row."""
        return bool(re.search(r"""split\(\s*\w?['"`/]\\r\\n['"`/]""", self.source))

    def widened(self, feed: Feed, run: Run) -> Feed | None:
        """A feed with more files, if this run shows that it needs them."""
        return None

    def hints(self, puzzles: Sequence[Puzzle]) -> list[Puzzle]:
        """The puzzles that it looks written for."""
        return [puzzle for puzzle in puzzles if re.search(puzzle.telltale, self.source)]

    def own_file(self, printed: Set[Value], plans: Sequence[Plan]) -> str | None:
        """The user's own map that has one of these numbers for an answer."""
        return None

    def absolute_input(self) -> str | None:
        """An input that its source names by an absolute path."""
        return None

    def may_be_our_fault(self, run: Run) -> bool:
        """Whether this run failed for want of a file or module, which our copy may have lacked."""
        return False

    def left_out(self, run: Run) -> str | None:
        """A file or folder that this run complains of, and that we did not copy."""
        return None
