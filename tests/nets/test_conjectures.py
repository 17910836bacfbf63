"""Verdicts on claimed formulas, against plain searches and SymPy."""

import random
from itertools import accumulate

import oracles
import pytest
import sympy
from cifs import CAGES_FILE
from helpers import json_lines, random_edges, tilewalk

from tilewalk import LimitError, Net, coordination, judge_claim
from tilewalk.core.errors import NumberError
from tilewalk.series.conjectures.expression import parsed
from tilewalk.series.conjectures.generating import ordinary
from tilewalk.series.conjectures.limits import Budget

CUBIC = coordination(Net.named("pcu"))  # After its first term, it is 4n^2 + 2.


def verdict(text, law=CUBIC):
    found = judge_claim(law, text)
    assert found.holds == (found.first_failure is None)
    return found.first_failure, found.holds_from


@pytest.mark.parametrize(
    ("text", "first_failure", "holds_from"),
    [
        ("G.f.: ((1+x)/(1-x))^3.", None, 0),
        ("%F A000000 G.f.: (1+x)(1+2x+x**2)/(1−x)^3. - _A. N. Author_, Jan 01 2020", None, 0),
        ("Empirical g.f.: x(1+x)^3 (1-x)^(-3)/x. (A remark.)", None, 0),
        (
            "Conjectures from _A. N. Author_, Jan 01 2020: (Start)\nG.f. = (1+x)^3/(1-x)^3.\n(End)",
            None,
            0,
        ),
        ("(1+x)^3/(1-x)^3 + x^150/2", 150, 151),
        ("G.f.: (1+x)^3/(1-x)^3 + x^5000/(1-2x)", 5000, None),
        ("G.f.: (1 + 3x + 3x^2 + 2x^3)/(1-x)^3", 3, None),
        ("G.f.: 0", 0, None),
        ("a(n) = 3a(n-1) - 3*a(n - 2) + a(n-3) for n>3.", None, 4),
        ("a(n) = 3a(n-1) - 3a(n-2) + a(n-3) for n ≥ 3", 3, 4),
        ("a(n) = 3a(n-1) - 3a(n-2) + a(n-3)", 3, 4),
        ("a(n+3) - 3a(n+2) + 3a(n+1) - a(n) = 0, n > 0", None, 1),
        ("a(0)=1, a(1)=6, a(2)=18, a(3)=38, a(n) = 3a(n-1) - 3a(n-2) + a(n-3).", None, 4),
        ("a(n) = 3a(n-1) - 3a(n-2) + a(n-3), with a(0)=1, a(1)=7 and a(3)=38.", 1, 4),
        ("a(0) = 1, a(2) = 18, a(n) = 4n^2 + 2 + (n-3)(n-5) for n odd", 1, None),
        ("a(2) = 18, a(n) = 4n^2 + 2", 0, 1),
        ("a(0) = 1, a(5) = 102, a(n) = 4n^2 + 2", None, 1),
        ("a(3) = 38, a(4) = 66, a(9) = 326, a(n) = 3a(n-1) - 3a(n-2) + a(n-3)", None, 4),
        ("a(9) = 326, a(n) = 3a(n-1) - 3a(n-2) + a(n-3)", 3, 4),
        ("G.f.: (1+x)^3/(1-x)^3 (conjectured). - _A. Smith-Jones_, Jan 01 2020 [Proved.]", None, 0),
        ("For n >= 2: a(n) = a(n-1) + 8n - 4.", None, 2),
        ("a(n) = (8n^2 + 4)/2", 0, 1),
        ("a(n) = 4n^2 + 2 for odd n", None, 1),
        ("a(n) = 4n^2 + 2 if n mod 3 = 0", 0, 3),
        ("a(n) = 4n^2 + 2 + (n-1)(n-2)(n-3)(n-4)(n-5)(n-6)(n-7)(n-8)(n-9) for n>0", 10, None),
        ("a(n) = 2a(n-1) - a(n-2) for n > 9000", 9001, None),
        (
            "Index entries for linear recurrences with constant coefficients, signature (3, -3,1).",
            None,
            4,
        ),
        ("signature (3, -3, 1), for n >= 3", 3, 4),
        ("signature (2,-1)", 2, None),
        ("G.f.: (1+x)^3/(1-x)^3 = 1 + 2x(3 + x²)/(1-x)³", None, 0),
        ("G.f.: (1+x)^3/(1-x)^3. This can also be written as (1+x)^3/(1-x)^3 + x^7", 7, 8),
        ("Based on the b-file, the g.f. appears to be [(1+z)/(1-z)]^3.", None, 0),
        ("Expansion of ((1+q)/(1-q))^3 in powers of q.", None, 0),
        ("E.g.f.: 2*exp(x)*(1 + 2*x + 2*x^2) - 1.", None, 0),
        ("E.g.f.: (2 + 4x + 4x^2)(cosh(x) + sinh(x)) - 1 + sin(x) - x + x^3/6", 5, None),
        ("E.g.f.: (2 + 4x + 4x^2)/e^(-x) - 1 + exp(-x/2)*cos(sqrt(3)*x/2) - 1 + x/2", 2, None),
        ("Theorem: a(n) = 4n^2 + 2 - 0^n for any n (see the link). [A. N. Author]", None, 0),
        ("Empirically, a(n) = 4n^2 + 2 except for a(0) = 1. - Ann Author, Jan 01 2020", None, 1),
        ("a(n) = 4n^2 + 2 for n >= 0, except for a(0) = 1 and a(2) = 19", 2, 1),
        ("a(n) = 4n^2 + 2 for n >= 0, a(0) = 1", 0, 1),
        ("a(n) = 4n^2 + 2 unless n = 0", None, 1),
        ("a(0) = 1, a(2) = 18; thereafter a(n) = 4n^2 + 2 + [n = 1]", None, 2),
        ("a(n) = 1 if n = 0, otherwise 4n^2 + 2", None, 0),
        ("a(n) = 1 if n = 0, 6 if n = 1, and 4n^2 + 2 + [n < 2] otherwise.", None, 0),
        ("If n is odd then a(n) = 4n^2 + 2 else a(n) = 4n^2 + 3", 0, None),
        ("If n is odd, a(n) = 4n^2 + 1 - (-1)^n, if n is even, a(n) = 4n^2 + 2 - 0^n", None, 0),
        ("For n > 0: if n == 0 (mod 3), a(n) = 4n^2 + 2; if 3 | n, a(n) = 4n^2 + 2.", None, 3),
        ("a(n) = 4n^2 + 2 for n odd, a(n) = 4n^2 + 2 for n even, n > 0", None, 1),
        ("a(n) = 4n^2 + 2 for even n, a(n) = 4n^2 + 2 for odd n > 2", 0, 1),
        ("a(n) = 4n^2 + 1 + (n^2 mod 6) for n == +-1 (mod 6)", None, 1),
        ("a(n) = 4n^2 + 1 + (n mod 4) if n mod 4 = 1 or 2", 2, None),
        ("a(n) = 4n^2 + 1 + gcd(n, 5) for n not divisible by 5", None, 1),
        ("a(n) = 36k^2 + 24k + 6 if n = 3k+1", None, 1),
        ("a(2m) = 16m^2 + 2, a(2m+1) = 16m^2 + 16m + 6 (_A. N. Author_).", 0, 1),
        ("a(2m) = 16m^2 + 2, a(2m+1) = 16m^2 + 16m + 6 for m > 0", None, 1),
        ("a(2m) = 16m^2 + 2 (m > 0)\na(2m+1) = 16m^2 + 16m + 6 + [m = 3]", 7, 8),
        ("a(2m) = 16m^2 + 2 + (m mod 2) for m > 0 and even", None, 4),
        ("a(3*m+k) = 36*m^2 + 24*k*m + [2, 6, 18], 0 <= k < 3", 0, 1),
        ("a(3*m+k) = 36*m^2 + 24*k*m + [6, 19] for k = 1..2", 2, None),
        ("a(3*m+k) = 36*m^2 + 24*k*m + one of 3 numbers depending on k, 0<=k<3", 0, 1),
        ("a(3*m+k) = 36*m^2 + 25*k*m + one of 2 numbers depending on k, 1<=k<3", 4, None),
        ("a(n) = 4n^2 + 2 + i^n + (-i)^n - 2cos(n*Pi/2) for n > 0, where i = sqrt(-1)", None, 1),
        ("a(n) = 4n^2 + 2 + ChebyshevU(n-1, -1/2) - 2sin(2Pi*n/3)/sqrt(3) - 0^n", None, 0),
        ("a(n) = 4n^2 + b(n) - b(n+1), where b(k) = -0^k - 2k", None, 0),
        ("a(n) = 2 + 4*Sum_{k=1..n} (2k - 1) for n > 0", None, 1),
        ("a(n) = Sum_{k=0..3} C(3,k)*binomial(n-k+2,2) for n > 0", None, 1),
        ("a(n) = 6 + 12*binomial(n-1,1) + 8*binomial(n-1,n-3), n >= 1", None, 1),
        ("Nearest integer to 4n^2 + 9/4", 0, 1),
        ("a(n) = 4n^2 + 2 + floor(n/9973) for n > 0", 9973, None),
        ("a(n) = 4n^2 + 2 + max(0, n - 700) + min(0, n - 1)", 701, None),
        ("a(n) = 4n^2 + 1 + sign(abs(n^2 - 900n))", 900, 901),
        ("a(n) = a(n-1) + 8n - 4 + 0^(n-1) for n > 0", None, 1),
        ("(2n^2 - 4n + 3)*a(n) = (2n^2 + 1)*a(n-1)", 1, 2),
        ("a(2n) = 4a(n) - 6 for n > 0", None, 2),
        ("a(n) = 12n - 6 for 0 < n < 3", None, 1),
        ("a(n) = 12n - 6 for 4 > n > 0", 3, None),
        ("a(0) = 1, a(1) = a(2) = 6", 2, None),
    ],
)
def test_statements_as_oeis_has_them(text, first_failure, holds_from):
    assert verdict(text) == (first_failure, holds_from)


