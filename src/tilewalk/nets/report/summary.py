"""The report on a net and its sequences, and the table that compares many."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from tilewalk.nets.net import Net
from tilewalk.nets.results import (
    TERMS_SHOWN,
    NetResult,
    SiteResult,
    counts_at,
    figures,
    first_terms,
)
from tilewalk.output.blocks import Advice, Block, Figure, Section, Table
from tilewalk.output.text import counted, listed, printable
from tilewalk.series.formula import formula_rows, shape_rows

Facts = list[tuple[str, str]]  # The rows of a table of two columns: a label, and a value.

_IN_A_TABLE = 11
_LONG, _LONG_AMONG_OTHERS = 400, 160  # The characters of a formula that is folded away.
_MANY_RAYS, _MANY_NAMES, _LABELS_IN_A_ROW = 14, 24, 4
_UNKNOWN = "not found within the limits"
SHAPES = {2: ("island", "corridor"), 3: ("molecule", "rod", "layer")}
_TOPICS = ("atoms", "guests", "disorder", "interpenetration")


def graph(result: NetResult) -> Net:
    """The net of a result that is known to have one."""
    assert result.graph
    return result.graph


def summary(
    result: NetResult, terms: int | None = None, steps: int | None = None, full: bool = False
) -> list[Section]:
    """The report on one net. With `steps`, it has the counts at and within that distance.

    Long formulas and lists are folded away, unless it is to be `full`.
    """
    head = [("net", printable(graph(result).name)), ("in a cell", cell_in_words(result))]
    if names := names_text(result):
        head.insert(1, ("name", names))
    if any(site.is_summed for site in result.sites):
        head.append(("partial sums", "here a(n) counts the vertices within n steps"))
    if len(result.sites) == 1 and not graph(result).assumed:
        (site,) = result.sites
        shown = first_terms(site, TERMS_SHOWN if terms is None else terms)
        rows = [*head, _names(site, full), ("terms", ", ".join([*map(str, shown), "..."]))]
        rows += [(head, str(x or _UNKNOWN)) for head, x in figures(result, site).items()]
        rows += _whole_net_figures(result) + _formula(site, None if full else _LONG)
        rows += _shape(result, site, None if full else _MANY_RAYS) + _counts(site, steps)
        return [Section("", [Table(rows, "<<")])]
    blocks = Table(head, "<<"), site_table(result, terms), Table(whole_net_rows(result), "<<")
    sections = [Section("", [block]) for block in blocks]
    sections += reading(graph(result).assumed, "A proof")
    folded, longest = 0, _LONG if len(result.sites) == 1 else _LONG_AMONG_OTHERS
    for site in result.sites:
        formula = _formula(site, None if full else longest)
        is_short = site.formula and (full or len(site.formula.text) <= longest)
        folded += bool(site.formula and not is_short)
        rows = (formula if is_short else []) + (_shape(result, site, None) if full else [])
        if rows := rows + _counts(site, steps):
            sections.append(Section("", [Table([_names(site, full), *rows], "<<")]))
    if not full and any(site.formula for site in result.sites):
        hidden = f"{counted(folded, 'long formula')} and the rays" if folded else "the rays"
        sections.append(Section("", [Advice(command=f"To see {hidden}, add --full.")]))
    return sections


def preview(result: NetResult) -> list[Section]:
    """All that is known before any formula is proved."""
    blocks: list[Block] = [
        f"These are the figures of {printable(graph(result).name)}, while its formulas are proved:",
        site_table(result, None),
        Table(whole_net_rows(result), "<<"),
    ]
    return [Section("", blocks)]


def reading(assumed: Mapping[str, Sequence[str]], result: str) -> list[Section]:
    rows = [
        ("" if n else topic, text)
        for topic, texts in assumed.items()
        for n, text in enumerate(texts)
    ]
    source = "file" if "links" in assumed else "atoms"
    lead = f"{result} is of the graph, and the graph is this reading of the {source}:"
    return [Section("", [lead, Table(rows, "<<")])] if rows else []


def site_table(result: NetResult, terms: int | None) -> Table:
    """A row shows a crystal's sites, but only the first of a plain net's vertices."""
    count = _IN_A_TABLE if terms is None else terms
    most = _LABELS_IN_A_ROW if graph(result).sites else 1
    rows = []
    for site in result.sites:
        law = "proved" if site.formula else "none" if result.error else "to come"
        first = [*first_terms(site, count), *[""] * count][:count]
        names = site.vertices[:most] + (("...",) if 1 < most < len(site.vertices) else ())
        own = figures(result, site)
        rows.append((printable(" ".join(names)), *(x or "" for x in own.values()), law, *first))
    numbered = [f"a({n})" for n in range(count)]
    heads = ("site" if graph(result).sites else "vertex", *own, "formula", *numbered)
    return Table(rows, "<" + ">" * len(own) + "<" + ">" * count, heads)


def td10_text(result: NetResult) -> str:
    return "" if result.td10 is None else mean_text(result.td10)


def mean_text(mean: Fraction) -> str:
    return f"{float(mean):.1f}".removesuffix(".0")


def names_text(result: NetResult) -> str:
    """The names of all the components that were surveyed."""
    each = dict.fromkeys(", ".join(site.names) for site in result.sites if site.names)
    return printable("; ".join(each))


def _names(site: SiteResult, full: bool) -> tuple[str, str]:
    names = site.vertices if full else site.vertices[:_MANY_NAMES]
    more = f" and {len(site.vertices) - len(names)} more" if names != site.vertices else ""
    return "vertices" if site.vertices[1:] else "vertex", printable(" ".join(names)) + more


def whole_net_rows(result: NetResult) -> Facts:
    return _whole_net_figures(result) + _ranks(result)


def _whole_net_figures(result: NetResult) -> Facts:
    """Components that differ in density are told apart by their vertices."""
    densities: dict[Fraction | None, dict[object, str]] = {}
    for site in result.sites:
        first = printable(site.vertices[0])
        densities.setdefault(site.density, {}).setdefault(site.component, first)
    rows = [("TD10", td10_text(result) or _UNKNOWN)]
    for density, names in densities.items():
        text = _UNKNOWN if density is None else str(density)
        text += f" = {float(density):.6f}" if density and density.denominator > 1 else ""
        where = f", from vertex {listed([*names.values()], 'or')}" if len(densities) > 1 else ""
        rows.append(("density", text + where))
    return rows


def _ranks(result: NetResult) -> Facts:
    """The rows on rank. There are none if every component has full rank."""
    dimension, names = graph(result).dimension, dict[int, list[str]]()
    for site in result.sites:
        names.setdefault(site.rank, []).append(printable(site.vertices[0]))
    shapes = (*SHAPES[dimension], "whole net")
    return [
        (
            "rank",
            f"{rank} ({shapes[rank]}s)" + f", from vertex {listed(own, 'or')}" * (len(names) > 1),
        )
        for rank, own in names.items()
        if names.keys() != {dimension}
    ]


def _formula(site: SiteResult, longest: int | None) -> Facts:
    if not site.formula:
        return [("G.f.", _UNKNOWN)]
    formula = site.formula
    rows = formula_rows(formula)
    if longest and len(formula.text) > longest:
        degrees = len(formula.numerator) - 1, len(formula.denominator) - 1
        rows[:2] = [("G.f.", "proved, of degree {} over {}; --full shows it".format(*degrees))]
    return rows


def _shape(result: NetResult, site: SiteResult, most: int | None) -> Facts:
    rays = site.sequence.rays if site.sequence else ()
    rows = shape_rows(rank := site.rank, rays, "cells")
    if rank < graph(result).dimension == 3:
        rows[0] = "rank", f"{rank} (a {SHAPES[3][rank]})"
    if most and len(rays) > most:
        return [rows[0], ("rays", f"{len(rays)}; --full lists them")]
    return rows if site.formula else rows[:1]


def _counts(site: SiteResult, steps: int | None) -> Facts:
    at = counts_at(site, steps)
    return [("at", f"{at[0]} at distance {steps}"), ("within", str(at[1]))] if at else []


def cell_in_words(result: NetResult) -> str:
    """What was read. A misspelt vertex or a lost edge shows in these counts."""
    net, count = graph(result), len(result.components)
    vertices, edges, dimension = len(net.vertices), len(net.edges), net.dimension
    nets = sum([copies or 0 for _, copies in result.components])
    kinds = [f"{nets:,} interpenetrating nets" if nets > 1 else "one net"] if nets else []
    lower = sorted({rank for rank, _ in result.components} - {dimension}, reverse=True)
    kinds += [f"{SHAPES[dimension][rank]}s" for rank in lower]
    joined = f"in {count} separate parts, " if count > 1 else ""
    joined += "all connected" if kinds == ["one net"] else f"which form {listed(kinds)}"
    noun = "vertex" if vertices == 1 else "vertices"
    return f"{vertices} {noun} and {counted(edges, 'edge')}, {joined}"


class Comparison:
    """A table of many nets. It keeps only their rows, since proofs may hold much memory."""

    def __init__(self, terms: int | None, steps: int | None) -> None:
        self._terms, self._steps = terms, steps
        self._nets: list[tuple[str, str, Table]] = []
        self._assumed: dict[str, list[int]] = {}  # Each sentence, and the nets that it is about.

    def add(self, file: str, result: NetResult) -> None:
        for topic in _TOPICS:
            for text in graph(result).assumed.get(topic, ()):
                self._assumed.setdefault(text, []).append(len(self._nets))
        sites = site_table(result, self._terms)
        counted = () if self._steps is None else ("at", "within")
        rows = [
            (
                printable(",".join(site.names or "-")),
                td10_text(result),
                site.density or "",
                *row,
                *self._counts(site),
            )
            for site, row in zip(result.sites, sites.rows, strict=True)
        ]
        heads = ("name", "TD10", "density", *sites.heads, *counted)
        table = Table(rows, "<>>" + sites.align + ">" * len(counted), heads)
        self._nets.append((file, graph(result).name, table))

    def _counts(self, site: SiteResult) -> tuple[object, ...]:
        return () if self._steps is None else counts_at(site, self._steps) or ("", "")

    def sections(self) -> list[Section]:
        """A net is shown by its name, after its file's if another net has that name too."""
        if not self._nets:
            return []
        counts = Counter(name for _, name, _ in self._nets)
        names = [printable(f"{file}:" * (counts[name] > 1) + name) for file, name, _ in self._nets]
        tables = [table for *_, table in self._nets]
        rows = [(name, *row) for name, each in zip(names, tables, strict=True) for row in each.rows]
        blocks: list[Block] = [Table(rows, "<" + tables[0].align, ("net", *tables[0].heads))]
        lines = [
            f"{', '.join(names[n] for n in nets) if len(nets) < len(names) else 'all'}: {text}"
            for text, nets in self._assumed.items()
        ]
        blocks += [Figure(lines)] if lines else []
        blocks.append(Advice(command="To see each net's whole report, add --full."))
        return [Section("", [block]) for block in blocks]
