"""A cell and all its atoms, whether they came from a file or from another library."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from tilewalk.core.errors import LimitError
from tilewalk.core.vectors import Vector
from tilewalk.crystals.geometry.lattice import Lattice
from tilewalk.crystals.net_data import Point
from tilewalk.output.text import listed, printable

Link = tuple[int, int, Vector]  # Two atoms by number, and the second one's cell.

_MOST_ATOMS, _MANY_LABELS = 50_000, 8
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass
class Group:
    """One of the alternatives of a disordered region, which is called an *assembly*."""

    assembly: str
    code: str
    is_first: bool

    def excludes(self, other: "Group") -> bool:
        """A group whose assembly is not named could belong to any."""
        return self.code != other.code and len({self.assembly, other.assembly} - {""}) < 2


@dataclass(eq=False)
class Atom:
    """`position` lies in the first cell. A disordered atom may be in a `group`."""

    label: str
    element: str
    position: Point
    occupancy: float = 1
    group: Group | None = None
    stands_for: str = ""  # The labels of the atoms that were merged into this one, if any were.
    elements: frozenset[str] = frozenset()  # All of theirs.
    name: str = ""  # Once the atoms are final, each is given a name of its own.

    def __post_init__(self) -> None:
        occupancy, group = self.occupancy, self.group
        self.elements = self.elements or frozenset([self.element])
        # Of two alternatives that are each there half of the time, the first counts as whole.
        self.is_partial = occupancy < 0.499 or occupancy <= 0.501 and not (group and group.is_first)


@dataclass
class Structure:
    """`bonds` are the user's own, if there are any, and `assumed` is as for a `NetData`.

    `last` is the element of the atom with which the file ends, if it ends with one. A cut could
    then have taken atoms of the `losable` elements: that one alone, if the rows are in blocks.
    `listed_bonds` reads the file's own list, which is used only if the distances give no net,
    or if it `is_template`: every bond in that list is far longer than a chemical bond.
    """

    lattice: Lattice
    atoms: list[Atom]
    bonds: list[Link] | None = None
    assumed: dict[str, tuple[str, ...]] = field(default_factory=dict)
    last: str = ""
    losable: frozenset[str] = frozenset()
    listed_bonds: Callable[[], list[Link]] = list
    is_template: bool = False


def composition(atoms: Iterable[Atom]) -> dict[str, float]:
    """How much there is of each element, by occupancy."""
    amounts: dict[str, float] = {}
    for atom in atoms:
        amounts[atom.element] = amounts.get(atom.element, 0) + atom.occupancy
    return amounts


def check_atoms(count: int) -> None:
    if count > _MOST_ATOMS:
        raise LimitError(f"the cell has more than {_MOST_ATOMS:,} atoms, which is the limit")


def lowered(formula: str) -> str:
    return formula.translate(_LOWERED)


def some(labels: Iterable[str], last: str = "and") -> str:
    """List the labels in words: each once, and only the first few.

    >>> some(["O1", "O2", "O1"]), some(map(str, range(20)))
    ('O1 and O2', '0, 1, 2, 3, 4, 5, 6 and 13 more')
    """
    distinct = [*map(printable, dict.fromkeys(labels))]
    if len(distinct) > _MANY_LABELS:
        distinct[_MANY_LABELS - 1 :] = [f"{len(distinct) - _MANY_LABELS + 1} more"]
    return listed(distinct, last)
