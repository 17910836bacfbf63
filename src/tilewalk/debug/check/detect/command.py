"""A solver that is run as a command, among the user's files.

The control run, on the project as it is, shows which files the solver opens and which it fails to
find. Those give the feeds that are worth trying.
"""

import os
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tilewalk.core.errors import TilewalkError
from tilewalk.core.progress import Meter
from tilewalk.debug.check.answers.output import Value, numbers
from tilewalk.debug.check.detect import clues, refusals
from tilewalk.debug.check.detect.solver import Control, Solver
from tilewalk.debug.check.files import MANIFESTS, SOURCES, map_in, sources
from tilewalk.debug.check.plan import Plan
from tilewalk.debug.check.process.builds import is_built_file, is_built_folder
from tilewalk.debug.check.process.hazards import WRITES
from tilewalk.debug.check.process.project import Project
from tilewalk.debug.check.runs import Ask, Asking, Feed, Run
from tilewalk.debug.kinds import puzzle_of
from tilewalk.debug.problem import Problem, Puzzle, shape_of

_MOST_GUESSES = 4  # How many files, or groups of files, of each sort are tried.
_EXAMPLE_LINES = 30  # A map with fewer is taken for one of the puzzle's examples.
_TO_OPEN = 20  # Seconds after which a solver has surely opened its input.
_SETTINGS = re.compile(r"\.(toml|cfg|ini|ya?ml|\w*proj)$|^\.(env|git|.*(rc|-versions?)$)")
_TOO_COMMON = 25  # A number up to this could be anything, such as the day.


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
        self._maps = _maps_in(project)
        self._caches: tuple[Path, ...] = ()  # The user's files that hold its earlier results.
        self._outputs: set[Path] = set()  # The files that it has been seen to make.
        self.texts = sources(self._named_files())

    def run_control(self, plans: Sequence[Plan]) -> Asking[None]:
        """`plans` has the likeliest first. Stdin is the user's own map too, if there is one."""
        plan = plans[0]
        hints = self.hints([each.puzzle for each in plans])
        others = [p for p in plans[1:] if p.puzzle in hints or not p.puzzle.needs_a_sign]
        likely = [plan] if hints == [plan.puzzle] else [plan, *others]
        own = self._own_input(self._maps, likely)
        problem = own[1] if own else next(plan.probes(plan.puzzles_steps))
        for _ in range(_MOST_GUESSES):
            self._first = run = yield Ask(problem, Feed(), watch=True, is_control=True)
            lacked = [path for path in _complained_of(run) if not path.is_dir()]
            if not [path for path in lacked if self._project.add(path)]:
                break
            self._maps = _maps_in(self._project)
        self._first = run = yield from self._without_caches(problem, run)
        self._outputs |= run.made
        if run.opened is None and not run.took_input:
            self._first = run = replace(run, opened=(yield from self._missed_when_gone(problem)))
        opened = sources(sorted(run.opened or ()))
        self.texts = self.texts | opened or self._sources_beside_binary()
        if outside := _outside(run, self._missed(run)):
            raise refusals.absolute_path(run, outside[0])
        read = self._own_input([path for path in self._maps if path in (run.opened or ())], plans)
        own = read or (own if run.took_input else None)
        self.control = Control(run)
        if own:
            feed = replace(self._in_place_of([own[0]])[0] if read else Feed(), absent=self._caches)
            self.control = Control(run, os.path.relpath(own[0]), own[1], feed=feed)

    def _without_caches(self, problem: Problem, run: Run) -> Asking[Run]:
        """A file that it reads, and makes anew when that is missing, holds its earlier results.

        Those are for the user's own input, so every later run goes without it.
        """
        texts = (self.texts | sources(run.opened or ())).values()
        tried: set[Path] = set()
        while len(tried) < _MOST_GUESSES and (not texts or any(map(WRITES.search, texts))):
            read = (run.opened or frozenset()) - tried - self._maps.keys()
            if not (path := min(filter(_may_be_a_cache, read), default=None)):
                break
            tried.add(path)
            feed = Feed(absent=(*self._caches, path))
            other = yield Ask(problem, feed, watch=True, is_control=True)
            if path in other.made and other.finished:
                self._caches, run = feed.absent, other
        return run

    def _missed_when_gone(self, problem: Problem) -> Asking[frozenset[Path] | None]:
        """The maps and empty files that it opens, where the file system does not show that.

        We take them all out of the copy, and give back each that it says is missing.
        """
        gone = {*self._maps, *_empty(self._project.files)}
        needed: set[Path] = set()
        while gone and len(needed) < _MOST_GUESSES:
            run = yield Ask(problem, Feed(absent=tuple(gone)), seconds=_TO_OPEN)
            if not (missed := gone.intersection(_complained_of(run))):
                break
            gone, needed = gone - missed, needed | missed
        return frozenset(needed) or None

    def _own_input(
        self, paths: Iterable[Path], plans: Sequence[Plan]
    ) -> tuple[Path, Problem] | None:
        """The largest of these maps that is too large for an example, and can be solved quickly."""
        for path in sorted(paths, key=lambda path: -len(str(self._maps[path])))[:_MOST_GUESSES]:
            for plan in plans:
                input = self._maps[path]
                shape = shape_of(str(input))
                fits = shape == plan.puzzle.full_size or not plan.puzzles_steps
                if fits and shape[0] >= _EXAMPLE_LINES and (own := _solved(input, plan)):
                    return path, own
        return None

    def feeds(self) -> Iterator[tuple[Feed, Puzzle | None]]:
        for feed, puzzle in self._feeds():
            feed = replace(feed, absent=self._caches)
            if self.splits_at_crlf and not feed.as_own:
                yield replace(feed, line_end="\r\n"), puzzle
            yield feed, puzzle

    def _feeds(self) -> Iterator[tuple[Feed, Puzzle | None]]:
        """The ways of passing a map to try, in order. None uses a file that the solver writes."""
        first, lacked = self._first, self._missed(self._first)
        named = [path for path in clues.named_in(self.texts) if path not in self._outputs]
        if self._name:
            yield self._in_place_of([Path(os.path.abspath(self._name))])
            return
        if any("{input}" in word for word in self._command):
            yield Feed(), None
            return
        if first.took_input and not lacked:
            yield Feed(), None
        missed = lacked or ([] if first.finished else named)
        if missed:
            yield Feed(tuple(missed), needed=bool(lacked)), None
        opened = [path for path in self._maps if path in (first.opened or ())]
        for paths in self._by_size(self._maps if first.opened is None else opened):
            yield self._in_place_of(paths)
        empty = _empty(first.opened or ())
        if (others := [*empty, *named]) and others != missed:
            yield Feed(tuple(others), needed=bool(empty)), None
        if not first.took_input and not opened and not missed:
            yield Feed(), None
        if not first.took_input and not (first.finished and numbers(first.stdout)):
            yield Feed(argument=True), None

    def widened(self, feed: Feed, run: Run) -> Feed | None:
        more = [path for path in self._missed(run) if path not in feed.files]
        if not more or not feed.files or self._name or len(feed.files) > _MOST_GUESSES:
            return None
        return replace(feed, files=(*feed.files, *more))

    def hints(self, puzzles: Sequence[Puzzle]) -> list[Puzzle]:
        by_source = super().hints(puzzles)
        return by_source if len(by_source) == 1 else clues.named_by_day(puzzles, self._command)

    def own_file(self, printed: Set[Value], plans: Sequence[Plan]) -> str | None:
        opened = self._first.opened or frozenset()
        for path in sorted(self._maps, key=lambda path: path not in opened)[: 2 * _MOST_GUESSES]:
            for own in filter(None, (_solved(self._maps[path], plan) for plan in plans)):
                if any(
                    answer > _TOO_COMMON and answer in printed for answer in own.answers.values()
                ):
                    return os.path.relpath(path)
        return None

    def absolute_input(self) -> str | None:
        return next(iter(clues.absolute_in(self.texts)), None)

    def may_be_our_fault(self, run: Run) -> bool:
        lacked = not self._first.finished and clues.lacks_something(run.stderr or run.stdout)
        return lacked or bool(self._missed(run))

    def left_out(self, run: Run) -> str | None:
        lost = (p for p in self._project.left_out if f"{p.parent.name}/{p.name}" in run.stderr)
        return next(map(os.path.relpath, lost), None)

    def _missed(self, run: Run) -> list[Path]:
        """The files that a run failed to find, that the user lacks, and that it does not make."""
        own = self._outputs | run.made
        return [
            path for path in _complained_of(run) if not os.path.exists(path) and path not in own
        ]

    def _by_size(self, paths: Iterable[Path]) -> list[list[Path]]:
        """Maps of one kind and size go together, and the largest come first.

        A small map is probably an example, and the solver may assert its answers.
        """
        groups: dict[tuple[str, tuple[int, int]], list[Path]] = {}
        for path in paths:
            input = self._maps[path]
            groups.setdefault((puzzle_of(input).name, shape_of(str(input))), []).append(path)
        return sorted(groups.values(), key=lambda p: -len(str(self._maps[p[0]])))[:_MOST_GUESSES]

    def _in_place_of(self, paths: Sequence[Path]) -> tuple[Feed, Puzzle | None]:
        """A feed that replaces these files. It keeps their line ends, as a solver may need them."""
        feed = Feed(tuple(paths), needed=not {*paths}.isdisjoint(self._first.opened or ()))
        if not (own := map_in(paths[0])):
            return feed, None
        data = paths[0].read_bytes()
        end = "\r\n" if b"\r\n" in data else "\n"
        feed = replace(feed, line_end=end, last_line_ends=data.endswith(b"\n"), as_own=True)
        return feed, puzzle_of(own)

    def _named_files(self) -> list[Path]:
        return [Path(os.path.abspath(word)) for word in self._command if os.path.isfile(word)]

    def _sources_beside_binary(self) -> dict[Path, str]:
        """If the command runs a program in the project, the sources that it may be built from."""
        named, files = self._named_files(), self._project.files
        if not any(path in files for path in named):
            return {}
        near = [path for path in files if path.parent in (Path.cwd(), Path.cwd() / "src")]
        if len(texts := sources(near)) <= _MOST_GUESSES:
            return texts
        return sources(path for path in near if path.stem == named[0].stem)


