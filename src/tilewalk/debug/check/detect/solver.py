"""What is known about a solver, apart from what it prints."""

import re
from collections.abc import Iterator, Sequence, Set

from tilewalk.debug.check.answers.output import Value
from tilewalk.debug.check.detect.control import Control
from tilewalk.debug.check.plan import Plan
from tilewalk.debug.check.runs import Asking, Feed, Run
from tilewalk.debug.problem import Puzzle


class Solver:
    """One that is handed each map directly, as a function or pasted code is.

    A command has files round it, so `CommandSolver` has more to say in answer to each method.
    """

    def __init__(
        self, source: str = "", pattern: re.Pattern[str] | None = None, is_function: bool = False
    ) -> None:
        self.source = source  # As much of its text as is known.
        self.control: Control | None = None
        self.pattern = pattern  # The user's own pattern for its answers.
        self.is_function = is_function  # Then it surely gets the map, and returns only answers.

    def run_control(self, plans: Sequence[Plan]) -> Asking[None]:
        """Run it as it stands, if it has an input of its own, and keep that as `control`."""
        yield from ()

    def feeds(self) -> Iterator[tuple[Feed, Puzzle | None]]:
        """The feeds to try, each with the puzzle of the user's own map that ours would replace."""
        yield Feed(), None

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
