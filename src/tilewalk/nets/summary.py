"""What is reported about one of a net's sequences."""

from __future__ import annotations

from tilewalk.growth.summary import formula_rows, shape_rows
from tilewalk.nets.patch import count_parts
from tilewalk.report.blocks import Table
from tilewalk.report.text import counted, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilewalk.nets.net import Net
    from tilewalk.nets.sequence import Distinct

TERMS_SHOWN = 12


def census(net: Net) -> dict[str, int]:
    """What was read. A misspelt vertex or a lost edge shows in these counts."""
    return {"vertices": len(net.vertices), "edges": len(net.edges), "parts": count_parts(net)}


def summary(net: Net, found: Distinct, terms: int = TERMS_SHOWN, steps: int | None = None) -> Table:
    """With `steps`, it also has the counts at and within that distance."""
    names, sequence, formula = found
    rows = [
        ("net", printable(net.name)),
        ("in a cell", _in_words(**census(net))),
        ("vertices" if len(names) > 1 else "vertex", printable(" ".join(names))),
        ("terms", ", ".join([*map(str, sequence.terms(terms)), "..."])),
        *formula_rows(formula),
        *shape_rows(sequence.rank, sequence.rays, "cells"),
    ]
    if steps is not None:
        rows.append(("at", f"{sequence.at(steps)} at distance {steps}"))
        rows.append(("within", str(sequence.within(steps))))
    return Table(rows, "<<")


def _in_words(vertices: int, edges: int, parts: int) -> str:
    joined = "all connected" if parts == 1 else f"in {parts} separate parts"
    noun = "vertex" if vertices == 1 else "vertices"
    return f"{vertices} {noun} and {counted(edges, 'edge')}, {joined}"
