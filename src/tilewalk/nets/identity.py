"""All that is found of which net a connected component is."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction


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
        vertex_symbols: One for each of the `sites`, such as "4.4.4.4.6(2).*". It is None for a
            degree over 6 or past a limit, and so is the whole if no site has one.
        space_group: The number of the group of its automorphisms, if it is stable and has rank 3.
        transitivity: How many kinds of vertex and of edge it has, if it is stable.
        entangled: For a crystal's layers, whether they are catenated. None if that is unknown.
        framework_key: For a crystal, a digest that another shares if it is the same compound. If
            it is None, `why_no_framework_key` says why.
        sentence: All this in words, as for a paper.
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
    vertex_symbols: tuple[str | None, ...] | None = None
    space_group: int | None = None
    transitivity: tuple[int, int] | None = None
    entangled: bool | None = None
    framework_key: str | None = None
    why_no_framework_key: str = field(default="", repr=False)
    sentence: str = field(default="", repr=False)


def compound_of(parts: Sequence[Identity]) -> object:
    """What two crystals share if they are one compound, or None if that is unknown.

    Interpenetration isomers have one key, and are not one compound.
    """
    if not parts or not parts[0].framework_key:
        return None
    copies = sum([part.copies or 0 for part in parts])
    return parts[0].framework_key, copies, any(part.entangled for part in parts)
