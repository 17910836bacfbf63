"""One sentence on a net, as a paper would have it."""

from collections import Counter
from collections.abc import Iterable
from re import sub

from tilewalk.crystals.entanglement import FREE, INCLINED, PARALLEL
from tilewalk.crystals.net_data import NetData
from tilewalk.crystals.structure import lowered, some
from tilewalk.nets.identity import Identity
from tilewalk.nets.point_symbols import UNKNOWN
from tilewalk.output.text import listed, printable
from tilewalk.periodic.canonical.symmetry import MIRROR_IMAGES, group_symbol

ENTANGLEMENT = {
    FREE: "not entangled",
    PARALLEL: "catenated with parallel layers",
    INCLINED: "catenated with inclined ones",
}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_NODAL = {1: "uninodal", 2: "binodal", 3: "trinodal"}
_SHAPES = ("finite graph", "1-periodic net", "2-periodic net", "net")
_CONVENTIONS = {
    "units": "With the building units {} as vertices (the single-node convention)",
    "branches": "With the clusters and branch points {} as vertices (the all-node convention)",
    "points": "With the points of extension and branch points {} as vertices (Rosi et al., 2005)",
}
_MOST_SYMBOLS = 3


def raised(point_symbol: str) -> str:
    return sub(r"\^(\d+)", lambda found: found[1].translate(_RAISED), point_symbol)


def subscripted(vertex_symbol: str) -> str:
    return sub(r"\((\d+)\)", lambda found: lowered(found[1]), vertex_symbol)


def group_text(number: int) -> str:
    """
    >>> group_text(227), group_text(212)
    ('Fd-3m (No. 227)', 'P4₃32 or P4₁32 (No. 212 or 213)')
    """
    both = [*filter(None, (number, MIRROR_IMAGES.get(number)))]
    return f"{' or '.join(map(group_symbol, both))} (No. {' or '.join(map(str, both))})"


def sentence(net: NetData, part: Identity, entanglement: str | None) -> str:
    """A figure that is unknown is left out."""
    degrees = Counter(vertex for edge in net.edges for vertex in edge[:2])
    own = sorted({degrees[site[0]] for site in part.sites})
    connected = ",".join(map(str, own)) if len(own) == 1 else f"({','.join(map(str, own))})"
    nodal = _NODAL.get(len(part.sites), f"{len(part.sites)}-nodal") if part.key else ""
    kind = f"{nodal} {connected}-connected {_SHAPES[part.rank]}".lstrip()
    if part.names:
        first, *others = map(printable, part.names)
        named = f"the {kind} {first}" + f" ({', '.join(others)})" * bool(others)
    else:
        named = f"an unnamed {kind}"
    figures = [
        *_symbols("point", (raised(each) for each in part.point_symbols)),
        *_symbols("vertex", (subscripted(each or UNKNOWN) for each in part.vertex_symbols or ())),
    ]
    if part.space_group:
        figures.append(f"maximal symmetry {group_text(part.space_group)}")
    if part.transitivity:
        figures.append("transitivity [{} {}]".format(*part.transitivity))
    text = f"{_lead(net, part)} {named}" + (f", with {listed(figures)}" if figures else "")
    if part.copies and part.copies > 1:
        text += f"; it is {part.copies}-fold interpenetrated"
    return text + (f"; its layers are {ENTANGLEMENT[entanglement]}." if entanglement else ".")


def _lead(net: NetData, part: Identity) -> str:
    if not net.nodes:
        return "The graph is"
    if net.nodes in _CONVENTIONS:
        units = some(lowered(net.sites[vertex]) for site in part.sites for vertex in site)
        return f"{_CONVENTIONS[net.nodes].format(units)}, the structure has"
    atoms = "all" if net.nodes == "all" else f"the {listed(net.nodes.split(','))}"
    return f"With {atoms} atoms as vertices, the structure has"


def _symbols(kind: str, symbols: Iterable[str]) -> list[str]:
    distinct = [*dict.fromkeys(symbols)]
    if not 0 < len(distinct) <= _MOST_SYMBOLS or UNKNOWN in distinct:
        return []
    return [f"{kind} symbol{'s' * (len(distinct) > 1)} {listed(distinct)}"]
