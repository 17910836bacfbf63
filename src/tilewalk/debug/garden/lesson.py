"""A garden's worked solution, and the audit of what solvers assume about it."""

from fractions import Fraction
from itertools import pairwise

import numpy as np

from tilewalk.core.assumptions import Check, Promise
from tilewalk.debug.garden.copies import diagram, kinds_table
from tilewalk.debug.garden.solved import GardenCase
from tilewalk.output.blocks import Block, Equations, Figure, Section, Table
from tilewalk.output.text import listed
from tilewalk.puzzles.garden.lanes import blocked_edges
from tilewalk.puzzles.garden.quadratic import (
    CENTRED,
    LANES,
    SQUARE,
    STEPS_FORM,
    coefficients,
    conditions,
)

BORDER = Promise("clear-border", "clear border")
NO_POCKETS = Promise("no-pockets", "no sealed pockets", hope=True)
NO_DETOURS = Promise("no-detours", "no detours that matter", hope=True)
FIT = Promise("fit-exact", "three-point fit is exact")


def promises(tiled: bool) -> list[Promise]:
    if tiled:
        return [SQUARE, CENTRED, LANES, BORDER, STEPS_FORM, NO_POCKETS, NO_DETOURS, FIT]
    return [SQUARE, CENTRED, LANES, BORDER, NO_POCKETS, NO_DETOURS]


def audit(cases: list[GardenCase]) -> list[Check]:
    """Each check is of the last question."""
    case = cases[-1]
    *shape, steps = conditions(case.garden, case.steps)
    edges = len(blocked_edges(case.garden))
    sealed = int(np.count_nonzero(case.sealed))
    checks = [*shape, _border(edges), steps, _pockets(sealed), _detours(cases)]
    if case.tiled:
        exact = case.fitted == case.answer
        gives = "the right answer" if exact else f"{case.fitted}, which is wrong"
        checks.append(FIT.check(exact, f"A quadratic through three samples gives {gives}."))
    return checks


def _border(blocked: int) -> Check:
    if blocked:
        return BORDER.check(False, f"There are rocks on {blocked} of the map's four edges.")
    return BORDER.check(True, "There are no rocks on the map's edges.")


def _pockets(sealed: int) -> Check:
    if sealed:
        plots = "1 plot is" if sealed == 1 else f"{sealed} plots are"
        return NO_POCKETS.check(False, f"{plots} walled in and can never be reached.")
    return NO_POCKETS.check(True, "No plot is walled in by rocks.")


def _detours(cases: list[GardenCase]) -> Check:
    """Detours can change one part's count and not the other's, so the detail speaks of each."""
    parts = {f"part {1 + case.tiled}": case.delayed for case in cases}
    if not any(parts.values()):
        return NO_DETOURS.check(True, "Detours round rocks do not change the count.")
    counts = listed([f"{surplus} too many in {part}" for part, surplus in parts.items() if surplus])
    detail = f"Rocks force detours, so Manhattan distance counts {counts}."
    if not cases[-1].delayed:
        detail += " They do not change the count in part 2."
    return NO_DETOURS.check(not cases[-1].delayed, detail)


def garden_sections(cases: list[GardenCase]) -> list[Section]:
    rule = (
        "A walk can waste two steps at any time, by going there and back. So after exactly N steps "
        "it can be on any plot whose shortest distance from S is at most N, and is odd if N is odd "
        "or even if N is even.",
        *map(_counted, cases),
    )
    sections = [Section("Odd and even distances", rule)]
    sections += [_kinds(case) for case in cases if case.kinds]
    return sections + [_fit(case) for case in cases if case.tiled]


def _counted(case: GardenCase) -> str:
    start = f"The answer to {case.label} is {case.answer}"
    if not case.answer:
        return f"{start}, because S has no plot beside it, so there is no walk at all."
    how = "a search" if case.method == "search" else "a formula that is proved for this map"
    parity = "odd" if case.steps % 2 else "even"
    return f"{start}. That counts the plots at an {parity} distance, and comes from {how}."


def _kinds(case: GardenCase) -> Section:
    blocks: list[Block] = [
        f"The steps are {case.side}*n + {case.side // 2}, with n = {case.n}, so the walk covers a "
        "diamond of copies of the map. The middle row, the middle column and the edges have no "
        "rocks, so it enters each copy at a corner or at the middle of an edge. That leaves only a "
        "few kinds of copy. Here they are for a small n:",
        Figure(diagram(case.kinds, case.n)),
        "In a whole copy, the walk can end on every plot at an odd distance from that copy's "
        "centre, or on every plot at an even one.",
        kinds_table(case.kinds),
        f"They add up to {case.answer}. The whole copies grow with n^2 and the edge copies with n, "
        "and there are always four tips. That is why the count is a quadratic in n.",
    ]
    return Section("Part 2: the copies of the map", blocks)


def _fit(case: GardenCase) -> Section:
    f = case.table
    first = [b - a for a, b in pairwise(f)]
    second = [b - a for a, b in pairwise(first)]
    rows = zip(range(len(f)), case.samples, f, ["", *first], ["", "", *second], strict=True)
    a, b, c = (Fraction(twice, 2) for twice in coefficients(f[0], f[1], f[2]))
    error = case.fitted - case.answer
    outcome = f"{abs(error)} too {'high' if error > 0 else 'low'}" if error else "right"
    blocks: list[Block] = [
        f"Many solvers extrapolate from a few samples. Let f(n) be the count after {case.side}*n + "
        f"{case.samples[0]} steps on the endlessly repeated map.",
        Table(rows, ">>>>>", ("n", "steps", "f(n)", "1st difference", "2nd difference")),
        "If the 2nd differences never change, then f(n) = a*n^2 + b*n + c, where",
        Equations(
            ("a", "(f(2) - 2*f(1) + f(0)) / 2", a), ("b", "f(1) - f(0) - a", b), ("c", "f(0)", c)
        ),
        f"At n = {case.n} that gives {case.fitted}, which is {outcome}."
        + (" It has to be, since that is one of the three samples." if case.n < 3 else ""),
    ]
    return Section("Part 2: a quadratic through three samples", blocks)
