"""The routines that the engine for nets is built from, each against a naive twin."""

from array import array
from fractions import Fraction
from itertools import combinations, permutations, product
from math import factorial
from random import Random

import pytest
from sympy import Matrix

from tilewalk.core.table import Table
from tilewalk.core.vectors import cross, dot, lattice_basis, primitive
from tilewalk.periodic.growth.polytope.cycles import Digraph
from tilewalk.periodic.growth.polytope.hull import Hull
from tilewalk.series.cyclotomic import divisors
from tilewalk.series.rational import RationalSeries


def hull_of(points):
    return Hull(len(points[0]) + 1, [(*point, 1) for point in points])


@pytest.mark.parametrize("seed", range(20))
def test_a_hulls_facets_are_the_planes_through_three_points_with_none_beyond(seed):
    random = Random(seed)
    points = [tuple(random.randint(-2, 2) for _ in range(3)) for _ in range(14)]
    planes = set()
    for a, b, c in permutations(points, 3):
        normal = cross(*[tuple(x - y for x, y in zip(p, a, strict=True)) for p in (b, c)])
        if any(normal) and all(dot(normal, p) >= dot(normal, a) for p in points):
            planes.add(primitive((*normal, -dot(normal, a))))
    hull = hull_of(points)
    on = {p: [plane[:3] for plane in planes if not dot(plane, (*p, 1))] for p in points}
    assert {*hull.facets} == planes
    assert {c[:3] for c in hull.corners()} == {p for p in points if Matrix(on[p]).rank() == 3}


@pytest.mark.parametrize(
    ("points", "volume"),
    [
        ([*product((-1, 0, 1), repeat=3)], 8),
        ([p for p in product((0, -1, 1), repeat=3) if dot(p, p) < 3], Fraction(20, 3)),
        ([p for p in product((0, -1, 1), repeat=4) if dot(p, p) < 2], Fraction(2, 3)),
        ([(0, 0), (1, 0), (3, 0), (-2, 1), (-2, -1)], 5),
        ([(1,), (2,), (-3,)], 5),
    ],
)
def test_volumes_in_any_dimension(points, volume):
    for seed in range(5):
        hull = hull_of(Random(seed).sample(points, len(points)))
        simplices = [s for on in hull.facets.values() for s in hull.simplices(on)]
        sizes = [abs(Matrix([corner[:-1] for corner in s]).det()) for s in simplices]
        assert sum(sizes) == volume * factorial(len(points[0]))


@pytest.mark.parametrize("seed", range(5))
def test_many_points_on_each_face_make_no_extra_facets(seed):
    points = [p for p in product((0, 1, -1, 2, -2), repeat=4) if sum(map(abs, p)) <= 2]
    facets = hull_of(Random(seed).sample(points, len(points))).facets
    assert {*facets} == {(*signs, 2) for signs in product((1, -1), repeat=4)}


def simple_cycles(edges, size):
    for count in range(1, size + 1):
        for ring in (r for r in permutations(range(size), count) if r[0] == min(r)):
            hops = zip(ring, ring[1:] + ring[:1], strict=True)
            yield from product(*[[e for e in edges if e[:2] == hop] for hop in hops])


def sum_of(cycle):
    return tuple(map(sum, zip(*[edge[2] for edge in cycle], strict=True)))


@pytest.mark.parametrize("seed", range(60))
def test_cycles_against_a_list_of_them_all(seed):
    random = Random(seed)
    size = random.randint(1, 5)
    hops = [(a, (a + 1) % size) for a in range(size)]
    hops += [(random.randrange(size), random.randrange(size)) for _ in range(5)]
    edges = sorted({(*hop, (random.randint(-2, 2), random.randint(-2, 2), 1)) for hop in hops})
    tails, heads, sums = zip(*edges, strict=True)
    slots = array("i", range(len(edges)))
    graph = Digraph(size, array("i", tails), array("i", heads), slots, [*sums])
    cycles = [*simple_cycles(edges, size)]
    assert lattice_basis(graph.spanning_cycles()) == lattice_basis(map(sum_of, cycles))
    for normal in product((-1, 0, 2), repeat=2):
        least = min(Fraction(dot(normal, sum_of(cycle)), len(cycle)) for cycle in cycles)
        tight = (*[x * least.denominator for x in normal], -least.numerator)
        assert graph.find_negative_cycle(tight) is None
        beyond = (*tight[:2], tight[2] - 1)
        found = graph.find_negative_cycle(beyond)
        assert found in map(sum_of, cycles) and dot(beyond, found) < 0
        groups = [{*cycle} for cycle in cycles if not dot(tight, sum_of(cycle))]
        for one, other in [*combinations(groups, 2)] * size:
            if {edge[0] for edge in one} & {edge[0] for edge in other}:
                one |= other
                other |= one
        sizes = sorted(map(len, {*map(frozenset, groups)}))
        assert sorted(part.edges for part in graph.tight_components(tight)) == sizes


@pytest.mark.parametrize("seed", range(20))
def test_distant_terms_against_long_division(seed):
    random = Random(seed)
    top = (1, *[random.randint(-3, 3) for _ in range(random.randint(0, 30))], 1)
    periods = [random.randint(1, 6) for _ in range(seed % 4)]
    terms = [*top] + [0] * 600
    for period in periods:
        for n in range(period, len(terms)):
            terms[n] += terms[n - period]
    quotient = RationalSeries(top, tuple(sorted(d for period in periods for d in divisors(period))))
    assert quotient.terms(600, 1 << 20) == terms[:600]
    for n in (*range(40), *range(560, 600)):
        assert (quotient.at(n), quotient.within(n)) == (terms[n], sum(terms[: n + 1]))


def test_a_table_is_a_dictionary():
    random, table, known = Random(0), Table(), {}
    for number in range(3000):
        key = random.choice([random.randint(-99, 99), random.getrandbits(63) - 2**62, number << 40])
        assert table.get(key) == known.get(key, -1)
        if key not in known:
            table.add(key, known.setdefault(key, number))
    assert all(table.get(key) == number for key, number in known.items())
