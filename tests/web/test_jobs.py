"""The Python half of the playground, without a browser."""

import json
import re
from textwrap import indent
from xml.etree import ElementTree

import pytest
import sympy
from careless import CARELESS
from helpers import tilewalk
from jobs import FORM, checked, messages, shown, text_of
from playground import bridge, typeset
from solvers import PYTHON

from tilewalk import Garden, Net, coordination, generate_garden, generate_maze, growth_law, picture
from tilewalk.debug.check import plan
from tilewalk.nets.catalog.built_in import NAMES
from tilewalk.output.render.page import figures
from tilewalk.output.render.theme import DARK

RIGHT = PYTHON.replace("SHIFT", "0")
FLAG = r"(?<![-|LJ7F.S])--[a-z]{2}|\w=[^=]"


@pytest.fixture(autouse=True)
def few_maps(monkeypatch):
    monkeypatch.setattr(plan.Plan, "total", 4)


@pytest.mark.parametrize(
    "lines",
    [
        "assert solve(open('example.txt').read()) == (4, 1)\nprint(*solve(open('in').read()))",
        "a, b = open('a').read(), input()\nassert len(a) == 30, 'no'\nprint(*solve(a))",
        "print(*(both := solve(open(0).read())))\nassert both[0] == 6_942",
        "import os\nos.path.isfile('x/10.in') or exit(1)\nprint(*solve(open('x/10.in').read()))",
        "import sys\nn = int(sys.argv[1]) if sys.argv[1:] else 0\nprint(*solve(open(0).read(), n))",
        "import sys\nprint(*solve(open(sys.argv[1]).read()))",
        "import sys\nprint(*solve(open(sys.argv[1]).read() if sys.argv[1:] else '... .S7 .LJ'))",
        "from aocd import get_data\nprint(*solve(get_data(day=10, year=2023)))",
        "import os, pickle\nif not os.path.exists('kept.pkl'):\n"
        "    pickle.dump(solve(open('i').read()), open('kept.pkl', 'wb'))\n"
        "print(*pickle.load(open('kept.pkl', 'rb')))",
        "open('out/loop.txt', 'w').write('.')\nprint(*solve(open('i').read()))",
    ],
    ids="example stdin own-answer exists optional required inline aocd cache writes".split(),
)
def test_a_right_solver_passes_however_it_gets_its_input(lines):
    assert checked(RIGHT + lines)["text"].startswith("Pass Your solver gets part 1 and part 2")


@pytest.mark.parametrize("habit", [habit for habit in CARELESS if CARELESS[habit][0] == "s.py"])
def test_a_careless_solver_passes(habit):
    assert checked(CARELESS[habit][1])["text"].startswith("Pass Your solver gets part 1 and part 2")


def test_a_solver_that_was_pasted_with_an_indent_passes():
    source = RIGHT.strip() + "\nprint(*solve(open(0).read()))"
    for pasted in (f" {source}", indent(source, "    ")):
        assert checked(pasted)["text"].startswith("Pass")


@pytest.mark.parametrize(
    ("lines", "headline"),
    [
        ("assert len(open('input.txt').read()) < 50", "Crash"),
        ("assert len(open('input.txt').read().split()) == 140\n1 / 0", "Crash"),
        ("exit(solve(open('ex1.txt').read()) != (4, 1))", "No verdict Your solver opens ex1.txt"),
        ("import sys\nopen(sys.argv[1]), sys.argv[2]", "No verdict Your solver needs other arg"),
        ("from . import grid", "No verdict The module"),
        ("import aocd\naocd.data, aocd.puzzle.user", "No verdict Your solver needs more than our"),
        ("import aocd.cli", "No verdict Your solver needs more than our stand-in"),
        ("import os\nopen('i'), os.environ['AOC_YEAR']", "No verdict We had to stop because there"),
        ("open('i'), open('settings.json')", "No verdict We had to stop because this page lacks"),
    ],
)
def test_a_solvers_own_faults_are_told_from_what_the_page_lacks(lines, headline):
    result = checked(RIGHT + lines)
    assert result["text"].startswith(headline) and "We skipped" not in result["text"]
    assert headline != "Crash" or result["mark"]["line"] == RIGHT.count("\n") + 1


