"""The report opens with the user's own input, and chases the failure on it."""

import re

import oracles
import pytest
from helpers import MAPS, flat, json_lines, tilewalk
from projects import PY, QUICK, lay_out

from tilewalk import Maze, check_solver, find_loop, generate_maze

TESTS = str(MAPS.parent)
AMPLE = ["--shrink-seconds=600", "--experiment-seconds=3600"]


def own_maze(pipes, family="puzzle"):
    """With a margin, as many real inputs have."""
    mazes = (generate_maze(family=family, size=30, seed=seed) for seed in range(100))
    rows = str(next(maze for maze in mazes if find_loop(maze).start_pipe in pipes)).split()
    return "".join(f".{row}.\n" for row in ["." * 30, *rows, "." * 30])


def checked(tmp_path, own, body, *options, **files):
    source = (
        f"import sys; sys.path.insert(0, {TESTS!r})\nimport oracles, planted\n"
        f"text = open('input.txt').read()\n(pipe, path), = oracles.loops(text).items()\n{body}"
    )
    here = lay_out(tmp_path, {"s.py": source, "input.txt": own, **files})
    return tilewalk("check", *options, "--", *PY, "s.py", cwd=here)


SWAPS = "print(len(path) // 2, planted.swaps_j_and_l_for_7_and_f(text))"


@pytest.mark.sampled
@pytest.mark.slow
def test_a_solver_that_is_right_on_its_own_input_is_told_so_first(tmp_path):
    report = flat(checked(tmp_path, own_maze("7"), SWAPS, *AMPLE).stdout)
    assert report.startswith("Your input.txt: both parts are right. wrong-answer: ")
    assert "* Part 1 is right on all" in report
    assert "* Part 2 goes wrong when S hides L or J, so look at" in report
    assert "Your input does not meet that condition." in report


@pytest.mark.sampled
@pytest.mark.slow
def test_a_failure_on_the_own_input_is_the_one_that_is_given_as_data(tmp_path):
    touches = "any(0 in at for at in path)"
    body = f"print(len(path) // 2, planted.squeezes_in_straight_lines(text) + {touches})"
    own = own_maze("|-LJ7F", "squeeze")
    (line,) = json_lines(checked(tmp_path, own, body, "--json", *AMPLE))
    assert (line["own"], line["family"]) == ({"file": "input.txt", "right": False}, None)
    (path,) = oracles.loops(line["map"]).values()
    assert len(line["map"]) < 200 and not any(0 in at for at in path)
    assert {condition["id"] for condition in line["conditions"]} == {"squeeze", "loop-on-border"}
    assert "the squeeze opened" in line["twin"]["change"]


@pytest.mark.sampled
def test_a_finding_about_another_fault_is_not_blamed_for_the_users_map():
    def solve(text):
        (path,) = oracles.loops(text).values()
        return oracles.pick(path) + (text == own) + any(row == 0 for row, _ in path)

    own = own_maze("|")
    report = check_solver(
        "pipes", solve, part=2, map=own, shrink_seconds=0, experiment_seconds=3600
    )
    assert (report.map, [each.id for each in report.conditions]) == (own, ["loop-on-border"])
    assert re.search(r"Fault 2: part 2 goes wrong on 1 of .* Fault 2, on a 32x32 map", flat(report))


@pytest.mark.slow
def test_a_fault_of_the_own_input_is_shown_on_a_small_map_without_shrinking(tmp_path):
    own, options = own_maze("J"), ["--shrink-seconds=0", AMPLE[1]]
    report = flat(checked(tmp_path, own, SWAPS, *options).stdout)
    assert report.startswith("Your input.txt: part 1 is right, and part 2 is wrong (you get")
    assert "Your input meets that condition, and undoing that mends it too." in report
    assert "The fault, on a 6x6 map" in report and "Right:" in report


@pytest.mark.sampled
@pytest.mark.slow
def test_a_hang_has_conditions_too(tmp_path):
    body = "while pipe == 'F' and len(text) < 900: pass\nprint(len(path) // 2)"
    options = "--json", "--timeout=2", "--shrink-seconds=0", AMPLE[1]
    (line,) = json_lines(checked(tmp_path, own_maze("7"), body, *options))
    assert (line["verdict"], line["own"]["right"]) == ("timeout", True)
    assert [condition["text"] for condition in line["conditions"]] == ["S hides F"]
    assert oracles.loops(line["twin"]["map"]).keys() != {"F"}


@pytest.mark.parametrize("own", [own_maze("7"), "S7\nLJ\n"], ids=["an input", "an example"])
def test_a_pass_says_so_too(own, tmp_path):
    body = "print(len(path) // 2, oracles.pick(path))"
    (line,) = json_lines(checked(tmp_path, own, body, "--json", "--cases=2"))
    assert line["own"] == ({"file": "input.txt", "right": True} if len(own) > 9 else None)


def test_a_file_that_fails_only_as_it_is_saved(tmp_path):
    body = "print(len(path) // 2, oracles.pick(path) + text.endswith(chr(10) * 2))"
    run = checked(tmp_path, own_maze("7") + "\n", body, "--cases=2", *QUICK)
    assert "part 2 is wrong" in flat(run.stdout) and "how your file is saved" in flat(run.stdout)


