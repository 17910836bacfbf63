"""Read the nets of RCSR's own data file, 3dall.txt, which has some that no archive has."""

import re
import sys
from collections.abc import Container, Iterator
from contextlib import suppress
from itertools import islice, product
from operator import add
from pathlib import Path

from tilewalk import Net, TilewalkError
from tilewalk.core.progress import Meter
from tilewalk.crystals.geometry.groups import operators_of, space_groups
from tilewalk.crystals.geometry.lattice import Lattice
from tilewalk.crystals.geometry.neighbours import PositionIndex
from tilewalk.crystals.geometry.operators import image
from tilewalk.crystals.net_data import Point
from tilewalk.nets.analysis import Analysis

_NUMBER = r"\s+-?\d*\.\d*"
_GROUP = re.compile(rf"(?m)^\s*(\S+)\s+\d+\s*$((?:{_NUMBER}){{6}})")
_SITE = re.compile(rf"(?m)^\s*([VE])\d+\s+(\d+)\s*$((?:{_NUMBER}){{3}})")
_SEQUENCE = re.compile(r"(?m)^ *(\d+(?: +\d+){9}) +\d+ *$")
# These name a colouring, an interpenetration, a weaving or a tangle of some other net.
_NO_NET = re.compile(r"-[bcwy]\d*\b|\*")
_SLACK, _CHOICES, _MOST_TRIES = 0.001, 3, 250


def nets_in(path: str, known: Container[str]) -> Iterator[Net]:
    """Those with a new name. An edge is given only by its centre, so the sequences must agree."""
    for entry in re.split(r"(?m)^start\s*$", Path(path).read_text("latin-1"))[1:]:
        name, group = [*entry.split(), "", ""][1], _GROUP.search(entry)
        if group and name not in known and not _NO_NET.search(name):
            listed = {tuple(map(int, each.split())) for each in _SEQUENCE.findall(entry)}
            every = _readings(name, re.sub("[()]", "", group[1]), _numbers(group[2]), entry)
            if net := next((each for each in every if _sequences(each) == listed), None):
                yield net
            else:
                print(f"{name} is left out, as no reading has its sequences.", file=sys.stderr)


def _numbers(text: str) -> Point:
    return tuple(map(float, text.split()))


def _readings(name: str, symbol: str, cell: Point, entry: str) -> Iterator[Net]:
    """The shortest edges with those centres come first. RCSR uses a group's second origin."""
    setting, sites = space_groups(symbol, cell[3], cell[5])[-1], _SITE.findall(entry)
    lines = ["CRYSTAL", f'NAME "{name}"', f"GROUP {setting.symbol.replace(' ', '')}"]
    lines.append(" ".join(["CELL", *map(str, cell)]))
    vertices, lattice = PositionIndex([_SLACK] * 3), Lattice.of(cell[:3], cell[3:])
    for number, (_, degree, place) in enumerate([x for x in sites if x[0] == "V"], 1):
        lines.append(f"NODE {number} {degree} {place.strip()}")
        for operator in operators_of(setting.triplets):
            if not vertices.find(copy := tuple([x % 1 for x in image(operator, _numbers(place))])):
                vertices.add(copy)
    choices = [_edges(_numbers(x[2]), vertices, lattice) for x in sites if x[0] == "E"]
    for edges in islice(product(*choices), _MOST_TRIES):
        with suppress(TilewalkError):
            yield Net.parse("\n".join([*lines, *edges, "END"]))


def _edges(centre: Point, vertices: PositionIndex, lattice: Lattice) -> list[str]:
    """One line for each of the least lengths."""
    found: dict[float, str] = {}
    for vertex, shift in product(vertices.every, product(range(-2, 3), repeat=3)):
        near = tuple(map(add, vertex, shift))
        far = tuple([2 * x - y for x, y in zip(centre, near, strict=True)])
        if (length := round(lattice.distance(near, far), 2)) and (end := vertices.find(far)):
            ends = *near, *map(add, vertices.every[end[0]], end[1])
            found[length] = " ".join(["EDGE", *(f"{x:.5f}" for x in ends)])
    return [found[length] for length in sorted(found)[:_CHOICES]]


def _sequences(net: Net) -> set[tuple[int, ...]]:
    analysis, found = Analysis(net), set()
    for vertex in net.vertices:
        analysis.search(vertex, 11, terms := list[int](), Meter())
        found.add(tuple(terms[1:]))
    return found
