"""The page as a whole: its first load, its layout, its links and what it keeps."""

import gzip
import json
import re
from pathlib import Path

from cifs import CAGES
from drawn import MARKUP
from visitor import (
    EXAMPLE_SOLVER,
    SITE,
    WEB,
    answers,
    check,
    clipboard,
    needs_the_site,
    paste,
    settled,
    text_in,
)

from tilewalk import generate_garden, generate_maze

pytestmark = needs_the_site

LINK_VERSION_1 = "#1.eJyrVspNLFCyUlAK1tOLydNTBhJKOgpKxSWpBcUgYUMDAwOQQElmTmoKUKCkqDS1FgB-Pw61"
LINK_VERSION_2 = (
    "#2.eJyrVipJTFKyUspLLVHSUSrJzMnMSwdygWyQiJVSokKSgoGCQUweiKFrCGMZANkgVjJ"
    "cLBlVTNcQZERibirEsLLUopLUCgi7OLMEJJqkVAsAQNUhHg"
)
KEPT_VERSION_1 = {
    "map": "S7\nLJ\n",
    "steps": "",
    "tiled": False,
    "guess": "4",
    "tab": "map",
    "solver": "print(1)",
    "language": "python",
    "puzzle": "pipes",
    "tiling": "",
    "net": "a a 1 0\na b 0 0",
    "name": "",
    "vertex": "b",
    "undos": [{"map": "S..\n.#.", "steps": "4", "tiled": True}],
}
CLIPPED = """() => [document.documentElement, ...document.querySelectorAll("main *")]
    .filter((e) => e.checkVisibility() && !e.closest(".editor, svg, pre.map, select, math"))
    .filter((e) => e.clientWidth && e.scrollWidth > e.clientWidth + 1)
    .map((e) => e.outerHTML.slice(0, 80))"""


def link_from(page, tab):
    page.click(f"#{tab}-tab >> text=Copy a link")
    page.wait_for_selector(f"#{tab}-tab .link >> text=Copied")
    return clipboard(page)


def test_the_first_load_is_at_most_15_mb_compressed(page, site):
    paste(page, generate_maze())
    files = {Path(SITE, path[1:] or "index.html") for path in site[1]}
    assert Path(SITE, "numpy.zip") in files and Path(SITE, "nets.zip") not in files
    assert sum(len(gzip.compress(file.read_bytes(), 1)) for file in files) <= 15e6


def test_every_link_of_the_page_and_the_manual_leads_somewhere():
    pages = [*Path(SITE).rglob("*.html")]
    assert len(pages) > 10
    for path in pages:
        for name, anchor in re.findall(
            r'(?:href|src)="(?!\w+:)([^"#]*)#?([^"]*)"', path.read_text()
        ):
            target = path.parent / name if name else path
            assert target.exists() and (not anchor or f'id="{anchor}"' in target.read_text()), path


def test_in_every_tab_nothing_is_clipped_and_axe_finds_no_serious_fault(page):
    page.evaluate((WEB / "node_modules/axe-core/axe.min.js").read_text())

    def look():
        for scheme, width in (("dark", 390), ("light", 1280)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 900})
            faults = page.evaluate(
                "axe.run({resultTypes: ['violations']}).then((r) => r.violations)"
            )
            assert not [fault for fault in faults if fault["impact"] in ("serious", "critical")]
            assert page.evaluate(CLIPPED) == []

    for grid in (generate_maze(size=(20, 140)), generate_garden(), "S7\nLx"):
        paste(page, grid)
        look()
    for source in (EXAMPLE_SOLVER, "import nothing_like_it"):
        check(page, source)
        look()
    for net in ("quartz", CAGES, "1 1 1 0\n1 1 x 1"):
        paste(page, net, "net")
        look()


def test_a_phone_has_the_answers_and_a_dark_picture_on_its_first_screen(page):
    page.set_viewport_size({"width": 390, "height": 844})
    page.emulate_media(color_scheme="dark")
    page.click("#to-map")
    page.select_option("#example", "maze")
    box = page.locator("#map-tab .plate").bounding_box()
    assert page.evaluate("scrollY") == 0 and box["y"] + box["height"] < 844
    paper = page.locator("#map-tab .plate rect").evaluate("(e) => getComputedStyle(e).fill")
    assert max(map(int, re.findall(r"\d+", paper))) < 40
    page.set_viewport_size({"width": 1280, "height": 900})


def test_links_open_and_lose_nothing(page):
    paste(page, mine := f"{MARKUP}\n\nS7\nLJ")
    link = link_from(page, "map")
    page.goto(page.url + LINK_VERSION_1)
    page.wait_for_selector("#answers:has-text('835001')")
    page.click("#map-tab [data-act=undo]")
    assert text_in(page, "map") == mine
    page.goto(page.url + LINK_VERSION_2)
    page.wait_for_selector("#details:has-text('1, 3, 12')")
    page.goto(link[:-9])
    page.wait_for_selector("text=This link is damaged")
    paste(page, "S-7\nL-J")
    assert page.inner_text("#notice") == ""
    page.goto(link)
    page.wait_for_selector("#summary:has-text('2×2')")
    assert text_in(page, "map") == mine and not page.query_selector("img[src]")


def test_a_link_in_a_second_window_leaves_the_first_its_own_map(page):
    paste(page, mine := "S--7\nL--J")
    home, other = page.url, page.context.new_page()
    other.goto(home + LINK_VERSION_1)
    other.wait_for_selector("#map:has-text('.#.')")
    third = page.context.new_page()
    third.goto(home)
    assert text_in(third, "map") == mine
    paste(other, "S7\nLJ", wait=False)
    for each in (other, third):
        each.close()
    page.reload()
    assert text_in(page, "map") == mine


def test_a_question_about_a_link_is_not_saved_onto_the_users_own_work(page):
    def stored():
        work = json.loads(page.evaluate("localStorage['tilewalk.1']"))
        return [work[name] for name in ("map", "guess", "net", "vertex")]

    paste(page, "a a 1 0\na a 0 1", "net")
    paste(page, "S---7\nL---J")
    own = stored()
    page.goto(page.url + LINK_VERSION_1)
    page.fill("#guess", "7")
    page.wait_for_selector("#assessment .badge")
    page.goto(page.url + LINK_VERSION_2)
    page.wait_for_selector("#details:has-text('1, 3, 12')")
    page.reload()
    page.fill("#vertex", "a")
    settled(page)
    assert stored() == own
    page.type("#net .cm-content", "\n")
    assert stored()[2:] == [text_in(page, "net"), "a"]


def test_work_that_was_kept_by_version_1_opens_whole_and_runs_no_solver(page):
    store = "(work) => { sessionStorage.clear(); localStorage.setItem('tilewalk.1', work) }"
    page.evaluate(store, json.dumps(KEPT_VERSION_1))
    page.reload()
    page.wait_for_selector("#assessment:has-text('length is not halved')")
    page.click("#map-tab [data-act=undo]")
    assert answers(page) == ["21"]
    page.click("#to-solver")
    assert (text_in(page, "solver"), page.input_value("#puzzle")) == ("print(1)", "pipes")
    assert page.inner_text("#report") == ""
    page.click("#to-net")
    settled(page)
    assert "from vertex b" in page.inner_text("#details h2")
