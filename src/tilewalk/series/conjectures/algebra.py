"""Read an expression in x or n, and in terms such as a(n-1), as one fraction of polynomials."""

import re
from collections import Counter
from math import gcd

from tilewalk.core.errors import LimitError, NumberError
from tilewalk.output.text import printable

# Each coefficient, by the power of the variable, and by k if the term is a multiple of a(n + k).
Polynomial = Counter[tuple[int, int | None]]
Ratio = tuple[Polynomial, Polynomial]

MOST_DEGREE = 10_000
_MOST_BITS, _MOST_PRODUCTS, _DEEPEST = 3400, 3_000_000, 50
_TOKEN = re.compile(r"a\(n(?:[-+][0-9]+)?\)|[0-9]+|[A-Za-z]\w*|\*\*|\S")
_ONE = (0, None)


def too_large() -> LimitError:
    return LimitError(
        f"the claim is too large: its degree may be up to {MOST_DEGREE:,}, and its numbers may "
        f"have 1,000 digits, and working it out may take {_MOST_PRODUCTS:,} products"
    )


def ratio_of(text: str, variable: str) -> Ratio:
    """Raises NumberError if the text is no such expression.

    >>> [sorted(each.items()) for each in ratio_of("2x(1 + x)/3", "x")]
    [[((1, None), 2), ((2, None), 2)], [((0, None), 3)]]
    """
    reader = _Reader(text, variable)
    found = reader.sum(0)
    reader.expect("")
    return found


class _Reader:
    def __init__(self, text: str, variable: str) -> None:
        tight = re.sub(r"a\s*\(\s*n\s*(?:([-+])\s*([0-9]+)\s*)?\)", r"a(n\1\2)", text)
        self._tokens = ["", *reversed(_TOKEN.findall(tight))]  # The next one is the last.
        self._variable, self._products = variable, 0

    def _take(self, *options: str) -> str:
        return self._tokens.pop() if self._tokens[-1] in options else ""

    def expect(self, token: str) -> None:
        if self._tokens[-1] != token:
            raise self._unexpected()
        self._tokens.pop()

    def _unexpected(self) -> NumberError:
        if not self._tokens[-1]:
            return NumberError("the formula ends too soon")
        rest = printable(" ".join(self._tokens[:-9:-1]).strip()[:40])
        terms = ", terms such as a(n-1)" * (self._variable == "n")
        return NumberError(
            f"cannot read the formula at '{rest}'; it may have whole numbers, {self._variable}"
            f"{terms}, brackets, + - * / and whole powers"
        )

    def sum(self, depth: int) -> Ratio:
        if depth > _DEEPEST:
            raise too_large()
        top, bottom = Polynomial(), Polynomial({_ONE: 1})
        sign = self._take("+", "-") or "+"
        while sign:
            above, below = self._product(depth)
            if below != bottom:
                top, above = self._times(top, below), self._times(above, bottom)
                bottom = self._times(bottom, below)
            (top.update if sign == "+" else top.subtract)(above)
            if len(bottom) == 1 and (common := gcd(*bottom.values())) > 1:
                common = gcd(common, *top.values())
                top, bottom = (
                    Polynomial({k: x // common for k, x in p.items()}) for p in (top, bottom)
                )
            sign = self._take("+", "-")
        return Polynomial({key: x for key, x in top.items() if x}), bottom

    def _product(self, depth: int) -> Ratio:
        (top, bottom), sign = self._power(depth), ""
        while (token := self._tokens[-1]) in ("*", "/", "(") or token[:1].isalpha():
            if sign == "/" and token not in ("*", "/"):
                raise NumberError(
                    "a product with no * follows a /, so it is not clear what divides; add brackets"
                )
            sign = self._take("*", "/")
            above, below = self._power(depth)[:: -1 if sign == "/" else 1]
            top, bottom = self._times(top, above), self._times(bottom, below)
            if not bottom:
                raise NumberError("the formula divides by 0")
        return top, bottom

    def _power(self, depth: int) -> Ratio:
        top, bottom = self._factor(depth)
        if not self._take("^", "**"):
            return top, bottom
        bracket, sign = self._take("("), self._take("-")
        if not re.fullmatch("[0-9]+", self._tokens[-1]):
            raise self._unexpected()
        if (power := self._number()) > MOST_DEGREE:
            raise too_large()
        if bracket:
            self.expect(")")
        if sign and not top:
            raise NumberError("the formula divides by 0")
        top, bottom = self._raised(top, power), self._raised(bottom, power)
        return (bottom, top) if sign else (top, bottom)

    def _number(self) -> int:
        if len(self._tokens[-1]) > 1000:
            raise too_large()
        return int(self._tokens.pop())

    def _factor(self, depth: int) -> Ratio:
        token, one = self._tokens[-1], Polynomial({_ONE: 1})
        if self._take("("):
            inner = self.sum(depth + 1)
            self.expect(")")
            return inner
        if re.fullmatch("[0-9]+", token):
            return +Polynomial({_ONE: self._number()}), one
        if self._take(self._variable):
            return Polynomial({(1, None): 1}), one
        if token.startswith("a(") and self._variable == "n":
            if len(token) > 12 or abs(shift := int(self._tokens.pop()[3:-1] or 0)) > MOST_DEGREE:
                raise too_large()
            return Polynomial({(0, shift): 1}), one
        raise self._unexpected()

    def _raised(self, base: Polynomial, power: int) -> Polynomial:
        if power < 2:
            return Polynomial(base if power else {_ONE: 1})
        half = self._raised(base, power // 2)
        square = self._times(half, half)
        return self._times(square, base) if power % 2 else square

    def _times(self, one: Polynomial, other: Polynomial) -> Polynomial:
        self._products += len(one) * len(other)
        if self._products > _MOST_PRODUCTS:
            raise too_large()
        found = Polynomial()
        for (power, shift), x in one.items():
            for (more, other_shift), y in other.items():
                if None not in (shift, other_shift):
                    raise NumberError(
                        "two terms of the sequence are multiplied, so it is not linear"
                    )
                found[power + more, other_shift if shift is None else shift] += x * y
        if any(key[0] > MOST_DEGREE or x.bit_length() > _MOST_BITS for key, x in found.items()):
            raise too_large()
        return Polynomial({key: x for key, x in found.items() if x})
