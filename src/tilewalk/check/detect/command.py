"""A solver that is run as a command, among the user's files.

A first run, on the project as it is, shows which files the solver opens and which it fails to find.
Those give the feeds that are worth trying.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from tilewalk.check.answers.output import Value, numbers
from tilewalk.check.detect import clues, refusals
from tilewalk.check.detect.solver import Solver
from tilewalk.check.plan import Plan
from tilewalk.check.process.scratch import Project
from tilewalk.check.runs import Ask, Asking, Feed, Run
from tilewalk.core.errors import TilewalkError
from tilewalk.core.progress import Meter
from tilewalk.kinds import puzzle_of
from tilewalk.maps.grids import Grid
from tilewalk.puzzle import Puzzle

_MOST_GUESSES = 4  # How many files, or groups of files, of each sort are tried.


def project_of(command: Sequence[str], name: str | None) -> Project:
    """The current folder, the folders of the command's sources, and whatever else it names."""
    words = [word.rpartition("=")[2] for word in command] + ([name] if name else [])
    named, origins = [], [Path.cwd()]
    for n, word in enumerate(words):
        if os.path.exists(word) and (n or os.sep in word):
            path = Path(os.path.abspath(word))
            is_source = path.is_file() and path.suffix.lower() in clues.SOURCES
            if is_source and not {"node_modules", "site-packages"} & {*path.parts}:
                origins.append(path.parent)
            inside = not os.path.isabs(word) or path.is_relative_to(Path.cwd())
            if inside or path.parent in origins or (path.is_file() and clues.map_in(path)):
                named.append(path)
    return Project(origins, named)


class CommandSolver(Solver):
    def __init__(
        self,
        command: Sequence[str],
        name: str | None,
        pattern: re.Pattern[str] | None,
        project: Project,
    ) -> None:
        """`name` is the file that it opens, if the user said."""
        super().__init__(pattern=pattern)
        self._command, self._name, self._project = command, name, project
        self._first = Run("exit", 0, "", "")
        self._keep_sources(clues.sources(self._named_files()))

    def first_run(self, plan: Plan) -> Asking[Run | None]:
        self._first = yield Ask(next(plan.probes(plan.puzzles_steps)), Feed(), watch=True)
        opened = clues.sources(sorted(self._first.opened or ()))
        self._keep_sources(self._texts | opened or self._sources_beside_binary())
        if outside := _outside(self._first):
            raise refusals.absolute_path(self._first, outside[0])
        return self._first

    def feeds(self) -> Iterator[tuple[Feed, Puzzle | None]]:
        first = self._first
        if self._name:
            yield self._in_place_of([Path(os.path.abspath(self._name))])
            return
        if any("{input}" in word for word in self._command):
            yield Feed(), None
            return
        if first.took_input and not _missed(first):
            yield Feed(), None
        missed = _missed(first) or ([] if first.finished else clues.named_in(self._texts))
        if missed:
            yield Feed(tuple(missed)), None
        opened = [path for path in self._maps if path in (first.opened or ())]
        for paths in self._by_size(self._maps if first.opened is None else opened):
            yield self._in_place_of(paths)
        empty = [p for p in first.opened or () if not os.path.getsize(p) and p not in self._texts]
        if (others := [*sorted(empty), *clues.named_in(self._texts)]) and others != missed:
            yield Feed(tuple(others)), None
        if not first.took_input and not opened and not missed:
            yield Feed(), None
        if not first.took_input and not (first.finished and numbers(first.stdout)):
            yield Feed(argument=True), None

    def widened(self, feed: Feed, run: Run) -> Feed | None:
        more = [path for path in _missed(run) if path not in feed.files]
        if not more or not feed.files or self._name or len(feed.files) > _MOST_GUESSES:
            return None
        return replace(feed, files=(*feed.files, *more))

    def hints(self, puzzles: Sequence[Puzzle]) -> list[Puzzle]:
        by_source = super().hints(puzzles)
        return by_source if len(by_source) == 1 else clues.named_by_day(puzzles, self._command)

    def own_file(self, printed: Set[Value], plans: Sequence[Plan]) -> str | None:
        opened = self._first.opened or frozenset()
        for path in sorted(self._maps, key=lambda path: path not in opened)[: 2 * _MOST_GUESSES]:
            for plan in plans:
                if plan.puzzle is puzzle_of(self._maps[path]) and not plan.takes_steps:
                    with suppress(TilewalkError):
                        own = plan.puzzle.problem(self._maps[path], Meter(max_memory=20 << 20))
                        if any(answer > 3 and answer in printed for answer in own.answers.values()):
                            return os.path.relpath(path)
        return None

    def absolute_input(self) -> str | None:
        return next(iter(clues.absolute_in(self._texts)), None)

    def missed_a_file(self, run: Run) -> bool:
        return bool(_missed(run))

    def left_out(self, run: Run) -> str | None:
        lost = (p for p in self._project.left_out if f"{p.parent.name}/{p.name}" in run.stderr)
        return next(map(os.path.relpath, lost), None)

    @cached_property
    def _maps(self) -> dict[Path, Grid]:
        """The user's own maps."""
        return {path: grid for path in self._project.files if (grid := clues.map_in(path))}

    def _by_size(self, paths: Iterable[Path]) -> list[list[Path]]:
        """Maps of one kind and size go together, and the largest come first.

        A small map is probably an example, and the solver may assert its answers.
        """
        groups: dict[tuple[str, tuple[int, int]], list[Path]] = {}
        for path in paths:
            grid = self._maps[path]
            groups.setdefault((grid.alphabet.noun, grid.shape), []).append(path)
        return sorted(groups.values(), key=lambda p: -len(self._maps[p[0]].cells))[:_MOST_GUESSES]

    def _in_place_of(self, paths: Sequence[Path]) -> tuple[Feed, Puzzle | None]:
        """Our maps get the line ends of the user's own, since the solver may count on those."""
        if not (own := clues.map_in(paths[0])):
            return Feed(tuple(paths)), None
        data = paths[0].read_bytes()
        end = "\r\n" if b"\r\n" in data else "\n"
        return Feed(tuple(paths), False, end, data.endswith(b"\n"), as_own=True), puzzle_of(own)

    def _keep_sources(self, texts: dict[Path, str]) -> None:
        self._texts, self.source = texts, "\n".join(texts.values())

    def _named_files(self) -> list[Path]:
        return [Path(os.path.abspath(word)) for word in self._command if os.path.isfile(word)]

    def _sources_beside_binary(self) -> dict[Path, str]:
        """If the command runs a program in the project, the sources that it may be built from."""
        named, files = self._named_files(), self._project.files
        if not any(path in files for path in named):
            return {}
        near = [path for path in files if path.parent in (Path.cwd(), Path.cwd() / "src")]
        if len(texts := clues.sources(near)) <= _MOST_GUESSES:
            return texts
        return clues.sources(path for path in near if path.stem == named[0].stem)


def _outside(run: Run) -> list[Path]:
    """The files that a run failed to find, in folders that have nothing to do with this one."""
    here = Path.cwd().parts[:2]
    return [path for path in _missed(run) if path.parts[:2] != here and str(path) in run.stderr]


def _missed(run: Run) -> list[Path]:
    return clues.complained_of(f"{run.stdout}\n{run.stderr}")
