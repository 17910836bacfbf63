"""Lay a report out as HTML. All of its text is escaped."""

from collections.abc import Iterable, Sequence
from html import escape

from tilewalk.report.blocks import Figure, Item, Section, Table


def as_html(sections: Iterable[Section]) -> str:
    parts = []
    for section in sections:
        body = "".join(map(_block, section.addressed_to("page")))
        parts.append((f"<h2>{escape(section.title)}</h2>\n" if section.title else "") + body)
    return "\n".join(parts)


def _block(block: str | Table | Figure | Item) -> str:
    """Tables and figures may scroll, so they have a tabindex for the keyboard to reach them by."""
    if isinstance(block, str):
        return f"<p>{escape(block)}</p>"
    if isinstance(block, Item):
        details = "".join(map(_block, block.details))
        text = f"<b>{escape(block.text)}</b>" if details else escape(block.text)
        return f"<ul><li>{text}{details}</li></ul>"
    if isinstance(block, Table):
        head = f"<thead>{_row('th', block.heads, block.align)}</thead>" if block.heads else ""
        body = "".join(_row("td", row, block.align) for row in block.rows)
        return f'<div class="table" tabindex="0"><table>{head}<tbody>{body}</tbody></table></div>'
    return '<pre tabindex="0">{}</pre>'.format(escape("\n".join(block.lines)))


def _row(tag: str, cells: Sequence[str], align: str) -> str:
    classes = (' class="number"' if way == ">" else "" for way in align)
    parts = (f"<{tag}{c}>{escape(cell)}</{tag}>" for cell, c in zip(cells, classes, strict=True))
    return f"<tr>{''.join(parts)}</tr>"
