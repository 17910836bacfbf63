"""Whole programs, checked as commands: what they print and hold, and a smaller question."""

import ast
import re
import subprocess
import sys

import oracles
import pytest
import recipes
from helpers import flat, json_lines, tilewalk
from jobs import checked as in_the_page
from projects import PY, SHORT, command, everything_in, lay_out
from recipes import FAULTY

from tilewalk import Garden, explain, generate_garden, generate_maze, reach

pytestmark = pytest.mark.slow
WATCH_ONLY = ["--shrink-seconds=0", "--experiment-seconds=0.000001"]
AMPLE = ["--shrink-seconds=0", "--experiment-seconds=3600"]
GARDEN = generate_garden(family="pockets", seed=3)
MAZE = generate_maze(family="squeeze", size=50, seed=51)
RIGHT = {1: reach(GARDEN, 64).plots, 2: reach(GARDEN, 26501365, tiled=True).plots}


def project(tmp_path, source):
    (path,) = oracles.loops(str(MAZE)).values()
    own = GARDEN if "STEPS" in source else MAZE
    return lay_out(
        tmp_path, {"s.py": source.replace("CORNER", str(min(path))), "input.txt": str(own)}
    )


def check(tmp_path, source, *options):
    return tilewalk("check", *options, "--", *PY, "s.py", cwd=project(tmp_path, source))


def printed(tmp_path, source):
    here = project(tmp_path, source)
    return subprocess.run([*PY, "s.py"], cwd=here, capture_output=True, text=True).stdout


PICTURES = {
    "no squeeze, drawn": "if the flood fill cannot squeeze between pipes",
    "misses bends, asserts": "if tiles beside a bend are not marked as inside",
    "floods again": "are reached by a flood fill from the middle of the map",
    "floods again, large": "are reached by a flood fill from the middle of the map",
}


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_goes_to_the_diagnosis_of_tiles(name, tmp_path):
    run = check(tmp_path, FAULTY[name], *WATCH_ONLY)
    assert run.returncode == 1 and "part 1 is right, and part 2 is wrong (you get" in flat(
        run.stdout
    )
    assert re.search(f"Its picture, from line 2 .*{PICTURES[name]}", flat(run.stdout))


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", PICTURES)
def test_my_tiles_reads_the_same_pictures(name, tmp_path):
    told = flat(explain(MAZE, my_tiles=printed(tmp_path, FAULTY[name])))
    assert PICTURES[name].removeprefix("if ") in told


def test_a_table_gets_its_first_wrong_row_and_what_happens_there(tmp_path):
    words = "right up to 130 steps, and wrong at 131. That is when the walk first meets the S of"
    told = flat(check(tmp_path, FAULTY["S is no plot, table"], "--cases=1", *WATCH_ONLY).stdout)
    assert words in told and "if the walk never steps onto S" in told and "Next step" in told
    (other := tmp_path / "other").mkdir()
    assert words in flat(explain(GARDEN, my_tiles=printed(other, FAULTY["S is no plot, table"])))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("ground only", "`enclosed` (line 39) has the tiles that it counts, and some are wrong."),
        ("loop lacks its end", "`loop` (line 14) has the loop without a tile next to S, which it"),
    ],
)
def test_the_counted_tiles_and_the_loop_are_taken_from_the_run(name, words, tmp_path):
    assert words in flat(check(tmp_path, FAULTY[name], *WATCH_ONLY).stdout)


BY_ROWS = """\
total = 0
for r in range(height):
    here, inside = 0, False
    for c in range(width):
        if (r, c) in loop:
            inside ^= rows[r][c] in "|7FJ"
        elif inside:
            here += 1
    total += here
print("Part 2:", total)
"""
LEFT_DRY = """\
wet = flood([(-1, -1)], loop.__contains__)
print("Part 2:", (height + 2) * (width + 2) - len(wet) - len(loop))
"""


