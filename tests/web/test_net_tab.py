import gzip
import re
import subprocess
import sys

import numpy as np
import pytest
from cifs import CAGES, FRAMEWORKS, NITRILE_FILE, cif
from drawn import MARKUP
from helpers import json_lines, tilewalk
from visitor import answers, clipboard, downloaded, needs_the_site, paste, settled, text_in

from tilewalk import Net

pytestmark = needs_the_site

SQUARE = "PERIODIC_GRAPH\nNAME one\nEDGES\n1 1 0 1\n1 1 1 0\nEND\n"
CUBIC = "PERIODIC_GRAPH\nNAME two\nEDGES\n1 1 0 1 0\n1 1 1 0 0\n1 1 0 0 1\nEND\n"
DICE = "a b 0 0\na b -1 0\na b 0 -1\na c -1 0\na c 0 -1\na c -1 -1"
# Layers of monomers that each have two branch points.
MONOMER = "C1 C .0827 0 0", "C2 C .1709 .1318 0", "N N .25 .25 0"
BRANCHED = cif((8.22, 9.526, 3.6), "Cmmm", *MONOMER)
LINK_VERSION_3 = (
    "#3.eJxt0MEKwjAMBuBXKT2LDIYH9xR7ACGkW-wKaStdlKr47rZsl-lu__8RAslbCxrd6UCiD1ocu2BLL"
    "blKp0cUhHwJMBAzMAUrE6Bqj-3pB80eDhvEYJkA-TahOjdbNST_aNH7VVGih9kJAaMhVn3c4DXhIJBVs"
    "6PPXX1VrXeip-XiByWhvOQ6uP4hjjSX2MdS6pJSJN3p8wUNRG3R"
)
CRYSTALS = {
    "ast, AST": CAGES,
    "sod, SOD": cif(8.87, "I m -3 m", "T1 Si .25 .5 0", "O1 O .1467 .5 .1467"),
    "pts": NITRILE_FILE.read_text(),
    "dia": "CRYSTAL\nGROUP Fd-3m\nNODE 1 4 1/8 1/8 1/8\nEDGE 1 -1/8 -1/8 -1/8\nEND",
    "sql": "CRYSTAL\nGROUP p4mm\nNODE 1 4 0 0\nEDGE 1 1 0\nEND",
}


def choose(page, name):
    page.click("#to-net")
    page.select_option("#tiling", name)
    settled(page)


def first_terms(page):
    settled(page)
    return page.inner_text("#details pre >> nth=0").split(", ")[:3]


def test_a_formula_is_typeset_and_its_plain_text_is_copied(page):
    choose(page, "honeycomb")
    assert "".join(page.text_content("#details mfrac").split()) == "1+x+x2(1−x)2"
    assert page.inner_text(".sites .badge") == "proved"
    page.click("[aria-label='Copy the generating function']")
    assert clipboard(page) == "(1 + x + x^2)/(1 - x)^2"


def test_each_site_has_its_own_formula_and_a_certificate_that_the_checker_accepts(page, tmp_path):
    paste(page, DICE, "net")
    checker = downloaded(page, "text=Download the checker", tmp_path)
    for site, second in (("b", "3"), ("a", "6")):
        page.check(f".sites [value={site}]")
        assert first_terms(page)[1] == second
        proof = downloaded(page, "#certificate", tmp_path)
        run = subprocess.run([sys.executable, checker, proof], capture_output=True, text=True)
        assert run.returncode == 0 and f"1, {second}, " in run.stdout


def test_a_net_in_space_is_proved_and_turns(page):
    choose(page, "diamond")
    assert first_terms(page) == ["1", "4", "12"]
    before = page.get_attribute("#net-tab .plate .face", "d")
    page.press("#net-tab .plate svg", "ArrowLeft")
    assert page.get_attribute("#net-tab .plate .face", "d") != before


