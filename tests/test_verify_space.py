"""Certificates of version 2."""

import json
from collections import Counter
from contextlib import nullcontext
from random import Random

import oracles
import pytest
from forgeries import CRASHES, LINE, NEEDS, X, on_a_line, on_a_square
from helpers import altered, block, json_lines, random_space_edges, tilewalk

from tilewalk import Net, coordination, verify


def checked(certificate):
    return verify.check(json.dumps(certificate).encode())


@pytest.mark.parametrize("seed", range(30))
def test_a_certificate_gives_its_nets_counts(seed):
    edges = random_space_edges(Random(seed))
    sequence = coordination(Net.from_edges(edges), edges[-1][1])
    certificate = sequence.certificate()
    proved = checked(certificate)
    assert (certificate["version"], [*proved.formulas]) == (2, ["formula"])
    assert proved.terms(12) == oracles.rings(edges, edges[-1][1], 12)
    assert [proved.within(n) for n in range(-1, 90)] == [sum(proved.terms(n)) for n in range(91)]
    n = 10**50 + seed
    assert proved.counts(n, None) == {"at": sequence.at(n), "within": sequence.within(n)}


@pytest.mark.parametrize(
    "edges",
    [
        [(1, 1, 1, 0, 0), (1, 1, 0, 1, 0), (1, 1, 0, 0, 1)],
        [(1, 2, 0, 0, 0), (1, 2, 1, 0, 1), (1, 2, 0, 1, 1)],
        [(1, 2, 0, 0, 0), (2, 3, 0, 0, 0), (3, 4, 0, 0, 0), (4, 1, 2, 0, 2), (1, 3, 0, 0, 0)],
        [(1, 2, 0, 0, 0), (2, 1, 0, 1, 0), (1, 3, 0, 0, 0), (2, 4, 1, 0, 0)],
        [(1, 2, 0, 0, 1), (2, 3, 1, 1, 1), (4, 4, 1, 0, 0)],
    ],
    ids=["cubic", "layer", "rod", "doubled cell", "molecule"],
)
def test_an_altered_certificate_is_rejected_or_still_true(edges, monkeypatch):
    monkeypatch.setattr(verify, "MOST_WORK", 10**8)
    original = coordination(Net.from_edges(edges)).certificate()
    del original["formula"]
    random, fates = Random(0), Counter()
    for _ in range(600):
        forged = altered(original, random)
        forged = altered(forged, random) if random.random() < 0.3 else forged
        try:
            proved = checked(forged)
        except verify.Refused:
            fates["rejected"] += 1
            continue
        fates["true"] += 1
        question = forged["question"]
        alone = [question["vertex"]] * 2 + [0, 0, 0]
        terms = oracles.rings([*question["edges"], alone], question["vertex"], 12)
        assert proved.terms(12) == terms, forged
    assert fates["rejected"] > 400 and fates["true"] > 10


def test_the_forgeries_start_from_the_truth():
    assert checked(on_a_line()).terms(4) == [1, 2, 2, 2]
    assert checked(on_a_square()).terms(4) == [1, 4, 8, 12]


@pytest.mark.parametrize("guard", NEEDS)
def test_each_guard_has_a_certificate_that_needs_it(guard, monkeypatch):
    certificate, require = NEEDS[guard][0], verify.require
    with pytest.raises(verify.Refused, match=guard):
        checked(certificate)
    monkeypatch.setattr(
        verify, "require", lambda holds, why, *_: require(holds or why == guard, why)
    )
    with pytest.raises((LookupError, ZeroDivisionError)) if guard in CRASHES else nullcontext():
        proved, question = verify.FoldedLaw(certificate), certificate["question"]
        is_false = -1 in {p for periods in proved.series for p in periods} or "garden" in question
        assert is_false or proved.terms(9) != oracles.rings(*question.values(), 9)


@pytest.mark.parametrize("wrong", [0, 2])
def test_a_number_may_be_neither_too_low_nor_too_high(wrong):
    numbers = lambda x: [abs(x), abs(x) + wrong]  # noqa: E731
    comb = {"edges": [*LINE, ["v", "w", 0, 0, 0]], "images": {"v": [0, *X], "w": [1, *X]}}
    assert checked(on_a_line(lambda x: [abs(x), abs(x) + 1], **comb)).terms(3) == [1, 3, 4]
    with pytest.raises(verify.Refused, match="least plus 1"):
        checked(on_a_line(numbers, **comb))


def test_a_formula_with_any_coefficient_changed_is_rejected():
    original = coordination(Net.named("dia")).certificate()
    for part, true in original["formula"].items():
        changed = [[*true[:at], k + 1, *true[at + 1 :]] for at, k in enumerate(true)]
        for false in (*changed, [*true, *[0] * 99, 1]):
            with pytest.raises(verify.Refused, match="formula"):
                checked(original | {"formula": original["formula"] | {part: false}})


@pytest.mark.parametrize(
    "certificate",
    [
        on_a_line(rays=[[10**12, 1, 64], [-1, 1, 64]]),
        on_a_line(rays=[[1, 1, 10**12], [-1, 1, 64]]),
        on_a_line(edges=[["v", "v", 10**12, 0, 0]]),
        on_a_line(lambda x: [abs(x) * 10**12]),
        on_a_line(cones=[[0]] * 10**6),
    ],
    ids=["long ray", "high threshold", "long edge", "large number", "many cones"],
)
def test_what_is_too_costly_is_refused_before_any_cell_is_listed(certificate, monkeypatch):
    monkeypatch.setattr(verify.Cone, "cells", None)
    with pytest.raises(verify.Unchecked, match="would take too"):
        verify.FoldedLaw(certificate)


def test_the_commands(tmp_path):
    def run(words):
        return tilewalk(*words.split(), cwd=tmp_path)

    (tmp_path / "both").write_text(block("d", Net.named("dia").edges) + block("s", [(1, 1, 0, 1)]))
    assert run("net diamond --certificate d.json").returncode == 0
    (line,) = json_lines(run("verify dia d.json --json --steps=1e3"))
    assert (line["valid"], line["formula_checked"], line["at"]) == (True, True, "2500002")
    for words, code in (("lon", 1), ("hcb", 1), ("both", 0), ("both --name=s", 1)):
        assert run(f"verify {words} d.json").returncode == code, words


def test_a_formula_that_agrees_for_most_of_a_period_more_is_rejected():
    """The counts are 2, but for one in every 30. The false formula ends those after the fifth."""
    edges = [*((n, (n + 1) % 30, int(n == 29), 0, 0) for n in range(30)), (0, 30, 0, 0, 0)]
    true, terms = coordination(Net.from_edges(edges), 0).certificate(), oracles.rings(edges, 0, 153)
    differences = [after - before for before, after in zip([0, *terms], terms, strict=False)]
    with pytest.raises(verify.Refused, match="not the series"):
        checked(true | {"formula": {"numerator": differences, "denominator": [1, -1]}})