def _outside(run: Run, missed: list[Path]) -> list[Path]:
    """The files that a run failed to find, in folders that have nothing to do with this one."""
    here, printed = Path.cwd().parts[:2], run.stderr.replace("\\\\", "\\").replace("/", os.sep)
    return [
        path for path in missed if path.parts[:2] != here and os.path.splitdrive(path)[1] in printed
    ]


def _may_be_a_cache(path: Path) -> bool:
    """Trying a file costs a run, so code and the settings of tools are passed over."""
    is_code = path.suffix.lower() in SOURCES or path.name in MANIFESTS or is_built_file(str(path))
    is_built = any(
        is_built_folder(str(f)) for f in path.parents if not Path.cwd().is_relative_to(f)
    )
    return not (is_code or is_built or _SETTINGS.search(path.name))


def _empty(paths: Iterable[Path]) -> list[Path]:
    """A published solver often comes with an empty file in place of its input."""
    data = (path for path in paths if path.suffix.lower() not in SOURCES)
    return sorted(path for path in data if os.path.isfile(path) and not os.path.getsize(path))


def _maps_in(project: Project) -> dict[Path, Hashable]:
    return {path: input for path in project.files if (input := map_in(path))}


def _solved(input: Hashable, plan: Plan) -> Problem | None:
    if plan.puzzle.owns(input) and not plan.takes_steps:
        with suppress(TilewalkError):
            problem = plan.puzzle.problem(input, Meter(max_memory=20 << 20))
            return problem if len(problem.answers) == 2 else None
    return None


def _complained_of(run: Run) -> list[Path]:
    return clues.complained_of(f"{run.stdout}\n{run.stderr}")
