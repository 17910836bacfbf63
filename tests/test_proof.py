"""The proof must reject every false claim, however it was made."""

from array import array
from contextlib import suppress
from itertools import product

import oracles
import pytest
from helpers import MAPS, gardens
from hypothesis import given, settings

from tilewalk import Garden, generate_garden
from tilewalk.garden.law.field import Field
from tilewalk.garden.law.guess import _core, _region, claims
from tilewalk.garden.law.patch import Patch
from tilewalk.garden.law.proof import Cone, Rejected, _cones, _finite_part, _Plane, prove
from tilewalk.garden.law.rays import find_rays
from tilewalk.limits import Meter

OPEN = Garden.parse("S..\n.#.\n...")
ROCKY = generate_garden(family="scatter", size=(5, 6), seed=4)


def true_claim(garden):
    patch = Patch(garden, Meter())
    guesses = claims(patch, find_rays(garden, patch, Meter()), Meter())
    while True:
        with suppress(Rejected):
            prove(patch, *(claim := next(guesses)), Meter())
            return patch, *claim


def with_true_core(patch, rays):
    """The best that can be claimed with these rays: every listed distance is right."""
    field = Field(patch, Meter())
    cones = [Cone(*pair) for pair in zip(rays, rays[1:] + rays[:1], strict=True)]
    field.settle(_region(cones, patch.offsets, rim=6))
    return rays, _core(cones, field, Meter()), field.patterns


def rejects(patch, claim, why):
    with pytest.raises(Rejected, match=why):
        prove(patch, *claim, Meter())


@pytest.mark.parametrize("wrong", [((2, 1), 9), ((1, 1), 6), ((1, -1), 6)])
def test_a_wrong_ray(wrong):
    patch, rays, *_ = true_claim(OPEN)
    assert prove(patch, *with_true_core(patch, rays), Meter())
    rejects(patch, with_true_core(patch, [(*wrong, 3), *rays[1:]]), "shorter")


@pytest.mark.parametrize("garden", [OPEN, ROCKY])
@pytest.mark.parametrize("change", [-2, -1, 1, 2])
def test_a_wrong_period(garden, change):
    patch, rays, *rest = true_claim(garden)
    for n, (u, p, k) in enumerate(rays):
        rejects(patch, ([*rays[:n], (u, p + change, k), *rays[n + 1 :]], *rest), "shorter")


@pytest.mark.parametrize(
    ("ray", "why"),
    [
        (((1, 0), 0, 1), "below 1"),
        (((1, 0), -3, 1), "below 1"),
        (((1, 0), 3, 0), "below 1"),
        (((1, 0), 3.0, 1), "integral"),
        (((0, 0), 3, 1), "out of order"),
    ],
)
def test_a_malformed_ray(ray, why):
    patch, rays, *rest = true_claim(OPEN)
    rejects(patch, ([ray, *rays[1:]], *rest), why)


def test_rays_that_do_not_go_round_once():
    patch, rays, *rest = true_claim(OPEN)
    rejects(patch, (rays * 2, *rest), "round once")
    rejects(patch, ([], *rest), "round once")
    rejects(patch, (rays[::-1], *rest), "out of order")


def test_too_small_a_threshold():
    patch, rays, *_ = true_claim(Garden.read(MAPS / "garden-late-corridor-21.txt"))
    assert max(k for _, _, k in rays) > 50
    for threshold in (1, 5, 50):
        rejects(
            patch, with_true_core(patch, [(u, p, min(k, threshold)) for u, p, k in rays]), "shorter"
        )


@pytest.mark.parametrize("garden", [OPEN, generate_garden(family="scatter", size=4, seed=1)])
def test_any_one_changed_distance(garden):
    patch, rays, core, patterns = true_claim(garden)
    assert patch.rank == 2
    for t, gate, change in product(core, range(patch.gates), (-2, 1, 2)):
        number, base = core[t]
        values = [base + value for value in patterns[number]]
        values[gate] += change
        base = 0 if t == (0, 0) else min(values)
        changed = [*patterns, array("i", [value - base for value in values])]
        rejects(patch, (rays, core | {t: (len(patterns), base)}, changed), None)


def test_a_shifted_missing_or_invented_patch():
    patch, rays, core, patterns = true_claim(OPEN)
    for t, (number, base) in core.items():
        rejects(patch, (rays, core | {t: (number, base + 2)}, patterns), None)
        rejects(patch, (rays, {s: core[s] for s in core if s != t}, patterns), None)
    patch, rays, core, patterns = true_claim(Garden.parse("S..\n###"))
    rejects(patch, (rays, core | {(1, 0): core[0, 1]}, patterns), "unreached neighbour")


@settings(max_examples=40)
@given(gardens)
def test_every_far_patch_repeats_a_checked_one(garden):
    """The margins' lemma: no surroundings occur in the plane that the proof does not look at."""
    patch, rays, core, _ = true_claim(garden)
    plane = _Plane(cones := _cones(rays), core)

    def surroundings(t):
        if state := plane.at(t):
            around = (plane.at((t[0] + h[0], t[1] + h[1])) for h in patch.offsets)
            return state[0], *((number, base - state[1]) for number, base in around)
        return None

    checked = {surroundings(t) for t, _ in _finite_part(cones, patch.offsets, Meter())} | {None}
    far = (t for cone in cones for t, _, _ in cone.patches(range(cone.K + 14), range(cone.L + 14)))
    assert {surroundings(t) for t in far} <= checked


@given(gardens)
def test_a_patch_holds_each_reachable_plot_once(garden):
    patch, (rows, cols) = Patch(garden, Meter()), garden.shape
    values, _ = patch.flood(array("i", [-1]) * patch.gates, True)
    seen, todo = {garden.start}, [garden.start]
    for r, c in todo:
        for at in (((r + dr) % rows, (c + dc) % cols) for dr, dc in oracles.MOVES):
            if at not in seen and str(garden).split()[at[0]][at[1]] != "#":
                seen.add(at)
                todo.append(at)
    assert sum(patch.counts()) == len(seen)
    assert -1 not in values
