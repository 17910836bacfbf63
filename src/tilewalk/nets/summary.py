"""What is reported about one of a net's sequences."""

from __future__ import annotations

from tilewalk.growth.summary import formula_rows, shape_rows
from tilewalk.report.blocks import Table
from tilewalk.report.text import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilewalk.nets.net import Net
    from tilewalk.nets.sequence import Distinct

TERMS_SHOWN = 12


def summary(net: Net, found: Distinct, terms: int = TERMS_SHOWN, steps: int | None = None) -> Table:
    """With `steps`, it also has the counts at and within that distance."""
    names, sequence, formula = found
    rows = [
        ("net", printable(net.name)),
        ("vertices" if len(names) > 1 else "vertex", printable(" ".join(names))),
        ("terms", ", ".join([*map(str, sequence.terms(terms)), "..."])),
        *formula_rows(formula),
        *shape_rows(sequence.rank, sequence.rays, "cells"),
    ]
    if steps is not None:
        rows.append(("at", f"{sequence.at(steps)} at distance {steps}"))
        rows.append(("within", str(sequence.within(steps))))
    return Table(rows, "<<")
