"""Say which net each of a net's connected components is."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import chain

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter, Progress
from tilewalk.crystals.crystal import crystal_of
from tilewalk.crystals.entanglement import FREE, entanglement
from tilewalk.crystals.net_data import NetData, graph_of
from tilewalk.nets.analysis import Analysis
from tilewalk.nets.identity import Identity
from tilewalk.nets.net import Net, require_net
from tilewalk.nets.point_symbols import PointSymbols
from tilewalk.nets.sentence import sentence
from tilewalk.nets.vertex_symbols import vertex_symbol
from tilewalk.periodic.canonical.form import IsomorphismClass, isomorphism_classes
from tilewalk.periodic.graph import Component
from tilewalk.periodic.names import NameIndex, Names
from tilewalk.periodic.rings import Rings

# By key, for named nets alone: a folder of crystals has the same few again and again.
_VERTEX_SYMBOLS: dict[str | None, tuple[str | None, ...]] = {}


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
    symbols = PointSymbols(analysis, meter)
    found = [replace(x, point_symbols=tuple([symbols.of(s[0]) for s in x.sites])) for x in found]
    found = [_with_rings(x, same, symbols, meter) for x, same in zip(found, classes, strict=True)]
    return tuple([_with_atoms(each, analysis.net, meter) for each in found])


def compound_figures(
    classes: Iterable[IsomorphismClass], net: NetData, meter: Meter
) -> list[Identity]:
    """Only what tells a crystal's compound, which takes no search for cycles or rings."""
    order = {name: n for n, name in enumerate(net.vertices)}
    return [_with_atoms(_named(same, order, NameIndex(), meter), net, meter) for same in classes]


def _named(
    same: IsomorphismClass, order: dict[str, int], index: NameIndex, meter: Meter
) -> Identity:
    component = same.components[0]
    names = index.names(component, meter, same.key) if same.key else ()
    symmetry = same.forms[0].symmetry if same.key and component.rank else None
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
        space_group=symmetry.space_group() if symmetry else None,
        transitivity=(len({*same.forms[0].orbits}), symmetry.edge_orbits) if symmetry else None,
    )


def _with_rings(
    found: Identity, same: IsomorphismClass, points: PointSymbols, meter: Meter
) -> Identity:
    """The rings are sought in the primitive cell, and at least as far as the shortest cycles."""
    if not (symbols := _VERTEX_SYMBOLS.get(found.key)):
        component = same.components[0]
        graph = same.forms[0].graph if same.forms else component.graph
        vertices = sorted({*same.forms[0].orbits}) if same.forms else range(component.size)
        rings, cycles = Rings(graph, meter), [points.longest.get(s[0]) for s in found.sites]
        each = zip(vertices, cycles, strict=True)
        symbols = tuple([None if n is None else vertex_symbol(rings, a, n) for a, n in each])
        if found.names and None not in symbols:
            _VERTEX_SYMBOLS[found.key] = symbols
    return replace(found, vertex_symbols=symbols if any(symbols) else None)


def _with_atoms(found: Identity, net: NetData, meter: Meter) -> Identity:
    woven = None
    if crystal := crystal_of(net):
        try:
            key, why = crystal.compound.key(meter), crystal.compound.why_no_key
        except LimitError as error:
            key, why = None, error.for_page
        with suppress(LimitError):
            woven = entanglement(crystal, chain(*found.sites), meter) if found.rank == 2 else None
        found = replace(found, framework_key=key, why_no_framework_key=why)
    found = replace(found, entangled=woven != FREE if woven else None)
    return replace(found, sentence=sentence(net, found, woven))


def _td10(found: Identity, analysis: Analysis, meter: Meter) -> Fraction | None:
    try:
        total = sum([len(site) * analysis.cum10(site[0], meter) for site in found.sites])
    except LimitError:
        return None
    return Fraction(total, sum(map(len, found.sites)))


def _simplified_names(component: Component[str], index: NameIndex, meter: Meter) -> Names:
    graph, _ = component.graph.simplified()
    return index.names(next(graph.components()), meter) if 0 < len(graph) < component.size else ()
