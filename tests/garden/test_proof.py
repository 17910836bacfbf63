"""The proof must reject every false claim, however it was made."""

import re
import runpy
from array import array
from collections import Counter
from contextlib import suppress
from itertools import product
from operator import add
from pathlib import Path
from random import Random

import oracles
import pytest
from helpers import MAPS, gardens
from hypothesis import given

from tilewalk import Garden, generate_garden
from tilewalk.core.progress import Meter
from tilewalk.puzzles.garden.engine import proof
from tilewalk.puzzles.garden.engine.guess.distances import GateDistances
from tilewalk.puzzles.garden.engine.guess.field import Field
from tilewalk.puzzles.garden.engine.guess.outcomes import Outcomes
from tilewalk.puzzles.garden.engine.guess.thresholds import claims, first_proven
from tilewalk.puzzles.garden.engine.patches.grid import GardenPatch
from tilewalk.puzzles.garden.engine.proof.atlas import Atlas, Pattern, State
from tilewalk.puzzles.garden.engine.proof.check import Rejected, prove
from tilewalk.puzzles.garden.engine.proof.claim import Claim, ClaimedRay
from tilewalk.puzzles.garden.engine.proof.cones import PlaneCones
from tilewalk.puzzles.garden.proof import garden_rays

SOURCE = Path(proof.__file__).with_name("check.py")
OPEN = Garden.parse("S..\n.#.\n...")
ROCKY = generate_garden(family="scatter", size=(5, 6), seed=4)
COMPASS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def claim_of(rays, core):
    """From (copies, steps, threshold) triples, and each patch's (base, pattern's values)."""
    atlas, numbers = Atlas(), {}
    for t, (base, values) in core.items():  # Equal patterns are shared, as in a real claim.
        atlas.put(*t, State(numbers.setdefault(tuple(values), len(numbers)), base))
    patterns = [Pattern(array("i", values)) for values in numbers]
    return Claim([ClaimedRay(*ray) for ray in rays], atlas, patterns)


def plain(claim):
    """The other way round."""
    rays, core = [(r.copies, r.steps, r.threshold) for r in claim.rays], {}
    parts = [c.part(range(c.K + 1), range(c.L + 1)) for c in PlaneCones(claim.rays).cones]
    patches = [(r, c) for p in parts for r in range(*p.rows()) for c in range(*p.columns(r))]
    for t in [(0, 0), *patches]:
        if state := claim.core.state(*t):
            core[t] = state.base, [*claim.patterns[state.pattern].values]
    return rays, core


def true_claim(garden):
    patch = GardenPatch(garden, Meter())
    rows = GateDistances(patch, Meter())
    guesses = claims(rows, garden_rays(garden, rows, Meter()), Meter())
    return patch, *plain(first_proven(patch, guesses, Meter())[0])


def with_true_core(patch, rays, true_rays):
    """The best that can be claimed with these rays: every listed distance is right."""
    outcomes = Outcomes(GateDistances(patch, Meter()), Meter())
    fan = PlaneCones([ClaimedRay(u, p, max(k, 20)) for u, p, k in true_rays])
    atlas = Field(fan, patch.offsets, outcomes, Meter()).atlas
    return Claim([ClaimedRay(*ray) for ray in rays], atlas, outcomes.patterns(atlas))


def rejects(patch, claim, why=None):
    with pytest.raises(Rejected, match=why):
        prove(patch, claim, Meter())


class Lattice:
    """A patch of one vertex, with a link by each offset and by its opposite."""

    gates = size = 1

    def __init__(self, *offsets):
        self.offsets = [(sign * r, sign * c) for r, c in offsets for sign in (1, -1)]
        self.near = self.far = array("i", [0] * len(self.offsets))
        self.bounds = array("i", range(len(self.offsets) + 1))

    def flood(self, times, from_start):
        seeded = times[0] == 0 and not from_start
        return array("i", [0 if seeded or from_start else -1]), bytearray([seeded])

    def changes(self):
        return array("i", [0, 1, 1, -1])


LINE, SQUARE = Lattice((0, 1)), Lattice((1, 0), (0, 1))
CORRIDOR = GardenPatch(Garden.parse("S..\n###"), Meter())  # Its gates are columns 2 and 0.
ISLAND = GardenPatch(Garden.parse("S#\n##"), Meter())
UNIT = [(u, 1, 1) for u in COMPASS]
DIAMOND = {(r, c): (abs(r) + abs(c), [0]) for r, c in product(range(-3, 4), repeat=2)}


def on_a_line(distances, east=1):
    """A claim with these distances from column -1 on, and `east` more steps for each after."""
    rays = [UNIT[0], ((0, 1), east, len(distances) - 2), *UNIT[2:]]
    return claim_of(rays, {(0, col): (d, [0]) for col, d in enumerate(distances, -1)})


def in_the_corridor(base, values, steps):
    core = {(0, -1): (1, [0, 2]), (0, 0): (0, [2, 0]), (0, 1): (base, values)}
    return claim_of([UNIT[0], ((0, 1), steps, 1), UNIT[2], ((0, -1), 3, 1)], core)


