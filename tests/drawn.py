"""The maps that the tests of pictures share, and where a tile is on a page."""

import oracles

from tilewalk import generate_garden, generate_maze

MAZE = generate_maze(family="squeeze", size=(12, 22), seed=2)
(PATH,) = oracles.loops(str(MAZE)).values()
INSIDE = oracles.flooded(str(MAZE), PATH)
GARDEN = generate_garden(family="scatter", size=(9, 11), seed=2)
MARKUP = '<img src=x onerror="document.title=1">&amp;$title'


def on_screen(page, row, col):
    to_screen = "(g, [x, y]) => new DOMPoint(x, y).matrixTransform(g.getScreenCTM()).toJSON()"
    at = page.locator(".viewer .plate svg:visible .cells").evaluate(
        to_screen, [col + 0.5, row + 0.5]
    )
    return at["x"], at["y"]
