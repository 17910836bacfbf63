"""The control: one run of the solver on the user's own input, before it gets any of our maps."""

from collections import Counter
from dataclasses import dataclass

from tilewalk.debug.check.answers.output import Rank, numbers
from tilewalk.debug.check.runs import Run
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

    def solved(self, puzzle: Puzzle) -> bool:
        """Whether the map is of this puzzle, and the run printed the answer to its last part."""
        is_ours = self.problem and isinstance(self.problem.input, puzzle.map_type)
        return bool(is_ours and self.problem and max(self.problem.answers) in self.right_parts)
