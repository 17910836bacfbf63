"""Start a process so that it can be ended together with every process that it starts."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

Process = subprocess.Popen[bytes]
Start = Callable[..., Process]  # It takes what `Popen` takes, except for the command.


def end_strays(mark: bytes) -> None:
    """End each process whose environment has this mark, where the system shows that.

    A daemon leaves its family. If it was confined, it would go on to fail the user's own builds.
    """
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if mark in (path / "environ").read_bytes():
                os.kill(int(path.name), 9)


if sys.platform == "win32":
    import ctypes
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