def test_the_arguments_that_are_typed_are_given():
    source = RIGHT + "import sys\nprint(*solve(open(sys.argv[2]).read(), int(sys.argv[1])))"
    assert checked(source, arguments="0 mine.txt")["text"].startswith("Pass")
    assert checked(source, arguments="1 mine.txt")["text"].startswith("Wrong answer")


def test_a_solver_that_splits_at_windows_line_ends_is_given_them():
    source = RIGHT + "rows = open(0, 'rb').read().decode().split('\\r\\n')\n"
    assert checked(source + "print(*solve(' '.join(rows))) if rows[1] else 0")["text"].startswith(
        "Pass"
    )


@pytest.mark.parametrize(
    ("hangs", "words"),
    [
        (lambda text: True, "hangs on small mazes. "),
        (lambda text: ".S-7." not in text, "It finishes here. S hides F."),
        (lambda text: len(text) > 100, "hangs on small mazes, or is very slow."),
        (lambda text: len(text) < 10_000, "Pass"),
        (
            lambda text: len(text) > 10_000,
            "No verdict Your solver took over 30 s on a full-size map",
        ),
    ],
    ids=["always", "start", "slow", "small", "large"],
)
def test_a_hang_is_blamed_on_the_browser_only_if_small_maps_are_fine(hangs, words, monkeypatch):
    monkeypatch.setattr(plan.Plan, "total", 8)
    assert words in checked(RIGHT + "print(*solve(open(0).read()))", hangs=hangs)["text"]


@pytest.mark.parametrize("text", ["S7\nLJ\n\nS7\nLJ", "F7.\nLS7\n.LJ", "..\n..", "S.\n.S"])
def test_where_the_command_names_a_flag_the_page_offers_a_choice_or_names_none(text):
    assert "--" in tilewalk("explain", stdin=text).stderr
    result = shown("solve", map=text)
    assert "answers" not in result
    assert not re.search(FLAG, result.get("error", {}).get("text") or result["choice"]["question"])


def test_a_large_map_that_tells_mistakes_apart_is_shown_and_not_named_by_flags():
    garden = generate_garden(size=31)
    words = "explain", "--steps=15", "--my-answer"
    offers = (
        n for n in range(150, 300) if "--seed" in tilewalk(*words, n, stdin=str(garden)).stdout
    )
    html = shown("diagnose", map=str(garden), steps="15", guess=str(next(offers)))[
        "assessment_html"
    ]
    assert not re.search(FLAG, text_of(html))
    assert Garden.parse(re.search('<pre class="map".*?>(.*?)<', html, re.S)[1]).shape == (31, 31)


def test_past_a_limit_part_1_is_still_answered_drawn_and_explained(monkeypatch):
    monkeypatch.setattr("playground.work.MEMORY", 300_000)
    result = shown("solve", map=str(generate_garden(family="doors", size=65)))
    assert [*result["answers"]] == ["1"] and result["picture"] and result["explanation_html"]
    assert result["error"]["command"] == "tilewalk map.txt"


def test_the_command_is_not_offered_where_it_has_the_same_limit():
    assert shown("solve", map="S", steps="1e2000")["error"] == {
        "text": "The limit on steps is 10^1000."
    }


def test_code_that_is_pasted_as_a_map_is_offered_its_own_tab():
    assert shown("solve", map=RIGHT)["error"]["tab"] == "solver"


def test_a_cancelled_job_says_no_more():
    form = json.dumps(FORM | {"map": str(generate_garden(family="doors", size=31, seed=5))})
    told = [json.loads(text) for text in bridge.start("solve", form, lambda *_: True)]
    assert told and not any("error" in each or "2" in each.get("answers", ()) for each in told)


