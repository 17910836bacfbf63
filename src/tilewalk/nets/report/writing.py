"""Write for other programs: a net for Systre, and its formulas for LaTeX."""

from collections.abc import Iterator

from tilewalk.nets.net import Net
from tilewalk.nets.results import NetResult
from tilewalk.output.text import printable

_NAMES_SHOWN = 8


def periodic_graph(net: Net) -> list[str]:
    """The lines of a PERIODIC_GRAPH block, after what was assumed as comments."""
    names = {name: _quoted(name) for name in net.vertices}
    if len({*names.values()}) < len(names):
        names = {name: str(number) for number, name in enumerate(net.vertices, 1)}
    lines = [f"# {topic}: {text}" for topic, texts in net.assumed.items() for text in texts]
    lines += ["PERIODIC_GRAPH", f"  NAME {_quoted(net.name)}", "  EDGES"]
    lines += [" ".join(["   ", names[a], names[b], *map(str, shift)]) for a, b, *shift in net.edges]
    return [*lines, "END"]


def _quoted(name: str) -> str:
    """Systre takes a bare word for a keyword, and has no way to write a double quote."""
    if name.isascii() and name.isdecimal() and len(name) < 10 and str(int(name)) == name:
        return name
    return '"{}"'.format(printable(name).replace('"', "''"))


def latex_lines(result: NetResult) -> Iterator[str]:
    """Each proven formula as a display, after a comment that says whose it is."""
    for site in result.sites:
        yield printable(f"% {result.net}, from {' '.join(site.vertices[:_NAMES_SHOWN])}")
        yield rf"\[ G(x) = {site.formula.latex} \]" if site.formula else "% No formula was found."
