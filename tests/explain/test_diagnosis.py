from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from random import Random

import faulty
import modelled
import pytest
from helpers import flat, json_lines, tilewalk

from tilewalk import Garden, check_solver, explain, generate_garden, generate_maze, reach
from tilewalk.debug.diagnosis import suspects
from tilewalk.debug.explain.telling_apart import tell_apart
from tilewalk.debug.garden.mistakes.models import MODELS as GARDEN_MODELS
from tilewalk.debug.kinds import puzzle_of
from tilewalk.debug.pipes.mistakes.models import MODELS as MAZE_MODELS

N = 202300
# Tested with the maps that show them, in test_explain.py, or below.
ELSEWHERE = {
    "tiled-for-bounded",
    "corner-formula",
    "three-point-fit",
    "floating-point",
    "32-bit-overflow",
    "64-bit-overflow",
    "example-input",
}


def solved(grid, **options):
    return puzzle_of(grid).problem(grid, **options)


def rough_garden(seed):
    """Full size, with both pockets and detours."""
    pockets, detours = (
        generate_garden(family=f, seed=seed).plots() for f in ("pockets", "detours")
    )
    pockets[:65] = detours[:65]
    return Garden.from_array(pockets, (65, 65))


def singles_and_pairs(methods, pairs):
    random = Random(0)
    for solve, options in methods:
        yield from ((solve, (name,)) for names in options.values() for name in names)
        both = [pair for lists in combinations(options.values(), 2) for pair in product(*lists)]
        both = [pair for pair in both if pair != ("s-not-on-loop", "farthest-tile-lost")]
        yield from ((solve, pair) for pair in random.sample(both, min(pairs, len(both))))


def assert_causes_are_offered(grids, methods, pairs):
    exposed = Counter()
    for grid in grids:
        problem = solved(grid)
        for solve, ids in singles_and_pairs(methods, pairs):
            if (wrong := solve(str(grid), ids)) not in problem.answers.values():
                offered = [{c.id for c in suspect.causes} for suspect in suspects(problem, wrong)]
                assert any(found <= {*ids} for found in offered), (ids, wrong, offered)
                exposed[ids] += 1
    assert {(name,) for _, options in methods for names in options.values() for name in names} <= {
        *exposed
    }
    assert sum(len(ids) == 2 for ids in exposed) > pairs


@pytest.mark.slow
def test_every_mistake_and_random_pairs_on_full_size_mazes():
    mazes = [generate_maze(family=f, seed=seed) for f in ("puzzle", "squeeze") for seed in range(4)]
    assert_causes_are_offered(mazes, modelled.MAZE_METHODS, 10)


@pytest.mark.sampled
@pytest.mark.slow
def test_every_mistake_and_random_pairs_on_a_full_size_garden():
    assert_causes_are_offered([rough_garden(1)], modelled.GARDEN_METHODS, 25)