def test_the_users_text_stays_text_in_a_command(monkeypatch):
    monkeypatch.setattr("playground.work.MEMORY", 1)
    blocks = (
        f"PERIODIC_GRAPH\nNAME {name}\nEDGES\n1 1 0 1\n1 1 1 0\nEND\n" for name in ("a", "$(b)")
    )
    result = shown("prove", net="".join(blocks), name="$(b)")
    assert result["error"]["command"].startswith("tilewalk net net.txt --name='$(b)' ")
    assert "not found" in result["overview_html"] and "proved" not in result["details_html"]


def test_nets_with_one_name_can_each_be_chosen():
    text = "".join(
        f"PERIODIC_GRAPH\nNAME a\nEDGES\n{e}\nEND\n" for e in ("1 1 0 1", "1 1 0 1\n1 1 1 0")
    )
    (choice,) = messages("prove", net=text)
    found = [shown("prove", net=text, name=name) for name, _ in choice["choice"]["options"]]
    assert [re.search(r">1, (\d)", each["details_html"])[1] for each in found] == ["2", "4"]


def read_back(html):
    """Each line of MathML, as a name and the SymPy expression that it is set equal to."""

    def text(node):
        parts = [*map(text, node)]
        if node.tag == "mfrac":
            return "(({})/({}))".format(*parts)
        return (
            "{}**{} ".format(*parts) if node.tag == "msup" else (node.text or "") + " ".join(parts)
        )

    for line in ElementTree.fromstring(f"<p>{html}</p>").iterfind(".//*[@class='formula']"):
        name, value = text(line).replace("−", "-").split("=")
        value = re.sub(r"([PQ]) \( x \)", r"\1", value)
        yield name[0], sympy.parse_expr(value, {"Q": sympy.Symbol("Q")}, "all")


@pytest.mark.parametrize("name", [*NAMES, "island"])
def test_what_is_typeset_is_the_formula(name):
    net = Net.from_edges([(1, 2, 0, 0)]) if name == "island" else Net.named(name)
    formula, lines = coordination(net).formula(), {}
    for letter, value in reversed([*read_back(typeset.generating_function(formula.text))]):
        lines[letter] = value = value.subs(lines)
        assert letter != "G" or sympy.cancel(value - sympy.sympify(formula.text)) == 0
    assert "G" in lines
    for form in formula.closed_forms:
        assert [*read_back(typeset.closed_form(form, ""))] == [("a", sympy.sympify(form))]


def test_a_formula_of_many_terms_is_cut_short_visibly():
    formula = growth_law(generate_garden(family="scatter", size=21)).formula()
    html = typeset.generating_function(formula.text)
    assert "⋯" in html and html.count("<math") < formula.text.count("x")
    assert html.count(">(<") - 5 == formula.text.count("(") - 2  # No factor is left out.


def test_every_colour_of_every_picture_has_a_dark_one():
    far = {"steps": 10**6 * 21 + 10, "tiled": True}
    drawn = [picture(generate_maze(size=side), rays=True) for side in (9, 260)]
    drawn += [picture(generate_garden(family=f, size=21), **far) for f in ("puzzle", "scatter")]
    drawn += [picture(Net.named(name)) for name in ("kgm", "sod")]
    html = "".join(json.dumps(figures(each._view)) for each in drawn)
    assert {*re.findall("#[0-9a-f]{6}", html)} - {*DARK.values()} <= DARK.keys()


@pytest.mark.parametrize(
    "text",
    ["...\n.S.", "A title\n\n...\n.S.\n...\n...", "Mine\n\nS7\nLJ\n\nPart 1: 2"],
)
def test_the_page_has_every_note_that_the_command_has(text):
    said = re.findall("note: (.*)", tilewalk("-", stdin=text).stderr)
    assert said and shown("solve", map=text)["read"]["notes"] == said
