"""The nets that a CIF lists by the IUCr's topology dictionary, in its versions 0.9.1 to 0.9.7."""

import re
from dataclasses import dataclass
from math import hypot
from operator import add

from tilewalk.core.errors import MapError
from tilewalk.crystals.formats.cif.block import Block, number_in
from tilewalk.crystals.formats.cif.bonds import copies_of_bond
from tilewalk.crystals.formats.cif.symmetry import Symmetry
from tilewalk.crystals.geometry import groups
from tilewalk.crystals.geometry.lattice import FARTHEST, Lattice
from tilewalk.crystals.geometry.neighbours import orbit_of
from tilewalk.crystals.geometry.operators import image
from tilewalk.crystals.net_data import Edge, NetData, Point, check_edges, distinct_names, net_of
from tilewalk.crystals.structure import check_atoms, some
from tilewalk.output.text import Alarm, counted, printable

Row = dict[str, str]  # By the part of each tag that follows its category, in today's spelling.

_OLD_SPELLINGS = (
    (r"^site_symmetry_", ""),
    (r"^symop(?!_id)", "symop_id"),
    (r"^(node|atom)_label(?=_[12]$)", "node_id"),
    (r"^length$", "distance"),
)
_PLACING = re.compile(r"symop_id(_[12])?|translation(_[12])?(_[xyz])?")
# A cluster's centre can be defined in several ways, but a wrong operator is mostly far out.
_SLACK, _RELATIVE_SLACK = 0.1, 0.05  # Ångströms, and a share of a link's length.


@dataclass
class ListedNet:
    """One of a block's nets. Its `id` is empty if it is the only one."""

    name: str
    block: Block
    id: str = ""


def listed_nets(block: Block, is_only_block: bool) -> list[ListedNet]:
    ids = [*dict.fromkeys(block.column("_topol_node_net_id"))]
    if len(ids) < 2 or "" in ids:
        return [ListedNet(block.name, block)]
    labels = dict(
        zip(block.column("_topol_net_id"), block.column("_topol_net_label"), strict=False)
    )
    prefix = "" if is_only_block else f"{block.name}-"
    return [ListedNet(prefix + (labels.get(id) or f"Net_{id}"), block, id) for id in ids]


def net_of_links(listed: ListedNet, lattice: Lattice, symmetry: Symmetry) -> NetData:
    """Every copy of each link. Raises MapError if one has not the length that the file gives."""
    block, lengths = listed.block, [hypot(*side) for side in lattice.sides]
    nodes, links = _Nodes(block, symmetry), _rows(block, "_topol_link_")
    groups.check_expansion(len(links), symmetry.operators)
    sites, labels, positions, bonds = {}, list[str](), list[Point](), []
    for number, link in enumerate(links, 1):
        where = f"row {number} of the links (_topol_link)"
        ids = [nodes.id_of(link.get(f"node_id_{n}", ""), where) for n in "12"]
        if listed.id and listed.id not in (nets := {nodes.rows[id].get("net_id") for id in ids}):
            continue
        if listed.id and len(nets) > 1:
            raise MapError(f"{where} joins the nodes of two nets")
        for id in ids:
            if id not in sites:
                copies = orbit_of(own := nodes.position(id), symmetry.operators, lengths)
                sites[id] = own, copies, len(labels)
                labels += [nodes.label(id)] * len(copies.every)
                positions += copies.every
                check_atoms(len(labels))
        each = zip(ids, ("_1", "_2"), strict=True)
        ends = [_placed(sites[id][0], link, end, symmetry, where) for id, end in each]
        _check_length(lattice.distance(ends[0], ends[1]), link.get("distance", ""), where)
        bonds += copies_of_bond([*zip(ids, ends, strict=True)], symmetry, sites)
        check_edges(len(bonds))
    if not bonds:
        raise MapError("this net has no links (_topol_link); the file may be cut short")
    own_nodes = [id for id, row in nodes.rows.items() if listed.id in ("", row.get("net_id"))]
    unlinked = some(nodes.label(id) for id in own_nodes if id not in sites)
    if unlinked and block.last.startswith("_topol_link_"):
        raise MapError(f"no link (_topol_link) ends at {unlinked}, so the file may be cut short")
    names = distinct_names(labels)
    edges: list[Edge] = [(names[a], names[b], *shift) for a, b, shift in bonds]
    assumed = {
        "symmetry": (symmetry.source,),
        "links": (
            f"the file's own (_topol_link), between {counted(len(sites), 'node')}",
            *([Alarm(f"left out, as no link ends there: {unlinked}")] if unlinked else []),
        ),
    }
    points = dict(zip(names, map(lattice.point, positions), strict=True))
    by_name = dict(zip(names, labels, strict=True))
    return net_of(listed.name, edges, (), (lattice.sides, points), sites=by_name, assumed=assumed)


