"""The control: one run of the solver on the user's own input, before it gets any of our maps."""

from dataclasses import dataclass

from tilewalk.check.answers.output import numbers
from tilewalk.check.runs import Run
from tilewalk.puzzle import Problem, Puzzle


@dataclass(frozen=True)
class Control:
    """`file` is the user's map that it read, and `problem` is that map, if we know of one."""

    run: Run
    file: str | None = None
    problem: Problem | None = None

    @property
    def right_parts(self) -> list[int]:
        printed = {number.value for number in numbers(f"{self.run.stdout}\n{self.run.stderr}")}
        answers = self.problem.answers if self.problem else {}
        return [part for part, answer in answers.items() if answer in printed]

    def solved(self, puzzle: Puzzle) -> bool:
        """Whether the map is of this puzzle, and the run printed the answer to its last part."""
        is_ours = self.problem and isinstance(self.problem.grid, puzzle.map_type)
        return bool(is_ours and self.problem and max(self.problem.answers) in self.right_parts)
