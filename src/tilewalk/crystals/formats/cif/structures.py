"""Read the structures of a CIF. The source parses the text, and this module checks what it says."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from math import hypot

from tilewalk.core.errors import LimitError, MapError, refuse_options
from tilewalk.crystals.formats.choosing import Entry, Request, Unreadable, named
from tilewalk.crystals.formats.cif.axes import coordinates_of, on_sound_axes
from tilewalk.crystals.formats.cif.block import Block, refuse_if_unclosed
from tilewalk.crystals.formats.cif.bonds import is_template, listed_bonds
from tilewalk.crystals.formats.cif.sites import check_formula, check_last_number, sites_of
from tilewalk.crystals.formats.cif.symmetry import Symmetry, symmetry_of
from tilewalk.crystals.formats.cif.topology import ListedNet, listed_nets, net_of_links
from tilewalk.crystals.formats.lines import without_markup
from tilewalk.crystals.geometry import source
from tilewalk.crystals.geometry.lattice import Lattice
from tilewalk.crystals.geometry.neighbours import SAME_ATOM, PositionIndex, orbit_of
from tilewalk.crystals.geometry.operators import Operator, image
from tilewalk.crystals.interpret import interpret
from tilewalk.crystals.net_data import distinct_names
from tilewalk.crystals.rules import Rules
from tilewalk.crystals.structure import Atom, Structure, check_atoms, some
from tilewalk.output.text import printable

_MOST_CHARACTERS = 50_000_000
_PIECE = re.compile(
    r"""(?ms)^;.*?^;|\#[^\n]*|'{3}.*?'{3}|"{3}.*?"{3}|'[^'\n]*'|"[^"\n]*"|_\S+|[^\s\[\]{}]+|."""
)
_STRAY_COMMA = re.compile(r"(?m)^(_citation\S+[ \t]+'.*'),(?=[ \t\r]*$)")  # As in RASPA's MOFs.
_VECTOR = re.compile(r"\[\s*+([-+]?\d++(?:\s++[-+]?\d++){2})\s*+\]")
_LINKS = "_topol_link_"
_MOST_TRIED = 500  # Atoms, whose images under the omitted operators are looked for.


def cif_nets(text: str, request: Request, rules: Rules) -> list[Entry]:
    """A net for each block that has atoms, or each that a block lists unless nodes are chosen.

    A file's only block takes the file's name.
    """
    has_nodes = request.options.nodes is not None
    wanted = ["_atom_site_"] if has_nodes else ["_atom_site_", _LINKS]
    blocks = [block for block in _blocks(text) if block.tags(*wanted)]
    if not blocks:
        raise MapError("this CIF lists no atoms (_atom_site_fract_x); it may be cut short")
    is_wanted = request.keeps_block_names or (request.name or "").lower() == blocks[0].name.lower()
    if not blocks[0].name or len(blocks) == 1 and not is_wanted:
        blocks[0].name = request.unnamed
    unended = None if text[-1].isspace() else blocks[-1]
    every = list[Block | ListedNet]()
    for block in blocks:
        is_listed = block.tags(_LINKS) and not has_nodes
        every += listed_nets(block, len(blocks) == 1) if is_listed else [block]
    entries = list[Entry]()
    for each in request.each_in_turn(named(every, request.name)):
        try:
            if isinstance(each, Block):
                entries += _nets(each, rules, each is unended)
            else:
                refuse_options("net that the CIF lists", vars(request.options))
                entries.append(net_of_links(each, *_cell(each.block)))
        except (MapError, LimitError) as error:
            entries.append(Unreadable(each.name, error))
    return entries


def _blocks(text: str) -> list[Block]:
    if len(text) > _MOST_CHARACTERS:
        raise LimitError(
            f"this CIF has {len(text):,} characters, and the limit is {_MOST_CHARACTERS:,}; "
            "delete its reflections, or split it"
        )
    is_version_2 = text.lstrip("\ufeff").startswith("#\\#CIF_2.0")
    plain = _STRAY_COMMA.sub(r"\1", without_markup(text).replace("\xa0", " "))
    lines = (
        (_as_version_1(plain) if is_version_2 else plain)
        .encode("ascii", "backslashreplace")
        .splitlines()
    )
    try:
        return [Block(*block) for block in source.SOURCE.blocks(b"\n".join([*lines, b""]))]
    except MapError:  # The playground's source has refusals of its own.
        refuse_if_unclosed(lines)
        raise
    except source.BadSyntax as error:
        refuse_if_unclosed(lines)
        if is_version_2:
            what = "This is CIF 2.0, which we read only in part; save it as CIF 1.1"
        else:
            is_last_loop = error.is_short and b"loop_" not in b"".join(lines[error.line :])
            is_cut = is_last_loop or error.line >= len(lines)
            what = "This is not a valid CIF" + ("; it may be cut short" if is_cut else "")
        where = f"line {error.line}: " * bool(error.line)
        raise MapError(f"{where}{printable(str(error)[:120])}. {what}") from error


