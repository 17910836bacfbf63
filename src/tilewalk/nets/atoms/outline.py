"""A crystal's net while its vertices still have the names of atoms."""

from collections.abc import Container
from dataclasses import dataclass, field

from tilewalk.nets.analysis.part import Around, Part
from tilewalk.nets.net import Point


@dataclass(kw_only=True)
class Outline:
    """`used` are the atoms of its vertices and edges. The bonds among those `considered` made it.

    `atoms`, `guests` and `defects` are what the report says under those topics.
    """

    nodes: str
    net: Around
    parts: list[Part]
    labels: dict[str, str]
    places: dict[str, Point]
    used: set[str]
    considered: Container[str]
    atoms: list[str]
    guests: list[str]
    defects: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
