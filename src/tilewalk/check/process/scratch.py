"""A copy of the user's project, for the solver to run in.

Nothing in the copy is a link to the user's own files, so nothing that the solver writes there can
reach them. The copy keeps each file's whole absolute path, so that `..` works as it did.
"""

import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from tilewalk.check.process.confinement import TOKEN
from tilewalk.check.process.project import Project

_LARGEST_WITH_A_TOKEN = 1 << 16  # Bytes.


def remove(path: Path) -> None:
    """Windows cannot remove a file that a dying solver still has open, but can write over it."""
    with suppress(FileNotFoundError, PermissionError):
        path.unlink()


class Scratch:
    """One copy of a project, under `top`."""

    def __init__(
        self, project: Project, top: Path, go_on: Callable[[], None], hides_tokens: bool = False
    ) -> None:
        """`go_on` is called between files, and may raise to give the copying up."""
        self.top, self.project, self._go_on = top, project, go_on
        self._replaced: set[Path] = set()
        self._copied, self._hides_tokens = 0, hides_tokens
        for folder in project.folders:
            self.copy_of(folder).mkdir(parents=True, exist_ok=True)
        self.catch_up()
        for path in project.repositories:
            self._empty_repository(path)
        for path in project.environments:
            with suppress(OSError):
                self._stand_in(path)
        for path in project.node_modules:
            with suppress(OSError):
                self._copy_packages(path)
        self._go_on = lambda: None  # It belongs to one run, and the copy serves many.

    def copy_of(self, path: Path) -> Path:
        return self.top / path.relative_to(path.anchor)

    def catch_up(self) -> None:
        """Copy the files that the project has gained."""
        for path in self.project.files[self._copied :]:
            self._copy(path)
            self._copied += 1

    def put(self, paths: Iterable[Path], data: bytes | None) -> None:
        """Write a map over the copies of these files, or with no `data` remove them.

        Those that were replaced before are restored.
        """
        wanted = {path for path in paths if self.copy_of(path).resolve().is_relative_to(self.top)}
        for path in self._replaced - wanted:
            with suppress(OSError):
                remove(self.copy_of(path))
                self._copy(path)
                os.utime(self.copy_of(path))  # With its old time, a build tool would not notice it.
        for path in wanted:
            with suppress(OSError):  # A guessed name may be a folder's.
                self.copy_of(path).parent.mkdir(parents=True, exist_ok=True)
                remove(self.copy_of(path))
                if data is not None:
                    self.copy_of(path).write_bytes(data)
        self._replaced = wanted

    def watched(self) -> dict[Path, Path]:
        """Each copied file, with the user's file that it stands for."""
        return {self.copy_of(path): path for path in (*self.project.files, *self._replaced)}

    def _copy(self, path: Path) -> None:
        self._go_on()
        with suppress(OSError):  # What the user cannot read, the solver could not either.
            self.copy_of(path).parent.mkdir(parents=True, exist_ok=True)
            if path.is_file():
                shutil.copy2(path, self.copy_of(path))
                if self._hides_tokens and path.stat().st_size < _LARGEST_WITH_A_TOKEN:
                    text = path.read_bytes().decode("latin-1")
                    if TOKEN.search(text):
                        self.copy_of(path).chmod(path.stat().st_mode | stat.S_IWUSR)
                        self.copy_of(path).write_bytes(TOKEN.sub("hidden", text).encode("latin-1"))

    def _empty_repository(self, path: Path) -> None:
        """Some solvers find their root by it. Git accepts this much as a repository."""
        for name in ("objects", "refs"):
            (self.copy_of(path) / name).mkdir(parents=True, exist_ok=True)
        (self.copy_of(path) / "HEAD").write_bytes(b"ref: refs/heads/main\n")

    def _stand_in(self, real: Path) -> None:
        """An empty virtual environment, which imports the packages of the user's own.

        An installer that runs in it sees nothing to remove, and adds only to the stand-in.
        """
        own = self.copy_of(real)
        self._copy(real / "pyvenv.cfg")
        for packages in (*real.glob("lib/*/site-packages"), *real.glob("Lib/site-packages")):
            self.copy_of(packages).mkdir(parents=True, exist_ok=True)
            line = f"import site; site.addsitedir({str(packages)!a})\n"
            (self.copy_of(packages) / "tilewalk-real.pth").write_text(line)
        for path in (*real.glob("bin/*"), *real.glob("Scripts/*")):
            self.copy_of(path).parent.mkdir(exist_ok=True)
            if path.is_symlink():  # The interpreter itself.
                self.copy_of(path).symlink_to(path.resolve())
            elif path.is_file():
                self._copy(path)
                if b"\0" not in (script := path.read_bytes()):
                    self.copy_of(path).write_bytes(script.replace(bytes(real), bytes(own)))

    def _copy_packages(self, folder: Path) -> None:
        """Copy node_modules. Its links, such as a workspace's, are made to lead into the copy."""
        self.copy_of(folder).mkdir(parents=True, exist_ok=True)
        for path in folder.iterdir():
            target = path.resolve()
            if target != folder.resolve() / path.name and self.project.holds(target):
                with suppress(OSError):
                    _link(self.copy_of(path), self.copy_of(target), target.is_dir())
            elif not path.is_dir():
                self._copy(path)
            elif path.name != ".cache" and not folder.resolve().is_relative_to(target):
                self._copy_packages(path)


def _link(link: Path, target: Path, is_folder: bool) -> None:
    if sys.platform == "win32" and is_folder:  # A junction needs no privilege, as a link would.
        from _winapi import CreateJunction

        target.mkdir(parents=True, exist_ok=True)
        CreateJunction(str(target), str(link))
    else:
        link.symlink_to(target)