@pytest.mark.parametrize(
    ("ending", "pattern"),
    [
        (BY_ROWS, r"`here` \(line \d+\) has the tiles that it counts.*Its errors run along rows"),
        (LEFT_DRY, r"What `wet` \(line \d+\) leaves of the map .* cannot squeeze between pipes"),
    ],
    ids=["a counter for each row", "a flood"],
)
def test_tiles_that_no_variable_holds_are_found_with_no_part_1_too(ending, pattern, tmp_path):
    source = re.sub(r'print\("Part 1.*', "", recipes.MAZE) + ending
    assert re.search(pattern, flat(check(tmp_path, source, *WATCH_ONLY).stdout))


@pytest.mark.parametrize("source", [recipes.FIT, FAULTY["n from 1"]], ids=["alone", "with another"])
def test_an_empty_last_row_is_blamed_only_if_it_is_the_whole_cause(source, tmp_path):
    split = '.split("\\n")\nrows[-1] = rows[-1] or "#" * 132\nrows = [r + "#" for r in rows]'
    options = "--json", "--cases=1", *WATCH_ONLY
    (line,) = json_lines(check(tmp_path, source.replace(".split()", split, 1), *options))
    assert ("last-newline" in [lead["id"] for lead in line["leads"]]) == (source == recipes.FIT)


def leads_of(tmp_path, source):
    (line,) = json_lines(check(tmp_path, source, "--json", "--cases=1", *WATCH_ONLY))
    return {lead["id"]: lead["text"] for lead in line["leads"]}


def test_a_crash_at_an_empty_last_row_is_named_though_there_is_no_verdict(tmp_path):
    split = '.split("\\n")\nfirsts = [row[0] for row in rows]'
    run = check(tmp_path, FAULTY["n from 1"].replace(".split()", split, 1), *WATCH_ONLY)
    assert "gets past this error if the file has no newline" in flat(run.stdout)
    assert "Strip the text" in run.stderr and "that copy is the cause" not in run.stderr


@pytest.mark.parametrize(("steps", "is_named"), [("100", True), ("50 + 50", False)])
def test_steps_that_were_left_in_from_a_test_are_named(steps, is_named, tmp_path):
    told = leads_of(tmp_path, recipes.FIT.replace("half, 64", f"half, {steps}")).get("other-steps")
    assert bool(told) == is_named
    assert not told or "count for 100 steps on the map alone" in told and "`100` (line 24)" in told


@pytest.mark.parametrize(("more", "is_named"), [("0.25", True), ("1000.25", False)])
def test_a_fraction_is_put_down_to_floating_point_only_if_it_is_close(more, is_named, tmp_path):
    source = recipes.FIT.replace(
        "a * n * n + b * n + f0", f"eval('a * n * n + b * n + f0 + {more}')"
    )
    assert ("floating-point" in leads_of(tmp_path, source)) == is_named


def test_a_last_0_is_the_answer_and_not_a_count_that_was_printed_before_it(tmp_path):
    ending = 'print("Testing part 2")\nprint(height * width * 4 - len(loop))\nprint(23)\nprint(0)\n'
    source = re.sub(r'print\("Part 1.*', "", recipes.MAZE) + ending
    assert "part 2 from `0`" in flat(check(tmp_path, source, "--cases=1", *WATCH_ONLY).stdout)


def test_a_table_from_a_map_that_repeats_too_soon_is_told_so():
    rows = [row[:-1] for row in str(GARDEN).split()[:-1]]
    smaller = Garden.parse("\n".join(rows))
    counts = [reach(smaller, steps, tiled=True).plots for steps in range(1, 120)]
    assert "one row or column too few" in flat(explain(GARDEN, my_tiles=str(counts)))


def test_a_table_that_never_passes_one_map_is_told_so():
    most = reach(GARDEN, 129, tiled=True).plots
    rows = {k: min(most, reach(GARDEN, k, tiled=True).plots) for k in range(125, 160)}
    told = flat(explain(GARDEN, my_tiles="\n".join(f"{k}: {n}" for k, n in rows.items())))
    assert "wrong at 130" in told and "two copies apart" in told


def test_a_list_of_counts_is_a_table():
    counts = [reach(GARDEN, steps, tiled=True).plots + (steps > 69) for steps in range(1, 80)]
    assert "right up to 69 steps, and wrong at 70" in flat(explain(GARDEN, my_tiles=str(counts)))


