"""What we need to know of the elements."""

from functools import cache

from tilewalk.crystals.geometry import source

# The usual T atoms, at the centres of a zeolite's tetrahedra.
FORMERS = frozenset("Be B Al Si P Ga Ge As".split())
# These sit in a framework's pores, at no definite number of neighbours.
ALKALI = frozenset("Na K Rb Cs".split())
COUNTER_IONS = ALKALI | {"Ca", "Sr", "Ba"}
IONIC = COUNTER_IONS | {"Li", "Be", "Mg"}  # In a compound, these form no bonds to other metals.
_UNIVALENT = frozenset("Li Na K Rb Cs Cu Ag Au Hg Ga In Tl".split())
_NON_METALS = "Si Ge B Sb Te As P H C Se S Xe I Br Kr N Cl O F".split()
NOBLE = frozenset("He Ne Ar Kr Xe Rn".split())

# Half the distance between neighbours in the close-packed element, in ångströms.
_PACKED = """
He 1.7 Ne 1.58 Ar 1.88 Kr 2 Xe 2.17 Li 1.56 Be 1.13 Na 1.91 Mg 1.6 Al 1.43 K 2.38 Ca 1.97 Sc 1.64
Ti 1.46 V 1.35 Cr 1.28 Mn 1.3 Fe 1.27 Co 1.25 Ni 1.25 Cu 1.28 Zn 1.39 Ga 1.41 Rb 2.55 Sr 2.15
Y 1.8 Zr 1.6 Nb 1.47 Mo 1.4 Tc 1.36 Ru 1.34 Rh 1.35 Pd 1.38 Ag 1.45 Cd 1.57 In 1.66 Sn 1.62
Cs 2.73 Ba 2.24 La 1.88 Ce 1.82 Pr 1.83 Nd 1.82 Pm 1.81 Sm 1.8 Eu 2.04 Gd 1.8 Tb 1.78 Dy 1.77
Ho 1.77 Er 1.76 Tm 1.75 Yb 1.94 Lu 1.73 Hf 1.58 Ta 1.47 W 1.41 Re 1.38 Os 1.35 Ir 1.36 Pt 1.39
Au 1.44 Hg 1.57 Tl 1.72 Pb 1.75 Bi 1.7 Po 1.76 Ac 1.88 Th 1.8 Pa 1.63 U 1.56 Np 1.55 Pu 1.6 Am 1.73
""".split()
_METALLIC_RADII = dict(zip(_PACKED[::2], map(float, _PACKED[1::2]), strict=True))


@cache
def element_named(symbol: str) -> str | None:
    """The element's usual symbol, from one in any case. Deuterium counts as hydrogen."""
    if not (symbol.isascii() and symbol.isalpha() and len(symbol) < 3):
        return None
    symbol = "H" if symbol in ("D", "d") else symbol.capitalize()
    return symbol if source.SOURCE.element(symbol) else None


@cache
def _facts(element: str) -> tuple[float, bool]:
    facts = source.SOURCE.element(element)
    assert facts, "every atom's element comes from element_named"
    return facts


@cache
def radius(element: str) -> float:
    """The covalent radius in ångströms, from Cordero and others (2008), as gemmi has it."""
    return _facts(element)[0]


@cache
def is_metal(element: str) -> bool:
    """Germanium and antimony bond as silicon and arsenic do, so they count as non-metals."""
    return _facts(element)[1] and element not in ("Ge", "Sb")


@cache
def electronegativity(element: str) -> int:
    """A non-metal's rank in the order of Pauling's scale. It is 0 for any other element."""
    return _NON_METALS.index(element) + 1 if element in _NON_METALS else 0


def least_charge(element: str) -> int:
    """The least that a cation of this element has in an ordinary oxide or halide."""
    return {"Al": 3, "Si": 4}.get(element, 1 if element in _UNIVALENT else 2)


@cache
def metallic_radius(element: str) -> float:
    """The radius in a metal. For a non-metal, it is a little more than the covalent radius."""
    return _METALLIC_RADII.get(element, radius(element) + 0.15)
