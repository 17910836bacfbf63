"""Find out how a command is fed, and which puzzle it solves.

A first run, on the project as it is, shows which files the solver opens and what it misses. That
gives guesses, and each is tried until the solver's answers follow our maps.
"""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from tilewalk.check import clues
from tilewalk.check.output import numbers
from tilewalk.check.plan import Plan
from tilewalk.check.runs import Ask, Asking, Feed, Run
from tilewalk.check.scratch import Project
from tilewalk.check.study import Study, study
from tilewalk.core.errors import SolverError, TilewalkError
from tilewalk.core.progress import Meter
from tilewalk.kinds import puzzle_of
from tilewalk.maps.grids import Grid

_MOST_GUESSES = 4  # Of one sort.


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


@dataclass
class Search:
    plans: Sequence[Plan]  # One for each puzzle that it may solve.
    command: Sequence[str]
    name: str | None  # The file that it opens, if the user said.
    pattern: re.Pattern[str] | None
    project: Project
    meter: Meter

    def run(self) -> Asking[Study]:
        """Raises SolverError if no guess shows that the solver reads our map."""
        guess = self._likeliest(self._sources(None))[0]
        self.meter.report("trying the solver", 0)
        first = yield Ask(next(guess.probes(guess.puzzles_steps)), Feed(), watch=True)
        texts = self._sources(first)
        if outside := _outside(first):
            raise _refusal(_ABSOLUTE.format(outside[0]), first)
        studies: list[Study] = []
        for feed, own in self._guesses(first, texts):
            plans = self._likeliest(texts)
            plans = [plan for plan in plans if own and plan.puzzle is puzzle_of(own)] or plans
            for plan in plans:
                self.meter.report("trying the solver", len(studies) + 1)
                studies.append(found := (yield from self._study(plan, feed, texts)))
                if any(found.score):
                    return self._vetted(found, first)
            # It is wrong throughout, so only other evidence can tell its puzzle.
            known = plans[:1] if len(plans) == 1 or len(self._hints(texts)) == 1 else []
            for found in studies[len(studies) - len(plans) :][: len(known)]:
                stalls = first.finished or found.trials[0].verdict == "timeout"
                if found.reads or (found.opened and stalls and not found.finished):
                    return self._vetted(found, first)
        return self._failed(first, studies, texts)

    def _study(self, plan: Plan, feed: Feed, texts: dict[Path, str]) -> Asking[Study]:
        """A solver that gets its first missing file may go on to miss another."""
        while True:
            found = yield from study(plan, feed, self.pattern, "\n".join(texts.values()))
            run = found.trials[0].run
            more = [path for path in _missed(run) if path not in feed.files]
            if not more or not feed.files or self.name or len(feed.files) > _MOST_GUESSES:
                break
            feed = replace(feed, files=(*feed.files, *more))
        if used := tuple(path for path in feed.files if path in (run.opened or ())):
            return replace(
                found, judge=replace(found.judge, feed=replace(found.judge.feed, files=used))
            )
        return found

    def _guesses(self, first: Run, texts: dict[Path, str]) -> Iterator[tuple[Feed, Grid | None]]:
        """Each with the user's own map that ours stands in for."""
        if self.name:
            path = Path(os.path.abspath(self.name))
            yield _like(path, [path]), self._maps.get(path)
            return
        if any("{input}" in word for word in self.command):
            yield Feed(), None
            return
        seen = first.opened is not None
        if first.took_input and not _missed(first):
            yield Feed(), None
        maps = {path: grid for path, grid in self._maps.items() if path in (first.opened or ())}
        missed = _missed(first) or ([] if first.finished else clues.named_in(texts))
        if missed:
            yield Feed(tuple(missed)), None
        # Largest first: a small one is an example, whose answers the solver may assert.
        groups: dict[tuple[str, tuple[int, int]], list[Path]] = {}
        for path, grid in (maps if seen else self._maps).items():
            groups.setdefault((grid.alphabet.noun, grid.shape), []).append(path)
        for paths in sorted(groups.values(), key=lambda p: -len(self._maps[p[0]].cells))[
            :_MOST_GUESSES
        ]:
            yield _like(paths[0], paths), self._maps[paths[0]]
        empty = [
            path for path in first.opened or () if not os.path.getsize(path) and path not in texts
        ]
        if (others := [*sorted(empty), *clues.named_in(texts)]) and others != missed:
            yield Feed(tuple(others)), None
        if not first.took_input and not maps and not missed:
            yield Feed(), None
        if not first.took_input and not (first.finished and numbers(first.stdout)):
            yield Feed(argument=True), None

    @cached_property
    def _maps(self) -> dict[Path, Grid]:
        return {path: grid for path in self.project.files if (grid := clues.map_in(path))}

    def _sources(self, run: Run | None) -> dict[Path, str]:
        """Those that the command names or the solver opened; or else those beside a binary."""
        named = [Path(os.path.abspath(word)) for word in self.command if os.path.isfile(word)]
        texts = clues.sources([*named, *sorted(run and run.opened or ())])
        if texts or not run or not any(path in self.project.files for path in named):
            return texts
        near = [
            path for path in self.project.files if path.parent in (Path.cwd(), Path.cwd() / "src")
        ]
        texts = clues.sources(near)
        return (
            texts
            if len(texts) <= _MOST_GUESSES
            else clues.sources(p for p in near if p.stem == named[0].stem)
        )

    def _hints(self, texts: dict[Path, str]) -> list[Plan]:
        puzzles = clues.hinted(
            [p.puzzle for p in self.plans], self.command, "\n".join(texts.values())
        )
        return [plan for plan in self.plans if plan.puzzle in puzzles]

    def _likeliest(self, texts: dict[Path, str]) -> list[Plan]:
        hints = self._hints(texts)
        return sorted(self.plans, key=lambda plan: plan not in hints)

    def _vetted(self, found: Study, first: Run) -> Study:
        """One part may read our map, and the other the user's own."""
        for part in filter(found.constant, found.judge.parts):
            if path := self._answered({found.finished[0].got[part]}, first):
                raise SolverError(
                    f"its part {part} is the answer for your own {_shown(path)} on every map, so "
                    "that part does not read ours. Have it read the same file as the other part, "
                    f"or check that one alone with --part {3 - part}"
                )
        return found

    def _answered(self, printed: set[int | str], first: Run) -> Path | None:
        """The user's own file that has one of these numbers for an answer."""
        opened = first.opened or frozenset()
        for path in sorted(self._maps, key=lambda path: path not in opened)[: 2 * _MOST_GUESSES]:
            for plan in self.plans:
                if plan.puzzle is puzzle_of(self._maps[path]) and not plan.takes_steps:
                    with suppress(TilewalkError):
                        own = plan.puzzle.problem(self._maps[path], Meter(max_memory=20 << 20))
                        if any(answer > 3 and answer in printed for answer in own.answers.values()):
                            return path
        return None

    def _failed(self, first: Run, studies: list[Study], texts: dict[Path, str]) -> Study:
        """Some failures are verdicts even so. A wrong answer never is."""
        best = max(studies, key=lambda s: (s.reads, len(s.finished), s.opened))
        run = best.trials[0].run if best.opened or best.finished else first
        outputs = [{number.value for number in numbers(t.run.stdout)} for t in best.finished]
        same = set.intersection(*outputs) if outputs else {n.value for n in numbers(first.stdout)}
        follows = best.reads or (best.opened and any(output - same for output in outputs))
        absolute = clues.absolute_in(texts)
        known = len(self.plans) == 1 or (best.finished and len(self._hints(texts)) == 1)
        if absolute and not best.opened:
            raise _refusal(_ABSOLUTE.format(absolute[0]), run)
        if known and not _missed(run) and (follows or not same):
            if all(trial.verdict != "wrong-answer" for trial in best.trials):
                return best
        if follows:
            raise _refusal("it is right on no map, and nothing tells its puzzle; name that", run)
        if own := self._answered(same, first):
            raise _refusal(_IGNORES.format(f"the answer for your own {_shown(own)}"), run)
        if best.opened and len(best.trials) > len(best.finished) == 1:
            others = _FAILS[next(t.run.ending for t in best.trials if not t.run.finished)]
            cause = f"it opens our map and finished on one, wrongly, but on the others it {others}"
            raise _refusal(f"{cause}. That is too little to judge by", run)
        if run.finished and best.opened:
            raise _refusal(_UNPLACED, run)
        if run.finished:
            raise _refusal(_IGNORES.format("the same answers" if same else "no number"), run)
        cause = f"it {_FAILS[run.ending]} whatever it is given"
        if lost := [p for p in self.project.left_out if f"{p.parent.name}/{p.name}" in run.stderr]:
            cause += f". It ran in a copy of your project, without the large {_shown(lost[0])}"
        raise _refusal(cause, run)


