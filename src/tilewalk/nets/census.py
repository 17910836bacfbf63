"""Prove every site of many nets, in this process or in the user's executor."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from tilewalk.core.errors import MapError, TilewalkError, as_refusal
from tilewalk.core.file_names import names_a_net
from tilewalk.core.files import read_path
from tilewalk.core.workers.ordering import Workers
from tilewalk.crystals.formats.any_text import nets_in
from tilewalk.crystals.formats.choosing import Entry, Request, Unreadable
from tilewalk.crystals.options import CrystalOptions
from tilewalk.nets.analysis import Parts
from tilewalk.nets.net import Net, require_net
from tilewalk.nets.report.summary import notes_of
from tilewalk.nets.results import NetResult, site_results
from tilewalk.nets.survey import Survey
from tilewalk.periodic.names import Known

if TYPE_CHECKING:
    from concurrent.futures import Executor


@dataclass
class _Task:
    """A worker gets a file's bytes, so it need not see the user's disk."""

    file: str | None
    content: bytes | Entry | TilewalkError


def census(
    paths_or_nets: Iterable[Net | str | os.PathLike[str]] | Net | str | os.PathLike[str],
    executor: Executor | None = None,
    *,
    nodes: str | Iterable[str] | None = None,
    bond_tolerance: float | None = None,
    doubtful: str | None = None,
    disorder: str | None = None,
    max_memory: int | None = None,
    max_seconds: float | None = None,
) -> Iterator[NetResult]:
    """Yield a result for each net, in order. A bad file or a hard net does not stop the rest.

    Args:
        paths_or_nets: Files, folders and nets. They are taken only as they are needed.
        executor: Any `concurrent.futures.Executor`. With none, the work is done in this process.
        nodes, bond_tolerance, doubtful, disorder: For crystals, as in `Net.parse`.
        max_memory, max_seconds: The limits for each net, as in `coordination`.

    >>> (found,) = census([Net.named("diamond")])
    >>> found.td10, found.sites[0].names, found.sites[0].terms[:4]
    (Fraction(981, 1), ('dia',), (1, 4, 12, 24))
    """
    given = [paths_or_nets] if isinstance(paths_or_nets, Net | str | os.PathLike) else paths_or_nets
    nodes = nodes if nodes is None or isinstance(nodes, str) else tuple(nodes)
    request = Request(options=CrystalOptions(nodes, bond_tolerance, doubtful, disorder))
    work = partial(_work, request, max_memory, max_seconds)
    return Workers(work, _failed, executor).results(task for x in given for task in _tasks(x))


def _tasks(given: Net | str | os.PathLike[str]) -> Iterator[_Task]:
    if not isinstance(given, str | os.PathLike):
        yield _Task(None, require_net(given, "census"))
        return
    path = os.fsdecode(given)
    try:
        files = files_in(path)[0] if os.path.isdir(path) else [(path, None)]
    except TilewalkError as error:
        yield _Task(path, error)
        return
    for file, fault in files:
        try:
            yield _Task(file, fault or read_path(file))
        except TilewalkError as error:
            yield _Task(file, error)


def _failed(task: _Task, error: TilewalkError) -> NetResult:
    name = task.content.name if isinstance(task.content, Net | Unreadable) else None
    return NetResult(file=task.file, net=name, error=str(error))


def _work(
    request: Request, max_memory: int | None, max_seconds: float | None, task: _Task
) -> tuple[list[NetResult], list[_Task]]:
    """A file with several nets gives a task for each."""
    try:
        if isinstance(task.content, bytes):
            entries = nets_in(task.content, replace(request, file=task.file or ""))
            task, *others = tasks = [_Task(task.file, entry) for entry in entries]
            if others:
                return [], tasks
        if not isinstance(net := task.content, Net):
            assert not isinstance(net, bytes)
            raise net.error if isinstance(net, Unreadable) else net
        survey = Survey(Parts(net, None, max_memory, max_seconds))
        Known().name_sites(survey)
        sites = site_results(survey)
    except Exception as error:
        return [_failed(task, as_refusal(error))], []
    found = NetResult(
        file=task.file,
        net=net.name,
        error=str(survey.error) if survey.error else None,
        td10=survey.td10,
        sites=sites,
        notes=tuple(notes_of(net)),
    )
    return [found], []


Found = tuple[str, MapError | None]  # A path, and why it cannot be read.


def files_in(folder: str) -> tuple[list[Found], int]:
    """Those that are named as nets or structures, at any depth, and how many others there are.

    Hidden files do not count. Links are followed, but no folder is listed twice.
    """
    found: list[Found] = []
    others, seen = 0, set()

    def refuse(error: OSError) -> None:
        found.append((str(error.filename), MapError(f"cannot list this folder ({error.strerror})")))

    for path, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := os.path.realpath(path)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted([name for name in folders if name[0] != "."])
        for name in sorted([name for name in names if name[0] != "."]):
            if not names_a_net(name):
                others += 1
            elif os.path.exists(file := os.path.join(path, name)) and not os.path.isfile(file):
                found.append((file, MapError("this is a pipe or a device; to read it, name it")))
            else:
                found.append((file, None))
    if not found:
        raise MapError(
            "no file in this folder is named as a net or a structure, such as a .cif, .cgd, .pgr "
            "or .arc; name any other files one by one"
        )
    return found, others
