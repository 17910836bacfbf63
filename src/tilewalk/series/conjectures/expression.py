"""Parse an expression, or a chain of relations, into a tree. Nothing is ever run."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from tilewalk.core.errors import NumberError
from tilewalk.output.text import printable
from tilewalk.series.conjectures.limits import DEEPEST, check_digits, too_large

RELATIONS = ("=", "!=", "<", "<=", ">", ">=")
_TOKEN = re.compile(r"[0-9]+|[A-Za-z]+[0-9]*|\*\*|[<>=!]=|<>|\.\.|\S")
_SPELLINGS = {"**": "^", "==": "=", "<>": "!=", "%": "mod", "C": "binomial", "ceil": "ceiling"}
_SPELLINGS |= {"I": "i", "pi": "Pi", "signum": "sign", "sgn": "sign"}
_ARITIES = {
    **dict.fromkeys("a floor ceiling round abs sign sqrt exp sin cos sinh cosh".split(), 1),
    **dict.fromkeys("mod binomial gcd min max chebyshevu".split(), 2),
    "among": None,  # Whether its first argument equals one of the others.
}


class Node(NamedTuple):
    """A number or a name has no `args`. Otherwise `op` is a function's name, or an operator.

    + and * take any number of arguments, of which "neg" and "inv" mark those that are subtracted
    and those that divide. "[" is a list in square brackets. "chain" has relations such as a < b
    and b < c, which all hold. "sum" has its variable, its two bounds and its summand.
    """

    op: str
    args: tuple[Node, ...] = ()

    def walk(self) -> Iterator[Node]:
        left = [self]
        while left:
            yield (node := left.pop())
            left += node.args

    def mentions(self, op: str) -> bool:
        return any(node.op == op for node in self.walk())

    @property
    def is_name(self) -> bool:
        return not self.args and self.op.isalpha()

    @property
    def names(self) -> set[str]:
        return {node.op for node in self.walk() if node.is_name}


def unreadable(text: str, why: str = "") -> NumberError:
    """The quotation stops before any condition that was rewritten, as that is not the user's."""
    quoted = text.strip()[:40].partition("among(")[0].strip() or "a condition"
    return NumberError(f"cannot read the formula at '{printable(quoted)}'{why}")


def parsed(text: str, functions: Collection[str] = ()) -> Node:
    """`functions` are the names that the claim defines as such. Raises NumberError.

    >>> [node.op for node in parsed("2n(n - 1)/3").args]
    ['2', 'n', '+', 'inv']
    """
    check_digits(text)
    parser = _Parser(text, functions)
    tree = parser.chain()
    parser.expect("")
    return tree


class _Parser:
    """By recursive descent. What has two readings is refused."""

    def __init__(self, text: str, functions: Collection[str]) -> None:
        self._text, self._found = text, [*_TOKEN.finditer(text)]
        self._arities = _ARITIES | dict.fromkeys(functions, 1)
        self._tokens = [*[self._spelling(each[0]) for each in self._found], ""]
        self._at = self._depth = 0

    @staticmethod
    def _spelling(token: str) -> str:
        if token[1:] and token.lower() in (*_ARITIES, "ceil", "sum"):
            token = token.lower()
        return _SPELLINGS.get(token, token)

    @property
    def _next(self) -> str:
        return self._tokens[self._at]

    def _take(self, *options: str) -> str:
        if (token := self._tokens[self._at]) not in options:
            return ""
        self._at += 1
        return token

    def expect(self, token: str) -> None:
        if self._next != token:
            raise self._unexpected()
        self._at += 1

    def _unexpected(self, why: str = "") -> NumberError:
        if not self._next:
            return NumberError("the formula ends too soon")
        return unreadable(self._text[self._found[self._at].start() :], why)

    def chain(self) -> Node:
        self._depth += 1
        if self._depth > DEEPEST:
            raise too_large(f"its brackets may be at most {DEEPEST} deep")
        left, relations = self._remainder(), []
        while relation := self._take(*RELATIONS):
            right = self._sum_of(self._terms())
            if self._next == "mod":
                raise NumberError(
                    "this mod could be a congruence; for a remainder, put it in brackets"
                )
            relations.append(Node(relation, (left, right)))
            left = right
        self._depth -= 1
        return Node("chain", tuple(relations)) if relations else left

    def _remainder(self) -> Node:
        """Both `2n mod 3` and `n + 1 mod 3` are clear, and `1 + n mod 3` is not."""
        terms = self._terms()
        left = self._sum_of(terms)
        if self._next != "mod":
            return left
        self._at += 1
        modulus = self._factor()
        if terms[1:] and terms[-1].names or self._next not in ("", ")", "]", ",", *RELATIONS):
            raise NumberError("it is not clear what mod applies to; add brackets")
        return Node("mod", (left, modulus))

    @staticmethod
    def _sum_of(terms: list[Node]) -> Node:
        return Node("+", tuple(terms)) if terms[1:] else terms[0]

    def _terms(self) -> list[Node]:
        sign, terms = self._take("+", "-") or "+", []
        while sign:
            term = self._product()
            terms.append(term if sign == "+" else Node("neg", (term,)))
            sign = self._take("+", "-")
        return terms

    def _product(self) -> Node:
        factors, sign = [self._power()], ""
        while (token := self._next) in ("*", "/", "(", "[") or token[:1].isalpha():
            if token == "mod":
                break
            if sign == "/" and token not in ("*", "/"):
                raise NumberError(
                    "a product with no * follows a /, so it is not clear what divides; add brackets"
                )
            sign = self._take("*", "/")
            factor = self._power()
            factors.append(Node("inv", (factor,)) if sign == "/" else factor)
        return Node("*", tuple(factors)) if factors[1:] else factors[0]

    def _power(self) -> Node:
        base = self._factor()
        if not self._take("^"):
            return base
        is_negative = self._take("-")
        if self._take("{"):
            power = self.chain()
            self.expect("}")
        else:
            power = self._factor()
        return Node("^", (base, Node("neg", (power,)) if is_negative else power))

    def _factor(self) -> Node:
        if self._take("("):
            inner = self.chain()
            self.expect(")")
            return inner
        if self._take("["):
            return Node("[", self._arguments("]"))
        if self._take("sum"):
            return self._sum()
        token = self._next
        if not (token.isascii() and token.isalnum()):
            raise self._unexpected()
        if token not in self._arities:
            if token[0].isalpha() and token[1:] and token not in ("Pi", "VARIABLE"):
                raise self._unexpected()
            self._at += 1
            return Node(token)
        began, self._at = self._at, self._at + 1
        if bracket := self._take("(", "["):
            args = self._arguments(")" if bracket == "(" else "]")
            if self._arities[token] in (None, len(args)):
                return Node(token, args)
        self._at = began
        raise self._unexpected()

    def _arguments(self, closing: str) -> tuple[Node, ...]:
        args = [self.chain()]
        while self._take(","):
            args.append(self.chain())
        self.expect(closing)
        return tuple(args)

    def _sum(self) -> Node:
        """OEIS's Sum_{k=0..n} f(k). It is not agreed whether a later + g(k) is summed too."""
        self.expect("_")
        self.expect("{")
        variable = self._factor()
        self.expect("=")
        low = self.chain()
        self.expect("..")
        high = self.chain()
        self.expect("}")
        self._depth += 1
        summand = self._product()
        self._depth -= 1
        if self._next in ("+", "-"):
            raise self._unexpected("; it is not clear where the Sum ends, so add brackets")
        return Node("sum", (variable, low, high, summand))
