"""The bonds that a CIF lists, which are its net if its distances mean nothing, as in a template."""

import re
from collections.abc import Mapping, Sequence
from operator import add, sub

from tilewalk.core.errors import MapError
from tilewalk.crystals.formats.cif.block import Block, as_number
from tilewalk.crystals.formats.cif.symmetry import Symmetry
from tilewalk.crystals.geometry import groups
from tilewalk.crystals.geometry.neighbours import PositionIndex
from tilewalk.crystals.geometry.operators import image
from tilewalk.crystals.net_data import Point
from tilewalk.crystals.structure import Link
from tilewalk.output.text import printable
from tilewalk.periodic.graph import Lift

# By label: a site's position in the file, its copies, and the number of its first copy.
Sites = Mapping[str, tuple[Point, PositionIndex, int]]


_FIRST_LABEL = "_geom_bond_atom_site_label_1"
_LONGEST_BOND = 5  # Ångströms.


def is_template(block: Block) -> bool:
    """Whether the listed bonds are all too long to be chemical, as in a drawing of a net."""
    lengths = map(as_number, block.column("_geom_bond_distance"))
    return min(lengths, default=0) > _LONGEST_BOND and bool(block.count(_FIRST_LABEL))


def listed_bonds(block: Block, symmetry: Symmetry, sites: Sites) -> list[Link]:
    """Every copy of each listed bond. The list is empty if the file has none."""
    if not (count := block.count(_FIRST_LABEL)):
        return []
    groups.check_expansion(count, symmetry.operators)
    tags = [f"_geom_bond_{tag}_{n}" for n in "12" for tag in ("atom_site_label", "site_symmetry")]
    columns = [block.column(tag) or [""] * count for tag in tags]
    if any(len(column) != count for column in columns):
        raise MapError("the _geom_bond columns differ in length; put them in one loop")
    bonds: dict[Link, None] = {}
    for row in zip(*columns, strict=True):
        labels = [printable(label) for label in row[::2]]
        ends = [_position(*end, symmetry, sites) for end in zip(labels, row[1::2], strict=True)]
        bonds |= dict.fromkeys(copies_of_bond([*zip(labels, ends, strict=True)], symmetry, sites))
    return [*bonds]


def copies_of_bond(
    ends: Sequence[tuple[str, Point]], symmetry: Symmetry, sites: Sites
) -> list[Link]:
    """Each of its two ends is a site's label, and the position of one of that site's copies."""
    bonds: dict[Link, None] = {}
    for operator in symmetry.operators:
        (a, here), (b, there) = (_copy(sites[label], image(operator, x)) for label, x in ends)
        if (a, here) == (b, there):
            raise MapError(f"a listed bond joins {printable(ends[0][0][:30])} to itself")
        bonds[a, b, tuple(map(sub, there, here))] = None
    return [*bonds]


def _position(label: str, code: str, symmetry: Symmetry, sites: Sites) -> Point:
    """A code such as 2_565 is an operator's number, and then a shift with 5 added to each part."""
    found = re.fullmatch(r"(\d+)(?:[_ ](\d)(\d)(\d))?", code)
    if label not in sites:
        raise MapError(f"a listed bond has the site '{label[:30]}', which is not one of the atoms")
    if not code:
        return sites[label][0]
    if not found or found[1] not in symmetry.numbered:
        raise MapError(
            f"a listed bond has the code '{printable(code[:30])}', for no listed operator"
        )
    operator = symmetry.numbered[found[1]]
    shift = [int(digit or 5) - 5 for digit in found.groups()[1:]]
    return tuple(map(add, image(operator, sites[label][0]), shift))


def _copy(site: tuple[Point, PositionIndex, int], position: Sequence[float]) -> Lift[int]:
    if not (found := site[1].find(tuple(position))):
        raise MapError("a listed bond ends where no atom is")
    return site[2] + found[0], found[1]
