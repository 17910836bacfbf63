"""How long one run may take, going by how long this solver has been seen to take."""

from collections.abc import Sequence
from math import inf
from pathlib import Path

from tilewalk.debug.check.runs import Ask, Run

_LEAST, _LEAST_AT_FULL_SIZE = 10, 60  # Seconds. The second is for a laborious problem.
_FIRST, _BUILDING = 60, 300  # For the first run in a copy, and more if a build tool makes that run.
_BUILDERS = "cargo go dotnet mvn gradle gradlew make stack cabal dune zig swift sbt mix nim gleam"
_FACTOR, _SLACK = 3, 5
_WATCHED = 2  # A watched run may take so many times as long.
_SMALL = 5000  # Tiles. On a map this small, a run is mostly the solver starting up.


class Patience:
    def __init__(self, command: Sequence[str], timeout: float | None) -> None:
        """`timeout` is the user's own limit, if they gave one."""
        self._timeout = timeout
        self._building = _BUILDING if Path(command[0]).stem in _BUILDERS.split() else 0
        self._first, self._fastest = 0.0, inf

    def seconds(self, ask: Ask, is_first_in_copy: bool) -> float:
        problem = ask.problem
        usual = min(self._first, self._fastest) if len(problem.text) < _SMALL else self._first
        limit = max(
            _LEAST_AT_FULL_SIZE if problem.is_laborious else _LEAST, _FACTOR * usual + _SLACK
        )
        if is_first_in_copy:
            limit = (self._timeout or max(limit, _FIRST)) + self._building
        else:
            limit = self._timeout or limit
        if ask.feed.code and ask.feed.code.is_watched:
            limit *= _WATCHED
        return min(limit, ask.seconds or limit)

    def note(self, run: Run) -> None:
        """A run that ended in an error shows how long starting up takes, as any other does."""
        if run.ending == "exit":
            self._first = self._first or run.seconds
        if run.finished:
            self._fastest = min(self._fastest, run.seconds)
            self._first = max(self._first, self._fastest)
