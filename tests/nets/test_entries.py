"""Whole entries in OEIS's two forms. They are made up, with terms from a plain search."""

from fractions import Fraction
from itertools import accumulate

import oracles
import pytest
from cifs import CAGES_FILE
from helpers import json_lines, tilewalk

from tilewalk import LimitError, MapError, Net, coordination, judge_claim, judge_entry

KAGOME = Net.named("kagome")
TERMS = oracles.rings(KAGOME.edges, KAGOME.vertex, 20)
SIGNATURE = "Index entries for linear recurrences with constant coefficients"
FORMULAS = [
    "From _A. N. Author_, Jan 01 2020: (Start)",
    "G.f.: (1 + 4*x + 6*x^2 + 6*x^3 +",
    "3*x^4 - 2*x^5)/(1 - x^2)^2.",
    "a(2n) = 10n - 2 except for a(0) = 1",
    "a(2n+1) = 8n + 6. (End)",
    "a(n) = A000027(n) + 1. - _Zoë Other_, Feb 02 2021",
    "A999999(n) = (9 + (-1)^n)*n/2 - 2*(-1)^n for n > 1. - _Zoë Other_, Feb 02 2021",
]
VERDICTS = [(True, None), (True, None), (True, None), (False, 1), (None, None), (True, None)]


def internal(terms=TERMS, formulas=(), offset=0, more=()):
    halves = ",".join(map(str, terms[:3])) + ",", ",".join(map(str, terms[3:]))
    fields = [("I", "#1"), *zip("ST", halves, strict=True), ("N", "A name."), *more]
    fields += [*[("F", line) for line in formulas], ("e", "a(n) = 0."), ("O", f"{offset},2")]
    return "".join(f"%{code} A999999 {text}\n" for code, text in fields)


WHOLE = internal(
    formulas=FORMULAS, more=[("H", f'<a href="/x">{SIGNATURE}</a>, signature (0,2,0,-1).')]
)
PAGE = "\n".join(
    [
        "login\n\nSearch  Hints\nA999999\t\tA name.\t\t12",
        ", ".join(map(str, TERMS)),
        "(list; graph; refs; listen; history; text; internal format)",
        "OFFSET\t\n0,2\nCOMMENTS\t\na(n) is even for n > 0.",
        f"LINKS\t{SIGNATURE}, signature (0,2,0,-1).",
        "FORMULA",
        *[line.replace("_", "") for line in FORMULAS],
        "EXAMPLE\na(n) = 0.\nCROSSREFS\nCf. A000027.",
    ]
)


def verdicts(text, net=KAGOME):
    return [(claim.holds, claim.first_failure) for claim in judge_entry(net, text).claims]


@pytest.mark.parametrize(
    "text",
    [
        WHOLE,
        PAGE,
        PAGE.replace("\n", "\n\n").replace(" ", "\xa0"),
        PAGE.replace("\n(list;", " (list;").replace("\t\t", "\n"),
        "\ufeff" + WHOLE.replace("\n", " \r\n"),
        WHOLE.replace(" A999999 ", " ").replace("A999999", "a"),
        WHOLE.replace(" except", "\nexcept").replace("- 2*(-1)", "\n   - 2*(-1)"),
        "# Greetings\n\nShowing 1-1 of 1\n\n" + WHOLE + "\n# Content is available\n",
        "```\n" + WHOLE + "```\n",
    ],
    ids=range(9),
)
def test_each_statement_gets_its_verdict_however_the_entry_is_saved(text):
    assert verdicts(text) == VERDICTS


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            ["For n > 1: (Start)", "a(n) = 4n + 2 for n odd.", "(End)", "a(n) = 4n + 2 for n odd."],
            [True, False],
        ),
        (["With offset 1: (Start)", "a(n) = 4n.", "G.f.: x/(1-x). (End)"], [None, None]),
        (["a(0) = 1, a(1) = 4.", "a(n) = 5n - 2 - (n - 4)*(n mod 2)."], [True]),
        (["a(n) = 5n - 2 - (n - 4)*(n mod 2)", "for n > 1."], [True]),
        (["a(2n) = 10n - 2,", "a(2n+1) = 8n + 6, for n > 0."], [True]),
        (["Empirically,", "a(2n) = 10n - 2 for n > 0", "a(2n+1) = 8n + 6"], [True, False]),
        (["G.f.: 1/(1-x); for n > 0, a(2t) = 10t - 2."], [False, True]),
        (["The first differences are given by", "(1+x)/(1-x)."], [None]),
        (["G.f.: 1/(1-x). For n > 5 only."], [None]),
        (["a(2n) = 10n - 2, n > 0. Hence a(n) ~ 5n, at times."], [True, None]),
        (
            ["a(n) = floor(n/10007).", "a(n) = n" + " + n" * 30_000, "a(n) = n."],
            [None, None, False],
        ),
    ],
    ids=range(11),
)
def test_lines_are_joined_and_cut_as_a_reader_would(lines, expected):
    assert [holds for holds, _ in verdicts(internal(formulas=lines))] == expected


