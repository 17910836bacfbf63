"""Record where each of a solver's numbers came from, as a graph of operations.

CPython makes a new object for each integer above 256, and we keep each one alive. So an object's
identity tells exactly which operation made it, through any variables, lists and calls. A smaller
number is traced only if it has the value that the same name or expression was last given.
"""

from __future__ import annotations

import json
import operator
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import suppress
from decimal import Decimal
from itertools import islice
from math import isfinite
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeVar

from .holdings import Holdings, point

T = TypeVar("T")
_SHARED = 256  # CPython has one object for each integer up to this.
_BUDGET = 20_000
_COST, _COST_IF_SMALL, _COST_OF_LEAVING = 10, 100, 100  # A tally costs 1.
_MOST_ITEMS = 1000  # Of a list that is summed, or given to a library.
_LATEST = 100  # The nodes of each site that are kept, with all that they came from.
_LIBRARIES = ("numpy", "scipy", "sympy", "sklearn")
_CONTAINERS = (list, tuple, set, frozenset, type({0: 0}.values()))


class Site(NamedTuple):
    file: str
    line: int
    operation: str = ""  # As the module `operator` names it, or the function that is called.
    name: str = ""  # The variable that gets the result.
    text: str = ""
    operands: Sequence[str] = ()
    is_nested: bool = False
    scope: int = 0
    lines: Mapping[str, int] = {}  # For a function or module, where each variable is first set.


class Node(NamedTuple):
    """`debug.trace.Node` says what the fields mean."""

    site: int
    kind: str
    name: str
    value: Any
    inputs: Sequence[int] = ()
    arguments: Sequence[Any] = ()


def _number(value: Any) -> int | float | None:
    if type(value) is int:
        return value if abs(value) < 10**100 else None
    if isinstance(value, (Real, Decimal)) and not isinstance(value, bool):
        with suppress(ArithmeticError, TypeError, ValueError):
            if isinstance(value, Integral):
                return _number(int(value))
            return float(value) if isfinite(value) else None
    return None


def _is_a_librarys(value: object) -> bool:
    return str(type(value).__module__).partition(".")[0] in _LIBRARIES


class _Stack(threading.local):
    def __init__(self) -> None:
        self.values: list[Any] = []


