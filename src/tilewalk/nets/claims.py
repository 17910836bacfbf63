"""Judge a claimed formula, or a whole entry of OEIS, against a net's proven sequences."""

import re
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

from tilewalk.core.errors import LimitError, MapError, NumberError
from tilewalk.core.progress import Progress
from tilewalk.nets.analysis import Analysis
from tilewalk.nets.coordination import Coordination, series_of
from tilewalk.nets.net import Net, require_net
from tilewalk.nets.results import NetResult, SiteResult, first_terms
from tilewalk.nets.survey import Lookup, Survey
from tilewalk.output.text import brief, listed, printable
from tilewalk.series.conjectures.entry import Entry, entry_of
from tilewalk.series.conjectures.listing import Listing
from tilewalk.series.conjectures.statement import Statement, statement_of
from tilewalk.series.conjectures.verdict import Verdict, holds, judged


@dataclass(frozen=True, kw_only=True)
class EntryReport:
    """The `claims` of an entry, each with its verdict, and the proved lines that it is `lacking`.

    The entry, with this `number`, lists the sequence from `vertex`, or its `partial_sums`. Its
    first term is a(`offset`), and is for the distance `first_distance`. It has so many `terms`.
    """

    number: str | None
    vertex: str
    partial_sums: bool
    offset: int
    first_distance: int
    terms: int
    claims: tuple[Verdict, ...]
    lacking: tuple[str, ...]
    has_offset: bool = field(repr=False)  # If not, the terms are numbered by their distance.


def judge_claim(sequence: Coordination, text: str, *, partial_sums: bool = False) -> Verdict:
    """Decide a formula, as OEIS writes it, for every n.

    Args:
        sequence: What `coordination` returned.
        text: A generating function, a linear recurrence or a closed form.
        partial_sums: Whether a(n) counts the vertices within n steps.

    Raises:
        TilewalkError: The text cannot be read, or has no value at some n. It is a ValueError.
        LimitError: The claim is too large.

    >>> from tilewalk import coordination
    >>> verdict = judge_claim(coordination(Net.named("dia")), "a(n) = floor(5*n^2/2) + 2")
    >>> verdict.holds, verdict.first_failure, verdict.holds_from
    (False, 0, 1)
    """
    if not isinstance(sequence, Coordination):
        raise TypeError("judge_claim takes a sequence first, such as coordination(net)")
    return verdict_on(statement_of(text), sequence, partial_sums)


def judge_entry(
    net: Net,
    text: str,
    vertex: str | int | None = None,
    *,
    progress: Progress | None = None,
    max_memory: int | None = None,
    max_seconds: float | None = None,
) -> EntryReport:
    """Find the site whose sequence an entry of OEIS lists, and judge each of its statements.

    Args:
        net: Any net.
        text: The entry in OEIS's internal format, or as copied from its page.
        vertex: The site, if several with different formulas have the entry's terms.
        progress: Called as progress(stage, done, total) during long work.
        max_memory: The limit on working memory, in bytes, as for `coordination`.
        max_seconds: The limit on time, as for `coordination`.

    Raises:
        MapError: The text is no entry, or not just one sequence of the net has its terms.
        LimitError: No law was proved within the limits.

    >>> report = judge_entry(Net.named("sql"), "%S 1,5,13,25,41\\n%F a(n) = 2n(n+1) + 1.\\n%O 0,2")
    >>> report.partial_sums, report.claims[0].holds, report.lacking[0]
    (True, True, 'G.f.: (1 + 2*x + x^2)/(1 - x)^3.')
    """
    require_net(net, "judge_entry")
    entry, analysis = entry_of(text), Analysis(net, progress, max_memory, max_seconds)
    result = surveyed_for(entry, analysis, None, None if vertex is None else str(vertex), jobs=1)
    return report_on(entry, result.sites[0])


def surveyed_for(
    entry: Entry, analysis: Analysis, lookup: Lookup | None, vertex: str | None, jobs: int
) -> NetResult:
    """A result with only the entry's site."""
    survey = Survey(analysis, vertex)
    if error := survey.prove(candidates(entry, survey.result()), jobs):
        raise error
    result = survey.result(lookup)
    return replace(result, sites=(site_of(entry, result),))


class _Fit(NamedTuple):
    """One way to read an entry's terms as a site's, and how many of them then agree."""

    agreed: int
    is_summed: bool
    first_distance: int
    expected: list[int]

    @property
    def is_whole(self) -> bool:
        return self.agreed == len(self.expected)


