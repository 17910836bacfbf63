"""Linux's Landlock, by which a process gives up rights for itself and its children.

It needs no root. The numbers here are those of the kernel's `linux/landlock.h`.
"""

import ctypes
import os
import struct
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

# The first versions that can confine writing without breaking a rename, truncation, and TCP.
FOR_WRITING, FOR_TRUNCATING, FOR_CONNECTING = 2, 3, 4

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_NO_NEW_PRIVILEGES = 38
_WRITE, _TRUNCATE = 1 << 1, 1 << 14
_CHANGE_A_FOLDER = (1 << 14) - (1 << 4)  # To remove, make or move any kind of entry.
_USE_A_SOCKET_FILE = 1 << 16
_USE_TCP, _SEND_BY_UDP = 0b11, 1 << 3  # The first is to listen, or to connect.
_REACH_OTHER_PROCESSES = 0b11  # By a signal, or by a socket that has no file.


def _call(number: int, *arguments: int | bytes | None) -> int:
    wide = [ctypes.c_long(x) if isinstance(x, int) else x for x in (number, *arguments)]
    if (result := int(ctypes.CDLL(None, use_errno=True).syscall(*wide))) < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def version() -> int:
    """The version of Landlock's interface, or 0 if this system has none."""
    if sys.platform == "linux":
        with suppress(OSError):
            return _call(_CREATE_RULESET, None, 0, 1)
    return 0


def confine_this_thread(writable: Iterable[Path]) -> None:
    """Let this thread, and what it starts, write only to these paths and connect to nothing.

    Each right is given up only if this kernel knows it. Other threads keep all of theirs.
    """
    known = version()
    on_files = _WRITE | _TRUNCATE * (known >= FOR_TRUNCATING)
    on_folders = on_files | _CHANGE_A_FOLDER | _USE_A_SOCKET_FILE * (known >= 9)
    on_network = _USE_TCP * (known >= FOR_CONNECTING) | _SEND_BY_UDP * (known >= 10)
    rights = struct.pack("=QQQ", on_folders, on_network, _REACH_OTHER_PROCESSES * (known >= 6))
    rules = _call(_CREATE_RULESET, rights, len(rights), 0)
    try:
        for path in filter(os.path.exists, writable):
            handle = os.open(path, os.O_PATH)
            try:
                allowed = on_folders if path.is_dir() else on_files
                _call(_ADD_RULE, rules, 1, struct.pack("=Qi", allowed, handle), 0)
            finally:
                os.close(handle)
        ctypes.CDLL(None).prctl(_NO_NEW_PRIVILEGES, *map(ctypes.c_ulong, (1, 0, 0, 0)))
        _call(_RESTRICT_SELF, rules, 0)
    finally:
        os.close(rules)
