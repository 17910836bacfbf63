"""What solvers assume about a list, as facts to tell the user and as factors for experiments."""

from collections.abc import Sequence
from dataclasses import dataclass

from tilewalk.core.assumptions import Check, Promise
from tilewalk.debug.factors import YES, Factor
from tilewalk.debug.polygon.lesson import between
from tilewalk.debug.polygon.solved import PolygonCase, tiles_in
from tilewalk.puzzles.polygon.polygon import named


@dataclass(frozen=True)
class Feature:
    """A list has the factor's condition when it breaks the promise. `usual` says it does not."""

    promise: Promise
    factor: Factor
    usual: str


def _feature(promise: Promise, usual: str, undoing: str, when: str, advice: str) -> Feature:
    return Feature(promise, Factor(promise.id, undoing, {YES: when}, advice), usual)


TOUCHING = _feature(
    Promise("sides-apart", "no sides touch"),
    "No two sides touch.",
    "Moving those sides apart",
    "two sides touch, with no tile between them",
    "look for code that expects a tile between two sides",
)
SPANNED = _feature(
    Promise("no-gap-spanned", "no gap is spanned"),
    "Part 2's rectangle spans no gap between sides that touch.",
    "Moving those sides apart",
    "the largest rectangle that fits spans the gap between two sides that touch",
    "look for code that takes every side to have the outside next to it",
)
MID_SIDE = _feature(
    Promise("every-corner-turns", "every corner turns"),
    "The loop turns at every corner.",
    "Taking that corner out",
    "the loop goes straight on at one of its corners",
    "look for code that expects level and upright sides to take turns",
)
ANTICLOCKWISE = _feature(
    Promise("clockwise", "clockwise"),
    "The loop runs clockwise, with y growing downwards.",
    "Reversing the loop",
    "the loop runs anticlockwise",
    "look for a sign that is kept, or for an inside that is taken to be on the right",
)
LARGE = _feature(
    Promise("32-bits-are-enough", "32 bits are enough", hope=True),
    "The answers fit in a signed 32-bit integer.",
    "Shrinking the loop",
    "an answer passes 32 bits",
    "look for a number that overflows or loses digits, or for work that is done for each tile",
)
NEGATIVE = _feature(
    Promise("no-negative-coordinates", "no negative coordinates"),
    "No coordinate is negative.",
    "Moving the loop",
    "a coordinate is negative",
    "look for a minus sign that is not read, or a negative index",
)
BEHIND_THE_START = _feature(
    Promise("start-at-top-left", "start at the top left", hope=True),
    "The loop never goes left of its start, or above it.",
    "Starting at another corner",
    "the loop goes left of its start, or above it",
    "look for a negative index, or a scan that starts at 0",
)
NO_SEED = _feature(
    Promise("inside-by-the-start", "inside by the start"),
    "The tile diagonally below and to the right of the start is inside.",
    "Starting at another corner",
    "the tile diagonally below and to the right of the start is not inside",
    "look for what it assumes about the start, such as where a flood fill begins",
)
BAY = _feature(
    Promise("no-large-bay", "no large rectangle outside"),
    "No rectangle that lies outside the loop is larger than part 2's.",
    "Changing the gaps between the sides",
    "a rectangle that lies outside the loop is larger than the answer",
    "look at whether it tests that a rectangle is inside, and not only that no side cuts it",
)
NOTCH = _feature(
    Promise("corners-are-enough", "four corners are enough", hope=True),
    "No larger rectangle than part 2's is cut by the loop and has all four corners covered.",
    "Changing the gaps between the sides",
    "the loop cuts into a larger rectangle than the answer, between four covered corners",
    "look at whether it tests the whole of a rectangle, and not only some of its tiles",
)


def breaches(loops: Sequence[PolygonCase]) -> dict[Feature, str]:
    """Each feature that applies to this list, with a sentence on it if the list has it."""
    first = loops[0]
    found = _of_a_loop(first, "The loop")
    for case in loops[1:]:
        other = _of_a_loop(case, "Part 2's loop")
        found = {feature: found[feature] or other[feature] for feature in found}
    is_behind = min(map(min, first.corners)) < 0
    if not first.has_boxes:
        return found | {
            BEHIND_THE_START: _if(is_behind, "The loop goes left of its start, or above it.")
        }
    found[NEGATIVE] = _if(is_behind, "A coordinate is negative.")
    if pairs := first.pairs:
        answer = tiles_in(first.best(2))
        spans = "Part 2's rectangle spans a gap between sides that touch."
        found[SPANNED] = _if(first.is_spanned, spans)
        for feature, accepted, fact in (
            (BAY, pairs.are_uncut, "no side cuts it"),
            (NOTCH, pairs.have_covered_corners & ~pairs.are_uncut, "its four corners are covered"),
        ):
            box = pairs.box(int((pairs.tiles * accepted).argmax()))
            text = f"The rectangle {between(box)} is larger than part 2's, and {fact}."
            found[feature] = _if(pairs.most(accepted) > answer, text)
    return found


def _of_a_loop(case: PolygonCase, name: str) -> dict[Feature, str]:
    touching = map(named, case.touching or ())
    most = tiles_in(case.best(1)) if case.has_boxes else case.polygon.covered
    found = {
        TOUCHING: _if(case.touching, f"{name} has sides that touch, at {' and '.join(touching)}."),
        MID_SIDE: f"{name} goes straight on at {named(case.mid_side)}." if case.mid_side else "",
        ANTICLOCKWISE: _if(case.area < 0, f"{name} runs anticlockwise, with y growing downwards."),
        LARGE: _if(most >= 2**31, "An answer is too large for a signed 32-bit integer."),
    }
    if not case.has_boxes:
        is_on_loop = any(
            min(x0, x1) <= 1 <= max(x0, x1) and min(y0, y1) <= 1 <= max(y0, y1)
            for (x0, y0), (x1, y1) in case.sides
        )
        text = f"{name} does not have the tile diagonally below and right of its start inside it."
        found[NO_SEED] = _if(is_on_loop or (1, 1) not in case.polygon, text)
    return found


def _if(holds: object, sentence: str) -> str:
    return sentence if holds else ""


def check_of(feature: Feature, breach: str) -> Check:
    return feature.promise.check(not breach, breach or feature.usual)
