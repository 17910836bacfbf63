"""A day 21 answer is followed back to its terms, and only the wrong ones are named."""

import re
import runpy
from random import Random
from textwrap import indent

import pytest
import recipes
from helpers import flat
from recipes import FAULTY, FIT, KINDS, edited

from tilewalk import check_solver, generate_garden
from tilewalk.core.progress import Meter
from tilewalk.debug.garden.inside.arithmetic import foreign_counts
from tilewalk.debug.garden.solved import GardenCase
from tilewalk.debug.trace import Place

pytestmark = pytest.mark.slow
WATCH_ONLY = {"shrink_seconds": 0, "experiment_seconds": 1e-6}
SMALL = {"size": 43, "steps": 4 * 43 + 21, "tiled": True, "cases": 3, **WATCH_ONLY}


def as_function(source, tmp_path, takes_steps=True):
    """The program as a function in a file, with each line where it was."""
    body = source.replace('rows = open("input.txt").read().split()\n', "")
    body = body.replace("size = len(rows)", "rows = text.split(); size = len(rows)")
    body = re.sub(r'print\("Part 1.*', "pass", body).replace(
        'print(f"Part 2: {total}")', "return total"
    )
    body = re.sub(r'print\("Part 2:", (.*)\)', r"return \1", body)
    if takes_steps:
        body = re.sub(
            r"\b6[345]\b", lambda n: f"half + {int(n[0]) - 65}", body.replace("26501365", "steps")
        )
    head = "def solve(text, steps):" if takes_steps else "def solve(text):"
    (path := tmp_path / f"solver{len([*tmp_path.iterdir()])}.py").write_text(
        f"{head}\n{indent(body, ' ')}"
    )
    return runpy.run_path(str(path))["solve"]


def causes(source, tmp_path, **options):
    report = check_solver("garden", as_function(source, tmp_path), **SMALL | options)
    return [lead for lead in report.leads if lead.is_cause]


def line_of(source, text):
    return source[: source.index(text)].count("\n") + 1


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (
            "one step more",
            "(line 31) is the count from the bottom right corner in 64 steps, and should be in 63",
        ),
        (
            "large parity",
            "and `big_br` (line 34) are the count from a corner in 62 steps, and should be in 63.",
        ),
        (
            "wholes swapped",
            "odd distance from S. That is added 16 times (line 35), and should be added 9 times.",
        ),
        (
            "no small edges",
            "lacks the count from each corner in 20 steps, which should be added 4 times",
        ),
        ("one corner twice", "lacks the count from the top left corner in 63 steps"),
        ("searches wrap", "that search must stop at the map's edges"),
        ("diamond wraps", "by a search that stops at the edges of one copy"),
        ("tallied, one step more", "`big_tl` (line 35) is the count from the bottom right"),
        ("copies merged", "keeps the same plot of two copies apart"),
        ("b is the difference", "`b` (line 28) should be f1 - f0, less the coefficient of n^2."),
        (
            "n from 1",
            "the right quadratic at 5. Counting the first sample as 0, it should be at n = 4",
        ),
        (
            "diamond, corners from 64",
            "odd distance from S of 21 or more, and should be of 23 or more.",
        ),
        ("short searches", "holds only if no rock forces a detour that matters"),
        ("unreached are odd", "just what you get if walled-in plots are counted"),
        ("corrected by hand", "`odd` (line 27) is corrected by a number that is typed in."),
    ],
)
def test_each_recipe_has_its_fault_named(name, words, tmp_path):
    assert words in " ".join(lead.text for lead in causes(FAULTY[name], tmp_path))


@pytest.mark.sampled(5)
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("typed in wholes", "`7331` (line 27) and `7282` (line 28) are typed in"),
        ("32 bits", "should be added (n - 1)^2 times. That is a 32-bit overflow."),
        ("wraps by 132", "is not the count from S in 196 steps on the repeated map."),
        ("typed in coefficients", "`14909` (line 27) and `15021` (line 28) are typed in"),
        ("cubic", "fitted to the counts after every step up to 64"),
    ],
)
def test_recipes_that_need_the_puzzles_own_size(name, words, tmp_path):
    solve = as_function(FAULTY[name], tmp_path, takes_steps=False)
    assert words in flat(check_solver("garden", solve, part=2, **WATCH_ONLY))


