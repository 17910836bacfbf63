"""Answer for each net of many files and folders, in order and on every core."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from tilewalk.cli import inputs
from tilewalk.cli.deadline import Deadline
from tilewalk.cli.net_inputs import nets_of
from tilewalk.cli.output import ProgressBar, complain, exit_code, print_json
from tilewalk.core.errors import TilewalkError, as_refusal
from tilewalk.core.workers.ordering import Done
from tilewalk.core.workers.processes import Processes, cores
from tilewalk.crystals.formats.choosing import Entry, only_net
from tilewalk.nets.net import Net
from tilewalk.nets.report.summary import alarms_of, notes_of
from tilewalk.output import numbers
from tilewalk.output.text import Alarm, counted

Value = TypeVar("Value")


def add_flags(parser: ArgumentParser, row: str) -> None:
    parser.usage = "%(prog)s [options] [FILE | FOLDER | NAME]..."
    parser.add_argument("--csv", action="store_true", help=f"print CSV, with a row for each {row}")
    parser.add_argument(
        "--jobs",
        type=numbers.positive,
        metavar="J",
        help="use at most so many processes (default: one for each core)",
    )


@dataclass(repr=False, eq=False)
class Item(Generic[Value]):
    """A file, or one `entry` of it. When it is done, a net has a `value`, or else an `error`.

    `count` is how many structures the file holds, and `has_start` is as for `nets_of`.
    """

    file: str
    data: bytes | None = None
    entry: Entry | None = None
    count: int = 1
    has_start: bool = False
    is_alone: bool = False  # Whether nothing else was asked about.
    notes: list[str] = field(default_factory=list)
    value: Value | None = None
    error: TilewalkError | None = None

    @property
    def label(self) -> str:
        return inputs.Source(self.file).label


Solve = Callable[[Namespace, Net, Item[Value]], Value]


class Batch(Generic[Value]):
    """`code` is the worst exit code so far. `is_many` tells whether several files were named."""

    def __init__(self, args: Namespace, solve: Solve[Value], both: bool = False) -> None:
        """With `both`, a framework gives two nets if they differ, as in `nets_of`."""
        if args.csv and (args.json or args.full):
            args.parser.error(f"--csv and --{'json' if args.json else 'full'} exclude each other")
        self._names = inputs.file_names(args)
        self.is_many = bool(self._names[1:]) or os.path.isdir(self._names[0])
        self._args, self._solve, self._both, self.code = args, solve, both, 0
        args.jobs = args.jobs or cores()

    def __getstate__(self) -> dict[str, object]:
        """Where a worker is no copy of this process, it gets all but the parser."""
        kept = vars(self._args) | {"parser": None, "deadline": None}
        return vars(self) | {"_args": Namespace(**kept)}

    def items(self) -> Iterator[Item[Value]]:
        """Each net, and each file that cannot be read. Notes and errors are said on the way."""
        args, done = self._args, 0
        bar = ProgressBar(args, advise=False)
        is_shown = not sys.stdout.isatty() or not (args.csv or args.json or args.full)

        def report() -> None:
            if is_shown and done > 1:
                bar("nets", done, None)

        workers = Processes(self._work, _with_error, args.jobs, args.max_memory, report)
        with closing(workers.results(self._files())) as results, closing(bar):
            for item in results:
                if item.notes or item.error:
                    bar.close()
                inputs.say_notes(args, inputs.Source(item.file), item.notes)
                if item.error:
                    self.refuse(item, item.error)
                if item.entry or item.error:
                    yield item
                    sys.stdout.flush()
                    done += 1
                    report()

    def refuse(self, item: Item[Value], error: TilewalkError) -> None:
        is_named = item.entry and (isinstance(item.entry, Net) or item.count > 1)
        name = {"net": item.entry.name} if item.entry and is_named else {}
        complain(": ".join([item.label, *name.values(), error.for_command]))
        if self._args.json and item.value is None:
            print_json(file=item.file, **name, error=error.for_command)
        self.code = max(self.code, exit_code(error))

    def _files(self) -> Iterator[Item[Value]]:
        """A pipe gives its bytes only once, and so is read here."""
        for name in self._names:
            try:
                if os.path.isdir(name):
                    from tilewalk.nets.census import files_in

                    files, others = files_in(name)
                    skipped = f"skipped {counted(others, 'file')} not named as a net or a structure"
                    yield from [Item(name, notes=[Alarm(skipped)])] if others else ()
                    yield from (Item(file, error=error) for file, error in files)
                elif name == "-" or os.path.exists(name) and not os.path.isfile(name):
                    yield Item(name, inputs.read(name))
                else:
                    yield Item(name)
            except TilewalkError as error:
                yield Item(name, error=error)

    def _work(self, item: Item[Value]) -> Done[Item[Value], Item[Value]]:
        """One of many files is read and answered in one go, unless it holds many nets."""
        if item.error or item.notes:
            return [item], []
        args = Namespace(**vars(self._args) | {"deadline": Deadline(self._args.max_seconds)})
        if item.entry:
            return [self._answered(args, item)], []
        try:
            entries, has_start = nets_of(args, item.file, self._both, item.data)
            if getattr(args, "is_for_one", False):
                entries = [only_net(entries, None)]
        except Exception as error:
            return [_with_error(Item(item.file), as_refusal(error))], []
        nets = [entry for entry in entries if isinstance(entry, Net)]
        notes = [note for net in nets for note in net.notes]
        if args.csv or args.quiet and not args.json:
            notes += [note for net in nets for note in alarms_of(net)]
        said: Item[Value] = Item(item.file, notes=[*dict.fromkeys(notes)])
        count = 1 if [net.nodes for net in nets] == ["units", "branches"] else len(entries)
        each = Item[Value](item.file, None, None, count, has_start, count == 1 and not self.is_many)
        items = [replace(each, entry=entry) for entry in entries]
        if count > 1:
            return [said], items
        if not self.is_many:
            inputs.say_notes(args, inputs.Source(item.file), said.notes)
            said.notes = []
        return [said, *(self._answered(args, item) for item in items)], []

    def _answered(self, args: Namespace, item: Item[Value]) -> Item[Value]:
        assert item.entry
        if not isinstance(item.entry, Net):
            return _with_error(item, item.entry.error)
        try:
            return replace(item, value=self._solve(args, item.entry, item))
        except Exception as error:
            return _with_error(item, as_refusal(error))


def _with_error(item: Item[Value], error: TilewalkError) -> Item[Value]:
    return replace(item, error=error.with_traceback(None))


def print_rows(item: Item[Value], columns: list[str], rows: Iterable[dict[str, object]]) -> None:
    """A file or net that was refused has one row, with the cause."""
    from tilewalk.output.spreadsheet import csv_line

    own = {"file": item.file, "net": item.entry and item.entry.name}
    if isinstance(item.entry, Net):
        own["notes"] = ". ".join(notes_of(item.entry))
    for row in [{"error": item.error.for_command, "proved": False}] if item.error else rows:
        print(csv_line(map((own | row).get, columns)))
