"""One self-contained HTML page. Every number on it is computed here; its script only looks up."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from numpy.typing import NDArray

from tilewalk.core.findings import Section
from tilewalk.render.scene import View
from tilewalk.render.sheet import lay_out
from tilewalk.render.svg import svg


def page(title: str, view: View, text: Iterable[Section]) -> str:
    (scene, data), limit = view.page(), view.limit
    data |= {"rows": scene.cells.shape[0], "cols": scene.cells.shape[1], "scale": scene.scale}
    sections = (
        f"<h2>{escape(section.title)}</h2>\n" + _paragraphs(section.lines) for section in text
    )
    return Template(files(__package__).joinpath("page.html").read_text("utf-8")).substitute(
        title=escape(title or "tilewalk"),
        figure=svg(lay_out(scene, "")),
        limit=f"<h2>Seen from far away</h2>\n{svg(lay_out(limit, ''))}" if limit else "",
        explanation="\n".join(sections),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _paragraphs(lines: tuple[str, ...]) -> str:
    parts = (f"<pre>{escape(s)}</pre>" if s[0] == " " else f"<p>{escape(s)}</p>" for s in lines)
    return "".join(parts).replace("</pre><pre>", "\n")


def packed(values: NDArray[Any], scale: int) -> str:
    """Of each cell's first tile, as deflated little-endian 32-bit integers."""
    return b64encode(zlib.compress(values[::scale, ::scale].astype("<i4").tobytes())).decode()
