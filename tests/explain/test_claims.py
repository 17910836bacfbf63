"""`explain` answers first, and says only what follows from the user's number."""

import re

import modelled
import oracles
import pytest
from helpers import flat, json_lines, tilewalk

from tilewalk import MapError, explain, find_loop, generate_garden, generate_maze, reach

N = 202300
GARDEN, MAZE = generate_garden(), generate_maze(size=30, seed=4)
LOOP = find_loop(MAZE)


def ids(explanation, evidence=("strong", "weak")):
    return [mistake.id for mistake in explanation.mistakes if mistake.evidence in evidence]


def test_the_verdict_comes_first_and_says_what_to_do_next(tmp_path):
    (tmp_path / "tiles").write_text("1,1\n2,2\n")
    words = "explain", "--my-answer", 99999, "--my-tiles", tmp_path / "tiles"
    text = tilewalk(*words, stdin=str(MAZE)).stdout
    assert re.findall(r"^\w.*", text, re.M)[:2] == ["Your answer: 99999", "Your tiles"]
    assert "`tilewalk check -- COMMAND`" in flat(text) and "--my-tiles" in text
    library = str(explain(MAZE, my_answer=99999))
    assert library.startswith("Your answer") and "check_solver" in library


def test_part_chooses_what_the_number_is_held_against():
    assert explain(MAZE, my_answer=LOOP.enclosed, part=2).correct
    other = explain(MAZE, my_answer=LOOP.enclosed, part=1)
    assert (other.correct, other.answers) == (False, (("farthest", LOOP.farthest),))
    assert other.answers_instead == "part 2 (the enclosed tiles)"
    assert "For part 1" in str(explain(MAZE, my_answer=LOOP.enclosed + 3, part=1))
    for part, question in ((1, "64 steps, bounded"), (2, "26501365 steps, tiled")):
        (line,) = json_lines(tilewalk("explain", "--json", "--part", part, stdin=str(GARDEN)))
        assert [answer["question"] for answer in line["answers"]] == [question]
    assert explain(GARDEN, steps=70, part=2).answers[0][0] == "70 steps, tiled"


@pytest.mark.parametrize(
    ("grid", "options"),
    [
        (MAZE, {"part": 3}),
        (MAZE, {"part": 1, "my_tiles": []}),
        (GARDEN, {"part": 1, "tiled": True}),
    ],
)
def test_a_part_that_cannot_be_meant_is_refused(grid, options):
    with pytest.raises(MapError, match="part"):
        explain(grid, **options)


@pytest.mark.parametrize(("steps", "tiled"), [(64, False), (6, False), (196, True), (50, True)])
def test_an_answer_to_another_question_is_recognised(steps, tiled):
    number = reach(GARDEN, steps, tiled=tiled).plots
    found = explain(GARDEN, steps=20, tiled=True, my_answer=number)
    assert f"({steps} steps on the" in found.answers_instead and not ids(found, ["strong"])
    assert "likely" not in str(found).lower()


def test_part_two_is_recognised_and_one_step_too_many_is_still_a_mistake():
    number = explain(GARDEN, part=2).answers[0][1]
    assert "26501365" in explain(GARDEN, part=1, my_answer=number).answers_instead
    late = explain(GARDEN, my_answer=reach(GARDEN, 65).plots)
    assert late.answers_instead is None and "n-off-by-one" in ids(late, ["strong"])


@pytest.mark.sampled(3)
@pytest.mark.slow
@pytest.mark.parametrize("steps", [6, 20, 50, 100, 196])
def test_chance_is_seldom_strong_at_small_steps(steps):
    """The numbers that people really get are often true counts for other steps."""
    garden = generate_garden(family="pockets", size=41)
    counts = [oracles.simulate(str(garden), 90, tiled) for tiled in (False, True)]
    near = {n for each in counts for n in each[min(steps, 89) - 1 : steps + 2]}
    for number in {*counts[0], *counts[1]} - near:
        strong = ids(explain(garden, steps=steps, tiled=True, my_answer=number), ["strong"])
        assert not any("+" in name or name == "corner-formula" for name in strong), number


def test_an_error_that_grows_with_n_blames_no_kind_of_copy():
    right = explain(GARDEN, part=2).answers[0][1]
    whole = oracles.simulate(str(GARDEN), 141, False)[-1]
    text = flat(explain(GARDEN, part=2, my_answer=right + 4 * N * whole).sections[0].lines)
    assert f"{4 * whole} is 4 times the plots of a whole odd copy" in text
    for error in (4 * N * whole, 124 * N, 57):
        lines = explain(GARDEN, part=2, my_answer=right + error).sections[0].lines
        assert not re.search("points at|edge|tips", " ".join(lines))


def test_manhattan_distance_is_not_blamed_where_it_gives_the_same_count():
    garden = generate_garden(family="pockets")
    found = explain(garden, my_answer=modelled.fit(str(garden), ["manhattan-distance"]))
    assert "do not change the count" in str(found) and ids(found) == ["pockets-counted"]


@pytest.mark.slow
@pytest.mark.parametrize("solve", [modelled.kinds, modelled.diamond])
@pytest.mark.parametrize("name", ["s-not-a-plot", "pockets-counted", "parity-ignored"])
def test_a_wrong_choice_is_found_inside_each_formula(solve, name):
    garden = generate_garden(family="pockets", seed=2)
    assert name in ids(explain(garden, my_answer=solve(str(garden), [name])))


@pytest.mark.slow
def test_the_offered_garden_has_the_users_size_and_steps_and_tells_the_causes_apart():
    garden = generate_garden(seed=1)
    number = modelled.fit(str(garden), ["parity-flipped"])
    text = flat(tilewalk("explain", "--my-answer", number, stdin=str(garden)).stdout)
    assert "26501365 steps" in text and "--size 131x131" in text
    other = tilewalk(*re.search(r"`tilewalk (generate .*?)`", text)[1].split()).stdout
    offered = re.findall(r"You would get ([\d or]+) if (.*?)\.", text)
    numbers = [int(n) for each, _ in offered for n in each.split(" or ")]
    assert len(offered) > 1 and len({*numbers}) == len(numbers)
    mine = str(modelled.fit(other, ["parity-flipped"]))
    assert ["odd and even distances" in why for each, why in offered if mine in each] == [True]