def with_state(claim, t, pattern, base):
    claim.core.put(*t, State(pattern, base))
    return claim


ONLY_REJECTED_BY = {
    "a ray is malformed": (SQUARE, claim_of([((1, 0), 1.0, 1), *UNIT[1:]], DIAMOND)),
    # Over a hill, and then down for ever.
    "a ray takes no steps": (LINE, on_a_line([1, 0, 1, 2, 1], east=-1)),
    # The distances are true, but the patches on the rays would not be counted.
    "a threshold is below 1": (SQUARE, claim_of([(u, 1, 0) for u in COMPASS], DIAMOND)),
    "the rays are out of order": (
        ISLAND,
        claim_of([*UNIT[:2], ((1, 1), 2, 1), *UNIT[2:]], {(0, 0): (0, [])}),
    ),
    "the rays do not go round once": (SQUARE, claim_of(UNIT * 2, DIAMOND)),
    "the claim is too large": (
        ISLAND,
        claim_of([UNIT[0], ((2**14, 1), 2**30, 1), *UNIT[2:]], {(0, 0): (0, [])}),
    ),
    "the start is not at distance 0": (LINE, on_a_line([3, 2, 3])),
    "a reached patch has an unreached neighbour": (
        LINE,
        claim_of(UNIT, {(0, 0): (0, [0]), (9, 9): (0, [9])}),
    ),
    "a neighbour offers a shorter way": (Lattice((0, 1), (0, 2)), on_a_line([1, 0, 1])),
    "a distance is shorter than any way there": (LINE, on_a_line([1, 0, 0])),
    "a distance is too large": (LINE, with_state(on_a_line([1, 0, 1]), (1, 0), -1, 2**62)),
    "a pattern is missing": (LINE, with_state(on_a_line([1, 0, 1]), (0, 1), 7, 1)),
    "a pattern has the wrong size": (CORRIDOR, in_the_corridor(3, [2], 3)),
    "a patch's distances contradict each other": (CORRIDOR, in_the_corridor(3, [4, 0], 5)),
    "a gate of a reached patch is unreached": (CORRIDOR, in_the_corridor(4, [-1, -1], 1)),
}
# Without these, the proof would compute with what is no number, or read past an array.
CRASHES = {"a ray is malformed", "a pattern is missing", "a pattern has the wrong size"}


def test_the_claims_above_are_made_from_true_ones():
    assert prove(LINE, on_a_line([1, 0, 1, 2]), Meter())
    assert prove(SQUARE, claim_of(UNIT, DIAMOND), Meter())
    assert prove(CORRIDOR, in_the_corridor(3, [2, 0], 3), Meter())


@pytest.mark.parametrize("guard", ONLY_REJECTED_BY)
def test_each_guard_has_a_claim_that_it_alone_rejects(guard):
    rejects(*ONLY_REJECTED_BY[guard], guard)
    mutant = runpy.run_path(str(SOURCE))["prove"]
    require = mutant.__globals__["_require"]
    mutant.__globals__["_require"] = lambda holds, why: require(holds or why == guard, why)
    with suppress(*((IndexError, TypeError) if guard in CRASHES else ())):
        assert mutant(*ONLY_REJECTED_BY[guard], Meter())


def test_no_guard_lacks_such_a_claim():
    guards = re.findall(r'(?<!def )_require\([^"]*"([^"]+)"', SOURCE.read_text())
    assert sorted(guards) == sorted(ONLY_REJECTED_BY)


@pytest.mark.parametrize("col", range(2, 8))
@pytest.mark.parametrize("error", [-1, 1])
def test_patches_that_share_a_pattern_are_not_excused_by_each_other(col, error):
    """Every patch has the same pattern, so only the rises tell the false one from the rest."""
    distances = [abs(at) + error * (at >= col) for at in range(-1, 10)]
    rejects(LINE, on_a_line(distances), "shorter")


def test_a_pattern_that_was_never_checked_is_not_excused():
    """Copy 3 lies in a hollow, and is the only one with its pattern."""
    claim = on_a_line([1, 0, 1, 2, 1, 2, 3])
    claim = Claim(claim.rays, claim.core, [*claim.patterns] * 3)
    for col, pattern, base in ((2, 1, 2), (3, 2, 1), (4, 1, 2)):
        with_state(claim, (0, col), pattern, base)
    rejects(LINE, claim, "shorter than any way")


def test_equal_rises_do_not_excuse_another_pattern():
    """Copy 4 keeps its base, so its neighbours see the usual rises and an unusual pattern."""
    patch, rays, _ = true_claim(Garden.parse("S..\n...\n###"))
    rays = [(u, p, 8 if u == (0, 1) else k) for u, p, k in rays]
    _, core = plain(with_true_core(patch, rays, rays))
    assert prove(patch, claim_of(rays, core), Meter())
    base, values = core[0, 4]
    for changes in product((0, -1, 1), repeat=len(values)):
        if any(changes) and min(forged := [*map(add, values, changes)]) == 0:
            rejects(patch, claim_of(rays, core | {(0, 4): (base, forged)}))