def test_a_solver_for_one_kind_of_start_is_not_said_to_need_the_size(tmp_path):
    own = own_maze("7")
    body = "print(len(path) // 2, oracles.pick(path) * (pipe == '7'))"
    (line,) = json_lines(checked(tmp_path, own, body, "--json", *QUICK))
    assert (line["parts"], line["notes"]) == ([1, 2], []) and Maze.parse(line["map"]).shape < (9, 9)


def test_a_solver_that_large_maps_merely_suit_is_not_said_to_need_the_size(tmp_path):
    body = "assert len(path) > 4000\nprint(len(path) // 2)"
    own = str(generate_maze())
    (line,) = json_lines(checked(tmp_path, own, body, "--json", *QUICK))
    assert (line["verdict"], line["notes"]) == ("crash", [])


def test_a_solver_with_its_own_start_built_in_is_told_so(tmp_path):
    own = own_maze("7")
    body = f"print(len(path) // 2 // (path[0] == {Maze.parse(own).start}))"
    report = flat(checked(tmp_path, own, body, *QUICK).stdout)
    assert "fails on all" in report and "built in from that map, such as its size" in report


def test_a_solver_that_prints_what_s_hides_passes(tmp_path):
    """A 7 is a number, and the other pipes are not, so the answers' places must allow for both."""
    body = "print(len(path) / 2, [(0, 1), (1, 0)], pipe, oracles.pick(path), sep=chr(10))"
    assert checked(tmp_path, own_maze("7"), body, "--cases=16", *QUICK).returncode == 0


def test_a_number_in_a_log_is_no_answer_and_one_in_a_sentence_is(tmp_path):
    body = (
        "for step in range(len(path)): print(step)\n"
        "print('Furthest point would be', len(path) // 3 * 2 / 2 + 40)"
    )
    report = flat(checked(tmp_path, own_maze("7"), body, *QUICK).stdout)
    assert report.startswith("Your input.txt: part 1 is wrong (you get")
    assert "we found no answer to part 2" in report and "part 2 is right" not in report


@pytest.mark.sampled
def test_a_log_is_no_answer_even_if_there_is_no_verdict_to_go_by(tmp_path):
    body = "for step in range(len(path) * 3): print('step', step, 'of', len(path) * 3)"
    assert "is right" not in checked(tmp_path, own_maze("7"), body, *QUICK).stdout


def test_a_solver_that_opens_the_input_and_solves_the_example_is_checked_through_that(tmp_path):
    body = (
        "(pipe, path), = oracles.loops(open('example').read()).items()\n"
        "print(len(path) // 2, oracles.pick(path) + (pipe == 'F'))"
    )
    report = flat(checked(tmp_path, own_maze("7"), body, *QUICK, example="S7\nLJ\n").stdout)
    assert report.startswith("Your input.txt: both parts are right. As it stands, your solver ")
    assert "opens input.txt, but its answers are for example." in report
    assert "wrong-answer: your solver gets part 2 wrong" in report


def test_an_assertion_of_the_owners_answer_is_skipped_or_else_named(tmp_path):
    own = own_maze("7")
    answer = find_loop(Maze.parse(own)).farthest
    body = f"assert len(path) // 2 == {answer}\nprint(len(path) // 2)"
    for folder in "ab":
        (tmp_path / folder).mkdir()
    run = checked(tmp_path / "a", own, body, "--cases=2", *QUICK)
    assert run.returncode == 0 and "PYTHONOPTIMIZE=1" in run.stdout
    run = checked(tmp_path / "b", own, f"assert len(path) // 2 == {answer + 1}", *QUICK)
    told = flat(run.stdout + run.stderr)
    assert "It stops at an assertion." in told and "that copy is the cause" not in told


@pytest.mark.slow
@pytest.mark.parametrize(
    ("letter", "cured"),
    [("next(iter({*string.ascii_letters}))", True), ("chr(os.urandom(1)[0])", False)],
)
def test_the_order_of_a_set_is_blamed_only_if_fixing_it_cures_the_solver(letter, cured, tmp_path):
    """Its error has so many sizes that two runs hardly ever agree by chance."""
    body = f"import os, string\nif pipe == 'F':\n    path += [0] * 2 * (1 + ord({letter}))\n"
    body += "print('Part 1:', len(path) // 2)"
    report = flat(checked(tmp_path, own_maze("F"), body, *AMPLE).stdout)
    assert "flaky: " in report
    assert ("depends on the order of a set" in report) == cured
    assert ("goes wrong when S hides F" in report) == cured


def test_what_explain_makes_of_the_own_number_is_said_too(tmp_path):
    body = "print(len(path) // 2, oracles.pick(path) + len(path) // 2 - 1)"
    report = flat(checked(tmp_path, str(generate_maze(size=90)), body, *QUICK).stdout)
    assert "On your input, part 2 gives just the number that you get if the loop's area" in report
