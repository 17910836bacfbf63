"""Run a census for `net` or `name` on every core, and say its notes and errors on the way."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from typing import NamedTuple

from tilewalk.cli import inputs
from tilewalk.cli.deadline import Deadline
from tilewalk.cli.net_inputs import NetFlags, name_index, net_flags, nets_of
from tilewalk.cli.output import ProgressBar, complain, exit_code, print_json
from tilewalk.core.errors import TilewalkError
from tilewalk.core.workers.processes import Processes, cores
from tilewalk.crystals.formats.choosing import by_structure, only_net
from tilewalk.crystals.net_data import NetData, notes_of
from tilewalk.nets.analysis import Analysis
from tilewalk.nets.census import Task, failed, files_in, work
from tilewalk.nets.results import Column, NetResult, csv_record
from tilewalk.output import numbers
from tilewalk.output.text import Alarm, counted
from tilewalk.periodic.names import NameIndex


def add_flags(parser: ArgumentParser, row: str) -> None:
    parser.usage = "%(prog)s [options] [FILE | FOLDER | NAME]..."
    parser.add_argument("--csv", action="store_true", help=f"print CSV, with a row for each {row}")
    parser.add_argument(
        "--jobs",
        type=numbers.positive,
        metavar="J",
        help="use at most so many processes (default: one for each core)",
    )


class Worker(NamedTuple):
    """All that a worker knows of the command. `is_many` tells whether several files were named."""

    flags: NetFlags
    name_index: NameIndex
    is_many: bool
    is_for_one: bool  # Whether a file of several nets is refused.
    shows_reading: bool  # Whether the output says how a crystal was read, and so has its alarms.
    quiet: bool
    color: str
    jobs: int
    max_memory: int | None
    max_seconds: float | None

    def read(self, task: Task) -> list[Task]:
        deadline, file = Deadline(self.max_seconds), str(task.file)
        data = task.content if isinstance(task.content, bytes) else None
        entries, has_start = nets_of(self.flags, file, deadline, data)
        entries = [only_net(entries, None)] if self.is_for_one else entries
        nets = [entry for entry in entries if isinstance(entry, NetData)]
        if not self.is_many:  # The notes come before the work, which may be long.
            notes = dict.fromkeys(note for net in nets for note in self.notes(net))
            inputs.say_notes(self.quiet, inputs.Source(file), notes)
        count = len(by_structure(entries))
        vertex, began = nets[0].vertex if has_start else None, None if count > 1 else deadline.began
        return [Task(file, entry, count, vertex, began) for entry in entries]

    def notes(self, net: NetData) -> Sequence[str]:
        return net.notes if self.shows_reading else notes_of(net)

    def is_alone(self, item: Task | NetResult) -> bool:
        """Whether nothing else was asked about."""
        return item.nets_in_file == 1 and not self.is_many

    @contextmanager
    def analysing(self, net: NetData, task: Task) -> Iterator[tuple[Analysis, ProgressBar]]:
        deadline = Deadline(self.max_seconds, task.began)
        with ProgressBar(self, False, self.is_alone(task), deadline) as bar:
            yield Analysis(net, bar, self.max_memory, self.max_seconds, deadline.began), bar


class Batch:
    """`code` is the worst exit code so far."""

    def __init__(self, args: Namespace, is_for_one: bool = False, every: bool = False) -> None:
        if args.csv and (args.json or args.full):
            args.parser.error(f"--csv and --{'json' if args.json else 'full'} exclude each other")
        self._args, self._names, self.code = args, inputs.file_names(args), 0
        self._bar = ProgressBar(args, advise=False)
        self.worker = Worker(
            flags=net_flags(args, every=every),
            name_index=name_index(args),
            is_many=bool(self._names[1:]) or os.path.isdir(self._names[0]),
            is_for_one=is_for_one,
            shows_reading=not args.csv and (args.json or not args.quiet),
            quiet=args.quiet,
            color=args.color,
            jobs=args.jobs or cores(),
            max_memory=args.max_memory,
            max_seconds=args.max_seconds,
        )

    def results(
        self, answer: Callable[[Worker, NetData, Task], NetResult]
    ) -> Generator[NetResult, None, None]:
        args, worker, done, said = self._args, self.worker, 0, dict[object, set[str]]()
        is_shown = not sys.stdout.isatty() or not (args.csv or args.json or args.full)

        def report() -> None:
            if is_shown and done > 1:
                self._bar("nets", done, None)

        job = partial(work, worker.read, partial(answer, worker))
        processes = Processes(job, failed, worker.jobs, worker.max_memory, report)
        with closing(processes.results(self._tasks())) as results, closing(self._bar):
            for result in results:
                if result.graph and worker.is_many:
                    said = {result.file: said.get(result.file, set())}  # Once for each file.
                    notes = [x for x in worker.notes(result.graph) if x not in said[result.file]]
                    said[result.file].update(notes)
                    self._say(str(result.file), notes)
                if result.cause and not result.sites:
                    self._refuse(result, result.cause)
                yield result
                if result.cause and result.sites:
                    self._refuse(result, result.cause)
                sys.stdout.flush()
                done += 1
                report()

    def _say(self, file: str, notes: Sequence[str]) -> None:
        if notes:
            self._bar.close()
            inputs.say_notes(self._args.quiet, inputs.Source(file), notes)

    def _refuse(self, result: NetResult, error: TilewalkError) -> None:
        name = {"net": str(result.net)} if result.graph or result.nets_in_file > 1 else {}
        self._bar.close()
        complain(": ".join([label(result), *name.values(), error.for_command]))
        if self._args.json and not result.sites:
            print_json(file=result.file, **name, error=error.for_command)
        self.code = max(self.code, exit_code(error))

    def _tasks(self) -> Iterator[Task]:
        """A pipe gives its bytes only once, and so is read here."""
        for name in self._names:
            if os.path.isdir(name):
                tasks, others = files_in(name)
                skipped = f"skipped {counted(others, 'file')} not named as a net or a structure"
                self._say(name, [Alarm(skipped)] if others else [])
                yield from tasks
                continue
            try:
                is_pipe = name == "-" or os.path.exists(name) and not os.path.isfile(name)
                yield Task(name, inputs.read(name) if is_pipe else None)
            except TilewalkError as error:
                yield Task(name, error)


def label(result: NetResult) -> str:
    return inputs.Source(str(result.file)).label


def headings(columns: Sequence[Column]) -> list[str]:
    return [heading for column in columns for heading in column.csv.split()]


def print_rows(columns: Sequence[Column], result: NetResult, rows: Sequence[object]) -> None:
    """A file or net that was refused has one row, with the cause."""
    from tilewalk.output.spreadsheet import csv_line

    records = [csv_record(columns, result, row) for row in rows]
    if result.cause and not rows:
        source = {"file": result.file, "net": result.net, "notes": ". ".join(result.notes)}
        records = [{**source, "error": result.cause.for_command, "proved": False}]
    for record in records:
        print(csv_line(map(record.get, headings(columns))))
