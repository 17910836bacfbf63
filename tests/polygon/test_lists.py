"""Lists as people save and paste them, and the command that reads them."""

import json
from pprint import pformat
from random import Random

import loops
import pytest
from helpers import json_lines, tilewalk

from tilewalk import MapError, Maze, Polygon
from tilewalk.puzzles.reading import read_input

RING = [(-3, 10), (12, 10), (12, 14), (5, 14), (5, 17), (-3, 17)]
CORNERS = "".join(f"{x},{y}\n" for x, y in RING)
MOVES = "R 4 (#000a00)\nD 2 (#0001f1)\nL 4 (#000a02)\nU 2 (#0001f3)\n"
ROWS = [line.split() for line in MOVES.splitlines()]
EITHER = {
    "crlf": lambda t: t.replace("\n", "\r\n"),
    "cr": lambda t: t.replace("\n", "\r"),
    "no last newline": str.rstrip,
    "blank lines": lambda t: f"\n\n{t}\n\n",
    "double spaced": lambda t: t.replace("\n", "\n\n"),
    "indented": lambda t: "".join(f"    {line} \n" for line in t.splitlines()),
    "mark": lambda t: f"\ufeff{t}".encode(),
    "utf-16": lambda t: t.encode("utf-16"),
    "fence": lambda t: f"```text\n{t}```\n",
    "title and answers": lambda t: f"Day 9, 2025\n{t}Part 1: 128\nPart 2: 80, I think\n",
    "quoted": lambda t: "".join(f"> {line}\n" for line in t.splitlines()),
    "commented out": lambda t: "".join(f"// {line}\n" for line in t.splitlines()),
    "comments": lambda t: "# mine\n" + t.replace("\n", "  # next\n// 1,1\n", 1),
    "literal": lambda t: f'example = """{t}"""',
    "one string": json.dumps,
    "strings": lambda t: json.dumps(t.splitlines()),
    "strings on lines": lambda t: json.dumps(t.splitlines(), indent=2),
    "tabs": lambda t: t.replace(",", "\t").replace(" ", "\t"),
    "other case": str.swapcase,
}
FOR_CORNERS = [
    CORNERS.replace(",", ", "),
    CORNERS.replace(",", " "),
    CORNERS.replace(",", ";"),
    CORNERS.replace("\n", " "),
    CORNERS.replace("\n", "; "),
    CORNERS.replace("\n", ",\n"),
    CORNERS.replace("-", "−"),
    CORNERS.replace("\n", ".0\n"),
    f"x,y\n{CORNERS}",
    "".join(f'"{x}","{y}"\n' for x, y in RING),
    "\n".join(map(str, RING)),
    " ".join(map(str, RING)),
    f"corners = {RING}",
    pformat(RING, width=20),
    json.dumps(RING),
    json.dumps(RING, separators=",:"),
    json.dumps(RING, indent=2),
    json.dumps(RING, indent=2).replace("\n", "\r\n"),
    str(RING).translate(str.maketrans("()[]", "{}{}")),
]
FOR_MOVES = [
    MOVES.replace("(", "").replace(")", ""),
    MOVES.replace(" ", ","),
    MOVES.replace("\n", " "),
    MOVES.replace(" ", "", 1),
    str([(way, int(n), colour[1:-1]) for way, n, colour in ROWS]),
    json.dumps(ROWS, indent=1),
]


@pytest.mark.parametrize("form", EITHER)
@pytest.mark.parametrize("clean", [CORNERS, MOVES])
def test_a_saved_list_reads_as_the_clean_one(form, clean):
    assert str(read_input(EITHER[form](clean))) == clean


@pytest.mark.parametrize(
    ("text", "clean"), [(t, CORNERS) for t in FOR_CORNERS] + [(t, MOVES) for t in FOR_MOVES]
)
def test_a_pasted_list_reads_as_the_clean_one(text, clean):
    assert str(read_input(text)) == clean
    assert tilewalk("draw", stdin=text).stdout == tilewalk("draw", stdin=clean).stdout != ""


