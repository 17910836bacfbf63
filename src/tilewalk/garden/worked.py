"""A garden's worked solution."""

from fractions import Fraction
from itertools import pairwise

from tilewalk.core.findings import Section
from tilewalk.core.text import table
from tilewalk.garden.copies import diagram, kinds_table
from tilewalk.garden.quadratic import coefficients
from tilewalk.garden.solved import GardenCase


def garden_sections(cases: list[GardenCase]) -> list[Section]:
    rule = (
        "A walk can waste steps in pairs, there and back. So after exactly N steps it can be on "
        "any plot whose shortest distance is at most N, and odd or even as N is.",
        *(f"{case.question}: {_counted(case)}" for case in cases),
    )
    sections = [Section("The parity rule", rule)]
    sections += [_kinds(case) for case in cases if case.kinds]
    return sections + [_fit(case) for case in cases if case.tiled]


def _kinds(case: GardenCase) -> Section:
    lines = (
        f"The steps are {case.side}*n + {case.side // 2} with n = {case.n}. The clear lanes and "
        "border let the walk enter each copy at a corner or at the middle of an edge, so there are "
        "only a few kinds. Odd and even are by distance from a copy's centre. In small:",
        *(f"    {line}" for line in diagram(case.kinds, case.n)),
        *(f"  {line}" for line in kinds_table(case.kinds)),
        f"They add up to {case.answer}. Whole copies grow with n^2, edges with n, and the tips "
        "stay "
        "four: that is why the count is a quadratic in n.",
    )
    return Section("The kinds of copy", lines)


def _counted(case: GardenCase) -> str:
    if not case.answer:
        return "0 plots. S has no open neighbour, so there is no walk at all."
    how = "search" if case.method == "search" else "the proven growth law"
    plots = "1 plot" if case.answer == 1 else f"{case.answer} plots"
    return f"{plots} at an {'odd' if case.steps % 2 else 'even'} distance, by {how}."


def _fit(case: GardenCase) -> Section:
    f = case.table
    first = [b - a for a, b in pairwise(f)]
    second = [b - a for a, b in pairwise(first)]
    rows = zip(range(len(f)), case.samples, f, ["", *first], ["", "", *second], strict=True)
    heads = ("n", "steps", "f(n)", "1st difference", "2nd difference")
    a, b, c = (Fraction(twice, 2) for twice in coefficients(f[0], f[1], f[2]))
    error = case.fitted - case.answer
    verdict = f"is off by {error:+} from" if error else "equals"
    lines = (
        f"Let f(n) be the count after {case.side}*n + {case.samples[0]} steps in the tiled garden.",
        *(f"  {line}" for line in table([heads, *rows], ">>>>>")),
        "If the 2nd differences never change, then f(n) = a*n^2 + b*n + c, where",
        f"  a = (f(2) - 2*f(1) + f(0)) / 2 = {a}",
        f"  b = f(1) - f(0) - a = {b}",
        f"  c = f(0) = {c}",
        f"At n = {case.n} that gives {case.fitted}, which {verdict} the proven answer."
        + (" (It must: that is one of its three points.)" if case.n < 3 else ""),
    )
    return Section("The three-point fit", lines)
