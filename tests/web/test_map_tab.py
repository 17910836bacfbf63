from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from drawn import MARKUP, on_screen
from helpers import MAPS, tilewalk
from PIL import Image
from visitor import (
    SITE,
    answers,
    ask,
    clipboard,
    downloaded,
    needs_the_site,
    paste,
    settled,
    text_in,
)

from tilewalk import Maze, find_loop, generate_garden, generate_maze

pytestmark = needs_the_site

RING = "S-7\n|.|\nL-J"


def commands_answers(grid, *words):
    return tilewalk(*words, "-q", "-", stdin=str(grid)).stdout.split()


def use(page, tool):
    page.check(f'#tools [value="{tool}"]')


def click(page, row, col):
    page.locator(".viewer .plate svg:visible").scroll_into_view_if_needed()
    page.mouse.click(*on_screen(page, row, col))


def test_no_spoilers_hides_the_answers_until_it_is_unticked(page):
    loop = find_loop(maze := generate_maze(size=60, seed=4))
    paste(page, maze)
    page.check("#no-spoilers")
    try:
        assert answers(page) == [] and str(loop.farthest) not in page.inner_text("#map-tab")
    finally:
        page.uncheck("#no-spoilers")
    assert answers(page) == [str(loop.farthest), str(loop.enclosed)]


def test_it_opens_on_a_worked_example_whose_answers_can_be_copied(page):
    loop = find_loop(Maze.parse(text_in(page, "map")))
    assert answers(page) == [str(loop.farthest), str(loop.enclosed)]
    assert page.locator("#answers dt b").all_inner_texts() == ["Part 1", "Part 2"]
    assert page.is_visible(".plate svg") and "S hides" in page.inner_text("#explanation")
    page.click("[aria-label='Copy the answer to part 2']")
    assert clipboard(page) == str(loop.enclosed)


def test_a_map_pasted_into_the_box_replaces_the_one_there_and_gets_the_commands_answers(page):
    maps = [generate_maze(), generate_garden(), generate_maze(family="spiral", size=15, seed=3)]
    for seed, family in enumerate(("scatter", "maze", "doors", "late-lane", "corridor")):
        maps.append(generate_garden(family=family, size=15, seed=seed))
    for grid in maps:
        paste(page, grid)
        assert answers(page) == commands_answers(grid)
        assert page.is_visible("#map-tab .plate svg")
    assert ask(page, "1e40") == commands_answers(maps[-1], "garden", "--tiled", "--steps=1e40")


def test_the_button_pastes_a_whole_map_and_no_scrap(page):
    page.select_option("#example", "garden")
    for text, shown in (
        ("6942", "#notice:has-text('not a whole')"),
        (RING, "#summary:has-text('3×3')"),
    ):
        page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        page.click("#map-tab [data-act=paste]")
        page.wait_for_selector(shown)
    assert answers(page) == ["4", "1"]


def test_a_garden_that_has_lost_a_row_gets_a_note(page):
    paste(page, str(generate_garden(size=21)).split("\n", 1)[1])
    assert "rows were lost or added" in page.inner_text("#map-tab .notes")


def test_a_square_garden_with_s_off_centre_is_not_said_to_have_lost_rows(page):
    paste(page, "S" + str(generate_garden(size=21)).replace("S", ".")[1:])
    notes = page.inner_text("#map-tab .notes")
    assert "S in the centre" in notes and "lost" not in notes


def test_a_half_typed_value_leaves_every_control_in_place(page):
    controls = "#map-tab :is(input, select, button[data-act], #puzzles-steps):visible"
    paste(page, generate_garden(size=21))
    ask(page, "5")
    count = page.locator(controls).count()
    page.fill("#steps", "5,")
    page.wait_for_selector("#map-tab .error:has-text('not a whole number')")
    assert answers(page) == [] and page.locator(controls).count() == count
    page.reload()
    page.wait_for_selector("#map-tab .error:has-text('not a whole number')")
    assert answers(page) == [] and page.input_value("#steps") == "5,"
    assert len(ask(page, "5,000")) == 1
    page.type("#map .cm-content", "x")
    assert answers(page) == [] and page.is_visible("#steps") and page.is_visible("#tiled")


