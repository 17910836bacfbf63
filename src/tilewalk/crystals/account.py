"""Put what was assumed about a crystal into words."""

from collections.abc import Collection, Container, Iterable, Mapping

from tilewalk.crystals.bonds.bonding import Bonding
from tilewalk.crystals.linkers import Linked
from tilewalk.crystals.nodes import Choice
from tilewalk.crystals.structure import Atom, composition, some
from tilewalk.output.text import Alarm, counted
from tilewalk.periodic.graph import Component, PeriodicGraph

Atoms = Mapping[str, Atom]

_NEARLY_FULL = 0.98


def of_atoms(choice: Choice, linked: Linked, atoms: Atoms) -> list[str]:
    lines = [choice.text]
    for groups, fate in (linked.edges, "two is an edge"), (linked.vertices, "more is a vertex"):
        if groups:
            formulas = some((_formula(group, atoms) for group in groups), "or")
            lines.append(f"each {formulas} that joins {fate}")
    return lines


def _formula(group: Component[str], atoms: Atoms) -> str:
    members = [atoms[name] for name in group.vertices]
    elements = [atom.element for atom in [a for a in members if not a.is_partial] or members]
    counts = {element: elements.count(element) for element in sorted({*elements})}
    return "".join(f"{element}{count if count > 1 else ''}" for element, count in counts.items())


def of_composition(atoms: Iterable[Atom]) -> list[str]:
    terms = (f"{element}{round(n, 2):g}" for element, n in composition(atoms).items() if n)
    return [f"{' '.join(terms)} in the cell"]


def of_bonds(bonding: Bonding, used: Container[str], doubtful: str | None) -> list[str]:
    """The rules, and the margin by which they held among the atoms that are `used`."""
    bonds = {*bonding.bonds}
    contacts = [x for x in bonding.contacts if x.a.name in used and x.b.name in used]
    if bonding.is_metallic:
        contacts.sort(key=lambda each: each.length)
    taken, left_out = [x for x in contacts if x in bonds], [x for x in contacts if x not in bonds]
    lines = [*bonding.rules, *(f"the longest taken is {each}" for each in taken[-1:])]
    if doubtful:
        lines.insert(
            0,
            f"whatever is in doubt is {'kept' if doubtful == 'keep' else 'dropped'}, as you chose",
        )
    if bonding.has_ions:
        cations = [x for x in left_out if x.metals == 2]
        lines += [f"the nearest cations, which are not bonded, are {each}" for each in cations[:1]]
        left_out = [x for x in left_out if x.metals < 2]
    return lines + [f"the shortest left out is {each}" for each in left_out[:1]]


def of_degrees(net: PeriodicGraph[str], labels: Mapping[str, str]) -> list[str]:
    sites: dict[int, list[str]] = {}
    for name, ends in net.items():
        sites.setdefault(len(ends), []).append(labels[name])
    if len(sites) == 1:
        return [f"{[*sites][0]} at every site"]
    return [f"{degree} at {some(sites[degree])}" for degree in sorted(sites, reverse=True)]


def of_guests(choice: Choice, used: Container[str], atoms: Atoms) -> list[str]:
    """Hydrogen atoms are named only if they could have been vertices."""
    left = (atom for name, atom in atoms.items() if name not in used and not atom.is_partial)
    labels = [a.label for a in left if a.element != "H" or a.name in choice.nodes]
    text = f"left out {counted(len(labels), 'atom')} that the net does not need: {some(labels)}"
    return [Alarm(text)] if labels else []


def of_disorder(used: Container[str], atoms: Atoms, unused: Collection[Atom]) -> list[str]:
    kept = [atom for name, atom in atoms.items() if name in used]
    left = [*unused, *(a for name, a in atoms.items() if a.is_partial and name not in used)]
    short = (f"{a.label} ({a.occupancy:.2g})" for a in kept if a.occupancy < _NEARLY_FULL)
    lists = {
        "shared or split, and taken as one atom": some(a.stands_for for a in kept if a.stands_for),
        "taken as fully occupied": some(short),
        "left out, as at most half occupied": some(sorted(a.stands_for or a.label for a in left)),
    }
    return [Alarm(f"{what}: {labels}") for what, labels in lists.items() if labels]


def of_interpenetration(components: Iterable[Component[str]]) -> list[str]:
    nets = sum([component.copies or 0 for component in components])
    text = f"there are {nets} nets, and each sequence counts within one"
    return [Alarm(text)] if nets > 1 else []
