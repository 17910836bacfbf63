"""Find which kind of copy a solver miscounts, from its answers for gardens with a single rock.

Putting a rock on a plot lowers the answer by the number of copies in which the plot is counted.
That is the plot's *weight*. Each kind of copy covers its own part of the map, so a wrong kind
shows in which weights are wrong. The rocks are far from where any walk ends, so taking a step too
many or too few in some copies changes no weight.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

import numpy as np

from tilewalk.debug.findings import Reading
from tilewalk.debug.garden.copies import Kind
from tilewalk.debug.garden.mistakes.samples import in_powers
from tilewalk.debug.garden.solved import GardenCase
from tilewalk.output.blocks import Table
from tilewalk.output.text import listed

_GROUPS = {"OE": "the whole copies", "L": "the large edge copies", "s": "the small edge copies"}
_GROUPS |= {"T": "the four tips"}
_CORNERS = {(-1, -1): "top left", (-1, 1): "top right", (1, -1): "bottom left"}
_CORNERS |= {(1, 1): "bottom right"}
_MIDDLE = "near S"
_FEWEST = 4  # Rocks of each parity, near the centre and in a corner, tell the groups apart.
_KEY = (
    "A rock's weight is how much it lowers the answer for the empty garden. With n = {n}, the walk "
    "covers n^2 + (n-1)^2 whole copies of the map. Round them lie 4(n-1) large edge copies that "
    "lack one corner, 4n small ones that have only a corner, and 4 tips."
)


def weigh(answers: Sequence[tuple[GardenCase, int]]) -> Reading | None:
    """Of these gardens and the solver's answers, only those with one rock or none are used."""
    rocks = {case: np.argwhere(~case.plots) - case.garden.start for case, _ in answers}
    empty, bare = next(((c, got) for c, got in answers if not len(rocks[c])), (None, 0))
    single = [(case, got) for case, got in answers if len(rocks[case]) == 1 and case.kinds]
    if not empty or not empty.kinds or len(single) < _FEWEST:
        return None
    true = [empty.answer - case.answer for case, _ in single]
    errors = [bare - got - weight for (_, got), weight in zip(single, true, strict=True)]
    rows = [
        (
            _where(rocks[case][0].tolist(), case),
            *(in_powers(k, case.n) for k in (weight, weight + error)),
        )
        for (case, _), weight, error in zip(single, true, errors, strict=True)
    ]
    blocks = _KEY.format(n=empty.n), Table(rows, "<>>", ("The rock", "True weight", "Yours"))
    if not any(errors):
        off = bare - empty.answer
        return Reading(
            f"It is off by {in_powers(off, empty.n)} on the empty garden, but gives single rocks "
            "their true weights. So look at the plots where a walk ends, and at how many steps "
            "each of your searches takes.",
            blocks[:1],
        )
    causes = _causes(empty, [case for case, _ in single], errors)
    if not 0 < len(causes) <= 2:
        return Reading(_places(rows), blocks)
    reading = f"It weighs single rocks as it would if {', or if '.join(causes)}."
    return Reading(reading, blocks, is_cause=True)


def _places(rows: list[tuple[str, ...]]) -> str:
    wrong = [*dict.fromkeys(where.split(",")[0] for where, true, got in rows if true != got)]
    if _MIDDLE in wrong:
        return "The weights below show how often it counts each kind of plot."
    return (
        f"It miscounts plots only in the map's corners ({listed(wrong)}), so look at the copies "
        "in which just one corner is reached or missed, and at where you enter each."
    )


def _where(rock: list[int], case: GardenCase) -> str:
    row, col = rock
    corner = _CORNERS.get((int(np.sign(row)), int(np.sign(col))))
    region = corner if abs(row) + abs(col) > case.side // 2 else _MIDDLE
    return f"{region}, {'odd' if (row + col) % 2 else 'even'}"


def _groups(kinds: list[Kind]) -> Iterator[tuple[str, list[int]]]:
    """Named groups of kinds of copy, by index: first those that share a letter, then each alone."""
    for letters, name in _GROUPS.items():
        yield name, [at for at, kind in enumerate(kinds) if kind.letter in letters]
    for at, kind in enumerate(kinds):
        yield _alone(kind), [at]


def _alone(kind: Kind) -> str:
    name, _, detail = kind.name.partition(", ")
    return f"the {detail} {name}" if kind.letter == "T" else f"the {detail} {name} copies"


def _causes(empty: GardenCase, cases: list[GardenCase], errors: list[int]) -> list[str]:
    """The simplest accounts of the errors: wrong parities, and a wrong number of one group."""
    n, kinds = empty.n, empty.kinds
    held = [[a.plots - b.plots for a, b in zip(kinds, case.kinds, strict=True)] for case in cases]
    flipped = [_flipped(empty, case, own) for case, own in zip(cases, held, strict=True)]
    groups = [*_groups(kinds)]
    for usable in (groups[: len(_GROUPS)], groups):
        for count in range(len(_GROUPS) + 1 if usable is not groups else 2):
            found: dict[bool, list[str]] = {False: [], True: []}
            for chosen in combinations(usable, count):
                which = [at for _, members in chosen for at in members]
                rest = [
                    e - sum(f[at] for at in which) for e, f in zip(errors, flipped, strict=True)
                ]
                parity = f"{listed([name for name, _ in chosen])} counted the wrong parity"
                if not any(rest):
                    return [parity]
                if count < 2:
                    for name, members in usable:
                        if extra := _multiple(rest, [sum(h[at] for at in members) for h in held]):
                            wrong = _miscounted(name, [kinds[at] for at in members], extra, n)
                            found[bool(count)].append(f"{parity}, and {wrong}" if count else wrong)
            if found[False]:
                return found[False]
    return []


def _flipped(empty: GardenCase, case: GardenCase, held: list[int]) -> list[int]:
    """For each kind, how a rock's weight changes if that kind counts the other parity."""
    assert empty.copies and case.copies
    bare, rocky = empty.copies.kinds(empty.n, 1), case.copies.kinds(case.n, 1)
    other = [a.plots - b.plots for a, b in zip(bare, rocky, strict=True)]
    other[:2] = held[1], held[0]
    return [k.number * (new - old) for k, new, old in zip(empty.kinds, other, held, strict=True)]


def _multiple(errors: list[int], held: list[int]) -> int | None:
    """The integer k for which each error is k times its count in `held`, if there is one."""
    ratios = {Fraction(error, count) for error, count in zip(errors, held, strict=True) if count}
    fits = len(ratios) == 1 and not any(e for e, k in zip(errors, held, strict=True) if not k)
    return int(min(ratios)) if fits and min(ratios).denominator == 1 else None


def _miscounted(name: str, kinds: list[Kind], extra: int, n: int) -> str:
    if all(kind.number == -extra for kind in kinds):
        return f"{name} were left out"
    if len({kind.number for kind in kinds}) > 1:
        return f"the number of each kind of whole copy was off by {in_powers(extra, n)}"
    wrong, right = (in_powers(kinds[0].number + more, n) for more in (extra, 0))
    return f"{name} were counted {wrong} times each, and not {right} times"
