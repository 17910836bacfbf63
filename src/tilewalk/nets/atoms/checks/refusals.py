"""Keep a solid's net only if its atoms are a crystal, and no doubtful choice would change it."""

from collections.abc import Callable, Collection, Container, Iterable
from math import ceil

from tilewalk.core.errors import MapError
from tilewalk.nets.analysis.part import Around
from tilewalk.nets.atoms.bonds.contacts import Contact
from tilewalk.nets.atoms.bonds.kinds import by_radii, loose_metal
from tilewalk.nets.atoms.checks import shapes, valences
from tilewalk.nets.atoms.linkers import Linked
from tilewalk.nets.atoms.rules import MOST_TOLERANCE
from tilewalk.nets.atoms.solid import Solid
from tilewalk.nets.atoms.structure import some
from tilewalk.report.text import counted, printable

_CHOOSE = "If it is meant, choose the vertices yourself with"


def check_solid(solid: Solid) -> None:
    """Raises MapError with the first thing that is wrong or in doubt."""
    is_chosen = solid.rules.elements or solid.rules.word == "all" or solid.is_given  # By the user.
    if not solid.is_given:
        nodes = solid.choice.nodes
        vertices = nodes & solid.linked.net.keys() if solid.linked.rank else nodes
        check_overlaps(solid.bonding.contacts, vertices)
    if not is_chosen:
        _check_is_a_crystal(solid)
    _check_disorder(solid)
    _check_doubts(solid)
    _check_is_a_net(solid)
    if not is_chosen and not solid.linked.rank:
        raise only_molecules()


def only_molecules() -> MapError:
    advice = ". Count within them with {}, or take longer contacts for bonds with {}"
    return MapError(
        "the bonds form only molecules, and no net",
        keyword=advice.format('nodes="all"', "bond_tolerance="),
        flag=advice.format("--nodes all", "--bond-tolerance"),
    )


def with_option(cause: str, advice: str, option: str, value: str = "") -> MapError:
    flag = f"--{option.replace('_', '-')} {value}".strip()
    keyword = f"{option}={repr(value) if value.isalpha() else value}"
    return MapError(cause, keyword=f". {advice} {keyword}", flag=f". {advice} {flag}")


def check_overlaps(contacts: Iterable[Contact], vertices: Container[str]) -> None:
    """No whole atom may overlap one of these."""
    for each in contacts:
        if each.overlaps and not (each.a.is_partial or each.b.is_partial):
            if each.a.name in vertices or each.b.name in vertices:
                raise MapError(
                    f"two atoms overlap: {each}. No occupancies say that they are "
                    "alternatives, so check the file's coordinates and symmetry"
                )


def _check_is_a_crystal(solid: Solid) -> None:
    structure, atoms, bonding, around = solid.structure, solid.atoms, solid.bonding, solid.around
    may_lack_some = solid.choice.is_framework or structure.last != "O"
    if bonding.is_metallic:
        lack = loose_metal(atoms.values(), bonding.contacts)
    else:
        lack = shapes.lacking_corners(atoms, around, bonding.contacts, may_lack_some)
        lack = lack or shapes.lacking_centres(structure.lattice, atoms, around)
    if structure.last and not bonding.is_metallic and not solid.choice.is_framework:
        lack = lack or valences.unbalanced(structure.atoms) or valences.lone(around, atoms)
        lack = lack or valences.unsatisfied(
            valences.lacking(atoms, solid.linked.net, bonding.bonds)
        )
    if lack:
        cut = ", and the file may be cut short" if structure.last else ""
        raise with_option(f"{lack}, so atoms are missing or misplaced{cut}", _CHOOSE, "nodes")
    check_carbon(solid, solid.whole, solid.linked.net)


def check_carbon(solid: Solid, around: Around, vertices: Iterable[str]) -> None:
    if crowded := shapes.crowded_carbon(solid.atoms, around, vertices):
        text = f"{crowded}, so some atoms are misplaced or disordered"
        raise with_option(text, _CHOOSE, "nodes")


def _check_disorder(solid: Solid) -> None:
    if not (partial := [name for name in solid.atoms if name not in solid.whole]):
        return
    crowded = Linked(solid.around, solid.choice.nodes, solid.choice.others)
    if changed := _changes(solid.linked, crowded):
        touching = {other for name in changed for other, _ in solid.around[name]} | changed
        culprits = [name for name in partial if name in touching] or partial
        labels = some(solid.atoms[name].label for name in culprits)
        text = f"the net depends on disorder: it changes if the partly occupied {labels} count"
        advice = "Edit the file to keep one alternative"
        if solid.rules.elements:
            raise MapError(f"{text}. {advice}")
        raise with_option(text, f"{advice}, or keep only some elements with", "nodes")


def _check_doubts(solid: Solid) -> None:
    if not solid.bonding.doubts:
        return
    if changed := _changes(solid.linked, rival := solid.linked_by(solid.bonding.rival)):

        def gives(bonds: list[Contact], is_rival: bool) -> bool:
            return not _changes(rival if is_rival else solid.linked, solid.linked_by(bonds))

        raise doubt(solid, changed, solid.used, gives)


def doubt(
    solid: Solid,
    changed: Collection[str],
    used: Container[str],
    gives: Callable[[list[Contact], bool], bool],
) -> MapError:
    """Name a doubtful bond near the atoms that have `changed`, and the tolerance for each choice.

    `gives` tells whether some bonds make the first net, or the rival one.
    """
    bonding = solid.bonding
    swapped = {*bonding.bonds} ^ {*bonding.rival}
    doubts = [(atom, each) for atom, each in bonding.doubts if each in swapped] or bonding.doubts
    near = (x for x in doubts if x[1].a.name in changed or x[1].b.name in changed)
    atom, contact = next(near, doubts[0])
    choices = []
    for bonds, is_rival in (bonding.bonds, False), (bonding.rival, True):
        longest = max((x.excess for x in bonds if x.a.name in used and x.b.name in used), default=0)
        limit = max(0, ceil(100 * longest + 0.01) / 100)
        is_exact = limit <= MOST_TOLERANCE and gives(
            by_radii(solid.structure.lattice, [*solid.atoms.values()], limit).bonds, is_rival
        )
        choices.append(
            (sum([(x.a is atom) + (x.b is atom) for x in bonds]), f"{limit:g}" * is_exact)
        )
    choices.sort()
    text = (
        f"chemists would disagree on whether {printable(atom.label)} has "
        f"{counted(choices[0][0], 'neighbour')} or {choices[1][0]}: that depends on {contact}"
    )
    ways = ", or ".join(f"{tolerance} for {count}" for count, tolerance in choices if tolerance)
    advice = "Choose with" if ways else "Set one limit for all bonds with"
    return with_option(text, advice, "bond_tolerance", ways)


def _check_is_a_net(solid: Solid) -> None:
    if solid.linked.endless:
        labels = some(solid.atoms[name].label for name in solid.linked.endless[0].names)
        raise MapError(
            f"the atoms {labels} are bonded to each other without end, so they are no edge or "
            "vertex; add one of their elements to the nodes"
        )
    if not solid.linked.net:
        advice = "To take longer contacts for bonds, such as hydrogen bonds, give"
        raise with_option("no two vertices are joined", advice, "bond_tolerance")


def _changes(one: Linked, other: Linked) -> set[str]:
    """The vertices at which two nets differ."""
    names = one.net.keys() | other.net.keys()
    changed = {name for name in names if one.net.get(name) != other.net.get(name)}
    if other.endless and not one.endless:
        changed.update(other.endless[0].names)
    return changed