def test_a_diagnosis_that_runs_out_of_time_still_says_wrong_and_gives_the_command(page, site):
    """This window's Python has a limit that only the search for a mistake passes."""
    slow = """
def suspects(problem, guess):
    from tilewalk.core.progress import Meter
    Meter(None, None, 30, 0, lambda: 31).expect("the search", 0)
"""
    with ZipFile(Path(SITE, "tilewalk.zip")) as real, ZipFile(packed := BytesIO(), "w") as changed:
        for name in real.namelist():
            more = slow if name == "tilewalk/debug/diagnosis.py" else ""
            changed.writestr(name, real.read(name) + more.encode())
    other = page.context.new_page()
    other.route("**/tilewalk.zip", lambda route: route.fulfill(body=packed.getvalue()))
    other.goto(site[0])
    paste(other, RING)
    other.fill("#guess", "9")
    other.wait_for_selector("#assessment pre")
    text = other.inner_text("#assessment")
    assert text.startswith("Not the answer") and "5 too high" in text and "did not find out" in text
    assert "tilewalk explain map.txt --my-answer=9" in text
    other.close()


def test_pointing_reads_other_tiles_than_the_pinned_one_and_the_readout_is_in_view(page):
    page.set_viewport_size({"width": 1024, "height": 768})
    paste(page, generate_garden())
    readout = page.locator("#map-tab .readout")
    click(page, 30, 30)
    assert "click it again, or press Esc" in readout.inner_text()
    page.mouse.move(*on_screen(page, 60, 90))
    assert "Row 60, column 90" in readout.inner_text()
    box = readout.bounding_box()
    assert page.evaluate("scrollY") == 0 and box["y"] + box["height"] <= 768
    assert page.locator("#map-tab .plate .start").first.bounding_box()["width"] > 14
    click(page, 30, 30)
    assert page.get_attribute("#map-tab .pin", "d") == ""
    page.set_viewport_size({"width": 1280, "height": 900})


def test_a_phone_has_large_buttons_legible_counts_and_an_answer_on_one_line(page):
    def heights(selector):
        return [each.bounding_box()["height"] for each in page.locator(selector).all()]

    page.set_viewport_size({"width": 360, "height": 740})
    paste(page, generate_garden())
    assert max(heights("#answers dd b")) < 40
    page.select_option("#example", "garden")
    settled(page)
    assert min(heights("#map-tab .count")) >= 12
    for tab in ("solver", "net", "map"):
        page.click(f"#to-{tab}")
        settled(page)
        assert min(heights("main :is(button, select, .button, #tools label):visible")) >= 44
    page.set_viewport_size({"width": 1280, "height": 900})


@pytest.mark.parametrize("steps", [None, "50"])
def test_a_new_garden_gets_the_puzzles_questions_and_keeps_the_typed_answer(page, steps):
    page.select_option("#example", "garden")
    assert len(ask(page, steps) if steps else answers(page)) == 1
    right = commands_answers(garden := generate_garden(size=21))
    page.fill("#guess", right[1])
    paste(page, garden)
    assert answers(page) == right
    page.wait_for_selector("#assessment:has-text('That is right for part 2')")
    page.fill("#guess", "")


def test_undo_and_redo_take_in_edits_pastes_and_typing(page):
    paste(page, RING)
    use(page, "S")
    click(page, 2, 2)
    paste(page, "S7\nLJ")
    page.keyboard.type("xyz")
    texts = [RING, "F-7\n|.|\nL-S", "S7\nLJ", "xyzS7\nLJ"]
    for wanted in texts[-2::-1]:
        page.click("#map-tab [data-act=undo]")
        assert text_in(page, "map") == wanted
    assert answers(page) == ["4", "1"]
    for wanted in texts[1:]:
        page.keyboard.press("Control+Shift+Z")
        assert text_in(page, "map") == wanted
    assert page.is_disabled("#map-tab [data-act=redo]")


