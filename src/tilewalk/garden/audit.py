"""What solvers assume about a garden."""

import numpy as np

from tilewalk.core.findings import Check, Promise
from tilewalk.garden.lanes import blocked_edges
from tilewalk.garden.quadratic import CENTRED, LANES, SQUARE, STEPS_FORM, conditions
from tilewalk.garden.solved import GardenCase

BORDER = Promise("clear-border", "clear border")
NO_POCKETS = Promise("no-pockets", "no sealed pockets", hope=True)
NO_DETOURS = Promise("no-detours", "no detours that matter", hope=True)
FIT = Promise("fit-exact", "three-point fit is exact")


def promises(tiled: bool) -> list[Promise]:
    if tiled:
        return [SQUARE, CENTRED, LANES, BORDER, STEPS_FORM, NO_POCKETS, NO_DETOURS, FIT]
    return [SQUARE, CENTRED, LANES, BORDER, NO_POCKETS, NO_DETOURS]


def audit(case: GardenCase) -> list[Check]:
    *shape, steps = conditions(case.garden, case.steps)
    edges = len(blocked_edges(case.garden))
    sealed = int(np.count_nonzero(case.sealed))
    surplus = case.manhattan(case.plots & ~case.sealed)(case.steps) - case.answer
    manhattan = f"counts {surplus} too many" if surplus else "gives the same count"
    checks = [
        *shape,
        BORDER.check(not edges, f"edges with rocks: {edges} of 4"),
        steps,
        NO_POCKETS.check(not sealed, f"plots that no walk reaches: {sealed}"),
        NO_DETOURS.check(not surplus, f"Manhattan distance {manhattan}"),
    ]
    if case.tiled:
        checks.append(FIT.check(case.fitted == case.answer, f"it gives {case.fitted}"))
    return checks
