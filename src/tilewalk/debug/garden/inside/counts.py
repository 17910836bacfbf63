"""The true counts that a solver's numbers may be, and how to recognise one.

On one garden, over half of all four-digit numbers are some count. So a number is recognised only by
its values on several gardens at once. With fewer than three, only steps near those that a formula
needs are tried.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from tilewalk.debug.findings import Cause
from tilewalk.debug.formula import Term
from tilewalk.debug.garden.copies import by_distance
from tilewalk.debug.garden.mistakes import formulas, models
from tilewalk.debug.garden.solved import GardenCase
from tilewalk.debug.trace import Node
from tilewalk.puzzles.garden.walks import Walks
from tilewalk.puzzles.maps.grids import Point

Values = tuple[int | float | None, ...]  # A number, on each garden.
CENTRE: Point = (0, 0)
EDGES = {(-1, 0): "top", (0, 1): "right", (1, 0): "bottom", (0, -1): "left"}
CORNERS = {(-1, -1): "top left", (-1, 1): "top right", (1, 1): "bottom right"}
CORNERS |= {(1, -1): "bottom left"}
FULL = 10**6  # Even, and more steps than it takes to fill a copy.
_MOST_COPIES = 6  # That a sample is taken to cross.
_NEAR_STEPS = 3


@dataclass(frozen=True)
class Count:
    """The plots counted by a search from each of the `entries`, which are directions from S.

    Those are the plots on which a walk of so many steps "ends", all those "within" the steps, or
    those "beyond" them that have their parity.
    """

    entries: tuple[Point, ...]
    steps: int
    form: str = "ends"
    tiled: bool = False

    @property
    def parts(self) -> list["Count"]:
        """The counts from one entry, and of one parity if it is a whole copy, that it sums."""
        if self.steps >= FULL and self.form == "within":
            return [whole(0), whole(1)]
        return [replace(self, entries=(entry,)) for entry in self.entries]

    def __str__(self) -> str:
        parity = "an odd" if self.steps % 2 else "an even"
        if self.steps >= FULL:
            which = "" if self.form == "within" else f" at {parity} distance from S"
            return f"the count of a whole copy's plots{which}"
        if self.form == "beyond":
            return f"the count of the plots at {parity} distance from S of {self.steps + 2} or more"
        where = " on the repeated map" if self.tiled else ""
        if self.form == "within":
            return f"the count of all plots within {self.steps} steps of {self.source}{where}"
        return f"the count from {self.source} in {self.steps} steps{where}"

    @property
    def source(self) -> str:
        entry = self.entries[0]
        if len(self.entries) > 1:
            return "the four corners" if entry in CORNERS else "the middles of the four edges"
        if entry in CORNERS:
            return f"the {CORNERS[entry]} corner"
        return f"the middle of the {EDGES[entry]} edge" if entry in EDGES else "S"


ALL_PLOTS = Count((CENTRE,), FULL, "within")


def whole(parity: int) -> Count:
    return Count((CENTRE,), FULL + parity)


def sample(steps: int) -> Count:
    return Count((CENTRE,), steps, tiled=True)


def gap(values: Values, true: Values) -> float:
    return sum(abs((a or 0) - (b or 0)) for a, b in zip(values, true, strict=True))


def is_near(values: Values, true: Values, share: float) -> bool:
    pairs = zip(values, true, strict=True)
    return all(a is not None and b is not None and abs(a - b) <= share * b for a, b in pairs)


class Counts:
    """On puzzle-style gardens of one size. The first is the one that the solver got wrong."""

    def __init__(self, cases: Sequence[GardenCase]) -> None:
        self.cases, self.side, self.half = cases, cases[0].side, cases[0].side // 2
        self.n = cases[0].n
        self._floods: dict[tuple[GardenCase, Point], NDArray[np.intp]] = {}
        self._searches: dict[tuple[GardenCase, Point, int], int] = {}
        self._samples = range(self.half, _MOST_COPIES * self.side, self.side)

    def of(self, count: Count) -> tuple[int, ...]:
        return tuple(self._value(count, case) for case in self.cases)

    def matches(self, count: Count, values: Values) -> bool:
        """It stops at the first garden that differs, since a count may need a long search."""
        return all(
            self._value(count, case) == n for case, n in zip(self.cases, values, strict=True)
        )

    def _tile(self, entry: Point) -> Point:
        return self.half * (1 + entry[0]), self.half * (1 + entry[1])

    def _value(self, count: Count, case: GardenCase) -> int:
        ends, steps = replace(count, form="ends"), count.steps
        if count.form == "within":
            return self._value(ends, case) + self._value(replace(ends, steps=steps - 1), case)
        if count.form == "beyond":
            return self._value(whole(steps % 2), case) - self._value(ends, case)
        if steps < 0 or count.tiled and count.entries == (CENTRE,):
            return case.count(steps)
        search = self._on_the_repeated_map if count.tiled else self._on_one_copy
        return sum(search(case, entry, steps) for entry in count.entries)

    def _on_one_copy(self, case: GardenCase, entry: Point, steps: int) -> int:
        if (case, entry) not in self._floods:
            distances = case.garden.started_at(self._tile(entry)).distances()
            self._floods[case, entry] = by_distance(distances)
        return int(self._floods[case, entry][steps % 2 : steps + 1 : 2].sum())

    def _on_the_repeated_map(self, case: GardenCase, entry: Point, steps: int) -> int:
        if (case, entry, steps) not in self._searches:
            walks = Walks(case.garden.started_at(self._tile(entry)), True, case.meter)
            self._searches[case, entry, steps] = walks.reach([steps], "search")[0].plots
        return self._searches[case, entry, steps]

    @cached_property
    def formulas(self) -> list[dict[Count, int]]:
        """The usual ways to add up the copies, each as the weight of every count in it.

        The first is by kinds of copy. The others cut corners off whole copies, and can be wrong.
        """
        n, side, half = self.n, self.side, self.half
        kinds = {whole(1): (n - 1) ** 2, whole(0): n * n}
        kinds |= {Count((edge,), side - 1): 1 for edge in EDGES}
        kinds |= {Count((corner,), half - 1): n for corner in CORNERS}
        kinds |= {Count((corner,), side + half - 1): n - 1 for corner in CORNERS}
        wholes = {whole(1): (n + 1) ** 2, whole(0): n * n}
        odd, even = (Count((CENTRE,), steps, "beyond") for steps in (half, half - 1))
        cut = {Count((corner,), half - 2): -n - 1 for corner in CORNERS}
        added = {Count((corner,), half - 1): n for corner in CORNERS}
        inner = {replace(odd, form="ends"): (n + 1) ** 2, replace(even, form="ends"): n * n}
        diamonds = {replace(odd, form="ends"): n + 1, replace(even, form="ends"): -n}
        return [
            kinds,
            wholes | {odd: -n - 1, even: n},
            wholes | cut | added,
            inner | dict.fromkeys((odd, even), n * (n + 1)),
            inner | dict.fromkeys(cut | added, n * (n + 1)),
            diamonds | dict.fromkeys(wholes, n * (n + 1)),
        ]

    @cached_property
    def usual(self) -> dict[Count, int]:
        """The counts of all those formulas together."""
        return {count: weight for each in self.formulas for count, weight in each.items()}

    @cached_property
    def needed(self) -> dict[Values, Count]:
        """Each count that some right method uses, by its values."""
        return {self.of(count): count for count in [*map(sample, self._samples), *self.usual]}

    def meant(self, values: Values) -> Count | None:
        """The needed count that it is on the last garden, which has no pockets or detours."""
        alike = [t for t in self.needed if t[-1] == values[-1] and is_near(values, t, 0.05)]
        nearest = min(alike, key=lambda true: gap(values, true), default=None)
        return self.needed[nearest] if nearest else None

    def named(self, values: Values) -> list[Count]:
        """Every count that has these values, the plainest first."""
        return self._catalogue.get(values, [])

    @cached_property
    def _catalogue(self) -> dict[Values, list[Count]]:
        for case in self.cases:  # One search gives them all.
            reached = case.walks.reach(range(self._samples[-1] + 2 * _NEAR_STEPS))
            case.counts.update({each.steps: each.plots for each in reached})
        catalogue: dict[Values, list[Count]] = {}
        for count in self._every():
            catalogue.setdefault(self.of(count), []).append(count)
        return catalogue

    def _every(self) -> Iterator[Count]:
        yield from (whole(0), whole(1), ALL_PLOTS)
        together = [tuple(EDGES), tuple(CORNERS)]
        forms = ("ends", "within") if len(self.cases) > 1 else ("ends",)
        for form, steps in product(forms, self._steps(2 * self.side)):
            for entries in (*((entry,) for entry in (CENTRE, *EDGES, *CORNERS)), *together):
                yield Count(entries, steps, form)
        yield from (Count((CENTRE,), steps, "beyond") for steps in self._steps(self.side - 9))
        for form, steps in product(forms, self._steps(self._samples[-1] + _NEAR_STEPS + 1)):
            yield Count((CENTRE,), steps, form, tiled=True)

    def _steps(self, end: int) -> list[int]:
        """On one garden alone, only the steps that a formula needs are safe to try."""
        if len(self.cases) > 2:
            return [*range(self.side // 8, end)]
        if len(self.cases) == 1:
            return sorted({count.steps for count in self.needed.values() if count.steps < end})
        marks = [start for k in self._samples for start in (k, k + self.half + 1)]
        near = (k + more for k in marks for more in range(-_NEAR_STEPS, _NEAR_STEPS + 1))
        return [steps for steps in near if steps < end]

    def asked_of(self, term: Term) -> list[Count]:
        return [count for call in term.quantity.aliases() for count in self.asked(call)]

    def asked(self, call: Node) -> list[Count]:
        """The counts that a call's arguments may ask for, if they have steps and any entry."""
        ways = {self._tile(entry): entry for entry in (CENTRE, *EDGES, *CORNERS)}
        numbers = [each for each in call.arguments if isinstance(each, int)]
        starts = [(tuple(each), numbers) for each in call.arguments if isinstance(each, list)]
        if not starts and len(numbers) > 2:
            pairs = enumerate(pairwise(numbers))
            starts = [(pair, numbers[:at] + numbers[at + 2 :]) for at, pair in pairs]
        return [
            Count((ways[tile[0], tile[1]],), steps, tiled=tiled)
            for start, rest in starts or [(self._tile(CENTRE), numbers)]
            for tile in dict.fromkeys((start, start[::-1]))
            for steps, tiled in product(rest, (False, True))
            if tile in ways and 1 < steps <= (self._samples[-1] if tiled else FULL - 1)
        ]

    def causes(self, count: Count, values: Values) -> list[Cause]:
        """The known mistakes in a search that turn this count into these values."""
        found = []
        if count.tiled and count.entries == (CENTRE,):
            for cause, search, rule in models.SINGLE_MISTAKES:
                if values == tuple(
                    models.miscount(x, search, rule, count.steps) for x in self.cases
                ):
                    found.append(cause)
        elif not count.tiled and len(count.entries) == 1:
            parity, tile = count.steps % 2, self._tile(count.entries[0])
            span = slice(parity, count.steps + 1, 2)
            span = slice(count.steps + 2, None, 2) if count.form == "beyond" else span
            for cause, flood in formulas.FAULTY_FLOODS:
                if values == tuple(by_distance(flood(x, tile))[span].sum() for x in self.cases):
                    found.append(cause)
        return [*dict.fromkeys(found)]