def test_a_solver_with_no_answers_yet_gets_a_failing_map(tmp_path):
    source = 'print(len(open("input.txt").read()), "characters\\nPart 1: None\\nPart 2: 0")'
    (line,) = json_lines(check(tmp_path, source, "--json", *WATCH_ONLY))
    assert (line["verdict"], line["kind"]) == ("wrong-answer", "pipes")


def test_a_map_is_found_in_a_file_that_is_named_like_source_code(tmp_path):
    files = {"s.py": recipes.RAYS.replace("input.txt", "input.ex"), "input.ex": str(MAZE)}
    run = tilewalk("check", "--cases=2", "--", *PY, "s.py", cwd=lay_out(tmp_path, files))
    assert run.returncode == 0 and "as input.ex" in flat(run.stdout)


def test_a_part_2_that_is_still_0_gets_a_small_case_to_start_on(tmp_path):
    source = recipes.FIT.partition("n = STEPS")[0] + "print('Part 2:', 0)"
    run = check(tmp_path, source, *AMPLE)
    text, steps, answer = re.search(r"assert part2\((.*), (\d+)\) == (\d+)", run.stdout).groups()
    assert oracles.simulate(ast.literal_eval(text), int(steps), True)[-1] == int(answer)


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    "source", ["DRAWN", "RAYS", "LARGE_PICTURE", "FLOOD", "PAINT", "FIT", "KINDS"]
)
def test_nothing_is_said_against_a_right_solver(source, tmp_path):
    (line,) = json_lines(check(tmp_path, getattr(recipes, source), "--json", "--cases=3"))
    assert (line["verdict"], line["parts"], line["own"]["right"]) == ("pass", [1, 2], True)
    assert (line["leads"], line["smaller"]) == ([], None)


def test_a_picture_of_the_loop_alone_is_no_answer_and_the_next_step_is_a_true_test(tmp_path):
    source = recipes.MAZE + 'draw(lambda at: "O" if at in loop else rows[at[0]][at[1]])'
    run = check(tmp_path, source, "--cases=3")
    assert run.returncode == 0 and "no answer to part 2" in run.stdout
    assert "Its picture" not in run.stdout
    text, answer = re.search(r"assert part2\((.*)\) == (\d+)", run.stdout).groups()
    (path,) = oracles.loops(text := ast.literal_eval(text)).values()
    assert len(oracles.flooded(text, path)) == int(answer) > 0


def test_the_command_names_the_term_leaves_the_files_alone_and_can_hide_the_answer(tmp_path):
    here = project(tmp_path, FAULTY["one step more"])
    before, words = everything_in(tmp_path), ["--", *PY, "s.py"]
    told = flat(tilewalk("check", *words, cwd=here).stdout)
    sentence = (
        "`big_tl` (line 31) is the count from the bottom right corner in 196 steps, and should"
    )
    assert f"{sentence} be in 195." in told and "The 10 other terms are right." in told
    got, term = re.search(r"you get (\d+).* It is \d+, and should be (\d+)", told).groups()
    secrets = "|".join(map(str, [*RIGHT.values(), term, int(got) - RIGHT[2]]))
    for options in [], ["--json", "--save=kept"]:
        run = tilewalk("check", "--no-spoilers", *options, *words, cwd=here)
        text = re.sub(r"Part 1: \d+", "", run.stdout + run.stderr)  # Its own output is no secret.
        assert sentence in flat(text) and not re.search(rf"\b({secrets})\b", text)
        assert options or everything_in(tmp_path) == before
    assert (here / "kept/expected.txt").read_text() == ""


def test_typed_in_counts_that_fit_the_own_input_are_not_blamed(tmp_path):
    odd, even = (reach(GARDEN, 1000 + parity).plots for parity in (1, 0))
    source = FAULTY["typed in wholes"].replace("7331", str(odd)).replace("7282", str(even))
    told = flat(check(tmp_path, source.replace("n * sum", "(n + 1) * sum"), *WATCH_ONLY).stdout)
    assert "typed in fit your input" in told and "another input" not in told
    assert "That is added n + 1 times (line 36), and should be added n times." in told


