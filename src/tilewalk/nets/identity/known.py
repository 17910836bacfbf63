"""Find a net's names, in our table and in the user's own archives."""

from collections.abc import Iterable
from contextlib import suppress

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter
from tilewalk.nets.analysis.part import Part, neighbours, parts_of
from tilewalk.nets.analysis.survey import Survey
from tilewalk.nets.catalog.names import may_have_a_name, names_of_key, profile
from tilewalk.nets.net import Net

Names = tuple[str, ...]


class Known:
    """A net of the `archive` gets its key only when a net with the same profile is looked up."""

    def __init__(self, archive: Iterable[Net] = ()) -> None:
        self._waiting: dict[str, list[tuple[str, list[Part]]]] = {}
        self._names: dict[str | None, list[str]] = {}
        for net in archive:
            parts = [*parts_of(neighbours(net), net.dimension)]
            self._waiting.setdefault(profile(parts[0]), []).append((net.name, parts))

    def name_sites(self, survey: Survey) -> None:
        """Give each site the names of its net. Past a limit, the rest are left unknown."""
        parts, meter, found = survey.parts, survey.parts.spare_meter(), dict[Part, Names]()
        with suppress(LimitError):
            for site in survey.sites:
                own = dict.fromkeys(map(parts.of, site.leaders))
                found |= {part: self.names(part, meter) for part in own if part not in found}
                site.net_names = (*dict.fromkeys(name for part in own for name in found[part]),)

    def names(self, part: Part, meter: Meter, key: str | None = None) -> Names:
        """The part's `key` is computed if it is needed and not given."""
        waiting = self._waiting.get(profile(part))
        if waiting is None and not may_have_a_name(part):
            return ()
        if not (key := key or _key([part], meter)):
            return ()
        while waiting:
            name, parts = waiting[-1]
            self._names.setdefault(_key(parts, meter), []).insert(0, name)
            waiting.pop()
        return (*dict.fromkeys([*names_of_key(key), *self._names.get(key, ())]),)


def _key(parts: list[Part], meter: Meter) -> str | None:
    """The key that all these parts have. A built-in net needs none, so the import is here."""
    from tilewalk.nets.identity.kinds import kinds_of

    first, *others = kinds_of(parts, meter).values()
    return None if others else first.key
