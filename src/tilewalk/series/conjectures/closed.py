"""Give a tree its meaning as a quasi-polynomial in n, or as a linear form in terms of a."""

from __future__ import annotations

import math
import operator
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from tilewalk.core.errors import NumberError
from tilewalk.series.conjectures import numbers, quasi
from tilewalk.series.conjectures.expression import RELATIONS, Node
from tilewalk.series.conjectures.limits import Budget, check_size
from tilewalk.series.conjectures.numbers import IMAGINARY_UNIT, Number, Undefined, rational
from tilewalk.series.conjectures.quasi import Quasi, constant, pointwise

Index = tuple[int, int]  # The stride and shift of a term a(stride*n + shift).
Linear = dict[Index | None, Quasi]  # Each term's coefficient. That of None is the rest.

_HALF = Fraction(1, 2)
_TESTS = dict(
    zip(
        RELATIONS,
        (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge),
        strict=True,
    )
)


@dataclass(frozen=True)
class Scope:
    """The `values` of the variables, and `definitions` such as b(n) = n^2, by name.

    A list in square brackets must have `choices` items, and stands for the `chosen` one.
    """

    budget: Budget
    values: Mapping[str, Quasi] = field(default_factory=dict)
    definitions: Mapping[str, tuple[Node, Node]] = field(default_factory=dict)
    choices: int = 0
    chosen: int = 0

    def binding(self, name: str, value: Quasi) -> Scope:
        return replace(self, values={**self.values, name: value})

    def linear(self, node: Node) -> Linear:
        if not node.mentions("a"):
            return {None: self.value(node)}
        if node.op == "a" and not node.args[0].mentions("a"):
            index = self._index(node.args[0])
            if not index[0]:
                raise NumberError("a term with a fixed index can only be stated, as in a(0) = 1")
            return {index: constant(1)}
        if node.op == "+":
            parts: dict[Index | None, list[Quasi]] = {}
            for term in node.args:
                for key, coefficient in self.linear(term).items():
                    parts.setdefault(key, []).append(coefficient)
            return {key: quasi.total(each, self.budget) for key, each in parts.items()}
        terms = [each for each in node.args if each.mentions("a")]
        if node.op not in ("neg", "*") or terms[1:]:
            raise NumberError("it is not linear in a fixed number of terms of the sequence")
        factors = [self.value(each) for each in node.args if each is not terms[0]] or [constant(-1)]
        inner = self.linear(terms[0])
        return {key: quasi.product([x, *factors], self.budget) for key, x in inner.items()}

    def _index(self, node: Node) -> Index:
        """A recurrence may have thousands of terms, so the usual n - k is taken as it stands."""
        match node:
            case Node("+", (Node(name, ()), Node("neg", (Node(k, ()),)))) if k.isdigit():
                if self.values.get(name) is quasi.IDENTITY:
                    check_size("index", int(k))
                    return 1, -int(k)
        return quasi.affine(self.value(node), "index")

    def number(self, node: Node, role: str) -> Number:
        if not (found := self.value(node)).is_constant:
            raise NumberError(f"{role} must not depend on n")
        return found.at(0)

    def whole(self, node: Node, role: str) -> int:
        if (found := rational(self.number(node, role))).denominator > 1:
            raise NumberError(f"{role} must be a whole number")
        return int(found)

    def value(self, node: Node) -> Quasi:
        op, args, budget = node.op, node.args, self.budget
        budget.spend(20)
        if op.isdigit():
            return constant(int(op))
        if not args and op in self.values:
            return self.values[op]
        if op in self.definitions:
            return self._defined(node)
        if op == "i":
            return constant(IMAGINARY_UNIT)
        if not args:
            raise NumberError(f"cannot read the formula: it does not say what {op} is")
        if op in RELATIONS:
            signs = quasi.sign(quasi.difference(*self._pair(args), budget), budget)
            return pointwise(lambda sign: int(_TESTS[op](sign, 0)), [signs])
        match op:
            case "+":
                return quasi.total([*map(self.value, args)], budget)
            case "*" | "chain":
                return quasi.product([*map(self.value, args)], budget)
            case "neg":
                return quasi.scaled(-1, self.value(args[0]), budget)
            case "inv":
                return self._raised(self.value(args[0]), -1)
            case "^":
                return self._power(*self._pair(args))
            case "[":
                return self._bracketed(args)
            case "sum":
                return self._sum(*args)
            case "among":
                return self.value(Node("or", tuple(Node("=", (args[0], x)) for x in args[1:])))
            case "or":
                return pointwise(lambda *each: int(any(each)), [*map(self.value, args)])
            case "not":
                return pointwise(lambda holds: int(not holds), [self.value(args[0])])
            case "floor" | "ceiling" | "round" | "mod" | "gcd":
                return self._rounded(op, *args)
            case "sign" | "abs" | "min" | "max":
                return self._ordered(op, *args)
            case "binomial":
                return self._binomial(*self._pair(args))
            case "sqrt":
                return constant(numbers.square_root(self.number(args[0], "a square root"), budget))
            case "sin" | "cos" | "exp":
                return self._circular(op, self._over_pi(args[0]))
            case "chebyshevu":
                return self._chebyshev(*args)
        raise NumberError(f"this use of {op} is not a quasi-polynomial in n")

    def _pair(self, args: tuple[Node, ...]) -> tuple[Quasi, Quasi]:
        return self.value(args[0]), self.value(args[1])

    def _defined(self, node: Node) -> Quasi:
        """A definition is out of sight in its own body, so none can be circular."""
        head, body = self.definitions[node.op]
        inner = replace(
            self, definitions={k: x for k, x in self.definitions.items() if k != node.op}
        )
        for parameter, argument in zip(head.args, node.args, strict=True):
            inner = inner.binding(parameter.op, self.value(argument))
        return inner.value(body)

    def _raised(self, base: Quasi, power: int) -> Quasi:
        if power < 0 and base.degree:
            raise NumberError("only numbers may divide, and not a polynomial in n")
        check_size("power", abs(power))
        degree = base.degree * power
        return pointwise(lambda x: numbers.raised(x, power, self.budget), [base], degree)

    def _power(self, base: Quasi, power: Quasi) -> Quasi:
        exponent = rational(power.at(0)) if power.is_constant else None
        if exponent is not None and exponent.denominator == 1:
            return self._raised(base, int(exponent))
        if base.is_constant:
            if not (number := base.at(0)):
                return pointwise(_zero_to_the, [quasi.sign(power, self.budget)])
            if (angle := numbers.angle_of(number)) is not None:
                return quasi.root_of_unity(quasi.scaled(angle, power, self.budget), self.budget)
            if exponent is not None and exponent.denominator == 2:
                return self._raised(
                    constant(numbers.square_root(number, self.budget)), exponent.numerator
                )
        raise NumberError("only 0 and roots of unity, such as -1 and i, may have such a power")

    def _bracketed(self, items: tuple[Node, ...]) -> Quasi:
        if len(items) == 1 and items[0].op in ("chain", "among"):  # Iverson's bracket.
            return self.value(items[0])
        if len(items) == 1:
            raise NumberError("square brackets may mean floor; write floor(...) or round brackets")
        if len(items) != self.choices:
            raise NumberError(f"a list of {len(items)} needs an index with as many values")
        return self.value(items[self.chosen])

    def _sum(self, variable: Node, low: Node, high: Node, summand: Node) -> Quasi:
        first, last = self.whole(low, "the lower bound of a Sum"), self.value(high)
        if last.is_constant:
            steps = range(first, self.whole(high, "the upper bound of a Sum") + 1)
            parts = [self.binding(variable.op, constant(k)).value(summand) for k in steps]
            return quasi.total([constant(0), *parts], self.budget)
        fixed = {name: x for name, x in self.values.items() if x.is_constant}
        if first < 0 or (summand.names - {variable.op}) & (self.values.keys() - fixed):
            raise NumberError("a Sum up to n must start from 0 or more, and have no n in its terms")
        inner = Scope(self.budget, fixed | {variable.op: quasi.IDENTITY})
        return quasi.summed(inner.value(summand), first, last, self.budget)

    def _rounded(self, op: str, argument: Node, second: Node | None = None) -> Quasi:
        budget = self.budget
        if second and op == "gcd" and not self.value(second).is_constant:
            argument, second = second, argument
        f = self.value(argument)
        if second:
            if (modulus := self.whole(second, "a modulus")) < 1:
                raise NumberError("a modulus must be positive")
            part = quasi.fractional_part(quasi.scaled(Fraction(1, modulus), f, budget), budget)
            rest = quasi.scaled(modulus, part, budget)
            return rest if op == "mod" else pointwise(lambda x: _gcd(x, modulus), [rest])
        if op == "ceiling":
            return quasi.scaled(-1, quasi.floor(quasi.scaled(-1, f, budget), budget), budget)
        return quasi.floor(
            quasi.total([f, constant(_HALF if op == "round" else 0)], budget), budget
        )

    def _ordered(self, op: str, argument: Node, second: Node | None = None) -> Quasi:
        f = self.value(argument)
        g = self.value(second) if second else quasi.scaled(-1, f, self.budget)
        signs = quasi.sign(quasi.difference(f, g, self.budget), self.budget)
        if op == "sign":
            return signs
        better = -1 if op == "min" else 1
        degree = max(f.degree, g.degree)
        return pointwise(lambda sign, x, y: x if sign == better else y, [signs, f, g], degree)

    def _binomial(self, top: Quasi, bottom: Quasi) -> Quasi:
        """Either the lower index is fixed, or its difference from the upper one is."""
        rest = quasi.difference(top, bottom, self.budget)
        stride, count = quasi.affine(bottom if bottom.is_constant else rest, "binomial's index")
        if stride:
            raise NumberError("this binomial is not a polynomial in n")

        def at(sign: int, x: Number) -> int:
            if sign < 0 or rational(x).denominator > 1:
                raise Undefined("a binomial of a negative number or a fraction has no agreed value")
            self.budget.spend((1 + count // 20) ** 2 * numbers.weight(x) ** 2)
            return math.comb(int(rational(x)), count) if count >= 0 else 0

        whole = quasi.fractional_part(top, self.budget)  # Its period shows every fraction.
        parts = [quasi.sign(top, self.budget), top, whole]
        return pointwise(lambda sign, x, _: at(sign, x), parts, top.degree * max(0, count))

    def _over_pi(self, node: Node) -> Quasi:
        if _power_of_pi(node) != 1:
            raise NumberError("sin, cos and exp must be of a rational multiple of Pi or i*Pi")
        return self.binding("Pi", constant(1)).value(node)

    def _circular(self, op: str, half_turns: Quasi) -> Quasi:
        """By Euler's formula."""
        budget = self.budget

        def root(factor: Number) -> Quasi:
            return quasi.root_of_unity(quasi.scaled(factor, half_turns, budget), budget)

        if op == "exp":
            return root(IMAGINARY_UNIT * -_HALF)
        if op == "cos":
            return quasi.scaled(_HALF, quasi.total([root(_HALF), root(-_HALF)], budget), budget)
        twice = quasi.difference(root(_HALF), root(-_HALF), budget)
        return quasi.scaled(IMAGINARY_UNIT * -_HALF, twice, budget)

    def _chebyshev(self, index: Node, argument: Node) -> Quasi:
        """U(n, cos t) = sin((n + 1)t) / sin t."""
        angles: dict[Number, Fraction] = {_HALF: Fraction(1, 3), 0: _HALF, -_HALF: Fraction(2, 3)}
        if not (angle := angles.get(self.number(argument, "ChebyshevU's second argument"))):
            raise NumberError("ChebyshevU is decided only at 1/2, 0 and -1/2")
        turns = quasi.scaled(angle, self.value(Node("+", (index, Node("1")))), self.budget)
        below = self._raised(self._circular("sin", constant(angle)), -1)
        return quasi.product([self._circular("sin", turns), below], self.budget)


def _zero_to_the(sign: int) -> int:
    if sign < 0:
        raise Undefined("the formula has a negative power of 0")
    return int(not sign)


def _gcd(x: Number, modulus: int) -> int:
    if rational(x).denominator > 1:
        raise Undefined("the formula has the gcd of a fraction")
    return math.gcd(int(rational(x)), modulus)


def _power_of_pi(node: Node) -> float:
    """The k such that the expression is Pi^k times one without Pi, or else NaN."""
    powers = [*map(_power_of_pi, node.args)]
    if not any(powers) or node.op in ("sin", "cos", "exp"):
        return node.op == "Pi"
    if node.op in ("+", "neg") and len(set(powers)) == 1:
        return powers[0]
    return {"*": sum(powers), "inv": -powers[0]}.get(node.op, math.nan)