class _Nodes:
    """`rows` are by id, or else by label. A file with no list of nodes links its atoms."""

    def __init__(self, block: Block, symmetry: Symmetry) -> None:
        self._symmetry = symmetry
        self._sites = {row.get("label"): row for row in _rows(block, "_atom_site_")}
        rows = _rows(block, "_topol_node_") or _rows(block, "_topol_repres_node_")
        is_by_id = bool(block.tags("_topol_link_node_id"))
        if block.tags("_topol_link_atom_label") and not is_by_id or not (rows or is_by_id):
            rows = _rows(block, "_atom_site_")
        self.rows = {row.get("id" if is_by_id else "label", ""): row for row in rows}
        if len(self.rows) < len(rows):
            raise MapError("two of the nodes that the links may join have one label or id")
        self._atoms: dict[str, list[Row]] = {}
        for row in _rows(block, "_topol_atom_"):
            self._atoms.setdefault(row.get("node_id", ""), []).append(row)

    def id_of(self, text: str, where: str) -> str:
        if not text or text not in self.rows:
            raise MapError(
                f"{where} has the node '{printable(text[:30])}', which is not listed; the file may "
                "be cut short"
            )
        return text

    def _atoms_of(self, id: str) -> list[Row]:
        row = self.rows[id]
        return self._atoms.get(id) or [
            {"atom_label": row.get("atom_label") or row.get("label", "")}
        ]

    def label(self, id: str) -> str:
        first, *others = self._atoms_of(id)
        atom = "" if others else first.get("atom_label")
        return printable(self.rows[id].get("label") or atom or id)

    def position(self, id: str) -> Point:
        """Its own coordinates, or else the mean of its atoms'."""
        where, points = f"the node {self.label(id)[:30]}", []
        if self.rows[id].get("fract_x"):
            return _position(self.rows[id], where)
        for atom in self._atoms_of(id):
            if not (site := self._sites.get(atom.get("atom_label"))):
                raise MapError(f"{where} has no coordinates, and is not made of listed atoms")
            points.append(_placed(_position(site, where), atom, "", self._symmetry, where))
        return tuple([sum(axis) / len(points) for axis in zip(*points, strict=True)])


def _rows(block: Block, category: str) -> list[Row]:
    columns = {}
    for tag in block.tags(category):
        name = tag.removeprefix(category)
        for old, new in _OLD_SPELLINGS:
            name = re.sub(old, new, name)
        if category == "_atom_site_":
            if not name.startswith(("label", "fract_")):
                continue
        elif re.search("^sym(?!metry_mult)|transl", name) and not _PLACING.fullmatch(name):
            raise MapError(f"line {block.line(tag)}: we do not know the tag {printable(tag[:60])}")
        if values := block.column(tag):
            columns[name] = values
    if len({*map(len, columns.values())}) > 1:
        raise MapError(f"the {category[:-1]} columns differ in length; put them in one loop")
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _position(row: Row, where: str) -> Point:
    texts = [row.get(f"fract_{axis}", "") for axis in "xyz"]
    position = tuple([number_in(text, f"a coordinate of {where}") for text in texts])
    if max(map(abs, position)) > FARTHEST:
        raise MapError(f"{where} has a coordinate over {FARTHEST:,}")
    return position


def _placed(position: Point, row: Row, end: str, symmetry: Symmetry, where: str) -> Point:
    """After the row's operator and then its translation, for the link's `end` if it is a link."""
    if code := row.get(f"symop_id{end}"):
        if code not in symmetry.numbered:
            raise MapError(
                f"{where} has the operator '{printable(code[:30])}', which is not listed"
            )
        position = image(symmetry.numbered[code], position)
    parts = [row.get(f"translation{end}_{axis}") or "0" for axis in "xyz"]
    text = row.get(f"translation{end}") or " ".join(parts)
    if not (
        found := re.fullmatch(r"\[?\s*" + r"[\s,]+".join([r"([-+]?\d{1,3})"] * 3) + r"\s*\]?", text)
    ):
        raise MapError(f"{where} has '{printable(text[:30])}' for three whole numbers of cells")
    return tuple(map(add, position, map(int, found.groups())))


def _check_length(length: float, text: str, where: str) -> None:
    given = number_in(text, f"the distance in {where}") if text else length
    if abs(given - length) > max(_SLACK, _RELATIVE_SLACK * length):
        raise MapError(
            f"{where} gives its length as {given:g} Å, but its nodes are {length:.3f} Å apart; "
            "check its operators and translations"
        )
