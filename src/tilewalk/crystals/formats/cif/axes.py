"""A CIF's coordinates. If they are Cartesian, choose their axes by the crystal that each gives."""

import re
from collections import Counter
from collections.abc import Callable
from math import dist, hypot
from operator import mul, sub

from tilewalk.core.errors import MapError
from tilewalk.core.vectors import cross
from tilewalk.crystals.bonds.contacts import contacts_of
from tilewalk.crystals.checks.refusals import InDoubt
from tilewalk.crystals.elements import radius
from tilewalk.crystals.formats.cif.block import Block
from tilewalk.crystals.geometry.lattice import Lattice
from tilewalk.crystals.geometry.operators import Operator, image
from tilewalk.crystals.net_data import NetData, Point, graph_of
from tilewalk.crystals.structure import Structure
from tilewalk.periodic.canonical.form import copies_by_class

# The dictionary has three spellings for the entries of each matrix, and for those of its vector.
_MATRIX = "{0}_tran_matrix_{1}{2}", "{0}_transf_matrix[{1}][{2}]", "{0}_transform_mat_{1}{2}"
_VECTOR = "{0}_tran_vector_{1}", "{0}_transf_vector[{1}]", "{0}_transform_vec_{1}"


Axes = dict[str, Callable[[Point], Point]]  # Each convention's map to fractional coordinates.

_OURS = "a along x and b in the xy plane"
STATE_THE_AXES = (
    "give their matrix as _atom_sites_Cartn_tran_matrix_11 and so on, or give fractional "
    "coordinates"
)
_CIF_CORE = "c along z and b in the yz plane"  # As in its _cell.orthogonal_matrix.
_ORDINARY, _SHORTER = 0.25, 0.1  # Excesses over the covalent radii, in ångströms.


def coordinates_of(block: Block, lattice: Lattice) -> tuple[list[str], Axes]:
    """The three tags, and the axes that their values may be on."""
    if block.count("_atom_site_fract_x"):
        return [f"_atom_site_fract_{axis}" for axis in "xyz"], {"": tuple}
    if not block.count("_atom_site_cartn_x"):
        raise MapError("this CIF has no coordinates (_atom_site_fract_x); it may be cut short")
    tags = [f"_atom_site_cartn_{axis}" for axis in "xyz"]
    if to_place := _transform(block, "_atom_sites_fract"):
        return tags, {"": lambda point: image(to_place, point)}
    if to_point := _transform(block, "_atom_sites_cartn"):
        *sides, origin = zip(*to_point, strict=True)
        given = Lattice(sides)
        return tags, {"": lambda point: given.position([*map(sub, point, origin)])}
    axes = block.text("_atom_sites_cartn_transform_axes").lower()
    has_matrix = block.text("_atom_sites_cartn_transform_mat", "_atom_sites_fract_transform_mat")
    if has_matrix or axes and not re.match(r"a (is )?(parallel to|along) x\b.*\bb\b.*plane", axes):
        raise MapError(f"this CIF has Cartesian coordinates on axes of its own; {STATE_THE_AXES}")
    turned = _with_c_along_z(lattice)
    if axes or max(map(dist, turned.sides, lattice.sides)) < 1e-3:
        return tags, {_OURS: lattice.position}
    return tags, {_OURS: lattice.position, _CIF_CORE: turned.position}


def _with_c_along_z(lattice: Lattice) -> Lattice:
    _, b, c = lattice.sides
    axes = (normal := cross(b, c)), cross(c, normal), c
    return Lattice([sum(map(mul, side, x)) / hypot(*x) for x in axes] for side in lattice.sides)


def _transform(block: Block, stem: str) -> Operator | None:
    for matrix, vector in zip(_MATRIX, _VECTOR, strict=True):
        if block.text(matrix.format(stem, 1, 1)):
            return tuple(
                (
                    *(block.number(matrix.format(stem, row, column)) for column in "123"),
                    block.number(tag) if block.text(tag := vector.format(stem, row)) else 0,
                )
                for row in "123"
            )
    return None


def on_sound_axes(
    every: dict[str, Structure], read: Callable[[Structure], list[NetData]]
) -> list[NetData]:
    """The nets from the axes that break no bonds. If two choices differ, a MapError."""
    if len(every) == 2:
        a, b = map(_Bonds, every.values())
        torn = zip(every.items(), (a.is_torn(b), b.is_torn(a)), strict=True)
        every = dict(item for item, is_torn in torn if not is_torn)
    sound, errors = {}, []
    for axes, structure in every.items():
        try:
            sound[axes] = read(structure)
        except InDoubt:
            raise
        except MapError as error:
            errors.append(error)
    if not sound:
        raise errors[0]
    first, *others = sound.values()
    if others and _classes(first) != _classes(others[0]):
        raise MapError(
            "this CIF does not say which axes its Cartesian coordinates are on, and it is one net "
            "with {} but another with {}; ".format(*sound)
            + STATE_THE_AXES
        )
    return first


class _Bonds:
    """How many bonds of ordinary length each pair of elements has, but for pairs of metals."""

    def __init__(self, structure: Structure) -> None:
        contacts = contacts_of(
            structure.lattice, structure.atoms, lambda a, b: radius(a) + radius(b) + _ORDINARY
        )
        self.least = min((each.excess for each in contacts), default=0)
        self.counts = Counter(
            frozenset([x.a.element, x.b.element]) for x in contacts if x.metals < 2
        )

    def is_torn(self, other: "_Bonds") -> bool:
        """Wrong axes break the bonds that cross the cell's faces, and make others by chance.

        So the other has more bonds, with none of a new kind and none that is shorter.
        """
        shared = sum([self.counts[pair] for pair in other.counts])
        is_plain = other.counts.keys() <= self.counts.keys() and other.least > self.least - _SHORTER
        return is_plain and other.counts.total() > shared


def _classes(nets: list[NetData]) -> list[dict[object, int | None]]:
    return [copies_by_class(graph_of(net).components()) for net in nets]
