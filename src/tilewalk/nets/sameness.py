"""Decide whether two nets are the same, and give the plainest reason if they are not."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter, Progress
from tilewalk.crystals.crystal import crystal_of
from tilewalk.crystals.net_data import either_way
from tilewalk.nets.analysis import CUM10_TERMS, Analysis
from tilewalk.nets.identifying import compound_figures
from tilewalk.nets.identity import Identity, compound_of
from tilewalk.nets.net import Net, require_net
from tilewalk.nets.point_symbols import UNKNOWN, PointSymbols
from tilewalk.output.text import listed
from tilewalk.periodic.canonical.form import isomorphism_classes
from tilewalk.periodic.names import names_of_key, profile


@dataclass
class Sameness:
    """`same` is None if undecided. `copies` counts each one's interpenetrating nets.

    `same_compound` is None unless both are crystals, and have `framework_keys`.
    """

    same: bool | None
    reason: str
    names: tuple[tuple[str, ...], ...]
    copies: tuple[int | None, ...]
    interpenetration: str | None = None  # How they differ in that, if they do.
    same_compound: bool | None = None
    compound: str | None = None  # That verdict and its reason, in words.
    framework_keys: tuple[str | None, ...] = (None, None)


def same_net(
    a: Net,
    b: Net,
    *,
    progress: Progress | None = None,
    max_memory: int | None = None,
    max_seconds: float | None = None,
) -> bool:
    """Whether `a` and `b` are the same net, whatever their cells, origins and numbering.

    It does not matter how many copies interpenetrate; `identify` counts them. `progress`,
    `max_memory` and `max_seconds` are as for `coordination`.

    Raises:
        LimitError: It is undecided, for lack of a key, or of memory or time.

    >>> same_net(Net.named("dia"), Net.named("lon"))
    False
    """
    limits = progress, max_memory, max_seconds
    found = compared(*(Analysis(require_net(net, "same_net"), *limits) for net in (a, b)))
    if found.same is None:
        raise LimitError(found.reason)
    return found.same


class _Side:
    def __init__(self, analysis: Analysis, meter: Meter) -> None:
        self.analysis, self._meter = analysis, meter
        self.classes = isomorphism_classes(analysis.components(), meter)
        self.keys = {same.key for same in self.classes.values() if same.key}
        self.has_every_form = all(same.forms for same in self.classes.values())
        self.names = tuple([name for key in sorted(self.keys) for name in names_of_key(key)])
        self.copies = sum([same.copies or 0 for same in self.classes.values()]) or None
        self._sites = [site[0] for same in self.classes.values() for site in same.orbits()]

    def ranks(self) -> set[int]:
        return {component.rank for component in self.analysis.components()}

    def degrees(self) -> set[int]:
        return {len(own) for each in self.analysis.components() for own in each.graph.values()}

    def proportions(self) -> set[str]:
        each = (profile(component).split()[1:] for component in self.analysis.components())
        return {" to ".join("{1} of degree {0}".format(*x.split(":")) for x in own) for own in each}

    def symbols(self) -> set[str]:
        return {*map(PointSymbols(self.analysis, self._meter).of, self._sites)}

    def sequences(self) -> set[str]:
        found = set()
        for name in self._sites:
            self.analysis.search(name, CUM10_TERMS, terms := list[int](), self._meter)
            found.add(", ".join(map(str, terms)))
        return found

    def sizes(self) -> set[int]:
        return {len(same.forms[0].graph) for same in self.classes.values() if same.key}


_FEATURES: list[tuple[Callable[[_Side], set[Any]], str]] = [
    (_Side.ranks, "a part of rank {}"),
    (_Side.degrees, "a vertex of degree {}"),
    (_Side.proportions, "vertices in the proportion {}"),
    (_Side.symbols, "a vertex with the point symbol {}"),
    (_Side.sequences, "a vertex whose sequence starts {}"),
]
_ORDINALS = "first", "second"


def compared(one: Analysis, other: Analysis) -> Sameness:
    meter = one.meter()
    a, b = sides = _Side(one, meter), _Side(other, meter)
    found = Sameness(*_verdict(a, b), (a.names, b.names), (a.copies, b.copies))
    if a.copies and b.copies and a.copies != b.copies:
        counts = (
            f"{x.copies} interpenetrating nets" if x.copies != 1 else "one net" for x in sides
        )
        found.interpenetration = "the first has {}, and the second has {}".format(*counts)
    elif found.same and a.has_every_form and a.copies and b.copies:
        if any(same.copies != b.classes[edges].copies for edges, same in a.classes.items()):
            found.interpenetration = "they have as many nets in all, but not of each kind"
    if crystal_of(one.net) and crystal_of(other.net):
        parts = [compound_figures(x.classes.values(), x.analysis.net, meter) for x in sides]
        found.framework_keys = tuple([own[0].framework_key for own in parts])
        found.same_compound, found.compound = _compound_verdict(parts)
    return found


def _compound_verdict(parts: list[list[Identity]]) -> tuple[bool | None, str]:
    for ordinal, own in zip(_ORDINALS, parts, strict=True):
        if not own[0].framework_key:
            return None, f"undecided; the {ordinal} has no key, as {own[0].why_no_framework_key}"
    if parts[0][0].framework_key != parts[1][0].framework_key:
        return False, "different, in the elements or the bonds of their frameworks"
    if compound_of(parts[0]) != compound_of(parts[1]):
        return False, "different; they have one framework, but it is not entangled alike"
    return True, "the same, less guests and hydrogen"


def _verdict(a: _Side, b: _Side) -> tuple[bool | None, str]:
    if a.classes.keys() == b.classes.keys():
        return True, "a map from one to the other was checked, edge by edge"
    if {*map(either_way, a.analysis.net.edges)} == {*map(either_way, b.analysis.net.edges)}:
        return True, "they have the very same edges"
    if reason := next(_differences(a, b), None):
        return False, reason
    lacks = {x.why_no_key: 0 for side in (a, b) for x in side.classes.values() if x.why_no_key}
    return None, (
        "they have the same degrees and first ten terms, but no map was found; a "
        f"part has no key, as {listed([*lacks], 'or')}"
    )


def _differences(a: _Side, b: _Side) -> Iterator[str]:
    """The invariants that one has and the other lacks, the simplest first."""
    features = [*_FEATURES]
    if a.has_every_form and b.has_every_form:
        features.append((_Side.sizes, "a part whose smallest cell has {} vertices"))
    for feature, text in features:
        values = feature(a), feature(b)
        if UNKNOWN in values[0] | values[1]:
            continue
        for n, ordinal in enumerate(_ORDINALS):
            if own := sorted(values[n] - values[1 - n]):
                has = f"the {ordinal} has {text.format(own[0])}"
                if len(values[0]) == len(values[1]) == 1:
                    yield f"{has}, and the {_ORDINALS[1 - n]} has {text.format(*values[1 - n])}"
                else:
                    yield f"only {has}"
    if a.has_every_form and b.has_every_form and a.keys != b.keys:
        yield "their keys differ, though their degrees and first ten terms agree"
