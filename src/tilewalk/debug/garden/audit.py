"""What solvers assume about a garden."""

import numpy as np

from tilewalk.core.assumptions import Check, Promise
from tilewalk.debug.garden.solved import GardenCase
from tilewalk.output.text import listed
from tilewalk.puzzles.garden.lanes import blocked_edges
from tilewalk.puzzles.garden.quadratic import CENTRED, LANES, SQUARE, STEPS_FORM, conditions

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
