"""Find which kind of copy a solver miscounts, from its answers for gardens with a single rock.

Putting a rock on a plot lowers the answer by the number of copies in which the plot is counted.
That is the plot's *weight*. Each kind of copy covers its own part of the map, so a wrong kind
shows in which weights are wrong. The rocks are far from where any walk ends, so taking a step too
many or too few in some copies changes no weight.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

import numpy as np

from tilewalk.debug.findings import Reading
from tilewalk.debug.garden.copies import Kind
from tilewalk.debug.garden.mistakes.samples import in_powers
from tilewalk.debug.garden.solved import GardenCase
from tilewalk.output.text import listed

_GROUPS = {"OE": "the whole copies", "L": "the large edge copies", "s": "the small edge copies"}
_GROUPS |= {"T": "the four tips"}
_CORNERS = {(-1, -1): "top left", (-1, 1): "top right", (1, -1): "bottom left"}
_CORNERS |= {(1, 1): "bottom right"}
_MIDDLE = "near S"
_FEWEST = 4  # Rocks of each parity, near the centre and in a corner, tell the groups apart.
_BITS = 32
_FEWEST_STEPS = 33  # A lower power of 4 could be a count of plots, or come of an overflow.
_LEAD = "We put single rocks on an empty garden, to see how often it counts each plot."


def weigh(answers: Sequence[tuple[GardenCase, int]]) -> Reading | None:
    """Of these gardens and the solver's answers, only those with one rock or none are used."""
    rocks = {case: np.argwhere(~case.plots) - case.garden.start for case, _ in answers}
    empty, bare = next(((c, got) for c, got in answers if not len(rocks[c])), (None, 0))
    single = [(case, got) for case, got in answers if len(rocks[case]) == 1 and case.kinds]
    if not empty or not empty.kinds or len(single) < _FEWEST:
        return None
    if (power := bare.bit_length() // 2) >= _FEWEST_STEPS and bare == 4**power:
        return Reading(
            f"On an empty garden it answers 4^{power}, which is the number of walks of {power} "
            "steps. Count each plot once, however many walks end there.",
            (),
            is_cause=True,
        )
    true = [empty.answer - case.answer for case, _ in single]
    errors = [bare - got - weight for (_, got), weight in zip(single, true, strict=True)]
    if not any(errors):
        return Reading(
            "It is wrong on the empty garden, but gives single rocks their true weights. So look "
            "at how many steps each of your searches takes, and for a number that is added to a "
            "count.",
            (f"It is off by {in_powers(bare - empty.answer, empty.n)}, where n = {empty.n}.",),
        )
    weights = [
        _Weight(*_where(rocks[case][0].tolist(), case), weight, weight + error)
        for (case, _), weight, error in zip(single, true, errors, strict=True)
    ]
    if signature := _signature(weights, empty.n):
        return Reading(f"{_LEAD} {signature}", (), is_cause=True)
    causes = _causes(empty, [case for case, _ in single], errors)
    if not 0 < len(causes) <= 2:
        return Reading(f"{_LEAD} {_in_words(weights, empty.n)}", ())
    return Reading(f"It weighs single rocks as it would if {', or if '.join(causes)}.", (), True)


@dataclass(frozen=True)
class _Weight:
    region: str
    parity: str
    true: int
    got: int


def _where(rock: list[int], case: GardenCase) -> tuple[str, str]:
    row, col = rock
    is_far = abs(row) + abs(col) > case.side // 2
    region = _CORNERS[int(np.sign(row)), int(np.sign(col))] if is_far else _MIDDLE
    return region, "odd" if (row + col) % 2 else "even"


def _signature(weights: list[_Weight], n: int) -> str | None:
    """A mistake that is no miscount of one kind of copy, if the weights show one."""
    ignored = [weight for weight in weights if not weight.got]
    rest = [weight for weight in weights if weight.got]
    if not rest:
        return "No rock changes its answer, so look for counts that are typed in."
    if any(w.got != w.true for w in weights) and not any(
        (w.got - w.true) % 2**_BITS for w in weights
    ):
        return (
            f"The number of copies overflows: it is right but for a multiple of 2^{_BITS}. Use "
            "wider integers for n*n, before you multiply it by a count."
        )
    if len(parities := {w.parity for w in ignored}) == 1 and {w.parity for w in rest} != parities:
        if len({w.parity for w in rest}) == 1:
            return (
                f"It never counts a plot at an {min(parities)} distance from its copy's centre. "
                "But the map's side is odd, so neighbouring copies have opposite parities."
            )
    if all(abs(weight.got) < n * n // 100 for weight in weights):
        return (
            "A rock changes its count of the copies at the diamond's edge, but not of the whole "
            "copies. So those two counts do not follow the map: look for numbers that are typed in."
        )
    if ignored and all((w.region == _MIDDLE) == bool(w.got) for w in weights):
        return (
            "It never looks at the map's corners, so its answer comes only from the first steps, "
            "before the walk leaves the map. The later counts do not follow from those."
        )
    return None


def _in_words(weights: list[_Weight], n: int) -> str:
    wrong = [weight for weight in weights if weight.got != weight.true]
    if not (middle := [weight for weight in wrong if weight.region == _MIDDLE]):
        corners = listed([*dict.fromkeys(weight.region for weight in wrong)])
        return (
            f"It miscounts plots only in the map's corners ({corners}), so look at the copies in "
            "which just one corner is reached or missed, and at where you enter each."
        )
    amounts = {weight.parity: _amount(weight, n) for weight in middle}
    clauses = [f"one at an {parity} distance {amount}" for parity, amount in amounts.items()]
    return (
        f"Of the plots near S, it counts {listed(clauses)}. Those lie in every copy but the small "
        "edges, so look at how many copies of each kind you add."
    )


def _amount(weight: _Weight, n: int) -> str:
    if abs(error := weight.got - weight.true) > n * n // 100:
        return f"about {weight.got / weight.true:.2g} times as often as it should"
    copies = f"about {round(abs(error) / n)}*n" if 2 * abs(error) > n else str(abs(error))
    return f"in {copies} copies too {'many' if error > 0 else 'few'}"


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