def smaller(tmp_path, name):
    run = check(
        tmp_path, FAULTY.get(name) or getattr(recipes, name), f"--timeout={4 * SHORT}", *AMPLE
    )
    assert "timeout: " in run.stdout and "line 4: STEPS = 71" in run.stdout
    return flat(run.stdout)


def test_a_slow_solver_gets_the_least_steps_at_which_it_goes_wrong(tmp_path):
    told = smaller(tmp_path, "never adds back")
    assert "true of the changed program" in told and "has filled a whole copy" in told
    assert (
        "right up to 10 steps. With 11, it answered 84 for part 2, and the answer is 144." in told
    )
    assert told.split("Next step")[1].split("S is not.")[1].count("O") == 144


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("unreached are odd", "Part 2 goes wrong when some plots are walled in"),
        ("searches wrap", "that search must stop at the map's edges"),
        ("SIMULATION", "The changed program is right on all 6 maps."),
    ],
)
def test_a_slow_solver_is_asked_a_smaller_question(name, words, tmp_path):
    assert words in smaller(tmp_path, name)


WALK = """
const rows = require("fs").readFileSync("input.txt", "utf8").trim().split("\\n");
const STEPS = 26_501_365;
let ends = new Set(["65,65"]);
for (let step = 0; step < STEPS; step++) {
  const moved = [...ends].map((at) => at.split(",").map(Number))
    .flatMap(([r, c]) => [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]]);
  ends = new Set(moved.filter(([r, c]) => rows[r % 131]?.[c % 131] > "#").map(String));
}
console.log("Part 2:", ends.size);
"""


def test_a_smaller_question_can_be_asked_in_any_language(tmp_path):
    here = lay_out(tmp_path, {"s.js": WALK, "input.txt": str(GARDEN)})
    options = "--json", f"--timeout={4 * SHORT}", "--experiment-seconds=0.1"
    (line,) = json_lines(tilewalk("check", *options, "--", *command("node s.js"), cwd=here))
    assert (line["verdict"], line["smaller"]["verdict"]) == ("timeout", "wrong-answer")
    assert [each["line"] for each in line["smaller"]["lines"]] == [3, 4, 8]
    assert line["smaller"]["steps"] == "6"  # The first step off the top of the map.


def test_the_own_input_and_each_fault_are_told_before_the_check_ends(tmp_path):
    """The solver hangs on the first map that it gets after a file has appeared."""
    flag = tmp_path / "flag"
    source = f"import os, time\nif os.path.exists({str(flag)!r}): time.sleep(999)\n"
    here = project(tmp_path, source + FAULTY["ground only"])
    words = [sys.executable, "-m", "tilewalk", "check", "--timeout=999", "--", *PY, "s.py"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(words, cwd=here, **pipes) as process:
        try:
            assert process.stdout.readline().startswith("Your input.txt: part 1 is right, and")
            assert "part 2 goes wrong when there are junk pipes inside" in process.stderr.readline()
            flag.touch()
            assert process.poll() is None
        finally:
            process.terminate()


def test_the_page_watches_a_solver_and_marks_the_line():
    message = in_the_page(FAULTY["one step more"], experiments=1e-6)
    assert "big_tl (line 31) is the count from the bottom right" in message["text"]
    assert message["mark"] == {"line": 31, "text": "big_tl"}


def test_the_page_asks_a_smaller_question():
    message = in_the_page(FAULTY["never adds back"], 1e-6, hangs=lambda text: True)
    assert "line 4: STEPS = 71" in message["text"] and "right up to 10 steps" in message["text"]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs env")
def test_a_command_that_sets_its_own_pythonpath_is_watched(tmp_path):
    here = project(tmp_path, FAULTY["one step more"])
    run = tilewalk("check", *WATCH_ONLY, "--", "env", "PYTHONPATH=.", *PY, "s.py", cwd=here)
    assert "`big_tl` (line 31) is the count from the bottom right corner" in flat(run.stdout)
