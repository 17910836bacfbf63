"""Count the plots on which a walk can end."""

from __future__ import annotations

from tilewalk.core.progress import Meter, Progress
from tilewalk.puzzles.garden.notes import PART_TWO
from tilewalk.puzzles.garden.walks import Reach, Walks
from tilewalk.puzzles.maps.grids import Garden

PART_ONE = 64  # The steps of the puzzle's first part, which is not tiled.


def reach(
    garden: Garden,
    steps: int,
    *,
    tiled: bool = False,
    method: str = "auto",
    progress: Progress | None = None,
    max_memory: int | None = None,
    max_seconds: float | None = None,
) -> Reach:
    """Count the plots on which a walk of exactly `steps` can end.

    Args:
        garden: The map.
        steps: From 0 to 10^1000.
        tiled: Whether the map repeats endlessly. Otherwise its edge is a wall.
        method: "search", "law", or "auto" for the cheaper of them, which are all exact; or
            "quadratic", the popular fit, which is not. The law and the fit need `tiled`.
        progress: Called as progress(stage, done, total) during long work.
        max_memory: The limit on working memory, in bytes. The default is 4 GiB.
        max_seconds: The limit on time. The default is none.

    Returns:
        The count, with the method that was used and whether it is proven.

    Raises:
        MethodError: The method does not apply to this map or these steps.
        LimitError: The steps, the memory or the time would pass their limit.
        ValueError: The steps are negative.

    >>> reach(Garden.parse("S"), 10**18, tiled=True).plots == (10**18 + 1) ** 2
    True
    """
    if not isinstance(garden, Garden):
        raise TypeError(f"reach takes a Garden, not {type(garden).__name__}; see Garden.parse")
    return Walks(garden, tiled, Meter(progress, max_memory, max_seconds)).reach([steps], method)[0]


def questions(steps: int | None, tiled: bool) -> list[tuple[int, bool]]:
    """What is asked: the given steps, or else the puzzle's two parts, or if tiled the second."""
    if steps is not None:
        return [(steps, tiled)]
    return [(PART_TWO, True)] if tiled else [(PART_ONE, False), (PART_TWO, True)]
