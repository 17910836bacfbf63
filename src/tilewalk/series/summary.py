"""The rows of a table that describe a growth law."""

from collections.abc import Sequence

from tilewalk.output.text import counted
from tilewalk.series.formula import Formula
from tilewalk.series.ray import Ray

_RANKS = ("a finite island", "an endless corridor", "the plane", "space")


def shape_rows(rank: int, rays: Sequence[Ray], unit: str) -> list[tuple[str, str]]:
    lines = [f"{ray.copies} {unit} in {counted(ray.steps, 'step')}" for ray in rays] or ["none"]
    return [("rank", f"{rank} ({_RANKS[rank]})"), *_labelled("rays", lines)]


def formula_rows(formula: Formula) -> list[tuple[str, str]]:
    forms, period = formula.closed_forms, formula.period
    if period > 1:
        forms = tuple(f"{form} if n mod {period} = {rest}" for rest, form in enumerate(forms))
    signature = ", ".join(map(str, formula.recurrence)) or "none"
    return [
        ("G.f.", formula.text),
        ("recurrence", f"signature ({signature}), for n >= {formula.recurrence_from}"),
        ("least period", f"{period}, for n >= {formula.holds_from}"),
        *_labelled("a(n)", forms),
    ]


def _labelled(label: str, lines: Sequence[str]) -> list[tuple[str, str]]:
    return [("" if n else label, line) for n, line in enumerate(lines)]