@pytest.mark.parametrize("wrong", [((2, 1), 9), ((1, 1), 6), ((1, -1), 6)])
def test_a_wrong_ray(wrong):
    patch, rays, _ = true_claim(OPEN)
    assert prove(patch, with_true_core(patch, rays, rays), Meter())
    rejects(patch, with_true_core(patch, [(*wrong, 3), *rays[1:]], rays), "shorter")


@pytest.mark.parametrize("garden", [OPEN, ROCKY])
@pytest.mark.parametrize("change", [-2, -1, 1, 2])
def test_a_wrong_period(garden, change):
    patch, rays, core = true_claim(garden)
    for n, (u, p, k) in enumerate(rays):
        rejects(patch, claim_of([*rays[:n], (u, p + change, k), *rays[n + 1 :]], core), "shorter")


@pytest.mark.parametrize("rays", [[], UNIT[::-1], UNIT[:3], [((0, 0), 1, 1), *UNIT[1:]]])
def test_rays_that_make_no_fan(rays):
    rejects(SQUARE, claim_of(rays, DIAMOND), "round once|out of order")


def test_a_link_so_long_that_a_patch_would_not_have_32_bit_coordinates():
    rejects(Lattice((0, 2**29)), on_a_line([1, 0, 1]), "too large")


def test_too_small_a_threshold():
    patch, rays, _ = true_claim(Garden.read(MAPS / "garden-late-corridor-21.txt"))
    assert max(k for _, _, k in rays) > 50
    for most in (1, 5, 50):
        lower = [(u, p, min(k, most)) for u, p, k in rays]
        rejects(patch, with_true_core(patch, lower, rays), "shorter")


@pytest.mark.parametrize("garden", [OPEN, generate_garden(family="scatter", size=4, seed=1)])
def test_any_one_changed_distance(garden):
    patch, rays, core = true_claim(garden)
    assert patch.rank == 2
    for t, gate, change in product(core, range(patch.gates), (-2, 1, 2)):
        values = [core[t][0] + value for value in core[t][1]]
        values[gate] += change
        base = 0 if t == (0, 0) else min(values)
        rejects(patch, claim_of(rays, core | {t: (base, [value - base for value in values])}))


def test_a_shifted_missing_or_invented_patch():
    patch, rays, core = true_claim(OPEN)
    for t, (base, values) in core.items():
        rejects(patch, claim_of(rays, core | {t: (base + 2, values)}))
        rejects(patch, claim_of(rays, {s: core[s] for s in core if s != t}))
    patch, rays, core = true_claim(Garden.parse("S..\n###"))
    rejects(patch, claim_of(rays, core | {(1, 0): core[0, 1]}), "unreached neighbour")


def test_every_patch_up_to_the_margins_is_checked():
    patch, visited = Lattice((1, 0), (0, 1), (3, 2)), set()
    module = runpy.run_path(str(SOURCE))
    module["_Checker"].check_patch = lambda self, row, col: visited.add((row, col))
    module["prove"](patch, claim_of(UNIT, DIAMOND), Meter())
    # A step moves up to 3 rows and 2 columns, so thresholds of 1 need 1 + 3 and 1 + 2 of them.
    assert visited == set(product(range(-4, 5), range(-3, 4)))


def by_distance(patch):
    changes, counts = patch.changes(), Counter()
    for distance, more in zip(changes[::2], changes[1::2], strict=True):
        counts.update(dict.fromkeys(range(distance, max(changes[::2])), more))
    return +counts


@pytest.mark.parametrize("seed", range(30))
def test_corridors_flood_alike_as_edges_and_as_plots(seed, monkeypatch):
    monkeypatch.setattr("tilewalk.puzzles.garden.engine.patches.grid._WORTH", 0)
    family, random = ("late-lane", "maze", "scatter")[seed % 3], Random(seed)
    grid = GardenPatch(generate_garden(family=family, size=(7 + seed % 5, 9), seed=seed), Meter())
    graph = grid.contracted()
    for from_start in (True, False) * 10 if grid.gates else (True,):
        times = array("i", [random.randint(-1, 12) for _ in range(grid.gates)])
        times[:1] = array("i", [0] * len(times[:1]))
        assert graph.flood(times, from_start) == grid.flood(times, from_start)
        assert by_distance(graph) == by_distance(grid)


@given(gardens)
def test_a_patch_holds_each_reachable_plot_once(garden):
    patch, (rows, cols) = GardenPatch(garden, Meter()), garden.shape
    values, _ = patch.flood(array("i", [-1]) * patch.gates, True)
    seen, todo = {garden.start}, [garden.start]
    for r, c in todo:
        for at in (((r + dr) % rows, (c + dc) % cols) for dr, dc in oracles.MOVES):
            if at not in seen and str(garden).split()[at[0]][at[1]] != "#":
                seen.add(at)
                todo.append(at)
    assert sum(by_distance(patch).values()) == len(seen)
    assert -1 not in values