def _fit(entry: Entry, site: SiteResult) -> _Fit:
    """The best way. An entry may leave out the term for distance 0, or put zeros before it."""
    zeros = next(n for n, term in enumerate(entry.terms) if term)
    terms, fits = first_terms(site, len(entry.terms) + 1), []
    for first in (-zeros, 1):
        for is_summed, own in enumerate([terms, [*accumulate(terms)]]):
            expected = ([0] * -first + own[max(0, first) :])[: len(entry.terms)]
            differing = (n for n, term in enumerate(expected) if term != entry.terms[n])
            fits.append(_Fit(next(differing, len(expected)), bool(is_summed), first, expected))
    return max(fits, key=lambda fit: (fit.is_whole, fit.agreed))


def candidates(entry: Entry, result: NetResult) -> list[str]:
    """A vertex of each unproved site whose first terms are the entry's. No other needs a proof."""
    return [s.vertices[0] for s in result.sites if not s.formula and _fit(entry, s).is_whole]


def site_of(entry: Entry, result: NetResult) -> SiteResult:
    """The one whose sequence the entry lists. The `candidates` must have been proved."""
    fits = [(site, _fit(entry, site)) for site in result.sites]
    fitting = [site for site, fit in fits if fit.is_whole]
    if len({site.formula for site in fitting}) > 1:
        names = printable(listed([site.vertices[0] for site in fitting], "or"))
        raise MapError(
            f"{len(fitting)} sites have all the entry's terms, and their formulas differ",
            keyword=f"; choose vertex= from {names}",
            flag=f"; choose --vertex from {names}",
            page=f"; choose the vertex {names}",
        )
    if fitting:
        return fitting[0]
    site, fit = max(fits, key=lambda pair: pair[1].agreed)
    n = fit.agreed
    nearest = "the partial sums" if fit.is_summed else "the sequence"
    raise MapError(
        f"no site of {printable(str(result.net))} has the entry's terms. The nearest is {nearest} "
        f"from vertex {printable(site.vertices[0])}, where a({_offset(entry, fit) + n}) is "
        f"{brief(fit.expected[n])}, and the entry has {brief(entry.terms[n])}"
    )


def _offset(entry: Entry, fit: _Fit) -> int:
    return max(0, fit.first_distance) if entry.offset is None else entry.offset


def report_on(entry: Entry, site: SiteResult) -> EntryReport:
    assert site.sequence
    fit, claims, true = _fit(entry, site), [], []
    offset = _offset(entry, fit)
    for text in entry.statements:
        try:
            claim = statement_of(re.sub(rf"\b{entry.number}(?=\()", "a", text))
            verdict = verdict_on(claim, site.sequence, fit.is_summed, offset, fit.first_distance)
            true += [claim] if verdict.holds else []
        except (NumberError, LimitError) as error:
            verdict = Verdict(text=text, holds=None, detail=str(error))
        claims.append(replace(verdict, text=text))
    listing = Listing(series_of(site.sequence, fit.is_summed), offset, fit.first_distance)
    return EntryReport(
        number=entry.number,
        vertex=site.vertices[0],
        partial_sums=fit.is_summed,
        offset=offset,
        first_distance=fit.first_distance,
        terms=len(entry.terms),
        claims=tuple(claims),
        lacking=tuple(listing.lines_lacking(true)),
        has_offset=entry.offset is not None,
    )


def verdict_on(
    claim: Statement,
    sequence: Coordination,
    is_summed: bool,
    offset: int = 0,
    first_distance: int = 0,
) -> Verdict:
    """A false claim may be true of the partial sums, or for another offset."""
    listing = Listing(series_of(sequence, is_summed), offset, first_distance)
    verdict = judged(claim, listing)
    if verdict.holds or verdict.holds_from is not None:
        return verdict
    others = {f"with the offset {n}": replace(listing, offset=n) for n in _near(offset)}
    sums = "the partial sums, which count the vertices within n steps"
    other = replace(listing, series=series_of(sequence, not is_summed))
    others[f"of {'the sequence itself, not its partial sums' if is_summed else sums}"] = other
    notes = [f"it is true {sense}" for sense, other in others.items() if holds(claim, other)]
    return replace(verdict, notes=(*verdict.notes, *notes))


def _near(offset: int) -> list[int]:
    return [n for n in (offset - 1, offset + 1) if n >= 0]
