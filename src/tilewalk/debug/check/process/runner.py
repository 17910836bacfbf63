"""Run a solver on one map: no shell, a time limit, capped output, and no process left behind."""

import os
import re
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

from tilewalk.core.errors import SolverError
from tilewalk.core.progress import Meter
from tilewalk.debug.check.process.confinement import Confinement
from tilewalk.debug.check.process.denials import denial_in, has_an_error
from tilewalk.debug.check.process.environment import Launch
from tilewalk.debug.check.process.family import Process, started
from tilewalk.debug.check.process.patience import Patience
from tilewalk.debug.check.process.project import Project
from tilewalk.debug.check.process.scratch import Scratch
from tilewalk.debug.check.process.snapshot import remove
from tilewalk.debug.check.runs import MOST_OUTPUT, Ask, Denial, Run, gap_in
from tilewalk.debug.check.watch import stub
from tilewalk.debug.problem import Problem

_KEPT = 1 << 20  # Bytes that are kept from the end of each stream.
_JAVAS_NOTICE = re.compile(r"(?m)^Picked up JAVA_TOOL_OPTIONS: .*\n")  # We set that variable.
_EXISTS = re.compile(r"(?im)^.*(?:file|already) exists.*")


class Stopped(Exception):
    """The check has ended, so this run was cut short."""


class Runner:
    """Safe to share between threads: each run has a copy of the project to itself."""

    def __init__(
        self,
        command: Sequence[str],
        project: Project,
        confinement: Confinement,
        timeout: float | None,
        folder: Path,
    ) -> None:
        self._command, self._project, self._folder = command, project, folder.resolve()
        self._confinement, self._patience = confinement, Patience(command, timeout)
        self._has_ended_well, self._shows_reads = False, _shows_reads(self._folder)
        self._idle: SimpleQueue[tuple[Scratch, Launch]] = SimpleQueue()

    def run(self, ask: Ask, stop: threading.Event) -> Run:
        def go_on() -> None:
            if stop.is_set():
                raise Stopped

        try:
            (scratch, launch), is_new = self._idle.get_nowait(), False
        except Empty:
            top = Path(tempfile.mkdtemp(dir=self._folder))
            scratch = Scratch(self._project, top, go_on, self._confinement.hides_tokens)
            launch, is_new = Launch(self._command, scratch, self._confinement), True
        try:
            seconds = self._patience.seconds(ask, is_new or ask.is_control)
            run = self._fed(ask, scratch, launch, seconds, stop)
            # A script may insist on making the folder that we kept its last build in.
            in_the_way = "\n".join(_EXISTS.findall(run.stderr[-2000:]))
            if run.code and in_the_way and scratch.snapshot.stop_keeping(in_the_way):
                seconds = self._patience.seconds(ask, True)
                run = self._fed(ask, scratch, launch, seconds, stop)
            self._patience.note(run)
            return run
        finally:
            self._idle.put((scratch, launch))

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get()[0].snapshot.close()

    def _fed(
        self, ask: Ask, scratch: Scratch, launch: Launch, seconds: float, stop: threading.Event
    ) -> Run:
        """Put the map into the copy, run the solver, and restore the copy however the run ends."""
        feed, data = ask.feed, ask.feed.text(ask.problem).encode()
        scratch.catch_up()
        scratch.put(dict.fromkeys(feed.absent) | dict.fromkeys(feed.files, data) | _sources(ask))
        try:
            run = self._observed(ask, data, scratch, launch, seconds, stop)
            made = {path for path in feed.absent if os.path.exists(scratch.copy_of(path))}
        finally:
            new = scratch.restore()
        return replace(run, made=frozenset(made | new.difference(feed.files)))

    def _observed(
        self,
        ask: Ask,
        data: bytes,
        scratch: Scratch,
        launch: Launch,
        seconds: float,
        stop: threading.Event,
    ) -> Run:
        """Run the solver, and see what it read."""
        path = scratch.top / "input.txt"
        for file in path, launch.aocd_map:
            remove(file)
            file.write_bytes(data)
        words = launch.words() + (["{input}"] if ask.feed.argument else [])
        steps = str(ask.problem.steps)
        words = [word.replace("{steps}", steps).replace("{input}", str(path)) for word in words]
        watched = scratch.watched() if ask.watch else {}
        _age([path, *watched])
        with path.open("rb", buffering=0) as stdin:
            env = launch.variables | dict(ask.feed.variables)
            run = self._spawn(words, stdin, scratch, launch.cwd, env, seconds, stop)
            took_input = stdin.tell() > 0 or (_was_read(path) and self._shows_reads)
        used_aocd = os.path.exists(f"{launch.aocd_map}.read")
        run = replace(run, took_input=took_input or used_aocd, used_aocd=used_aocd)
        if launch.trace.is_file() and launch.trace.stat().st_size < MOST_OUTPUT:
            run = replace(run, trace=launch.trace.read_text(errors="replace"))
        run = replace(run, denial=self._denial(run, scratch, launch))
        run = replace(
            run, stdout=_as_real(run.stdout, scratch), stderr=_as_real(run.stderr, scratch)
        )
        opened = frozenset(real for copied, real in watched.items() if _was_read(copied))
        return replace(run, opened=opened) if ask.watch and self._shows_reads else run

    def _spawn(
        self,
        words: list[str],
        stdin: IO[bytes],
        scratch: Scratch,
        cwd: Path,
        env: dict[str, str],
        seconds: float,
        stop: threading.Event,
    ) -> Run:
        """Output goes to files, since a child that outlives the solver would hold a pipe open."""
        with ExitStack() as stack:
            out, err = (stack.enter_context(tempfile.TemporaryFile(dir=scratch.top)) for _ in "12")
            usual: dict[str, Any] = {"stdin": stdin, "stdout": out, "stderr": err, "env": env}

            def start(**options: Any) -> Process:
                return self._confinement.apply(
                    lambda: Process(words, cwd=cwd, **usual, **options), scratch.top, env
                )

            began = time.monotonic()
            try:
                with started(start) as process:
                    ending = _wait(process, (out, err), seconds, stop)
            except OSError as error:
                raise SolverError(
                    f"We cannot run {self._command[0]!r}: {error.strerror}."
                ) from error
            return Run(ending, process.returncode, _tail(out), _tail(err), time.monotonic() - began)

    def _denial(self, run: Run, scratch: Scratch, launch: Launch) -> Denial | None:
        """A program in C may die of a denial without a word. Then its sources are the evidence."""
        self._has_ended_well |= run.finished
        if gap := gap_in(run):
            return gap
        if not self._confinement.stops_writing:
            return None
        if denial := denial_in(run, launch.cwd, scratch.top):
            return replace(denial, evidence=_as_real(denial.evidence, scratch))
        if run.ending == "exit" and not self._has_ended_well and not has_an_error(run.stderr):
            if hazard := self._confinement.stopped_hazard():
                return Denial("unseen", str(hazard))
        return None