def test_several_nets_are_chosen_by_buttons_and_the_choice_does_not_outlive_them(page):
    paste(page, SQUARE + CUBIC, "net")
    assert not page.is_visible("#details")
    page.click("#net-tab .choices >> text=two")
    assert first_terms(page) == ["1", "6", "18"] and page.inner_text("#net-tab .notes") == ""
    page.fill("#vertex", "1")
    paste(page, SQUARE.replace("one", MARKUP.replace(" ", "_").replace('"', "")), "net")
    assert first_terms(page) == ["1", "4", "8"] and page.input_value("#vertex") == ""
    assert page.inner_text("#overview h2").startswith("<img") and not page.query_selector(
        "img[src]"
    )
    assert page.inner_text("#net-tab .choices") == ""


@pytest.mark.parametrize("name", CRYSTALS)
def test_a_crystal_gets_the_commands_names_terms_and_formula(page, name):
    paste(page, CRYSTALS[name], "net")
    lines = json_lines(tilewalk("net", "-", "--json", "--terms=11", stdin=CRYSTALS[name]))
    assert page.inner_text("#overview dd >> nth=0") == ", ".join(lines[0]["names"]) == name
    terms = page.locator(".sites td:last-child").all_inner_texts()
    assert terms == [", ".join(map(str, line["terms"])) for line in lines]
    assert lines[0]["formula"]["text"] in page.inner_text("#details")
    assert ("composition" in page.inner_text("#reading")) == ("data_" in CRYSTALS[name])


def test_a_download_is_turned_as_the_picture_is(page, tmp_path):
    def drawn(svg):
        """Where each ball is, from the first."""
        balls = re.findall(r'class="ball"[^>]*?(?:><circle)? cx="(.*?)" cy="(.*?)"', svg)
        spots = np.sort(np.array(balls[: 1 + 4 + 12 + 24 + 42], float), axis=0)
        return (spots - spots[0]) / np.ptp(spots[:, 0])

    choose(page, "diamond")
    for key in ("ArrowLeft", "ArrowLeft", "ArrowDown"):
        page.press("#net-tab .plate svg", key)
    saved = downloaded(page, "#net-tab .sharing >> text=SVG", tmp_path).read_text()
    turned = pytest.approx(drawn(page.inner_html("#net-tab .plate")), abs=0.005)
    assert drawn(saved) == turned
    other = page.context.new_page()
    other.set_content(downloaded(page, "#net-tab .sharing >> text=HTML", tmp_path).read_text())
    other.wait_for_selector(".turning")
    assert drawn(other.inner_html(".plate")) == turned
    other.close()


def test_a_cif_is_headed_by_its_own_name_and_its_reading_comes_first(page):
    paste(page, CAGES, "net")
    assert page.inner_text("#overview h2") == "cages"
    reading, results = (page.locator(each).bounding_box() for each in ("#reading", "#overview"))
    assert reading["y"] < results["y"]


def test_a_framework_gets_both_of_its_names(page):
    paste(page, BRANCHED, "net")
    names = [
        ", ".join(line["names"])
        for line in json_lines(tilewalk("name", "-", "--json", stdin=BRANCHED))
    ]
    assert page.locator("#overview dd").all_inner_texts()[:2] == names and len({*names}) == 2
    assert not page.inner_text("#net-tab .choices")


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.cif.gz", gzip.compress(CAGES.encode()), "ast, AST"),
        ("b.cif.gz", gzip.compress(CAGES.encode())[:-9], "b.cif.gz is damaged"),
        ("c.cif", gzip.compress(CAGES.encode()), "has NUL bytes"),
        ("d.cif", CAGES.encode() + bytes(99), "Line 21: this has NUL bytes"),
        ("e.cif", CAGES.replace("3 m'", "3 m").encode(), "Line 9: the quote ' that opens"),
        ("f.cif", CAGES.replace("\n\n", "\n_a\n;\n_b\n;\n;\n").encode(), "Line 11: the text field"),
    ],
    ids=lambda value: value if str(value).endswith(("cif", "gz")) else "",
)
def test_a_packed_or_damaged_cif_is_read_or_told_its_cause(page, name, data, words):
    choose(page, "kagome")
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.set_input_files("#net-tab [type=file]", file)
    page.wait_for_selector(f'main:has-text("{words}")', timeout=20_000)
    settled(page)


