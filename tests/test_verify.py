import copy
import json
import pickle
import re
import shutil
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from itertools import combinations, product
from pathlib import Path
from random import Random

import forgeries
import oracles
import pytest
from helpers import MAPS, altered, gardens, json_lines, random_edges, random_fan, tilewalk
from hypothesis import example, given, settings

from tilewalk import Garden, Net, coordination, generate_garden, growth_law, verify
from tilewalk.puzzles.garden.engine.proof import cones

UNIT = [[1, 0, 1, 1], [0, 1, 1, 1], [-1, 0, 1, 1], [0, -1, 1, 1]]
LINE, SQUARE = [["v", "v", 0, 1]], [["v", "v", 0, 1], ["v", "v", 1, 0]]


def checked(certificate):
    return verify.check(json.dumps(certificate).encode())


def certificate_of(subject):
    if isinstance(subject, Garden | Net):
        return (growth_law if isinstance(subject, Garden) else coordination)(subject).certificate()
    return json.loads(subject.read_text())


@settings(max_examples=40)
@given(gardens)
@example(Garden.parse("S#\n##"))
@example(Garden.parse("S.#\n###"))
def test_a_gardens_certificate_gives_its_counts(garden):
    law = growth_law(garden)
    proved = checked(pickle.loads(pickle.dumps(law)).certificate())
    assert [proved.plots(n) for n in range(14)] == oracles.simulate(str(garden), 13, True)
    assert (proved.plots(10**50), proved.terms(200)) == (law(10**50), law.terms(200))
    assert proved.formulas == {
        key: ratio([*formula.numerator], [*formula.denominator])
        for key, formula in (("formula", law.formula()), ("count_formula", law.count_formula()))
    }


@pytest.mark.parametrize("seed", range(25))
def test_a_nets_certificate_gives_its_counts(seed):
    edges = random_edges(Random(seed))
    sequence = coordination(Net.from_edges(edges), edges[-1][1], max_seconds=100)
    proved = checked(sequence.certificate())
    assert proved.VERSION == 2
    assert proved.terms(30) == oracles.rings(edges, edges[-1][1], 30)
    assert proved.counts(10**50, None) == {
        "at": sequence.at(10**50),
        "within": sequence.within(10**50),
    }


@pytest.mark.parametrize(
    "subject",
    [
        Garden.parse("S..\n.#."),
        Garden.parse("S.#\n#..\n.#."),
        generate_garden(family="scatter", size=4, seed=1),
        MAPS / "net-version-1.json",
        Net.named("kgm"),
        Net.from_edges([(1, 1, 1, 0), (1, 2, 0, 0), (2, 1, 1, 1)]),
    ],
    ids=range(6),
)
def test_an_altered_certificate_is_rejected_or_still_true(subject, monkeypatch):
    monkeypatch.setattr(verify, "MOST_WORK", 10**8)
    original = certificate_of(subject)
    original = {key: original[key] for key in original.keys() - verify.FORMULAS}
    random, fates = Random(0), Counter()
    for _ in range(800):
        forged = altered(original, random)
        forged = altered(forged, random) if random.random() < 0.3 else forged
        try:
            proved = checked(forged)
        except verify.Refused:
            fates["rejected"] += 1
            continue
        fates["true"] += 1
        if rows := forged["question"].get("garden"):
            at = Counter(oracles.distances("\n".join(rows), 24, True).values())
            assert proved.terms(25) == [at[n] for n in range(25)], forged
        else:
            assert proved.terms(25) == oracles.rings(
                [*forged["question"]["edges"], [forged["question"]["vertex"]] * 2 + [0, 0]],
                forged["question"]["vertex"],
                25,
            ), forged
    assert fates["rejected"] > 500 and fates["true"] > 10


def forged(edges, core, rays=UNIT, patterns=([[0, 0]],), cut=(), **more):
    """With one pattern, `core` gives each patch's base."""
    rows = [[*t, *(state if isinstance(state, tuple) else (0, state))] for t, state in core.items()]
    question = {"edges": edges, "vertex": edges[0][0]}
    return {
        "format": "tilewalk certificate",
        "version": 1,
        "question": question,
        "cut": [*cut],
        "rays": rays,
        "patterns": [*patterns],
        "core": rows,
    } | more


def on_a_line(distances, edges=LINE, east=1, **more):
    rays = [UNIT[0], [0, 1, east, len(distances) - 2], *UNIT[2:]]
    return forged(edges, {(0, col): d for col, d in enumerate(distances, -1)}, rays, **more)


def ratio(numerator, denominator):
    return {"numerator": numerator, "denominator": denominator}


