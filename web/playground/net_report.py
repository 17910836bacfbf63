"""Lay out a net's table of sites, and one site's formulas."""

from html import escape

from playground.typeset import closed_form, generating_function
from tilewalk import Net
from tilewalk.nets.catalog.built_in import NAMES
from tilewalk.nets.report.summary import cell_in_words, names_text, reading, whole_net_rows
from tilewalk.nets.survey import Site, Survey
from tilewalk.output.blocks import Section, Table
from tilewalk.output.html import body
from tilewalk.series.formula import Formula

_IN_THE_TABLE, _IN_FULL = 11, 30  # Terms.
_PROVED = '<span class="badge right">proved</span>'
_WHERE = {2: "in the plane", 3: "in space"}


def overview(survey: Survey, chosen: Site, failed: set[str], branch_names: str) -> str:
    """The vertices that `failed` got no law within the limits."""
    net = survey.net
    aliases = "".join(f' <span class="hint">{name}</span>' for name in NAMES.get(net.name, ())[:1])
    names = [("name", names_text(survey))]
    if branch_names:
        names = [("name, by building units", names_text(survey) or "no known name")]
        names.append(("name, by branch points", branch_names))
    figures = "".join(
        f"<div><dt>{name}</dt><dd>{escape(value)}</dd></div>"
        for name, value in names + whole_net_rows(survey)
        if value
    )
    heads = ("Site", "Multiplicity", "cum10", "Formula", f"Terms a(0) to a({_IN_THE_TABLE - 1})")
    rows = "".join(
        _row(site, site is chosen, site.names[0] in failed, heads) for site in survey.sites
    )
    return (
        f"<h2>{escape(net.name)}{aliases}</h2>"
        f"<p>A net {_WHERE[net.dimension]}. A cell has {cell_in_words(survey)}.</p>"
        f'<div class="table wide sites"><table><thead><tr><th>{"</th><th>".join(heads)}</th></tr>'
        f'</thead><tbody>{rows}</tbody></table></div><dl class="facts">{figures}</dl>'
    )


def _row(site: Site, is_chosen: bool, has_failed: bool, heads: tuple[str, ...]) -> str:
    radio = f'<input type="radio" name="site" value="{escape(site.names[0])}"'
    unproved = "not found" if has_failed else "to come" if is_chosen else "choose to prove"
    cells = (
        f"<label>{radio}{' checked' * is_chosen}> {escape(site.names[0])}</label>",
        site.multiplicity,
        site.cum10 or "unknown",
        _PROVED if site.law else f'<span class="badge unsure">{unproved}</span>',
        ", ".join(map(str, site.terms(_IN_THE_TABLE))),
    )
    pairs = zip(heads, cells, strict=True)
    return "<tr>" + "".join(f'<td data-head="{head}">{cell}</td>' for head, cell in pairs) + "</tr>"


def how_it_was_read(net: Net) -> str:
    """A crystal's bonds and vertices are a reading of its atoms, which the user should see."""
    return "".join(f"<h2>How it was read</h2>{body(s)}" for s in reading(net.assumed, "A proof"))


def details(site: Site) -> str:
    """Without a law there are only the terms that a search found."""
    terms = ", ".join(map(str, site.terms(_IN_FULL)))
    title, badge = ("sequence", _PROVED) if site.law else ("first terms", "")
    parts = [
        f"<h2>The {title} from vertex {escape(site.names[0])} {badge}</h2>",
        "<p>a(n) counts the vertices that are n steps away, and no nearer.</p>",
        _plain("the terms", terms),
    ]
    if site.law:
        parts += _formulas(site.law.formula)
    if site.names[1:]:
        names = escape(" ".join(site.names))
        parts.append(
            f"<details><summary>The vertices with this sequence</summary>{names}</details>"
        )
    if site.law and (rays := site.law.sequence.rays):
        table = Table([(ray.copies, ray.steps) for ray in rays], "<>", ("cells", "steps"))
        summary = f"<summary>The {len(rays)} corners of the shape from far away</summary>"
        parts.append(f"<details>{summary}{body(Section('', [table]))}</details>")
    return "".join(parts)


def _formulas(formula: Formula) -> list[str]:
    parts = [
        "<h3>Generating function</h3>",
        generating_function(formula.text),
        _plain("the generating function", formula.text),
    ]
    period, start = formula.period, formula.holds_from
    if forms := formula.closed_forms:
        cases = [f"if n mod {period} = {rest}" * (period > 1) for rest in range(period)]
        parts += [f"<h3>Closed form, for n ≥ {start}</h3>", *map(closed_form, forms, cases)]
        plain = "\n".join(
            f"a(n) = {f} {case}".strip() for f, case in zip(forms, cases, strict=True)
        )
        parts.append(_plain("the closed form", f"For n >= {start}:\n{plain}"))
    else:
        parts.append(
            f"<h3>Closed form</h3><p>From n = {start} on, a(n) is one polynomial for each "
            f"remainder of n by {period:,}. That is too many to list.</p>"
        )
    if formula.recurrence:
        parts.append(f"<h3>Recurrence, for n ≥ {formula.recurrence_from}</h3>")
        signature = ", ".join(map(str, formula.recurrence))
        parts.append(_plain("the recurrence", f"signature ({signature})"))
    return parts


def _plain(name: str, text: str) -> str:
    """The page gives this a button that copies it."""
    return f'<pre class="plain" tabindex="0" data-copy="{name}">{text}</pre>'