class Recorder:
    locals = locals  # The solver may have a variable of this name.

    def __init__(self) -> None:
        self.budgets: list[int] = []
        self.functions: set[str] = set()  # Those that the solver defines.
        self._sites: list[Site] = []
        self._nodes: list[Node] = []
        self._by_identity: dict[int, tuple[object, int]] = {}
        self._by_text: dict[str, int] = {}
        self._by_element: dict[float, int] = {}  # An array makes its numbers anew on each use.
        self._by_container: dict[int, int] = {}  # These are too large to keep alive.
        self._passed, self._holdings = _Stack(), Holdings()
        self._has_seen_large = False

    def add(self, site: Site) -> int:
        self._sites.append(site)
        self.budgets.append(_BUDGET)
        return len(self._sites) - 1

    # The hooks that instrumented code calls.

    def operate(self, at: int, left: Any, right: Any) -> Any:
        operation = self._sites[at].operation
        result = getattr(operator, operation)(left, right)
        if _number(result) is not None or _is_a_librarys(result):
            inputs = [*self._inputs(at, 0, left), *self._inputs(at, 1, right)]
            is_plain = _number(left) is not None and _number(right) is not None
            self._made(at, operation.lstrip("i") if is_plain else "opaque", result, inputs)
        self._charge(at)
        return result

    def height(self) -> int:
        return len(self._passed.values)

    def passed(self, value: T) -> T:
        self._passed.values.append(value)
        return value

    def items(self, values: Iterable[T]) -> Iterator[T]:
        """For a generator that is summed. Its first items are passed on as a list."""
        kept = self.passed(list[T]())

        def each() -> Iterator[T]:
            for value in values:
                if len(kept) <= _MOST_ITEMS:
                    kept.append(value)
                yield value

        return each()

    def called(self, at: int, height: int, result: T) -> T:
        site, passed = self._sites[at], self._passed.values[height:]
        del self._passed.values[height:]
        if len(passed) == len(site.operands):  # Otherwise an exception left some behind.
            self._call(at, site, passed, result)
        self._charge(at)
        return result

    def seen(self, at: int, value: T) -> T:
        if _number(value) is not None:
            self._origin(at, 0, value)
        self._charge(at)
        return value

    def tally(self, at: int, count: object, variables: Mapping[str, Any]) -> None:
        site = self._sites[at]
        self.budgets[at] = max(0, self.budgets[at] - 1)
        values = {name: variables.get(name) for name in site.operands}
        self._holdings.tally((site.scope, site.name), site.file, site.line, count, values)

    def leave(self, at: int, variables: Mapping[str, Any]) -> None:
        site = self._sites[at]
        self.budgets[at] = max(0, self.budgets[at] - _COST_OF_LEAVING)
        for name, value in [*variables.items()]:
            self._holdings.keep((at, name), site.file, site.lines.get(name, site.line), value)

    def _charge(self, at: int) -> None:
        """A site that handles large numbers is watched for longer than one with coordinates."""
        if not self._sites[at].is_nested:
            cost = _COST if self._has_seen_large else _COST_IF_SMALL
            self.budgets[at], self._has_seen_large = max(0, self.budgets[at] - cost), False

    def _call(self, at: int, site: Site, passed: list[Any], result: Any) -> None:
        number, is_own = _number(result), site.operation in self.functions
        if site.operation == "len" and len(passed) == 2 and number is not None:
            self._holdings.keep((at, site.operands[1]), site.file, site.line, passed[1])
            source = self._by_container.get(id(passed[1]))
            is_source = source is not None and self._nodes[source].value == number
            self._made(at, "same" if is_source else "count", result, [source] * is_source)
        elif is_own and (number is not None or isinstance(result, (set, frozenset, dict, list))):
            arguments = [_number(each) if point(each) is None else point(each) for each in passed]
            if number is not None:
                known = self._by_identity.get(id(result))
                inputs = [known[1]] if known else []
                self._made(at, "same" if known else "count", result, inputs, arguments[1:])
            elif len(result) > 1:
                self._by_container[id(result)] = len(self._nodes)
                self._nodes.append(Node(at, "size", site.name, len(result), (), arguments[1:]))
        elif not is_own and (number is not None or _is_a_librarys(result)):
            self._foreign_call(at, site, passed, result)
        elif site.operation in ("print", "submit", "str", "format"):
            for nth, value in enumerate(passed):
                self._inputs(at, nth, value)

    def _foreign_call(self, at: int, site: Site, passed: list[Any], result: Any) -> None:
        """A call of a builtin or of a library."""
        if known := self._by_identity.get(id(result)):
            self._made(at, "same", result, [known[1]])
            return
        inputs = [n for nth, value in enumerate(passed) for n in self._inputs(at, nth, value)]
        values, number = [self._nodes[n].value for n in inputs], _number(result)
        kind = "opaque" if inputs else "count"
        if number is not None and inputs and None not in values:
            if site.operation == "sum" and sum(values) == number:
                kind = "add"
            elif len(values) == 1 and abs(values[0] - number) < 1:  # Such as `int` and `round`.
                kind = "same"
        if site.operation == "sum" and all(each in (0, 1) for each in values):
            kind, inputs = "count", []
        self._made(at, kind, result, inputs)

    def _inputs(self, at: int, nth: int, value: Any) -> list[int]:
        """The nodes of a number, of a short list of numbers, or of what a library made of some."""
        if _number(value) is not None:
            return [self._origin(at, nth, value)]
        if known := self._by_identity.get(id(value)):
            return [known[1]]
        if not isinstance(value, _CONTAINERS) or len(value) > _MOST_ITEMS:
            return []
        rows = [each if isinstance(each, (list, tuple)) else [each] for each in value]
        items = islice((item for row in rows for item in row), 3 * _MOST_ITEMS)
        return [self._origin(at, nth, item) for item in items if _number(item) is not None]

    def _origin(self, at: int, nth: int, value: Any) -> int:
        """The node of a number that is this operand of a site, or is in it."""
        number, text = _number(value), self._sites[at].operands[nth]
        assert number is not None
        self._has_seen_large |= abs(number) > _SHARED
        if known := self._by_identity.get(id(value)):
            return known[1]
        last = self._by_text.get(text)
        if last is not None and self._nodes[last].value == number:
            return last
        if _is_a_librarys(value) and number in self._by_element:
            node = Node(at, "opaque", text, number, [self._by_element[number]])
        elif last is not None and not self.budgets[self._nodes[last].site] and abs(number) > 10**6:
            site, earlier = self._nodes[last].site, range(max(0, last - _LATEST), last + 1)
            inputs = [n for n in earlier if self._nodes[n].name == text]
            node = Node(site, "opaque", text, number, inputs)  # The loop went on unwatched.
        else:
            node = Node(at, "value", text, number)
        return self._keep(node, value)

    def _made(
        self, at: int, kind: str, result: Any, inputs: Sequence[Any], arguments: Sequence[Any] = ()
    ) -> None:
        site, number = self._sites[at], _number(result)
        if number is None and (not inputs or getattr(result, "size", 0) > _MOST_ITEMS):
            return
        node = self._keep(Node(at, kind, site.name, number, inputs, arguments), result)
        self._by_text[site.text] = self._by_text[site.name] = node
        self._has_seen_large |= number is None or abs(number) > _SHARED
        array = getattr(result, "coeffs", result) if number is None else None
        if isinstance(array, Sized) and hasattr(array, "flat"):
            self._by_element.update(dict.fromkeys(filter(None, map(_number, array.flat)), node))

    def _keep(self, node: Node, value: object) -> int:
        self._nodes.append(node)
        if type(value) is not int or abs(value) > _SHARED:
            self._by_identity[id(value)] = value, len(self._nodes) - 1
        return len(self._nodes) - 1

    def dump(self) -> str:
        kept: dict[int, Any] = {}
        wanted, room = set[int](), [_LATEST] * len(self._sites)
        for at in reversed(range(len(self._nodes))):
            node, site = self._nodes[at], self._sites[self._nodes[at].site]
            if node.arguments or abs(node.value or 0) > _SHARED:
                room[node.site] -= 1
                if room[node.site] >= 0:
                    wanted.add(at)
            if at in wanted:
                wanted.update(node.inputs)
                kept[at] = [site.file, site.line, site.text[:80], *node[1:]]
        return json.dumps({"nodes": kept, **self._holdings.dump()})
