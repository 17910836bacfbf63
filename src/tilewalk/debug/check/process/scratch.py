"""A copy of the user's project, for the solver to run in.

Nothing in the copy is a link to the user's own files, so nothing that the solver writes there can
reach them. The copy keeps each file's whole absolute path, so that `..` works as it did.
"""

import os
import stat
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from tilewalk.debug.check.process.project import Project
from tilewalk.debug.check.process.snapshot import Snapshot, remove
from tilewalk.debug.check.process.tokens import without_tokens


class Scratch:
    """One copy of a project, under `top`.

    `temporary` is the solver's temporary folder, and `private` is where its tools keep their work.
    """

    def __init__(
        self, project: Project, top: Path, go_on: Callable[[], None], hides_tokens: bool = False
    ) -> None:
        """`go_on` is called between files, and may raise to give the copying up."""
        self.top, self.project, self._go_on = top, project, go_on
        self.temporary, self.private = top / ".tmp", top / ".tools"
        self.snapshot = Snapshot(top, self.copy_of(Path.cwd()))
        self._replaced: set[Path] = set()
        self._copied, self._hides_tokens = 0, hides_tokens
        try:
            self._fill()
        except BaseException:
            self.snapshot.close()
            raise
        self._go_on = lambda: None  # It belongs to one run, and the copy serves many.

    def _fill(self) -> None:
        self.snapshot.exempt(self.private)
        self.private.mkdir()
        for folder in (self.temporary, *map(self.copy_of, self.project.folders)):
            self.snapshot.add_folder(folder)
        self.catch_up()
        for path in self.project.repositories:
            self._empty_repository(path)
        for path in self.project.environments:
            with suppress(OSError):
                self._stand_in(path)
        for path in self.project.node_modules:
            with suppress(OSError):
                self.snapshot.exempt(self.copy_of(path))
                self._copy_packages(path)

    def copy_of(self, path: Path) -> Path:
        return self.top.joinpath(*path.parts[1:])

    def catch_up(self) -> None:
        """Copy the files that the project has gained."""
        for path in self.project.files[self._copied :]:
            self._add(path, self._copy)
            self._copied += 1

    def put(self, files: Mapping[Path, bytes | None]) -> None:
        """Write over the copies of these files, or remove those that are given None.

        Those that were replaced before are restored.
        """
        inside = {p for p in files if self.copy_of(p).parent.resolve().is_relative_to(self.top)}
        for path in self._replaced - inside:
            remove(self.copy_of(path))
            self._add(path, self._copy_as_new)
        for path in inside:
            if not os.path.isdir(path):  # A guessed name may be a folder's.
                self._replace(path, files[path])
        self._replaced = {path for path in inside if not os.path.isdir(path)}

    def _replace(self, path: Path, data: bytes | None) -> None:
        """A file that is already right keeps its time, so that nothing is built again."""
        copy = self.copy_of(path)
        data = without_tokens(data) if data and self._hides_tokens else data
        is_ours = path in self._replaced and copy.is_file() and not copy.is_symlink()
        with suppress(OSError):
            if is_ours and data and copy.stat().st_size == len(data) and copy.read_bytes() == data:
                return
        remove(copy)
        if data is not None:
            with suppress(OSError):
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(data)
                if os.access(path, os.X_OK):  # It may be the command itself.
                    copy.chmod(stat.S_IRWXU)

    def restore(self) -> set[Path]:
        """Undo what a run did. Gives the files that it made, by the user's paths for them."""
        new = self.snapshot.restore({str(self.copy_of(path)) for path in self._replaced})
        return {Path(Path.cwd().anchor, path.relative_to(self.top)) for path in new}

    def watched(self) -> dict[Path, Path]:
        """Each file that is in the copy, with the user's file that it stands for."""
        paths = (*self.project.files, *self._replaced)
        return {copy: path for path in paths if os.path.exists(copy := self.copy_of(path))}

    def _add(self, path: Path, copy: Callable[[Path, Path], None]) -> None:
        with suppress(OSError):  # What the user cannot read, the solver could not either.
            if path.is_file():
                self.snapshot.add_file(self.copy_of(path), partial(copy, path))

    def _copy(self, path: Path, copy: Path) -> None:
        self._go_on()
        data = path.read_bytes()
        copy.write_bytes(without_tokens(data) if self._hides_tokens else data)
        status = path.stat()
        os.utime(copy, ns=(status.st_atime_ns, status.st_mtime_ns))
        os.chmod(copy, stat.S_IMODE(status.st_mode))

    def _copy_as_new(self, path: Path, copy: Path) -> None:
        """With its old time, a build tool would not notice that a file has come back."""
        self._copy(path, copy)
        os.utime(copy)

    def _empty_repository(self, path: Path) -> None:
        """Some solvers find their root by it. Git accepts this much as a repository."""
        for name in ("objects", "refs"):
            self.snapshot.add_folder(self.copy_of(path) / name)
        head = self.copy_of(path) / "HEAD"
        self.snapshot.add_file(head, lambda file: file.write_bytes(b"ref: refs/heads/main\n"))

    def _stand_in(self, real: Path) -> None:
        """An empty virtual environment, which imports the packages of the user's own.

        An installer that runs in it sees nothing to remove, and adds only to the stand-in.
        """
        own = self.copy_of(real)
        for name in ("pyvenv.cfg", "bin", "lib", "Scripts", "Lib"):
            self.snapshot.exempt(own / name)
        self._copy(real / "pyvenv.cfg", own / "pyvenv.cfg")
        for packages in (*real.glob("lib/*/site-packages"), *real.glob("Lib/site-packages")):
            self.copy_of(packages).mkdir(parents=True, exist_ok=True)
            line = f"import site; site.addsitedir({str(packages)!a})\n"
            (self.copy_of(packages) / "tilewalk-real.pth").write_text(line)
        for path in (*real.glob("bin/*"), *real.glob("Scripts/*")):
            self.copy_of(path).parent.mkdir(exist_ok=True)
            if path.is_symlink():  # The interpreter itself.
                self.copy_of(path).symlink_to(path.resolve())
            elif path.is_file():
                self._copy(path, self.copy_of(path))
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
            elif path.is_file():
                with suppress(OSError):
                    self._copy(path, self.copy_of(path))
            elif path.is_dir() and path.name != ".cache":
                if not folder.resolve().is_relative_to(target):
                    self._copy_packages(path)


def _link(link: Path, target: Path, is_folder: bool) -> None:
    if sys.platform == "win32" and is_folder:  # A junction needs no privilege, as a link would.
        from _winapi import CreateJunction

        target.mkdir(parents=True, exist_ok=True)
        CreateJunction(str(target), str(link))
    else:
        link.symlink_to(target)
