"""A digest of a periodic graph with labelled vertices, which only an isomorphic graph shares.

The graph is first made small by series-parallel reduction (Duffin, 1965): each dead end, chain and
bundle of parallel edges is written into a label. Every step is taken everywhere at once and can be
undone, so no difference is lost. That also removes most collisions, such as the two sides of a
benzene ring. What remains gets its canonical form.
"""

import json
from collections import defaultdict
from collections.abc import Mapping
from hashlib import sha256

from tilewalk.core.progress import Meter
from tilewalk.core.vectors import Vector, combined, opposite
from tilewalk.periodic.canonical.form import canonical_form
from tilewalk.periodic.canonical.refinement import ranked
from tilewalk.periodic.graph import Component, Lift, PeriodicGraph

Edges = dict[int, dict[Lift[int], str]]  # Each edge's label, as it is read from that end.


def digest(component: Component[str], labels: Mapping[str, str], meter: Meter) -> str | None:
    """None or NoKey if it has no canonical form. Its rank must be above 0.

    A label may have only letters and slashes.
    """
    reduced = _Reduction(component, labels)
    graph, colours, implied = reduced.coloured()
    small = next(graph.components())
    form = canonical_form(small, meter, ranked([colours[a] for a in small.vertices]))
    text = json.dumps([form.key, form.colours, sorted({*colours.values()}), implied])
    return form.key and sha256(text.encode()).hexdigest()


class _Reduction:
    def __init__(self, component: Component[str], labels: Mapping[str, str]) -> None:
        self._edges: Edges = {a: dict.fromkeys(own, "-") for a, own in component.graph.items()}
        self._own = [labels[name] for name in component.vertices]
        self._hanging: list[list[str]] = [[] for _ in self._own]
        self._dimension, before = component.dimension, 0
        while before != len(self._edges):
            before = len(self._edges)
            self._prune()
            if any(len(own) > 2 for own in self._edges.values()):  # Otherwise it is one chain.
                self._smooth()

    def _label(self, a: int) -> str:
        return self._own[a] + "".join(sorted(self._hanging[a]))

    def _prune(self) -> None:
        edges = self._edges
        for a in (queue := [a for a, own in edges.items() if len(own) == 1]):
            ((b, shift),) = edges.pop(a)
            self._hanging[b].append(f"[{edges[b].pop((a, opposite(shift)))}{self._label(a)}]")
            queue += [b] * (len(edges[b]) == 1)

    def _smooth(self) -> None:
        """A chain becomes an edge, and parallel chains one edge. A loop hangs from its vertex."""
        new: Edges = {}
        for a, own in self._edges.items():
            if len(own) > 2:
                chains = defaultdict[Lift[int], list[str]](list)
                for end in own:
                    far, label = self._follow(a, end)
                    chains[far].append(label)
                loops = chains.pop((a, (0,) * self._dimension), ())
                self._hanging[a] += [f"{{{label}}}" for label in loops]
                new[a] = {
                    far: f"<{'|'.join(sorted(each))}>" if each[1:] else each[0]
                    for far, each in chains.items()
                }
        self._edges = new

    def _follow(self, a: int, end: Lift[int]) -> tuple[Lift[int], str]:
        (b, shift), label = end, self._edges[a][end]
        cell = shift
        while len(own := self._edges[b]) == 2:
            (end,) = own.keys() - {(a, opposite(shift))}
            label += self._label(b) + own[end]
            a, (b, shift) = b, end
            cell = combined(1, cell, 1, shift)
        return (b, cell), label

    def coloured(self) -> tuple[PeriodicGraph[object], dict[object, str], list[list[str]]]:
        """A graph with plain edges, its vertices' colours, and the labels that those imply.

        An edge whose ends' colours do not imply its label is split by two coloured vertices.
        """
        edges, home = self._edges, (0,) * self._dimension
        colours: dict[object, str] = {
            a: " ".join([self._label(a), *sorted(own.values())]) for a, own in edges.items()
        }
        labels = defaultdict[tuple[str, str], set[str]](set)
        for a, own in edges.items():
            for (b, _), label in own.items():
                labels[colours[a], colours[b]].add(label)
        graph = PeriodicGraph[object]({a: [] for a in edges}, self._dimension)
        for a, own in edges.items():
            for (b, shift), label in own.items():
                if len(labels[colours[a], colours[b]]) == 1:
                    graph[a].append((b, shift))
                    continue
                half: tuple[int, int, Vector] = a, b, shift
                colours[half] = label
                graph[a].append((half, home))
                graph[half] = [(a, home), ((b, a, opposite(shift)), shift)]
        return graph, colours, sorted([[*ends, *x] for ends, x in labels.items() if len(x) == 1])