DIAMOND = {(r, c): abs(r) + abs(c) for r, c in product((-1, 0, 1), repeat=2)}
PAIR = [["a", "b", 0, 0]]
NEEDS = {
    "a list has something other than the integers that belong there": on_a_line(
        [1, 0, 1], east=1.0
    ),
    "it has no garden": on_a_line([1, 0, 1], question={"garden": ["S", "#."]}),
    "a vertex's name is not text": forged([[1, True, 0, 1]], {(0, c): abs(c) for c in (-1, 0, 1)}),
    "the cut parts a vertex from the start": forged(PAIR, {(0, 0): 0}, cut=[0]),
    "a seed is not in the patch": forged(PAIR, {(0, 0): 0}, patterns=[[[7, 0]]]),
    "a pattern has no seed": forged(PAIR, {(0, 0): 0, (1, 0): 5}, patterns=[[]]),
    "a ray takes no steps": on_a_line([1, 0, 1, 2, 1], east=-1),
    "a threshold is below 1": forged(SQUARE, {(0, 0): 0}, [[x, y, 1, 0] for x, y, _, _ in UNIT]),
    "rays are out of order": forged(PAIR, {(0, 0): 0}, [*UNIT[:2], [1, 1, 1, 1], *UNIT[2:]]),
    "the rays do not go round exactly once": forged(PAIR, {(0, 0): 0}, UNIT * 2),
    "a patch of the core lies past a threshold": forged(SQUARE, DIAMOND | {(2, 2): 4}),
    "this is no tilewalk certificate": forged(SQUARE, DIAMOND, format="other"),
    "this checker knows only versions 1 and 2": forged(SQUARE, DIAMOND, version=3),
    "a pattern is missing": forged(PAIR, {(0, 0): (-1, 0)}),
    "the start's patch is not at base 0": forged(PAIR, {(0, 0): 3}),
    "a seed comes before the start": forged(PAIR, {(0, 0): 0}, patterns=[[[0, -4]]]),
    "checking it would take too long": forged(SQUARE, DIAMOND),
    "checking it would take too much memory": forged(SQUARE, DIAMOND),
    "a formula is not a ratio of integer polynomials": on_a_line(
        [1, 0, 1], formula=ratio([0], [0])
    ),
    "only a garden has a count_formula": on_a_line([1, 0, 1], count_formula=ratio([1], [1, -2, 1])),
    "its formula is not the series that it proves": on_a_line(
        [1, 0, 1], formula=ratio([1], [1, -1])
    ),
    "a patch with numbers has a neighbour with none": forged(LINE, {(0, 0): 0}),
    "a link offers a shorter way": on_a_line([1, 0, 1], [*LINE, ["v", "v", 0, 2]]),
    "a number is lower than any way there": on_a_line([1, 0, 0]),
}
# Without these, the next line would fail, and the reason given would be no use.
CRASHES = {
    "the cut parts a vertex from the start",
    "a seed is not in the patch",
    "it has no garden",
    "a pattern has no seed",
}


@pytest.mark.parametrize("guard", NEEDS)
def test_each_guard_has_a_certificate_that_needs_it(guard, monkeypatch):
    if "would take" in guard:
        monkeypatch.setattr(verify, "MOST_WORK" if "long" in guard else "MOST_MEMORY", 50)
    certificate = NEEDS[guard]
    with pytest.raises(verify.Refused, match=guard):
        checked(certificate)
    require = verify.require
    monkeypatch.setattr(
        verify, "require", lambda holds, why, *_: require(holds or why == guard, why)
    )
    with suppress(*([LookupError, ValueError] if guard in CRASHES else [])):
        verify.Law(copy.deepcopy(certificate))


def test_no_guard_lacks_one_and_the_forgeries_start_from_the_truth():
    source = Path(verify.__file__).read_text()
    guards = set(re.findall(r'(?s)(?<!def )require\(.*?,\s+f?"([a-z][^"]{14,})"', source))
    assert guards - {*NEEDS, *forgeries.NEEDS} == {
        "the steps or terms are out of range",
        "it is over {MOST_BYTES:,} bytes",
        "reading it would take too much memory",
    }
    assert checked(forged(SQUARE, DIAMOND)).terms(3) == [1, 4, 8]
    assert checked(on_a_line([1, 0, 1, 2])).terms(3) == [1, 2, 2]


def test_the_borderline_cases_of_the_guards():
    for patch in ((1, 2), (2, 1)):
        with pytest.raises(verify.Refused, match="past a threshold"):
            checked(forged(SQUARE, DIAMOND | {patch: 3}))
    with pytest.raises(verify.Refused, match="out of order"):
        checked(forged(PAIR, {(0, 0): 0}, [UNIT[0], [2, 0, 1, 1], *UNIT[1:]]))