def test_no_cause_lacks_a_solver_that_makes_it():
    known = {
        c.id for model in (*GARDEN_MODELS, *MAZE_MODELS[1], *MAZE_MODELS[2]) for c in model.causes
    }
    methods = modelled.MAZE_METHODS + modelled.GARDEN_METHODS
    assert known == ELSEWHERE | {
        n for _, options in methods for names in options.values() for n in names
    }


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_chance_is_seldom_strong(seed):
    random = Random(seed)
    for problem in (solved(generate_maze(seed=seed)), solved(rough_garden(seed))):
        for right in problem.answers.values():
            for spread in (10, 100, 1000, max(2, right // 50)):
                guesses = {right + random.randint(-spread, spread) for _ in range(150)} - {right}
                strong = sum(any(s.strong for s in suspects(problem, g)) for g in guesses)
                assert strong <= 0.02 * len(guesses)


def test_an_error_of_one_in_a_maze_is_weak_and_comes_with_a_map():
    for seed, error in product(range(6), (1, -1)):
        problem = solved(generate_maze(size=20 + seed, seed=seed))
        found = suspects(problem, problem.answers[2] + error)
        assert found and not any(suspect.strong for suspect in found)
    text = flat(explain(problem.input, my_answer=problem.answers[2] + 1))
    assert "could be a coincidence" in text and "run your solver on this small map" in text


def test_the_tiny_map_gives_each_candidate_its_own_true_number():
    problem = solved(maze := generate_maze(size=12, seed=3))
    wanted = {
        "pick-off-by-one": modelled.pick,
        "only-ground": modelled.rays,
        "flood-cannot-squeeze": modelled.flood,
    }
    guesses = {name: solve(str(maze), [name]) for name, solve in wanted.items()}
    found = [
        s
        for name, guess in guesses.items()
        for s in suspects(problem, guess)
        if [c.id for c in s.causes] == [name]
    ]
    specimen, groups = tell_apart(problem, found)
    tiny = specimen.problem
    assert len(found) > 1 and [group.suspects for group in groups] == [(s,) for s in found]
    assert len({n for group in groups for n in group.numbers} - {tiny.answers[2]}) == len(found)
    ids = [suspect.causes[0].id for suspect in found]
    assert [g.numbers for g in groups] == [(wanted[name](tiny.text, [name]),) for name in ids]


def test_samples_are_read_out_of_the_number():
    garden = generate_garden()
    problem, random = solved(garden), Random(0)
    right = [problem.by_products()[0][k] for k in range(3)]
    for shift in (0, 0, 0, -1, 1) * 4:
        f0, f1, f2 = yours = [f + random.randint(-40, 40) for f in right]
        n = N + shift
        _, samples = problem.mistakes.deductions(
            2, f0 + n * (f1 - f0) + n * (n - 1) // 2 * (f2 - 2 * f1 + f0)
        )
        assert [(s.steps, s.yours, s.right) for s in samples] == [
            *zip((65, 196, 327), yours, right, strict=True)
        ]
    guesses = [int(problem.answers[2] * random.uniform(0.98, 1.02)) for _ in range(1000)]
    assert sum(bool(problem.mistakes.deductions(2, guess)[1]) for guess in guesses) < 10
    text = " ".join(str(explain(garden, my_answer=problem.answers[2] - 2 * N)).split())
    assert "exactly 2*n too low" in text and "For part 1" not in text
    assert f"After 196 steps the count is {right[1]}, so yours is 2 too low" in text
    small = explain(garden, steps=131 * 9 + 65, tiled=True, my_answer=problem.answers[2])
    assert small.samples == ()


def test_the_command_takes_several_numbers_as_floating_point_prints_them():
    garden = generate_garden()
    right = solved(garden).answers[2]
    guesses = [f"{right}.0", f"{right:e}", f"{right - 1}.9", "-1.5e+14", 470149643712804, right + N]
    words = [word for guess in guesses for word in ("--my-answer", guess)]
    lines = json_lines(tilewalk("explain", "--json", *words, stdin=str(garden)))
    assert [line["correct"] for line in lines] == [True] + [False] * 5
    first = [line["mistakes"][0]["id"] if line["mistakes"] else None for line in lines[:5]]
    assert first == [None, "floating-point", "floating-point", None, "example-input"]
    assert [s["yours"] - s["right"] for s in lines[5]["samples"]] == [0, 1, 2]
    text = tilewalk("explain", *words, stdin=str(garden)).stdout
    assert (text.count("Your answer"), text.count("Odd and even distances")) == (6, 1)
    assert explain(garden, my_answer=float(right)).correct
    assert not explain(garden, my_answer=Fraction(1, 2)).correct


@pytest.mark.sampled(3)
@pytest.mark.slow
@pytest.mark.parametrize(("solve", "ids"), [*singles_and_pairs(modelled.MAZE_METHODS, 1)])
def test_check_names_no_false_cause(solve, ids):
    part = 1 if solve is modelled.farthest else 2
    report = check_solver(
        "pipes",
        lambda text: solve(text, ids) // 1,
        part=part,
        shrink_seconds=0.2,
        experiment_seconds=0.8,
    )
    assert report.verdict == "wrong-answer"
    assert all({*mistake.id.split("+")} <= {*ids} for mistake in report.mistakes)


def test_check_does_not_blame_picks_theorem_for_any_error_of_one():
    def solve(text):
        return faulty.pipes(text, "none")[1] + 1

    report = check_solver("pipes", solve)
    assert (report.verdict, report.mistakes) == ("wrong-answer", ())


def test_a_few_miscounted_plots_are_no_strong_evidence_of_any_mistake():
    """A plot counts n^2 or (n + 1)^2 times, and one near an edge about n more or less."""
    problem, n = solved(generate_garden(), part=2), 202300
    right, matched = problem.answers[2], 0
    for even, odd, edge in product(range(-2, 3), repeat=3):
        found = suspects(problem, right + even * n * n + odd * (n + 1) ** 2 + edge * (n + 1))
        assert not any(suspect.strong for suspect in found)
        matched += bool(found)
    assert matched > 1
    assert explain(problem.input, my_answer=right % 2**32).mistakes[0].evidence == "strong"


def test_check_repeats_no_cause_that_a_right_answer_refutes():
    """With many rocks it gives just what 32 bits would, but on the empty garden it is right."""

    def solve(text):
        plots = reach(Garden.parse(text), 26501365, tiled=True).plots
        return plots % 2**32 if text.count("#") > 500 else plots

    report = check_solver("garden", solve, part=2, shrink_seconds=0, experiment_seconds=8)
    assert report.verdict == "wrong-answer" and "Part 2 is right" not in str(report)
    assert "On the first map that it got wrong, part 2 gives just" not in flat(report)
    assert not report.mistakes