def test_a_broken_maze_can_be_mended_by_the_tools_and_keeps_the_text_round_it(page):
    text = "My map\n\n  S-7\n  |.|\n  L-J\n\nPart 1: 4"
    paste(page, text)
    page.set_viewport_size({"width": 390, "height": 900})
    for tool, wanted in ((".", []), ("-", ["4", "1"])):
        use(page, tool)
        spot = on_screen(page, 0, 1)
        page.mouse.click(*spot)
        assert answers(page) == wanted and on_screen(page, 0, 1) == pytest.approx(spot, abs=1)
    page.set_viewport_size({"width": 1280, "height": 900})
    assert text_in(page, "map") == text


def test_a_click_counts_even_if_the_last_ones_picture_arrives_during_it(page):
    paste(page, "S...\n....")
    use(page, "#")
    first, second = on_screen(page, 1, 1), on_screen(page, 1, 3)
    page.mouse.click(*first)
    page.mouse.move(*second)
    page.mouse.down()
    page.wait_for_selector("#answers:not(.stale) .copy")
    page.wait_for_timeout(500)
    page.mouse.up()
    assert text_in(page, "map") == "S...\n.#.#"


def test_the_keyboard_edits_too(page):
    paste(page, "S..\n.#.")
    assert ask(page, "4") == ["21"]
    page.click("text=Find S")
    use(page, "#")
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.press("#map-tab .plate svg", key)
    assert answers(page) == ["25"] and page.evaluate("document.activeElement.tagName") == "svg"


@pytest.mark.parametrize("width", [1280, 390])
@pytest.mark.parametrize(
    ("row", "left"),
    [(".S...", 1), ("#S...", 1), (".S...", 2)],
    ids=["shrinks", "grows", "vanishes"],
)
def test_a_tile_clicked_twice_is_back_as_it_was(page, row, left, width):
    """That tile is the only way into the copy on the left."""

    def pinned():
        box = page.locator("#map-tab .pin").evaluate("(e) => e.getBoundingClientRect().toJSON()")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    page.set_viewport_size({"width": width, "height": 900})
    paste(page, text := f"#####\n{row}\n#####")
    before = ask(page, "3")
    use(page, "#")
    page.click("text=Find S")
    for _ in range(left):
        page.press("#map-tab .plate svg", "ArrowLeft")
    spot = pinned()
    for is_back in (False, True):
        page.mouse.click(*spot)
        assert (answers(page) == before) == is_back
        assert pinned() == pytest.approx(spot, abs=1)
    assert text_in(page, "map") == text
    page.set_viewport_size({"width": 1280, "height": 900})


@pytest.mark.parametrize("stranger", [".", "x"])
def test_go_there_shows_the_place_in_the_text_and_the_picture(page, stranger):
    maze = generate_maze()
    row, col = max(map(tuple, find_loop(maze).path().tolist()), key=sum)
    rows = [[*line] for line in str(maze).split()]
    rows[row][col] = stranger
    paste(page, "A title\n\n" + "\n".join(map("".join, rows)))
    page.click("#map-tab >> text=Go there")
    for mark, frame in ((".fault", "#map"), (".box", "#map-tab .plate")):
        page.wait_for_selector(f"{frame} {mark}", state="attached")
        inner, outer = (page.locator(each).bounding_box() for each in (f"{frame} {mark}", frame))
        assert outer["x"] < inner["x"] < outer["x"] + outer["width"]
        assert 0 < outer["y"] < inner["y"] < outer["y"] + outer["height"]
    top = 2 if stranger == "x" else 0  # Text that is no map is drawn with its title.
    x, y = on_screen(page, top + row, col)
    assert on_screen(page, top + row, col + 1)[0] - x > 15
    assert abs(inner["x"] + inner["width"] / 2 - x) + abs(inner["y"] + inner["height"] / 2 - y) < 30


def test_several_maps_and_two_loops_are_chosen_by_buttons(page):
    loops = "F-7.\n|.|.\nL-S7\n..LJ"
    paste(page, text := f"{RING}\n\nand\n\n{loops}")
    assert answers(page) == [] and "--" not in page.inner_text("#map-tab .results")
    for button, wanted in (("Map 2", []), ("S hides F", ["2", "0"]), ("S hides J", ["4", "1"])):
        page.click(f".choices >> text={button}")
        assert answers(page) == wanted
    use(page, "|")
    click(page, 1, 1)
    assert text_in(page, "map") == text.replace("|.|.", "|||.")