def test_oversized_and_damaged_files(monkeypatch):
    good = json.dumps(forged(SQUARE, DIAMOND)).encode()
    for data in (b"", good[:-9], b"[" * 100_000, b"[1]", b"\xff\xfe\x00", b"9" * 9999):
        with pytest.raises(verify.Refused, match="damaged"):
            verify.check(data)
    far = forged([*LINE, ["v", "v", 0, 10**9]], {(0, 0): 0, (0, 1): 1, (0, -1): 1})
    for work in (
        lambda: checked(far),
        lambda: verify.check(good, -1),
        lambda: verify.check(good, 1, 10**9),
        lambda: verify.check(b"[" + b"{}," * 5_000_000),
    ):
        with pytest.raises(verify.Unchecked):
            work()
    monkeypatch.setattr(verify, "MOST_BYTES", len(good) - 1)
    with pytest.raises(verify.Unchecked, match="bytes"):
        verify.check(good)


@pytest.mark.parametrize("seed", range(30))
def test_its_margins_are_those_whose_lemma_is_tested_and_are_all_checked(seed):
    random = Random(seed)
    fan = random_fan(random)
    offsets = [(random.randint(-3, 3), random.randint(-3, 3)) for _ in range(3)]
    plane = verify.Plane([[*c.u, c.p, c.K] for c in fan.cones], offsets)
    for t in {*product(range(-6, 7), repeat=2)} - {(0, 0)}:
        assert fan.cones[plane.cone_of(t)[0]].holds(*t)
    for cone, (a, b) in zip(fan.cones, fan.reaches(offsets), strict=True):
        corner = tuple(cone.K * u + cone.L * w for u, w in zip(cone.u, cone.w, strict=True))
        assert plane.repeats(corner) == [
            (cone.u, cone.p, a - cone.K),
            (cone.w, cone.q, b - cone.L),
        ]
    assert (
        verify.margin((1, 0), (0, 1), (0, -1), [(5, 0)])
        == cones.margin((1, 0), (0, 1), (0, -1), [(5, 0)])
        == 6
    )


@pytest.mark.parametrize("subject", [Garden.parse("S..\n.#."), Net.named("kgm"), Net.named("hca")])
def test_a_formula_with_any_coefficient_changed_is_rejected(subject):
    original = certificate_of(subject)
    assert "formula" in checked(original).formulas
    for key, part in product(original.keys() & verify.FORMULAS, ("numerator", "denominator")):
        true = original[key][part] + [0] * 3
        assert checked(original | {key: original[key] | {part: true}})
        changed = [
            [k + change * (n == at) for n, k in enumerate(true)]
            for at, change in product(range(len(true)), (-1, 1, 10**30))
        ]
        for false in (*changed, [*true, *[0] * 300, 1]):
            with pytest.raises(verify.Refused, match="formula"):
                checked(original | {key: original[key] | {part: false}})


@pytest.mark.parametrize("agreeing", [1, 5, 40, 700])
def test_a_formula_that_agrees_for_many_terms_is_still_rejected(agreeing):
    """After its first two, this net's counts are 1 up to that distance, and then 2 for good."""
    path = [(str(n), str(n + 1), 0, 0) for n in range(agreeing)]
    edges = [*path, ("0", "x", 0, 0), (str(agreeing), str(agreeing), 0, 1)]
    true = coordination(Net.from_edges(edges), "0").certificate()
    terms = oracles.rings(edges, "0", agreeing + 60)
    fits = [ratio([1, 1, -1], [1, -1]), ratio(terms, [1]), ratio(terms[: agreeing + 1], [1])]
    assert checked(true).terms(len(terms)) == terms
    for fit in fits:
        with pytest.raises(verify.Refused, match="not the series"):
            checked(true | {"formula": fit})


def test_a_formula_that_is_too_long_is_left_out(monkeypatch, tmp_path):
    for most, included in ((500_000, True), (3, False)):
        monkeypatch.setattr("tilewalk.series.formula.MOST_COEFFICIENTS", most)
        assert tilewalk("law", "--certificate", tmp_path / "c", stdin="S..\n.#.").returncode == 0
        (line,) = json_lines(tilewalk("verify", "--json", tmp_path / "c"))
        assert (line["valid"], line["formula_checked"]) == (True, included)


