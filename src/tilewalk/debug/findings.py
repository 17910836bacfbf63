"""What a diagnosis is made of: mistakes, and the faulty solvers that make them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product, takewhile
from typing import Any

from tilewalk.debug.trace import Place
from tilewalk.output.blocks import Block, Item


@dataclass(frozen=True)
class Mistake:
    """A mistake that gives exactly the user's answer to `question`.

    `id` is stable. Where it takes two mistakes together, their ids are joined by "+". `evidence` is
    "strong" if a match by chance is unlikely, and otherwise "weak".
    """

    name: str
    detail: str
    fix: str
    question: str
    id: str = ""
    evidence: str = "weak"


@dataclass(frozen=True)
class Sample:
    """One of the three counts that a day 21 solver fitted a quadratic through."""

    steps: int
    yours: int
    right: int


@dataclass(frozen=True)
class Reading:
    """What several wrong answers reveal together: a sentence or two, and blocks that show it."""

    advice: str
    blocks: tuple[Any, ...]
    is_cause: bool = False  # Whether it names a mistake, and not only where to look.


@dataclass(frozen=True)
class Lead:
    """Something that was seen inside a solver's run: in what it printed, or in its variables.

    `id` is stable. `text` has none of the map's counts, and `figures` are the blocks that give
    them. `place` has the `file`, `line` and `name` in the source, if there is one. A lead
    `is_cause` unless it only says what is right. It `is_enough` if it accounts for the whole error,
    with those before it.
    """

    id: str
    text: str
    figures: tuple[Any, ...] = field(default=(), repr=False)
    place: Place | None = None
    is_cause: bool = True
    is_enough: bool = field(default=False, repr=False)


def lead_blocks(leads: Iterable[Lead], spoilers: bool) -> list[Block]:
    blocks: list[Block] = []
    for lead in leads:
        figures = lead.figures if spoilers else ()
        sentences = [*takewhile(lambda block: isinstance(block, str), figures)]
        blocks += [Item(lead.text, *sentences), *figures[len(sentences) :]]
    return blocks


@dataclass(frozen=True)
class Cause:
    """One wrong choice that a solver can make.

    `id` and `name` are for programs, and never change. People see the `summary`, which is a clause
    that says what the solver does, and then the sentences of `detail` and `fix`.
    """

    id: str
    name: str
    summary: str
    detail: str
    fix: str
    # If many other bugs give the same numbers, a pattern that the solver's source must match too.
    telltale: str = ""
    is_of_the_map: bool = False  # Whether it blames the map, and so cannot be said of a plain one.


FLOATS = Cause(
    "floating-point",
    "floating point",
    "digits are lost in floating point",
    "A floating-point number keeps only about 16 digits, and printing it may keep fewer.",
    "Use integers throughout, and divide last.",
)


def wrapped(number: Any, bits: int = 32, signed: bool = True) -> Any:
    """What an integer of so many bits holds after an overflow. `number` may be an array."""
    offset = 1 << bits - 1 if signed else 0
    return (number + offset) % (1 << bits) - offset


@dataclass(frozen=True, eq=False)
class Model:
    """A faulty solver of our own, which makes the mistakes in `causes`.

    `form` describes the rest of its method, which is not wrong by itself. `replay` runs it on a
    solved map, and gives a count, or a mask of the tiles counted, or None if the method does not
    apply there. `upon` is a shortcut that it takes, which on some maps is a mistake by itself.
    """

    causes: tuple[Cause, ...]
    form: str
    replay: Callable[[Any], Any]
    upon: Cause | None = None


def choices(*options: Sequence[Cause], most: int = 2) -> Iterator[tuple[Cause, ...]]:
    """Up to `most` wrong choices, no two from one list of options, and the fewest first."""
    for count in range(1, most + 1):
        for lists in combinations(options, count):
            yield from product(*lists)
