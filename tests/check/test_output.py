"""Where a solver's answers are found. The check is served here, with no process."""

import re
from random import Random

import modelled
import pytest
import solvers
from helpers import flat

from tilewalk import Maze, find_loop, reach
from tilewalk.core.progress import Meter
from tilewalk.debug.check.campaign import Outcome, campaign
from tilewalk.debug.check.detect.refusals import why_it_may_fail
from tilewalk.debug.check.detect.solver import Solver
from tilewalk.debug.check.detect.study import study
from tilewalk.debug.check.experiments.inquiry import Budget
from tilewalk.debug.check.plan import Plan
from tilewalk.debug.check.reports.phrases import ending
from tilewalk.debug.check.reports.report import report_of
from tilewalk.debug.check.runs import Feed, Run, serve
from tilewalk.debug.kinds import PUZZLES

# {a} and {b} are the solver's answers. {A} and {B} are the right ones, in its debugging.
FORMS = [
    "{a}",
    "{b}",
    "{a}\n{b}",
    "{b}\n{a}",
    "{a}.0\n{b}.0",
    "({a}, {b})",
    "Part 1: {a}\nPart 2: {b}",
    "Part 1: {b}",
    "part two = {b}\npart one = {a:,}\n",
    "\x1b[1m2023 Day 10\x1b[0m\n    Part 1: \x1b[32m{a}\x1b[0m\n    Part 2: {b}",
    "grid {rows}x{rows}\n17\nDay 10 Part 1 (0.3 ms): {a}\nDay 10 Part 2 ({noise}ms): {b}\nin 3 s",
    "Part 1: {a}\nPart 1 time: 0.00{noise}\nPart 2: {b}\nPart 2 took {noise}",
    "Part 1: {a} 0.0{noise}1\nPart 2: {b} 0.1{noise}1",
    "Part 1:\n{a} time: 0.002s\nPart 2:\n{b} time: 0.1s",
    "Part 1\n{a}\nPart 2\n{b}",
    "p1={a} p2={b}",
    "[part_a] {a}.0\n[part_b] {b}n",
    '{{"part1": {a}, "part2": {b}}}',
    "start at (3, {rows})\n{a}\n{b}\nTook 12 ms",
    "Answer: {a}\nAnswer: {b}",
    "Solution: {a}\nSolution: {b}",
    "Result mystery 1: {a}\nResult mystery 2: {b}",
    "The farthest point is {a} steps away.\nThere are {b} enclosed tiles.",
    "It takes {a} steps to get there.",
    "I found {b} tiles",
    "farthest  {a}\nenclosed  {b}\nlength    {length}",
    "4\n8\n{a}\n{b}",
    "10\n{b}",
    "0\n{a}",
    "Part 1: 8\nPart 2: 10\nPart 1: {a}\nPart 2: {b}",
    "Part 1: 8\nPart 1: {a}\nPart 2: 10\nPart 2: {b}",
    "Part 1: {a}\nPart 2: {b}\nPart 1: 8\nPart 2: 10",
    "Example: 8\nReal: {a}",
    "{map}\n{b}",
    "{a}\n{hidden}\n{b}",
    "{a}\n{noise}",
    "{a}\n{length}",
    "{a}\n0.{noise}",
    "visiting {rows} rows\nloop has {length} tiles\n{b}",
    "{count_up}\n{a}",
    "{count_up}\nFurthest point would be {a}.0",
    "{a}\n{sign}.0",
    "{sign}.0\n{a}",
    "{a}\n{sign}80",
    "Inside: (3, {rows})\nInside: (4, {rows})\n{b}",
    "7+++7+\n7++\n{a}\n{b}",
    "1 0.0 part2.py:34(step)\nPart 1: {a}",
    "found {B} so far\n{b}",
    "candidates: {B}\nAnswer: {b}",
    "inside: {B}\n{b}",
    "Part 1: {a}\nPart 2 row 3 gives {B}\nPart 2: {b}",
]


def outcome(show, kind="pipes", pattern=None, **options):
    def run(ask):
        return Run("exit", 0, show(ask.problem.input), "", took_input=True)

    plan = Plan(PUZZLES[kind], cases=6, **options)
    return serve(
        campaign(
            Outcome(serve(study(plan, Feed(as_own=True), Solver(pattern=pattern)), run)),
            1,
            Budget(0, 0),
            Meter(),
        ),
        run,
    )


