"""Exact arithmetic in the cyclotomic fields, which hold i, sqrt(3) and cos(2*Pi/5).

A number is a rational combination of roots of unity. The root exp(2*Pi*i*t) is known by its
*angle* t, in turns. For each prime p, the p roots that are 1/p of a turn apart sum to 0. Leaving
one of each such set out gives a basis, as Zumbroich's does, so equal numbers have equal terms.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from math import gcd, isqrt, lcm

from tilewalk.core.errors import NumberError
from tilewalk.series.conjectures.limits import MOST_ROOT_ORDER, Budget, too_large

Rational = int | Fraction
Term = tuple[Fraction, Rational]  # An angle, and the coefficient of its root.

_PRIMES = [p for p in range(2, MOST_ROOT_ORDER) if all(p % d for d in range(2, isqrt(p) + 1))]


class Undefined(NumberError):
    """An expression has no value, or no agreed value, at some n."""


@dataclass(frozen=True)
class Irrational:
    terms: frozenset[Term]

    def __add__(self, other: Number) -> Number:
        return _collected([*self.terms, *_terms(other)])

    def __mul__(self, other: Number) -> Number:
        return _collected((s + t, x * y) for s, x in self.terms for t, y in _terms(other))

    def __radd__(self, other: Rational) -> Number:
        return self + other

    def __rmul__(self, other: Rational) -> Number:
        return self * other

    def __neg__(self) -> Number:
        return self * -1

    @property
    def order(self) -> int:
        """Of the roots of unity that it is made of."""
        return lcm(*[angle.denominator for angle, _ in self.terms])


Number = Rational | Irrational


def _terms(number: Number) -> Iterable[Term]:
    return number.terms if isinstance(number, Irrational) else [(Fraction(0), number)]


def _collected(terms: Iterable[Term]) -> Number:
    totals: dict[Fraction, Rational] = {}
    for angle, coefficient in terms:
        for basic, sign in _in_basis(angle % 1):
            totals[basic] = totals.get(basic, 0) + sign * coefficient
    if not any(angle and total for angle, total in totals.items()):
        return totals.get(Fraction(0), 0)
    found = Irrational(frozenset(term for term in totals.items() if term[1]))
    _check_order(found.order)
    return found


def _check_order(order: int) -> None:
    if order > MOST_ROOT_ORDER:
        raise too_large(f"its roots of unity may have an order of at most {MOST_ROOT_ORDER}")


@cache
def _in_basis(angle: Fraction) -> list[tuple[Fraction, int]]:
    """A root is in the basis if each p-part of its angle, by partial fractions, is < 1 - 1/p."""
    _check_order(order := angle.denominator)
    for p in _PRIMES:
        power = gcd(order, p ** order.bit_length())
        if angle.numerator * pow(order // power, -1, power) % power * p >= (p - 1) * power:
            others = [(angle - Fraction(k, p)) % 1 for k in range(1, p)]
            return [(basic, -sign) for other in others for basic, sign in _in_basis(other)]
    return [(angle, 1)]


def root_of_unity(angle: Rational) -> Number:
    """
    >>> root_of_unity(Fraction(1, 3)) + root_of_unity(Fraction(2, 3))
    -1
    """
    return _collected([(Fraction(angle), 1)])


IMAGINARY_UNIT = root_of_unity(Fraction(1, 4))


@lru_cache(256)
def angle_of(number: Number) -> Fraction | None:
    """The principal angle, above -1/2 and up to 1/2, if the number is a root of unity."""
    order = number.order if isinstance(number, Irrational) else 1
    for k in range(order):
        root, angle = root_of_unity(Fraction(k, order)), Fraction(k, order)
        if number in (root, -root):
            angle = angle if number == root else angle + Fraction(1, 2)
            return angle - 1 if angle > Fraction(1, 2) else angle
    return None


def rational(number: Number) -> Rational:
    if isinstance(number, Irrational):
        raise Undefined("an irrational number stands where only a rational one can be decided")
    return number


def square_root(number: Number, budget: Budget) -> Number:
    """
    >>> square_root(12, Budget()) * square_root(Fraction(1, 3), Budget())
    Fraction(2, 1)
    """
    if isinstance(number, Irrational):
        raise NumberError("the square root of an irrational number is not decided")
    left = abs(number.numerator) * number.denominator
    root = Fraction(1, number.denominator) * (IMAGINARY_UNIT if number < 0 else 1)
    budget.spend(len(_PRIMES) * weight(left))
    for p in _PRIMES if left else ():
        while left % (p * p) == 0:
            left, root = left // (p * p), times(root, p, budget)
        if left % p == 0:
            left, root = left // p, times(root, _root_of_prime(p), budget)
    if isqrt(left) ** 2 != left:
        _check_order(left)
    return times(root, isqrt(left), budget)


@cache
def _root_of_prime(p: int) -> Number:
    """That of an odd prime is a quadratic Gauss sum, or that over i."""
    if p == 2:
        return root_of_unity(Fraction(1, 8)) + root_of_unity(Fraction(-1, 8))
    gauss = _collected((Fraction(k * k, p), 1) for k in range(p))
    return gauss * -IMAGINARY_UNIT if p % 4 == 3 else gauss


def weight(number: Number) -> int:
    """An operation on two numbers costs about the product of their weights."""
    if isinstance(number, int):
        return 1 + (number.bit_length() >> 9)
    if isinstance(number, Irrational):
        return 5 * sum([weight(coefficient) for _, coefficient in number.terms])
    return 2 + (number.numerator.bit_length() + number.denominator.bit_length() >> 8)


def plus(x: Number, y: Number, budget: Budget) -> Number:
    budget.spend(weight(x) * weight(y))
    return x + y


def times(x: Number, y: Number, budget: Budget) -> Number:
    budget.spend(weight(x) * weight(y))
    return x * y


def raised(base: Number, power: int, budget: Budget) -> Number:
    if power < 0:
        return raised(inverse(base, budget), -power, budget)
    result: Number = 1
    for bit in f"{power:b}":
        result = times(result, result, budget)
        if bit == "1":
            result = times(result, base, budget)
    return result


def inverse(number: Number, budget: Budget) -> Number:
    """The product of a number's Galois conjugates, itself among them, is rational."""
    if not number:
        raise Undefined("the formula divides by 0")
    if not isinstance(number, Irrational):
        return number if number in (1, -1) else 1 / Fraction(number)
    units = [k for k in range(number.order) if gcd(k, number.order) == 1]
    budget.spend(len(units) * weight(number) * 4)
    others: Number = 1
    for conjugate in {_collected((k * t, x) for t, x in number.terms) for k in units} - {number}:
        others = times(others, conjugate, budget)
    return others * inverse(times(others, number, budget), budget)
