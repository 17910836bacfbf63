"""What the user asks of a file, and the choice among the file's nets."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from tilewalk.core.errors import MapError, OptionError, TilewalkError
from tilewalk.core.files import without_gz
from tilewalk.crystals.net_data import NetData
from tilewalk.crystals.options import CrystalOptions
from tilewalk.output.text import printable


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=_HasName)


@dataclass
class Unreadable:
    """A block that may be a net, and the reason why it could not be read."""

    name: str
    error: TilewalkError


Entry = NetData | Unreadable
LATER_CONVENTIONS = "branches", "points"  # With `Request.every`, these may follow "units".


@dataclass
class Request:
    """With a `name` or a `dimension`, a reader may leave the other nets out.

    `file` is empty if the text has none. `next_net` is called between two nets, so that each has
    the whole of a time limit to be read in. With `every`, a framework gives its net by each
    convention that applies to it, with the single-node net first.
    """

    file: str | os.PathLike[str] = ""
    name: str | None = None
    dimension: int | None = None
    options: CrystalOptions = CrystalOptions()
    next_net: Callable[[], object] | None = None
    every: bool = False
    keeps_block_names: bool = False  # Otherwise a CIF's only structure takes its file's name.

    @property
    def unnamed(self) -> str:
        """The name for a net that has none of its own."""
        return os.path.splitext(os.path.basename(without_gz(os.fsdecode(self.file))))[0] or "net"

    def each_in_turn(self, blocks: Sequence[Named]) -> Iterator[Named]:
        for number, block in enumerate(blocks):
            if number and self.next_net:
                self.next_net()
            yield block


def by_structure(entries: Sequence[Entry]) -> list[list[Entry]]:
    """The nets that one crystal gives by several conventions stand together."""
    groups: list[list[Entry]] = []
    first = None
    for entry in entries:
        nodes = entry.nodes if isinstance(entry, NetData) else None
        if first != "units" or nodes not in LATER_CONVENTIONS:
            groups.append([])
            first = nodes
        groups[-1].append(entry)
    return groups


def of_dimension(net: NetData, dimension: int | None) -> NetData:
    if dimension not in (None, net.dimension):
        raise MapError(f"this net has dimension {net.dimension}, and not {dimension}")
    return net


def named(entries: Sequence[Named], name: str | None) -> list[Named]:
    found = [entry for entry in entries if name in (None, entry.name)]
    found = found or [entry for entry in entries if entry.name.lower() == str(name).lower()]
    if not found:
        error = OptionError(f"no net is named {name!r}; {_held(entries)}")
        error.option = "name" * (len(entries) == 1)
        raise error
    return found


def only_net(entries: Sequence[Entry], name: str | None) -> NetData:
    """The one net of that name. With no name, the text must have one net and nothing unreadable."""
    found = named(entries, name)
    nets = [entry for entry in found if isinstance(entry, NetData)]
    for entry in found:
        if isinstance(entry, Unreadable) and len(nets) < 2:
            raise entry.error
    if len(found) > 1:
        raise MapError(
            _held(found),
            keyword="; choose one with name=",
            flag="; choose one with --name ID",
        )
    return nets[0]


def _held(entries: Sequence[Named]) -> str:
    names = printable(", ".join(entry.name for entry in entries[:5]))
    return f"the input holds {len(entries)}: {names}{' and more' if len(entries) > 5 else ''}"
