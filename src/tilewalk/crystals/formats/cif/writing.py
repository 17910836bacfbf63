"""Write a net as a CIF: as atoms and bonds for a viewer, and by the topology dictionary."""

import re
from collections.abc import Iterable, Mapping, Sequence
from math import acos, degrees, dist, hypot
from operator import add, mul
from statistics import median

from tilewalk.core.vectors import (
    Matrix,
    Vector,
    across,
    cross,
    identity,
    inverse,
    opposite,
    reduced_basis,
    times,
)
from tilewalk.crystals.crystal import crystal_of
from tilewalk.crystals.elements import is_metal
from tilewalk.crystals.geometry.lattice import Lattice, wrapped
from tilewalk.crystals.net_data import NetData, Point, graph_of

_BOND = 1.5  # Ångströms. A net that is no crystal's is written as carbon, with bonds like these.
_LAYERS_APART = 10.0  # Ångströms, at least.
_LONGEST_NAME = 70  # CIF 1.1 allows a block's name 75 characters.
_LONGEST_CODED = 4  # Cells. A bond's symmetry code has one digit for each part of its shift.


def cif(net: NetData, name: str) -> str:
    """One block, in P1. The links come first, so that a file that is cut short is refused."""
    old, points = _embedding(net)
    basis = _basis(old, is_crystals=bool(net.assumed))
    lattice, to_new = Lattice(map(old.point, basis)), inverse(basis)
    positions = {vertex: wrapped(lattice.position(point)) for vertex, point in points.items()}
    numbers = {vertex: n for n, vertex in enumerate(net.vertices, 1)}
    elements = {vertex: _element(net, vertex) for vertex in net.vertices}
    labels = {vertex: f"{elements[vertex]}{n}" for vertex, n in numbers.items()}
    places = {vertex: [f"{x:.6f}" for x in positions[vertex][0]] for vertex in net.vertices}
    links, bonds, lengths = [], [], []
    for a, b, *given in net.edges:
        (near, here), (far, there) = positions[a], positions[b]
        shift = across(here, times([*given, 0][:3], to_new), there)
        lengths.append(length := lattice.distance(near, far, shift))
        links.append((len(lengths), numbers[a], numbers[b], 1, *shift, f"{length:.4f}", "gl"))
        if max(map(abs, shift)) <= _LONGEST_CODED:
            code = "1_" + "".join(str(5 + x) for x in shift) if any(shift) else "."
            bonds.append((labels[a], labels[b], f"{length:.4f}", code))
    span = " to ".join(dict.fromkeys(f"{x:.2f}" for x in (min(lengths), max(lengths))))
    lines = [
        f"data_{block_name(name)}",
        "# Each atom stands for a vertex of the net. If your viewer finds bonds by distance,",
        f"# the edges are {span} angstroms long.",
        "_audit_creation_method tilewalk",
        *_cell(lattice.sides),
        "_space_group_name_H-M_alt 'P 1'",
        "_space_group_IT_number 1",
        *_loop("_space_group_symop_", "id operation_xyz", [(1, "x,y,z")]),
        *_loop("_topol_net.", "id label", [(1, _quoted(net.name))]),
        *_loop(
            "_topol_link.",
            "id node_id_1 node_id_2 symop_id_2 translation_2_x translation_2_y translation_2_z "
            "distance type",
            links,
        ),
        *_loop(
            "_topol_node.",
            "id net_id label fract_x fract_y fract_z",
            ((n, 1, _quoted(vertex), *places[vertex]) for vertex, n in numbers.items()),
        ),
        *_loop(
            "_topol_atom.",
            "id node_id atom_label element_symbol",
            ((n, n, labels[vertex], elements[vertex]) for vertex, n in numbers.items()),
        ),
        *_loop(
            "_atom_site_",
            "label type_symbol fract_x fract_y fract_z occupancy",
            ((labels[vertex], elements[vertex], *places[vertex], 1) for vertex in numbers),
        ),
        *_loop(
            "_geom_bond_", "atom_site_label_1 atom_site_label_2 distance site_symmetry_2", bonds
        ),
    ]
    return "\n".join(lines) + "\n"


def block_name(name: str) -> str:
    return re.sub(r"[^!-~]", "_", name)[:_LONGEST_NAME] or "net"


def _embedding(net: NetData) -> tuple[Lattice, Mapping[str, Point]]:
    """A cell in space, and each vertex's point. A plane net becomes a layer."""
    if net.geometry:
        sides, points = net.geometry
    else:
        from tilewalk.crystals.geometry.layout import laid_out

        sides, points = laid_out(graph_of(net))
    if not net.assumed:  # Its lengths are in no unit.
        own = Lattice(sides)
        ends = ((points[a], map(add, points[b], own.point(shift))) for a, b, *shift in net.edges)
        scale = _BOND / (median(dist(near, [*far]) for near, far in ends) or 1)
        sides = [tuple([scale * x for x in side]) for side in sides]
        points = {vertex: tuple([scale * x for x in point]) for vertex, point in points.items()}
    if net.dimension == 2:
        apart = max(_LAYERS_APART, *(2 * hypot(*side) for side in sides))
        sides = [*((*side, 0) for side in sides), (0, 0, apart)]
        points = {vertex: (*point, apart / 2) for vertex, point in points.items()}
    return Lattice(sides), points


def _basis(lattice: Lattice, is_crystals: bool) -> Matrix:
    """A crystal keeps its cell, and any other gets a reduced one.

    A CIF's axes are right-handed. Others are reversed, or the net would become its mirror image.
    """

    def inner(u: Vector, w: Vector) -> float:
        return float(sum(map(mul, lattice.point(u), lattice.point(w))))

    rows = identity(3) if is_crystals else reduced_basis(identity(3), inner, 1e-6)
    a, b, c = map(lattice.point, rows)
    return rows if sum(map(mul, cross(a, b), c)) > 0 else tuple(map(opposite, rows))


def _element(net: NetData, vertex: str) -> str:
    """A vertex's metal if it has one, or its only element, or else carbon."""
    crystal = crystal_of(net)
    own = (
        {crystal.atoms[atom].element for atom, _ in crystal.vertices[vertex]} if crystal else {"C"}
    )
    return min(filter(is_metal, own), default="C" if len(own) > 1 else min(own))


def _cell(sides: Sequence[Point]) -> Iterable[str]:
    lengths = [hypot(*side) for side in sides]
    for axis, length in zip("abc", lengths, strict=True):
        yield f"_cell_length_{axis} {length:.5f}"
    for k, angle in enumerate(("alpha", "beta", "gamma")):
        cosine = sum(map(mul, sides[k - 2], sides[k - 1])) / lengths[k - 2] / lengths[k - 1]
        yield f"_cell_angle_{angle} {degrees(acos(cosine)):.5f}"


def _loop(category: str, names: str, rows: Iterable[Iterable[object]]) -> list[str]:
    """Nothing, if there are no rows, as a loop must have one."""
    lines = [" ".join(map(str, row)) for row in rows]
    return lines and ["", "loop_", *(category + name for name in names.split()), *lines]


def _quoted(text: str) -> str:
    """A quote mark ends a value only if a space follows it, and this has no spaces."""
    plain = text.encode("ascii", "backslashreplace").decode()
    return "'{}'".format(re.sub(r"[^!-~]", "_", plain)[:_LONGEST_NAME])
