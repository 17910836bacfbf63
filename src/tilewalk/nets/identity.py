"""Say which net each of a net's connected components is."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter, Progress
from tilewalk.crystals.net_data import graph_of
from tilewalk.nets.analysis import Analysis
from tilewalk.nets.net import Net, require_net
from tilewalk.nets.point_symbols import PointSymbols
from tilewalk.periodic.canonical.form import IsomorphismClass, isomorphism_classes
from tilewalk.periodic.graph import Component
from tilewalk.periodic.names import NameIndex, Names


@dataclass(frozen=True, kw_only=True)
class Identity:
    """One connected part of a net, with any others that are the same net.

    Attributes:
        names: Its RCSR symbol and its zeolite code, if it has them. It may have none.
        key: A digest that another net shares if and only if it is the same net. For a few nets it
            is None, and `why_no_key` says why.
        rank: 3 if it fills space, 2 for a layer, 1 for a rod and 0 for a molecule.
        copies: How many such nets interpenetrate. It is None below the full rank.
        sites: The cell's vertices, in the groups that the net's symmetries join.
        point_symbols: One for each of the `sites`, such as "4^12.6^3", or "?" past a limit.
        td10: The mean number of vertices within ten steps, or None past a limit.
        simplified_names: If it has no name, those that it would have without its dead ends, and
            with each vertex of two neighbours as an edge.
    """

    names: tuple[str, ...]
    key: str | None
    rank: int
    copies: int | None
    sites: tuple[tuple[str, ...], ...] = field(repr=False)
    point_symbols: tuple[str, ...]
    td10: Fraction | None
    why_no_key: str = field(repr=False)
    simplified_names: tuple[str, ...] = field(repr=False)


def identify(
    net: Net,
    *,
    archive: Iterable[Net] = (),
    progress: Progress | None = None,
    max_memory: int | None = None,
    max_seconds: float | None = None,
) -> tuple[Identity, ...]:
    """Name each distinct connected part of a net, exactly. The highest rank comes first.

    Args:
        net: Any net.
        archive: More nets, whose names count too, as from `Net.read_all`.
        progress, max_memory, max_seconds: These are as for `coordination`.

    Raises:
        LimitError: Finding the key would pass the limit on memory or time.

    >>> (part,) = identify(Net.from_edges([(1, 1, 2, 0, 0), (1, 1, 0, 1, 0), (1, 1, 0, 0, 1)]))
    >>> part.names, part.copies, part.point_symbols
    (('pcu',), 2, ('4^12.6^3',))
    """
    analysis = Analysis(require_net(net, "identify"), progress, max_memory, max_seconds)
    return identities(analysis, NameIndex((x.name, graph_of(x)) for x in archive), analysis.meter())


def identities(analysis: Analysis, index: NameIndex, meter: Meter) -> tuple[Identity, ...]:
    """Every name comes first, so that no other figure can use up the time for it."""
    classes = isomorphism_classes(analysis.components(), meter).values()
    order = {name: n for n, name in enumerate(analysis.net.vertices)}
    found = [_named(same, order, index, meter) for same in classes]
    found = [replace(each, td10=_td10(each, analysis, meter)) for each in found]
    symbol = PointSymbols(analysis, meter).of
    return tuple(
        replace(x, point_symbols=tuple(symbol(site[0]) for site in x.sites)) for x in found
    )


def _named(
    same: IsomorphismClass, order: dict[str, int], index: NameIndex, meter: Meter
) -> Identity:
    component = same.components[0]
    names = index.names(component, meter, same.key) if same.key else ()
    return Identity(
        names=names,
        key=same.key,
        rank=component.rank,
        copies=same.copies,
        sites=tuple([tuple(sorted(site, key=order.__getitem__)) for site in same.orbits()]),
        point_symbols=(),
        td10=None,
        why_no_key=same.why_no_key,
        simplified_names=() if names else _simplified_names(component, index, meter),
    )


def _td10(found: Identity, analysis: Analysis, meter: Meter) -> Fraction | None:
    try:
        total = sum([len(site) * analysis.cum10(site[0], meter) for site in found.sites])
    except LimitError:
        return None
    return Fraction(total, sum(map(len, found.sites)))


def _simplified_names(component: Component[str], index: NameIndex, meter: Meter) -> Names:
    graph, _ = component.graph.simplified()
    return index.names(next(graph.components()), meter) if 0 < len(graph) < component.size else ()
