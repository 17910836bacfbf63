"""Sort a net's connected parts into kinds: those that are the same net."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from tilewalk.core.errors import NoKey
from tilewalk.core.progress import Meter
from tilewalk.periodic.canonical.form import Form, form_of
from tilewalk.periodic.graph import Part

_TANGLED = "its vertices that lie at one place are joined in an endless tangle"


@dataclass
class Kind:
    """`forms` has each part's form. If there is no `key`, `lack` says why."""

    parts: list[Part]
    forms: list[Form]
    lack: str = ""

    @cached_property
    def key(self) -> str | None:
        return self.forms[0].key if self.forms else None

    @property
    def rank(self) -> int:
        return self.parts[0].rank

    @property
    def copies(self) -> int | None:
        return sum([part.copies or 0 for part in self.parts]) or None

    def orbits(self) -> list[list[str]]:
        """The vertices that symmetries join. With no form, each stands alone."""
        if not self.forms:
            return [[name] for name in self.parts[0].names]
        found: dict[int, list[str]] = {}
        for part, form in zip(self.parts, self.forms, strict=True):
            for name, orbit in zip(part.names, form.orbits, strict=True):
                found.setdefault(orbit, []).append(name)
        return [found[orbit] for orbit in sorted(found)]


def kinds_of(parts: Iterable[Part], meter: Meter) -> dict[object, Kind]:
    """The kinds by their edges, with the highest rank first. A part with no form stands alone."""
    kinds: dict[object, Kind] = {}
    for part in sorted(parts, key=lambda part: -part.rank):
        try:
            form = form_of(part, meter)
        except NoKey as error:
            kinds[part] = Kind([part], [], str(error))
        else:
            edges = tuple(map(tuple, form.steps))
            kind = kinds.setdefault(edges, Kind([], [], _TANGLED * form.is_tangled))
            kind.parts.append(part)
            kind.forms.append(form)
    return kinds
