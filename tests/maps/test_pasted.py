"""Maps inside other text, several maps in a file, and maps that were damaged."""

import json

import pytest
from helpers import gardens, json_lines, mazes, tilewalk
from hypothesis import given, settings

from tilewalk import Garden, MapError, Maze, generate_garden
from tilewalk.maps.grids import parse_either

MAZE = ["FS-7J", "|.F|-", "L--J."]
GARDEN = [".#..", ".S.#", "#..."]
RING = "S-7\n|.|\nL-J\n"


def lines(form, before="", after=""):
    return lambda rows: before + "".join(form.format(row) + "\n" for row in rows) + after


PASTED = {
    "quoted rows": lines('    "{}",'),
    "with comments": lines("  '{}',  # a row", "rows = [\n", "]\nprint(rows[0][0] == '#', 'is')"),
    "json": json.dumps,
    "indented json": lambda rows: json.dumps({"map": rows, "answer": 7}, indent=2),
    "lists of tiles": lambda rows: json.dumps([[*row] for row in rows]),
    "lines of tiles": lambda rows: "\n".join(str([*row]) for row in rows),
    "one string": lambda rows: json.dumps("\n".join(rows)),
    "one string, crlf": lambda rows: "text = " + repr("\r\n".join(rows)),
    "java": lines('  "{}\\n" +', "String map =\n", '"";'),
    "php": lines('"{}" .'),
    "rust": lines("  {}\\n\\", 'let map = "\\\n', '".trim();'),
    "python": lines("{}", 'EXAMPLE = """\\\n', '"""'),
    "go": lambda rows: "maze := `" + "\n".join(rows) + "`",
    "sizes": lines("{}", "7 7\n"),
    "one size": lines("{}", "13\n"),
    "a test case": lines("{}", "case one\n" + "=" * 20 + "\n", "-" * 20 + "\n17"),
    "answers": lines("{}", "", "\nPart 1: 7\nPart 2: 12\n"),
    "prose": lines("{}", "Here it is:\n\n", "\nThanks!\n.............\nBye"),
}


@pytest.mark.parametrize("form", PASTED)
def test_a_map_in_other_text_is_the_clean_map_with_a_note(form):
    @settings(max_examples=30)
    @given(mazes | gardens.filter(lambda garden: min(garden.shape) > 2))
    def check(grid):
        if form in ("one size", "a test case", "with comments") and grid.shape[1] == 2:
            return  # Its text is as wide as the map, so it could be a row.
        found = type(grid).parse(PASTED[form](str(grid).split()))
        assert found == grid and found.notes

    check()
    for kind, rows in ((Maze, MAZE), (Garden, GARDEN)):
        assert parse_either(PASTED[form](rows)) == kind.parse("\n".join(rows))


@pytest.mark.parametrize("form", PASTED)
def test_a_typo_in_any_row_is_an_error_in_its_place(form):
    for row in range(3):
        for col in range(4):
            rows = [*GARDEN]
            rows[row] = rows[row][:col] + "?" + rows[row][col + 1 :]
            text = PASTED[form](rows)
            with pytest.raises(MapError) as caught:
                Garden.parse(text)
            before = text[: text.index("?")].split("\n")
            place = f"line {len(before)}, column {len(before[-1]) + 1}"
            assert place in str(caught.value) or "of tiles" in form
        with pytest.raises(MapError):
            Garden.parse(PASTED[form]([*GARDEN[:row], GARDEN[row][:-1], *GARDEN[row + 1 :]]))


def test_our_own_answers_may_stay_below():
    text = tilewalk("generate", "garden", "--size", 11, "--answers").stdout
    answers = tilewalk("-", "-q", stdin=text).stdout.split()
    assert text.endswith("Part 1: {}\nPart 2: {}\n".format(*answers))


SEVERAL = f"First:\n{RING}\n" + "\n".join(MAZE) + "\n\nBroken:\nS7\nL.\n\nS7\nLJ\n"


