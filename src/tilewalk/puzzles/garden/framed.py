"""The series of a framed garden, straight from its `shadows`."""

from tilewalk.core.progress import Meter
from tilewalk.puzzles.garden.engine.series import Term
from tilewalk.puzzles.garden.shadows import BYTES_A_TILE, Shadows
from tilewalk.puzzles.maps.grids import Garden


def framed_series(garden: Garden, tiled: bool, meter: Meter) -> Term:
    """Requires `lanes.is_framed`."""
    meter.hold("the garden's shadows", BYTES_A_TILE * len(garden.cells))
    sums = Shadows(garden.cells, *garden.shape).sums(*garden.start, tiled)
    return Term(garden.shape if tiled else (), 0, sums)