@pytest.mark.parametrize(
    ("name", "text", "outcome"),
    [
        ("fes", "a(n) = 3n - 1 for n >= 2", (5, None)),
        ("fxt", "a(n) = a(n-1) + 2 if n mod 6 = 2", (20, None)),
        ("pcu", "(n-1)(n-2)(n-3)(n-4)(n-5)(n-6)(n-7)*a(n) = 0 for n > 0", (8, None)),
        ("sql", "E.g.f.: 1 + 4x*exp(x) + x^30", (30, 31)),
    ],
)
def test_a_claim_that_holds_for_a_while_is_tried_for_long_enough(name, text, outcome):
    assert verdict(text, coordination(Net.named(name))) == outcome


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("__import__('os').system('true')", "cannot read"),
        ("G.f.: (1+x", "ends too soon"),
        ("G.f.: (1+x)^2/(1-x)^2 (conjectured) - 1", "- 1' follows"),
        ("G.f.: (1+x)^2/(1-x)^2 (conjectured)*(1+x)", "follows"),
        ("G.f.: (1+x)^2/(1-x)^2. (End) + x", "follows"),
        ("a(n) = 4n. - A000012", "cites another entry, A000012"),
        ("a(n) = 4n. (Except for the first term, that is.)", "cannot read"),
        ("a(n) = 4n (rounded up).", "cannot read"),
        ("a(n) = 4n (see the link, but for large n).", "cannot read"),
        ("a(n) = 4n. Add one for the centre. - _A. N. Author_, Jan 01 2020", "cannot read"),
        ("a(n) = 4n. - _A. N. Author_, Jan 01 2020 [Should be 4n + 2.]", "cannot read"),
        ("The bisection has g.f. 1/(1-x)", "cannot read"),
        ("G.f.: B(x) + 1, where B(x) is the g.f. of A000012.", "cites another entry"),
        ("All of this is now proved. - _A. N. Author_, Jan 01 2020", "any formula"),
        ("G.f.: 1.5/(1-x)", "cannot read"),
        ("G.f.: 1 2", "cannot read"),
        ("G.f.: x^2^3", "cannot read"),
        ("G.f.: 1/(1-x)(1+x)", "not clear what divides"),
        ("G.f.: 1/(x-x)", "divides by 0"),
        ("G.f.: 1/x", "pole"),
        ("G.f.: 1/(1-x). Also 2/(1-x).", "one formula at a time"),
        ("G.f.: 1/(1-x). - x", "one formula at a time"),
        ("E.g.f.: 1/(1-x)", "only numbers and exp may divide"),
        ("E.g.f.: exp(2x)", "not that of a quasi-polynomial"),
        ("a(n) = a(n-1)^2", "not linear"),
        ("a(n) = 1/a(n-1)", "not linear|constant"),
        ("a(n) = a(n)", "says nothing"),
        ("a(n) = [n/2]", "may mean floor"),
        ("a(n) = 2^n", "roots of unity"),
        ("a(n) = floor(n*sqrt(2))", "irrational"),
        ("a(n) = sin(n)", "multiple of Pi"),
        ("a(n) = sin(Pi*n + 1)", "multiple of Pi"),
        ("a(n) = (n^2 + n)/n", "only numbers may divide"),
        ("a(n) = 1/(n mod 2)", "at n = 0, the formula divides by 0"),
        ("a(n) = 4n^2 + 2 + 0^(n-1)", "negative power of 0; it holds from n = 2 on"),
        ("a(n) = 4n^2 + 2 + 0*binomial(n-1, 2)", "no agreed value"),
        ("a(n) = 4n + n mod 2", "could be a congruence"),
        ("a(n) = 4n + (1 + n mod 2)", "what mod applies to"),
        ("a(n) == 2 (mod 4)", "cannot read"),
        ("a(n) = Sum_{k=0..n} k + 1", "where the Sum ends"),
        ("a(n) = Sum_{k=0..n} k*n", "no n in its terms"),
        ("a(n) = a(n^2)", "its index"),
        ("a(n) = a(-n)", "negative n"),
        ("a(n) > n", "inequalities"),
        ("a(n) = 4m", "what m is"),
        ("a(n) = b(n), where b(n) = b(n-1)", "use of b"),
        ("a(2m+k) = 4m", "a second with a range"),
        ("a(2m+k) = [1, 2, 3], 0 <= k < 2", "a list of 3"),
        ("a(2n) = 8n a(2n+1) = 8n + 4", "run together"),
        ("a(2n) = 8n, otherwise a(n) = 4n", "which cases"),
        ("For odd n, a(n) = 4n, a(n) = 5n", "for which n"),
        ("a(n) = n for n < 5, thereafter a(n) = 4n", "only follow single terms"),
        ("a(n) = 4n if n^2 == 1 mod 3", "could be a congruence"),
        ("a(n) = 4n if n+1 odd", "cannot read"),
        ("a(n) = 4n for n > 0 if n+1 and odd", "where a condition on n should"),
        ("a(n) = 4n, 1 if n = 0", "where a condition on n should"),
        ("42", "any formula"),
        ("a(n) = 4n for", "ends too soon"),
        ("a(n) = 4n for m = 0", "does not use it"),
        ("a(n) = 4n else a(n) = 5n", "no term is stated"),
        ("a(2m+k) = 8m + one of 3 numbers depending on k, 0<=k<2", "as many cases"),
        ("a(n) = n for n odd and even", "no n at all"),
        ("a(n) = (n) + 1) - (2", "cannot read"),
        ("a(n) = a(n-3) for n>0", "before a.0."),
    ],
)
def test_what_cannot_be_read_is_refused(text, cause):
    with pytest.raises(NumberError, match=cause):
        verdict(text)


