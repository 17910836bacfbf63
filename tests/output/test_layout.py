from xml.etree import ElementTree

from drawn import MARKUP

from tilewalk.output.blocks import Advice, Figure, Item, Map, Section, Table
from tilewalk.output.html import as_html
from tilewalk.output.terminal import as_text

WORDS = " ".join(["word"] * 20)
SECTION = Section(
    "Title",
    [
        WORDS,
        Table([("a", 1), ("bbb", 22)], "<>", ("x", "n")),
        Figure([WORDS]),
        Map(["S7", "LJ"]),
        Item("Head", WORDS),
        Advice(command="Use --flag.", library="Use keyword=."),
    ],
)


def test_the_terminal_wraps_prose_and_nothing_else():
    assert as_text([SECTION], "command").split("\n") == [
        "Title",
        "  " + WORDS[:74],
        "  " + WORDS[75:],
        "  x     n",
        "  a     1",
        "  bbb  22",
        "    " + WORDS,
        *("", "S7", "LJ", ""),
        "  * Head",
        "    " + WORDS[:74],
        "    " + WORDS[75:],
        "  Use --flag.",
    ]


def test_a_sections_lines_are_paragraphs_or_else_indented():
    assert [line for line in SECTION.lines if line[0] != " "] == [WORDS, "Use keyword=."]
    assert "  bbb  22" in SECTION.lines and "  LJ" in SECTION.lines


def test_the_page_gets_real_tables_and_no_flags():
    page = ElementTree.fromstring(f"<div>{as_html([SECTION])}</div>")
    rows = [[cell.text for cell in row] for row in page.iter("tr")]
    assert rows == [["x", "n"], ["a", "1"], ["bbb", "22"]]
    assert page.find("section/p").text == WORDS and "Use" not in "".join(page.itertext())


def test_markup_stays_text_in_every_kind_of_block():
    blocks = [MARKUP, Table([[MARKUP]], "<", [MARKUP]), Figure([MARKUP]), Item(MARKUP, MARKUP)]
    page = ElementTree.fromstring(
        f"<div>{as_html([Section(MARKUP, [*blocks, Item(MARKUP)])])}</div>"
    )
    assert [text for text in page.itertext() if text.strip()] == [MARKUP] * 8