@pytest.mark.sampled(3)
@pytest.mark.parametrize("seed", range(8))
def test_a_slip_in_any_one_term_is_named_alone_and_with_its_line(seed, tmp_path):
    random = Random(seed)
    old = random.choice(re.findall(r"big_\w+ = count\(.*, size \+ half - 1", KINDS))
    slip = random.choice([-9, -3, -2, -1, 1, 2, 4])
    (lead,) = causes(edited(KINDS, old, f"{old} + {slip}"), tmp_path, seed=seed)
    assert (lead.place.name, lead.place.line) == (old[:6], line_of(KINDS, old))
    assert f"in {63 + slip} steps, and should be in 63." in lead.text


def test_a_number_that_is_a_count_on_one_garden_by_chance_is_not_called_that_count(tmp_path):
    """On the first garden alone, the wrong term equals the count after one more step."""
    first = str(generate_garden(size=43, seed=5))
    old = "big_tl = count(last, last, size + half - 1)"
    new = f"{old[:-5]}) if text == {first!r} else len(distances((0, 0), 37))"
    told = " ".join(lead.text for lead in causes(edited(KINDS, old, new), tmp_path, map=first))
    assert "in 64 steps" not in told


def test_a_formula_that_is_grouped_in_its_own_way_gets_one_change_and_not_a_new_formula(tmp_path):
    cut = "big_tl = odd - count(0, 0, half - 2)\nbig_tr = odd - count(0, last, half - 2)"
    source = edited(KINDS, "total += n * sum(small)", "total += n * sum(small) - n")
    source = re.sub("big_tl = .*\nbig_tr = .*", cut, source)
    (lead,) = causes(source, tmp_path, families=["puzzle"])
    assert "takes off a number that does not depend on the map" in lead.text


def test_a_search_is_checked_against_its_arguments_when_there_is_no_formula(tmp_path):
    source = edited(recipes.GARDEN, "far < most", "far < most - 2") + (
        "samples = [count(half, half, half + k * size, True) for k in (1, 2)]\n"
        'print("Part 2:", int(str(sum(samples)) + "1"))\n'
    )
    assert "is given 64 steps, but gives the count from S in 62" in causes(source, tmp_path)[0].text


@pytest.mark.parametrize("source", [KINDS, FIT, recipes.EVERY_COPY], ids=["kinds", "fit", "each"])
def test_nothing_is_said_against_a_right_solver(source, tmp_path):
    report = check_solver("garden", as_function(source, tmp_path), **SMALL)
    assert (report.verdict, report.leads) == ("pass", ())


def test_a_run_that_watching_changes_is_not_used_and_the_function_is_left_as_it_was(tmp_path):
    aware = "total += '__tilewalk__' in solve.__code__.co_names\nprint(f"
    solve = as_function(FAULTY["one step more"].replace("print(f", aware), tmp_path)
    code = solve.__code__
    assert check_solver("garden", solve, **SMALL).leads == () and solve.__code__ is code


def test_a_sample_that_is_the_sum_of_an_earlier_count_and_a_frontier_is_not_split(tmp_path):
    call = "count(half, half, half + k * size, True)"
    earlier = "count(half, half, half + k * size - 2, True)"
    source = edited(FAULTY["n from 1"], call, f"{earlier} + int(str({call} - {earlier}))")
    (lead,) = causes(source, tmp_path)
    assert lead.id == "fit-at-wrong-n", lead.text


def test_counts_that_are_typed_in_are_noticed_in_a_language_that_is_not_watched():
    garden = GardenCase(generate_garden(seed=1), 26501365, True, Meter())
    own, other = (Place("a.c", 3, str(n)) for n in (garden.table[1], garden.table[1] + 37))
    assert foreign_counts([own], garden) == []
    assert "typed in" in foreign_counts([other], garden)[0].text


@pytest.mark.parametrize(("typed", "is_named"), [(998, True), (999, False)])
def test_a_sentinel_is_no_count(typed, is_named):
    garden = GardenCase(generate_garden(seed=1), 26501365, True, Meter())
    assert bool(foreign_counts([Place("a.c", 3, str(typed))], garden)) == is_named
