"""A whole text replaces what is in the box, a scrap does not, and Undo takes either back."""

from textwrap import indent

import pytest
from cifs import CAGES, DIAMOND
from solvers import PYTHON
from visitor import JAVASCRIPT, needs_the_site

from tilewalk import generate_garden, reach

pytestmark = needs_the_site

GARDEN = generate_garden(size=21)
ROWS = str(GARDEN).strip().splitlines(keepends=True)
SOLVER = PYTHON.replace("SHIFT", "0").strip() + "\nprint(*solve(open(0).read()))\n"
SQUARE, RING = "1 1 1 0\n1 1 0 1\n", "S-7\n|.|\nL-J\n"
WHOLE = {
    "a garden after its first rows": ("map", "".join(ROWS[:8]), "".join(ROWS)),
    "a maze after one in small letters": ("map", RING.lower(), "S7\nLJ"),
    "a second solver": ("solver", SOLVER, JAVASCRIPT),
    "a solver that starts with a space": ("solver", JAVASCRIPT, f" {SOLVER}"),
    "a square garden with no S": ("map", "".join(ROWS), "".join(ROWS).replace("S", ".")),
    "a second list of edges": ("net", SQUARE, "a b 0 0\na b 1 0\na b 0 1"),
    "a second CIF": ("net", DIAMOND, CAGES),
    "edges after a CIF": ("net", DIAMOND, SQUARE),
    "a built-in net's name": ("net", SQUARE, "kagome"),
}
SCRAPS = {
    "an answer": ("map", RING, "6942"),
    "the row with S": ("map", "".join(ROWS), ROWS[10]),
    "rows with no start": ("map", "S..\n", ".#.\n..."),
    "the rest of a square": ("map", "".join(ROWS[:8]), "".join(ROWS[8:])),
    "a function": ("solver", SOLVER, "def show(row):\n    print(row)\n"),
    "an edge": ("net", SQUARE, "1 1 1 1"),
    "two atoms": ("net", DIAMOND, "He1 He 0.5 0.5 0.5 1 .\nHe2 He 0.625 0.625 0.625 1 ."),
}


BODY = SOLVER.rpartition("print")[0]
UNSURE = {
    "a solver that ends in a call": ("solver", JAVASCRIPT, f"{BODY}solve(load(10))\n"),
    "a module": ("solver", SOLVER, "const one = (t) => t.length;\nmodule.exports = { one };"),
    "an indented solver": ("solver", JAVASCRIPT, indent(SOLVER, "    ")),
    "half a garden with no S": ("map", "".join(ROWS), "".join(ROWS[:8])),
}


@pytest.mark.parametrize("case", UNSURE)
def test_of_a_long_paste_that_is_in_doubt_the_user_is_asked(browser, case):
    tab, before, pasted = UNSURE[case]
    browser.paste(before, tab)
    for nth, wanted in ((2, before + pasted), (1, pasted)):
        was = browser.box(tab)
        browser.paste(pasted, tab, "End")
        assert browser.box(tab) == was and "a whole text?" in browser.texts("#notice")[0]
        browser.click(f"#notice button:nth-child({nth})")
        assert browser.box(tab) == wanted


@pytest.mark.parametrize("case", WHOLE | SCRAPS)
def test_a_paste_at_the_end_of_the_box(browser, case):
    tab, before, pasted = (WHOLE | SCRAPS)[case]
    browser.paste(before, tab)
    browser.paste(pasted, tab, "End")
    assert browser.box(tab) == (pasted if case in WHOLE else before + pasted)
    if case == "a garden after its first rows":
        assert browser.texts("#answers dd b")[1] == str(reach(GARDEN, 26501365, tiled=True).plots)
    browser.click(f"#{tab}-tab [data-act=undo]")
    assert browser.box(tab) == before


@pytest.mark.parametrize(
    "case", ["a second solver", "a second list of edges", "an answer", "the row with S", "an edge"]
)
def test_a_paste_outside_the_box(browser, case):
    tab, before, pasted = (WHOLE | SCRAPS)[case]
    browser.paste(before, tab)
    browser.copy(pasted)
    browser.click("h1")
    browser.press("v")
    if case in SCRAPS:
        browser.until("() => /not a whole text/.test(document.querySelector('#notice').innerText)")
        assert browser.box(tab) == before
        browser.click("#notice button")
    assert browser.box(tab) == pasted


def test_a_new_map_puts_the_tool_down(browser):
    browser.paste("S..\n...\n...")
    browser.click("#tools [value=S]")
    browser.paste(RING, keys="End")
    browser.click("#map-tab .plate svg")
    assert browser.box("map") == RING and "so inside" in browser.texts("#map-tab .readout")[0]
