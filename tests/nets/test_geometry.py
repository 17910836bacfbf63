"""Cells, near points and groups, against brute force and gemmi."""

from itertools import combinations_with_replacement, product
from math import dist
from random import Random

import gemmi
import pytest

from tilewalk import MapError
from tilewalk.crystals.geometry import groups
from tilewalk.crystals.geometry.lattice import Lattice
from tilewalk.crystals.geometry.neighbours import PositionIndex, close_pairs
from tilewalk.crystals.geometry.operators import operator_of, triplet_of
from tilewalk.crystals.geometry.operators import product as product_of


def random_cell(random):
    return [random.uniform(2, 9) for _ in "abc"], [random.uniform(70, 115) for _ in "abc"]


@pytest.mark.parametrize("seed", range(12))
def test_close_pairs_are_those_of_a_plain_search(seed):
    random = Random(seed)
    lengths, angles = random_cell(random)
    cell, radius = gemmi.UnitCell(*lengths, *angles), random.uniform(1, 4)
    places = [tuple(random.choice([0, random.random()]) for _ in "xyz") for _ in range(6)]
    points = {
        (n, shift): cell.orthogonalize(gemmi.Fractional(*map(sum, zip(p, shift, strict=True))))
        for n, p in enumerate(places)
        for shift in product(range(-4, 5), repeat=3)
    }
    expected = [
        (a, b, shift)
        for a, b in combinations_with_replacement(range(6), 2)
        for shift in product(range(-4, 5), repeat=3)
        if (a < b or shift > (0, 0, 0))
        and dist(points[a, (0, 0, 0)].tolist(), points[b, shift].tolist()) <= radius
    ]
    lattice = Lattice.of(lengths, angles)
    found = [
        (a, b, s) if (a, (0, 0, 0)) < (b, s) else (b, a, tuple(-x for x in s))
        for a, b, s, _ in close_pairs(lattice, places, radius)
    ]
    assert sorted(found) == expected and lattice.volume == pytest.approx(cell.volume)


def test_a_place_is_found_within_the_slack_and_not_beyond():
    random = Random(1)
    for _ in range(2000):
        places, place = PositionIndex([0.01, 0.02]), (random.random(), random.random())
        places.add(place)
        shift = random.randint(-2, 2), random.randint(-2, 2)
        gap = random.uniform(-0.012, 0.012), random.uniform(-0.024, 0.024)
        found = places.find(tuple(map(sum, zip(place, shift, gap, strict=True))))
        assert found == ((0, shift) if abs(gap[0]) <= 0.01 and abs(gap[1]) <= 0.02 else None)


# Each plane group, and the space group that has its operators and leaves z alone.
FLAT = "p1:P1 p2:P112 pm:Pm11 pg:Pb11 cm:Cm11 p2mm:Pmm2 p2mg:Pma2 p2gg:Pba2 c2mm:Cmm2 p4:P4"
FLAT += " p4mm:P4mm p4gm:P4bm p3:P3 p3m1:P3m1 p31m:P31m p6:P6 p6mm:P6mm"


@pytest.mark.parametrize("pair", FLAT.split())
def test_plane_groups(pair):
    plane, space = pair.split(":")
    operators = groups.operators_of(op.triplet() for op in gemmi.SpaceGroup(space).operations())
    flattened = [tuple((x, y, t) for x, y, _, t in each[:2]) for each in operators]
    assert sorted(groups.plane_group(plane)) == sorted(flattened)


@pytest.mark.parametrize(
    ("lengths", "angles"),
    [([1, 1, 0], [90] * 3), ([1, -1], [90]), ([1, 1], [180]), ([1] * 3, [120] * 3)],
)
def test_impossible_cells(lengths, angles):
    with pytest.raises(MapError, match="no cell has"):
        Lattice.of(lengths, angles)


def test_operators_are_read_written_and_multiplied_as_gemmi_does():
    random, table = Random(1), [*gemmi.spacegroup_table()]
    for _ in range(300):
        a, b = random.choices([*random.choice(table).operations()], k=2)
        found = product_of(
            operator_of(a.triplet().upper()), operator_of(b.triplet().replace(",", ", "))
        )
        assert gemmi.Op(triplet_of(found)) == (a * b).wrap()


@pytest.mark.parametrize("text", ["0.3333+x,.5-y,+z", "x/2-3/2*y,1/2*x+y/2,z-1/4", "a,b,c+1"])
def test_other_ways_to_write_an_operator(text):
    assert gemmi.Op(triplet_of(operator_of(text))) == gemmi.Op(text)


@pytest.mark.parametrize(
    "text", ["x,y", "x,y,z,", "x+,y,z", "xy,y,z", "x+0.3,y,z", "x+1/0,y,z", "2x,y,z", "x+1 1/2,y,z"]
)
def test_what_is_no_operator(text):
    assert operator_of(text) is None
