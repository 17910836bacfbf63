"""Run a solver on one map: no shell, a time limit, capped output, and no process left behind."""

import os
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import IO

from tilewalk.check.runs import Ask, Run
from tilewalk.check.scratch import anchored, mirror
from tilewalk.puzzle import Problem

MOST_OUTPUT = 32 << 20  # A solver is stopped beyond this.
_KEPT = 1 << 20  # Of each stream, from its end.


class Stopped(Exception):
    """The check has ended, so this run was cut short."""


class Runner:
    """Safe to share between threads: each has a scratch folder of its own under `folder`."""

    def __init__(
        self, command: Sequence[str], name: str | None, timeout: float, folder: Path
    ) -> None:
        self.timeout = timeout
        self._command, self._name, self._folder = command, name, folder
        self._local = threading.local()

    def run(self, text: str, steps: int | None, stop: threading.Event) -> Run:
        cwd, path = self._place()
        path.unlink(missing_ok=True)
        path.write_bytes(text.encode())
        words = [anchored(word, self._name) if self._name else word for word in self._command]
        words = [w.replace("{steps}", str(steps)).replace("{input}", str(path)) for w in words]
        with (
            path.open("rb") as stdin,
            tempfile.TemporaryFile(dir=self._folder) as out,
            tempfile.TemporaryFile(dir=self._folder) as err,
        ):
            env = os.environ | {"PWD": str(cwd)} if cwd else None
            process = subprocess.Popen(
                words, stdin=stdin, stdout=out, stderr=err, cwd=cwd, env=env, start_new_session=True
            )
            try:
                ending = self._watch(process, (out, err), stop)
            finally:
                _end_group(process)
            return Run(ending, process.returncode, _tail(out), _tail(err))

    def _place(self) -> tuple[Path | None, Path]:
        if not hasattr(self._local, "place"):
            own = Path(tempfile.mkdtemp(dir=self._folder))
            self._local.place = mirror(own, self._name) if self._name else (None, own / "input.txt")
        place: tuple[Path | None, Path] = self._local.place
        return place

    def _watch(
        self, process: subprocess.Popen[bytes], files: Sequence[IO[bytes]], stop: threading.Event
    ) -> str:
        """Output goes to files, since a child that outlives the solver would hold a pipe open."""
        began = time.monotonic()
        while not stop.is_set():
            done = process.poll() is not None
            if sum(os.fstat(file.fileno()).st_size for file in files) > MOST_OUTPUT:
                return "flood"
            if done:
                return "exit"
            if (elapsed := time.monotonic() - began) > self.timeout:
                return "timeout"
            time.sleep(min(0.01, 0.0005 + elapsed / 20))
        raise Stopped


class Pool:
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
                job = self._threads.submit(self._runner.run, str(problem.grid), problem.steps, stop)
                self._started[problem] = job, stop
        run = self._started[ask.problem][0].result()
        del self._started[ask.problem]
        return run

    def close(self) -> None:
        for _, stop in self._started.values():
            stop.set()
        self._threads.shutdown()


def _end_group(process: subprocess.Popen[bytes]) -> None:
    if hasattr(os, "killpg"):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _tail(file: IO[bytes]) -> str:
    file.seek(max(0, os.fstat(file.fileno()).st_size - _KEPT))
    return file.read(_KEPT).decode(errors="replace")
