import base64
import io
import os
import re
from xml.etree import ElementTree

import numpy as np
import oracles
import pytest
from drawn import GARDEN, INSIDE, MARKUP, MAZE, PATH
from helpers import tilewalk
from PIL import Image, ImageColor

from tilewalk import Garden, generate_garden, generate_maze, picture, reach
from tilewalk.output.render import terminal
from tilewalk.output.render.sheet import lay_out
from tilewalk.output.scene import FILLS, ORANGE, RAMP, Ink


def svg_cells(root, name):
    paths = root.findall(f".//{{*}}g[@class='cells']/{{*}}path[@class='{name}']")
    return sum(int(run) for path in paths for run in re.findall(r"h(\d+)", path.get("d")))


def png_cells(drawn, path, colours):
    """Sample each cell near its top left corner, which pipes and marks leave free."""
    sheet, pixels = lay_out(drawn._scene, ""), np.asarray(Image.open(path).convert("RGB"))
    (x, y), (rows, cols), step = sheet.origin, sheet.scene.cells.shape, sheet.cell
    corners = pixels[y + 2 :: step, x + 2 :: step][:rows, :cols].reshape(-1, 3).tolist()
    return sum(tuple(pixel) in map(ImageColor.getrgb, colours) for pixel in corners)


def figure(drawn):
    return str(drawn).split("\n\n")[0]


def test_the_enclosed_count_can_be_read_back(tmp_path):
    drawn = picture(MAZE, rays=True)
    assert {
        at for at, tile in oracles.tiles(figure(picture(MAZE))).items() if tile == "I"
    } == INSIDE
    downward = sum(
        (r + 1, c) in (PATH[n - 1], PATH[(n + 1) % len(PATH)]) for n, (r, c) in enumerate(PATH)
    )
    assert figure(drawn).count("╂") == downward
    for suffix in ("svg", "png"):
        drawn.save(tmp_path / f"a.{suffix}")
    root = ElementTree.parse(tmp_path / "a.svg")
    assert (
        svg_cells(root, "inside") == len(root.find(".//{*}g[@class='inside']")) == len(INSIDE) > 0
    )
    assert png_cells(drawn, tmp_path / "a.png", [ORANGE]) == len(INSIDE)


@pytest.mark.parametrize(
    ("steps", "tiled"), [(0, False), (7, False), (8, False), (20, True), (21, True)]
)
def test_the_reached_count_can_be_read_back(steps, tiled, tmp_path):
    expected = oracles.simulate(str(GARDEN), steps, tiled)[-1]
    drawn = picture(GARDEN, steps=steps, tiled=tiled)
    assert figure(drawn).count("O") + (steps % 2 == 0) == expected
    root = ElementTree.fromstring(drawn._repr_svg_())
    assert svg_cells(root, "reached") == expected
    if tiled:
        assert (
            sum(int(label.text) for label in root.findall(".//{*}text[@class='count']")) == expected
        )
    else:
        drawn.save(tmp_path / "a.png")
        assert png_cells(drawn, tmp_path / "a.png", RAMP) == expected


def test_a_walled_in_start_reaches_nothing():
    assert str(picture(Garden.parse("S#\n#."), steps=2, tiled=True)).count("0 plots after") == 1


def test_inks_differ_in_lightness():
    def grey(colour):
        return ImageColor.getcolor(colour, "L")

    assert max(map(grey, RAMP)) + 40 < grey(FILLS[Ink.ROCK]) < grey(FILLS[Ink.PASSED]) - 40


@pytest.mark.parametrize("text", ["S.\n.#", "S.\n##"])
def test_a_long_walk_is_drawn_as_its_limit_polygon(text):
    garden = Garden.parse(text)
    drawn = picture(garden, steps=10**18, tiled=True)
    root = ElementTree.fromstring(drawn._repr_svg_())
    assert len(root.find(".//{*}g[@class='rays']")) == (2 if "##" in text else 4)
    assert f"{reach(garden, 10**18, tiled=True).plots} plots" in str(drawn)


@pytest.mark.slow
def test_films_have_capped_frames_and_end_on_the_answer(tmp_path):
    small = generate_maze(family="junk-inside", size=6)
    for drawn in (picture(small), picture(generate_garden(family="late-lane", size=15), steps=999)):
        drawn.save(tmp_path / "a.gif")
        drawn.save(tmp_path / "a.png")
        with Image.open(tmp_path / "a.gif") as film, Image.open(tmp_path / "a.png") as still:
            assert 10 < film.n_frames <= 45
            first = np.asarray(film.convert("L"), int)
            film.seek(film.n_frames - 1)
            last, wanted = (np.asarray(image.convert("L"), int) for image in (film, still))
        assert (abs(last - wanted) > 30).sum() == 0 < (abs(first - wanted) > 30).sum()


@pytest.mark.slow
def test_large_maps_scale_down(tmp_path):
    drawn = picture(generate_maze(size=2100))
    drawn.save(tmp_path / "a.png")
    assert max(Image.open(tmp_path / "a.png").size) < 1200
    assert len(drawn._repr_svg_()) < 500_000
    assert max(map(len, terminal.text(drawn._scene, 80).splitlines())) <= 80


def test_a_file_is_written_whole_or_not_at_all(tmp_path):
    (tmp_path / "folder.png").mkdir()
    for name in ("missing/a.png", "folder.png", "a.jpg"):
        run = tilewalk("draw", "-o", tmp_path / name, stdin=str(MAZE))
        assert run.returncode == 2 and run.stderr
    assert os.listdir(tmp_path) == ["folder.png"]


def test_markup_in_a_file_name_stays_text_in_svg(tmp_path):
    (source := tmp_path / f"{MARKUP}\x01").write_text(str(MAZE))
    assert tilewalk("draw", source, "-o", tmp_path / "a.svg").returncode == 0
    root = ElementTree.parse(tmp_path / "a.svg")
    assert f"{MARKUP}\\x01" in [text.text for text in root.findall(".//{*}text")]


def test_a_large_svg_holds_its_cells_as_an_image():
    drawn = picture(generate_garden(size=301), steps=120)
    href = ElementTree.fromstring(drawn._repr_svg_()).find(".//{*}image").get("href")
    image = Image.open(io.BytesIO(base64.b64decode(href.partition(",")[2])))
    assert np.array_equal(image, drawn._scene.cells) and len(np.unique(image)) > 3
    assert image.getpalette()[-3:] == [*ImageColor.getrgb(FILLS[-1])]
