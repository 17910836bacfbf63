"""Verdicts on claimed formulas, against plain searches and SymPy."""

import random

import oracles
import pytest
import sympy
from cifs import CAGES_FILE
from helpers import json_lines, random_edges, tilewalk

from tilewalk import LimitError, Net, coordination
from tilewalk.core.errors import NumberError
from tilewalk.series.conjectures.algebra import ratio_of
from tilewalk.series.conjectures.statement import statement_of
from tilewalk.series.conjectures.verdict import judged

CUBIC = coordination(Net.named("pcu"))  # After its first term, it is 4n^2 + 2.


def verdict(text, law=CUBIC):
    found = judged(statement_of(text), law.formula(), law.terms)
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
    ],
)
def test_statements_as_oeis_has_them(text, first_failure, holds_from):
    assert verdict(text) == (first_failure, holds_from)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("__import__('os').system('true')", "cannot read"),
        ("G.f.: (1+x", "ends too soon"),
        ("G.f.: (1+x)^2/(1-x)^2 (conjectured) - 1", "- 1' follows"),
        ("G.f.: (1+x)^2/(1-x)^2 (conjectured)*(1+x)", "follows"),
        ("G.f.: (1+x)^2/(1-x)^2. (End) + x", "follows"),
        ("a(n) = 4n. - A000012", "follows"),
        ("a(n) = 4n. (Except for the first term, that is.)", "follows"),
        ("G.f.: 1.5/(1-x)", "cannot read"),
        ("G.f.: 1 2", "cannot read"),
        ("G.f.: x^2^3", "cannot read"),
        ("G.f.: 1/(1-x)(1+x)", "not clear what divides"),
        ("G.f.: 1/(x-x)", "divides by 0"),
        ("G.f.: 1/x", "pole"),
        ("G.f.: 1/(1-x). Also 2/(1-x).", "one formula at a time"),
        ("G.f.: 1/(1-x). - x", "one formula at a time"),
        ("E.g.f.: 1/(1-x)", "exponential"),
        ("a(n) = a(n-1)^2", "not linear"),
        ("n*a(n) = a(n-1)", "constant"),
        ("a(n) = 1/a(n-1)", "not linear|constant"),
        ("a(n) = a(n)", "says nothing"),
        ("a(n) = floor(n/2)", "floor"),
        ("a(n) = a(2n)", "cannot read"),
        ("a(n) = (n) + 1) - (2", "cannot read"),
        ("a(n) = a(n-3) for n>0", "before a.0."),
        ("a(n) = n for n even, a(n) = 2n for n odd", "several formulas"),
        ("a(n) = n for n < 5", "cannot read"),
        ("a(n) = n for 9 > n > 5", "cannot read"),
    ],
)
def test_what_cannot_be_read_is_refused(text, cause):
    with pytest.raises(NumberError, match=cause):
        statement_of(text)


@pytest.mark.parametrize(
    "text",
    ["x^99999999999", "(9^9999)^9999", "(1+x+x^2)^4000", "(" * 99 + "x", "a(n) = a(n-99999)"]
    + [
        "x+" * 60_000,
        "9" * 5000,
        "a(n) = n for n > 99999999999",
        "signature (" + "1," * 20_000 + "1)",
    ],
    ids=range(9),
)
def test_a_huge_claim_is_refused(text):
    with pytest.raises(LimitError):
        statement_of(text)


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
        top, bottom = (sum(k * x**n for (n, _), k in each.items()) for each in ratio_of(text, "x"))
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
    ("words", "code", "cause"),
    [
        (["pcu", "--claim", "nonsense"], 2, "cannot read"),
        (["pcu", "dia", "--claim", "x"], 2, "one net"),
        ([CAGES_FILE, "--claim", "x"], 2, "choose --vertex from T1, T2"),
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
