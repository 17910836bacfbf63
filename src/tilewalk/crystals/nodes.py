"""Choose the atoms that are vertices: those of the named elements, the T atoms, or all of them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from tilewalk.core.errors import MapError
from tilewalk.crystals.elements import COUNTER_IONS, FORMERS, is_metal
from tilewalk.crystals.rules import Rules
from tilewalk.crystals.structure import Atom, some
from tilewalk.output.text import listed
from tilewalk.periodic.graph import PeriodicGraph


@dataclass
class Choice:
    """Which atoms are `nodes`, and which `others` may link them. Both include partial atoms.

    Any atom that is neither is a guest. `text` says all this to the user.
    """

    nodes: set[str]
    others: set[str]
    text: str
    is_framework: bool = False


def choose(atoms: Mapping[str, Atom], whole: PeriodicGraph[str], rules: Rules) -> Choice:
    """`whole` has the bonds between the atoms that are not partial."""
    if rules.elements:
        return _by_element(atoms, rules.elements)
    if rules.word != "all" and (framework := oxide_framework(atoms, whole)):
        return framework
    partial = {name for name, atom in atoms.items() if name not in whole and atom.element != "H"}
    return Choice({*whole}, partial, "every atom is a vertex")


def _of_elements(atoms: Mapping[str, Atom], elements: Collection[str]) -> set[str]:
    return {name for name, atom in atoms.items() if atom.element in elements}


def _by_element(atoms: Mapping[str, Atom], elements: list[str]) -> Choice:
    present = dict.fromkeys(atom.element for atom in atoms.values())
    if present.keys().isdisjoint(elements):
        raise MapError(f"no site is mainly {listed(elements, 'or')}; the sites are {some(present)}")
    elements = [element for element in elements if element in present]
    links = present.keys() - {*elements, *COUNTER_IONS, "H"}
    text = f"the {listed(elements)} atoms are vertices"
    return Choice(_of_elements(atoms, elements), _of_elements(atoms, links), text)


def oxide_framework(atoms: Mapping[str, Atom], whole: PeriodicGraph[str]) -> Choice | None:
    """Tetrahedra that share corners, and either fill space or are all that is bonded together.

    A few T atoms may have more oxygen atoms that are bonded to no other, such as water.
    """
    oxygens = {name for name in whole if atoms[name].element == "O"}
    graph = whole.subgraph({name for name in whole if atoms[name].element != "H"})

    def oxygens_of(name: str) -> list[str]:
        return [other for other, _ in graph[name] if other in oxygens]

    def formers_of(oxygen: str) -> int:
        return sum([atoms[other].element in FORMERS for other, _ in graph[oxygen]])

    def is_t_atom(name: str) -> bool:
        """Another metal, such as zinc, is one only if the framework needs it at its corners."""
        element, own = atoms[name].element, oxygens_of(name)
        if element in FORMERS:
            return bool(own)
        if element in COUNTER_IONS or not is_metal(element) or len(own) != 4:
            return False
        return all(formers_of(oxygen) < 2 for oxygen in own)

    t_atoms = {name for name in graph if is_t_atom(name)}
    corners = {oxygen for name in t_atoms for oxygen in oxygens_of(name)}
    sharers = {o: sum([other in t_atoms for other, _ in graph[o]]) for o in corners}
    if not t_atoms or max(sharers.values()) > 2:
        return None
    if 2 * sum([len(oxygens_of(name)) <= 4 for name in t_atoms]) <= len(t_atoms):
        return None
    for name in t_atoms:
        if sum([len(graph[oxygen]) > 1 for oxygen in oxygens_of(name)]) > 4:
            return None
    touching = {other for name in t_atoms | corners for other, _ in graph[name]}
    touching -= t_atoms | oxygens
    if not all(is_metal(atoms[name].element) or atoms[name].element == "F" for name in touching):
        return None
    rank = max(component.rank for component in graph.subgraph(t_atoms | corners).components())
    if not rank or rank < 3 and touching:
        return None
    elements = dict.fromkeys(atom.element for name, atom in atoms.items() if name in t_atoms)
    partial = _of_elements(atoms, elements) - whole.keys()
    text = f"this is an oxide framework, so its T atoms ({some(elements)}) are the vertices"
    return Choice(t_atoms | partial, _of_elements(atoms, "O"), text, is_framework=True)