def clique(size, threshold):
    """A true certificate, with a clique in each cell and a pattern for each patch."""
    edges = [
        *SQUARE,
        *([a, b, 0, 0] for a, b in combinations(["v", *map(str, range(size - 1))], 2)),
    ]
    span = range(-threshold, threshold + 1)
    core = {t: (n, abs(t[0]) + abs(t[1])) for n, t in enumerate(product(span, span))}
    return forged(
        edges, core, [[x, y, 1, threshold] for x, y, _, _ in UNIT], [[[0, 0]]] * len(core)
    )


COSTLY = {
    "a long edge": lambda: forged([["v", "v", 23_000_000, 0]], {(0, 0): 0, (1, 0): 5}),
    "a clique": lambda: clique(400, 300),
    "long edges both ways": lambda: forged([["v", "v", 10**5, 10**5]], DIAMOND),
    "a large garden": lambda: (
        clique(2, 30) | {"question": {"garden": ["S" + "." * 1999, *["." * 2000] * 1999]}}
    ),
    "a long period": lambda: on_a_line([1, 0, 1], east=10**12, formula=ratio([1], [1])),
    "many rays and sides": lambda: forged(
        [["v", "v", n, 1] for n in range(3000)],
        DIAMOND,
        [*([1, n, 1, 1] for n in range(3000)), *UNIT[1:]],
    ),
}


@pytest.mark.parametrize("name", COSTLY)
def test_what_is_too_costly_is_refused_before_any_patch_is_checked(name, monkeypatch):
    assert checked(clique(3, 2)).terms(3) == [1, 6, 16]
    monkeypatch.setattr(verify.Law, "_check_core_patch", None)
    with pytest.raises(verify.Unchecked, match="would take too"):
        verify.Law(COSTLY[name]())


def test_no_memory_and_a_closed_pipe_are_not_called_false(monkeypatch, capsys):
    words = [str(MAPS / "net-version-1.json"), "--terms", "200000"]
    with subprocess.Popen(
        [sys.executable, verify.__file__, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as run:
        assert run.stdout.readline().startswith(b"Proved")
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 0)
    monkeypatch.setattr(sys, "argv", ["verify.py", *words])
    monkeypatch.setattr(verify.Patch, "flood", lambda *_: [0] * 10**15)
    assert verify.main() == tilewalk("verify", *words).returncode == 3
    assert "out of memory" in capsys.readouterr().err


def test_it_looks_past_the_thresholds(monkeypatch):
    seen = set()
    monkeypatch.setattr(verify.Law, "_check_links", lambda self, t: seen.add(t))
    checked(forged([*SQUARE, ["v", "v", 3, 2]], DIAMOND))
    assert seen == set(product(range(-4, 5), range(-3, 4)))


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("garden-version-1", "plots: 835001"),
        ("net-version-1", "at: 4998"),
        ("net-version-2", "at: 2500002"),
        ("plane-net-version-2", "at: 4998"),
    ],
)
def test_stored_certificates_open_with_the_checker_copied_out_alone(name, line, tmp_path):
    alone = shutil.copy(verify.__file__, tmp_path)
    words = [sys.executable, "-I", "-S", alone, MAPS / f"{name}.json", "--steps", "1000"]
    assert line in subprocess.check_output(words, text=True, cwd=tmp_path)


def test_the_commands(tmp_path):
    def run(*words):
        return tilewalk(*words, cwd=tmp_path)

    (tmp_path / "map").write_text("My map\nS..\n.#.")
    (tmp_path / "other").write_text("S..\n..#")
    assert run("law", "map", "--certificate", "g.json").returncode == 0
    (line,) = json_lines(run("verify", "map", "g.json", "--json", "--steps=1e3", "--terms=3"))
    assert (line["valid"], line["plots"], line["terms"]) == (True, "835001", [1, 4, 6])
    assert run("net", "map", "--moves=king", "--certificate", "k.json").returncode == 0
    assert run("net", "kagome", "--certificate", "n.json").returncode == 0
    for words, code in (
        ("other g.json", 1),
        ("map", 1),
        ("map k.json", 1),
        ("map k.json --moves=king", 0),
        ("kgm n.json", 0),
        ("hcb n.json", 1),
        ("kgm g.json", 1),
        ("kgm n.json --vertex=2", 1),
        ("no.json", 2),
    ):
        assert run("verify", *words.split()).returncode == code, words
    assert run("law", "map", "--certificate", "map").returncode == 2
    assert (tmp_path / "map").read_text().startswith("My map")
    several = tilewalk("net", "--certificate", tmp_path / "x", stdin="1 2 0 0\n2 3 0 0")
    assert (
        several.returncode == 2 and "--vertex" in several.stderr and not (tmp_path / "x").exists()
    )
