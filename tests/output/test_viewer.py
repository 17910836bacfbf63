import re

import oracles
import pytest
from drawn import GARDEN, INSIDE, MARKUP, MAZE, PATH, on_screen
from PIL import ImageColor

from tilewalk import Garden, Maze, Net, generate_garden, generate_maze, picture, reach
from tilewalk.output.scene import RAMP

pytestmark = pytest.mark.slow

PAINTED = """async (ramp) => {
    const image = new Image();
    image.src = document.querySelector(".viewer .cells image").getAttribute("href");
    await image.decode();
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const bytes = pen.getImageData(0, 0, image.width, image.height).data;
    const reached = (_, i) => i % 4 === 0 && ramp.includes("" + bytes.slice(i, i + 3));
    return bytes.filter(reached).length;
}"""


def painted(page):
    return page.evaluate(PAINTED, [",".join(map(str, ImageColor.getrgb(c))) for c in RAMP])


@pytest.fixture
def browse(chromium, tmp_path):
    page, trouble = chromium.new_page(), []
    page.on("pageerror", trouble.append)
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))

    def show(drawn):
        drawn.save(tmp_path / "a.html")
        page.goto((tmp_path / "a.html").as_uri())
        page.wait_for_selector("body[data-ready]")
        return page

    yield show
    page.close()
    assert not trouble


def test_the_page_shows_the_ray_under_the_pointer(browse):
    page = browse(picture(MAZE, title=MARKUP))
    assert page.title() == page.inner_text("h1") == MARKUP and not page.query_selector("img")
    assert "S hides" in page.inner_text("article")
    outside = next(
        at for at in oracles.tiles(str(MAZE)) if at not in {*INSIDE, *PATH} and at[1] > 9
    )
    for (row, col), verdict in ((max(INSIDE), "inside"), (outside, "outside")):
        page.mouse.move(*on_screen(page, row, col))
        edges = zip(PATH, PATH[1:] + PATH[:1], strict=True)
        crossings = sum({a[0], b[0]} == {row, row + 1} and a[1] < col for a, b in edges)
        assert re.search(rf"so far: {crossings}; \w+, so {verdict}", page.inner_text(".readout"))
        assert page.get_attribute(".ray", "d").count("M") == 1 + crossings


def test_a_large_maze_is_enlarged_panned_and_pinned(browse):
    maze = Maze.parse(f"My maze\n\n{generate_maze()}")
    page, (row, col) = browse(picture(maze)), maze.start
    page.click("text=Find S")
    assert page.inner_text(".readout").startswith(f"Row {row}, column {col} (from 0): “S")
    assert f"row {row}, column {col}, counting from 0" in page.inner_text("article")
    assert on_screen(page, 1, 0)[1] - on_screen(page, 0, 0)[1] > 15
    for key in ("ArrowUp", "ArrowLeft"):
        page.press(".plate svg", key)
    page.mouse.move(*on_screen(page, row, col))
    assert page.inner_text(".readout").startswith(f"Row {row}, column {col} ")
    page.mouse.move(0, 0)
    assert page.inner_text(".readout").startswith(f"Row {row - 1}, column {col - 1} ")
    page.mouse.click(*(at := on_screen(page, row - 2, col)))
    assert page.inner_text(".readout").startswith(f"Row {row - 2}, column {col} ")
    page.mouse.down()
    page.mouse.move(at[0], at[1] + 40)
    page.mouse.up()
    assert on_screen(page, row - 2, col)[1] == pytest.approx(at[1] + 40, abs=2)


def test_the_slider_moves_the_front_and_the_readout(browse):
    page = browse(picture(GARDEN, steps=25, tiled=True))
    counts = oracles.simulate(str(GARDEN), 25, True)
    page.click("text=Find S")
    for steps in (0, 9, 18, 25):
        page.fill(".slider input", str(steps))
        plots = f"{counts[steps]} plots" if steps else "1 plot"
        assert page.inner_text("figcaption b") == f"{plots} after exactly {steps} steps"
        assert painted(page) == counts[steps]
        assert sum(map(int, page.locator(".count").all_text_contents())) == counts[steps]
        assert ("not counted" in page.inner_text(".readout")) == steps % 2


def test_a_small_gardens_slider_has_every_step(browse):
    assert browse(picture(GARDEN)).get_attribute(".slider input", "max") == "64"


def test_a_scaled_picture_keeps_both_parities(browse):
    page = browse(picture(Garden.parse("S"), steps=589, tiled=True))
    for steps in (588, 589):
        page.fill(".slider input", str(steps))
        assert painted(page) == pytest.approx((steps + 1) ** 2 / 2, rel=0.02)


def test_a_long_walk_leads_with_its_own_count(browse):
    garden = generate_garden(size=21)
    page = browse(picture(garden, steps=10**6, tiled=True))
    count = reach(garden, 10**6, tiled=True).plots
    assert page.inner_text("figcaption b") == f"{count} plots after exactly 1000000 steps"


def test_a_net_in_space_starts_at_the_still_view_and_turns_under_the_pointer(browse):
    def faces():
        """Each one's colour and first corners."""
        found = [
            (x.get_attribute("fill"), x.get_attribute("d")) for x in page.locator(".face").all()
        ]
        return [(fill, [*map(float, re.findall(r"[\d.]+", d))][:6]) for fill, d in found]

    drawn = picture(Net.named("fcu"))
    page = browse(drawn)
    first, still = (
        faces(),
        re.findall(r'class="face" fill="(.*?)".* d="M(.*?) ', drawn._repr_svg_()),
    )
    assert [fill for fill, _ in first] == [fill for fill, _ in still]
    assert [20 + 10 * xs[0] for _, xs in first] == pytest.approx(
        [float(x) for _, x in still], abs=0.1
    )
    assert page.locator(".plate .ball").count() == 147
    box = page.locator(".plate svg").bounding_box()
    page.mouse.move(box["x"] + 100, box["y"] + 100)
    assert faces() == first
    page.mouse.down()
    page.mouse.move(box["x"] + 160, box["y"] + 120)
    page.mouse.up()
    turned = faces()
    page.mouse.move(box["x"] + 200, box["y"] + 100)
    assert faces() == turned != first
    page.press(".plate svg", "0")
    assert faces() == first
    page.press(".plate svg", "ArrowLeft")
    assert faces() != first
