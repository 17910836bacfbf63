"""Read the input of any puzzle. Each has a `kind`, which names its puzzle, a `noun` and `notes`.

The code for polygons is imported only for a text that may be one.
"""

from __future__ import annotations

from functools import partial

from tilewalk.core.errors import MapError, refuse_options
from tilewalk.puzzles.found import Found, only, picked
from tilewalk.puzzles.maps.grids import Garden, Maze, Point, clean_map, untidy_maps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilewalk.puzzles.polygon.polygon import Polygon

    Input = Maze | Garden | Polygon

_GRIDS = {"pipes": Maze, "garden": Garden}
_OPENING = 4096


def inputs_in(
    text: str | bytes, kind: str | None = None, start: Point | None = None, pick: int | None = None
) -> list[Found]:
    """Each input in a text, or the one that is picked. "polygon" is either kind of list."""
    grid_type = _GRIDS.get(kind or "")
    wants_a_list = kind is not None and not grid_type
    if clean := clean_map(text, grid_type, start):
        if wants_a_list:
            grid = clean[0].read()
            advice = f"; try `tilewalk {grid.kind}`"
            raise MapError(f"this is a {grid.noun}, and no list of corners or moves", flag=advice)
        return picked(clean, pick)
    if not wants_a_list and not _may_be_a_list(text):
        return picked(untidy_maps(text, grid_type, start, pick), pick)
    from tilewalk.puzzles.polygon.polygon import clean_polygon, untidy_polygons

    if not (found := clean_polygon(text)):
        from tilewalk.puzzles.polygon.tidy import is_a_list

        if not wants_a_list and not is_a_list(text):
            return picked(untidy_maps(text, grid_type, start, pick), pick)
    if grid_type:
        raise MapError(
            f"this is a list of corners or moves, and no {grid_type.noun}",
            keyword="; try the class Polygon",
            flag="; try `tilewalk polygon`",
        )
    found = picked(found or untidy_polygons(text), pick)
    return [Found(partial(_of_kind, each, kind, start), each.lines) for each in found]


def read_input(
    text: str | bytes, kind: str | None = None, start: Point | None = None, pick: int | None = None
) -> Input:
    input: Input = only(inputs_in(text, kind, start, pick)).read()
    return input


def _may_be_a_list(text: str | bytes) -> bool:
    """Not if nearly all of it is tiles."""
    opening = text[:_OPENING]
    data = opening.encode(errors="replace") if isinstance(opening, str) else opening
    return 10 * len(data.translate(None, b"|-LJ7F.S# \r\n")) > len(data)


def _of_kind(found: Found, kind: str | None, start: Point | None) -> Polygon:
    polygon: Polygon = found.read()
    refuse_options(polygon.noun, {"start": start})
    if kind not in (None, "polygon", polygon.kind):
        raise MapError(f"this is a {polygon.noun}, and no list of {kind}")
    return polygon