def _as_version_1(text: str) -> str:
    """Make CIF 2 text parse as CIF 1, by replacing its lists, tables and triple quotes.

    A list of three integers, such as a link's translation, is kept, as in 0,-1,0.
    """
    pieces, depth = [], 0
    for piece in _PIECE.findall(_VECTOR.sub(_joined, text)):
        opens, closes = piece in ("[", "{"), piece in ("]", "}")
        is_new = opens or piece[:3] in ("'" * 3, '"' * 3)
        if depth or is_new:
            piece = "value" * (not depth) + "\n" * piece.count("\n")
        depth = max(0, depth + opens - closes)
        pieces.append(piece)
    return "".join(pieces)


def _joined(vector: re.Match[str]) -> str:
    return ",".join(vector[1].split()) + "\n" * vector[0].count("\n")


def _nets(block: Block, rules: Rules, is_unended: bool) -> Sequence[Entry]:
    repeated = some(block.repeated)
    notes = (f"{repeated}: given twice, which does not affect the net",) if repeated else ()
    read = partial(interpret, name=block.name, rules=rules, notes=notes)
    return on_sound_axes(_structures(block, is_unended), read)


def _cell(block: Block) -> tuple[Lattice, Symmetry]:
    lengths = [block.number(f"_cell_length_{axis}") for axis in "abc"]
    angles = [block.number(f"_cell_angle_{name}") for name in ("alpha", "beta", "gamma")]
    lattice = Lattice.of(lengths, angles)
    return lattice, symmetry_of(block, lattice, angles)


def _structures(block: Block, is_unended: bool) -> dict[str, Structure]:
    """The asymmetric unit expanded to the cell, for each possible choice of Cartesian axes."""
    lattice, symmetry = _cell(block)
    tags, every = coordinates_of(block, lattice)
    structures = {}
    for axes, to_place in every.items():
        sites, unplaced = sites_of(block, tags, to_place, symmetry.operators)
        if not sites:
            raise MapError("none of this CIF's atoms has a place")
        if is_unended:
            check_last_number(block, tags)
        structures[axes] = structure = _filled(block, lattice, symmetry, sites)
        assumed = {
            "coordinates": axes and f"Cartesian, with {axes}",
            "unplaced": unplaced
            and f"{some(unplaced)}: left out, for having no place or occupancy",
        }
        structure.assumed |= {topic: (text,) for topic, text in assumed.items() if text}
    return structures


def _filled(block: Block, lattice: Lattice, symmetry: Symmetry, sites: list[Atom]) -> Structure:
    lengths = [hypot(*side) for side in lattice.sides]
    atoms, by_label = list[Atom](), {}
    for site, label in zip(sites, distinct_names([site.label for site in sites], "_"), strict=True):
        copies = orbit_of(site.position, symmetry.operators, lengths)
        by_label[label] = site.position, copies, len(atoms)
        atoms += [Atom(label, site.element, x, site.occupancy, site.group) for x in copies.every]
        check_atoms(len(atoms))
    _check_omitted(atoms, symmetry.omitted, lengths)
    structure = Structure(lattice, atoms)
    structure.listed_bonds = partial(listed_bonds, block, symmetry, by_label)
    structure.is_template = is_template(block)
    repeated = some(label for label, n in Counter(site.label for site in sites).items() if n > 1)
    structure.assumed["symmetry"] = (symmetry.source,)
    if repeated:
        structure.assumed["labels"] = (
            f"{repeated}: repeated, so later rows have _2, _3 and so on",
        )
    if block.last.startswith("_atom_site_") and "aniso" not in block.last:
        blocks = [element for element, _ in groupby(site.element for site in sites)]
        structure.last = blocks[-1]
        structure.losable = frozenset(blocks if len({*blocks}) < len(blocks) else blocks[-1:])
        check_formula(block, atoms)
    return structure


def _check_omitted(atoms: list[Atom], omitted: list[Operator], lengths: list[float]) -> None:
    """A list with fewer operators than the symbol has is whole only if the others add no atom."""
    if not omitted:
        return
    positions = PositionIndex([2 * SAME_ATOM / length for length in lengths])
    for atom in atoms:
        positions.add(atom.position)
    for atom in atoms[:_MOST_TRIED]:
        if not all(positions.find(image(operator, atom.position)) for operator in omitted):
            raise MapError(
                "the file lists only some of its symbol's operators, and the others would add "
                f"copies of {atom.label}. List them all; or, if every atom is listed, make the "
                "symbol P 1"
            )
