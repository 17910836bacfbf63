"""Start a process so that it can be ended together with every process that it starts."""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

Process = subprocess.Popen[bytes]
Start = Callable[..., Process]  # It takes what `Popen` takes, except for the command.
PR_SET_CHILD_SUBREAPER = 36


@contextmanager
def ending_strays() -> Iterator[None]:
    """On leaving, end every process that was started meanwhile, on Linux.

    A daemon leaves its process group. If it was confined, it would go on to fail the user's own
    builds. As a *subreaper* we become the parent of each orphan among our descendants.
    """
    if sys.platform != "linux":
        yield
        return
    prctl, before = ctypes.CDLL(None).prctl, _children()
    prctl(PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1))
    try:
        yield
    finally:
        while strays := _children() - before:  # Ending one makes its children ours.
            for stray in strays:
                try:
                    os.kill(stray, signal.SIGKILL)
                    os.waitpid(stray, 0)
                except OSError:  # It may run as another user.
                    before.add(stray)
        prctl(PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(0))


def _children() -> set[int]:
    children = set()
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, ValueError):
            _state, parent, *_ = (path / "stat").read_bytes().rpartition(b")")[2].split()
            if int(parent) == os.getpid():
                children.add(int(path.name))
    return children


if sys.platform == "win32":
    from ctypes.wintypes import HANDLE

    _SUSPENDED = 4

    @contextmanager
    def started(start: Start) -> Iterator[Process]:
        """It joins a job object before it runs at all, and its children are born into that."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = HANDLE
        flags = _SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
        process = start(creationflags=flags)
        job, handle = HANDLE(kernel.CreateJobObjectW(None, None)), HANDLE(vars(process)["_handle"])
        try:
            kernel.AssignProcessToJobObject(job, handle)
            ctypes.WinDLL("ntdll").NtResumeProcess(handle)
            yield process
        finally:
            kernel.TerminateJobObject(job, 1)
            kernel.CloseHandle(job)
            process.kill()
            process.wait()

else:

    @contextmanager
    def started(start: Start) -> Iterator[Process]:
        """It leads a process group of its own."""
        process = start(start_new_session=True)
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()
