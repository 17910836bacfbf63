"""Read nets from Systre's two plain formats, or from a list of edges."""

from __future__ import annotations

import re
from collections import Counter

from tilewalk.core.errors import MapError
from tilewalk.maps.files import decode
from tilewalk.nets.graph import Edge, Graph, checked_edge, graph_of
from tilewalk.report.text import COLOURS, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

Line = tuple[int, list[str]]  # Its number from 1, and its fields.
Block = tuple[str, list[Line]]  # Its name, and a line for each edge.

_EDGES = ("edge", "edges", "bond", "bonds")
_NAMES = ("name", "id")
_IGNORED = ("cs", "coordination_sequence", "coordinationsequence", "node", "vertex", "atom", "cell")
_FIELD = re.compile(r'#.*|"[^"]*"|[^\s#]+')
_LISTED = re.compile(r"""#.*|"[^"]*"|'[^']*'|[^\s#,;()\[\]]+""")
_INTEGER = re.compile(r"[+-]?\d{1,18}", re.ASCII)
_OPENS = re.compile(
    r"^[ \t]*(periodic_graph\b|key[ \t]+\d+([ \t]+-?\d+){4}|end[ \t\r]*$)", re.I | re.M
)
_EDGE = re.compile(r"^\W*\w+\W+\w+[^\w\n+-]+[+-]?\d+[^\w\n+-]+[+-]?[0-689]\d*\W*$", re.M)


def looks_like_net(data: bytes) -> bool:
    opening = decode(data[:4096]) if data.strip() else ""
    return bool(_OPENS.search(opening) or _EDGE.search(opening))


def nets_in(data: str | bytes, unnamed: str) -> list[Graph]:
    text = (data if isinstance(data, str) else decode(data)).lstrip("\ufeff").replace("−", "-")
    text = "\n".join(re.sub(COLOURS, "", text).splitlines())
    if not _OPENS.search(text):
        edges, notes = _listed(text)
        return [graph_of(unnamed, [*map(_edge, edges)], notes)]
    skipped: Counter[str] = Counter()
    blocks = [*_blocks(_lines(text, _FIELD), skipped)]
    what = ", ".join(f"{count} {printable(kind)}" for kind, count in skipped.items())
    if not blocks:
        raise MapError(f"the input has no plane net{f', only {what}' if what else ''}")
    notes = (f"skipped {what}",) if skipped else ()
    return [
        graph_of(name or f"{unnamed}-{number}", [*map(_edge, edges)], notes)
        for number, (name, edges) in enumerate(blocks, 1)
    ]


def named(nets: Sequence[Graph], name: str | None) -> list[Graph]:
    found = [net for net in nets if name in (None, net.name)]
    if not (found := found or [net for net in nets if net.name.lower() == str(name).lower()]):
        raise MapError(f"no plane net is named {name!r}; {_held(nets)}")
    return found


def only_net(nets: Sequence[Graph], name: str | None) -> Graph:
    if len(found := named(nets, name)) > 1:
        raise MapError(
            _held(found),
            keyword="; choose one with name=",
            flag="; choose one with --name ID",
            page="; type the name of the one that you want",
        )
    return found[0]


def _held(nets: Sequence[Graph]) -> str:
    names = printable(", ".join(net.name for net in nets[:5])) + (
        " and more" if len(nets) > 5 else ""
    )
    return f"the input holds {len(nets)}: {names}"


def _lines(text: str, field: re.Pattern[str]) -> Iterator[Line]:
    for number, line in enumerate(text.split("\n"), 1):
        if fields := [found for found in field.findall(line) if found[0] != "#"]:
            yield number, fields


def _edge(line: Line) -> Edge:
    number, fields = line
    if len(fields) != 4 or not all(map(_INTEGER.fullmatch, fields[2:])):
        raise MapError(
            f"line {number}: '{printable(' '.join(fields)[:60])}' is no edge of a plane net; "
            "write two vertices and two whole numbers, such as 1 2 0 -1"
        )
    a, b = (str(int(f)) if _INTEGER.fullmatch(f) else f.strip("\"'") for f in fields[:2])
    return checked_edge((a, b, int(fields[2]), int(fields[3])), f"line {number}")


def _listed(text: str) -> tuple[list[Line], tuple[str, ...]]:
    """Lines at the top with under two numbers are headings. Brackets may put many on a line."""
    edges: list[Line] = []
    notes: tuple[str, ...] = ()
    for number, fields in _lines(re.sub(r"[)\]][ \t]*,?[ \t]*(?=[(\[])", " \0 ", text), _LISTED):
        if not edges and sum(map(bool, map(_INTEGER.fullmatch, fields))) < 2:
            notes = (f"skipped the text up to line {number} as a heading",)
            continue
        edges.append((number, []))
        for field in fields:
            if field == "\0":
                edges.append((number, []))
            else:
                edges[-1][1].append(field)
    if not edges:
        raise MapError("the input has no edges; write one on each line, such as 1 2 0 -1")
    return edges, notes


def _blocks(lines: Iterator[Line], skipped: Counter[str]) -> Iterator[Block]:
    for first in lines:
        kind, body = first[1][0].lower(), [first]
        if kind.startswith("```"):
            continue
        for line in lines:
            if line[1][0].lower() == "end":
                break
            if line[1][0].lower() == "periodic_graph":
                raise MapError(f"line {first[0]}: this block has no END before line {line[0]}")
            body.append(line)
        else:
            raise MapError(f"line {first[0]}: this block has no END; the file may be cut short")
        if kind == "periodic_graph":
            name, edges = _periodic_graph(body[1:])
        elif any(fields[0].lower() == "key" for _, fields in body):
            name, edges = _archived(body)
        else:
            skipped[f"of the kind {kind.upper()}"] += 1
            continue
        widths = {len(fields) for _, fields in edges}
        if len(widths) == 1 and 4 != (width := widths.pop()) > 2:
            skipped[f"of dimension {width - 2}"] += 1
        else:
            yield name, edges


def _periodic_graph(body: list[Line]) -> Block:
    """A line that starts with a letter starts with a keyword, which holds until the next."""
    name, edges, key = "", [], "edge"
    for number, fields in body:
        if fields[0][0].isalpha():
            key, fields = fields[0].lower(), fields[1:]
            if (
                key not in _EDGES + _NAMES + _IGNORED
                and len(fields) == 3
                and all(map(_INTEGER.fullmatch, fields[1:]))
            ):
                raise MapError(
                    f"line {number}: in this format a first word is a keyword; if "
                    f"'{printable(key)}' is a vertex, put it in double quotes"
                )
        if fields and key in _EDGES:
            edges.append((number, fields))
        elif fields and key in _NAMES:
            name = " ".join(field.strip('"') for field in fields)
    return name, edges


def _archived(body: list[Line]) -> Block:
    """A key is the dimension, and then the edges end to end."""
    entries = {fields[0].lower(): (number, fields[1:]) for number, fields in body}
    number, key = entries["key"]
    width = 2 + int(key[0]) if key and re.fullmatch(r"\d{1,2}", key[0], re.ASCII) else 4
    edges = [(number, key[at : at + width]) for at in range(1, len(key), width)]
    return " ".join(entries.get("id", (0, []))[1]), edges
