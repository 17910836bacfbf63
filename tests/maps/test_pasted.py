"""Maps inside other text, several maps in a file, and maps that were damaged."""

import json
from functools import partial
from pprint import pformat
from random import Random

import numpy as np
import pytest
from helpers import gardens, json_lines, mazes, tilewalk
from hypothesis import given, settings

from tilewalk import Garden, MapError, Maze, generate_garden, generate_maze
from tilewalk.crystals.formats.any_text import looks_like_net
from tilewalk.puzzles.reading import read_input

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
    "julia": lines("  {}", 'function example()\n  return """\n', '  """\nend'),
    "sizes": lines("{}", "7 7\n"),
    "one size": lines("{}", "13\n"),
    "a test case": lines("{}", "case one\n" + "=" * 20 + "\n", "-" * 20 + "\n17"),
    "answers": lines("{}", "", "\nPart 1: 7\nPart 2: 12\n"),
    "after //": lines("// {}", "// The example:\n//\n", "//\nfn main() {}"),
    "after // with no space": lines("//{}"),
    "after #": lines("    # {}"),
    "in a block comment": lines(" * {}", "/**\n", " */"),
    "in a log": lines("[INFO] day 10 row: {}"),
    "quoted in a mail": lines("> {}", "You wrote:\n"),
    "spaced, after //": lambda rows: lines("// {}")(map(" ".join, rows)),
    "pprint": lambda rows: pformat([[*row] for row in rows], width=10),
    "pprint of tuples": lambda rows: pformat([tuple(row) for row in rows], width=10),
    "pprint with line ends": lambda rows: pformat([[*row, "\n"] for row in rows], width=10),
    "lists with line ends": lambda rows: str([[*row, " ", "\r", "\n"] for row in rows]),
    "indented lists": lambda rows: json.dumps([[*row] for row in rows], indent=1),
    "numpy": lambda rows: "[{}]".format(
        "\n ".join(np.array2string(np.array([*r]), 12) for r in rows)
    ),
    "prose": lines("{}", "Here it is:\n\n", "\nThanks!\n.............\nBye"),
}


@pytest.mark.parametrize("form", PASTED)
def test_a_map_in_other_text_is_the_clean_map_with_a_note(form):
    @settings(max_examples=30)
    @given(mazes | gardens.filter(lambda garden: min(garden.shape) > 2))
    def check(grid):
        if form in ("one size", "a test case", "with comments") and grid.shape[1] == 2:
            return  # Its text is as wide as the map, so it could be a row.
        if form == "in a block comment" and grid.shape[1] < 4:
            return
        found = type(grid).parse(PASTED[form](str(grid).split()))
        assert found == grid and found.notes

    check()
    for kind, rows in ((Maze, MAZE), (Garden, GARDEN)):
        assert read_input(PASTED[form](rows)) == kind.parse("\n".join(rows))
        assert not looks_like_net(PASTED[form](rows).encode())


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


GLUED = [
    ("my_example_input = ", ""),
    ("<pre><code>", "</code></pre>"),
    ("", "someone@laptop:~/aoc/2023$ "),
    ("```", "```"),
    ("Here is my map: ", "PS C:\\Users\\me\\aoc>"),
]
UNCLEAR = [("and here is my own map ", ""), ("", " is what I have got, any idea why?")]


@pytest.mark.parametrize(("before", "after"), GLUED)
def test_a_row_that_shares_its_line_is_read(before, after):
    for kind, rows in ((Maze, MAZE), (Garden, GARDEN)):
        text = "\n".join(rows)
        assert kind.parse(before + text + after) == kind.parse(text)


@pytest.mark.parametrize(("before", "after"), UNCLEAR)
def test_text_that_could_hold_a_row_is_refused(before, after):
    with pytest.raises(MapError, match=f"line {1 if before else 3}.*could hold one of its rows"):
        Garden.parse(before + "\n".join(GARDEN) + after)


@pytest.mark.parametrize(
    "text",
    [
        r"map = '#...\n,.#.\n.S.#'",
        '["#...", ";.#.", ".S.#"]',
        '["#.....", "X.XX.X", ".S.#.."]',
        "my_example_input = ... .\n..#..\n..S..",
        "my_example_input = ...].\n..#..\n..S..",
        "[['.', '.', '#', ' ', '.'], ['.', 'S', '.', '.', '.'], ['.', '#', '.', '.', '.']]",
        "[['.', '[', '.', '#'],\n ['.', 'S', '.', '.'],\n ['.', '#', '.', '.']]",
        "```Fx7F-7\nLSLJFJ\n7L--J7```",
    ],
)
def test_a_damaged_row_is_not_taken_for_the_code_round_the_rows(text):
    with pytest.raises(MapError, match="line 1, column"):
        read_input(text)


def test_a_column_of_rocks_or_of_strangers_is_no_prefix():
    assert str(Garden.parse("# . S\n# . .")) == str(Garden.parse("#.S\n#..\n")) == "#.S\n#..\n"
    for text in ("X.S\nX..", "X . S\nX . .", "#.# .S.\n#.# ..."):
        with pytest.raises(MapError, match="line 1"):
            Garden.parse(text)


def damaged(random, rows):
    """Other rows, and whether they are still a map."""
    at = random.choice([0, len(rows) - 1, random.randrange(len(rows))])
    row, col = rows[at], random.randrange(len(rows[at]))
    instead, valid = random.choice(
        [
            ([row], True),
            ([], True),
            ([row, row], True),
            ([row[:col] + "." + row[col + 1 :]], True),
            ([row[:col] + random.choice("x?,0_*") + row[col + 1 :]], False),
            ([row[:col] + row[col + 1 :]], False),
            ([row[:col] + "." + row[col:]], False),
            ([row.replace("#", "X", 2).replace("J", "X", 1)], "#" not in row and "J" not in row),
        ]
    )
    return [*rows[:at], *instead, *rows[at + 1 :]], valid


@pytest.mark.parametrize("seed", range(8))
def test_a_wrapped_and_damaged_map_is_read_truly_or_refused(seed):
    random, read = Random(seed), 0
    forms = [
        *PASTED.values(),
        lines("{}"),
        lines("{}\n"),
        lambda rows: lines("{}")(map(" ".join, rows)),
    ]
    for before, after in GLUED + UNCLEAR + [("x = ", "  # the end"), ("rows:\n\ngrid ", "\n\nok")]:
        forms.append(lambda rows, b=before, a=after: b + "\n".join(rows) + a)
    for n in range(40):
        size = random.randint(3, 7), random.choice([5, 6, 7, 9, 14, 30])
        make = partial(generate_garden, family="scatter") if n % 3 else generate_maze
        grid = make(size=size, seed=random.randrange(999))
        for form in forms:
            rows, valid = damaged(random, str(grid).split())
            try:
                found = type(grid).parse(text := form(rows))
            except MapError:
                continue
            assert valid and str(found).split() == rows, text
            read += 1
    assert read > 400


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


def test_among_several_maps_rows_after_a_blank_line_stay_with_their_own():
    text = "S..\n...\n\n.S\n..\n\n#.\n.#\n\n..S.\n....\nOther:\n.#..\n....\n"
    assert [str(Garden.parse(text, pick=k)).split() for k in (1, 2, 3)] == [
        ["S..", "..."],
        [".S", "..", "#.", ".#"],
        ["..S.", "...."],
    ]


def test_a_mazes_row_of_digits_or_dashes_is_a_row():
    for text in ("777\n\nS-7\n\nL-J\n\n---", "7\n7\n\nS\n-"):
        assert str(Maze.parse(text)).split() == text.split()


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
