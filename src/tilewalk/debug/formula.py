"""Recover the formula behind a solver's answer, from its traces on several inputs.

The graphs of operations behind the answers are laid over each other, so each number in the formula
has a value for every input. One that is the same for all is a constant. The answer is then a
weighted sum of *terms*, whose weights come from reverse-mode differentiation.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from tilewalk.debug.trace import Node, Place, Trace


@dataclass(eq=False)
class Quantity:
    """One number of the formula, with its node in each trace."""

    nodes: Sequence[Node]
    inputs: list["Quantity"] = field(default_factory=list)

    @property
    def values(self) -> tuple[int | float | None, ...]:
        return tuple(node.value for node in self.nodes)

    @property
    def kind(self) -> str:
        return self.nodes[0].kind if self.inputs else "value"

    def aliases(self) -> Iterator[Node]:
        """Its node, and those that it was passed on from."""
        quantity = self
        while quantity.kind == "same":
            yield quantity.nodes[0]
            quantity = quantity.inputs[0]
        yield quantity.nodes[0]

    @property
    def place(self) -> Place:
        """A variable that got the result of a call, or else the call, says most about it."""
        return max(self.aliases(), key=lambda n: (bool(n.arguments), bool(n.variable))).place


@dataclass(frozen=True, eq=False)
class Term:
    """`weight` is None if the way from here to the answer is not linear, or was not seen."""

    quantity: Quantity
    weight: Fraction | None
    multiplied_at: Place | None


class Formula:
    def __init__(self, traces: Sequence[Trace], roots: Sequence[int]) -> None:
        """`roots` has the answer's node in each trace."""
        found: dict[tuple[int, ...], Quantity] = {}
        inputs: dict[tuple[int, ...], list[tuple[int, ...]]] = {}
        stack = [tuple(roots)]
        while stack:
            if (key := stack.pop()) not in found:
                nodes = [trace.nodes[at] for trace, at in zip(traces, key, strict=True)]
                is_alike = len({(n.line, n.text, n.kind, len(n.inputs)) for n in nodes}) == 1
                found[key] = Quantity(nodes)
                inputs[key] = [*zip(*(n.inputs for n in nodes), strict=True)] if is_alike else []
                stack += inputs[key]
        for key, quantity in found.items():
            quantity.inputs = [found[each] for each in inputs[key]]
        self.quantities = [found[key] for key in sorted(found)]  # Each comes after its inputs.

    def depending_on(self, is_source: Callable[[Quantity], bool]) -> set[Quantity]:
        """The sources, and all that is made from one."""
        found: set[Quantity] = set()
        for quantity in self.quantities:
            if is_source(quantity) or not found.isdisjoint(quantity.inputs):
                found.add(quantity)
        return found

    def terms(self, variable: set[Quantity], is_term: Callable[[Quantity], bool]) -> list[Term]:
        """Go back from the answer through the `variable` quantities, as far as each term."""
        weights: dict[Quantity, Fraction | None] = {self.quantities[-1]: Fraction(1)}
        products: dict[Quantity, Place | None] = {self.quantities[-1]: None}
        terms = []
        for quantity in reversed(self.quantities):
            if quantity not in weights or quantity not in variable:
                continue
            weight = weights[quantity]
            if is_term(quantity) or variable.isdisjoint(quantity.inputs):
                terms.append(Term(quantity, weight, products[quantity]))
                continue
            for each, slope in zip(quantity.inputs, _slopes(quantity, variable), strict=True):
                before = weights.get(each, Fraction(0))
                if weight is None or slope is None or before is None:
                    weights[each] = None
                else:
                    weights[each] = before + weight * slope
                is_product = quantity.kind == "mul" and not products[quantity]
                products[each] = quantity.nodes[0].place if is_product else products[quantity]
        return [term for term in reversed(terms) if term.weight != 0]


def _slopes(quantity: Quantity, variable: set[Quantity]) -> Sequence[Fraction | int | None]:
    """How much it grows with each of its inputs. Rounding is left out."""
    kind, inputs = quantity.kind, quantity.inputs
    if kind in ("add", "same"):
        return [1] * len(inputs)
    if kind == "sub":
        return [1, -1]
    if kind in ("mul", "truediv", "floordiv"):
        left, right = (
            None if each in variable else Fraction(each.values[0] or 0) for each in inputs
        )
        return [right, left] if kind == "mul" else [1 / right if right else None, None]
    return [None] * len(inputs)
