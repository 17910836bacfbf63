"""One self-contained HTML page. Every number on it is computed here; `viewer.js` only looks up."""

import json
import re
import zlib
from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilewalk.output.blocks import Section
from tilewalk.output.html import as_html
from tilewalk.output.render.sheet import bare
from tilewalk.output.render.svg import svg
from tilewalk.output.render.theme import dark_rules
from tilewalk.output.scene import Key, Scene, View

_VIEWER = ("camera", "readouts", "viewer")


def page(title: str, view: View, text: Iterable[Section]) -> str:
    html, data = figures(view)
    return Template(_asset("page.html")).substitute(
        title=escape(title or "tilewalk"),
        style=stylesheet(),
        script=_script(["turntable"] if data["kind"] == "solid" else _VIEWER),
        figures=html,
        explanation=as_html(text),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def stylesheet() -> str:
    return _asset("report.css") + _asset("viewer.css") + dark_rules()


def figures(view: View) -> tuple[str, dict[str, object]]:
    """The markup that the viewer brings to life, and the data that it looks up."""
    scene, data = view.page()
    data |= {"rows": scene.cells.shape[0], "cols": scene.cells.shape[1], "scale": scene.scale}
    html = figure(scene, "viewer")
    if view.limit:
        why = "<p>That is too far to draw plot by plot. Here is how the walk begins.</p>"
        html = figure(view.limit, "afar") + why + html
    return html, data | {"origin": view.origin}


def figure(scene: Scene, role: str) -> str:
    scaled = f"one cell is {scene.scale}x{scene.scale} tiles" if scene.scale > 1 else ""
    subtitle = "; ".join(filter(None, [scene.subtitle, scaled]))
    return (
        f'<figure class="{role}"><figcaption><b>{escape(scene.caption)}</b> '
        f"<span>{escape(subtitle)}</span></figcaption>{plate(scene)}{legend(scene)}</figure>"
    )


def plate(scene: Scene, window: Sequence[range] = ()) -> str:
    return f'<div class="plate">{svg(bare(scene, window), themed=True)}</div>'


def legend(scene: Scene) -> str:
    return f'<ul class="legend">{"".join(map(_key, scene.legend))}</ul>'


def _key(key: Key) -> str:
    swatch = svg(bare(Scene("", np.zeros((1, 1), np.uint8), key.shapes, (), (key.fill,))))
    return f'<li><span aria-hidden="true">{swatch}</span>{escape(key.text)}</li>'


def _script(modules: Sequence[str]) -> str:
    """Modules that import only each other, as one."""
    return re.sub("(?m)^import .*", "", "".join(_asset(f"{name}.js") for name in modules))


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def packed(values: NDArray[Any]) -> str:
    """As deflated little-endian 32-bit integers."""
    return b64encode(zlib.compress(values.astype("<i4").tobytes())).decode()
