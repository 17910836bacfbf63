"""Two nets have one key if and only if they are the same net."""

import json
import random
from fractions import Fraction
from itertools import combinations, permutations

import oracles
import pytest
import sympy
from disguises import disguised, sheared, supercell
from helpers import HONEYCOMB, MAPS, random_edges, random_space_edges

from tilewalk import LimitError, Net, identify, same_net
from tilewalk.core.progress import Meter
from tilewalk.core.vectors import identity, times
from tilewalk.nets.analysis import Analysis
from tilewalk.nets.catalog.built_in import NAMES
from tilewalk.periodic.canonical import positions, refinement
from tilewalk.periodic.canonical.bases import shortest_bases
from tilewalk.periodic.cell import in_own_lattice
from tilewalk.periodic.names import synonyms

SQUARE = [(0, 0, 1, 0), (0, 0, 0, 1)]


def keys(net):
    return {part.key for part in identify(net)}


def key(edges):
    (only,) = keys(Net.from_edges(edges))
    return only


def ring(size, shift=0, name=""):
    return [(f"{name}{n}", f"{name}{(n + 1) % size}", shift, 0) for n in range(size)]


def tube(size, twist):
    return ring(size) + [(str(n), str((n + twist) % size), 1, 0) for n in range(size)]


def double_layer(twists, rungs=True):
    """Along an axis with a twist, each step of the square net leads to the other sheet."""
    steps = [(a, a ^ twists[k], *SQUARE[k][2:]) for a in (0, 1) for k in (0, 1)]
    return steps + [(0, 1, 0, 0)] * rungs


def frustrated():
    """A double layer in which a walk round any square changes the sheet."""
    along = [((a, x), (a, 1 - x), x, 0) for a in (0, 1) for x in (0, 1)]
    return along + [((a, x), (a ^ x, x), 0, 1) for a in (0, 1) for x in (0, 1)]


@pytest.mark.parametrize("symbol", NAMES)
def test_a_built_in_net_gets_its_names_in_any_cell(symbol):
    (part,) = identify(disguised(Net.named(symbol), random.Random(symbol), 2))
    assert part.names == synonyms(symbol) and part.names[0] == symbol


def test_stored_keys_are_still_given():
    samples = json.loads((MAPS / "keys-version-1.json").read_text())
    assert len({sample["key"] for sample in samples.values()}) == len(samples) > 10
    for name, sample in samples.items():
        assert key(sample["edges"]) == sample["key"], name


@pytest.mark.parametrize("seed", range(6))
def test_random_nets_keep_their_keys_and_equal_keys_have_equal_sequences(seed):
    rng, seen = random.Random(seed), {}
    for _ in range(50):
        net = Net.from_edges(rng.choice([random_edges, random_space_edges])(rng))
        parts, others = identify(net), identify(disguised(net, rng, 2))
        assert {(p.key, p.rank, p.td10) for p in parts} == {(p.key, p.rank, p.td10) for p in others}
        for part in (part for part in parts if part.key):
            assert part.point_symbols in [other.point_symbols for other in others]
            each = [{tuple(oracles.rings(net.edges, a, 5)) for a in site} for site in part.sites]
            assert seen.setdefault(part.key, each) == each and {*map(len, each)} == {1}
    assert len(seen) > 15


def test_molecules_have_one_key_exactly_if_a_renumbering_makes_them_equal():
    """These are all the connected graphs on five vertices, of which there are 21 kinds."""
    pairs, kinds = list(combinations(range(5), 2)), {}
    for mask in range(1 << len(pairs)):
        edges = [pair for n, pair in enumerate(pairs) if mask >> n & 1]
        as_net = [(a, b, 0, 0) for a, b in edges]
        if len(edges) > 3 and sum(oracles.rings(as_net, edges[0][0], 5)) == 5:
            forms = (sorted(sorted((p[a], p[b])) for a, b in edges) for p in permutations(range(5)))
            kinds.setdefault(str(min(forms)), set()).add(key(as_net))
    assert len(kinds) == len(set().union(*kinds.values())) == 21
    assert {*map(len, kinds.values())} == {1}


def test_regular_molecules_that_colours_do_not_tell_apart():
    """The search must try more than its first choice: not all vertices are alike."""
    rng, found = random.Random(1), set()
    hub = [("hub", name, 0, 0) for name in ("a0 a1 a2 b0 b1 b2 b3".split())]
    wheels = hub + ring(3, name="a") + ring(4, name="b")
    for _ in range(12):
        found |= keys(disguised(Net.from_edges(wheels), rng, 1))
    assert len(found) == 1
    assert key([("hub", str(n), 0, 0) for n in range(7)] + ring(7)) not in found
    assert sorted(map(len, identify(Net.from_edges(wheels))[0].sites)) == [1, 3, 4]


def hanging(first, second):
    """Two molecules that hang from alternate vertices of the square net, by all their atoms."""
    edges = supercell(SQUARE, (2, 1))
    for x, molecule in enumerate([first, second]):
        named = [(f"{x}{a}", f"{x}{b}", 0, 0) for a, b, *_ in molecule]
        edges += named + [((0, (x, 0)), a, 0, 0) for a in {edge[0] for edge in named}]
    return edges


