"""Choose among the nets of one file."""

from __future__ import annotations

from tilewalk.core.errors import MapError
from tilewalk.nets.graph import Graph, Unreadable
from tilewalk.report.text import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Protocol, TypeVar

    class _HasName(Protocol):
        name: str

    Named = TypeVar("Named", bound=_HasName)

Entry = Graph | Unreadable


def of_dimension(net: Graph, dimension: int | None) -> Graph:
    if dimension not in (None, net.dimension):
        raise MapError(f"this net has dimension {net.dimension}, and not {dimension}")
    return net


def each_in_turn(blocks: Sequence[Named], next_net: Callable[[], object]) -> Iterator[Named]:
    """Call `next_net` between the blocks, so that each has the whole of a time limit to be read."""
    for number, block in enumerate(blocks):
        if number:
            next_net()
        yield block


def named(entries: Sequence[Named], name: str | None) -> list[Named]:
    found = [entry for entry in entries if name in (None, entry.name)]
    found = found or [entry for entry in entries if entry.name.lower() == str(name).lower()]
    if not found:
        raise MapError(f"no net is named {name!r}; {_held(entries)}")
    return found


def only_net(entries: Sequence[Entry], name: str | None) -> Graph:
    """The one net of that name. With no name, the text must have one net and nothing unreadable."""
    found = named(entries, name)
    graphs = [entry for entry in found if isinstance(entry, Graph)]
    for entry in found:
        if isinstance(entry, Unreadable) and len(graphs) < 2:
            raise entry.error
    if len(found) > 1:
        raise MapError(
            _held(found),
            keyword="; choose one with name=",
            flag="; choose one with --name ID",
        )
    return graphs[0]


def _held(entries: Sequence[Named]) -> str:
    names = printable(", ".join(entry.name for entry in entries[:5]))
    return f"the input holds {len(entries)}: {names}{' and more' if len(entries) > 5 else ''}"