@pytest.mark.parametrize(
    "text",
    ["x^99999999999", "(9^9999)^9999*x", "(1+x+x^2)^4000", "(" * 99 + "x", "a(n) = a(n-99999)"]
    + [
        "x+" * 60_000,
        "9" * 5000,
        "a(n) = n for n > 99999999999",
        "signature (" + "1," * 20_000 + "1)",
        "a(n) = floor(n/10001)",
        "a(n) = floor(n/101) + floor(n/103)",
        "a(n) = floor((n+1)^9000/7)",
        "a(n) = abs(n - 10^9)",
        "a(n) = (-1)^(n/127)",
        "a(n) = Sum_{k=1..10^9} k",
        "a(9999n) = a(9998n) + floor(n/9999)",
    ],
    ids=range(16),
)
def test_a_huge_claim_is_refused(text):
    with pytest.raises(LimitError):
        verdict(text)


def expression(rng, depth):
    if not depth:
        return rng.choice(["x", "x^2", "2", "3*x"])
    a, b = expression(rng, depth - 1), expression(rng, rng.randrange(depth))
    return rng.choice(
        [f"{a} + {b}", f"{a} - {b}", f"({a})*({b})", f"{a}/(1 + x*({b}))", f"(-{a})^2"]
    )


def test_expressions_mean_what_they_do_in_sympy():
    rng, x = random.Random(1), sympy.Rational(5, 7)
    for _ in range(150):
        text = expression(rng, 4)
        top, bottom = (
            sum(k * x**n for n, k in each.items()) for each in ordinary(parsed(text), Budget())
        )
        assert top / bottom == sympy.sympify(text, locals={"x": x}), text