def printing(form, fault=lambda a, b: (a, b)):
    noise, solve = Random(0), solvers.python()

    def show(maze):
        right = solve(str(maze))
        a, b = fault(*right)
        return form.format(
            a=a,
            b=b,
            B=right[1],
            rows=maze.shape[0],
            length=2 * right[0],
            map=maze,
            hidden="7" if maze.shape[0] < 9 else "F",
            sign="-1" if maze.shape[0] < 40 else "1",
            noise=noise.randint(1, 999),
            count_up="\n".join(map(str, range(right[0] + 1))),
        )

    return show


def parts_in(form):
    return tuple(part for part, name in ((1, "{a"), (2, "{b")) if name in form)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("form", FORMS)
def test_a_right_solver_passes_and_a_faulty_one_is_blamed_for_its_part(form):
    found = outcome(printing(form))
    assert (found.verdict, found.study.judge.parts) == ("pass", parts_in(form))
    for part in parts_in(form):
        found = outcome(printing(form, lambda a, b, n=part: (a + (n == 1), b + (n == 2))))
        assert (found.verdict, found.failure.part) == ("wrong-answer", part)
        assert found.failure.got[part] == found.failure.problem.answers[part] + 1


@pytest.mark.parametrize("form", ["{a}\n{b}", "Part 1: {a}\nPart 2: {b}", "got {B}\nAnswer: {b}"])
@pytest.mark.parametrize("wild", [lambda a, b: 0, lambda a, b: 40 * a + b, lambda a, b: b + 0.5])
def test_an_answer_that_is_far_off_is_still_found(form, wild):
    found = outcome(printing(form, lambda a, b: (a, wild(a, b))))
    assert (found.verdict, found.failure.part) == ("wrong-answer", 2)


def test_a_coordinate_is_never_read_as_a_wrong_answer():
    found = outcome(printing("{a}\nInside: (3, {rows})\nInside: (4, {rows})"))
    assert (found.verdict, found.study.judge.parts) == ("pass", (1,))


def test_two_guesses_at_part_2_are_not_read_as_the_two_parts():
    def show(garden):
        right = reach(garden, 26501365, tiled=True).plots
        return f"Total: {right * 101 // 100}\nTotal: {right * 99 // 100}"

    assert outcome(show, "garden").study.judge.parts == (2,)


@pytest.mark.parametrize("word", ["NaN", "nan", "None", "null", "undefined", "Infinity"])
@pytest.mark.parametrize("form", ["Part 1: {a}\nPart 2: {b}", "Part 1\n{a}\nPart 2\n{b}"])
def test_a_word_in_place_of_a_number_is_a_wrong_answer(form, word):
    for every_map in (True, False):
        found = outcome(
            printing(form, lambda a, b, all=every_map: (a, word if all or a < 99 else b))
        )
        assert (found.verdict, found.failure.part) == ("wrong-answer", 2)
        assert found.failure.got[2] == word


@pytest.mark.parametrize("word", ["NaN", "-nan", "Infinity", "+Inf"])
@pytest.mark.parametrize("form", ["{a}\n{b}", "{a} {b}", "Part 1: {a}\n{b}", "{a}\nAnswer: {b}"])
def test_a_bare_nan_is_a_wrong_answer_too(form, word):
    found = outcome(printing(form, lambda a, b: (a, word)))
    assert (found.verdict, found.failure.part, found.failure.got[2]) == ("wrong-answer", 2, word)


@pytest.mark.parametrize("form", ["{a}\n{b}\nNaN", "best: inf\n{a}\n{b}", "{a}\n{b}\nNone"])
def test_a_stray_word_does_not_spoil_right_answers(form):
    found = outcome(printing(form))
    assert (found.verdict, found.study.judge.parts) == ("pass", (1, 2))


def test_answers_that_are_only_logged_as_debugging_are_found():
    found = outcome(printing("DEBUG:root:Part 1: {a}\nDEBUG:root:Part 2: {b}"))
    assert (found.verdict, found.study.judge.parts) == ("pass", (1, 2))


