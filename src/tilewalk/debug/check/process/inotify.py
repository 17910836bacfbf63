"""Linux's inotify(7), which says which paths have changed without a walk over all of them.

The kernel queues each event before the call that caused it returns. So once a process has ended,
none of its changes is still to come. The names here are those of `sys/inotify.h`.
"""

import ctypes
import os
import struct
import sys
from contextlib import suppress

IN_MODIFY, IN_ATTRIB, IN_CLOSE_WRITE = 0x2, 0x4, 0x8
IN_MOVE, IN_CREATE, IN_DELETE = 0xC0, 0x100, 0x200
IN_Q_OVERFLOW, IN_IGNORED = 0x4000, 0x8000
_CHANGES = IN_MODIFY | IN_ATTRIB | IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE
_EVENT = struct.Struct("iIII")  # The watch, the mask, a cookie, and the length of the name.


class Inotify:
    """It is inactive on other systems, and once the user's limit on watches has been reached."""

    def __init__(self) -> None:
        self._folders: dict[int, str] = {}
        self._descriptor = -1
        if sys.platform == "linux":
            self._libc = ctypes.CDLL(None)
            self._descriptor = self._libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)

    def watch(self, folder: str) -> None:
        """Notice changes to the entries of this folder, but not to those further down."""
        if self._descriptor >= 0:
            watch = self._libc.inotify_add_watch(self._descriptor, os.fsencode(folder), _CHANGES)
            self._folders[watch] = folder
            if watch < 0:
                self.close()

    def changes(self) -> set[str] | None:
        """The paths that may have changed since the last call, or None if any may have."""
        if self._descriptor < 0:
            return None
        events = bytearray()
        with suppress(BlockingIOError):
            while True:
                events += os.read(self._descriptor, 1 << 16)
        paths, at = set(), 0
        while at < len(events):
            watch, mask, _, length = _EVENT.unpack_from(events, at)
            at += _EVENT.size + length
            if mask & IN_Q_OVERFLOW:
                return None
            if not mask & IN_IGNORED:
                name = os.fsdecode(bytes(events[at - length : at]).rstrip(b"\0"))
                folder = self._folders[watch]
                paths.add(os.path.join(folder, name) if name else folder)
        return paths

    def close(self) -> None:
        if self._descriptor >= 0:
            os.close(self._descriptor)
        self._descriptor = -1