def test_repeats_and_missing_colours_change_no_count():
    assert Polygon.parse(CORNERS + "-3,10\n").corners == tuple(RING)
    assert Polygon.parse("-3,10\n" + CORNERS).corners == tuple(RING)
    for text in (
        "R4,D2,L4,U2",
        "R 1\nR 0\nR 3\nD 2\nL 4\nU 2\nU 0",
        MOVES.replace(" (#000a02)", ""),
    ):
        assert read_input(text).covered == 15
    assert read_input("7,7\n77,7\n77,77\n7,77").covered == 71 * 71
    assert Polygon.parse(f"Mine\n{CORNERS}").notes == ("skipped line 1 as a title: Mine",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            CORNERS.replace("-3,17\n", ""),
            r"line 5: the loop does not close.*5,17.*-3,10 \(line 1\)",
        ),
        ("A\n\n" + CORNERS.replace("12,14", "11,14"), r"line 4: .*12,10 to 11,14 \(line 5\) is sl"),
        ("0,0 4,0 4,4 3,3 0,3", r"line 1, corner 3: .*\(line 1, corner 4\) is slanted"),
        ("0,0\n4,0\n4,2\n2,2\n2,-2\n0,-2", "line 4: the loop meets itself.* line 1, at 2,0"),
        ("R 4\nD 2\nL 3\nU 4", "line 4: the loop does not close.* 1 right and 2 up from"),
        (
            "R 4\nL 1\nD 2\nL 3\nU 2",
            "line 2: the loop meets itself: this move meets that of line 1",
        ),
        ("5,5", "line 1: the loop never leaves"),
        (CORNERS.replace("12,14", "12,l4"), "line 3: cannot read '12,l4'"),
        (CORNERS.replace("-3,10", "-3,1O"), "line 1: cannot read"),
        (CORNERS.replace("-3,10", "-3,ten"), "line 1: cannot read"),
        (CORNERS.replace("-3,10", "#DIV/0!,10"), "line 1: cannot read"),
        (CORNERS.replace("-3,10", "NaN,10"), "line 1: cannot read"),
        ("x,y\n" + CORNERS.replace(",", ".5,"), "line 2: cannot read '-3.5,10'"),
        (CORNERS.replace("5,14", "5.5,14"), "line 4: cannot read"),
        (CORNERS.replace("5,14", "5,14,0"), "line 4: cannot read"),
        (CORNERS.replace("5,14\n", "5,14\nand then\n"), "line 5: cannot read"),
        (CORNERS + "12", "line 7: cannot read"),
        (CORNERS + "R 4\n", "line 7: this is a move in a list of corners"),
        (MOVES.replace("L 4", "X 4"), "line 3: cannot read .*a move is"),
        (MOVES.replace("R 4", "R -4"), "line 1: cannot read"),
        (MOVES[:-4], "line 4: cannot read"),
        (MOVES.replace("(#0001f1)", "#0001f"), "line 2: cannot read"),
    ],
)
def test_a_fault_is_refused_with_its_lines(text, message):
    with pytest.raises(MapError, match=f"^{message}"):
        read_input(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "is empty"),
        ("S7\nLJ", "line 1: cannot read 'S7'"),
        ("Puzzle inputs differ by user. Please log in.", "a login page"),
        ("0,0,4,0,4,4,0,4", "cannot read"),
        ("0 0 4 0 4 4 0 4", "cannot read"),
    ],
)
def test_what_is_no_list(text, message):
    with pytest.raises(MapError, match=message):
        Polygon.parse(text)


def test_one_changed_character_is_refused_or_read_as_it_stands():
    """The compiled scan and the tidying reader must agree, and neither may drop a line."""
    random = Random(4)
    for _ in range(3000):
        text = random.choice((CORNERS, MOVES))
        at = random.randrange(len(text))
        text = text[:at] + random.choice(["", *"0179-,#()RUafx. \n"]) + text[at + 1 :]
        results = []
        for form in (text, f" {text}"):
            try:
                polygon = Polygon.parse(form)
                results.append((polygon.corners, polygon.covered))
                assert len(polygon.corners) >= len(text.strip().splitlines()) - 1 or polygon.notes
            except MapError:
                results.append(None)
        assert results[0] == results[1], text


def test_numbers_beside_a_map_do_not_make_it_a_list():
    assert isinstance(read_input("2 2\nS7\nLJ\n2 0\n"), Maze)


def test_a_maze_is_sent_to_its_own_command():
    assert "is a pipe maze, and no list" in tilewalk("polygon", stdin="S7\nLJ").stderr


def test_several_lists_are_each_answered():
    text = f"{CORNERS}\n{MOVES}"
    lines = json_lines(tilewalk("polygon", "--json", stdin=text))
    assert [(x["pick"], x["reading"]) for x in lines] == [
        (1, "corners"),
        (2, "moves"),
        (2, "colours"),
    ]
    assert str(Polygon.parse(text, pick=2)) == MOVES
    with pytest.raises(MapError, match="2 maps, on lines 1 to 6, lines 8 to 11"):
        Polygon.parse(text)


def test_the_command_gives_a_line_for_each_reading():
    tiles, length = len(loops.covered(RING)), len(loops.walk(RING))
    (line,) = json_lines(tilewalk("-", "--json", stdin=CORNERS))
    numbers = length, tiles - length, tiles, *loops.rectangles(RING)
    names = "length", "enclosed", "covered", "rectangle", "rectangle_inside"
    assert line == {"schema": 1, "file": "-", "reading": "corners"} | dict(
        zip(names, map(str, numbers), strict=True)
    )
    assert tilewalk("polygon", "-q", stdin=CORNERS).stdout == "128\n80\n"
    assert tilewalk("-", "-q", stdin=MOVES).stdout == f"15\n{161 * 32}\n"
    assert "covered           15  (part 1)" in tilewalk("-", stdin=MOVES).stdout


@pytest.mark.parametrize(
    ("colour", "message"),
    [
        (" (#000a12)", "line 4: read by its colours, for part 2, the loop does not close"),
        (" (#000a0f)", "line 3: read by its colours, for part 2, the colour #000a0f must end in"),
        ("", "line 3: read by its colours, for part 2, this move has no colour"),
    ],
)
def test_colours_that_make_no_loop_cost_only_part_2(colour, message):
    text = MOVES.replace(" (#000a02)", colour)
    run = tilewalk("polygon", "-q", stdin=text)
    assert (run.returncode, run.stdout) == (2, "15\n") and message in run.stderr
    assert message in " ".join(tilewalk("explain", stdin=text).stdout.split())
    assert message in tilewalk("explain", "--part", 2, stdin=text).stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("pipes", "try `tilewalk polygon`"),
        ("garden", "try `tilewalk polygon`"),
        ("- --steps 5", "list of corners, so --steps does not apply"),
        ("draw --start 1,1", "--start does not apply"),
        ("explain --start 1,1", "--start does not apply"),
        ("explain --tiled", "--tiled does not apply"),
        ("check moves --map - -- true", "list of corners, and no list of moves"),
    ],
)
def test_another_puzzles_command_or_flag_is_refused(words, message):
    run = tilewalk(*words.split(), stdin=CORNERS)
    assert run.returncode == 2 and message in run.stderr
