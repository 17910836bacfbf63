"""Read SHELX's .res files, as its manual defines them. AIRSS packs many structures into one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import isfinite

from tilewalk.core.errors import MapError
from tilewalk.crystals.elements import element_named
from tilewalk.crystals.formats.cif.symmetry import checked_group, parsed
from tilewalk.crystals.formats.lines import without_markup
from tilewalk.crystals.geometry import groups
from tilewalk.crystals.geometry.lattice import Lattice
from tilewalk.crystals.geometry.neighbours import orbit_of
from tilewalk.crystals.geometry.operators import Operator, product
from tilewalk.crystals.net_data import distinct_names
from tilewalk.crystals.structure import Atom, Group, Structure, check_atoms
from tilewalk.output.text import counted, printable

Instruction = tuple[int, list[str]]  # A line's number, and its words.

# The instructions that say nothing about where the atoms are. Any other word is an atom's name.
_IGNORED = frozenset(
    "ABIN ACTA AFIX ANIS ANSC ANSR BASF BEDE BIND BLOC BOND BUMP CGLS CHIV CONF CONN DAMP DANG "
    "DEFS DELU DFIX DISP EADP EQIV ESEL EXTI EXYZ FLAT FMAP FREE GRID HFIX HOPE HTAB ISOR L.S. "
    "LAUE LIST LONE MERG MOLE MORE MPLA NCSY NEUT OMIT PATT PLAN PRIG RESI RIGU RTAB SADI SAME "
    "SHEL SIMU SIZE SPEC STIR SUMP SWAT TEMP TIME TITL TREF TWIN TWST UNIT WGHT WIGL WPDB XNPD "
    "ZERR".split()
)
_A, _B, _C = "x,y+1/2,z+1/2", "x+1/2,y,z+1/2", "x+1/2,y+1/2,z"
_R = ["x+2/3,y+1/3,z+1/3", "x+1/3,y+2/3,z+2/3"]
_CENTRINGS = {1: [], 2: ["x+1/2,y+1/2,z+1/2"], 3: _R, 4: [_A, _B, _C], 5: [_A], 6: [_B], 7: [_C]}
_FIXED_AT_ONE = 11.0


def frames_of(text: str) -> Iterator[list[Instruction]]:
    """Each structure's instructions, up to its HKLF or END. Peaks and reflections follow those."""
    frame: list[Instruction] = []
    is_over = is_continued = False
    for number, line in enumerate(without_markup(text).splitlines(), 1):
        if not (words := line.partition("!")[0].split()):
            continue
        if is_continued:
            frame[-1][1][-1:] = words
        elif (word := words[0][:4].upper()) in ("TITL", "CELL") and is_over:
            frame, is_over = [(number, words)], False
        elif is_over or word == "REM" or line[0].isspace() and frame and not text[0].isspace():
            continue
        elif word in ("END", "HKLF"):
            is_over = True
            yield [*frame, (number, ["END"])]
        else:
            frame.append((number, words))
        is_continued = words[-1] == "=" and not is_over and frame[-1][1][0].upper() != "TITL"
    if frame and not is_over:
        yield frame


@dataclass
class _Header:
    """With no LATT, the lattice is primitive and has a centre of symmetry."""

    cell: list[float] = field(default_factory=list)
    lattice_type: int = 1
    triplets: list[str] = field(default_factory=lambda: ["x,y,z"])
    elements: list[str] = field(default_factory=list)
    variables: list[float] = field(default_factory=list)

    def value(self, coded: float) -> float:
        """10 m + p is p if m is 0 or ±1, and else p times the mth free variable, or that less 1."""
        m = round(coded / 10)
        if abs(m) < 2:
            return coded - 10 * m
        return (coded - 10 * m) * (self.variables[abs(m) - 1] - (m < 0))

    def operators(self) -> list[Operator]:
        centre = parsed(["x,y,z", "-x,-y,-z"][: 1 + (self.lattice_type > 0)])
        shifts = parsed(["x,y,z", *_CENTRINGS[abs(self.lattice_type)]])
        listed = parsed(self.triplets)
        return checked_group(
            [product(t, product(c, x)) for t in shifts for c in centre for x in listed]
        )


def structure_of(frame: list[Instruction]) -> Structure:
    header, sites = _sites(frame)
    if not header.cell or not sites:
        raise MapError(f"this structure has no {'atoms' if header.cell else 'CELL line'}")
    if frame[-1][1] != ["END"]:
        raise MapError("this structure has no END or HKLF line, so the file may be cut short")
    lattice, operators = Lattice.of(header.cell[:3], header.cell[3:]), header.operators()
    if not groups.keeps_lengths(operators, lattice):
        raise MapError("the CELL does not fit the symmetry of the LATT and SYMM lines")
    groups.check_expansion(len(sites), operators)
    atoms: list[Atom] = []
    for site, label in zip(sites, distinct_names([site.label for site in sites], "_"), strict=True):
        positions = orbit_of(site.position, operators, header.cell[:3]).every
        # On a special position, SHELX divides the occupancy by the order of the site's symmetry.
        occupancy = min(1, round(site.occupancy * len(operators) / len(positions), 3))
        atoms += [Atom(label, site.element, at, occupancy, site.group) for at in positions]
        check_atoms(len(atoms))
    source = f"{counted(len(operators), 'operator')}, by LATT {header.lattice_type} and any SYMM"
    return Structure(lattice, atoms, assumed={"symmetry": (source,)})


def _sites(frame: list[Instruction]) -> tuple[_Header, list[Atom]]:
    header, sites = _Header(), []
    part, part_share, is_fragment = 0, None, False
    for number, (name, *words) in frame:
        word = name.upper().partition("_")[0][:4]
        is_fragment = word == "FRAG" or is_fragment and word != "FEND"
        if is_fragment or word in _IGNORED or word in ("FEND", "END"):
            continue
        try:
            if word == "SYMM":
                header.triplets.append("".join(words))
            elif word == "SFAC":  # Its long form has one element, and then numbers.
                header.elements += [each for each in words if each.lstrip("$")[:1].isalpha()]
            elif not all(map(isfinite, numbers := [*map(float, words)])):
                raise ValueError
            elif word == "CELL" and len(numbers) == 7 and not header.cell:
                header.cell = numbers[1:]
            elif word == "LATT" and abs(numbers[0]) in _CENTRINGS:
                header.lattice_type = int(numbers[0])
            elif word == "FVAR":
                header.variables += numbers
            elif word == "PART":
                part, part_share = int(numbers[0]), [*numbers[1:], None][0]
            elif word in ("CELL", "LATT", "MOVE") or re.fullmatch(r"Q\d+", word):
                raise ValueError
            else:
                sites.append(_site(name, numbers, header, part, part_share))
        except (ValueError, IndexError) as error:
            line = printable(" ".join([name, *words])[:50])
            raise MapError(
                f"line {number}: '{line}' is no atom or instruction that we can read"
            ) from error
    return header, sites


def _site(name: str, numbers: list[float], header: _Header, part: int, share: float | None) -> Atom:
    """Raises ValueError or IndexError if it lacks a number, an element or a free variable."""
    kind, x, y, z, own = [*numbers, _FIXED_AT_ONE][:5]
    element = element_named(re.split("[^A-Za-z]", header.elements[int(kind) - 1].lstrip("$"))[0])
    if kind < 1 or kind % 1 or not element:
        raise ValueError
    occupancy = max(0, header.value(own if share in (None, _FIXED_AT_ONE) else share or 0))
    group = Group("", str(part), part == 1) if part > 0 else None
    return Atom(printable(name), element, tuple(map(header.value, (x, y, z))), occupancy, group)
