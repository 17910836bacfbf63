"""What holds across the whole library."""

import inspect
import json
import os
import pickle
import re
import runpy
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from helpers import tilewalk as command

import tilewalk
from tilewalk import Garden, Maze, Ray, TilewalkError, find_loop, reach
from tilewalk.cli import main
from tilewalk.core.files import write_whole

PROJECT = Path(__file__).parent.parent
SOLVING = {"find_loop", "find_law", "find_blocks"}


@pytest.mark.parametrize(
    ("words", "text", "solver"),
    [
        (["explain", "--my-answer", "7777"], "My map\nS-7\n|.|\nL-J", "find_loop"),
        (["draw", "-o", "a.html"], "My map\nS-7\n|.|\nL-J", "find_loop"),
        (["explain", "--my-answer", "7777"], "My map\n...\n.S.\n..#", "find_law"),
        (["draw", "--tiled", "-o", "a.html"], "My map\n...\n.S.\n..#", "find_law"),
    ],
)
def test_a_map_is_read_once_and_solved_once(words, text, solver, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "map").write_text(text)
    calls = Counter()

    def count(frame, event, result):
        """A law that the search overtakes ends with no result, and has solved nothing."""
        name = frame.f_code.co_name
        calls[name] += (
            (event == "return" and result is not None) if name == "find_law" else event == "call"
        )

    sys.setprofile(count)
    try:
        assert main([*words, "map"]) == 0
    finally:
        sys.setprofile(None)
    assert {name: calls[name] for name in SOLVING if calls[name]} == {solver: 1, "find_blocks": 1}


def test_a_record_has_exactly_its_fields_in_any_order():
    one, other = Ray(copies=(1, 0), steps=2), Ray(steps=2, copies=(1, 0))
    assert (one, hash(one), repr(one)) == (other, hash(other), repr(other))
    assert one != Ray(copies=(1, 0), steps=3)
    for fields in ({"copies": (1, 0)}, {"copies": (1, 0), "steps": 2, "speed": 3}):
        with pytest.raises(TypeError, match="takes copies, steps"):
            Ray(**fields)


@pytest.mark.parametrize(
    ("call", "keyword", "words", "text"),
    [
        (lambda t: find_loop(Maze.parse(t)), "start_pipe", "pipes", "F7.\nLS7\n.LJ"),
        (Garden.parse, "start", "garden", ".."),
        (
            lambda t: reach(Garden.parse(t), 5, method="law"),
            "tiled",
            "garden --steps 5 --method law",
            "S",
        ),
        (
            lambda t: reach(Garden.parse(t), 9, max_memory=1),
            "max_memory",
            "garden --max-memory 1",
            "S",
        ),
        (
            lambda t: tilewalk.explain(Maze.parse(t), steps=0),
            "steps",
            "explain --steps 0",
            "S7\nLJ",
        ),
        (lambda t: tilewalk.picture(Garden.parse(t), rays=True), "rays", "draw --rays", "S"),
        (
            lambda t: reach(Garden.parse(t), 5, tiled=True, method="quadratic"),
            "method",
            "garden --method quadratic",
            "S.",
        ),
    ],
)
def test_the_library_names_keywords_and_the_command_flags(call, keyword, words, text):
    with pytest.raises(TilewalkError, match=f"{keyword}=") as caught:
        call(text)
    assert "--" not in str(caught.value)
    message = command(*words.split(), stdin=text).stderr
    assert f"--{keyword.replace('_', '-')}" in message and f"{keyword}=" not in message


@pytest.mark.parametrize("name", tilewalk.__all__)
def test_public_functions_document_their_parameters_and_have_an_example(name):
    thing = getattr(tilewalk, name)
    members = [getattr(thing, key) for key in dir(thing) if key[0] != "_"]
    for function in filter(inspect.isroutine, [thing, *members]):
        if getattr(function, "__module__", None) and function.__module__.startswith("tilewalk"):
            names = inspect.signature(function).parameters.keys() - {"self"}
            assert {name for name in names if name not in function.__doc__} == set(), function
            assert ">>>" in function.__doc__, function