def test_each_of_several_maps_is_answered():
    run = tilewalk("pipes", "--json", stdin=SEVERAL)
    assert [(n["pick"], n.get("length")) for n in json_lines(run)] == [
        (1, 8),
        (2, 10),
        (3, None),
        (4, 4),
    ]
    assert run.returncode == 2 and "map 3 (lines 11 to 12): line 12, column 1" in run.stderr
    assert tilewalk("pipes", "-q", "--pick", 2, stdin=SEVERAL).stdout == "5\n2\n"
    both = json_lines(tilewalk("-", "--json", stdin=f"{RING}\n...\n.S.\n..."))
    assert [(n["pick"], n.get("enclosed"), n.get("plots")) for n in both[:2]] == [
        (1, 1, None),
        (2, None, "5"),
    ]


def test_what_takes_one_map_asks_which():
    with pytest.raises(MapError, match="4 maps, on lines 2 to 4, lines 6 to 8, .* pick="):
        Maze.parse(SEVERAL)
    assert str(Maze.parse(SEVERAL, pick=1)) == str(Maze.parse(RING, pick=1)) == RING
    for text, pick in ((SEVERAL, 5), (SEVERAL, 0), (RING, 2)):
        with pytest.raises(MapError, match=f"no map {pick}"):
            Maze.parse(text, pick=pick)
    for words in (["explain"], ["draw"], ["check", "--map=-", "--", "cat"]):
        run = tilewalk(*words, stdin=SEVERAL)
        assert run.returncode == 2 and "4 maps" in run.stderr and "--pick K" in run.stderr
    assert tilewalk("explain", "-q", "--pick", 4, stdin=SEVERAL).stdout == "2\n0\n"


def test_under_a_given_start_blocks_are_joined():
    garden = Garden.parse("S.\n..\n\n.S\n#.", start=(1, 1))
    assert (str(garden), garden.notes) == (
        "..\n.S\n..\n#.\n",
        ("2 blocks (lines 1 to 2, lines 4 to 5) were joined into one map",),
    )
    assert str(Garden.parse("S.\n..\n\n.S\n#.", start=(1, 1), pick=2)) == "..\n#S\n"


WHOLE = str(generate_garden(size=11))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (WHOLE[12:], "10x11"),
        ("#" * 11 + "\n" + WHOLE, "12x11"),
        (WHOLE.replace("\n", ""), "1x121"),
        (WHOLE + "\n" + WHOLE.replace("S", "."), "joined"),
        (WHOLE[:36] + "\n" + WHOLE[36:], "joined"),
    ],
    ids=["row lost", "row added", "line ends lost", "second block", "blank line"],
)
def test_a_damaged_garden_does_not_pass_for_whole(text, told):
    for words in (["garden"], ["-"], ["explain"], ["garden", "--tiled", "--steps=26501365"]):
        run = tilewalk(*words, "--quiet", stdin=text)
        assert run.returncode == 0 and told in run.stderr and run.stdout.split()[0].isdigit()
    assert "{}x{} garden".format(*Garden.parse(text).shape) in tilewalk("garden", stdin=text).stdout


def test_a_whole_garden_and_other_questions_get_no_alarm():
    assert tilewalk("garden", "-q", stdin=WHOLE.replace("\n", "\n\n")).stderr == ""
    assert tilewalk("garden", "--steps", 9, stdin=WHOLE[12:]).stderr == ""


def test_a_file_alone_is_enough(tmp_path):
    (tmp_path / "ten").write_text(RING)
    assert "enclosed  1" in tilewalk("ten", cwd=tmp_path).stdout
    for words, message in (
        (["ten", "--tiled"], "--tiled does not apply"),
        (["pipe"], "choose from"),
        (["a.txt"], "cannot read"),
    ):
        run = tilewalk(*words, cwd=tmp_path)
        assert run.returncode == 2 and message in run.stderr
