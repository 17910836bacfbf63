"""Small crystals, written from their geometry, and the sequences that they must give."""

from itertools import product
from pathlib import Path

import gemmi
import numpy as np
import oracles

CAGES_FILE = Path(__file__).parent.parent / "docs" / "cages.cif"
NITRILE_FILE = CAGES_FILE.with_name("nitrile.cif")
FRAMEWORKS = Path(__file__).parent / "data" / "frameworks"
CAGES = CAGES_FILE.read_text()
# Those of the zeolite AST, in the Atlas of Zeolite Framework Types.
CAGES_TERMS = {"T1": [1, 4, 9, 19, 34, 48], "T2": [1, 4, 12, 18, 28, 52]}
DIA, PCU, HCB = [1, 4, 12, 24, 42, 64], [1, 6, 18, 38, 66, 102], [1, 3, 6, 9, 12, 15]


def cif(cell, group, *sites, more=""):
    """A site is a label, an element and coordinates, and may go on to an occupancy and a group."""
    numbers = [*cell, 90, 90, 90][:6] if isinstance(cell, tuple) else [cell] * 3 + [90] * 3
    tags = [f"length_{axis}" for axis in "abc"] + [f"angle_{a}" for a in ("alpha", "beta", "gamma")]
    columns = "label type_symbol fract_x fract_y fract_z occupancy disorder_group".split()
    lines = ["data_x", *(f"_cell_{tag} {n}" for tag, n in zip(tags, numbers, strict=True))]
    lines += [f"_symmetry_space_group_name_H-M '{group}'"] if group else []
    lines += [more, "loop_", *(f"_atom_site_{column}" for column in columns)]
    lines += [" ".join([*site.split(), *["1", "."][len(site.split()) - 5 :]]) for site in sites]
    return "\n".join(lines) + "\n"


def operators(*triplets):
    return "loop_\n_symmetry_equiv_pos_as_xyz\n" + "\n".join(triplets)


def cristobalite(*sites):
    return cif(7.4, "F d -3 m :1", *sites)


SILICON, OXYGEN = "Si1 Si 0 0 0", "O1 O 0.125 0.125 0.125"
DIAMOND = cif(3.567, "F d -3 m :1", "C1 C 0 0 0")
RUTILE = cif((4.594, 4.594, 2.959), "P 42/m n m", "Ti Ti 0 0 0", "O O 0.305 0.305 0")
GRAPHITE = cif((2.46, 2.46, 6.7, 90, 90, 120), "P 63/m m c", "A C 0 0 .25", "B C .3333 .6667 .25")
# Two diamond nets of zinc, whose links are cyanide.
CYANIDE_SITES = "Zn1 Zn 0 0 0", "Zn2 Zn .5 .5 .5", "C C .19 .19 .19", "N N .302 .302 .302"
CYANIDE = cif(5.92, "P -4 3 m", *CYANIDE_SITES)


def terms(net, vertex=None):
    return oracles.rings(net.edges, vertex or net.vertex, 6)


def rewritten(text, rng, repeats=(1, 1, 1), shake=0):
    """In P1, with a larger and sheared cell, another origin and order, and each atom moved.

    It moves by at most `shake` ångströms. gemmi expands the symmetry, and no code of ours.
    """
    structure = gemmi.make_small_structure_from_block(gemmi.cif.read_string(text).sole_block())
    old = np.array(structure.cell.orth.mat.tolist()).T
    sides = np.diag(repeats) @ old
    i, j = rng.sample(range(3), 2)
    sides[i] += sides[j]
    origin, sites = [rng.uniform(0, 9) for _ in range(3)], []
    for site, cell in product(structure.get_all_unit_cell_sites(), product(*map(range, repeats))):
        moved = [rng.uniform(-shake, shake) / 3**0.5 for _ in range(3)]
        point = np.add(site.fract.tolist(), cell) @ old + origin + moved
        sites.append((site.element.name, *(point @ np.linalg.inv(sides) % 1).round(7), site.occ))
    rng.shuffle(sites)
    return in_p1(sides, sites)


def in_p1(sides, sites):
    """A site is an element and fractional coordinates."""
    lengths = np.linalg.norm(sides, axis=1)
    units = np.divide(sides, lengths[:, None])
    angles = [np.degrees(np.arccos(units[k - 2] @ units[k - 1])) for k in range(3)]
    rows = (" ".join(map(str, [f"{site[0]}{n}", *site])) for n, site in enumerate(sites))
    return cif((*lengths, *angles), "P 1", *rows)
