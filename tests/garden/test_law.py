import pickle
from collections import Counter
from functools import partial
from itertools import cycle
from random import Random

import oracles
import pytest
from helpers import MAPS, gardens, sizes
from hypothesis import given, settings

from tilewalk import Garden, LimitError, explain, generate_garden, growth_law, picture, reach
from tilewalk.core.progress import Meter
from tilewalk.debug.garden.families import GARDENS
from tilewalk.puzzles.garden.engine.series import floor_sum
from tilewalk.puzzles.garden.proof import Proof
from tilewalk.puzzles.garden.search import search


def assert_law_matches_search(garden, beyond):
    """At every step up to `beyond` times the threshold, or a sample of them."""
    law = growth_law(garden)
    last = beyond * (law.holds_from + max((ray.steps for ray in law.rays), default=1))
    steps = [*range(0, last, 1 + last // 40), *range(last, last + 4)]
    assert {n: law(n) for n in steps} == search(garden, steps, True, Meter()), str(garden)
    return law


def test_law_agrees_with_search_on_all_three_ranks(request):
    """`--law-maps 20000` is the long run."""
    random, ranks, count = Random(0), Counter(), request.config.getoption("--law-maps")
    longest = 16 if count > 1000 else 9
    names = cycle([name for other in GARDENS for name in ("scatter", other)])
    for seed, name in zip(range(count), names, strict=False):
        size = random.choice(sizes(GARDENS[name], longest) or [GARDENS[name].smallest])
        garden = generate_garden(family=name, size=size, seed=seed)
        ranks[assert_law_matches_search(garden, 3).rank] += 1
    print(ranks)
    assert set(ranks) == {0, 1, 2}


@settings(max_examples=40)
@given(gardens)
def test_terms_series_and_quadratic_against_plain_distances(garden):
    law, at = growth_law(garden), Counter(oracles.distances(str(garden), 60, True).values())
    assert law.terms(61) == [at[distance] for distance in range(61)]
    assert [law(n) for n in range(16)] == oracles.simulate(str(garden), 15, True)

    series, terms = law.series(), law.terms(len(law.series().numerator) + 200)
    factors = [(k, c) for k, c in enumerate(series.denominator) if c]
    product = [sum(c * terms[n - k] for k, c in factors if k <= n) for n in range(len(terms))]
    assert product == [*series.numerator] + [0] * 200

    for first in (law.holds_from, law.holds_from + 1, 10**50):
        a, b, c = law.quadratic(first)
        for n in (first, first + 7 * law.period, first + 10**20 * law.period):
            assert a * n * n + b * n + c == law(n)


@settings(max_examples=15)
@given(gardens)
def test_symmetries_have_the_same_law(garden):
    laws = [growth_law(Garden.parse(text)) for text in oracles.symmetries(str(garden))]
    assert len({(law(10**30), law(10**30 + 1), law.period, len(law.rays)) for law in laws}) == 1


@pytest.mark.parametrize(
    ("text", "rank", "period", "rays"),
    [
        ("S.#\n###", 0, 2, []),
        ("S..\n###", 1, 6, [((0, 1), 3), ((0, -1), 3)]),
        ((MAPS / "garden-staircase.txt").read_text(), 1, 8, [((1, 1), 8), ((-1, -1), 8)]),
        ("S..\n.#.", 2, 6, [((1, 0), 2), ((0, 1), 3), ((-1, 0), 2), ((0, -1), 3)]),
    ],
)
def test_rank_and_rays(text, rank, period, rays):
    law = growth_law(Garden.parse(text))
    assert (law.rank, [(ray.copies, ray.steps) for ray in law.rays]) == (rank, rays)
    assert law.period == period


def test_a_late_lane_is_not_missed():
    law = growth_law(Garden.read(MAPS / "garden-late-lane-15.txt"))
    assert law(26501365) == 59510508984715
    assert pickle.loads(pickle.dumps(law))(26501365) == 59510508984715


@pytest.mark.slow
@pytest.mark.parametrize("rows", [32, 128])
def test_long_parallel_lanes_joined_at_one_place(rows):
    plots = [[(col - row + 1) % 4 < 2 for col in range(rows + 4)] for row in range(rows)]
    plots[9][10] = plots[9][11] = True
    law = assert_law_matches_search(Garden.from_array(plots, (0, 0)), 1)
    assert (law.rank, len(law.rays)) == (2, 6)


def test_on_a_puzzle_map_the_quadratic_is_the_three_point_fit():
    garden = generate_garden(size=21)
    a, b, c = growth_law(garden).quadratic(21 * 202300 + 10)
    for steps in (10, 31, 52, 21 * 10**9 + 10):
        assert (
            a * steps**2 + b * steps + c
            == reach(garden, steps, tiled=True, method="quadratic").plots
        )


def test_progress_is_reported_and_can_stop_the_work():
    garden, stages = Garden.read(MAPS / "garden-late-corridor-21.txt"), set()
    growth_law(garden, progress=lambda stage, done, total: stages.add(stage))
    assert {"finding rays", "mapping copies", "proving"} <= stages
    with pytest.raises(ZeroDivisionError):
        growth_law(garden, progress=lambda *_: 1 // 0)


def test_too_many_terms_are_refused():
    with pytest.raises(LimitError, match="max_memory="):
        growth_law(Garden.parse("S")).terms(10**12)


@pytest.mark.parametrize("seed", range(60))
def test_a_framed_gardens_shadows_agree_with_the_general_law(seed):
    random = Random(seed)
    rows, cols, rocks = random.randint(1, 24), random.randint(1, 24), random.random() * 0.6
    row, col = random.randrange(rows), random.randrange(cols)
    plots = [
        [
            r in (0, row, rows - 1) or c in (0, col, cols - 1) or random.random() > rocks
            for c in range(cols)
        ]
        for r in range(rows)
    ]
    garden = Garden.from_array(plots, (row, col))
    terms = Proof(garden, Meter()).terms
    law = growth_law(garden, progress=lambda *_: pytest.fail("it took the general way"))
    for steps in (*range(150), 10**30, 10**30 + 1):
        assert law(steps) == sum(term.count(steps) for term in terms)
    assert [reach(garden, n).plots for n in range(60)] == oracles.simulate(str(garden), 59, False)


def test_a_framed_garden_with_a_way_far_longer_than_its_sides():
    turns = ["#" + ("#" * 18 + "." if n % 2 else "." + "#" * 18) + "#" for n in range(10)]
    winding = [row for turn in turns for row in (turn, "#" + "." * 19 + "#")] + ["#" * 21]
    text = "\n".join(["S" + "." * 22, *(f".{row}." for row in winding), "." * 23])
    law = growth_law(Garden.parse(text), progress=lambda *_: pytest.fail("it took the general way"))
    at = Counter(oracles.distances(text, 220, True).values())
    assert law.terms(221) == [at[n] for n in range(221)]


def test_a_time_limit():
    garden = generate_garden(family="doors", size=41)
    for work in (
        growth_law,
        partial(reach, steps=10**9, tiled=True),
        explain,
        partial(picture, tiled=True),
    ):
        with pytest.raises(LimitError, match="max_seconds="):
            work(garden, max_seconds=1e-9)
    assert growth_law(Garden.parse("S#\n.."), max_seconds=1000).rank == 2
    with pytest.raises(ValueError, match="above 0"):
        growth_law(garden, max_seconds=0)


def test_floor_sum_exhaustively():
    for n, m, a, b in (
        (n, m, a, b) for n in range(8) for m in range(1, 8) for a in range(12) for b in range(12)
    ):
        assert floor_sum(n, m, a, b) == sum((a * i + b) // m for i in range(n))