def test_a_name_or_a_comment_counts_only_if_it_is_a_formula():
    more = [("C", "a(n) = 4n + 2 for odd n > 1."), ("C", "Also a(n) = the number of such paths.")]
    text = internal(more=more).replace("A name.", "Some numbers: a(n) = 4*n.")
    assert verdicts(text) == [(False, 0), (True, None)]


@pytest.mark.parametrize("name", ["kagome", "sql", "srs", "fxt"])
@pytest.mark.parametrize(("first", "offset"), [(0, 0), (0, 1), (1, 1), (1, 0), (-1, 0), (-2, 3)])
@pytest.mark.parametrize("is_summed", [False, True])
def test_sums_and_offsets_are_found_and_the_lacking_lines_give_the_terms(
    name, first, offset, is_summed
):
    net = Net.named(name)
    terms = oracles.rings(net.edges, net.vertex, 24)
    terms = [0] * -first + ([*accumulate(terms)] if is_summed else terms)[max(0, first) :]
    report = judge_entry(net, internal(terms[:10], offset=offset))
    assert (report.partial_sums, report.offset, report.first_distance) == (is_summed, offset, first)
    a, (series, *equations, _) = dict(enumerate(terms, offset)), report.lacking
    x = 10**40  # The series at 1/x has the terms as its digits.
    fraction = eval(series[6:-1].replace("^", "**"), {"x": Fraction(1, x)})
    assert [int(fraction * x**n) % x for n in range(offset + 20)] == [
        a.get(n, 0) for n in range(offset + 20)
    ]
    for line in equations:
        right, _, scope = line[7:-1].replace("^", "**").partition(" for n >= ")
        start, *rest = [int(word) for word in scope.replace(")", "").split() if word.isdigit()]
        for n in range(start, max(a)):
            if not rest or n % rest[1] == rest[0]:
                assert eval(right, {"n": n, "a": a.get}) == pytest.approx(a[n]), line
    again = judge_entry(net, internal(terms[:10], report.lacking, offset))
    assert all(claim.holds for claim in again.claims) and again.claims and not again.lacking


def test_a_finite_or_false_line_does_not_stand_for_a_proved_one():
    report = judge_entry(KAGOME, internal(formulas=["a(n) = 4n for 0 < n < 3.", "G.f.: 1/(1-x)."]))
    assert report.lacking == judge_entry(KAGOME, internal()).lacking
    assert all(judge_claim(coordination(KAGOME), line).holds for line in report.lacking)
    half = judge_entry(KAGOME, internal(formulas=["a(2m) = 10m - 2 for m > 0."])).lacking
    assert {*report.lacking} - {*half} == {"a(n) = 5*n - 2 for n >= 2 with n == 0 (mod 2)."}


def two_paths():
    """From 1 the terms are 1, 2, 2, ... for ever, and from the ring's vertices for a while."""
    ring = [(f"r{k}", f"r{(k + 1) % 40}", 0, 0) for k in range(40)]
    return Net.from_edges([("1", "1", 1, 0), *ring])


def test_sites_that_share_the_terms_but_not_a_formula_are_asked_about():
    text = internal([1] + [2] * 15, ["a(n) = 2 for n > 0."])
    with pytest.raises(MapError, match="2 sites have all .* vertex= from 1 or r0"):
        judge_entry(two_paths(), text)
    assert [judge_entry(two_paths(), text, v).claims[0].first_failure for v in ("1", "r0")] == [
        None,
        20,
    ]
    assert judge_entry(two_paths(), internal([1] + [2] * 25)).vertex == "1"