def test_a_solver_with_part_2_right_and_no_part_1_needs_no_next_step():
    assert "Next" not in flat(report_of(outcome(printing("{b}"))))


def test_a_bare_none_is_pointed_out_and_not_blamed():
    report = report_of(outcome(printing("{a}\nNone")))
    assert report.verdict == "pass" and "Its last line is `None`" in flat(report)


def test_the_output_that_is_shown_has_the_lines_that_were_read():
    found = outcome(printing("Part 1: {a}\nPart 2: {b}" + "\nbye" * 9, lambda a, b: (a, b + 1)))
    assert f"Part 2: {found.failure.got[2]}" in str(report_of(found))


@pytest.mark.parametrize(
    "form",
    [
        "",
        "Part 1: none",
        "DEBUG {B}",
        "kept {B} tiles\nleft {b} tiles",
        "{length}0",
        "{rows} {rows}",
    ],
)
def test_unclear_output_is_not_guessed_at(form):
    assert outcome(printing(form, lambda a, b: (a, b + 1))).verdict == "unreadable"


@pytest.mark.parametrize("form", ["1\n{} {}\n0", "{1} {0}\n0"])
@pytest.mark.parametrize("pipe", "7F|-")
def test_a_pipe_that_is_printed_beside_an_answer_is_no_number_and_no_picture(form, pipe):
    judge = outcome(printing(form.format("F", "{a}")[:-1] + "{b}")).study.judge
    for width, printed in (7, 7), (12, 12), (12, 13):  # The farthest tile is `width` steps away.
        maze = Maze.parse(f"S{'-' * (width - 2)}7\nL{'-' * (width - 2)}J")
        run = Run("exit", 0, form.format(pipe, printed), "")
        trial = judge.verdict(PUZZLES["pipes"].problem(maze), run)
        assert (trial.verdict == "pass") == (printed == width)


def test_a_list_of_coordinates_holds_no_answer():
    def show(maze):
        near = find_loop(maze).enclosed + 1
        return f"res {[(row, near) for row in range(30)]}\nTrue"

    assert outcome(show).verdict == "unreadable"


def test_the_number_of_plots_is_not_taken_for_part_2():
    def show(garden):
        return f"Reachable: {reach(garden, 64).plots}\n{garden.plots().sum()}"

    assert outcome(show, "garden").study.judge.parts == (1,)


def test_the_right_answer_for_other_steps_is_said_to_be_that():
    found = outcome(lambda garden: str(reach(garden, 1000, tiled=True).plots), "garden")
    assert "another question: part 2 (1000 steps" in flat(report_of(found))


def test_a_solver_is_held_to_its_place():
    def show(maze):
        answer = find_loop(maze).enclosed
        return f"Answer: {answer}" if maze.shape[0] > 20 else f"tried {answer}\nAnswer: 999"

    assert outcome(show).failure.got == {2: 999}


def test_both_sides_of_the_loop_are_no_wrong_answer():
    def show(maze):
        sides = [find_loop(maze).enclosed, 9999]
        return "{} {}".format(*sides if maze.shape[0] > 20 else sides[::-1])

    assert outcome(show).verdict == "unreadable"


@pytest.mark.parametrize("form", ["side A: {}\nside B: {}", "Part 2 left: {}\nPart 2 right: {}"])
@pytest.mark.parametrize("error", [0, 1])
def test_of_two_sides_that_change_places_after_the_probes_the_nearer_is_read(form, error):
    probes = {str(probe.input) for probe in Plan(PUZZLES["pipes"]).probes(False)}

    def show(maze):
        inside = find_loop(maze).enclosed
        is_probe = str(maze) in probes
        return form.format(*(inside, 9999) if is_probe else (9999, inside + error))

    found = outcome(show)
    assert found.verdict == ("wrong-answer" if error else "pass")
    assert not error or found.failure.got[2] == found.failure.problem.answers[2] + 1


def test_a_point_under_a_parts_heading_is_no_answer():
    found = outcome(printing("Part 1: {a}\nSTARTING PART TWO\n(0, {rows}) is on the edge"))
    assert (found.verdict, found.study.judge.parts) == ("pass", (1,))


