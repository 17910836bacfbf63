"""Compare a user's own tiles with the right ones."""

from dataclasses import dataclass

from tilewalk.core.errors import MapError
from tilewalk.debug.findings import Mistake, lead_blocks
from tilewalk.debug.problem import Problem, Tiles
from tilewalk.debug.tiles.differences import differences
from tilewalk.debug.tiles.marked import Readings
from tilewalk.debug.tiles.readings import readings
from tilewalk.output.blocks import Block, Section
from tilewalk.puzzles.maps.grids import Point

_MOST_PICTURES = 3
_ABSURD = 5  # So many tiles that cannot count are a sign of coordinates in another order.


@dataclass(frozen=True)
class Comparison:
    extra: frozenset[Point]
    missing: frozenset[Point]
    mistakes: tuple[Mistake, ...]
    section: Section
    is_of_tiles: bool = True  # Otherwise it is of a table of counts.


def compare(problem: Problem, tiles: object, spoilers: bool = True) -> Comparison:
    """Of several pictures, each is described, and the last one is given as data."""
    if not problem.tiles:
        raise MapError("this puzzle has no tiles to compare")
    if isinstance(tiles, str) and (leads := problem.clues.in_tables(tiles)):
        section = Section("Your table", lead_blocks(leads, spoilers))
        return Comparison(frozenset(), frozenset(), (), section, is_of_tiles=False)
    truth = problem.tiles
    part, right = truth.counted()
    if part not in problem.questions:
        raise MapError(
            f"your tiles are counted in part {part}",
            keyword=", so leave out part=",
            flag=", so leave out --part",
        )
    blocks: list[Block] = []
    pictures = [*readings(tiles, truth).items()][-_MOST_PICTURES:]
    for line, meant in pictures:
        how, yours = _as_meant(problem, truth, meant, not line)
        if len(pictures) > 1:
            blocks.append(f"This is for the picture from line {line}.")
        if how.strip():
            blocks.append(f"Your tiles fit far better {how}, so they were read that way.")
        found = differences(problem, yours)
        blocks += [*filter(None, [" ".join(found.traits)]), *(found.figures if spoilers else ())]
        blocks += [suspect.item("That gives exactly your tiles.") for suspect in found.suspects]
    mistakes = tuple(suspect.mistake(problem) for suspect in found.suspects)
    return Comparison(yours - right, right - yours, mistakes, Section("Your tiles", blocks))


def _as_meant(
    problem: Problem, truth: Tiles, meant: Readings, are_pairs: bool
) -> tuple[str, frozenset[Point]]:
    """The plain reading of the user's tiles, unless another is far better, and how it was read."""
    _, right = truth.counted()
    plain = meant[""]
    if are_pairs and plain:
        (rows, cols), answers = problem.shape, {*problem.answers.values()}
        everywhere = {at for reading in meant.values() for at in reading}
        near = everywhere & right or any(0 <= r < rows and 0 <= c < cols for r, c in everywhere)
        if not near or [answers] == [{*at} for at in plain]:
            raise MapError(
                f"your tiles, such as {min(plain)}, do not look like places on this {rows}x{cols} "
                "map; give the tiles that you counted, as (row, col) pairs, and not your answers"
            )
    wrong = {how: len(reading ^ right) for how, reading in meant.items()}
    # However wrong a solver is, it seldom counts rocks, the loop itself or tiles off the map.
    absurd = {how: sum(not truth.can_count(at) for at in meant[how]) for how in meant}

    def is_far_better(how: str) -> bool:
        if absurd[""] >= _ABSURD and 4 * absurd[how] <= absurd[""] and wrong[how] < wrong[""]:
            return True
        if absurd[""] >= 10 * _ABSURD and not absurd[how] and 2 * len(plain & right) < len(right):
            return True
        return 2 * wrong[how] < wrong[""]

    better = [how for how in meant if is_far_better(how)]
    how = min(better or [how for how in meant if not how.strip()], key=wrong.__getitem__)
    return how, meant[how]
