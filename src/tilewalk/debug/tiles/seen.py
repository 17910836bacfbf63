"""Diagnose the tiles that a solver drew in its output, or held in its variables."""

import re
from collections import Counter
from collections.abc import Iterator, Set
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from tilewalk.core.errors import MapError
from tilewalk.debug.findings import Lead
from tilewalk.debug.problem import Problem, Tiles
from tilewalk.debug.tiles import held
from tilewalk.debug.tiles.differences import differences, nearest_mistake, some_of
from tilewalk.debug.tiles.marked import by_convention, is_divided, marked_readings, with_count
from tilewalk.debug.tiles.pictures import Drawing, drawings
from tilewalk.debug.trace import Place, Point, Trace
from tilewalk.output.text import listed
from tilewalk.puzzles.maps.arrays import points

_MOST_PICTURES = 2
_FEW = 3  # So many tiles may be missing from a loop by one slip.


@dataclass(frozen=True)
class Legend:
    """How a maze solver with no number draws its answer: with I inside, or with O outside."""

    mark: str
    scale: int

    def __str__(self) -> str:
        return f"the tiles that its picture {'marks I' if self.mark == 'I' else 'does not mark O'}"


def legend_of(printed: str, truth: Tiles) -> Legend | None:
    for drawing in reversed(drawings(printed, truth)):
        for mark in "IO":
            if (drawing.marks == mark).any() and is_divided(drawing, truth):
                return Legend(mark, drawing.scale)
    return None


def drawn_count(printed: str, truth: Tiles, legend: Legend) -> int | None:
    """From the last picture that has the mark, or else the last of all."""
    found = [each for each in drawings(printed, truth) if each.scale == legend.scale]
    found = [each for each in found if (each.marks == legend.mark).any()] or found
    return len(by_convention(found[-1], truth, legend.mark)) if found else None


def in_pictures(problem: Problem, printed: str, answer: int | None) -> list[Lead]:
    """`answer` is the solver's own number for the part that counts tiles, which is not right.

    A picture may be of work that is half done. So it is diagnosed only if it has as many tiles as
    that answer, or a known mistake gives exactly its tiles, or it is the last word on them.
    """
    if not (truth := problem.tiles):
        return []
    pictures: dict[frozenset[Point], int] = {}
    found = [each for each in drawings(printed, truth) if is_divided(each, truth)]
    for drawing in found:
        if answer is not None and answer >= held.FEWEST:
            if tiles := with_count(drawing, truth, answer):
                pictures.setdefault(tiles, drawing.line)
    is_sure = bool(pictures)
    for drawing in found if truth.loop else ():
        if tiles := _as_drawn(drawing, truth):
            pictures.setdefault(tiles, drawing.line)
    leads = []
    for tiles, line in pictures.items():
        lead = _of_tiles(problem, tiles, f"Its picture, from line {line} of its output,", answer)
        is_last = answer is None and line == max(pictures.values())
        if len(tiles) == answer or lead.is_enough or is_last or not is_sure and not lead.figures:
            leads.append(lead)
    return leads[:_MOST_PICTURES]


def _as_drawn(drawing: Drawing, truth: Tiles) -> frozenset[Point] | None:
    """Of the marked tiles and the others, those that are nearer to the right ones."""
    _, right = truth.counted()
    with suppress(MapError):
        return min(marked_readings(drawing, truth).values(), key=lambda each: len(each ^ right))
    return None


def _of_tiles(
    problem: Problem, tiles: Set[Point], source: str, answer: int | None, place: Place | None = None
) -> Lead:
    assert problem.tiles
    if tiles == problem.tiles.counted()[1]:
        rest = (
            "All that is left is to count them."
            if answer is None
            else "So look at how it counts them."
        )
        return Lead("right-tiles", f"{source} has exactly the right tiles. {rest}", (), place)
    found = differences(problem, tiles)
    which = (
        "the tiles that it counts, and some are wrong" if len(tiles) == answer else "wrong tiles"
    )
    text = " ".join([f"{source} has {which}.", *found.traits])
    if len(suspects := found.suspects) == 1:
        text += f" They are just the tiles that you get if {suspects[0].summary}. {suspects[0].fix}"
    elif cause := nearest_mistake(problem, tiles):
        text += f" They are nearly the tiles that you get if {cause.summary}. {cause.fix}"
    elif scan := _of_a_scan(problem.tiles, tiles):
        text += f" {scan}"
    return Lead("wrong-tiles", text, tuple(found.figures), place, is_enough=len(suspects) == 1)


