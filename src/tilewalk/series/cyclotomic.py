"""Polynomials whose roots are roots of unity, as every denominator here has.

Each 1 - x^p is the product of the cyclotomic polynomials of the divisors of p, and those are
irreducible. So the denominator is kept as a count of each, and lowest terms is a matter of trial
division. By Moebius inversion each is itself a ratio of binomials 1 - x^e, and multiplying or
dividing by a binomial is one pass over a list.
"""

from collections import Counter
from functools import cache
from itertools import accumulate
from math import isqrt
from operator import add, sub


@cache
def divisors(n: int) -> list[int]:
    return sorted({k for d in range(1, isqrt(n) + 1) if n % d == 0 for k in (d, n // d)})


@cache
def cyclotomic(order: int) -> dict[int, int]:
    """The cyclotomic polynomial of this order, as the power of each 1 - x^e in it."""
    powers = Counter({order: 1})
    for divisor in divisors(order)[:-1]:
        powers.subtract(cyclotomic(divisor))
    return {e: power for e, power in powers.items() if power}


def binomials_of(factors: Counter[int]) -> dict[int, int]:
    powers: Counter[int] = Counter()
    for order in factors.elements():
        powers.update(cyclotomic(order))
    return powers


def degree_of(factors: Counter[int]) -> int:
    return sum(e * power for e, power in binomials_of(factors).items())


def expanded(factors: Counter[int]) -> list[int]:
    return with_binomials([1] + [0] * degree_of(factors), binomials_of(factors))


def with_binomials(series: list[int], powers: dict[int, int], trim: bool = True) -> list[int]:
    """The series times each (1 - x^e)^power, to the same length, less its trailing zeros."""
    for e, power in sorted(powers.items(), key=lambda pair: -pair[1]):
        for _ in range(power):
            series[e:] = map(sub, series[e:], series[:])
        for _ in range(-power):
            if e * e < len(series):
                for rest in range(e):
                    series[rest::e] = accumulate(series[rest::e])
            else:
                for at in range(e, len(series), e):
                    series[at : at + e] = map(add, series[at : at + e], series[at - e : at])
    while trim and not series[-1]:
        series.pop()
    return series


def divides(order: int, polynomial: list[int]) -> bool:
    """Whether the polynomial is 0 at a primitive root of unity of this order.

    Modulo x^order - 1, multiply by 1 - x^(order/q) for each prime q of the order. That makes the
    product 0 at every root that is not primitive, and at no other.
    """
    folded = [sum(polynomial[rest::order]) for rest in range(order)]
    for q in divisors(order):
        if len(divisors(q)) == 2:
            folded = list(map(sub, folded, folded[-(order // q) :] + folded[: -(order // q)]))
    return not any(folded)