def _refusal(cause: str, run: Run) -> SolverError:
    error = SolverError(cause)
    error.stderr = "" if run.finished else run.stderr or run.stdout
    return error


def _outside(run: Run) -> list[Path]:
    """Missing files in folders that have nothing to do with this one."""
    here = Path.cwd().parts[:2]
    return [path for path in _missed(run) if path.parts[:2] != here and str(path) in run.stderr]


_ABSOLUTE = (
    "it opens {} by an absolute path, where no map can be put without changing your files. "
    "Have it open a relative path, or read stdin"
)
_IGNORES = (
    "it prints {} on maps with different answers, so it does not seem to read ours. If it opens a "
    "file, name that with --as NAME. If its input is compiled in, give the command that builds and "
    "runs it, such as `cargo run`. If the map is in its source, have it read a file or stdin"
)
_UNPLACED = (
    "it opens our map, but its output shows the same answers on every map, or none that can be "
    "told. Name its puzzle, say where the answer is with --answer-regex, and if it takes other "
    "steps than the puzzle's, pass them as {steps}"
)
_FAILS = {"exit": "fails", "timeout": "runs past --timeout", "flood": "prints without end"}


def _missed(run: Run) -> list[Path]:
    return clues.complained_of(f"{run.stdout}\n{run.stderr}")


def _like(path: Path, files: Sequence[Path]) -> Feed:
    """With the line ends of the user's own file, which the solver may count on."""
    if not clues.map_in(path):
        return Feed(tuple(files))
    data = path.read_bytes()
    end = "\r\n" if b"\r\n" in data else "\n"
    return Feed(tuple(files), False, end, data.endswith(b"\n"), as_own=True)


def _shown(path: Path) -> str:
    return os.path.relpath(path)
