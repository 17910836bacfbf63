"""Decide which of the user's files the solver's copy gets.

The *project* is the repository round the current folder. With no repository, it is the nearest
folder that has a file such as Cargo.toml, or else the current folder. All of it is copied, as far
as the limits allow. From outside it we take only what `outside` finds that the solver names.
"""

import heapq
import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from tilewalk.debug.check.files import MANIFESTS, SOURCES, map_in
from tilewalk.debug.check.process.outside import needed_outside

MOST_FILES, MOST_BYTES, LARGEST_FILE = 10_000, 256 << 20, 16 << 20
_LEVELS = 3  # How far up a project may reach, when no repository says.
_REPOSITORIES = (".git", ".hg", ".jj")


class Project:
    """The paths to copy. `files` has the nearest first."""

    def __init__(self, command: Sequence[str], name: str | None = None) -> None:
        """`name` is the file that the solver opens, if the user said."""
        self.files: list[Path] = []
        self.folders: list[Path] = []
        self.repositories: list[Path] = []  # Such as .git, which is made afresh.
        self.environments: list[Path] = []  # Python's, which get a stand-in.
        self.node_modules: list[Path] = []
        self.left_out: list[Path] = []
        self._bytes = 0
        self._seen: set[Path] = set()
        named = [*_named(command, name)]
        origins = [Path.cwd(), *(p.parent for p in named if p.suffix.lower() in SOURCES)]
        chains = [_up_to_top(origin) for origin in dict.fromkeys(origins)]
        self.tops = [chain[-1] for chain in chains if not _is_shared(chain[-1])]
        starts = [(0, path) for path in named if path.is_dir() and self.holds(path)]
        self._walk([*starts, *(pair for chain in chains for pair in enumerate(chain))])
        for path in named:
            self.add(path)
        for path in needed_outside([chain[-1] for chain in chains], self.files, command):
            self.add(path)

    def holds(self, path: Path) -> bool:
        return any(path.is_relative_to(top) for top in self.tops)

    def add(self, path: Path) -> bool:
        """Take one more file, of any size and from anywhere. False if it is nothing new."""
        if is_new := os.path.isfile(path) and path not in self._seen:
            self._seen.add(path)
            self.files.append(path)
        return is_new

    def _walk(self, queue: list[tuple[int, Path]]) -> None:
        heapq.heapify(queue)
        while queue:
            distance, folder = heapq.heappop(queue)
            with suppress(OSError):
                for inner in self._take(folder, distance == 0):
                    heapq.heappush(queue, (distance + 1, inner))

    def _take(self, folder: Path, needed: bool) -> Iterator[Path]:
        """Take a folder's files, and give the folders in it."""
        if folder in self._seen:
            return
        self._seen.add(folder)
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        full = len(self.files) + len(self.folders) >= MOST_FILES or len(entries) > MOST_FILES // 4
        if full and not needed:
            self.left_out.append(folder)
            return
        self.folders.append(folder)
        shared = _is_shared(folder)
        linked = not any(folder.resolve().is_relative_to(top.resolve()) for top in self.tops)
        for entry in entries[:MOST_FILES]:
            path = Path(entry.path)
            if linked and not (path.suffix.lower() in SOURCES or map_in(path) or _is_plain(path)):
                continue  # This folder is not the project's own, so it may hold anything.
            if (
                entry.name in _REPOSITORIES
            ):  # In a worktree, .git is a file that leads to the real one.
                self.repositories.append(path)
            elif entry.is_file():
                size = entry.stat().st_size
                if size > LARGEST_FILE or self._bytes + size > MOST_BYTES:
                    self.left_out.append(path)
                elif self.add(path):
                    self._bytes += size
            elif entry.name == "node_modules":
                self.node_modules.append(path)
            elif os.path.exists(path / "pyvenv.cfg"):
                self.environments.append(path)
            elif entry.is_dir() and not shared and not _is_made_again(path) and not _leads_up(path):
                yield path


def _named(command: Sequence[str], name: str | None) -> Iterator[Path]:
    """What the command names, but not an interpreter or anything else that is installed."""
    words = [word.rpartition("=")[2] for word in command] + ([name] if name else [])
    for n, word in enumerate(words):
        if os.path.exists(word) and (n or os.path.dirname(word)):
            path = Path(os.path.abspath(word))
            near = not os.path.isabs(word) or path.is_relative_to(Path.cwd())
            wanted = near or path.suffix.lower() in SOURCES and n > 0 or map_in(path)
            if wanted and not any(map(_is_installed, (path, *path.parents))):
                yield path


def _up_to_top(origin: Path) -> list[Path]:
    """A folder and those above it, as far as the top of its project."""
    chain = [origin]
    while not _is_shared(chain[-1]) and not _is_shared(chain[-1].parent):
        chain.append(chain[-1].parent)
    for n, folder in enumerate(chain):
        if any(os.path.exists(folder / name) for name in _REPOSITORIES):
            return chain[: n + 1]
    marks = (*MANIFESTS, "node_modules")
    marked = [n for n, f in enumerate(chain) if any(os.path.exists(f / name) for name in marks)]
    return chain[: 1 + max((n for n in marked if n <= _LEVELS), default=0)]


def _is_shared(folder: Path) -> bool:
    """Whether it holds much besides one project."""
    return Path.home().is_relative_to(folder) or folder in (
        Path(folder.anchor),
        Path(tempfile.gettempdir()),
    )


def _is_plain(folder: Path) -> bool:
    return folder.is_dir() and not folder.name.startswith(".") and not _is_installed(folder)


def _is_installed(path: Path) -> bool:
    if path.name in ("node_modules", "site-packages"):
        return True
    return any(os.path.exists(path / mark) for mark in ("pyvenv.cfg", "conda-meta"))


def _is_made_again(path: Path) -> bool:
    """Caches, Cargo's output, conda's environments and our own copies."""
    if path.name == "target" and os.path.exists(path.with_name("Cargo.toml")):
        return True
    marked = any(os.path.exists(path / mark) for mark in ("CACHEDIR.TAG", "conda-meta"))
    return marked or path.name == "__pycache__" or path.name.startswith("tilewalk-scratch")


def _leads_up(path: Path) -> bool:
    """Whether it is a link to a folder above itself, which has no end."""
    return path.parent.resolve().is_relative_to(path.resolve())
