"""Group vertices by the widest rule under which the groups still come to an end."""

from collections.abc import Iterable, Iterator

from tilewalk.periodic.graph import Component, PeriodicGraph


def finite_groups(
    names: Iterable[str], rules: Iterable[PeriodicGraph[str]]
) -> Iterator[Component[str]]:
    """Each rule joins some of what the one before it does. What none groups, stands alone."""
    left = dict.fromkeys(names)
    for rule in rules:
        for group in (
            PeriodicGraph({name: rule.get(name, []) for name in left}).subgraph(left).components()
        ):
            if not group.rank:
                yield group
                for name in group.vertices:
                    del left[name]
        if not left:
            return
    yield from PeriodicGraph({name: [] for name in left}).components()
