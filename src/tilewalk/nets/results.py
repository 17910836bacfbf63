"""What a census keeps of a net."""

from dataclasses import dataclass, field
from fractions import Fraction

from tilewalk.nets.analysis import CUM10_TERMS
from tilewalk.nets.survey import Survey
from tilewalk.series.formula import Formula


@dataclass(frozen=True, kw_only=True)
class SiteResult:
    """The `vertices` that share one coordination sequence. A figure past a limit is None.

    `names`, `rank` and `copies` are those of their connected part. The `formula` is None unless it
    is proved. The first `terms` are exact either way.
    """

    vertices: tuple[str, ...]
    names: tuple[str, ...]
    rank: int
    copies: int | None
    multiplicity: int | None
    terms: tuple[int, ...]
    density: Fraction | None
    formula: Formula | None = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class NetResult:
    """One `net` of a `file`, with each of its distinct sequences as one of its `sites`.

    `error` says why it could not be read, or why a site has no formula. If the whole file is bad,
    the `net` is None. `notes` are on how it was read.
    """

    file: str | None
    net: str | None
    error: str | None = None
    td10: Fraction | None = None
    sites: tuple[SiteResult, ...] = ()
    notes: tuple[str, ...] = ()


def site_results(survey: Survey, terms: int | None = None) -> tuple[SiteResult, ...]:
    return tuple(
        SiteResult(
            vertices=tuple(site.names),
            names=site.net_names or (),
            rank=site.part.rank,
            copies=site.part.copies,
            multiplicity=site.multiplicity,
            terms=tuple(site.terms(CUM10_TERMS if terms is None else terms)),
            density=site.density,
            formula=site.law.formula if site.law else None,
        )
        for site in survey.sites
    )
