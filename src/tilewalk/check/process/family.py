"""Start a process so that it can be ended together with every process that it starts."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

if sys.platform == "win32":
    import ctypes
    from ctypes.wintypes import HANDLE

    _SUSPENDED = 4

    @contextmanager
    def started(words: list[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
        """It joins a job object before it runs at all, and its children are born into that."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = HANDLE
        flags = _SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
        process = subprocess.Popen(words, creationflags=flags, **options)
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
    def started(words: list[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
        """It leads a process group of its own."""
        process = subprocess.Popen(words, start_new_session=True, **options)
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()
