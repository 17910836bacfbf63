"""The tiles that a watched solver holds: in collections, in grids, and at each `count += 1`."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Mapping
from contextlib import suppress
from enum import Enum
from itertools import combinations
from numbers import Integral
from typing import Any

_COLLECTIONS = (list, tuple, set, frozenset, dict, deque)
_MOST_POINTS, _MOST_CELLS, _MOST_KEPT = 60_000, 500_000, 40
_FIELDS = (("row", "col"), ("r", "c"), ("y", "x"), ("i", "j"), ("row", "column"))
_SYMBOLS = "abcdefghjklmnpqrstuvwxyz"


def point(value: Any) -> tuple[int, int] | None:
    """The two coordinates of a pair, a complex number, or an object with fields such as x and y."""
    with suppress(ArithmeticError, ValueError):
        if isinstance(value, complex):
            return int(value.real), int(value.imag)
    if isinstance(value, (tuple, list)):
        pair = value[:2] if len(value) <= 4 else ()
    else:
        fields = _fields(value)
        pair = next(([fields[a], fields[b]] for a, b in _FIELDS if a in fields and b in fields), ())
    if len(pair) == 2 and isinstance(pair[0], Integral) and isinstance(pair[1], Integral):
        return int(pair[0]), int(pair[1])
    return None


def _fields(value: object) -> Mapping[str, Any]:
    """An instance's variables. No property is run, since it might change something."""
    if isinstance(value, type) or not type(value).__dictoffset__:
        return {}
    fields: Mapping[str, Any] = object.__getattribute__(value, "__dict__")
    return fields


def _cell(value: object, symbols: dict[object, str]) -> str:
    value = value.value if isinstance(value, Enum) else value
    if isinstance(value, str) and len(value) == 1:
        return value
    key = value if value is None or isinstance(value, (str, int)) else type(value)
    return symbols.setdefault(key, _SYMBOLS[min(len(symbols), len(_SYMBOLS) - 1)])


def _as_picture(grid: Any) -> str | None:
    """Rows of characters. A cell that is not one character gets a letter for its value."""
    rows = grid.tolist() if hasattr(grid, "ndim") else grid
    if not isinstance(rows, list) or not all(isinstance(row, (list, str)) for row in rows):
        return None
    if sum(map(len, rows)) > _MOST_CELLS:
        return None
    symbols: dict[object, str] = {}
    return "\n".join("".join(_cell(cell, symbols) for cell in row).strip("\n") for row in rows)


class Holdings:
    def __init__(self) -> None:
        self._kept: dict[tuple[Hashable, str], tuple[str, int, Any]] = {}
        self._tallies: dict[tuple[Hashable, str], tuple[str, int, list[dict[str, Any]]]] = {}
        self._restarts: dict[tuple[Hashable, str], int] = {}  # Where each counter was last 0.

    def keep(self, key: tuple[Hashable, str], file: str, line: int, value: Any) -> None:
        """Only a reference is kept, so a collection is read as it is when the solver ends."""
        if key[1] == "self":
            for name, field in [*_fields(value).items()]:
                self.keep((key[0], f"self.{name}"), file, line, field)
        elif isinstance(value, _COLLECTIONS) and 4 <= len(value) <= _MOST_POINTS:
            first = next(iter(value))
            if point(first) or isinstance(first, (list, str)) and len(first) > 4:
                self._kept[key] = file, line, value
        elif type(value).__name__ == "ndarray" and value.ndim == 2 and value.size <= _MOST_CELLS:
            self._kept[key] = file, line, value

    def tally(
        self, key: tuple[Hashable, str], file: str, line: int, count: Any, values: dict[str, Any]
    ) -> None:
        if type(count) is int:
            positions = self._tallies.setdefault(key, (file, line, []))[2]
            if count == 0:
                self._restarts[key] = len(positions)
            positions.append(
                {name: v if type(v) is int else point(v) for name, v in values.items()}
            )

    def dump(self) -> dict[str, list[Any]]:
        collections, pictures, seen = [], [], set[int]()
        for (_, name), (file, line, value) in reversed([*self._kept.items()]):
            if id(value) not in seen and len(seen) < _MOST_KEPT and len(value) <= _MOST_POINTS:
                seen.add(id(value))
                points = [] if hasattr(value, "ndim") else [*map(point, value)]
                if points and None not in points:
                    collections.append([file, line, name, False, points])
                elif picture := _as_picture(value):
                    pictures.append([file, line, name, picture])
        for key, (file, line, positions) in self._tallies.items():
            # A count may start afresh for each row, or after the example.
            for first in {0, self._restarts.get(key, 0)}:
                for points in _coordinates(positions[first:]):
                    collections.append([file, line, key[1], True, points])
        return {"collections": collections, "pictures": pictures}


def _coordinates(positions: list[dict[str, Any]]) -> list[list[Any]]:
    """Each variable, or pair of variables, that names a different tile at every increment."""
    columns = [[position.get(name) for position in positions] for name in positions[0]]
    whole = [column for column in columns if all(type(value) is int for value in column)]
    found = [column for column in columns if all(type(value) is tuple for value in column)]
    found += [[*zip(a, b)] for a, b in combinations(whole[:5], 2)]  # noqa: B905
    return [points for points in found if len(set(points)) == len(points)][:6]
