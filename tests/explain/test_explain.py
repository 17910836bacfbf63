import faulty
import oracles
import pytest
from helpers import MAPS, gardens, json_lines, mazes, tilewalk
from hypothesis import given, settings

from tilewalk import Garden, Maze, explain, generate_garden, generate_maze
from tilewalk.core import limits
from tilewalk.core.progress import Meter
from tilewalk.debug.garden.solved import GardenCase

PUZZLE = generate_garden(size=11)
GARDEN_EXAMPLES = {
    "parity ignored": (PUZZLE, 6, False),
    "parity flipped": (PUZZLE, 16, True),
    "N off by one": (PUZZLE, 4, False),
    "S not a plot": (PUZZLE, 27, True),
    "Manhattan distance": (generate_garden(family="detours", size=11), 27, True),
    "sealed pockets counted": (generate_garden(family="pockets", size=11), 27, True),
    "bounded for tiled": (PUZZLE, 16, True),
    "tiled for bounded": (PUZZLE, 16, False),
    "corner formula": (generate_garden(family="no-lanes", size=11), 11 * 200 + 5, True),
    "three-point fit": (Garden.read(MAPS / "garden-fit-fails.txt"), 157, True),
    "floating point": (PUZZLE, 11 * (10**9 + 1) + 5, True),
    "32-bit overflow": (PUZZLE, 11 * 10**5 + 5, True),
    "64-bit overflow": (PUZZLE, 11 * 10**10 + 5, True),
}


def named(explanation):
    return [mistake.name for mistake in explanation.mistakes]


@pytest.mark.parametrize("name", GARDEN_EXAMPLES)
def test_every_garden_mistake_is_named(name):
    garden, steps, tiled = GARDEN_EXAMPLES[name]
    wrong = faulty.garden(str(garden), name, steps, tiled)
    found = explain(garden, steps=steps, tiled=tiled, my_answer=wrong)
    assert found.correct is False
    assert name in named(found)


@pytest.mark.sampled(4)
@pytest.mark.parametrize("name", faulty.MAZE_FAULTS)
def test_every_maze_mistake_is_named(name):
    exposed = 0
    for seed in range(10):
        maze = generate_maze(family="squeeze", size=10, seed=seed)
        for wrong in set(faulty.pipes(str(maze), name)) - set(faulty.pipes(str(maze), "none")):
            exposed += 1
            assert name in named(explain(maze, my_answer=wrong))
    assert exposed


def test_a_right_answer_is_confirmed_and_an_unknown_error_is_measured():
    for _, answer in (answers := explain(PUZZLE).answers):
        found = explain(PUZZLE, my_answer=answer)
        assert (found.correct, found.mistakes) == (True, ())
    found = explain(PUZZLE, my_answer=answers[1][1] + 123)
    assert (found.correct, found.mistakes) == (False, ())
    assert "123 too high" in " ".join(str(found).split())
    assert "None of the mistakes" in str(found)


@given(mazes)
def test_a_maze_explanation_is_short_and_both_rays_agree(maze):
    ((pipe, path),) = oracles.loops(str(maze)).items()
    text = " ".join((page := str(explain(maze))).split())
    assert f"S hides '{pipe}'." in text
    assert (
        f"find {oracles.pick(path)} enclosed" in text and f"they find {oracles.pick(path)}." in text
    )
    assert page.count("\n") < 45


def test_the_table_and_the_fit():
    garden = Garden.read(MAPS / "garden-fit-fails.txt")
    text = " ".join(str(explain(garden, steps=157, tiled=True)).split())
    f = oracles.simulate(str(garden), 37, True)[7::15]
    assert f"2 37 {f[2]} {f[2] - f[1]} {f[2] - 2 * f[1] + f[0]}" in text
    assert "gives 21188, which is 108 too low" in text
    blamed = explain(garden, steps=157, tiled=True, my_answer=21188).mistakes
    assert [mistake.id for mistake in blamed] == ["three-point-fit"]  # It has no pockets to blame.


@settings(max_examples=50)
@given(gardens)
def test_the_manhattan_count(garden):
    text, (rows, cols) = str(garden), garden.shape
    for steps, tiled in ((5, False), (20, True), (21, True)):
        straight = oracles.distances(text.replace("#", "."), steps, tiled).items()
        free = [d for (r, c), d in straight if text.split()[r % rows][c % cols] != "#"]
        case = GardenCase(garden, steps, tiled, Meter())
        assert case.manhattan(case.plots)(steps) == sum(d % 2 == steps % 2 for d in free)


@pytest.mark.parametrize("steps", [0, 1, 10**1000], ids=["0", "1", "most"])
def test_extreme_steps_and_a_walled_in_start(steps):
    for tiled in (False, True):
        found = explain(Garden.parse("S#\n#."), steps=steps, tiled=tiled, my_answer=7)
        assert (found.answers[0][1], found.mistakes) == (int(steps == 0), ())


def test_maps_at_the_limit_on_tiles_can_be_diagnosed(monkeypatch):
    monkeypatch.setattr(
        limits, "MAX_TILES", 225
    )  # Enough for the tiny maps that tell causes apart.
    ring = "\n".join(["S" + "-" * 13 + "7", *["|" + "." * 13 + "|"] * 13, "L" + "-" * 13 + "J"])
    assert named(explain(Maze.parse(ring), my_answer=56))[0] == "whole length for the farthest"
    assert "N off by one" in named(explain(Garden.parse("S"), steps=9, tiled=True, my_answer=121))


def test_the_command():
    (line,) = json_lines(tilewalk("explain", "--json", "--my-answer", "4", stdin="S7\nLJ"))
    assert [(c["name"], c["holds"]) for c in line["checks"]] == [
        ("S off the border", False),
        ("exactly two pipes at S", True),
    ]
    assert [line["mistakes"][0][key] for key in ("id", "evidence")] == ["whole-length", "weak"]
    wrapped = faulty.garden(str(PUZZLE), "32-bit overflow", 110_005 * 11 + 5, True)
    words = "--steps", 110_005 * 11 + 5, "--tiled", "--my-answer", wrapped
    assert "32-bit integer overflows" in tilewalk("explain", *words, stdin=str(PUZZLE)).stdout


def test_one_part_of_a_maze_is_explained_without_the_other():
    maze = generate_maze(size=40, seed=1)
    (_, farthest), (_, enclosed) = explain(maze).answers
    one, two = (tilewalk("explain", "--part", n, stdin=str(maze)).stdout for n in (1, 2))
    assert f"part 1 is {farthest}" in one and "Part 2" not in one and str(enclosed) not in one
    assert f"find {enclosed} enclosed" in two and "part 1" not in two.lower()
    assert tilewalk("explain", "--part=1", "--row=3", stdin=str(maze)).returncode == 2


@pytest.mark.parametrize(
    ("rows", "is_cut"),
    [(["S..", "...", "..."], False), (["...", ".S."], True), ([".S", "..", ".."], False)],
)
def test_rows_are_said_to_be_lost_only_if_they_can_have_been(rows, is_cut):
    note = tilewalk("-", stdin="\n".join(rows)).stderr
    assert "S in the centre" in note and ("rows were lost" in note) == is_cut
