"""Lay out a net's table of sites, and one site's formulas."""

from collections.abc import Mapping, Sequence
from html import escape

from playground.typeset import closed_form, generating_function
from tilewalk.crystals.net_data import NetData
from tilewalk.nets.catalog.built_in import NAMES
from tilewalk.nets.identity import Identity
from tilewalk.nets.report.identity import facts, sites
from tilewalk.nets.report.summary import cell_in_words, graph, names_text, reading, whole_net_rows
from tilewalk.nets.results import NetResult, SiteResult, figures, first_terms
from tilewalk.output.blocks import Section, Table
from tilewalk.output.html import body
from tilewalk.series.formula import Formula

_IN_THE_TABLE, _IN_FULL = 11, 30  # Terms.
_PROVED = '<span class="badge right">proved</span>'
_CONVENTIONS: dict[str | None, str] = {"branches": "branch points", "points": "points of extension"}
_MOST_SITES = 200
_WHERE = {2: "in the plane", 3: "in space"}


def overview(
    result: NetResult, chosen: SiteResult, failed: set[str], other_names: Mapping[str | None, str]
) -> str:
    """The vertices that `failed` got no law within the limits. `other_names` are by convention."""
    net = graph(result)
    aliases = "".join(f' <span class="hint">{name}</span>' for name in NAMES.get(net.name, ())[:1])
    names = [("name", names_text(result))]
    if other_names:
        names = [("name, by building units", names_text(result) or "no known name")]
        names += [(f"name, by {_CONVENTIONS[nodes]}", own) for nodes, own in other_names.items()]
    figures_html = "".join(
        f"<div><dt>{name}</dt><dd>{escape(value)}</dd></div>"
        for name, value in names + whole_net_rows(result)
        if value
    )
    cells = [_cells(result, site, site is chosen, failed) for site in result.sites]
    heads, rows = cells[0].keys(), "".join(map(_row, cells))
    return (
        f"<h2>{escape(net.name)}{aliases}</h2>"
        f"<p>A net {_WHERE[net.dimension]}. A cell has {cell_in_words(result)}.</p>"
        f'<div class="table wide sites"><table><thead><tr><th>{"</th><th>".join(heads)}</th></tr>'
        f'</thead><tbody>{rows}</tbody></table></div><dl class="facts">{figures_html}</dl>'
    )


def _cells(
    result: NetResult, site: SiteResult, is_chosen: bool, failed: set[str]
) -> dict[str, object]:
    vertex = escape(site.vertices[0])
    radio = f'<input type="radio" name="site" value="{vertex}"{" checked" if is_chosen else ""}>'
    unproved = "to come" if is_chosen else "choose to prove"
    unproved = "not found" if site.vertices[0] in failed else unproved
    # A word gets a capital, and a symbol such as cum10 does not.
    own = {k.capitalize() if k.isalpha() else k: x for k, x in figures(result, site).items()}
    return {
        "Site": f"<label>{radio} {vertex}</label>",
        **{head: escape(str(value or "unknown")) for head, value in own.items()},
        "Formula": _PROVED if site.formula else f'<span class="badge unsure">{unproved}</span>',
        f"Terms a(0) to a({_IN_THE_TABLE - 1})": ", ".join(map(str, site.terms[:_IN_THE_TABLE])),
    }


def _row(cells: dict[str, object]) -> str:
    return (
        "<tr>" + "".join(f'<td data-head="{k}">{cell}</td>' for k, cell in cells.items()) + "</tr>"
    )


def topology(net: NetData, parts: Sequence[Identity], with_compound: bool) -> str:
    """What `tilewalk name` says of a net, with a sentence to copy."""
    html, by = [], _CONVENTIONS.get(net.nodes)
    for part in parts:
        blocks = [Table(facts(net, part, with_compound), "<<"), *sites(net, part, _MOST_SITES)]
        html += [f"<h2>Topology{f', by {by}' if by else ''}</h2>", body(Section("", blocks))]
        html.append(copyable("the sentence", escape(part.sentence)))
    return "".join(html)


def how_it_was_read(net: NetData) -> str:
    """A crystal's bonds and vertices are a reading of its atoms, which the user should see."""
    return "".join(f"<h2>How it was read</h2>{body(s)}" for s in reading(net.assumed, "A proof"))


def details(site: SiteResult) -> str:
    """Without a law there are only the terms that a search found."""
    terms = ", ".join(map(str, first_terms(site, _IN_FULL)))
    title, badge = ("sequence", _PROVED) if site.formula else ("first terms", "")
    parts = [
        f"<h2>The {title} from vertex {escape(site.vertices[0])} {badge}</h2>",
        "<p>a(n) counts the vertices that are n steps away, and no nearer.</p>",
        copyable("the terms", terms),
    ]
    if site.formula:
        parts += _formulas(site.formula)
    if site.vertices[1:]:
        names = escape(" ".join(site.vertices))
        parts.append(
            f"<details><summary>The vertices with this sequence</summary>{names}</details>"
        )
    if site.sequence and (rays := site.sequence.rays):
        table = Table([(ray.copies, ray.steps) for ray in rays], "<>", ("cells", "steps"))
        summary = f"<summary>The {len(rays)} corners of the shape from far away</summary>"
        parts.append(f"<details>{summary}{body(Section('', [table]))}</details>")
    return "".join(parts)


def _formulas(formula: Formula) -> list[str]:
    parts = [
        "<h3>Generating function</h3>",
        generating_function(formula.text),
        copyable("the generating function", formula.text),
    ]
    period, start = formula.period, formula.holds_from
    if forms := formula.closed_forms:
        cases = [f"if n mod {period} = {rest}" * (period > 1) for rest in range(period)]
        parts += [f"<h3>Closed form, for n ≥ {start}</h3>", *map(closed_form, forms, cases)]
        plain = "\n".join(
            f"a(n) = {f} {case}".strip() for f, case in zip(forms, cases, strict=True)
        )
        parts.append(copyable("the closed form", f"For n >= {start}:\n{plain}"))
    else:
        parts.append(
            f"<h3>Closed form</h3><p>From n = {start} on, a(n) is one polynomial for each "
            f"remainder of n by {period:,}. That is too many to list.</p>"
        )
    if formula.recurrence:
        parts.append(f"<h3>Recurrence, for n ≥ {formula.recurrence_from}</h3>")
        signature = ", ".join(map(str, formula.recurrence))
        parts.append(copyable("the recurrence", f"signature ({signature})"))
    return parts


def copyable(name: str, text: str) -> str:
    """The page gives this a button that copies it."""
    return f'<pre class="plain" tabindex="0" data-copy="{name}">{text}</pre>'
