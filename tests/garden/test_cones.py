"""The geometry under the proof, on random fans, against fractions and brute force."""

from fractions import Fraction
from itertools import product
from math import floor
from random import Random

import pytest
from helpers import random_fan

from tilewalk.puzzles.garden.engine.proof.atlas import Atlas, State
from tilewalk.puzzles.garden.engine.proof.cones import det


def coordinates(cone, t):
    return Fraction(det(t, cone.w), cone.area), Fraction(det(cone.u, t), cone.area)


def patches(region):
    return [(row, col) for row in range(*region.rows()) for col in range(*region.columns(row))]


@pytest.mark.parametrize("seed", range(10))
def test_parts_and_folds(seed):
    fan, box = random_fan(Random(seed)), set(product(range(-24, 25), repeat=2)) - {(0, 0)}
    assert all(sum(cone.holds(*t) for cone in fan.cones) == 1 for t in box)
    for cone in fan.cones:
        floors = {t: [*map(floor, coordinates(cone, t))] for t in box if cone.holds(*t)}
        region = cone.part(range(3), range(1, 3))
        wanted = sorted(t for t, (a, b) in floors.items() if a < 3 and 1 <= b < 3)
        assert patches(region) == wanted
        for t, (a, b) in floors.items():
            i, j = max(0, a - cone.K), max(0, b - cone.L)
            core = [at - i * u - j * w for at, u, w in zip(t, cone.u, cone.w, strict=True)]
            assert fan.fold(*t) == (*core, i * cone.p + j * cone.q)


@pytest.mark.parametrize("seed", range(60))
def test_past_the_margin_a_patch_and_its_neighbours_repeat(seed):
    """The lemma that makes the proof finite."""
    random = Random(seed)
    fan = random_fan(random)
    offsets = [(random.randint(-2, 2), random.randint(-2, 2)) for _ in range(3)]
    offsets += [(-row, -col) for row, col in offsets]
    for cone, (a, b) in zip(fan.cones, fan.reaches(offsets), strict=True):
        for region, ray, steps in (
            (cone.part(range(a, a + 2), range(b + 1)), cone.u, cone.p),
            (cone.part(range(a + 1), range(b, b + 2)), cone.w, cone.q),
        ):
            for (row, col), (down, across) in product(patches(region), [(0, 0), *offsets]):
                *core, rise = fan.fold(row + down - ray[0], col + across - ray[1])
                assert fan.fold(row + down, col + across) == (*core, rise + steps)


def test_an_atlas_is_a_dictionary():
    random, atlas, plain = Random(0), Atlas(), {}
    for n in range(3000):
        t = random.randint(-60, 60), random.randint(-60, 60)
        state = atlas.state(*t)
        assert (state and (state.pattern, state.base)) == plain.get(t)
        plain[t] = n, random.getrandbits(60)
        atlas.put(*t, State(*plain[t]))
