"""Find what a solver counts on a plain maze, from changes that leave the right answer as it is.

This is for a solver that is wrong on every maze, so that no twin can be right.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from tilewalk.debug.findings import Reading
from tilewalk.debug.pipes.changes import MARGINS, Layout
from tilewalk.debug.pipes.solved import GROUND, MazeCase
from tilewalk.output.blocks import Table
from tilewalk.output.text import listed
from tilewalk.puzzles.maps.grids import Maze

_WIDE = "Much more ground all round"
_SCANS = {
    "row": (("left", "right"), "F-7 and L-J, which run along a row and do not cross it"),
    "column": (("top", "bottom"), "F above L and 7 above J, which do not cross their column"),
}


def variants(case: MazeCase) -> Iterator[tuple[str, MazeCase]]:
    """Each with what was done. Margins grow by two, in case the solver goes by parities."""
    layout = Layout(case.region, case.off_loop, case.maze.start)
    for edge, margins in MARGINS.items():
        yield f"More ground at the {edge}", layout.padded(margins).padded(margins).solved()
    far = max(case.maze.shape)
    yield _WIDE, layout.padded(((far, far), (far, far))).solved()
    for where, tiles in (("inside", case.inside), ("outside", ~case.inside)):
        junk = np.where(tiles, np.uint8(ord("|")), GROUND)
        yield (
            f"Junk {where}",
            Layout(case.region, junk, layout.start).started_at(layout.start).solved(),
        )


def weigh(case: MazeCase, answers: Mapping[Maze, int]) -> Reading | None:
    """`answers` are the solver's to part 2, on this maze, its `variants` and any others."""
    got = {text: answers.get(other.maze) for text, other in variants(case)}
    if (usual := answers.get(case.maze)) is None or None in got.values():
        return None
    moved = {maze: n for maze, n in answers.items() if _is_moved(maze, case)}
    edges = [edge for edge in MARGINS if got[f"More ground at the {edge}"] != usual]
    junk = [where for where in ("inside", "outside") if got[f"Junk {where}"] != usual]
    advice = [_of_margins(edges, [(got[f"More ground at the {e}"] or 0) - usual for e in edges])]
    if not edges and got[_WIDE] != usual:
        advice = [f"{_WIDE} changes its answer, so look for code that depends on the map's size."]
    if junk:
        advice.append(
            f"Junk {listed(junk, 'or')} the loop changes its answer, so look also for code that "
            "treats a pipe which is not on the loop differently from `.`."
        )
    if len(others := sorted({*moved.values()} - {usual})):
        advice.append("Moving S changes its answer, so look also at what pipe S counts as.")
    rows = [
        ("Nothing", usual),
        *got.items(),
        ("S moved", listed([*map(str, others or [usual])], "or")),
    ]
    key = f"None of these changes alters the right answer, which is {case.loop.enclosed}."
    return Reading(" ".join(advice), (key, Table(rows, "<>", ("Change", "Your answer"))))


def _is_moved(maze: Maze, case: MazeCase) -> bool:
    """Whether it is the same maze, but for where S is."""
    if maze.shape != case.maze.shape:
        return False
    differing = np.argwhere(maze.codes() != case.tiles).tolist()
    return differing == [[*maze.start]]


def _of_margins(edges: list[str], gains: list[int]) -> str:
    if not edges:
        return (
            "More ground round the loop changes nothing, so look at how it counts the tiles inside "
            "and on the loop, and follow that by hand on the map below."
        )
    if min(gains) < 0:
        return "More ground round the loop lowers its answer, so look at how it uses positions."
    if len(edges) == len(MARGINS):
        return (
            "It counts ground on every side of the loop, so look at how it tells inside from out."
        )
    lead = f"It counts ground outside the loop, at the {listed(edges)}, so look at "
    for line, (ends, corners) in _SCANS.items():
        if {*edges} <= {*ends}:
            return f"{lead}how a scan along a {line} treats {corners}."
    return f"{lead}how it tells inside from out there."
