"""What solvers assume about a list, as facts to tell the user and as factors for experiments."""

from collections.abc import Iterator, Sequence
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


def breaches(loops: Sequence[PolygonCase]) -> Iterator[tuple[Feature, object]]:
    """Each feature that applies to this list, with a sentence on it if the list has it."""
    first = loops[0]

    def which(case: PolygonCase) -> str:
        return "The loop" if case is first else "Part 2's loop"

    touch = ((c, *map(named, c.touching)) for c in loops if c.touching)
    yield (
        TOUCHING,
        next((f"{which(c)} has sides that touch, at {a} and {b}." for c, a, b in touch), ""),
    )
    stops = (f"{which(c)} goes straight on at {named(c.mid_side)}." for c in loops if c.mid_side)
    yield MID_SIDE, next(stops, "")
    turned = (
        f"{which(c)} runs anticlockwise, with y growing downwards." for c in loops if c.area < 0
    )
    yield ANTICLOCKWISE, next(turned, "")
    has_boxes = first.polygon.kind == "corners"
    most = tiles_in(first.best(1)) if has_boxes else max(case.polygon.covered for case in loops)
    yield LARGE, most >= 2**31 and "An answer is too large for a signed 32-bit integer."
    is_behind = min(map(min, first.corners)) < 0
    if not has_boxes:
        yield BEHIND_THE_START, is_behind and "The loop goes left of its start, or above it."
        is_on_loop = any(
            tiles_in((a, (1, 1))) + tiles_in(((1, 1), b)) == tiles_in((a, b)) + 1
            for a, b in first.sides
        )
        is_seed = (1, 1) in first.polygon and not is_on_loop
        yield NO_SEED, not is_seed and NO_SEED.usual.replace(" is ", " is not ")
        return
    yield NEGATIVE, is_behind and "A coordinate is negative."
    if pairs := first.pairs:
        larger = pairs.tiles > tiles_in(first.best(2))
        is_spanned = pairs.most(pairs.lie_within) < tiles_in(first.best(2))
        yield SPANNED, is_spanned and SPANNED.usual.replace(" no ", " a ")
        bays = larger & pairs.are_uncut
        box = between(pairs.box(int(bays.argmax())))
        yield (
            BAY,
            bays.any() and f"The rectangle {box} is larger than part 2's, and no side cuts it.",
        )
        notches = larger & ~pairs.are_uncut & pairs.have_covered_corners
        box = between(pairs.box(int(notches.argmax())))
        yield (
            NOTCH,
            notches.any() and f"The rectangle {box} has four covered corners, and does not fit.",
        )


def check_of(feature: Feature, breach: object) -> Check:
    return feature.promise.check(not breach, str(breach or feature.usual))
