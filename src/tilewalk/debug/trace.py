"""What was seen inside one run of a Python solver. `check.watch` records it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tilewalk.output.text import printable

Point = tuple[int, int]


@dataclass(frozen=True)
class Place:
    """A variable, or else an expression, in the solver's source."""

    file: str
    line: int
    name: str

    def __str__(self) -> str:
        name = self.name if len(self.name) <= 50 else f"{self.name[:47]}..."
        return f"`{printable(name.replace('`', ''))}` ({self.where})"

    @property
    def where(self) -> str:
        return f"line {self.line}" + (f" of {printable(self.file)}" if self.file else "")


@dataclass(frozen=True)
class Node:
    """A number that the solver made, or something that a library made of some numbers.

    `kind` says how it comes from its `inputs`, which are earlier nodes:

    - "add", "sub", "mul", "truediv", "floordiv", "pow" and "mod" are those operators;
    - "same" passes its input on, as a function's return or `round` does;
    - "opaque" depends on them in a way that was not seen, as in a library or a long loop;
    - "count" is from a call, "size" is that of a collection which a call returned, and "value" was
      first seen when it was used. These have no inputs.

    `variable` got the result of `text`. A call of the solver's own function has its `arguments`.
    """

    file: str
    line: int
    text: str
    kind: str
    variable: str
    value: int | float | None
    inputs: Sequence[int]
    arguments: Sequence[int | float | Sequence[int] | None]

    @property
    def place(self) -> Place:
        return Place(self.file, self.line, self.variable or self.text)


@dataclass(frozen=True)
class Collection:
    """Pairs of coordinates. If `is_tally`, they are where a counter went up by one."""

    place: Place
    is_tally: bool
    points: Sequence[Point]


@dataclass(frozen=True)
class Trace:
    nodes: Mapping[int, Node]  # In the order in which they were made.
    collections: Sequence[Collection]
    pictures: Mapping[Place, str]  # Each grid that it held, as rows of text.

    def node_of(self, answer: int) -> int | None:
        """The last number that is this answer, or that prints as it once it is cut or rounded."""
        values = ((at, node.value) for at, node in reversed([*self.nodes.items()]))
        near = 1 + abs(answer) // 10**15  # A float prints with fewer digits than it has.
        return next((at for at, v in values if v is not None and abs(v - answer) < near), None)


def trace_of(record: str) -> Trace | None:
    """None if the record is missing or cut short."""
    try:
        data = json.loads(record)
        nodes = {int(at): Node(*fields) for at, fields in data["nodes"].items()}
        collections = [
            Collection(Place(file, line, name), is_tally, [(a, b) for a, b in points])
            for file, line, name, is_tally, points in data["collections"]
        ]
        pictures = {Place(file, line, name): text for file, line, name, text in data["pictures"]}
    except (ValueError, TypeError, KeyError):
        return None
    return Trace(dict(sorted(nodes.items())), collections, pictures)


def short_names(paths: Sequence[Path]) -> dict[Path, str]:
    """What a `Place` calls each file. A solver's only file needs no name."""
    return {path: path.name if len(paths) > 1 else "" for path in paths}
