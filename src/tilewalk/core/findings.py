"""What a diagnosis is made of."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any


@dataclass(frozen=True)
class Check:
    """Whether a common shortcut holds on this map. `id` is stable, and `name` is for people."""

    name: str
    holds: bool
    detail: str
    id: str = ""


@dataclass(frozen=True)
class Promise:
    """Something that solvers count on. Real puzzle inputs keep it, unless it is only a `hope`."""

    id: str
    name: str
    hope: bool = False

    def check(self, holds: bool, detail: str) -> Check:
        return Check(self.name, holds, detail, self.id)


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
    """One of the three counts behind a fitted answer."""

    steps: int
    yours: int
    right: int


@dataclass(frozen=True)
class Section:
    """A part of an explanation. A line is a paragraph or, if indented, a line of a figure."""

    title: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Cause:
    """One wrong choice that a solver can make."""

    id: str
    name: str
    detail: str
    fix: str
    telltale: str = ""  # For one that any slip can mimic: a pattern that its source would match.


FLOATS = Cause(
    "floating-point",
    "floating point",
    "Digits were lost in floating point, or in printing it.",
    "Keep to integers, and divide last.",
)


@dataclass(frozen=True, eq=False)
class Model:
    """One way to write a solver. `form` tells its other choices, which are not wrong by themselves.

    `replay` takes a solved map. It gives a count, or a mask of the tiles counted, or None if it
    does not apply there. `upon` is a shortcut that it takes, which on some maps is a cause itself.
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