@pytest.mark.parametrize("n", [3, 17])
def test_a_wrong_term_is_shown_beside_the_nearest(n):
    sums = [*accumulate(TERMS)]
    text = internal([*sums[:n], sums[n] + 1, *sums[n + 1 :]], offset=1)
    with pytest.raises(
        MapError, match=rf"partial sums .* a\({n + 1}\) is {sums[n]}, .* has {sums[n] + 1}"
    ):
        judge_entry(KAGOME, text)


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("", MapError, "no terms"),
        ("FORMULA\na(n) = 4n.", MapError, "no terms"),
        ("%S 0,0,0,0", MapError, "all 0"),
        ("%S 1,4,8", MapError, "at least 4 terms"),
        ("%S 1,4,8,1x4", MapError, "whole numbers"),
        (WHOLE + WHOLE.replace("A999999", "A999998"), MapError, "several entries"),
        (PAGE + "\n" + PAGE, MapError, "several entries"),
        (internal(offset=-1), MapError, "offset must be"),
        (internal(formulas=["a(n) = n."] * 501), LimitError, "500 statements"),
        (WHOLE + " " * 1_000_000, LimitError, "characters"),
    ],
    ids=range(10),
)
def test_what_is_not_one_entry_is_refused(text, error, cause):
    with pytest.raises(error, match=cause):
        judge_entry(KAGOME, text)


def test_the_command_prints_rows_and_lines_and_fails_if_any_is_false(tmp_path):
    (file := tmp_path / "entry.txt").write_text(
        PAGE.replace("FORMULA", "\x1b[1mFORMULA\x1b[0m"), "utf-16"
    )
    run = tilewalk("net", "kagome", "--entry", str(file))
    assert run.returncode == 1 and "4 true, 1 false and 1 not judged" in run.stdout
    assert "first fails at a(1): a(1) is 4, and the claim gives 6" in run.stdout
    assert "it holds from a(3) on" in run.stdout and "cites another entry, A000027" in run.stdout
    assert run.stdout.endswith("\n\na(n) = 2*a(n-2) - a(n-4) for n >= 6.\n")
    (record,) = json_lines(tilewalk("net", "kagome", "--entry", "-", "--json", stdin=WHOLE))
    assert [(claim["holds"], claim["first_failure"]) for claim in record["claims"]] == VERDICTS
    assert record["claims"][2]["text"] == FORMULAS[3] and record["entry"]["number"] == "A999999"
    text = internal(formulas=["a(n) = \x1b]0;title\x07.", FORMULAS[3]])
    quiet = tilewalk("net", "kagome", "--entry", "-", "-q", stdin=text)
    assert (quiet.returncode, quiet.stdout) == (0, "not judged\ntrue\n")
    assert "\x1b" not in tilewalk("net", "kagome", "--entry", "-", stdin=text).stdout


def test_the_command_finds_a_crystals_site():
    for record in json_lines(tilewalk("net", CAGES_FILE, "--terms", "30", "--json")):
        run = tilewalk("net", CAGES_FILE, "--entry", "-", "--json", stdin=internal(record["terms"]))
        assert json_lines(run)[0]["entry"]["vertex"] == record["vertices"][0]


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        (["sql", "--entry", "-"], 2, "a(3) is 12, and the entry has 14"),
        (["--entry", "-"], 2, "both come from stdin"),
        (["kagome", "sql", "--entry", "-"], 2, "one net"),
        (["kagome", "--entry", "-", "--partial-sums"], 2, "--partial-sums does not apply"),
        (["kagome", "--entry", "-", "--claim", "x"], 2, "--claim does not apply"),
        (["kagome", "--claim", WHOLE], 2, "give its file to --entry"),
        (["kagome", "--entry", "nowhere.seq"], 2, "nowhere.seq"),
        (["kagome", "--entry", "-", "--max-memory", "1K"], 3, "memory limit"),
    ],
)
def test_the_command_gives_no_rows_where_it_has_no_site(words, code, cause):
    run = tilewalk("net", *words, stdin=WHOLE)
    assert (run.returncode, run.stdout) == (code, "") and cause in run.stderr
