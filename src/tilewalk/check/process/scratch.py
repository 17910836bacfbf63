"""A copy of the user's project, for the solver to run in.

Files are copied and never linked, so nothing that the solver writes reaches the user's own, and a
path that it resolves stays in the copy. The copy keeps the whole absolute path, so `..` works too.
"""

import heapq
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

MOST_FILES, MOST_BYTES, LARGEST_FILE = 10_000, 256 << 20, 16 << 20
_BESIDE = 400  # Files from round a repository, for a solver at its top that reads `../inputs`.
_LEVELS = 3  # How far up a project may reach, when no repository says.
_REPOSITORIES = (".git", ".hg", ".jj")


class Project:
    """The files round some folders, nearest first, as far as the limits allow."""

    def __init__(self, origins: Iterable[Path], named: Iterable[Path]) -> None:
        """`named` are files or folders that the command needs, whatever their size or place."""
        self.files: list[Path] = []
        self.folders: list[Path] = []
        self.links: list[Path] = []  # Installed packages, which are large and only read.
        self.left_out: list[Path] = []
        self._bytes = 0
        self._seen: set[Path] = set()
        named = [path for path in named if not any(map(_is_installed, (path, *path.parents)))]
        starts = [(0, path) for path in named if path.is_dir()]
        chains = [_above(origin) for origin in origins]
        self._walk([*starts, *(pair for chain in chains for pair in enumerate(chain))], MOST_FILES)
        beside = [
            (1, chain[0].parent) for chain in chains if len(chain) == 1 and _may_enter(chain[0])
        ]
        self._walk(beside, min(MOST_FILES, len(self.files) + len(self.folders) + _BESIDE))
        self.files += [path for path in named if path.is_file() and path not in self.files]

    def _walk(self, queue: list[tuple[int, Path]], most: int) -> None:
        heapq.heapify(queue)
        while queue:
            distance, folder = heapq.heappop(queue)
            with suppress(OSError):
                for inner in self._take(folder, distance == 0, most):
                    heapq.heappush(queue, (distance + 1, inner))

    def _take(self, folder: Path, needed: bool, most: int) -> Iterator[Path]:
        """Take a folder's files, and give the folders in it."""
        if folder in self._seen:
            return
        self._seen.add(folder)
        if len(self.files) + len(self.folders) >= most and not needed:
            self.left_out.append(folder)
            return
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        if len(entries) > min(most, MOST_FILES // 4) and not needed:
            self.left_out.append(folder)
            return
        self.folders.append(folder)
        private = folder == Path.home()
        for entry in entries[:MOST_FILES]:
            path = Path(entry.path)
            if private and entry.name.startswith(".") or entry.name.startswith("tilewalk-scratch"):
                continue
            if entry.is_file():
                size = entry.stat().st_size
                fits = size <= LARGEST_FILE and self._bytes + size <= MOST_BYTES
                (self.files if fits else self.left_out).append(path)
                self._bytes += size if fits else 0
            elif entry.name in _REPOSITORIES:
                self.folders.append(path)  # Empty. Some solvers look for it, to find their root.
            elif _is_installed(path):
                self.links.append(path)
            elif entry.is_dir() and not _is_built(path) and not _loops(path):
                yield path


def _above(origin: Path) -> list[Path]:
    """A folder and those above it, up to its repository's top."""
    chain = [origin]
    while _may_enter(chain[-1]):
        chain.append(chain[-1].parent)
    tops = [n for n, f in enumerate(chain) if any((f / name).exists() for name in _REPOSITORIES)]
    return chain[: tops[0] + 1 if tops else _LEVELS + 1]


def _may_enter(below: Path) -> bool:
    """Whether the folder above this one may be a part of a project."""
    return below != Path.home() and below.parent not in (
        Path(below.anchor),
        Path(tempfile.gettempdir()),
    )


def _is_installed(path: Path) -> bool:
    marks = ("pyvenv.cfg", "conda-meta")
    return path.name == "node_modules" or any(os.path.exists(path / mark) for mark in marks)


def _is_built(path: Path) -> bool:
    """Caches, and Cargo's output, which it makes again."""
    cargo = path.name == "target" and os.path.exists(path.with_name("Cargo.toml"))
    return cargo or path.name == "__pycache__" or os.path.exists(path / "CACHEDIR.TAG")


def _loops(path: Path) -> bool:
    return path.is_symlink() and path.parent.resolve().is_relative_to(path.resolve())


class Scratch:
    """One copy of a project, under `top`."""

    def __init__(self, project: Project, top: Path) -> None:
        self.top, self._project = top, project
        self._replaced: set[Path] = set()
        for folder in project.folders:
            self.copy_of(folder).mkdir(parents=True, exist_ok=True)
        for path in project.files:
            self._copy(path)
        for path in project.links:
            with suppress(OSError):
                self._link(path)

    def copy_of(self, path: Path) -> Path:
        return self.top / path.relative_to(path.anchor)

    def _copy(self, path: Path) -> None:
        with suppress(OSError):  # What the user cannot read, the solver could not either.
            self.copy_of(path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, self.copy_of(path))

    def _link(self, path: Path) -> None:
        if path.name != "node_modules":
            self.copy_of(path).symlink_to(path, True)
            return
        self.copy_of(path).mkdir()  # Tools keep their caches in here, under names with a dot.
        for entry in path.iterdir():
            if not entry.name.startswith(".") or entry.name in (".bin", ".pnpm"):
                self.copy_of(entry).symlink_to(entry, True)

    def put(self, paths: Iterable[Path], data: bytes) -> None:
        """Write a map over the copies of these files, and restore those overwritten before."""
        wanted = {path for path in paths if self.copy_of(path).resolve().is_relative_to(self.top)}
        for path in self._replaced - wanted:
            with suppress(OSError):
                self.copy_of(path).unlink()
            self._copy(path)
        for path in wanted:
            with suppress(OSError):  # A guessed name may be a folder's.
                self.copy_of(path).parent.mkdir(parents=True, exist_ok=True)
                self.copy_of(path).unlink(missing_ok=True)
                self.copy_of(path).write_bytes(data)
        self._replaced = wanted

    def watched(self) -> dict[Path, Path]:
        """Each copied file, with the user's file that it stands for."""
        return {self.copy_of(path): path for path in (*self._project.files, *self._replaced)}
