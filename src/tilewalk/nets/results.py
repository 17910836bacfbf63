"""What is found about a net, and the columns in which the terminal, JSON, CSV and page show it.

To add a figure for a site, give it a field and a column here, and compute it in `survey.py`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple

from tilewalk.core.errors import TilewalkError
from tilewalk.core.record import fields
from tilewalk.nets.analysis import CUM10_TERMS
from tilewalk.nets.coordination import Coordination, partial_sums
from tilewalk.nets.identity import Identity
from tilewalk.nets.net import Net
from tilewalk.series.formula import Formula, formula_fields

TERMS_SHOWN = 12
MOST_COLUMNS = 10_000  # Of terms, in CSV. A spreadsheet has few more.


@dataclass(frozen=True, kw_only=True)
class SiteResult:
    """The `vertices` that share one coordination sequence. A figure past a limit is None.

    Of a crystal's site, only one copy is listed. `multiplicity` counts all the cell's vertices with
    this sequence. `names`, `key`, `rank` and `copies` are those of their net, and `has_all_names`
    is False if a limit cut the search for names short. The `formula` and the whole `sequence` are
    None unless they are proved. The first `terms` are exact either way.
    """

    vertices: tuple[str, ...]
    names: tuple[str, ...]
    has_all_names: bool = field(repr=False)
    rank: int
    copies: int | None
    multiplicity: int | None
    terms: tuple[int, ...]
    cum10: int | None
    density: Fraction | None
    key: str | None = None
    point_symbols: tuple[str, ...] = ()
    formula: Formula | None = field(repr=False)
    sequence: Coordination | None = field(repr=False, compare=False)
    component: int = field(repr=False)  # Its first vertex's, by index in the net's `components`.
    is_summed: bool = field(default=False, repr=False)  # Whether the terms are partial sums.


@dataclass(frozen=True, kw_only=True)
class NetResult:
    """One `net` of a `file`. Its `sites` are its distinct sequences, and `parts` its `identify`.

    `error` says why it could not be read, or why a site has no formula, and `cause` is that as an
    exception. If the whole file is bad, `net` is None. `graph` is the Net, and `notes` are on how
    it was read. `components` has the rank and copies of each connected component in its cell.
    `duplicate_of` is the first earlier file of a census that holds the same compound.
    """

    file: str | None = None
    net: str | None = None
    error: str | None = None
    td10: Fraction | None = None
    sites: tuple[SiteResult, ...] = ()
    parts: tuple[Identity, ...] = ()
    notes: tuple[str, ...] = ()
    duplicate_of: str | None = None
    graph: Net | None = field(default=None, repr=False, compare=False)
    cause: TilewalkError | None = field(default=None, repr=False, compare=False)
    components: tuple[tuple[int, int | None], ...] = field(default=(), repr=False)
    nets_in_file: int = field(default=1, repr=False)


def first_terms(site: SiteResult, count: int) -> list[int]:
    """Without a law, there may be fewer than were asked for."""
    return site.sequence.terms(count) if site.sequence else [*site.terms[:count]]


def summed(result: NetResult) -> NetResult:
    """With the terms and formula of each site's partial sums."""
    sites = []
    for site in result.sites:
        sums = partial_sums(site.sequence) if site.sequence else None
        terms, formula = tuple(accumulate(site.terms)), sums.formula() if sums else None
        sites.append(replace(site, terms=terms, formula=formula, sequence=sums, is_summed=True))
    return replace(result, sites=tuple(sites))


def counts_at(site: SiteResult, steps: int | None) -> tuple[int, ...]:
    """How many vertices lie at and within that distance, if it is given and there is a law."""
    if steps is None or not site.sequence:
        return ()
    return site.sequence.at(steps), site.sequence.within(steps)


class Column(NamedTuple):
    """`value` takes a NetResult, and a site or part of it. Each format has its own heading, if any.

    JSON leaves out an `optional` column where it is None.
    """

    value: Callable[[Any, Any], Any]
    json: str = ""
    csv: str = ""
    text: str = ""  # For people: in the terminal and the page.
    optional: bool = False


def _field(name: str, text: str = "") -> Column:
    return Column(lambda _, row: getattr(row, name), name, name, text)


def _as(kind: Callable[[Any], object], value: object) -> object:
    return None if value is None else kind(value)


_SOURCE = [Column(lambda x, _: x.file, "file", "file"), Column(lambda x, _: x.net, "net", "net")]
_ASSUMED = Column(lambda net, _: net.graph.assumed or None, "assumed", optional=True)
_NOTES = Column(lambda net, _: ". ".join(net.notes), csv="notes")