class ParallelRunner:
    """Serves a check with several runs at a time. Closing it ends those still under way."""

    def __init__(self, runner: Runner, jobs: int, meter: Meter) -> None:
        self._runner, self._threads, self._meter = runner, ThreadPoolExecutor(jobs), meter
        self._started: dict[Problem, tuple[Future[Run], threading.Event]] = {}

    def run(self, ask: Ask, waiting: Callable[[float], None]) -> Run:
        """`waiting` is told now and then how many seconds the run has taken."""
        wanted = [ask.problem, *ask.ahead]
        for problem in self._started.keys() - wanted:
            self._started[problem][1].set()
            del self._started[problem]
        for problem in wanted:
            if problem not in self._started:
                self._started[problem] = Future(), (stop := threading.Event())  # For `close`.
                job = self._threads.submit(self._runner.run, replace(ask, problem=problem), stop)
                self._started[problem] = job, stop
        job, began = self._started[ask.problem][0], time.monotonic()
        while not wait([job], 0.1).done:  # On Windows, Ctrl-C cannot end a wait with no limit.
            self._meter.expect("the check", 0)
            waiting(time.monotonic() - began)
        del self._started[ask.problem]
        return job.result()

    def close(self) -> None:
        for _, stop in self._started.values():
            stop.set()
        self._threads.shutdown()
        self._runner.close()


def _sources(ask: Ask) -> dict[Path, bytes]:
    """The solver's files that are changed or watched in this run."""
    if not (code := ask.feed.code):
        return {}
    texts, names = code.sources(ask.problem), code.watched
    return {p: (stub(text, names[p]) if p in names else text).encode() for p, text in texts.items()}


def _wait(
    process: Process,
    files: Sequence[IO[bytes]],
    seconds: float,
    stop: threading.Event,
) -> str:
    began = time.monotonic()
    while not stop.is_set():
        done = process.poll() is not None
        if sum(os.fstat(file.fileno()).st_size for file in files) > MOST_OUTPUT:
            return "flood"
        if done:
            return "exit"
        if (elapsed := time.monotonic() - began) > seconds:
            return "timeout"
        time.sleep(min(0.01, 0.0005 + elapsed / 20))
    raise Stopped


def _as_real(printed: str, scratch: Scratch) -> str:
    """Show paths in the copy as the user's own. On Windows they may be printed in three ways."""
    top = str(scratch.top)
    for form in (top, top.replace("\\", "\\\\"), top.replace("\\", "/")):
        printed = printed.replace(form, Path.cwd().drive)
    return _JAVAS_NOTICE.sub("", printed).replace("\r\n", "\n")


def _age(paths: Iterable[Path]) -> None:
    """Set the times of last access far back. Most file systems then note the next read."""
    for path in paths:
        with suppress(OSError):
            os.utime(path, ns=(0, path.stat().st_mtime_ns))


def _was_read(path: Path) -> bool:
    """Whether its access time has moved, or it has been removed or renamed."""
    return not os.path.exists(path) or path.stat().st_atime_ns > 0


def _shows_reads(folder: Path) -> bool:
    """Whether access times record reads here. Under Wine, every file looks just read."""
    (path := folder / "read-me").write_text("Is this noted?")
    _age([path])
    before = _was_read(path)
    path.read_text()
    return _was_read(path) and not before


def _tail(file: IO[bytes]) -> str:
    file.seek(max(0, os.fstat(file.fileno()).st_size - _KEPT))
    return file.read(_KEPT).decode(errors="replace")
