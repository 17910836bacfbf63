"""Run a solver on one map: no shell, a time limit, capped output, and no process left behind."""

import os
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO

from tilewalk.check.process.scratch import Project, Scratch
from tilewalk.check.runs import Ask, Run
from tilewalk.core.errors import SolverError
from tilewalk.puzzle import Problem

MOST_OUTPUT = 32 << 20  # A solver is stopped beyond this.
_KEPT = 1 << 20  # Bytes that are kept from the end of each stream.
_BUILDING = 300  # Extra seconds for the first run in a copy, if the command is a build tool.
_BUILDERS = {"cargo", "go", "dotnet", "mvn", "gradle", "gradlew", "make", "stack", "cabal", "dune"}
_BUILDERS |= {"zig", "swift", "sbt", "mix", "nim", "gleam"}


class Stopped(Exception):
    """The check has ended, so this run was cut short."""


class Runner:
    """Safe to share between threads: each run has a copy of the project to itself."""

    def __init__(
        self, command: Sequence[str], project: Project, timeout: float | None, folder: Path
    ) -> None:
        self._command, self._project, self._folder = command, project, folder.resolve()
        self._timeout = timeout
        self._copied = {*project.files, *project.folders}
        self._idle: SimpleQueue[Scratch] = SimpleQueue()

    def run(self, ask: Ask, stop: threading.Event) -> Run:
        slow = ask.problem.steps is None and any(q.steps for q in ask.problem.questions.values())
        seconds = self._timeout or (60 if slow else 10)
        try:
            scratch = self._idle.get_nowait()
        except Empty:
            scratch = Scratch(self._project, Path(tempfile.mkdtemp(dir=self._folder)))
            seconds += _BUILDING if Path(self._command[0]).stem in _BUILDERS else 0
        try:
            return self._fed(ask, scratch, min(seconds, ask.seconds or seconds), stop)
        finally:
            self._idle.put(scratch)

    def _fed(self, ask: Ask, scratch: Scratch, seconds: float, stop: threading.Event) -> Run:
        data, path = ask.feed.text(ask.problem).encode(), scratch.top / "input.txt"
        path.unlink(missing_ok=True)
        path.write_bytes(data)
        scratch.put(ask.feed.files, data)
        words = [self._in_copy(word, n == 0, scratch) for n, word in enumerate(self._command)]
        words += ["{input}"] if ask.feed.argument else []
        steps = str(ask.problem.steps)
        words = [word.replace("{steps}", steps).replace("{input}", str(path)) for word in words]
        watched = scratch.watched() if ask.watch else {}
        _age([path, *watched])
        with path.open("rb", buffering=0) as stdin:
            run = self._spawn(words, stdin, scratch, seconds, stop)
            run = replace(run, took_input=stdin.tell() > 0 or _was_read(path))
        opened = frozenset(real for copied, real in watched.items() if _was_read(copied))
        return replace(run, opened=opened) if ask.watch and _shows_reads(scratch.top) else run

    def _in_copy(self, word: str, is_program: bool, scratch: Scratch) -> str:
        """Redirect an absolute path in the project to the copy, unless it is the interpreter."""
        flag, equals, value = word.rpartition("=")
        path = Path(os.path.normpath(value))
        if path in self._copied and (not is_program or path.is_relative_to(Path.cwd())):
            return f"{flag}{equals}{scratch.copy_of(path)}"
        if not path.is_absolute() and not equals and os.path.exists(word):
            copied = scratch.copy_of(Path.cwd()) / word
            return word if copied.exists() else os.path.abspath(word)
        return word

    def _spawn(
        self,
        words: list[str],
        stdin: IO[bytes],
        scratch: Scratch,
        seconds: float,
        stop: threading.Event,
    ) -> Run:
        cwd = scratch.copy_of(Path.cwd())
        # A slow part 2 must not hide part 1 in a buffer, nor a plot wait for a click.
        env = {"PYTHONUNBUFFERED": "1", "MPLBACKEND": "agg", **os.environ, "PWD": str(cwd)}
        if "PYTHONPATH" in env:
            entries = env["PYTHONPATH"].split(os.pathsep)
            env["PYTHONPATH"] = os.pathsep.join(self._in_copy(e, False, scratch) for e in entries)
        if "CARGO_TARGET_DIR" in env or Path(words[0]).stem == "cargo":  # It may be shared.
            env["CARGO_TARGET_DIR"] = str(scratch.top / "cargo-target")
        with (
            tempfile.TemporaryFile(dir=self._folder) as out,
            tempfile.TemporaryFile(dir=self._folder) as err,
        ):
            began = time.monotonic()
            try:
                process = subprocess.Popen(
                    words,
                    stdin=stdin,
                    stdout=out,
                    stderr=err,
                    cwd=cwd,
                    env=env,
                    start_new_session=True,
                )
            except OSError as error:
                raise SolverError(f"cannot run {self._command[0]!r}: {error.strerror}") from error
            try:
                ending = self._watch(process, (out, err), seconds, stop)
            finally:
                _end_group(process)
            stdout, stderr = (_tail(file).replace(str(scratch.top), "") for file in (out, err))
            return Run(ending, process.returncode, stdout, stderr, time.monotonic() - began)

    def _watch(
        self,
        process: subprocess.Popen[bytes],
        files: Sequence[IO[bytes]],
        seconds: float,
        stop: threading.Event,
    ) -> str:
        """Output goes to files, since a child that outlives the solver would hold a pipe open."""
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


class ParallelRunner:
    """Serves a check with several runs at a time. Closing it ends those still under way."""

    def __init__(self, runner: Runner, jobs: int) -> None:
        self._runner, self._threads = runner, ThreadPoolExecutor(jobs)
        self._started: dict[Problem, tuple[Future[Run], threading.Event]] = {}

    def run(self, ask: Ask) -> Run:
        wanted = [ask.problem, *ask.ahead]
        for problem in self._started.keys() - wanted:
            self._started.pop(problem)[1].set()
        for problem in wanted:
            if problem not in self._started:
                stop = threading.Event()
                job = self._threads.submit(self._runner.run, replace(ask, problem=problem), stop)
                self._started[problem] = job, stop
        run = self._started[ask.problem][0].result()
        del self._started[ask.problem]
        return run

    def close(self) -> None:
        for _, stop in self._started.values():
            stop.set()
        self._threads.shutdown()


def _age(paths: Iterable[Path]) -> None:
    """Set the times of last access far back. Most file systems then note the next read."""
    for path in paths:
        with suppress(OSError):
            os.utime(path, ns=(0, path.stat().st_mtime_ns))


def _was_read(path: Path) -> bool:
    return path.exists() and path.stat().st_atime_ns > 0


def _shows_reads(folder: Path) -> bool:
    (path := folder / "read-me").write_text("Is this noted?")
    _age([path])
    path.read_text()
    return _was_read(path)


def _end_group(process: subprocess.Popen[bytes]) -> None:
    if hasattr(os, "killpg"):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _tail(file: IO[bytes]) -> str:
    file.seek(max(0, os.fstat(file.fileno()).st_size - _KEPT))
    return file.read(_KEPT).decode(errors="replace")
