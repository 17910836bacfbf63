"""What is reported about a net and its sequences."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from tilewalk.nets.net import Net
from tilewalk.nets.survey import TERMS_SHOWN, Site, Survey
from tilewalk.output.blocks import Advice, Block, Section, Table
from tilewalk.output.text import Alarm, counted, listed, printable
from tilewalk.series.summary import formula_rows, shape_rows

Facts = list[tuple[str, str]]  # The rows of a table of two columns: a label, and a value.

_IN_A_TABLE = 11
_LONG, _LONG_AMONG_OTHERS = 400, 160  # The characters of a formula that is folded away.
_MANY_RAYS, _MANY_NAMES, _LABELS_IN_A_ROW = 14, 24, 4
_UNKNOWN = "not found within the limits"
SHAPES = {2: ("island", "corridor"), 3: ("molecule", "rod", "layer")}


def alarms_of(net: Net) -> list[str]:
    """What must be said about a crystal's reading, even where its report is not shown."""
    return [text for texts in net.assumed.values() for text in texts if isinstance(text, Alarm)]


def notes_of(net: Net) -> list[str]:
    """Every note on a net whose reading is not shown in full."""
    return [*net.notes, *alarms_of(net)]


def cell_counts(survey: Survey) -> dict[str, int]:
    """What was read. A misspelt vertex or a lost edge shows in these counts."""
    net = survey.net
    return {
        "vertices": len(net.vertices),
        "edges": len(net.edges),
        "parts": len(survey.every_part),
    }


def summary(
    survey: Survey, terms: int | None = None, steps: int | None = None, full: bool = False
) -> list[Section]:
    """The report on one net. With `steps`, it has the counts at and within that distance.

    Long formulas and lists are folded away, unless it is to be `full`.
    """
    head = [("net", printable(survey.net.name)), ("in a cell", cell_in_words(survey))]
    if names := names_text(survey):
        head.insert(1, ("name", names))
    if len(survey.sites) == 1 and not survey.net.assumed:
        (site,) = survey.sites
        shown = site.terms(TERMS_SHOWN if terms is None else terms)
        rows = [*head, _names(site, full), ("terms", ", ".join([*map(str, shown), "..."]))]
        rows += [
            ("multiplicity", str(site.multiplicity or _UNKNOWN)),
            ("cum10", str(site.cum10 or _UNKNOWN)),
        ]
        rows += _figures(survey) + _formula(site, None if full else _LONG)
        rows += _shape(site, None if full else _MANY_RAYS) + _counts(site, steps)
        return [Section("", [Table(rows, "<<")])]
    blocks = [
        Table(head, "<<"),
        site_table(survey, terms),
        Table(whole_net_rows(survey), "<<"),
    ]
    sections = [Section("", [block]) for block in blocks] + reading(survey.net.assumed, "A proof")
    folded, longest = 0, _LONG if len(survey.sites) == 1 else _LONG_AMONG_OTHERS
    for site in survey.sites:
        formula = _formula(site, None if full else longest)
        is_short = site.law and (full or len(site.law.formula.text) <= longest)
        folded += bool(site.law and not is_short)
        rows = (formula if is_short else []) + (_shape(site, None) if full else [])
        if rows := rows + _counts(site, steps):
            sections.append(Section("", [Table([_names(site, full), *rows], "<<")]))
    if not full and any(site.law for site in survey.sites):
        hidden = f"{counted(folded, 'long formula')} and the rays" if folded else "the rays"
        sections.append(Section("", [Advice(command=f"To see {hidden}, add --full.")]))
    return sections


def preview(survey: Survey) -> list[Section]:
    """All that is known before any formula is proved."""
    blocks: list[Block] = [
        f"These are the figures of {printable(survey.net.name)}, while its formulas are proved:",
        site_table(survey, None),
        Table(whole_net_rows(survey), "<<"),
    ]
    return [Section("", blocks)]


def reading(assumed: Mapping[str, Sequence[str]], result: str) -> list[Section]:
    rows = [
        ("" if n else topic, text)
        for topic, texts in assumed.items()
        for n, text in enumerate(texts)
    ]
    lead = f"{result} is of the graph, and the graph is this reading of the atoms:"
    return [Section("", [lead, Table(rows, "<<")])] if rows else []