def test_no_result_can_be_changed():
    maze, garden = Maze.parse("S-7\n|.|\nL-J"), Garden.parse("S..\n.#.")
    net, law = tilewalk.Net.read(PROJECT / "docs/cages.cif"), tilewalk.growth_law(garden)
    results = [maze, garden, find_loop(maze), reach(garden, 3), law, law.series(), law.formula()]
    results += [net, tilewalk.coordination(net), tilewalk.explain(maze, my_answer=8, my_tiles=[])]
    results.append(tilewalk.check_solver("pipes", lambda text: text.count("-"), cases=3))
    for value in results:
        assert not isinstance(value, list | set | bytearray) and type(value) is not dict, value
        if isinstance(value, dict):
            with pytest.raises(TypeError, match="cannot be changed"):
                value["x"] = 1
            results += value.values()
        elif isinstance(value, tuple | frozenset):
            results += value
        elif not isinstance(value, str):
            for name in [name for name in getattr(value, "__dict__", ()) if name[0] != "_"]:
                results.append(getattr(value, name))
                with pytest.raises(AttributeError):
                    setattr(value, name, None)
    assert json.loads(json.dumps(pickle.loads(pickle.dumps(net)).sites)) == net.sites


def test_the_reference_for_the_flags_is_what_the_parsers_say(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")  # So that it is put back afterwards.
    made = runpy.run_path(str(PROJECT / "docs/flags.py"))["page"]()
    assert (PROJECT / "docs/flags.md").read_text("utf-8") == made, "run `make flags`"


def test_each_mutant_still_applies_and_has_its_tests():
    for file, tests, old, _ in runpy.run_path(str(PROJECT / "tools/mutants.py"))["mutants"]():
        path = PROJECT / "src/tilewalk" / file
        assert old in path.read_text("utf-8") and not path.with_suffix(".pxd").exists(), file
        assert all((PROJECT / "tests" / test).exists() for test in tests)


@pytest.mark.parametrize(
    ("call", "absent"),
    [
        ("main(['draw', 'kagome'])", "puzzles debug"),
        ("main(['net', 'docs/cages.cif'])", "puzzles debug"),
        ("tilewalk.picture(tilewalk.Net.named('dia'))", "puzzles debug"),
        ("tilewalk.explain(tilewalk.generate_garden(), my_answer=5)", "nets crystals periodic"),
    ],
)
def test_one_product_loads_none_of_another(call, absent):
    code = f"import sys, tilewalk; from tilewalk.cli import main; {call}; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], cwd=PROJECT, capture_output=True, check=True)
    loaded = re.findall(r"tilewalk\.(\w+)", run.stdout.decode("utf-8", "replace"))
    assert "core" in loaded and {*loaded}.isdisjoint(absent.split())


def test_the_changelog_and_the_citation_have_this_version():
    version = tilewalk.__version__
    assert re.search("(?m)^## (.*)", (PROJECT / "CHANGELOG.md").read_text("utf-8"))[1] == version
    assert f"\nversion: {version}\n" in (PROJECT / "CITATION.cff").read_text("utf-8")


def test_the_links_in_the_manual_lead_somewhere():
    for page in [*PROJECT.glob("*.md"), *PROJECT.glob("docs/*.md")]:
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            assert target.exists(), (page, name)
            if anchor:
                headings = re.findall("(?m)^#+ (.*)", target.read_text("utf-8").lower())
                anchors = [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
                assert anchor in anchors, (page, name, anchor)


def test_a_write_that_fails_half_way_leaves_the_old_file(tmp_path):
    resource = pytest.importorskip("resource")
    (path := tmp_path / "a.svg").write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(OSError, match="a.svg"):
            write_whole(path, b"new" * 1000)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (path.read_text(), os.listdir(tmp_path)) == ("old", ["a.svg"])
