"""Lay a report out as HTML. All of its text is escaped."""

import re
from collections.abc import Callable, Iterable, Sequence
from html import escape
from itertools import groupby

from tilewalk.output.blocks import (
    Diagram,
    Equations,
    Item,
    Map,
    Panes,
    Section,
    Strip,
    Table,
    Written,
)

Draw = Callable[[Panes], str]

_NARROW = 40  # Characters. A table that needs more is shown as a list of its rows on a phone.


def as_html(sections: Iterable[Section], draw: Draw | None = None) -> str:
    """`draw` gives the markup of the maps that are to be drawn, if the report has any."""
    parts = []
    for section in sections:
        title = f"<h2>{escape(section.title)}</h2>\n" if section.title else ""
        parts.append(f"<section>{title}{body(section, draw)}</section>")
    return "\n".join(parts)


def body(section: Section, draw: Draw | None = None) -> str:
    parts = []
    for is_list, blocks in groupby(section.on_page(), lambda block: isinstance(block, Item)):
        html = "".join(_block(block, draw) for block in blocks)
        parts.append(f"<ul>{html}</ul>" if is_list else html)
    return "".join(parts)


def _block(block: Written | Strip | Panes, draw: Draw | None = None) -> str:
    """What may scroll has a tabindex, for the keyboard to reach it by."""
    if isinstance(block, str):
        return f"<p>{_prose(block)}</p>"
    if isinstance(block, Item):
        details = "".join(map(_block, block.details))
        text = f"<b>{_prose(block.text)}</b>" if details else _prose(block.text)
        return f"<li>{text}{details}</li>"
    if isinstance(block, Table):
        return _table(block)
    if isinstance(block, Equations):
        return f'<div class="equations">{"".join(map(_equation, block.chains))}</div>'
    if isinstance(block, Strip):
        return f'<div class="strip">{"".join(_tile(*tile) for tile in block.tiles)}</div>'
    if isinstance(block, Panes):
        assert draw, "this report has maps to draw"
        return draw(block)
    text = escape("\n".join(block.lines))
    if isinstance(block, Map | Diagram):
        return f'<pre class="{type(block).__name__.lower()}" tabindex="0">{text}</pre>'
    return f"<pre>{text}</pre>"


def _prose(text: str) -> str:
    """Code and quoted tiles are set apart, and a line never breaks inside a tile's quotes."""
    return re.sub(r"`([^`]+)`|'([-|LJ7FS.#])'", r"<code>\1\2</code>", escape(text, quote=False))


def _equation(chain: Sequence[str]) -> str:
    """A line may break before any equals sign."""
    name, *rest = map(escape, chain)
    steps = " ".join(f"<span>= {step}</span>" for step in rest)
    return f"<span>{name}</span><span>{steps}</span>"


def _tile(character: str, role: str, label: str) -> str:
    return f'<span class="{role}"><b>{escape(character)}</b><i>{escape(label)}</i></span>'


def _table(table: Table) -> str:
    columns = zip(*filter(None, [table.heads, *table.rows]), strict=True)
    width = sum(max(map(len, ["", *" ".join(column).split()])) + 2 for column in columns)
    heads = table.heads or [""] * len(table.align)
    head = f"<thead>{_row('th', heads, table.align, heads)}</thead>" if table.heads else ""
    rows = "".join(_row("td", row, table.align, heads) for row in table.rows)
    kind = "table wide" if width > _NARROW else "table"
    return f'<div class="{kind}"><table>{head}<tbody>{rows}</tbody></table></div>'


def _row(tag: str, cells: Sequence[str], align: str, heads: Sequence[str]) -> str:
    parts = []
    for cell, way, head in zip(cells, align, heads, strict=True):
        kind = ' class="number"' if way == ">" else ""
        parts.append(f'<{tag}{kind} data-head="{escape(head)}">{escape(cell)}</{tag}>')
    return f"<tr>{''.join(parts)}</tr>"