def test_a_day_21_solver_with_no_clear_answer_gets_a_case_to_try():
    found = outcome(lambda garden: str(reach(garden, 500, tiled=True).plots), "garden")
    assert "Here it is as a test" in flat(report_of(found))


def test_a_solver_that_prints_too_much_is_told_to_print_less():
    run = Run("flood", -9, "step 1\nstep 2", "")
    told = f"{ending(run)} {why_it_may_fail(run)}"
    assert "over 32 MiB" in told
    assert "Take out the printing" in told and "copy" not in told


def test_flags_override():
    form = "Part 1: 5\n=> {a}\n=> {b}\nPart 2: {length}"
    assert outcome(printing(form), pattern=re.compile(r"=> (\d+)")).verdict == "pass"
    assert outcome(printing("{a}"), part=2).verdict == "wrong-answer"
    assert outcome(printing("{length}\n{b}"), part=2).verdict == "pass"


@pytest.mark.parametrize(("asked", "tiled"), [((65, 196, 327), True), ((1000,), False)])
def test_counts_for_other_steps_are_no_answers(asked, tiled):
    def show(garden):
        return "\n".join(str(reach(garden, steps, tiled=tiled).plots) for steps in asked)

    assert outcome(show, "garden").verdict == "unreadable"


@pytest.mark.parametrize(
    ("form", "fault", "got"),
    [
        ("{b}\n{a}", lambda a, b: (40 * a, b), {2: "b"}),
        ("{b}\n{a}", lambda a, b: (a, 40 * b), {1: "a"}),
        ("{b}\n{a}", lambda a, b: (40 * a, b + 1), {2: "b"}),
        ("{b}\n{a}", lambda a, b: (a + 1, 40 * b), {1: "a"}),
        ("{rows}\n{b}", lambda a, b: (a, b), {2: "b"}),
        ("{a}\n{rows}", lambda a, b: (a, b), {1: "a"}),
        ("{a}\n{b}", lambda a, b: (2 * a, b), {1: "a", 2: "b"}),
        ("{a}\n{b}", lambda a, b: (2 * a, 40 * b), {1: "a", 2: "b"}),
        ("Part 2: {b}\n{a}", lambda a, b: (40 * a, 40 * b), {2: "b"}),
    ],
    ids=[
        "part 2 right, first",
        "part 1 right, second",
        "part 2 nearly right, first",
        "part 1 nearly right, second",
        "the size, first",
        "the size, second",
        "the length, as a known mistake",
        "a known mistake, and then nonsense",
        "a label",
    ],
)
def test_two_numbers_are_the_two_parts_unless_their_values_say_otherwise(form, fault, got):
    for trial in outcome(printing(form, fault)).study.trials:
        printed = dict(zip("ab", fault(*trial.problem.answers.values()), strict=True))
        assert trial.got == {part: printed[name] for part, name in got.items()}


def test_a_lone_number_belongs_to_the_part_for_which_one_mistake_gives_it():
    def solver(*mistakes):
        return lambda maze: str(int(modelled.pick(str(maze), mistakes)))

    assert outcome(solver("shoelace-sign")).failure.part == 2
    assert outcome(solver("shoelace-sign", "shoelace-not-halved")).verdict == "unreadable"


def test_a_mistake_that_fits_only_one_output_does_not_place_a_number():
    first = next(Plan(PUZZLES["pipes"]).probes(False)).input

    def show(maze):
        return str(int(modelled.pick(str(maze), ["shoelace-sign"])) * (1 if maze == first else 50))

    assert outcome(show).verdict == "unreadable"


def test_the_end_of_a_list_of_changing_length_is_not_the_other_part():
    def show(maze):
        noise = [maze.shape[0] ** 3] * (2 if maze.shape[0] > 40 else 1)
        return "\n".join(map(str, [f"Answer: {find_loop(maze).farthest}", *noise]))

    assert (found := outcome(show)).verdict == "pass" and found.study.judge.parts == (1,)


def test_a_number_among_words_is_not_placed_by_a_mistake_alone():
    assert outcome(printing("the loop has {length} tiles\nin {rows} rows")).verdict == "unreadable"
