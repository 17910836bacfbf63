import json

import pytest
from drawn import MARKUP
from solvers import PYTHON
from visitor import (
    EXAMPLE_SOLVER,
    JAVASCRIPT,
    answers,
    check,
    needs_the_site,
    paste,
    reaching_out,
    serving,
    text_in,
)

pytestmark = needs_the_site


def marked_line(page):
    return page.inner_text("#solver .faulty-line")


def test_a_paste_replaces_the_example_and_the_editor_indents_and_highlights(page):
    page.click("#to-solver")
    page.evaluate("navigator.clipboard.writeText('x = 1\\nif x:')")
    page.click("#solver .cm-line >> nth=3")
    for keys in ("Control+v", "Control+End", "Enter", "y"):
        page.keyboard.press(keys)
    assert text_in(page, "solver") == "x = 1\nif x:\n    y"
    assert page.inner_text("#solver .tok-keyword") == "if"
    assert page.locator("#solver .cm-lineNumbers").inner_text().split() == ["1", "2", "3"]


def test_a_failure_is_drawn_beside_its_twin_and_goes_stale_with_the_code(page):
    report = check(page, EXAMPLE_SOLVER)
    assert report.startswith("Wrong answer Your solver gets part 2 wrong. Part 1 is right on")
    assert "S is never counted as a crossing" in report
    assert "when S hides |, L or J" in page.inner_text(".verdict")
    wrong, right = (
        page.locator(f".pane.{kind} .plate").bounding_box() for kind in ("wrong", "right")
    )
    assert wrong["y"] == right["y"] and wrong["x"] + wrong["width"] < right["x"]
    failing = page.inner_text(".pane.wrong pre")
    page.click(".pane.wrong >> text=Open this map")
    assert text_in(page, "map").split() == failing.split() and len(answers(page)) == 2
    page.click("#to-solver")
    page.type("#solver .cm-content", "#")
    assert not page.is_visible(".verdict") and "has changed" in page.inner_text("#report")
    paste(page, "print(1)", "solver")
    assert page.inner_text("#report") == ""


def test_a_right_solver_that_tests_its_example_and_reads_with_numpy_passes(page):
    source = f"""{PYTHON.replace("SHIFT", "0")}
import numpy as np
from pathlib import Path
def read(path):
    if not Path(path).exists():
        raise SystemExit("no such file")
    return "\\n".join(np.loadtxt(path, dtype=str, comments=None)) + "\\n"
assert solve(read("example.txt")) == (4, 1)
print(*solve(read("../inputs/10.txt")))
"""
    report = check(page, source)
    assert report.startswith("Pass") and "We skipped what it asserts on line" in report


def test_javascript_is_recognised_and_has_assert_and_hrtime(page):
    lead = """import assert from "assert"; const began = process.hrtime();
    assert.equal(require("fs").readFileSync("sample.txt", "utf8").length, 30);\n"""
    tail = """assert.deepStrictEqual({ a: [n] }, { a: [n] }); assert(process.hrtime.bigint() > 0n);
    assert.notDeepEqual([1, 2], [2, 1]); console.log("took", process.hrtime(began)[1], "ns");"""
    report = check(page, lead + JAVASCRIPT + tail)
    assert page.input_value("#language") == "javascript"
    assert report.startswith("Part 1 only Your solver gets part 1 right") and "on line 2." in report
    assert not page.query_selector("#report .badge.right")


@pytest.mark.parametrize(
    ("source", "words", "line"),
    [
        ("x = 1\nif x\n    print(x)", "syntax error on line 2", "if x"),
        ("const a = 1;\nrequire('lodash');", "lodash is not available", "require('lodash');"),
        (
            f"{JAVASCRIPT}require('assert').ok(n < 0, {json.dumps(MARKUP)});",
            f"AssertionError: {MARKUP}",
            "require('assert')",
        ),
        (
            f"{JAVASCRIPT}(function f(k) {{ if (k) f(k - 1) + 1; }})(1e7)",
            "stack ran out",
            "(function",
        ),
    ],
    ids=["python", "package", "assertion", "stack"],
)
def test_the_line_of_an_error_is_marked(page, source, words, line):
    assert words in check(page, source) and marked_line(page).startswith(line)
    assert not page.query_selector("img[src]")


def test_code_that_is_run_in_the_other_language_gets_a_hint(page):
    paste(page, "text = open('in').read()\nprint(len(text))", "solver")
    page.select_option("#language", "javascript")
    page.click("#run")
    page.wait_for_selector("#report:has-text('run as JavaScript, but it looks like Python')")


def test_a_garden_with_no_rocks_is_drawn_as_one(page):
    paste(page, "print('Part 1:', 4226 - open('in').read().count('#') // 9)", "solver")
    page.select_option("#puzzle", "garden")
    page.click("#run")
    page.wait_for_selector(".pane:has-text('garden has no rocks at all') .rules")
    page.click("#example-solver")
    assert page.input_value("#puzzle") == ""


def test_a_paste_keeps_the_puzzle_and_the_arguments(page):
    page.select_option("#puzzle", "garden")
    page.fill("#arguments", "in.txt")
    report = check(page, f"{EXAMPLE_SOLVER}\n# Mended.")
    assert (page.input_value("#puzzle"), page.input_value("#arguments")) == ("garden", "in.txt")
    assert report.startswith("No verdict") and "looks written for day 10" in report
    page.click("#example-solver")


def test_typescript_is_named(page):
    assert "TypeScript" in check(page, "const rows: string[] = [];\ninterface At { x: number }")


def test_a_solver_that_never_ends_hangs_on_small_mazes(page):
    report = check(page, EXAMPLE_SOLVER.replace("enclosed = 0\n", "while loop: pass\n"))
    assert "Your solver hangs on small mazes." in report and "browser" not in report
    assert marked_line(page) == "while loop: pass"


def test_progress_and_cancel_stand_where_the_result_will_be(page):
    paste(page, "const a = 1;\nwhile (a);", "solver")
    page.click("#run")
    page.click("#solver-tab .results .progress >> text=Cancel")
    assert page.inner_text("#solver-tab .results").split() == "Cancelled. Try again".split()


def test_a_solver_reaches_no_other_origin(page, tmp_path):
    with serving(tmp_path) as (address, asked):
        assert "tried 8 ways" in check(page, reaching_out(address))
        assert asked == []
