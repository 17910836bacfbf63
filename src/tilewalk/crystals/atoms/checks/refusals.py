"""The refusals of atoms that cannot be a crystal, or that form no net."""

from collections.abc import Container, Iterable

from tilewalk.core.errors import MapError
from tilewalk.crystals.atoms.account import of_composition
from tilewalk.crystals.atoms.bonds.contacts import Contact
from tilewalk.crystals.atoms.checks import shapes
from tilewalk.crystals.atoms.solid import Solid
from tilewalk.periodic.graph import PeriodicGraph

CHOOSE = "If it is meant, choose the vertices yourself with"


def with_option(cause: str, advice: str, option: str, value: str = "") -> MapError:
    flag = f"--{option.replace('_', '-')} {value}".strip()
    keyword = f"{option}={repr(value) if value.isalpha() else value}"
    return MapError(cause, keyword=f". {advice} {keyword}", flag=f". {advice} {flag}")


def missing(solid: Solid, sign: str, advice: str = CHOOSE, nodes: str = "") -> MapError:
    cut = ", and the file may be cut short" if solid.structure.last else ""
    (cell,) = of_composition(solid.structure.atoms)
    cause = f"{sign}, so atoms are missing or misplaced{cut}. It has {cell}"
    return with_option(cause, advice, "nodes", nodes) if advice else MapError(cause)


def only_molecules(solid: Solid) -> MapError:
    (cell,) = of_composition(solid.structure.atoms)
    advice = ". Count within them with {}, or take longer contacts for bonds with {}"
    return MapError(
        f"the bonds form only molecules, and no net, from {cell}",
        keyword=advice.format('nodes="all"', "bond_tolerance="),
        flag=advice.format("--nodes all", "--bond-tolerance"),
    )


def check_overlaps(contacts: Iterable[Contact], vertices: Container[str]) -> None:
    """No whole atom may overlap one of these. The contacts come with the least excess first."""
    for each in contacts:
        if each.excess > 0:
            return
        if each.overlaps and not (each.a.is_partial or each.b.is_partial):
            if each.a.name in vertices or each.b.name in vertices:
                raise MapError(overlap(each))


def overlap(pair: Contact) -> str:
    return (
        f"two atoms overlap: {pair}. No occupancies say that they are alternatives, so check the "
        "file's coordinates and symmetry"
    )


def check_carbon(solid: Solid, adjacency: PeriodicGraph[str], vertices: Iterable[str]) -> None:
    if crowded := shapes.crowded_carbon(solid.atoms, adjacency, vertices):
        text = f"{crowded}, so some atoms are misplaced or disordered"
        raise with_option(text, CHOOSE, "nodes")
