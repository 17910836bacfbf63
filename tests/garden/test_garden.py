import tracemalloc
from collections import Counter
from itertools import count, product

import oracles
import pytest
from helpers import MAPS, gardens
from hypothesis import given, settings

from tilewalk import Garden, LimitError, MethodError, generate_garden, growth_law, reach
from tilewalk.puzzles.garden.search import Search


@settings(max_examples=60)
@given(gardens)
def test_search_agrees_with_simulation_under_every_symmetry(garden):
    for tiled in (False, True):
        expected = oracles.simulate(str(garden), 27, tiled)
        for text in oracles.symmetries(str(garden)):
            for steps in (0, 1, 2, 7, 8, 26, 27):
                assert reach(Garden.parse(text), steps, tiled=tiled).plots == expected[steps]


@given(gardens)
def test_distances_and_any_bounded_steps(garden):
    expected, found = oracles.distances(str(garden), 999, False), garden.distances()
    assert found.shape == garden.shape
    assert {at: found[at] for at in zip(*(found >= 0).nonzero(), strict=True)} == expected
    settled = oracles.simulate(str(garden), 2 * (max(expected.values()) // 2) + 3, False)[-2:]
    assert [reach(garden, 10**1000 - k).plots for k in (0, 1)] == settled


def test_a_walled_in_start_has_no_walk():
    garden = Garden.parse("###\n#S#\n###")
    for method in ("search", "law"):
        counts = [reach(garden, n, tiled=True, method=method).plots for n in (0, 1, 2, 10**30)]
        assert counts == [1, 0, 0, 0]


def test_one_open_side_is_enough_for_a_walk():
    for text, tiled in product(oracles.symmetries("##.##\n##S##\n#####\n#####"), (False, True)):
        assert [reach(Garden.parse(text), n, tiled=tiled).plots for n in (1, 2, 10**30)] == [1] * 3


def test_auto_takes_the_cheaper_method_and_is_proven():
    garden = generate_garden(size=11)
    results = [reach(garden, steps, tiled=True) for steps in (2, 5000)]
    assert [(result.method, result.proven) for result in results] == [
        ("search", True),
        ("law", True),
    ]


@pytest.mark.parametrize(("steps", "winner"), [(300, "search"), (200_000, "law")])
def test_auto_gives_the_search_no_more_time_than_the_law(steps, winner, monkeypatch):
    """On a clock that counts work: a tick for each step of the search, or report of the law."""
    clock = Counter()
    for module in ("walks", "search"):
        monkeypatch.setattr(f"tilewalk.puzzles.garden.{module}.perf_counter", clock.total)
    advance = Search.advance

    def timed(self):
        before = self._front.steps
        advance(self)
        clock["search"] += (ticks := (self._front.steps - before) / 100)
        self.spent += ticks
        self.still_needs = (steps - self._front.steps) / 100

    monkeypatch.setattr(Search, "advance", timed)
    garden = generate_garden(family="doors", size=15)
    alone = Counter()
    right = growth_law(garden, progress=lambda *_: alone.update(["law"]))(steps)
    result = reach(garden, steps, tiled=True, progress=lambda *_: clock.update(["law"]))
    assert (result.method, result.plots) == (winner, right)
    assert clock.total() <= 3 * min(alone["law"], steps / 100)


def test_a_search_that_would_clearly_pass_its_time_is_refused_early(monkeypatch):
    ticks = count()
    monkeypatch.setattr("tilewalk.puzzles.garden.search.perf_counter", ticks.__next__)
    with pytest.raises(LimitError, match="the search would pass the time limit of 1000 s"):
        reach(Garden.parse("S"), 10**6, tiled=True, method="search", max_seconds=1000)
    assert next(ticks) < 100


def test_auto_searches_when_the_law_does_not_fit():
    garden = Garden.read(MAPS / "garden-late-corridor-21.txt")
    result = reach(garden, 2000, tiled=True, max_memory=100_000)
    assert (result.method, result.plots) == (
        "search",
        reach(garden, 2000, tiled=True, method="law").plots,
    )
    with pytest.raises(LimitError, match="max_memory="):
        reach(garden, 10**9, tiled=True, max_memory=100_000)


def test_the_quadratic_is_exact_in_integers_but_unproven():
    garden, steps = generate_garden(size=11), 11 * 10**40 + 5
    fitted = reach(garden, steps, tiled=True, method="quadratic")
    assert (fitted.plots, fitted.proven) == (reach(garden, steps, tiled=True).plots, False)
    tricky = Garden.read(MAPS / "garden-fit-fails.txt")
    assert [reach(tricky, 157, tiled=True, method=m).plots for m in ("quadratic", "law")] == [
        21188,
        21296,
    ]


@pytest.mark.parametrize(
    ("text", "steps", "condition"),
    [
        (".S.", 4, "not square"),
        ("S..\n...\n...", 4, "not the centre"),
        ("..\n.S", 3, "not the centre"),
        (".#.\n.S.\n...", 4, "middle column"),
        ("...\n.S#\n...", 4, "middle row"),
        ("...\n.S.\n...", 5, "not end on the edge"),
    ],
)
def test_the_quadratic_names_the_condition_that_fails(text, steps, condition):
    with pytest.raises(MethodError, match=condition):
        reach(Garden.parse(text), steps, tiled=True, method="quadratic")


@pytest.mark.parametrize(
    ("error", "steps", "options"),
    [
        (ValueError, -1, {}),
        (TypeError, 1e18, {}),
        (LimitError, 10**1000 + 1, {}),
        (MethodError, 5, {"method": "guess"}),
        (MethodError, 5, {"method": "law"}),
        (LimitError, 26501365, {"method": "search", "tiled": True}),
        (LimitError, 5000, {"method": "search", "tiled": True, "max_memory": 5000}),
    ],
    ids=range(7),
)
def test_refusals(error, steps, options):
    with pytest.raises(error):
        reach(Garden.parse("S"), steps, **options)


@pytest.mark.slow
def test_a_tiled_search_keeps_less_than_a_bit_a_plot():
    garden = generate_garden(size=11)
    tracemalloc.start()
    plots = 2 * reach(garden, 4000, tiled=True, method="search").plots
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 8 * peak < plots
