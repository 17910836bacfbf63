"""Read the structures of a CIF. gemmi parses the text, and this module checks what it says."""

from __future__ import annotations

import re
from collections import Counter

from tilewalk.core.errors import LimitError, MapError
from tilewalk.nets.atoms.interpret import interpret
from tilewalk.nets.atoms.structure import Atom, Structure, check_atoms, some
from tilewalk.nets.geometry import groups
from tilewalk.nets.geometry.lattice import Lattice, wrapped
from tilewalk.nets.geometry.naming import copy_names
from tilewalk.nets.geometry.neighbours import Places
from tilewalk.nets.graph import Unreadable
from tilewalk.nets.reading.choosing import each_in_turn, named
from tilewalk.nets.reading.cif_block import Block
from tilewalk.nets.reading.cif_sites import check_formula, check_last_number, sites_of
from tilewalk.nets.reading.cif_symmetry import symmetry_of
from tilewalk.nets.reading.lines import without_markup
from tilewalk.report.text import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tilewalk.nets.atoms.rules import Rules
    from tilewalk.nets.reading.choosing import Entry

_MOST_CHARACTERS = 50_000_000
_SAME = 0.05  # Ångströms along each side, between two copies of a site that are one atom.


def cif_nets(
    text: str, unnamed: str, name: str | None, rules: Rules, next_net: Callable[[], object]
) -> list[Entry]:
    """A net for each block that has atoms. A file's only one is `unnamed`, unless asked for."""
    blocks = [block for block in _blocks(text) if block.has_prefix("_atom_site_")]
    if not blocks:
        raise MapError("this CIF lists no atoms (_atom_site_fract_x); it may be cut short")
    if len(blocks) == 1 and (name or "").lower() != blocks[0].name.lower() or not blocks[0].name:
        blocks[0].name = unnamed
    unended = None if text[-1].isspace() else blocks[-1]
    chosen = each_in_turn(named(blocks, name), next_net)
    return [_net(block, rules, block is unended) for block in chosen]


def _blocks(text: str) -> list[Block]:
    if len(text) > _MOST_CHARACTERS:
        raise LimitError(
            f"this CIF has {len(text):,} characters, and the limit is {_MOST_CHARACTERS:,}; "
            "delete its reflections, or split it"
        )
    lines = (
        without_markup(text).replace("\xa0", " ").encode("ascii", "backslashreplace").splitlines()
    )
    cif = groups.load_gemmi().cif
    try:
        return [*map(Block, cif.read_string(b"\n".join([*lines, b""]), check_level=0))]
    except (ValueError, RuntimeError) as error:
        where = re.sub(r"^\w+:(\d+):\S*", r"line \1:", str(error))
        raise MapError(
            f"{printable(where[:120])}. This is not a valid CIF; it may be cut short or damaged"
        ) from error


def _net(block: Block, rules: Rules, is_unended: bool) -> Entry:
    try:
        repeated = some(block.repeated)
        notes = (f"{repeated}: given twice, which does not affect the net",) if repeated else ()
        structure = _structure(block)
        if is_unended:
            check_last_number(block)
        return interpret(structure, block.name, rules, notes)
    except (MapError, LimitError) as error:
        return Unreadable(block.name, error)


def _structure(block: Block) -> Structure:
    if block.has_prefix("_topol_link"):
        raise MapError(
            "this CIF lists a net's links (_topol_link), which we do not read, and bonds from "
            "radii could be another net; export it for Systre, as a .cgd file"
        )
    lengths = [block.number(f"_cell_length_{axis}") for axis in "abc"]
    angles = [block.number(f"_cell_angle_{name}") for name in ("alpha", "beta", "gamma")]
    lattice = Lattice.of(lengths, angles)
    operators, symmetry = symmetry_of(block, lattice, angles)
    sites, atoms = [*sites_of(block, operators)], []
    rows = Counter(site.label for site in sites)
    for site, label in zip(sites, copy_names([site.label for site in sites], "_"), strict=True):
        copies = Places([_SAME / length for length in lengths])
        for operator in operators:
            if not copies.find(place := wrapped(groups.image(operator, site.place))[0]):
                copies.add(place)
                atoms.append(Atom(label, site.element, place, site.occupancy, site.group))
        check_atoms(len(atoms))
    structure = Structure(lattice, atoms)
    structure.assumed["symmetry"] = (symmetry,)
    if repeated := some(label for label, count in rows.items() if count > 1):
        structure.assumed["labels"] = (
            f"{repeated}: repeated, so later rows have _2, _3 and so on",
        )
    if block.last.startswith("_atom_site_") and "aniso" not in block.last and atoms:
        structure.last = atoms[-1].element
        check_formula(block, atoms)
    return structure
