"""The main paths in Firefox and WebKit. Other files test them more fully in Chromium."""

import os

import pytest
from cifs import CAGES
from visitor import EXAMPLE_SOLVER, JAVASCRIPT, WEB, reaching_out, serving

from tilewalk import find_loop, generate_garden, generate_maze, reach

pytestmark = pytest.mark.skipif(
    not os.environ.get("TILEWALK_BROWSER"), reason="run by make test-firefox and make test-webkit"
)


def test_maps_are_answered_drawn_and_taken_back(browser):
    loop, garden = find_loop(maze := generate_maze()), generate_garden()
    browser.paste(maze)
    browser.paste(garden)
    counts = reach(garden, 64).plots, reach(garden, 26501365, tiled=True).plots
    assert browser.texts("#answers dd b") == [*map(str, counts)]
    browser.click("#map-tab [data-act=undo]")
    assert browser.texts("#answers dd b") == [str(loop.farthest), str(loop.enclosed)]
    assert browser.texts("#map-tab .plate")


def test_a_click_edits_a_tile(browser):
    browser.paste("S..\n...\n...")
    browser.click('#tools [value="#"]')
    browser.click("#map-tab .plate svg")
    assert browser.texts("#map .cm-line") == ["S..", ".#.", "..."]


def test_long_work_is_cancelled(browser):
    browser.paste((WEB.parent / "benchmarks/slow-garden.txt").read_text(), wait=False)
    browser.until("() => /Finding|Mapping/.test(document.querySelector('.headed').innerText)")
    browser.click(".headed button")
    assert browser.texts("#answers dd b")[1] == "No answer"
    browser.paste("S7\nLJ")
    assert browser.texts("#answers dd b") == ["2", "0"]


def test_solvers_are_checked(browser):
    assert "S is never counted as a crossing" in browser.check(EXAMPLE_SOLVER)
    assert len(browser.texts(".pane .plate")) == 2
    assert browser.check(JAVASCRIPT).startswith("Part 1 only")


def test_a_solver_reaches_no_other_origin(browser, tmp_path):
    with serving(tmp_path) as (address, asked):
        assert "tried 8 ways" in browser.check(reaching_out(address))
        assert asked == []


def test_a_net_in_space_is_proved_and_shared_by_a_link(browser):
    browser.paste("1 1 1 0 0\n1 1 0 1 0\n1 1 0 0 1", "net")
    browser.click("#net-tab .sharing button")
    browser.until("() => document.querySelector('#net-tab .link pre')")
    link = browser.texts("#net-tab .link pre")[0]
    browser.paste("kagome", "net")
    browser.go(link)
    browser.until("() => document.querySelector('#net-tab:has(.turning) .formula')")
    assert "a(n) = 4*n^2 + 2" in browser.texts("#details")[0]


def test_a_cif_is_named(browser):
    browser.paste(CAGES, "net")
    assert "ast, AST" in browser.texts("#overview dd")