def test_a_hard_garden_has_part_1_and_its_picture_while_part_2_runs(page):
    garden = (MAPS.parents[1] / "benchmarks/slow-garden.txt").read_text()
    paste(page, garden, wait=False)
    page.wait_for_selector("#map-tab .plate svg")
    first = commands_answers(garden, "garden", "--steps=64")
    assert page.locator("#answers dd b").all_inner_texts() == [*first, "…"]
    page.click("#map-tab .results >> text=Cancel")
    assert answers(page) == [*first, "No answer"]
    page.fill("#guess", first[0])
    page.wait_for_selector("#assessment:has-text('Part 2 has no answer')")
    page.select_option("#part", "1")
    page.wait_for_selector("#assessment .badge.right")


def test_too_much_for_the_browser_gets_the_command_and_its_file(page, tmp_path):
    paste(page, text := "S" + "." * 2_000_000)
    assert page.inner_text("#map-tab .error pre") == "tilewalk map.txt"
    assert downloaded(page, "button:text('Save map.txt')", tmp_path).read_text() == text


def test_a_saved_file_is_opened_and_my_answer_is_diagnosed(page):
    saved = RING.replace("\n", "\r\n").encode("utf-16")
    page.set_input_files(
        "#map-tab [type=file]", {"name": "a", "mimeType": "text/plain", "buffer": saved}
    )
    page.wait_for_selector("#summary:has-text('3×3 pipe maze')")
    page.fill("#guess", "8")
    page.wait_for_selector("#assessment:has-text('length is not halved')")


def test_pictures_download(page, tmp_path):
    paste(page, f"{MARKUP}\n\n{generate_garden(size=21)}")
    (count,) = ask(page, "140")  # Its SVG holds an image.
    assert not page.query_selector("img[src]")
    svg, png, html = (
        downloaded(page, f"#map-tab .sharing >> text={kind}", tmp_path)
        for kind in ("SVG", "PNG", "HTML")
    )
    assert len(Image.open(png).getcolors(1 << 24)) > 8
    assert all(f"{count} plots after exactly 140" in path.read_text() for path in (svg, html))


def test_two_fingers_zoom_and_the_labels_keep_their_size(page):
    page.select_option("#example", "garden")
    settled(page)
    use(page, "#")
    before, label = answers(page), page.locator("#map-tab .count").first.bounding_box()
    x, y = on_screen(page, 20, 27)
    tile = on_screen(page, 20, 28)[0] - x
    touch = page.context.new_cdp_session(page)
    for kind, reach in (("touchStart", 30), ("touchMove", 60), ("touchMove", 90), ("touchEnd", 0)):
        points = [{"x": x + side * reach, "y": y} for side in (-1, 1) if reach]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert on_screen(page, 20, 27) == pytest.approx((x, y), abs=2)
    assert on_screen(page, 20, 28)[0] - x == pytest.approx(3 * tile, rel=0.05)
    now = page.locator("#map-tab .count").first.bounding_box()
    assert now["height"] == pytest.approx(label["height"], abs=2) and answers(page) == before


@pytest.mark.parametrize("kind", ["corners", "moves"])
def test_a_list_gets_its_answers_a_picture_and_a_diagnosis(page, kind):
    text = tilewalk("generate", kind).stdout
    paste(page, text)
    assert answers(page) == commands_answers(text) and kind in page.inner_text("#summary")
    assert page.locator(".viewer .loop").count() == (2 if kind == "moves" else 1)
    page.fill("#guess", str(int(answers(page)[1]) + 2**32))
    page.wait_for_selector("#assessment .badge.wrong")
    page.fill("#guess", "")
    paste(page, "0,0\n4,0\n4,4\n1,3\n0,3")
    assert "Line 3: the side from 4,4 to 1,3" in page.inner_text("#map-tab .error")
