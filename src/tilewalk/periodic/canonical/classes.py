"""Sort a net's connected components into isomorphism classes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tilewalk.core.errors import NoKey
from tilewalk.core.progress import Meter
from tilewalk.periodic.canonical.form import CanonicalForm, canonical_form
from tilewalk.periodic.graph import Component

_CELL_DEPENDENT = "its vertices that lie at one place are joined in an endless tangle"


@dataclass
class IsomorphismClass:
    """`forms` has each component's canonical form, or is empty if the search was too long."""

    components: list[Component[Any]]
    forms: list[CanonicalForm]
    why_no_key: str = ""

    @cached_property
    def key(self) -> str | None:
        return self.forms[0].key if self.forms else None

    @property
    def copies(self) -> int | None:
        return sum([each.copies or 0 for each in self.components]) or None

    def orbits(self) -> list[list[str]]:
        """The orbits of the vertices. With no form, each vertex stands alone."""
        if not self.forms:
            return [[vertex] for vertex in self.components[0].vertices]
        found: dict[int, list[str]] = {}
        for component, form in zip(self.components, self.forms, strict=True):
            for vertex, orbit in zip(component.vertices, form.orbits, strict=True):
                found.setdefault(orbit, []).append(vertex)
        return [found[orbit] for orbit in sorted(found)]


def isomorphism_classes(
    components: Iterable[Component[Any]], meter: Meter
) -> dict[object, IsomorphismClass]:
    """By their forms' edges, with the highest rank first. One with no form stands alone."""
    classes: dict[object, IsomorphismClass] = {}
    for component in sorted(components, key=lambda each: -each.rank):
        try:
            form = canonical_form(component, meter)
        except NoKey as error:
            classes[component] = IsomorphismClass([component], [], str(error))
        else:
            empty = IsomorphismClass([], [], _CELL_DEPENDENT if form.is_cell_dependent else "")
            found = classes.setdefault(tuple(map(tuple, form.graph.values())), empty)
            found.components.append(component)
            found.forms.append(form)
    return classes


def copies_by_class(components: Iterable[Component[Any]]) -> dict[object, int | None]:
    """Equal for two graphs only if they have the same nets, and as many of each interpenetrate."""
    return {form: each.copies for form, each in isomorphism_classes(components, Meter()).items()}
