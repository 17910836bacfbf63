"""The scene of a puzzle-style walk too long to draw: its kinds of copy, at a small n."""

from itertools import product

import numpy as np

from tilewalk.debug.garden.copies import Kind, diagram, kind_at, kinds_table, small_n
from tilewalk.output.render.scene import (
    BLACK,
    FILLS,
    GREY,
    NAVY,
    Ink,
    Key,
    Label,
    Lines,
    Scene,
    Shape,
)
from tilewalk.output.text import brief

_SIDE = 35  # Cells along a copy.
_FILLS = {"O": "#7fb2e5", "E": "#d3e5f6", "T": "#f08c4a", "L": "#f6c46f", "s": "#fde9c0"}


def copies_scene(caption: str, kinds: list[Kind], n: int) -> Scene:
    shown, inks = small_n(n), {letter: Ink.REACHED + k for k, letter in enumerate(_FILLS)}
    size = (2 * shown + 1) * _SIDE
    cells = np.zeros((size, size), np.uint8)
    labels: list[Shape] = []
    for down, across in product(range(-shown, shown + 1), repeat=2):
        if kind := kind_at(kinds, shown, (down, across)):
            top, left = (down + shown) * _SIDE, (across + shown) * _SIDE
            cells[top : top + _SIDE, left : left + _SIDE] = inks[kind.letter]
            x, y = left + _SIDE / 2, top + _SIDE / 2
            text = str(kind.plots)
            labels.append(Label((x, y - 4), kind.letter, 7))
            labels.append(Label((x, y + 4), text, min(6, 50 / len(text))))
    cells[abs(np.indices(cells.shape) - size // 2).sum(axis=0) > size // 2] = Ink.BLANK
    rules = [[(0.0, at), (size, at)] for at in range(0, size + 1, _SIDE)]
    front = [(size / 2, 0.0), (size, size / 2), (size / 2, size), (0.0, size / 2), (size / 2, 0.0)]
    grid = Lines("borders", [*rules, *([(y, x) for x, y in rule] for rule in rules)], GREY, 0.3)
    legend = []
    for letter, fill in _FILLS.items():
        kind = next(kind for kind in kinds if kind.letter == letter)
        number = {"T": "4", "O": "{}", "E": "{}"}.get(letter, "{} on each side")
        name = kind.name if letter in "OE" else kind.name.partition(",")[0]
        text = f"{name}: {number.format(f'{kind.formula} = {brief(kind.number)}')}"
        legend.append(Key(text, "", fill, [Label((0.5, 0.5), letter, 0.75, BLACK)]))
    return Scene(
        caption,
        cells,
        [grid, Lines("front", [front], NAVY, 0.4), *labels],
        legend,
        fills=[*FILLS[: Ink.REACHED], *_FILLS.values()],
        subtitle=f"plots in each kind of copy, for n = {brief(n)}; drawn with n = {shown}",
        figure=[*diagram(kinds, n), "", *kinds_table(kinds).lines],
    )
