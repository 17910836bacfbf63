"""What the two kinds of reading share: that of atoms, and that of building units."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from tilewalk.core.progress import Meter
from tilewalk.crystals.bonds.contacts import Contact
from tilewalk.crystals.net_data import Point
from tilewalk.crystals.solid import Solid
from tilewalk.output.text import counted, listed
from tilewalk.periodic.canonical.form import copies_by_class, isomorphism_classes
from tilewalk.periodic.graph import Component, Lift, PeriodicGraph
from tilewalk.periodic.names import NameIndex

_SHAPES = ("molecules", "rods", "layers")


@dataclass(kw_only=True)
class Outline:
    """`used` are the atoms of its vertices and edges. The bonds among those `considered` made it.

    `vertices`, `between` and `links` are as in a `Crystal`. `atoms`, `guests` and `defects` are
    what the report says under those topics.
    """

    nodes: str
    net: PeriodicGraph[str]
    components: list[Component[str]]
    labels: dict[str, str]
    positions: dict[str, Point]
    vertices: dict[str, list[Lift[str]]]
    between: dict[str, str]
    links: PeriodicGraph[str]
    used: set[str]
    considered: Container[str]
    atoms: list[str]
    guests: list[str]
    defects: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class AtomNet(Protocol):
    """A net whose vertices still have the names of atoms."""

    @property
    def net(self) -> PeriodicGraph[str]: ...

    @property
    def components(self) -> Sequence[Component[str]]: ...

    def atoms_of(self, names: Iterable[str]) -> list[str]:
        """The atoms that these vertices stand for."""


class Reading(ABC):
    """One way from a solid to its nets. `nodes` is "units", "branches" or "points"."""

    def __init__(self, solid: Solid) -> None:
        self.solid = solid

    @property
    def doubts(self) -> list[Contact]:
        """The pairs of atoms, other than bonds, about which its bias decided."""
        return []

    @property
    def has_rods(self) -> bool:
        return False

    @abstractmethod
    def graph(self, nodes: str) -> AtomNet: ...

    @abstractmethod
    def with_partial(self, nodes: str) -> AtomNet | None:
        """The graph if every partial atom counts. None if there is no such atom."""

    @abstractmethod
    def check_spacing(self) -> None:
        """Raises MapError for atoms that stand too close, or too far apart, for any net."""

    @abstractmethod
    def outline(self, nodes: str) -> Outline:
        """Raises MapError if there is no net, or if missing atoms could change it."""


def changes(one: AtomNet, other: AtomNet) -> set[str]:
    """The vertices at which two graphs differ."""
    names = one.net.keys() | other.net.keys()
    return {a for a in names if {*one.net.get(a, ())} != {*other.net.get(a, ())}}


def differ(one: AtomNet, other: AtomNet) -> bool:
    """Whether the nets differ up to isomorphism, or in how many interpenetrate."""
    if one is other or not changes(one, other):
        return False
    return copies_by_class(one.components) != copies_by_class(other.components)


def described(graph: AtomNet) -> str:
    """A net by its name, or else by its degrees and key, as in "2-fold pcu" or "sql layers"."""
    texts, meter = [], Meter()
    for kind in isomorphism_classes([x for x in graph.components if x.rank], meter).values():
        component = kind.components[0]
        fold = f"{kind.copies}-fold " if kind.copies and kind.copies > 1 else ""
        shape = _SHAPES[component.rank] if component.rank < 3 else ""
        if names := NameIndex().names(component, meter, kind.key) if kind.key else ():
            texts.append(f"{fold}{names[0]} {shape}".strip())
        else:
            degrees = ",".join(map(str, sorted({*map(len, component.graph.values())})))
            key = f" ({kind.key})" if kind.key else ""
            text = f"unnamed {fold}{degrees}-connected {shape or 'net'}{key}"
            texts.append(text if shape else f"an {text}")
    if not texts:
        edges = sum(map(len, graph.net.values())) // 2
        return f"only molecules, with {counted(edges, 'edge')} in the cell" if edges else "no net"
    return listed([*dict.fromkeys(texts)])
