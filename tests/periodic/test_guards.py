"""The trusted parts of the engine for nets: the cell, the symmetries, the fold and the proof."""

import re
from contextlib import nullcontext
from copy import deepcopy
from fractions import Fraction
from itertools import product
from math import floor
from operator import add
from pathlib import Path
from random import Random

import pytest
from forgeries import CRASHES, LINE, NEEDS, X, cells_of, check_by_the_engine, on_a_line, on_a_square
from sympy import Matrix

from tilewalk import Net, coordination, verify
from tilewalk.core.errors import Rejected, require
from tilewalk.core.progress import Meter
from tilewalk.periodic import cell as graph
from tilewalk.periodic import growth
from tilewalk.periodic.graph import PeriodicGraph
from tilewalk.periodic.growth.automorphisms import is_automorphism
from tilewalk.periodic.growth.proof import check, fan, fold

GUARDS = [(own, claim, (), words in CRASHES) for words, (claim, own) in NEEDS.items() if own] + [
    ("a face has nothing beyond", on_a_line(cones=[[0]]), (), True),
    ("the core has too few cells, or too many", on_a_line(), (7,), False),
]


@pytest.mark.parametrize(("guard", "claim", "extra", "crashes"), GUARDS, ids=[g[0] for g in GUARDS])
def test_each_guard_has_a_false_claim_that_only_it_rejects(
    guard, claim, extra, crashes, monkeypatch
):
    with pytest.raises(Rejected, match=guard):
        check_by_the_engine(claim, extra)
    for module in (graph, fan, fold, check):
        monkeypatch.setattr(module, "require", lambda ok, why: require(ok or why == guard, why))
    with pytest.raises((LookupError, ZeroDivisionError)) if crashes else nullcontext():
        check_by_the_engine(claim, extra)


def test_no_guard_lacks_one_and_the_forgeries_start_from_the_truth():
    source = "".join(path.read_text() for path in Path(growth.__file__).parent.rglob("*.py"))
    source += Path(graph.__file__).read_text()
    assert {*re.findall(r'require\(.*, "(.*)"\)', source), "a row fails"} == {g[0] for g in GUARDS}
    check_by_the_engine(on_a_line())
    check_by_the_engine(on_a_square())


@pytest.mark.parametrize("wrong", [0, 2])
def test_a_number_may_be_neither_too_low_nor_too_high(wrong):
    comb = {"edges": [*LINE, ["v", "w", 0, 0, 0]], "images": {"v": [0, *X], "w": [1, *X]}}
    check_by_the_engine(on_a_line(lambda x: [abs(x), abs(x) + 1], **comb))
    with pytest.raises(Rejected, match="a row fails"):
        check_by_the_engine(on_a_line(lambda x: [abs(x), abs(x) + wrong], **comb))


@pytest.mark.parametrize("wrong_at", [0, 1, -1])
def test_a_vertex_off_the_border_is_checked_in_every_pattern(wrong_at):
    comb = {"edges": [*LINE, ["v", "w", 0, 0, 0]], "images": {"v": [0, *X], "w": [1, *X]}}
    claim = on_a_line(lambda x: [abs(x), abs(x) + 1 + (x == wrong_at)], **comb)
    with pytest.raises(Rejected, match="a row fails"):
        check_by_the_engine(claim)
    with pytest.raises(verify.Refused, match="least plus 1"):
        verify.FoldedLaw(claim)


@pytest.mark.sampled(3)
@pytest.mark.parametrize("seed", range(8))
def test_cells_that_share_a_pattern_are_each_checked(seed):
    """A true claim has one base or one pattern changed, or one value of a pattern."""
    random, true = Random(seed), coordination(Net.named(["fxt", "sod"][seed % 2])).certificate()
    check_by_the_engine(true)
    for _ in range(15):
        claim = deepcopy(true)
        row, pattern = random.choice(claim["core"]), random.choice(claim["patterns"])
        if (fault := random.randrange(3)) == 0:
            row[-1] += 1
        elif fault == 1:
            row[-2] = (row[-2] + 1) % len(claim["patterns"])
        else:
            pattern[random.randrange(len(pattern))] += 1
        with pytest.raises(Rejected):
            check_by_the_engine(claim)
        with pytest.raises(verify.Refused, match="least plus 1|not at 0"):
            verify.FoldedLaw(claim)