def _of_a_scan(truth: Tiles, tiles: Set[Point]) -> str:
    """If whole runs of a row are wrong, the shortest stretches of loop at which that changes."""
    wrong = np.zeros_like(truth.free)
    for at in (tiles ^ truth.counted()[1]) & points(truth.free) if truth.loop else ():
        wrong[at] = True
    splits = [
        (free[:, 1:] & free[:, :-1] & (mask[:, 1:] != mask[:, :-1])).any()
        for mask, free in ((wrong, truth.free), (wrong.T, truth.free.T))
    ]
    if splits != [False, True]:
        return (
            "Its errors run down columns, so look at that scan." if splits == [True, False] else ""
        )
    stretches = Counter[str]()
    for row, free, errors in zip(str(truth.grid).split(), truth.free, wrong, strict=True):
        for before, after in pairwise([-1, *np.flatnonzero(free).tolist()]):
            if errors[after] != (before >= 0 and errors[before]):
                stretches[re.sub("-+", "-", row[before + 1 : after])] += 1
    shortest = sorted(filter(None, stretches), key=lambda each: (len(each), -stretches[each]))[:3]
    return (
        "Its errors run along rows, so look at that scan. It goes wrong, or comes right again, on "
        f"passing stretches of the loop such as {listed([f'`{each}`' for each in shortest])}."
    )


def in_variables(problem: Problem, trace: Trace, part: int, answer: int | None) -> list[Lead]:
    """`answer` is the solver's own to this part, which is not right."""
    if not (truth := problem.tiles):
        return []
    counted = None
    if part == truth.counted()[0]:
        counted = None if answer is None else held.counted_tiles(trace.collections, truth, answer)
        counted = counted or next(_in_grids(trace, truth, answer), None)
    leads = [*_of_the_loop(trace, truth, part, counted.tiles if counted else frozenset())]
    if counted:
        place, tiles, is_the_rest = counted
        source = f"What {place} leaves of the map" if is_the_rest else str(place)
        leads.append(_of_tiles(problem, tiles, source, answer, place))
    return leads


def _in_grids(trace: Trace, truth: Tiles, answer: int | None) -> Iterator[held.Counted]:
    """With no answer to go by, only a maze with both I and O off its loop is read."""
    for place, picture in trace.pictures.items():
        for drawing in (each for each in drawings(picture, truth) if is_divided(each, truth)):
            if answer is None:
                if truth.loop and all((drawing.marks[truth.free] == mark).any() for mark in "IO"):
                    yield held.Counted(place, by_convention(drawing, truth, "I"))
            elif answer >= held.FEWEST and (tiles := with_count(drawing, truth, answer)):
                yield held.Counted(place, tiles)


def _of_the_loop(trace: Trace, truth: Tiles, part: int, counted: Set[Point]) -> Iterator[Lead]:
    """Right solvers often keep a loop without S. So a gap is named only where it does harm."""
    if not (found := held.loop_tiles(trace.collections, truth, counted)):
        return
    (place, tiles), loop = found, truth.loop
    missing, extra = {*loop} - tiles, tiles - {*loop}
    if not missing and not extra:
        yield Lead("right-loop", f"{place} has exactly the tiles of the loop.", (), place, False)
    elif len(missing) <= _FEW and not extra and (missing & counted or part == 1):
        names = {loop[0]: "S", loop[len(loop) // 2]: "the farthest tile"}
        names |= dict.fromkeys((loop[1], loop[-1]), "a tile next to S")
        lost = " and ".join(dict.fromkeys(names.get(at, "another tile") for at in sorted(missing)))
        if part != 1 or missing != {loop[0]}:
            harm = ", which it then counts as enclosed" if missing & counted else ""
            figures = (f"As (row,col) from 0, it lacks {some_of(missing)}.",)
            yield Lead("wrong-loop", f"{place} has the loop without {lost}{harm}.", figures, place)
    elif extra and not missing:
        text = f"{place} has the loop, and also some tiles that are not on it."
        yield Lead("wrong-loop", text, (f"As (row,col) from 0, they are {some_of(extra)}.",), place)
