"""Work through many nets in order: find a folder's files, read them, and share out the tasks."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tilewalk.core.errors import LimitError, MapError, TilewalkError, as_refusal
from tilewalk.core.files import names_a_net, read_path
from tilewalk.core.workers.ordering import Done, Workers
from tilewalk.crystals.formats.choosing import Entry, Request, Unreadable
from tilewalk.crystals.net_data import NetData, notes_of
from tilewalk.crystals.options import CrystalOptions
from tilewalk.nets.analysis import CUM10_TERMS, Analysis
from tilewalk.nets.identity import compound_of
from tilewalk.nets.net import Net, as_net, require_net
from tilewalk.nets.results import NetResult
from tilewalk.nets.survey import surveyed
from tilewalk.periodic.names import NameIndex

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Task(NamedTuple):
    """A file, with its bytes if they have been read; or one of its `nets_in_file`; or its fault.

    A reader may give a net its own start `vertex`, and the time at which work on it `began`.
    """

    file: str | None
    content: bytes | Entry | TilewalkError | None = None
    nets_in_file: int = 1
    vertex: str | None = None
    began: float | None = None


Read = Callable[[Task], list[Task]]
Answer = Callable[[NetData, Task], NetResult]


def work(read: Read, answer: Answer, task: Task) -> Done[NetResult, Task]:
    """A file is read and answered in one go, unless it has several nets, which become tasks."""
    tasks = [task]
    if task.content is None or isinstance(task.content, bytes):
        try:
            tasks = read(task)
        except Exception as error:
            return [failed(task, as_refusal(error))], []
        if tasks[0].nets_in_file > 1:
            return [], tasks
    return [_answered(answer, each) for each in tasks], []


def _answered(answer: Answer, task: Task) -> NetResult:
    if isinstance(task.content, TilewalkError):
        return failed(task, task.content)
    if isinstance(task.content, Unreadable):
        return failed(task, task.content.error)
    assert isinstance(task.content, NetData)
    try:
        return _of_task(answer(task.content, task), task)
    except Exception as error:
        return failed(task, as_refusal(error))


def failed(task: Task, error: TilewalkError) -> NetResult:
    return _of_task(NetResult(error=str(error), cause=error.with_traceback(None)), task)


def _of_task(result: NetResult, task: Task) -> NetResult:
    net = task.content
    if isinstance(net, NetData):
        result = replace(result, graph=as_net(net), notes=tuple(notes_of(net)))
    name = net.name if isinstance(net, NetData | Unreadable) else None
    return replace(result, file=task.file, net=name, nets_in_file=task.nets_in_file)


def census(
    paths_or_nets: Iterable[Net | str | os.PathLike[str]] | Net | str | os.PathLike[str],
    executor: Executor | None = None,
    *,
    prove: bool = True,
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
        prove: Whether to prove the `sites`. If not, a result has only its `parts`, and is quick.
        nodes, bond_tolerance, doubtful, disorder: For crystals, as in `Net.parse`.
        max_memory, max_seconds: The limits for each net, as in `coordination`.

    >>> (found,) = census([Net.named("diamond")])
    >>> found.td10, found.sites[0].names, found.sites[0].terms[:4]
    (Fraction(981, 1), ('dia',), (1, 4, 12, 24))
    """
    given = [paths_or_nets] if isinstance(paths_or_nets, Net | str | os.PathLike) else paths_or_nets
    nodes = nodes if nodes is None or isinstance(nodes, str) else tuple(nodes)
    read = partial(_read, CrystalOptions(nodes, bond_tolerance, doubtful, disorder))
    answer = partial(_answer, prove, max_memory, max_seconds)
    workers = Workers(partial(work, read, answer), failed, executor)
    return with_duplicates(workers.results(task for each in given for task in _tasks(each)))


def with_duplicates(results: Generator[NetResult, None, None]) -> Generator[NetResult, None, None]:
    """Mark each crystal whose compound came before. One of several in a file is FILE:NAME."""
    first: dict[object, str] = {}
    with closing(results):
        for result in results:
            source = ":".join(filter(None, [result.file, result.net]))
            source = result.file if result.file and result.nets_in_file == 1 else source
            if compound := compound_of(result.parts):
                if first.setdefault(compound, source) != source:
                    result = replace(result, duplicate_of=first[compound])
            yield result


def _tasks(given: Net | str | os.PathLike[str]) -> Iterator[Task]:
    """A worker gets a file's bytes, so it need not see the user's disk."""
    if not isinstance(given, str | os.PathLike):
        yield Task(None, require_net(given, "census"))
        return
    path = os.fsdecode(given)
    for task in files_in(path)[0] if os.path.isdir(path) else [Task(path)]:
        try:
            yield Task(task.file, task.content or read_path(str(task.file)))
        except TilewalkError as error:
            yield Task(task.file, error)


def _read(options: CrystalOptions, task: Task) -> list[Task]:
    from tilewalk.crystals.formats.any_text import nets_in

    assert isinstance(task.content, bytes)
    entries = nets_in(task.content, Request(task.file or "", options=options))
    return [Task(task.file, entry, len(entries)) for entry in entries]


def _answer(
    prove: bool, max_memory: int | None, max_seconds: float | None, net: NetData, _: Task
) -> NetResult:
    from tilewalk.nets.identifying import identities

    analysis, index = Analysis(net, None, max_memory, max_seconds), NameIndex()
    if not prove:
        return NetResult(parts=identities(analysis, index, analysis.meter()))
    result = surveyed(analysis, index.names, CUM10_TERMS)
    with suppress(LimitError):
        result = replace(result, parts=identities(analysis, index, analysis.spare_meter()))
    known = {
        vertex: (part.key, symbol)
        for part in result.parts
        for orbit, symbol in zip(part.sites, part.point_symbols, strict=True)
        for vertex in orbit
    }
    sites = []
    for site in result.sites:
        own = [known[vertex] for vertex in site.vertices if vertex in known]
        keys, symbols = {key for key, _ in own}, tuple(dict.fromkeys(symbol for _, symbol in own))
        key = keys.pop() if len(keys) == 1 else None
        sites.append(replace(site, key=key, point_symbols=symbols))
    return replace(result, sites=tuple(sites))


def files_in(folder: str) -> tuple[list[Task], int]:
    """A task for each file that is named as a net or a structure, and how many others there are.

    Subfolders count, and hidden files do not. Links are followed, but no folder is listed twice.
    """
    found: list[Task] = []
    others, seen = 0, set()

    def refuse(error: OSError) -> None:
        found.append(Task(error.filename, MapError(f"cannot list this folder ({error.strerror})")))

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
                found += [Task(file, MapError("this is a pipe or a device; to read it, name it"))]
            else:
                found.append(Task(file))
    if not found:
        error = MapError(
            "no file in this folder is named as a net or a structure, such as a .cif, .cgd, .pgr "
            "or .arc; name any other files one by one"
        )
        return [Task(folder, error)], 0
    return found, others
