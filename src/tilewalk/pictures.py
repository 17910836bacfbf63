"""`picture` draws a puzzle or a net, and imports the code for only the one that it is given."""

from __future__ import annotations

from collections.abc import Sequence
from operator import index
from typing import TYPE_CHECKING

from tilewalk.core.errors import MapError, refuse_options
from tilewalk.core.limits import check_steps
from tilewalk.core.progress import Meter, Progress
from tilewalk.nets.net import Net, is_structure
from tilewalk.output.picture import Picture

if TYPE_CHECKING:
    from tilewalk.puzzles.reading import Input

_NARROWEST, _WIDEST = 100, 6000


def picture(
    map: Input | Net,
    *,
    steps: int | None = None,
    tiled: bool = False,
    rays: bool = False,
    my_tiles: object = None,
    start_pipe: str | None = None,
    start: tuple[int, int] | None = None,
    vertex: str | None = None,
    title: str = "",
    size: int | None = None,
    view: Sequence[int] | None = None,
    structure: bool = False,
    progress: Progress | None = None,
    max_memory: int | None = None,
    max_seconds: float | None = None,
) -> Picture:
    """Draw a loop, or a garden after `steps`: by default 64, or 26,501,365 if tiled.

    Args:
        map: The maze, garden or polygon; or a net, which is drawn out to distance `steps`.
        steps, tiled, start, start_pipe, progress, max_memory, max_seconds: As for `explain`.
        rays: Whether to show a maze's rays and crossings.
        my_tiles: Your own tiles, as for `explain`. The extra and the missing are marked.
        vertex: Where a net's distances start.
        title: Shown in files, under the caption.
        size: The width in pixels of an SVG, PNG or GIF, from 100 to 6,000.
        view: For a net in space, the direction to look from, in the cell's sides: (0, 0, 1) is c.
        structure: For a crystal's net, whether to draw it over its cell and its atoms.

    Returns:
        A picture that can be printed, saved, or shown in a notebook.

    Raises:
        MapError: The maze has no single loop, or an option is for the other kind of map.
        LimitError: The work would pass a limit.

    >>> from tilewalk import Maze
    >>> print(picture(Maze.parse("S-7\\n|.|\\nL-J")))
    S━┓
    ┃I┃
    ┗━┛
    <BLANKLINE>
    Loop of 8 tiles: farthest 4, enclosed 1
    ━ loop   ─ junk   I enclosed
    """
    meter = Meter(progress, max_memory, max_seconds)
    if size is not None and not _NARROWEST <= index(size) <= _WIDEST:
        raise MapError(f"a picture is from {_NARROWEST} to {_WIDEST:,} pixels wide")
    options = {"tiled": tiled, "start": start, "rays": rays, "start_pipe": start_pipe}
    if isinstance(map, Net) and structure:
        from tilewalk.nets.drawing.structure import StructureView
        from tilewalk.nets.identifying import identify

        others = {"my_tiles": my_tiles, "steps": steps, "vertex": vertex}
        refuse_options("picture of a structure", options | others)
        parts = identify(map, progress=progress, max_memory=max_memory, max_seconds=max_seconds)
        atoms = StructureView(map, parts, view)
        return Picture(atoms, atoms.sections, title, meter, size)
    if isinstance(map, Net):
        from tilewalk.nets.coordination import coordination
        from tilewalk.nets.drawing.shells import Shells
        from tilewalk.nets.drawing.view import view_of

        refuse_options("net", options | {"my_tiles": my_tiles})
        sequence = coordination(
            map, vertex, progress=progress, max_memory=max_memory, max_seconds=max_seconds
        )
        shells = Shells(map, sequence.vertex, sequence.rays, sequence)
        drawn = view_of(shells, None if steps is None else check_steps(steps), view)
        return Picture(drawn, shells.sections, title, meter, size)
    if is_structure(map):
        raise TypeError("to draw these atoms, first make them a net with Net.from_structure")
    from tilewalk.debug.explain.explanation import picture_of
    from tilewalk.debug.kinds import puzzle_of

    problem = puzzle_of(map).problem(map, meter, steps=steps, vertex=vertex, **options)
    refuse_options(map.noun, {"view": view, "structure": structure})
    return picture_of(problem, meter, my_tiles, title, size)
