"""Without spoilers, no answer to the user's map is given, nor how far off theirs is."""

import re

import modelled
import oracles
import pytest
from helpers import flat, json_lines, tilewalk
from jobs import shown

from tilewalk import check_solver, explain, find_loop, generate_garden, generate_maze, reach

MAZE, GARDEN = generate_maze(seed=4), generate_garden(family="pockets", seed=4)
LOOP = find_loop(MAZE)
PLOTS = reach(GARDEN, 64).plots, reach(GARDEN, 26501365, tiled=True).plots
MINE = modelled.ray_tiles(str(MAZE), ["only-ground"])
CASES = {
    "maze": (
        MAZE,
        len(MINE),
        [LOOP.farthest, LOOP.length, LOOP.enclosed, LOOP.enclosed - len(MINE)],
    ),
    "garden": (GARDEN, PLOTS[1] + 777 * 202300, [*PLOTS, 777, 777 * 202300]),
}


def leaks(text, secrets):
    return [number for number in secrets if re.search(rf"(?<![\d.]){number}(?!\d)", str(text))]


@pytest.mark.parametrize("name", CASES)
def test_explain_in_the_library_the_command_and_the_page(name):
    grid, guess, secrets = CASES[name]
    assert leaks(explain(grid, my_answer=guess), secrets) == secrets
    found = explain(grid, my_answer=guess, spoilers=False)
    assert re.search(r"it is too (high|low)\.", flat(found)) and found.correct is False
    words = "explain", "--no-spoilers", f"--my-answer={guess}"
    form = {"map": str(grid), "guess": str(guess), "no_spoilers": True}
    page = shown("solve", **form) | shown("diagnose", **form)
    assert page["answers"] == {"1": None, "2": None} and "too " in page["assessment_html"]
    page["picture"] = re.sub("<[^>]*>", " ", page["picture"]["html"])  # Less its coordinates.
    texts = (
        found,
        repr(found),
        page,
        *(tilewalk(*words, *more, stdin=str(grid)).stdout for more in ([], ["--json"])),
    )
    assert not leaks(" ".join(map(str, texts)), secrets)
    assert tilewalk(*words, "--quiet", stdin=str(grid)).stdout == "wrong\n"


def test_wrong_tiles_are_described_and_not_listed(tmp_path):
    (mine := tmp_path / "mine").write_text(str(sorted(MINE)))
    words = "explain", "--no-spoilers", "--my-tiles", mine
    told = flat(tilewalk(*words, stdin=str(MAZE)).stdout)
    assert "pipes that are not part of the loop" in told and "You are missing" not in told
    (line,) = json_lines(tilewalk(*words, "--json", stdin=str(MAZE)))
    assert line["mistakes"][0]["id"] == "only-ground" and "missing" not in line


@pytest.mark.slow
def test_a_check_of_the_users_map_gives_neither_its_answer_nor_a_constant_error():
    def solve(text):
        (path,) = oracles.loops(text).values()
        return oracles.pick(path) + 37

    maze = generate_maze(size=90, seed=1)
    options = {"part": 2, "map": maze, "shrink_seconds": 0, "experiment_seconds": 1}
    secrets = [find_loop(maze).enclosed]
    assert leaks(check_solver("pipes", solve, **options), secrets) == secrets
    report = check_solver("pipes", solve, spoilers=False, **options)
    assert report.expected is None and not leaks(f"{report} {report!r}", secrets)
    assert "too high by a fixed amount" in flat(report) and not re.search(
        "(stray|exactly) 37", flat(report)
    )
