"""One self-contained HTML page. Every number on it is computed here; its script only looks up."""

import json
import zlib
from base64 import b64encode
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilewalk.diagnosis.explain import Explanation
from tilewalk.draw.garden_scene import GardenView
from tilewalk.draw.maze_scene import MazeView
from tilewalk.draw.scene import FILLS, Ink, Scene
from tilewalk.draw.sheet import lay_out
from tilewalk.draw.svg import svg

_MOST_STOPS = 1200  # Of the slider.


def page(title: str, view: MazeView | GardenView, limit: Scene | None, text: Explanation) -> str:
    if isinstance(view, MazeView):
        scene, data = view.scene(), _maze_data(view)
    else:
        scene, data = view.scene(marked=False), _garden_data(view)
    data |= {"rows": scene.cells.shape[0], "cols": scene.cells.shape[1], "scale": scene.scale}
    sections = (
        f"<h2>{escape(section.title)}</h2>\n" + _paragraphs(section.lines)
        for section in text._sections
    )
    return Template(files(__package__).joinpath("page.html").read_text("utf-8")).substitute(
        title=escape(title or "tilewalk"),
        figure=svg(lay_out(scene, ""), as_image=isinstance(view, GardenView)),
        limit=f"<h2>Seen from far away</h2>\n{svg(lay_out(limit, ''))}" if limit else "",
        explanation="\n".join(sections),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _paragraphs(lines: tuple[str, ...]) -> str:
    parts = (f"<pre>{escape(s)}</pre>" if s[0] == " " else f"<p>{escape(s)}</p>" for s in lines)
    return "".join(parts).replace("</pre><pre>", "\n")


def _packed(values: NDArray[Any], scale: int) -> str:
    """Of each cell's first tile, as deflated little-endian 32-bit integers."""
    return b64encode(zlib.compress(values[::scale, ::scale].astype("<i4").tobytes())).decode()


def _maze_data(view: MazeView) -> dict[str, object]:
    case, k = view.case, view.scale
    crossed = case.crossings()[::k]
    place = case.on_loop[::k] + np.uint8(2) * case.inside[::k]
    return {
        "kind": "maze",
        "crossings": _packed(np.cumsum(crossed, axis=1, dtype=np.int32)[:, ::k], 1),
        "crossed": _packed(crossed[:, ::k], 1),
        "place": _packed(place[:, ::k], 1),
    }


def _garden_data(view: GardenView) -> dict[str, object]:
    last = min(view.steps, view.farthest + 2)
    stops = sorted({*range(0, last, (1 + last // _MOST_STOPS) | 1), last, view.steps})
    down, across = view.borders if view.counted else ([], [])
    copies = [b for band in np.split(view.distance, down) for b in np.split(band, across, axis=1)]
    counts = np.array([_counts(copy, stops, view.farthest) for copy in copies])
    return {
        "kind": "garden",
        "fills": FILLS,
        "inks": {ink.name: ink.value for ink in Ink},
        "distance": _packed(np.where(view.rocks, -2, view.distance), view.scale),
        "shade": _packed(view.shade(view.distance), view.scale),
        "start": view.start,
        "stops": [
            {
                "steps": str(steps),
                "within": min(steps, view.farthest),
                "parity": steps % 2 if column.any() else -1,
                "plots": int(column.sum()),
                "copies": column.tolist() if view.counted else [],
            }
            for steps, column in zip(stops, counts.T, strict=True)
        ],
    }


def _counts(distance: NDArray[np.int32], stops: list[int], farthest: int) -> list[int]:
    """The reached plots of one copy at each stop of the slider."""
    at = np.bincount(distance[distance >= 0], minlength=farthest + 2)
    sums = [np.cumsum(at[parity::2]) for parity in (0, 1)]
    counts = [int(sums[n % 2][min(n // 2, len(sums[n % 2]) - 1)]) for n in stops]
    return [count if farthest or not n else 0 for n, count in zip(stops, counts, strict=True)]
