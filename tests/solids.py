"""Solids from their published cells, with each site's neighbours as in the textbooks."""

from cifs import RUTILE, cif

THIRDS = ".33333 .66667"


def hexagonal(a, c):
    return a, a, c, 90, 90, 120


def rock_salt(side, one, other):
    return cif(side, "Fm-3m", f"{one} {one} 0 0 0", f"{other} {other} .5 .5 .5")


def perovskite(side, large, small, anion):
    sites = (large, ".5 .5 .5"), (small, "0 0 0"), (anion, ".5 0 0")
    return cif(side, "Pm-3m", *(f"{element} {element} {place}" for element, place in sites))


def cuprite(side, metal):
    return cif(side, "Pn-3m:1", f"{metal} {metal} .25 .25 .25", "O O 0 0 0")


SOLIDS = {
    "rutile": (RUTILE, {"Ti": 6, "O": 3}),
    "cuprite": (cuprite(4.27, "Cu"), {"Cu": 2, "O": 4}),
    "silver oxide": (cuprite(4.72, "Ag"), {"Ag": 2, "O": 4}),
    "galena": (rock_salt(5.936, "Pb", "S"), {"Pb": 6, "S": 6}),
    "potassium hydride": (rock_salt(5.704, "K", "H"), {"K": 6, "H": 6}),
    "titanium carbide": (rock_salt(4.328, "Ti", "C"), {"Ti": 6, "C": 6}),
    "lead zirconate": (perovskite(4.15, "Pb", "Zr", "O"), {"Pb": 12, "Zr": 6, "O": 6}),
    "caesium chloride": (cif(4.12, "Pm-3m", "Cs Cs 0 0 0", "Cl Cl .5 .5 .5"), {"Cs": 8, "Cl": 8}),
    "palladium oxide": (
        cif((3.04, 3.04, 5.33), "P42/mmc", "Pd Pd 0 .5 0", "O O 0 0 .25"),
        {"Pd": 4, "O": 4},
    ),
    "pyrite": (cif(5.418, "Pa-3", "Fe Fe 0 0 0", "S S .385 .385 .385"), {"Fe": 6, "S": 4}),
    "calcite": (
        cif(hexagonal(4.99, 17.06), "R-3c", "Ca Ca 0 0 0", "C C 0 0 .25", "O O .257 0 .25"),
        {"Ca": 6, "C": 3, "O": 3},
    ),
    "brucite": (
        cif(
            hexagonal(3.15, 4.77), "P-3m1", "Mg Mg 0 0 0", f"O O {THIRDS} .22", f"H H {THIRDS} .42"
        ),
        {"Mg": 6, "O": 4, "H": 1},
    ),
    "tenorite": (
        cif((4.684, 3.423, 5.129, 90, 99.54, 90), "C2/c", "Cu Cu .25 .25 0", "O O 0 .418 .25"),
        {"Cu": 4, "O": 4},
    ),
    "cinnabar": (
        cif(hexagonal(4.145, 9.496), "P3221", "Hg Hg .72 0 .66667", "S S .489 0 .16667"),
        {"Hg": 2, "S": 2},
    ),
    "gallium sulfide": (
        cif(hexagonal(3.587, 15.49), "P63/mmc", f"Ga Ga {THIRDS} .171", f"S S {THIRDS} .602"),
        {"Ga": 4, "S": 3},
    ),
    "magnesium silicide": (
        cif(6.35, "Fm-3m", "Si Si 0 0 0", "Mg Mg .25 .25 .25"),
        {"Si": 8, "Mg": 4},
    ),
    "aluminium": (cif(4.05, "Fm-3m", "Al Al 0 0 0"), {"Al": 12}),
    "lead": (cif(4.95, "Fm-3m", "Pb Pb 0 0 0"), {"Pb": 12}),
    "iron": (cif(2.867, "Im-3m", "Fe Fe 0 0 0"), {"Fe": 8}),
    "zinc": (cif(hexagonal(2.665, 4.947), "P63/mmc", f"Zn Zn {THIRDS} .25"), {"Zn": 12}),
    "polonium": (cif(3.35, "Pm-3m", "Po Po 0 0 0"), {"Po": 6}),
    "white tin": (cif((5.83, 5.83, 3.18), "I41/amd:1", "Sn Sn 0 0 0"), {"Sn": 6}),
    "grey tin": (cif(6.49, "Fd-3m:1", "Sn Sn 0 0 0"), {"Sn": 4}),
    "argon": (cif(5.26, "Fm-3m", "Ar Ar 0 0 0"), {"Ar": 12}),
    "chromium silicide": (
        cif(4.56, "Pm-3n", "Si Si 0 0 0", "Cr Cr .25 0 .5"),
        {"Si": 12, "Cr": 14},
    ),
    "Laves phase": (
        cif(7.03, "Fd-3m:1", "Mg Mg 0 0 0", "Cu Cu .625 .625 .625"),
        {"Mg": 16, "Cu": 12},
    ),
}


def degrees(net):
    """Each site's number of neighbours. All its copies must agree."""
    ends = [name for edge in net.edges for name in edge[:2]]
    pairs = {(label, ends.count(name)) for name, label in net.sites.items()}
    assert len(pairs) == len(dict(pairs)), pairs
    return dict(pairs)