def test_a_dropped_net_survives_a_built_in_one(page):
    drop = """() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["1 1 1 0"], "line.txt"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.evaluate(drop)
    page.wait_for_selector("#details:has-text('1, 2, 2, 2')")
    choose(page, "square")
    assert first_terms(page) == ["1", "4", "8"]
    assert Net.parse(text_in(page, "net")).edges == Net.named("square").edges
    choose(page, "")
    assert text_in(page, "net") == "1 1 1 0"
    choose(page, "kagome")
    page.reload()
    page.click("#net-tab [data-act=undo]")
    assert text_in(page, "net") == "1 1 1 0"


def test_what_is_pasted_in_the_wrong_tab_is_offered_the_right_one(page):
    paste(page, DICE)
    page.click("text=Open it under Nets")
    assert first_terms(page) == ["1", "6", "6"]
    paste(page, "S-7\n|.|\nL-J", "net")
    page.click("text=Open it under My input")
    assert answers(page) == ["4", "1"]


def test_a_rod_framework_is_described_drawn_and_written_by_its_points(page, tmp_path):
    file = FRAMEWORKS / "rod-sra.cif"
    paste(page, file.read_text(), "net")
    assert page.locator("#overview dd").all_inner_texts()[:3] == ["bpq", "rna", "sra, ABW"]
    page.select_option("#nodes", "points")
    page.check("#atoms")
    page.wait_for_selector("figcaption:has-text('sra: the net of the points of extension')")
    settled(page)
    (line,) = json_lines(tilewalk("name", file, "--nodes=points", "--json"))
    topology = page.inner_text("#topology")
    assert line["framework_key"] in topology and line["sentence"][:150] in topology
    assert "tilewalk name crystal.cif --nodes=points" in topology
    before = page.inner_html("#net-tab .plate")
    page.press("#net-tab .plate svg", "ArrowLeft")
    assert page.inner_html("#net-tab .plate") != before
    assert "the rods" in downloaded(page, "#net-tab .sharing >> text=SVG", tmp_path).read_text()
    written = downloaded(page, "#net-tab .sharing >> text=CIF", tmp_path)
    assert Net.read(written) == Net.parse(Net.read(file, nodes="points").cif())

    page.select_option("#nodes", "elements")
    page.fill("#elements", "Al")
    page.wait_for_selector("#topology:has-text('Al atoms')")
    paste(page, CAGES, "net")
    assert page.input_value("#nodes") == "" and page.is_checked("#atoms")


def test_a_link_of_version_3_keeps_the_vertices_and_the_picture(page):
    page.evaluate("(fragment) => { location.hash = fragment; }", LINK_VERSION_3)
    page.wait_for_selector("figcaption:has-text('pcu: the net of the Po atoms')")
    assert page.input_value("#elements") == "Po"


def test_a_formula_or_an_entry_is_judged_for_the_net_that_is_open(page):
    choose(page, "square")
    page.fill("#claim", "a(n) = 4n for n > 0")
    assert page.inner_text("#verdicts .badge") == "true"
    choose(page, "honeycomb")
    assert "a(1) is 3, and the claim gives 4" in page.inner_text("#verdicts .claim")
    page.fill("#claim", "a(n) = 3n(n+1)/2 + 1")
    page.check("#partial-sums")
    assert page.inner_text("#verdicts .badge") == "true"
    page.fill("#claim", "a(n) = 2^n")
    assert "roots of unity" in page.inner_text("#verdicts .problem")
    paste(page, DICE, "net")
    page.fill("#claim", f"%S 1,3,12,9,24,15\n%F a(2n) = 12n for n > 0.\n%F a(n) = 3n.\n%F {MARKUP}")
    page.wait_for_selector("#verdicts .badge")
    assert page.locator("#verdicts .badge").all_inner_texts() == ["true", "false", "not judged"]
    assert "from vertex b" in page.inner_text("#verdicts") and MARKUP in page.inner_text(
        "#verdicts"
    )
    page.click("[aria-label='Copy the proved lines']")
    assert clipboard(page).startswith("G.f.: (1 + 3*x + 10*x^2 + 3*x^3 + x^4)/")
    page.focus("#claim")
    page.keyboard.press("Control+a")
    page.keyboard.press("Control+v")  # It goes to this box, and leaves the net alone.
    assert page.input_value("#claim").startswith("G.f.") and text_in(page, "net") == DICE
    page.fill("#claim", "")
    page.uncheck("#partial-sums")