def test_our_own_formulas_are_true_and_altered_ones_fail_where_a_search_says():
    rng, failures = random.Random(2), set()
    for _ in range(60):
        net = Net.from_edges(random_edges(rng))
        law, a = coordination(net), oracles.rings(net.edges, net.vertex, 45)
        assert verdict(f"G.f.: {law.formula()}", law)[0] is None
        if not 0 < len(signature := list(law.formula().recurrence)) < 15:
            continue
        signature[rng.randrange(len(signature))] += rng.choice([0, 0, 1])
        start = len(signature) + rng.randrange(3)
        claimed = {
            n: sum(c * a[n - 1 - k] for k, c in enumerate(signature)) for n in range(start, 45)
        }
        first = next((n for n in claimed if claimed[n] != a[n]), None)
        right = " ".join(f"{c:+}*a(n-{k})" for k, c in enumerate(signature, 1))
        assert verdict(f"a(n) = {right} for n >= {start}", law)[0] == first
        failures.add(first and first - start)
    assert {None, 0} < failures


def test_the_command_gives_the_verdict_and_its_exit_code():
    false = tilewalk("net", "pcu", "--claim", "a(n) = 3a(n-1) - 3a(n-2) + a(n-3)")
    assert false.returncode == 1 and "first fails at n = 3" in false.stdout
    assert "a(3) is 38, and the claim gives 37" in false.stdout and "from n = 4 on" in false.stdout
    true = tilewalk("net", "pcu", "--claim", "G.f.: (1+x)^3/(1-x)^3.", "--json")
    claim = json_lines(true)[0]["claim"]
    assert (true.returncode, claim["holds"], claim["first_failure"]) == (0, True, None)
    assert "partial sums" in tilewalk("net", "pcu", "--claim", "(1+x)^3/(1-x)^4").stdout
    assert tilewalk("net", "pcu", "--claim", "-1/(1-x)", "-q").stdout == "false\n"


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("a(n) = (5n^2 + 3)/2", "it holds for n >= 1 with n mod 2 = 1"),
        ("a(n) = floor(5(n-1)^2/2) + 2 for n > 1", "it is true with the offset 1"),
        ("a(n) = floor((10n^3 + 15n^2 + 26n + 12)/12)", "it is true of the partial sums"),
    ],
)
def test_a_false_claim_is_told_where_it_is_true(text, note):
    found = judge_claim(coordination(Net.named("dia")), text)
    assert not found.holds and len(found.notes) == 2 and found.notes[1].startswith(note)


