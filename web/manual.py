"""Write the README and the docs as pages of the site, with the files that they link to."""

import re
import shutil
from pathlib import Path

from markdown_it import MarkdownIt

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src 'self' data:; style-src 'self' 'unsafe-inline'">
<title>{title} · tilewalk</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{up}../style.css">
<body class="manual">
<nav><a href="{up}../">Playground</a> · <a href="{up}README.html#manual">Manual</a></nav>
<main>{body}</main>
"""
_LINK = re.compile(r'(href|src)="(?!\w+:)([^"#]+)')


def write_manual(project: Path, folder: Path) -> None:
    for source in (
        project / "README.md",
        project / "CHANGELOG.md",
        *sorted(project.glob("docs/*.md")),
    ):
        page = folder / source.relative_to(project).with_suffix(".html")
        page.parent.mkdir(parents=True, exist_ok=True)
        html = MarkdownIt().enable("table").render(text := source.read_text("utf-8"))
        for _, name in _LINK.findall(html):
            if not name.endswith(".md"):
                (page.parent / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(source.parent / name, page.parent / name)
        html = _LINK.sub(lambda link: re.sub(r"\.md$", ".html", link[0]), html)
        html = re.sub(r"<(h\d)>(.*?)</\1>", _anchored, html)
        html = re.sub("<(pre|table)>", r'<\1 tabindex="0">', html)
        up = "../" * (source.parent != project)
        title = text.partition("\n")[0].removeprefix("# ")
        page.write_text(_PAGE.format(title=title, up=up, body=html), "utf-8")


def _anchored(heading: re.Match[str]) -> str:
    """With the id that GitHub would give it, which is what the docs link to."""
    anchor = re.sub(r"<.*?>|&\w+;|[^\w -]", "", heading[2].lower()).replace(" ", "-")
    return f'<{heading[1]} id="{anchor}">{heading[2]}</{heading[1]}>'