def site_table(survey: Survey, terms: int | None) -> Table:
    """A row shows a crystal's sites, but only the first of a plain net's vertices."""
    count = _IN_A_TABLE if terms is None else terms
    most = _LABELS_IN_A_ROW if survey.net.sites else 1
    rows = []
    for site in survey.sites:
        law = "proved" if site.law else "none" if survey.proves else "to come"
        first = [*site.terms(count), *[""] * count][:count]
        names = site.names[:most] + ["..."] * (1 < most < len(site.names))
        rows.append(
            (printable(" ".join(names)), site.multiplicity or "", site.cum10 or "", law, *first)
        )
    heads = ("multiplicity", "cum10", "formula", *(f"a({n})" for n in range(count)))
    return Table(rows, "<>><" + ">" * count, ("site" if survey.net.sites else "vertex", *heads))


def td10_text(survey: Survey) -> str:
    return "" if survey.td10 is None else mean_text(survey.td10)


def mean_text(mean: Fraction) -> str:
    return f"{float(mean):.1f}".removesuffix(".0")


def names_text(survey: Survey) -> str:
    """The names of all the parts that were surveyed."""
    each = dict.fromkeys(", ".join(site.net_names) for site in survey.sites if site.net_names)
    return printable("; ".join(each))


def _names(site: Site, full: bool) -> tuple[str, str]:
    names = site.names if full else site.names[:_MANY_NAMES]
    more = f" and {len(site.names) - len(names)} more" if names != site.names else ""
    return "vertices" if site.names[1:] else "vertex", printable(" ".join(names)) + more


def whole_net_rows(survey: Survey) -> Facts:
    return _figures(survey) + _ranks(survey)


def _figures(survey: Survey) -> Facts:
    """Parts that differ in density are told apart by their vertices."""
    densities: dict[Fraction | None, dict[object, str]] = {}
    for site in survey.sites:
        densities.setdefault(site.density, {}).setdefault(site.part, printable(site.names[0]))
    rows = [("TD10", td10_text(survey) or _UNKNOWN)]
    for density, names in densities.items():
        text = _UNKNOWN if density is None else str(density)
        text += f" = {float(density):.6f}" if density and density.denominator > 1 else ""
        where = f", from vertex {listed([*names.values()], 'or')}" if len(densities) > 1 else ""
        rows.append(("density", text + where))
    return rows


def _ranks(survey: Survey) -> Facts:
    """The rows on rank. There are none if every part has full rank."""
    dimension, names = survey.net.dimension, dict[int, list[str]]()
    for site in survey.sites:
        names.setdefault(site.part.rank, []).append(printable(site.names[0]))
    shapes = (*SHAPES[dimension], "whole net")
    return [
        (
            "rank",
            f"{rank} ({shapes[rank]}s)" + f", from vertex {listed(own, 'or')}" * (len(names) > 1),
        )
        for rank, own in names.items()
        if names.keys() != {dimension}
    ]


def _formula(site: Site, longest: int | None) -> Facts:
    if not site.law:
        return [("G.f.", _UNKNOWN)]
    formula = site.law.formula
    rows = formula_rows(formula)
    if longest and len(formula.text) > longest:
        degrees = len(formula.numerator) - 1, len(formula.denominator) - 1
        rows[:2] = [("G.f.", "proved, of degree {} over {}; --full shows it".format(*degrees))]
    return rows


def _shape(site: Site, most: int | None) -> Facts:
    rays = site.law.sequence.rays if site.law else ()
    rows = shape_rows(rank := site.part.rank, rays, "cells")
    if rank < site.part.dimension == 3:
        rows[0] = "rank", f"{rank} (a {SHAPES[3][rank]})"
    if most and len(rays) > most:
        return [rows[0], ("rays", f"{len(rays)}; --full lists them")]
    return rows if site.law else rows[:1]


def _counts(site: Site, steps: int | None) -> Facts:
    if steps is None or not site.law:
        return []
    sequence = site.law.sequence
    return [
        ("at", f"{sequence.at(steps)} at distance {steps}"),
        ("within", str(sequence.within(steps))),
    ]


def cell_in_words(survey: Survey) -> str:
    vertices, edges, count = cell_counts(survey).values()
    parts, dimension = survey.every_part, survey.net.dimension
    nets = sum([part.copies or 0 for part in parts])
    kinds = [f"{nets:,} interpenetrating nets" if nets > 1 else "one net"] if nets else []
    lower = sorted({part.rank for part in parts} - {dimension}, reverse=True)
    kinds += [f"{SHAPES[dimension][rank]}s" for rank in lower]
    joined = f"in {count} separate parts, " if count > 1 else ""
    joined += "all connected" if kinds == ["one net"] else f"which form {listed(kinds)}"
    noun = "vertex" if vertices == 1 else "vertices"
    return f"{vertices} {noun} and {counted(edges, 'edge')}, {joined}"
