"""Give a tree its meaning as an ordinary or an exponential generating function."""

from fractions import Fraction
from math import lcm, perm

from tilewalk.core.errors import NumberError
from tilewalk.series.conjectures import numbers
from tilewalk.series.conjectures.closed import Scope
from tilewalk.series.conjectures.expression import Node
from tilewalk.series.conjectures.limits import Budget, check_size
from tilewalk.series.conjectures.numbers import IMAGINARY_UNIT, Number, Rational, rational, weight
from tilewalk.series.conjectures.quasi import Quasi

# An exponential polynomial: the coefficient of each x^power * exp(rate * x), by power and rate.
Polynomial = dict[tuple[int, Number], Number]
Ratio = tuple[Polynomial, Polynomial]

_ONE: Polynomial = {(0, 0): 1}
_MINUS_ONE: Polynomial = {(0, 0): -1}
_HALF = Fraction(1, 2)
_EULER: dict[str, list[tuple[Number, Number]]] = {  # f(x) is the sum of each c * exp(rate * x).
    "exp": [(1, 1)],
    "cosh": [(_HALF, 1), (_HALF, -1)],
    "sinh": [(_HALF, 1), (-_HALF, -1)],
    "cos": [(_HALF, IMAGINARY_UNIT), (_HALF, -IMAGINARY_UNIT)],
    "sin": [(IMAGINARY_UNIT * -_HALF, IMAGINARY_UNIT), (IMAGINARY_UNIT * _HALF, -IMAGINARY_UNIT)],
}


def ordinary(tree: Node, budget: Budget) -> tuple[dict[int, Rational], dict[int, Rational]]:
    """The coefficients of the numerator and the denominator, whose constant term is not 0."""
    ratio = _Expansion(tree, budget).ratio(tree)
    if any(rate for each in ratio for _, rate in each):
        raise NumberError("an ordinary generating function must be a ratio of polynomials")
    low = min(power for power, _ in ratio[1])
    top, bottom = ({power - low: rational(x) for (power, _), x in each.items()} for each in ratio)
    if min(top, default=0) < 0:
        raise NumberError("this has a pole at x = 0, so it is no generating function")
    return top, bottom


def exponential(tree: Node, budget: Budget) -> Quasi:
    """The closed form. For x^k * exp(rate * x) it is n(n - 1)...(n - k + 1) * rate^(n - k)."""
    top, bottom = _Expansion(tree, budget).ratio(tree)
    if bottom != _ONE:
        raise NumberError("in an exponential generating function, only numbers and exp may divide")
    budget.spend(sum([1 + weight(rate) ** 2 for _, rate in top]) * 10)
    angles = {rate: numbers.angle_of(rate) for _, rate in top if rate}
    if None in angles.values():
        raise NumberError("this exponential generating function is not that of a quasi-polynomial")

    def at(n: int) -> Number:
        total: Number = 0
        for (k, rate), x in top.items():
            budget.spend(5 + (k // 20) ** 2)
            if n == k or rate and n > k:
                root = numbers.root_of_unity((angles.get(rate) or 0) * (n - k))
                term = numbers.times(numbers.times(x, root, budget), perm(n, k), budget)
                total = numbers.plus(total, term, budget)
        return total

    degree = max([k for k, _ in top], default=0)
    return Quasi(at, degree + 1, lcm(*[(x or 1).denominator for x in angles.values()]), degree)


class _Expansion:
    def __init__(self, tree: Node, budget: Budget) -> None:
        self._variable = next((name for name in "xzqt" if name in tree.names), "x")
        self._budget, self._scope = budget, Scope(budget)

    def ratio(self, node: Node) -> Ratio:
        op, args = node.op, node.args
        if op == self._variable:
            return {(1, 0): 1}, _ONE
        if op.isdigit():
            return {(0, 0): int(op)} if int(op) else {}, _ONE
        if op == "+" or op == "[" and len(args) == 1:
            return self._total([*map(self.ratio, args)])
        if op in ("*", "neg"):
            top, bottom = _ONE if op == "*" else _MINUS_ONE, _ONE
            for above, below in map(self.ratio, args):
                top, bottom = self._times(top, above), self._times(bottom, below)
            return top, bottom
        if op == "inv":
            return self._inverse(*self.ratio(args[0]))
        if self._variable not in node.names:
            number = self._scope.number(node, "a coefficient")
            return {(0, 0): number} if number else {}, _ONE
        if op == "^" and args[0] == Node("e"):
            return self._exponentials("exp", args[1])
        if op == "^" and self._variable not in args[1].names:
            return self._power(self.ratio(args[0]), args[1])
        if op in _EULER:
            return self._exponentials(op, args[0])
        raise NumberError(f"a generating function with this use of {op} is not decided")

    def _total(self, ratios: list[Ratio]) -> Ratio:
        top, bottom = Polynomial(), _ONE
        for above, below in ratios:
            if below != bottom:
                top, above = self._times(top, below), self._times(above, bottom)
                bottom = self._times(bottom, below)
            for key, x in above.items():
                top[key] = numbers.plus(top.get(key, 0), x, self._budget)
        return {key: x for key, x in top.items() if x}, bottom

    def _inverse(self, top: Polynomial, bottom: Polynomial) -> Ratio:
        if not top:
            raise NumberError("the formula divides by 0")
        ((power, rate), x), *others = top.items()
        if others or power:
            return bottom, top
        return self._times(bottom, {(0, -rate): numbers.inverse(x, self._budget)}), _ONE

    def _power(self, base: Ratio, exponent: Node) -> Ratio:
        power = (
            int(exponent.op) if exponent.op.isdigit() else self._scope.whole(exponent, "a power")
        )
        check_size("degree", abs(power))
        if base == ({(1, 0): 1}, _ONE) and power >= 0:
            return {(power, 0): 1}, _ONE
        above, below = self._inverse(*base) if power < 0 else base
        top = bottom = _ONE
        for bit in f"{abs(power):b}":
            top, bottom = self._times(top, top), self._times(bottom, bottom)
            if bit == "1":
                top, bottom = self._times(top, above), self._times(bottom, below)
        return top, bottom

    def _exponentials(self, function: str, argument: Node) -> Ratio:
        top, bottom = self.ratio(argument)
        if bottom != _ONE or [*top] != [(1, 0)]:
            raise NumberError(f"{function} must be of a multiple of {self._variable}")
        return {(0, rate * top[1, 0]): x for x, rate in _EULER[function]}, _ONE

    def _times(self, one: Polynomial, other: Polynomial) -> Polynomial:
        if one is _ONE or other is _ONE:
            return dict(one if other is _ONE else other)
        sizes = [sum([weight(x) + weight(r) - 1 for (_, r), x in p.items()]) for p in (one, other)]
        self._budget.spend(1 + sizes[0] * sizes[1] // 3)
        found = Polynomial()
        for (power, rate), x in one.items():
            for (more, faster), y in other.items():
                key = power + more, rate + faster
                found[key] = found.get(key, 0) + x * y
        check_size("degree", max([power for power, _ in found], default=0))
        return {key: x for key, x in found.items() if x}
