"""The sites of a CIF's asymmetric unit, and their elements."""

import re
from collections.abc import Callable, Container, Sequence

from tilewalk.core.errors import MapError
from tilewalk.crystals.elements import element_named
from tilewalk.crystals.formats.cif.block import Block, number_in
from tilewalk.crystals.geometry import groups
from tilewalk.crystals.geometry.lattice import FARTHEST
from tilewalk.crystals.geometry.operators import Operator
from tilewalk.crystals.net_data import Point
from tilewalk.crystals.structure import Atom, Group, check_atoms
from tilewalk.output.text import printable

_COLUMNS = ("label", "type_symbol", "occupancy", "disorder_assembly", "disorder_group", "calc_flag")
_WATER = re.compile(r"wat|oh2?(?![a-z])|ow|o-h|h2o", re.IGNORECASE)
_MOST_OCCUPIED = 3  # An occupancy over 1 is often used to stand for unseen hydrogen atoms.
_LEAST_OCCUPIED = -0.1  # The refinement of an empty site can end a little below 0.
_MISMATCH = 0.05  # The relative tolerance between an element's share and the formula's.


def sites_of(
    block: Block,
    tags: Sequence[str],
    to_place: Callable[[Point], Point],
    operators: Sequence[Operator],
) -> tuple[list[Atom], list[str]]:
    """An atom for each row, and the labels of the rows that have no coordinates.

    `tags` are those of the coordinates. Dummy rows are skipped.
    """
    check_atoms(count := block.count(tags[0]))
    groups.check_expansion(count, operators)
    names = [*(f"_atom_site_{tag}" for tag in _COLUMNS), *tags]
    columns = [block.column(name) or [""] * count for name in names]
    if any(len(column) != count for column in columns):
        raise MapError("the _atom_site columns differ in length; put them in one loop")
    formula, disorder = _formula(block), _groups(*columns[3:5])
    sites, unplaced = [], []
    for row, (label, symbol, share, assembly, code, flag, *texts) in enumerate(
        zip(*columns, strict=True)
    ):
        if flag.lower() == "dum":
            continue
        label = printable(label or symbol)
        site = f"the site {label[:30] or 'with no label'} (row {row + 1} of the atoms)"
        occupancy = number_in(share or "1", f"the occupancy of {site}")
        if not any(texts) and (occupancy <= 0 or not share and block.count("_atom_site_occupancy")):
            unplaced.append(label)
            continue
        position = to_place(tuple([number_in(text, f"a coordinate of {site}") for text in texts]))
        if max(map(abs, position)) > FARTHEST or not _LEAST_OCCUPIED <= occupancy <= _MOST_OCCUPIED:
            raise MapError(f"{site} has a coordinate over {FARTHEST:,}, or an impossible occupancy")
        element, group = _element(symbol, label, formula, site), disorder.get((assembly, code))
        sites.append(Atom(label, element, position, min(1, max(0, occupancy)), group))
    return sites, unplaced


def _groups(assemblies: list[str], codes: list[str]) -> dict[tuple[str, str], Group]:
    """The disorder groups. A negative code means disorder about a special position."""
    pairs = {(a, code) for a, code in zip(assemblies, codes, strict=True) if code[:1] not in "-0"}
    every: dict[str, list[str]] = {}
    for assembly, code in sorted(pairs, key=lambda pair: (len(pair[1]), pair[1])):
        every.setdefault(assembly, []).append(code)
    return {
        (assembly, code): Group(
            assembly, code, code in ("1", "A", "a") or code == own[0] != own[-1]
        )
        for assembly, own in every.items()
        for code in own
    }


def _element(symbol: str, label: str, formula: Container[str], site: str) -> str:
    """A label such as CA1 could be carbon or calcium, and then the formula must tell."""
    text = symbol or label
    letters = re.split("[^A-Za-z]", text)[0]
    if symbol and (element := element_named(letters)):
        return element
    if _WATER.match(text):
        return "O"
    one, two = element_named(letters[:1]), element_named(letters[:2])
    options = {two or one} if letters[1:2].islower() else {one, two}
    options = {each for each in options if each and (each in formula or not formula or each == "H")}
    if len(options) != 1:
        raise MapError(
            f"the element of {site} is not clear from '{printable(text[:30])}'; give its symbol "
            "in the column _atom_site_type_symbol"
        )
    return str(options.pop())


def _formula(block: Block) -> dict[str, float]:
    """Each element's amount in the file's formula. It is empty if we can read none."""
    amounts: dict[str, float] = {}
    for term in re.findall(r"[^\s()]+", block.text("_chemical_formula_sum")):
        found = re.fullmatch(r"([A-Z][a-z]?)(\d*\.?\d+)?", term)
        if not found or not (element := element_named(found[1])):
            return {}
        amounts[element] = amounts.get(element, 0) + float(found[2] or 1)
    return amounts


def check_formula(block: Block, atoms: Sequence[Atom]) -> None:
    """If the atoms end the file, the formula can show that some of their rows are lost.

    Some programs weigh the atoms by occupancy for the formula, and some do not.
    """
    formula = {element: n for element, n in _formula(block).items() if element != "H" and n}
    if not formula:
        return
    for weighs in (False, True):
        ratios = dict.fromkeys(formula, 0.0)
        for atom in (atom for atom in atoms if atom.element in formula):
            ratios[atom.element] += (atom.occupancy if weighs else 1) / formula[atom.element]
        if min(ratios.values()) >= (1 - _MISMATCH) * max(ratios.values()):
            return
    raise MapError(
        f"line {block.line('_chemical_formula_sum')}: the formula has more "
        f"{min(ratios, key=ratios.__getitem__)} than the atoms do, so the file may be cut "
        "short. If atoms were left out on purpose, delete _chemical_formula_sum"
    )


def check_last_number(block: Block, tags: Sequence[str]) -> None:
    """Refuse a file that ends in the middle of its last coordinate."""
    *others, last = [len(text.partition(".")[2]) for tag in tags for text in block.column(tag)]
    if block.last == tags[-1] and last < min(others):
        raise MapError(
            "the last coordinate has fewer decimals than any other, so the file may be cut short; "
            "if it is whole, end it with a new line"
        )