def test_partial_sums_are_judged_and_listed():
    net = Net.named("dia")
    sums = [*accumulate(oracles.rings(net.edges, net.vertex, 9))]
    lines = tilewalk("net", "dia", "--partial-sums", "--terms", "9").stdout.splitlines()
    assert [line for line in lines if line[0] != "#"] == [f"{n} {x}" for n, x in enumerate(sums)]
    (record,) = json_lines(tilewalk("net", "dia", "--partial-sums", "--terms", "9", "--json"))
    assert (record["terms"], record["partial_sums"]) == (sums, True)
    forms = record["formula"]["closed_forms"]
    assert [sympy.sympify(forms[n % 2]).subs("n", n) for n in range(9)] == sums
    claim = "--claim", record["formula"]["text"], "-q"
    assert any(claim[1] in line for line in lines)
    assert tilewalk("net", "dia", "--partial-sums", *claim).stdout == "true\n"
    assert tilewalk("net", "dia", *claim).stdout == "false\n"


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        (["pcu", "--claim", "nonsense"], 2, "cannot read"),
        (["pcu", "dia", "--claim", "x"], 2, "one net"),
        ([CAGES_FILE, "--claim", "x"], 2, "choose --vertex from T1, T2"),
        (["pcu", "--claim", "a(n) = a(n-3) for n>0"], 2, "before a(0)"),
        (["pcu", "--partial-sums", "--steps", "3"], 2, "--steps does not apply"),
        ([CAGES_FILE, "--partial-sums", "--terms", "3"], 2, "choose --vertex"),
        (["sod", "--claim", "x", "--max-memory", "30K"], 3, "memory limit"),
    ],
)
def test_the_command_gives_no_verdict_where_it_has_none(words, code, cause):
    run = tilewalk("net", *words)
    assert (run.returncode, run.stdout) == (code, "") and cause in run.stderr


@pytest.mark.parametrize(
    "edges", [Net.named("kagome").edges, [(1, 1, 1, 0)], [(1, 2, 0, 0)], Net.named("sql").edges]
)
def test_latex_is_the_same_fraction(edges):
    formula = coordination(Net.from_edges(edges)).formula()
    plain = formula.latex.replace(r"\frac", "").replace("}{", ")/(")
    assert "*" not in plain and plain.count("{") == plain.count("}")
    assert (
        verdict(plain.replace("{", "(").replace("}", ")"), coordination(Net.from_edges(edges)))[0]
        is None
    )
    assert tilewalk("net", "square", "--latex").stdout.splitlines() == [
        "% sql, from 1",
        r"\[ G(x) = \frac{1 + 2 x + x^{2}}{(1 - x)^{2}} \]",
    ]
