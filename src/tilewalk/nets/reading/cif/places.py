"""The coordinates of a CIF's sites, which may be fractional or Cartesian."""

import re
from collections.abc import Callable
from operator import sub

from tilewalk.core.errors import MapError
from tilewalk.nets.geometry.lattice import Lattice
from tilewalk.nets.geometry.operators import Operator, image
from tilewalk.nets.net import Point
from tilewalk.nets.reading.cif.block import Block

# The dictionary has three spellings for the entries of each matrix, and for those of its vector.
_MATRIX = "{0}_tran_matrix_{1}{2}", "{0}_transf_matrix[{1}][{2}]", "{0}_transform_mat_{1}{2}"
_VECTOR = "{0}_tran_vector_{1}", "{0}_transf_vector[{1}]", "{0}_transform_vec_{1}"


def coordinates_of(
    block: Block, lattice: Lattice
) -> tuple[list[str], Callable[[Point], Point], str]:
    """The three tags, the function from their values to a place, and anything that was assumed."""
    if block.count("_atom_site_fract_x"):
        return [f"_atom_site_fract_{axis}" for axis in "xyz"], tuple, ""
    if not block.count("_atom_site_cartn_x"):
        raise MapError("this CIF has no coordinates (_atom_site_fract_x); it may be cut short")
    tags = [f"_atom_site_cartn_{axis}" for axis in "xyz"]
    if to_place := _transform(block, "_atom_sites_fract"):
        return tags, lambda point: image(to_place, point), ""
    if to_point := _transform(block, "_atom_sites_cartn"):
        *sides, origin = zip(*to_point, strict=True)
        given = Lattice(sides)
        return tags, lambda point: given.place([*map(sub, point, origin)]), ""
    axes = block.text("_atom_sites_cartn_transform_axes").lower()
    has_matrix = block.text("_atom_sites_cartn_transform_mat", "_atom_sites_fract_transform_mat")
    if has_matrix or axes and not re.match(r"a (is )?(parallel to|along) x\b.*\bb\b.*plane", axes):
        raise MapError(
            "this CIF has Cartesian coordinates on axes of its own; give their matrix as "
            "_atom_sites_Cartn_tran_matrix_11 and so on, or give fractional coordinates"
        )
    return tags, lattice.place, "Cartesian, with a along x and b in the xy plane"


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
