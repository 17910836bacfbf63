"""Choose among the axes that Cartesian coordinates may be on, by the crystal that each gives."""

from collections import Counter
from collections.abc import Callable

from tilewalk.core.errors import MapError
from tilewalk.crystals.atoms.bonds.contacts import contacts_of
from tilewalk.crystals.atoms.checks.doubts import InDoubt
from tilewalk.crystals.atoms.elements import radius
from tilewalk.crystals.atoms.structure import Structure
from tilewalk.crystals.formats.cif.positions import STATE_THE_AXES
from tilewalk.crystals.net_data import NetData, graph_of
from tilewalk.periodic.canonical.classes import copies_by_class

_ORDINARY, _SHORTER = 0.25, 0.1  # Excesses over the covalent radii, in ångströms.


def on_sound_axes(
    every: dict[str, Structure], read: Callable[[Structure], list[NetData]]
) -> list[NetData]:
    """The nets from the axes that break no bonds. If two choices differ, a MapError."""
    if len(every) == 2:
        a, b = map(_Bonds, every.values())
        torn = zip(every.items(), (a.is_torn(b), b.is_torn(a)), strict=True)
        every = dict(item for item, is_torn in torn if not is_torn)
    sound, errors = {}, []
    for axes, structure in every.items():
        try:
            sound[axes] = read(structure)
        except InDoubt:
            raise
        except MapError as error:
            errors.append(error)
    if not sound:
        raise errors[0]
    first, *others = sound.values()
    if others and _classes(first) != _classes(others[0]):
        raise MapError(
            "this CIF does not say which axes its Cartesian coordinates are on, and it is one net "
            "with {} but another with {}; ".format(*sound)
            + STATE_THE_AXES
        )
    return first


class _Bonds:
    """How many bonds of ordinary length each pair of elements has, but for pairs of metals."""

    def __init__(self, structure: Structure) -> None:
        contacts = contacts_of(
            structure.lattice, structure.atoms, lambda a, b: radius(a) + radius(b) + _ORDINARY
        )
        self.least = min((each.excess for each in contacts), default=0)
        self.counts = Counter(
            frozenset([x.a.element, x.b.element]) for x in contacts if x.metals < 2
        )

    def is_torn(self, other: "_Bonds") -> bool:
        """Wrong axes break the bonds that cross the cell's faces, and make others by chance.

        So the other has more bonds, with none of a new kind and none that is shorter.
        """
        shared = sum([self.counts[pair] for pair in other.counts])
        is_plain = other.counts.keys() <= self.counts.keys() and other.least > self.least - _SHORTER
        return is_plain and other.counts.total() > shared


def _classes(nets: list[NetData]) -> list[dict[object, int | None]]:
    return [copies_by_class(graph_of(net).components()) for net in nets]