def site_columns(terms: int | None = None, steps: int | None = None) -> list[Column]:
    """The CSV has a column for each of the `terms`. With `steps`, there are the counts there."""

    def read(net: Any, _: object) -> dict[str, int]:
        sizes = map(len, (net.graph.vertices, net.graph.edges, net.components))
        return dict(zip(("vertices", "edges", "parts"), sizes, strict=True))

    def listed_terms(_: object, site: SiteResult) -> list[int] | None:
        if terms is None:
            return None if site.sequence else first_terms(site, TERMS_SHOWN)
        return first_terms(site, terms)

    def count(name: str) -> Iterator[Column]:
        def value(_: object, site: SiteResult) -> object:
            return site.sequence and getattr(site.sequence, name)(steps)

        yield Column(value, csv=name)
        yield Column(lambda *row: _as(str, value(*row)), json=name, optional=True)

    def error(net: NetResult, site: SiteResult) -> str | None:
        return net.cause.for_command if net.cause and not site.formula else None

    width = CUM10_TERMS if terms is None else min(terms, MOST_COLUMNS)
    numbered = " ".join([f"a{n}" for n in range(width)])
    at_steps = Column(lambda _, site: site.sequence and str(steps), "steps", optional=True)
    return [
        *_SOURCE,
        Column(lambda _, site: site.names if site.has_all_names else None, "names", "names"),
        Column(lambda _, site: site.vertices, "vertices", "sites"),
        Column(read, "read"),
        Column(lambda net, _: net.graph.dimension, "dimension"),
        _field("multiplicity", "multiplicity"),
        _field("rank"),
        _field("copies"),
        Column(lambda _, site: site.is_summed or None, "partial_sums", optional=True),
        Column(listed_terms, "terms", optional=True),
        Column(lambda _, site: first_terms(site, width), csv=numbered),
        *(() if steps is None else (at_steps, *count("at"), *count("within"))),
        Column(lambda net, _: _as(float, net.td10), "td10", "td10"),
        Column(lambda _, site: _as(float, site.density), csv="density"),
        Column(lambda _, site: _as(str, site.density), "density", "exact_density"),
        _ASSUMED,
        Column(lambda _, s: s.sequence and [*map(fields, s.sequence.rays)], "rays", optional=True),
        Column(lambda _, site: _as(formula_fields, site.formula), "formula", optional=True),
        Column(lambda _, site: _as(str, site.formula), csv="formula"),
        Column(lambda _, site: bool(site.formula), csv="proved"),
        Column(error, "error", "error", optional=True),
        _NOTES,
        _field("cum10", "cum10"),
    ]


PART_COLUMNS = [
    *_SOURCE,
    Column(lambda net, _: net.graph.nodes, "nodes", "nodes"),
    *map(_field, ("names", "rank", "copies")),
    Column(lambda _, part: _as(float, part.td10), "td10", "td10"),
    *map(_field, ("point_symbols", "key")),
    Column(lambda _, part: part.sites, "sites"),
    Column(lambda _, part: part.why_no_key or None, "why_no_key", optional=True),
    Column(lambda _, x: x.why_no_key and f"there is no key, as {x.why_no_key}", csv="error"),
    Column(
        lambda _, x: x.simplified_names or None,
        "simplified_names",
        "simplified_names",
        optional=True,
    ),
    _ASSUMED,
    _NOTES,
    Column(lambda _, part: part.vertex_symbols, json="vertex_symbols"),
    Column(lambda _, x: tuple([s or "?" for s in x.vertex_symbols or ()]), csv="vertex_symbols"),
    _field("space_group"),
    Column(lambda _, part: part.transitivity, json="transitivity"),
    Column(lambda _, x: x.transitivity and "[{} {}]".format(*x.transitivity), csv="transitivity"),
    *map(_field, ("entangled", "framework_key")),
    Column(lambda _, x: x.why_no_framework_key or None, "why_no_framework_key", optional=True),
    Column(lambda net, _: net.duplicate_of, "duplicate_of", "duplicate_of", optional=True),
    _field("sentence"),
]


def figures(net: NetResult, site: SiteResult) -> dict[str, Any]:
    """A site's figures for people, by heading."""
    return {column.text: column.value(net, site) for column in site_columns() if column.text}


def json_record(columns: Sequence[Column], net: NetResult, row: object) -> dict[str, object]:
    values = ((column, column.value(net, row)) for column in columns if column.json)
    return {column.json: x for column, x in values if x is not None or not column.optional}


def csv_record(columns: Sequence[Column], net: NetResult, row: object) -> dict[str, object]:
    """A list is spread over its column's several headings, and a tuple is joined by spaces."""
    record: dict[str, object] = {}
    for column in (column for column in columns if column.csv):
        value = column.value(net, row)
        if isinstance(value, list):
            record |= zip(column.csv.split(), value, strict=False)
        else:
            record[column.csv] = " ".join(map(str, value)) if isinstance(value, tuple) else value
    return record