TRIANGLES = ring(3, name="a") + ring(3, name="b")
UNSTABLE = {
    "twins": [*SQUARE, (0, 1, 0, 0), (0, 2, 0, 0)],
    "ladder": tube(2, 0),
    "double layer": double_layer((0, 0)),
    "triangular tube": tube(3, 0),
    "hexagonal tube": tube(6, 0),
    "hexagons": hanging(ring(6), ring(6)),
    "triangles": hanging(TRIANGLES, TRIANGLES),
    "hexagons and triangles": hanging(ring(6), TRIANGLES),
}


def test_unstable_nets_have_keys_of_their_own():
    rng = random.Random(2)
    for name, edges in UNSTABLE.items():
        for _ in range(4):
            assert keys(disguised(Net.from_edges(edges), rng)) == {key(edges)} != {None}, name
    assert len({key(edges) for edges in UNSTABLE.values()}) == len(UNSTABLE)


def test_a_twist_that_can_be_undone_does_not_change_the_net():
    assert {key(tube(6, twist)) for twist in range(6)} == {key(tube(6, 0))}
    assert {key(double_layer((x, y))) for x in (0, 1) for y in (0, 1)} == {
        key(double_layer((0, 0)))
    }
    assert key(double_layer((1, 0), rungs=False)) == key(SQUARE)


def test_a_tangled_net_has_no_key_and_is_never_guessed():
    net = Net.from_edges(frustrated())
    (part,) = identify(net)
    assert (part.key, part.names) == (None, ()) and "tangle" in part.why_no_key
    assert same_net(net, disguised(net, random.Random(3), 1))
    assert not same_net(net, Net.named("square"))
    with pytest.raises(LimitError, match="no map was found"):
        same_net(net, Net.from_edges(supercell(frustrated(), (3, 1))))


def test_rungs_that_differ_along_a_tube_give_no_key():
    """Two kinds of rung alternate, though all the vertices look alike."""
    rails = [((n, x), (n, 1 - x), x, 0) for n in range(4) for x in (0, 1)]
    pairs = [(0, 1, 0), (2, 3, 0), (1, 2, 1), (3, 0, 1)]
    assert key(rails + [((a, x), (b, x), 0, 0) for a, b, x in pairs]) is None


@pytest.mark.parametrize(
    ("module", "limit", "reason"),
    [(positions, "_MAX_BITS", "too large"), (refinement, "_MOST_WORK", "look alike")],
)
def test_past_a_bound_there_is_no_key_but_still_the_figures(module, limit, reason, monkeypatch):
    monkeypatch.setattr(module, limit, 1)
    net = Net.from_edges(UNSTABLE["twins"])
    (part,) = identify(net)
    assert part.key is None and reason in part.why_no_key and part.td10 == net.td10()
    assert same_net(net, net)


def test_the_places_are_those_that_sympy_finds():
    rng = random.Random(4)
    edges = [(a, rng.randrange(a), *rng.choices((-9, 0, 1, 500), k=2)) for a in range(1, 40)]
    edges += [(a, a - 1, 1, rng.randint(0, 1)) for a in range(1, 40)] + [(0, 39, 0, 1)]
    (part,) = Analysis(Net.from_edges(edges)).components()
    cell = in_own_lattice(part)
    laplacian, pulls = sympy.zeros(40), sympy.zeros(40, 2)
    for a, own in cell.graph.items():
        for b, shift in own:
            laplacian[a, a] += 1
            laplacian[a, b] -= 1
            pulls[a, :] += sympy.Matrix([shift])
    expected = laplacian[1:, 1:].LUsolve(pulls[1:, :]).tolist()
    found, unit = positions.exact_positions(cell, Meter())
    assert unit > 2**40  # One round of floats is not enough.
    assert [[Fraction(x, unit) for x in place] for place in found] == [[0, 0], *expected]


def test_a_wrong_guess_at_the_denominator_is_not_kept(monkeypatch):
    guesses = iter([3, 2, 3])
    monkeypatch.setattr(positions, "_denominator", lambda *_: next(guesses))
    (part,) = Analysis(Net.from_edges(HONEYCOMB)).components()
    assert positions.exact_positions(in_own_lattice(part), Meter())[1] == 3


def test_the_shortest_bases_are_the_same_vectors_in_any_cell():
    rng = random.Random(6)
    for _ in range(150):
        moves = [*identity(3), *(tuple(rng.choices(range(-2, 3), k=3)) for _ in range(3))]
        change = [edge[2:] for edge in sheared([(0, 0, *row) for row in identity(3)], rng)]
        turned = {tuple(times(u, change) for u in basis) for basis in shortest_bases(moves)}
        assert {*shortest_bases([times(u, change) for u in moves])} == turned


def test_a_molecule_with_many_symmetries_and_false_likenesses():
    """In Shrikhande's graph, the vertices far from a chosen one look alike, and are not."""
    steps, rng = [(0, 1), (1, 0), (1, 1)], random.Random(7)
    cells = [(x, y) for x in range(4) for y in range(4)]
    edges = [((x, y), ((x + i) % 4, (y + j) % 4), 0, 0) for x, y in cells for i, j in steps]
    net = Net.from_edges(edges + [(f"{a}'", f"{b}'", 0, 0) for a, b, *_ in edges])
    net = Net.from_edges([*net.edges, *(("hub", a, 0, 0) for a in net.vertices)])
    assert len(set().union(*(keys(disguised(net, rng, 1)) for _ in range(12)))) == 1
