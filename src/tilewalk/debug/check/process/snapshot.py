"""A tree of files that is put back after each run, except for what a build made in it.

We are not confined as the solver is. So no link that it leaves is ever followed: a folder is
always mended before anything in it is touched.
"""

import os
import stat
from collections.abc import Callable, Container
from contextlib import suppress
from functools import cache
from pathlib import Path

from tilewalk.debug.check.process.builds import is_built_file, is_built_folder
from tilewalk.debug.check.process.inotify import Inotify

Writer = Callable[[Path], object]  # Makes a file at the path that it is given.
_Signature = tuple[int, int, int, int]


def remove(path: str | Path) -> None:
    """Remove whatever is there, as far as the system allows. Windows keeps a file that is open."""
    with suppress(OSError):
        if _is_folder(status := os.lstat(path)):
            os.chmod(path, stat.S_IRWXU)
            for name in os.listdir(path):
                remove(os.path.join(path, name))
            os.rmdir(path)
        else:
            if os.name == "nt" and stat.S_ISREG(status.st_mode):
                os.chmod(path, stat.S_IWRITE)
            os.unlink(path)


class Snapshot:
    def __init__(self, top: Path, cwd: Path) -> None:
        """No folder round `cwd` counts as a build's, since that is where the solver writes."""
        self._top, self._round_cwd = str(top), {*map(str, (cwd, *cwd.parents))}
        self._folders: dict[str, set[str]] = {self._top: set()}  # Each with its entries' paths.
        self._files: dict[str, tuple[Writer, _Signature]] = {}
        self._exempt: set[str] = set()
        self._built: set[str] = set()  # New paths that were kept, since a build made them.
        self._never_kept: set[str] = set()
        self._inotify = Inotify()
        self._inotify.watch(self._top)

    def add_folder(self, path: Path) -> None:
        if str(path) not in self._folders:
            self.add_folder(path.parent)
            path.mkdir(exist_ok=True)
            self._folders[str(path)] = set()
            self._folders[str(path.parent)].add(str(path))
            self._inotify.watch(str(path))

    def add_file(self, path: Path, write: Writer) -> None:
        folder, name = os.path.dirname(path), str(path)
        if folder not in self._folders:
            self.add_folder(path.parent)
        remove(name)
        write(path)
        self._files[name] = write, _signature(os.lstat(name))
        self._folders[folder].add(name)

    def exempt(self, path: Path) -> None:
        """Whatever happens to this path, or under it, stays."""
        self.add_folder(path.parent)
        self._exempt.add(str(path))

    def restore(self, spared: Container[str] = ()) -> list[Path]:
        """Undo every change, but for those to the `spared` files. Gives the files that were new."""
        changed, new = self._inotify.changes(), list[Path]()
        is_open = cache(
            self._is_open
        )  # In this order, a folder is mended before it is asked about.
        for path in [self._top] if changed is None else sorted(changed):
            if path == self._top or is_open(os.path.dirname(path)):
                self._mend(path, spared, new)
        return new

    def stop_keeping(self, complaint: str) -> bool:
        """Remove from now on each built path that this text names. False if there is none."""
        named = {path for path in self._built if os.path.basename(path) in complaint}
        self._built -= named
        self._never_kept |= named
        for path in named:
            if self._is_open(os.path.dirname(path)):
                remove(path)
        return bool(named)

    def close(self) -> None:
        self._inotify.close()

    def _is_open(self, folder: str) -> bool:
        """Whether this and each folder above it is a real one, and is ours to mend."""
        if folder == self._top:
            return True
        is_real = self._is_open(os.path.dirname(folder)) and _is_folder(_status(folder))
        return is_real and folder not in self._exempt and not self._is_a_builds(folder)

    def _is_a_builds(self, folder: str) -> bool:
        return folder not in self._round_cwd and is_built_folder(folder)

    def _mend(self, path: str, spared: Container[str], new: list[Path]) -> None:
        if path in self._exempt:
            return
        status = _status(path)
        with suppress(OSError):
            if path in self._folders:
                self._mend_folder(path, status, spared, new)
            elif path not in self._files:
                self._discard(path, status, spared, new)
            elif path not in spared:
                write, signature = self._files[path]
                if not status or _signature(status) != signature and not _is_built(path, status):
                    self.add_file(Path(path), write)

    def _mend_folder(
        self, path: str, status: os.stat_result | None, spared: Container[str], new: list[Path]
    ) -> None:
        if not status or not _is_folder(status):
            remove(path)
            os.mkdir(path)
        elif ~status.st_mode & stat.S_IRWXU:
            os.chmod(path, stat.S_IRWXU)
        self._inotify.watch(path)
        if not self._is_a_builds(path):
            entries = {os.path.join(path, name) for name in os.listdir(path)}
            for entry in entries | self._folders[path]:
                self._mend(entry, spared, new)

    def _discard(
        self, path: str, status: os.stat_result | None, spared: Container[str], new: list[Path]
    ) -> None:
        """Remove a new path, unless a build made it. A new folder stays if something in it does."""
        if not status:
            return
        if path in self._never_kept:
            is_kept = False
        elif not _is_folder(status):
            is_kept = _is_built(path, status)
            new.append(Path(path))
        elif not (is_kept := is_built_folder(path)):
            os.chmod(path, stat.S_IRWXU)
            for name in os.listdir(path):
                self._mend(os.path.join(path, name), spared, new)
            if is_kept := bool(os.listdir(path)):
                self._inotify.watch(path)
        if is_kept:
            self._built.add(path)
        else:
            remove(path)


def _status(path: str) -> os.stat_result | None:
    with suppress(OSError):
        return os.lstat(path)
    return None


def _signature(status: os.stat_result) -> _Signature:
    return status.st_mode, status.st_ino, status.st_size, status.st_mtime_ns


def _is_folder(status: os.stat_result | None) -> bool:
    """Whether it is a directory, and neither a symbolic link nor a Windows junction."""
    return bool(
        status and stat.S_ISDIR(status.st_mode) and not getattr(status, "st_reparse_tag", 0)
    )


def _is_built(path: str, status: os.stat_result) -> bool:
    return stat.S_ISREG(status.st_mode) and is_built_file(path)
