"""Random claims, true and subtly false, against evaluating them term by term.

Each expression is made twice: as text, and as a Python function that shares no code with tilewalk.
"""

import cmath
import math
import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import accumulate

import oracles
import pytest

from tilewalk import LimitError, Net, TilewalkError, coordination, judge_claim
from tilewalk.series.conjectures.closed import Scope
from tilewalk.series.conjectures.expression import parsed
from tilewalk.series.conjectures.limits import Budget
from tilewalk.series.conjectures.numbers import Irrational
from tilewalk.series.conjectures.quasi import IDENTITY

FAR = 1500  # Terms. No claim here has a period above 120, or a late term past 300.
NETS = ["sql", "kgm", "fes", "hca", "fxt", "dia", "srs", "lon"]


def polynomial(rng, degree=None):
    ks = [rng.randint(-5, 5) for _ in range(degree or rng.randint(1, 3))] + [rng.choice([-1, 1, 2])]
    text = "".join(f"{k:+}{rng.choice(['*', ''])}n^{power}" for power, k in enumerate(ks))
    return f"({text})", lambda n: sum(k * n**power for power, k in enumerate(ks))


def whole(rng, depth):
    """An expression whose values are whole numbers."""
    if not depth:
        return polynomial(rng)
    (s, f), (t, g) = whole(rng, depth - 1), whole(rng, rng.randrange(depth))
    m, half = rng.choice([2, 3, 4, 5, 6, 8]), Fraction(1, 2)
    return rng.choice(
        [
            (f"floor({s}/{m})", lambda n: f(n) // m),
            (f"ceiling({s}/{m})", lambda n: math.ceil(Fraction(f(n), m))),
            (f"round({s}/{m})", lambda n: math.floor(Fraction(f(n), m) + half)),
            (f"({s} mod {m})", lambda n: f(n) % m),
            (f"gcd({s}, {m})", lambda n: math.gcd(f(n), m)),
            (f"((-1)^{s})", lambda n: 1 - 2 * (f(n) % 2)),
            (f"(0^abs({s}))", lambda n: int(not f(n))),
            (f"(i^{s} + (-i)^{s})", lambda n: [2, 0, -2, 0][f(n) % 4]),
            (f"(2*cos(Pi*{s}/3))", lambda n: [2, 1, -1, -2, -1, 1][f(n) % 6]),
            (f"binomial(abs({s}), 2)", lambda n: math.comb(abs(f(n)), 2)),
            (f"({s} + {t})", lambda n: f(n) + g(n)),
            (f"({s}*{t})", lambda n: f(n) * g(n)),
            (f"max({s}, {t})", lambda n: max(f(n), g(n))),
            (f"[{s} < {t}]", lambda n: int(f(n) < g(n))),
        ]
    )


def value_of(text):
    return Scope(Budget(), {"n": IDENTITY}).value(parsed(text))


@pytest.mark.parametrize("seed", range(2))
def test_an_expression_has_its_values_and_keeps_its_bounds(seed):
    rng, periods = random.Random(seed), set()
    for _ in range(250):
        text, f = whole(rng, rng.randint(1, 3))
        if rng.random() < 0.2:
            low, top, g = rng.randrange(3), rng.randint(-3, 3), cache(f)
            text = f"Sum_{{k={low}..n{top:+}}} {text.replace('n^', 'k^')}"
            sums = [0, *accumulate(map(g, range(low, 700)))]
            f = lambda n, sums=sums, first=low - top: sums[max(0, n - first + 1)]  # noqa: E731
        try:
            found = value_of(text)
            assert [found.at(n) for n in range(12)] == [f(n) for n in range(12)], text
        except LimitError:
            continue
        periods.add(found.period)
        for first in range(found.start, found.start + min(found.period, 24)):
            if "Sum" not in text or first + found.period * (found.degree + 4) < 690:
                values = [f(first + k * found.period) for k in range(found.degree + 4)]
                for _ in range(found.degree + 1):
                    values = [y - x for x, y in zip(values, values[1:], strict=False)]
                assert not any(values), text
    assert len(periods) > 10


def test_roots_of_unity_and_square_roots_are_the_complex_numbers():
    rng, irrational = random.Random(1), 0
    for _ in range(150):
        order, k = rng.choice([5, 8, 9, 12, 7, 10]), rng.randint(-9, 9)
        square = rng.choice([-3, -1, 2, 3, 5, Fraction(8, 3), -7])
        text = f"(sqrt({square}) + exp(2*i*Pi*({k})/{order}))^2/(3 + sin(2*Pi/{order}))"
        top = (cmath.sqrt(square) + cmath.exp(2j * math.pi * k / order)) ** 2
        try:
            found = value_of(text).at(0)
        except LimitError:
            continue
        irrational += isinstance(found, Irrational)
        terms = found.terms if isinstance(found, Irrational) else [(0, found)]
        total = sum(x * cmath.exp(2j * math.pi * angle) for angle, x in terms)
        assert total == pytest.approx(top / (3 + math.sin(2 * math.pi / order))), text
    assert irrational > 50


@cache
def sequence(name, is_summed):
    """The law, its far terms, and its period. A plain search confirms the first of them."""
    net = Net.named(name)
    law = coordination(net)
    a = law.terms(FAR + 50)
    assert a[:16] == oracles.rings(net.edges, net.vertex, 16)
    return law, [*accumulate(a)] if is_summed else a, law.formula().period


def cubic_on_class(a, period, rest):
    """By Lagrange's formula, as a polynomial's text and a function."""
    points = [(n, a[n]) for n in range(10 * period + rest, 14 * period, period)]
    parts = [
        (
            Fraction(y, math.prod(x - z for z, _ in points if z != x)),
            [z for z, _ in points if z != x],
        )
        for x, y in points
    ]
    scale = math.lcm(*[k.denominator for k, _ in parts])
    parts = [(int(k * scale), zs) for k, zs in parts]
    text = " + ".join(f"({k})" + "".join(f"*(n - {z})" for z in zs) for k, zs in parts)
    return (
        f"({text})/{scale}",
        lambda n: sum(k * (n - x) * (n - y) * (n - z) for k, (x, y, z) in parts) // scale,
    )


def indicator(rng, rest, period):
    ahead = f"(n + {period - rest})"
    return rng.choice(
        [
            f"[n == {rest} (mod {period})]",
            f"0^({ahead} mod {period})",
            f"(floor({ahead}/{period}) - floor(({ahead} - 1)/{period}))",
            f"(1 + floor({ahead}/{period}) - ceiling({ahead}/{period}))",
            f"(Sum_{{j=1..{period}}} exp(2*Pi*i*j*{ahead}/{period}))/{period}",
        ]
    )


def slip(rng):
    """A term that is always 0, or nearly always."""
    (s, f), m, k = polynomial(rng), rng.choice([2, 3, 4, 8]), rng.randrange(1, 120)
    r, off = rng.randrange(m), rng.randrange(2)
    ceiling = f"(ceiling({s}/{m}) - floor(({s} + {m - 1 - off})/{m}))"
    rounded = f"(round(n/{m}) - floor((2n + {m - off})/{2 * m}))"
    signs = f"((-1)^(n(n-1)/2) - (-1)^floor((n + {off})/2))"
    late_signs = f"(i^(2n) - (-1)^(n + {off}*floor(n/60)))"
    return rng.choice(
        [
            ("0", lambda n: 0),
            (f"({s} - {m}*floor({s}/{m}) - ({s} mod {m}))", lambda n: 0),
            (ceiling, lambda n: -(-f(n) // m) - (f(n) + m - 1 - off) // m),
            (rounded, lambda n: (2 * n + m) // (2 * m) - (2 * n + m - off) // (2 * m)),
            (signs, lambda n: (-1) ** (n * (n - 1) // 2) - (-1) ** ((n + off) // 2)),
            (late_signs, lambda n: (-1) ** n - (-1) ** (n + off * (n // 60))),
            (f"0^abs(n - {k})", lambda n: int(n == k)),
            (f"max(0, n - {k + 150})", lambda n: max(0, n - k - 150)),
            (f"floor((n mod 60)/{59 + off})", lambda n: n % 60 // (59 + off)),
            (f"[n^2 mod {m} = {r}]", lambda n: int(n * n % m == r)),
        ]
    )


def random_claim(rng, a, period):
    """Its text, the indexes of a for which it is claimed, and the value that it gives at each."""
    texts, forms = zip(*[cubic_on_class(a, period, rest) for rest in range(period)], strict=True)
    (extra, g), start, rest = slip(rng), rng.randrange(3, 9), rng.randrange(period)
    joined = " + ".join(f"{indicator(rng, r, period)}*{text}" for r, text in enumerate(texts))
    stated = ", ".join(f"a({n}) = {a[n]}" for n in range(start))
    cases = [f"if n == {r} (mod {period}), a(n) = {x} + {extra}" for r, x in enumerate(texts)]
    first, own = period * (start - 3) + rest, f"{texts[rest]} + {extra}"
    back = rng.randint(1, 3)
    earlier = joined.replace("(n ", f"(n - {back} ").replace("[n ==", f"[(n - {back}) mod P =")
    earlier = earlier.replace(f" (mod {period})]", "]").replace("mod P", f"mod {period}")

    def closed(n):
        return forms[n % period](n) + g(n)

    def recurrent(n):
        return a[n - back] + closed(n) - forms[(n - back) % period](n - back)

    every, in_class = range(start, FAR), range(first, FAR, period)
    return rng.choice(
        [
            (f"a(n) = {joined} + {extra} for n >= {start}", every, closed),
            (f"a(n) = {joined} + {extra}, except for {stated}", every, closed),
            (f"For n >= {start}: {'; '.join(cases)}.", every, closed),
            (f"a(n) = {own} if n mod {period} = {rest} and n >= {first}", in_class, closed),
            (f"a({period}m+{rest}) = {own} (m >= {start - 3})", in_class, closed),
            (
                f"a(n) = a(n-{back}) + {joined} - ({earlier}) + {extra}, n>={start}",
                every,
                recurrent,
            ),
        ]
    )


@pytest.mark.sampled(10)
@pytest.mark.parametrize("seed", range(20))
def test_a_verdict_is_that_of_trying_every_term(seed):
    rng, outcomes = random.Random(seed), Counter()
    for _ in range(250):
        is_summed = rng.random() < 0.3
        law, a, period = sequence(rng.choice(NETS), is_summed)
        text, indexes, claimed = random_claim(rng, a, period)
        wrong = [n for n in indexes if claimed(n) != a[n]]
        try:
            found = judge_claim(law, text, partial_sums=is_summed)
        except LimitError:
            outcomes["refused"] += 1
            continue
        assert (found.holds, found.first_failure) == (not wrong, min(wrong, default=None)), text
        if wrong:
            holds_from = wrong[-1] + indexes.step if wrong[-1] < FAR // 2 else None
            assert found.holds_from == holds_from, text
        outcomes["true" if not wrong else "late" if wrong[0] > 40 else "early"] += 1
    assert min(outcomes[key] for key in ("true", "late", "early")) > 20 > outcomes["refused"]


def test_any_jumble_of_words_gets_a_verdict_or_a_refusal():
    words = """a(n) a(n-1) a(2m+k) a(0) = = = == < > n n m k 0 1 2 + - * / ^ ( ) [ ] { } , , ; . :
        for if and or odd even mod (mod_2) otherwise thereafter except where b(n) i Pi floor( sin(
        exp( binomial( Sum_{k=0..n} G.f.: E.g.f.: x signature_(1) a(n)_=_4n n_>_0 0_<=_k_<_2
        n_=_2k+1 b(n)_=_n b_=_2 among(n) (n) (x)"""
    words = [word if "Sum" in word else word.replace("_", " ") for word in words.split()]
    rng, law, judged = random.Random(1), coordination(Net.named("kgm")), 0
    for _ in range(6000):
        text = " ".join(
            [rng.choice(["a(n) = n", "a(n) =", ""]), *rng.choices(words, k=rng.randint(1, 6))]
        )
        try:
            judged += judge_claim(law, text).holds is not None
        except TilewalkError:
            continue
    assert judged > 100