def test_a_symmetry_must_be_one_to_one_and_take_edges_to_edges():
    def along_a_line(steps):
        return graph.FlatGraph(PeriodicGraph(dict(enumerate(map(sorted, steps))), 1))

    ladder = along_a_line([[(a, (1,)), (a, (-1,)), (1 - a, (0,))] for a in (0, 1)])
    assert is_automorphism(ladder, ((-1,),), [1, 0], [(3,), (3,)])
    assert not is_automorphism(ladder, ((1,),), [1, 0], [(0,), (1,)])
    # Each of these maps the edges at every vertex onto those at its image.
    chain = along_a_line([[(1 - a, (0,)), (1 - a, (2 * a - 1,))] for a in (0, 1)])
    assert is_automorphism(chain, ((1,),), [1, 0], [(0,), (1,)])
    assert not is_automorphism(along_a_line([[(0, (0,))]]), ((2,),), [0], [(0,)])
    rails = along_a_line([[(a, (1,)), (a, (-1,))] for a in (0, 1)])
    assert not is_automorphism(rails, ((1,),), [0, 0], [(0,), (0,)])


def random_fan(random, rank):
    """The cones round the axes of a skew basis, with one of them split round a further ray."""
    while not Matrix(
        axes := [[random.randint(-1, 1) for _ in range(rank)] for _ in range(rank)]
    ).det():
        pass
    lengths = [sign * random.randint(1, 2) for _ in axes for sign in (1, -1)]
    rays = [tuple(k * x for x in axes[n // 2]) for n, k in enumerate(lengths)]
    first, *cones = product(*[(2 * n, 2 * n + 1) for n in range(rank)])
    rays.append(tuple(map(sum, zip(*[rays[n] for n in first], strict=True))))
    cones += [(*first[:n], len(rays) - 1, *first[n + 1 :]) for n in range(rank)]
    return rays, [random.randint(1, 9) for _ in rays], cones


@pytest.mark.parametrize(("rank", "seed"), [*product((1, 2), range(8)), (3, 0), (3, 1)])
def test_the_fold_has_the_surroundings_of_every_cell_however_far(rank, seed):
    """Each cell of a large box is folded by fractions, straight from the claim's definition."""
    random = Random(seed)
    rays, steps, cones = random_fan(random, rank)
    thresholds = [random.choice([1, 32, 64, random.randint(1, 99)]) for _ in rays]
    moves = [tuple(random.randint(-1, 1) * (3 - rank or 1) for _ in range(rank)) for _ in range(2)]
    shifts = [(0,) * rank, *moves, *(tuple(-x for x in h) for h in moves)]
    inverses = [Matrix([rays[n] for n in cone]).T.inv().tolist() for cone in cones]
    inverses = [[[Fraction(x.p, x.q) for x in row] for row in rows] for rows in inverses]

    def claimed(t):
        for cone, inverse in zip(cones, inverses, strict=True):
            along = [sum(x * y for x, y in zip(row, t, strict=True)) for row in inverse]
            if min(along) >= 0:
                rise = 0
                for n, x in zip(cone, along, strict=True):
                    back = max(0, floor(x - Fraction(thresholds[n], 64)))
                    t = tuple(a - back * b for a, b in zip(t, rays[n], strict=True))
                    rise += back * steps[n]
                return t, rise
        raise AssertionError(f"{t} is in no cone")

    def surroundings(t):
        near = [claimed(tuple(map(add, t, h))) for h in shifts]
        return tuple((core, rise - near[0][1]) for core, rise in near)

    folded = fold.Fold(fan.Fan(rays, steps, cones), thresholds, shifts, Meter())
    core, rows = cells_of(folded, rank), [*folded.rows][: 2 * len(shifts) * folded.count]
    pairs = iter(zip([core[n] for n in rows[::2]], rows[1::2], strict=True))
    listed = [*zip(*[pairs] * len(shifts), strict=True)]
    assert len({*listed}) == len(listed) and core[0] == shifts[0]
    assert listed[: len(core)] == [*map(surroundings, core)]
    for reach in (3, 10, 40):
        cells = {tuple(random.randint(-reach, reach) for _ in range(rank)) for _ in range(150)}
        assert {*map(surroundings, cells)} <= {*listed}


def test_a_margin_is_rounded_up():
    assert fan.Fan([(3,), (-1,)], [1, 1], [[0], [1]]).margins([(0,), (1,), (-1,)]) == [22, 64]
