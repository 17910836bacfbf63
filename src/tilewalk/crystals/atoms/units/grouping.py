"""Group vertices by the widest rule under which the groups still come to an end."""

from collections.abc import Iterable, Iterator

from tilewalk.crystals.atoms.bonds.contacts import restricted
from tilewalk.periodic.graph import Around, Part, parts_of


def finite_groups(names: Iterable[str], rules: Iterable[Around]) -> Iterator[Part]:
    """Each rule joins some of what the one before it does. What none groups, stands alone."""
    left = dict.fromkeys(names)
    for rule in rules:
        for group in parts_of(restricted({name: rule.get(name, []) for name in left}, left)):
            if not group.rank:
                yield group
                for name in group.names:
                    del left[name]
        if not left:
            return
    yield from parts_of({name: [] for name in left})
