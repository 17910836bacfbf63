import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewalk import Garden, LimitError, MapError, Maze, find_loop, reach
from tilewalk.core import files, limits
from tilewalk.puzzles.maps import pieces
from tilewalk.puzzles.reading import read_input

MAZE = "FS-7J\n|.F|-\nL--J.\n"
GARDEN = ".#..\n.S.#\n#...\n"


def each_row(form):
    return lambda text: "".join(form(row) + "\n" for row in text.split())


def drawn(pipes):
    return lambda text: text.translate(str.maketrans("|-LJ7F", pipes))


SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "cr cr lf": lambda text: text.replace("\n", "\r\r\n"),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 1),
    "no final newline": str.rstrip,
    "ctrl-z": lambda text: text + "\x1a",
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "trailing spaces": each_row(lambda row: row + " \t\xa0"),
    "indented": each_row(lambda row: "\t  " + row),
    "spaced": each_row(" ".join),
    "tabbed": each_row("\t".join),
    "fenced": lambda text: f"```text\n{text}```\n",
    "titled and fenced": lambda text: f"# Day 10: my input\n\n~~~\n{text}~~~",
    "lower case": str.lower,
    "light": drawn("│─└┘┐┌"),
    "heavy": drawn("┃━┗┛┓┏"),
    "rounded": drawn("│─╰╯╮╭"),
    "marked": lambda text: text.replace(".", "I", 1).replace(".", "O"),
}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("form", SAVED_AS)
def test_files_as_people_save_them(form, encoding, tmp_path):
    for kind, clean in ((Maze, MAZE), (Garden, GARDEN)):
        (path := tmp_path / "map").write_bytes(SAVED_AS[form](clean).encode(encoding))
        assert str(kind.read(path)) == clean
        assert (
            kind.parse(SAVED_AS[form](clean)) == read_input(path.read_bytes()) == kind.parse(clean)
        )


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_its_byte_order_mark_unless_it_starts_with_ascii(encoding):
    boxes = SAVED_AS["light"](MAZE)
    assert read_input(MAZE.encode(encoding)) == Maze.parse(MAZE)
    assert read_input(f"\ufeff{boxes}".encode(encoding)) == Maze.parse(MAZE)
    with pytest.raises(MapError, match="save the map as plain UTF-8 text"):
        read_input(boxes.encode(encoding))


@pytest.mark.parametrize(
    "title", ["Day 21", "input", "Solution", "--- Day 21: Garden ---", "# map 3"]
)
def test_a_title_is_skipped_with_a_note(title):
    garden = Garden.parse(f"{title}\n{GARDEN}")
    assert str(garden) == GARDEN
    assert garden.notes == (f"skipped line 1 as a title: {title}",)


def test_the_notes_say_what_was_skipped_and_assumed():
    assert Garden.parse("Once not found\nand more\n .#..\n.S.#\n#...\nThe end\n\nBye").notes == (
        "skipped lines 1 to 2 as a title: Once not found",
        "skipped line 6 as text: The end",
        "skipped line 8 as text: Bye",
        "the rows are indented unevenly; they were read as lined up",
    )
    assert Garden.parse(GARDEN + "\nmore text\n" * 6).notes[2:] == (
        "skipped line 9 as text: more text",
        "skipped text in 3 more places",
    )


@pytest.mark.parametrize("row", ["..x.", "xxxx", "a.b.", "..x", "..xy.", ". ..", "..,,"])
def test_an_outer_row_with_a_typo_is_never_other_text(row):
    with pytest.raises(MapError, match="line 1, column"):
        Garden.parse(f"{row}\n{GARDEN}")
    with pytest.raises(MapError, match="line 4, column"):
        Garden.parse(f"{GARDEN}{row}")


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        (Maze, " \n", "empty"),
        (Maze, "```\n```", "empty"),
        (Maze, "F7\nLJ", "no start"),
        (Maze, "S7\nLS", "line 2, column 2: a second start.* line 1, column 1"),
        (Garden, "..\nSS", "line 2, column 2: a second start.*or give start="),
        (Garden, "S.\n..\n\n.S\n..", "holds 2 maps, on lines 1 to 2, lines 4 to 5; choose"),
        (Garden, "S.\n..\n.", "line 3.*cut short"),
        (Garden, "S.\n.\n..", "line 2.*make them equal"),
        (Garden, "S#\n#J", "line 2, column 2: 'J' is not a tile of a garden; use only . # S"),
        (Garden, "[['S', '.', '#'],\n ['.', ']', '.']]", r"line 2, column 9: '\]' is not a tile"),
        (Garden, "404 NOT FOUND", "web or error page"),
        (Maze, "S-7.\n|.|\nL-J.", "line 2, column 3: this row has 3 tiles"),
        (Maze, "\n  S-7\n  |.|\n  L=J", "line 4, column 4: '='"),
        (Maze, "S-7\n| |\nL-J", "line 2, column 2: a gap"),
        (Maze, "S7\nL\x1b", r"line 2, column 2: '\\x1b'"),
        (Maze, GARDEN, "class Garden"),
        (Garden, MAZE, "class Maze"),
        (Garden, "....\n.S#.\n..", "line 3.*cut short"),
        (Garden, f"{GARDEN}and so on\n....", "line 4, column 1: 'and so on' stands between rows"),
        (Garden, "S.\n.\u200b.", r"U\+200B"),
        (Garden, b"S.\n.\xff", "line 2, column 2"),
        (Garden, "Please log in first.", "login page"),
        (Garden, "<!DOCTYPE html>\n<html>\n<p>Oops</p>\n</html>", "web or error page"),
        (Garden, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
    ],
)
def test_refusals_say_what_and_where(kind, text, message):
    with pytest.raises(MapError, match=message):
        kind.parse(text)


def test_paths_that_are_no_files(tmp_path):
    with pytest.raises(MapError, match="folder"):
        Maze.read(tmp_path)
    with pytest.raises(MapError, match="cannot read"):
        Maze.read(tmp_path / "missing")


NEARLY_MAPS = st.text("S.#|-LJ7F\n\n\n\r `xO┃\0", max_size=40)


@settings(max_examples=1000)
@given(
    st.binary(max_size=60)
    | NEARLY_MAPS.map(str.encode)
    | NEARLY_MAPS
    | st.text("S.#\n", max_size=9)
)
def test_any_bytes_give_a_result_or_a_map_error(data):
    for kind, solve in ((Maze, find_loop), (Garden, lambda garden: reach(garden, 9, tiled=True))):
        try:
            solve(grid := kind.parse(data))
        except MapError as error:
            assert str(error).isprintable()
        else:
            assert kind.parse(str(grid)) == grid


def test_a_given_start_replaces_s():
    assert str(Garden.parse("S.\n#S", start=(0, 1))) == ".S\n#.\n"
    assert Garden.parse("..", start=(0, 0)).start == (0, 0)
    for start, message in (
        ((1, 0), "rock"),
        ((2, 0), "off the map"),
        ((0, 2), "off the map"),
        ((0, -1), "off the map"),
    ):
        with pytest.raises(MapError, match=message):
            Garden.parse("S.\n#.", start=start)


def test_a_file_is_read_with_the_start_and_the_map_that_were_asked_for(tmp_path):
    (path := tmp_path / "maps").write_text("S.\n..\n\n..\n.S")
    assert str(Maze.read(path, pick=2)) == "..\n.S\n"
    assert str(Garden.read(path, pick=2, start=(0, 1))) == ".S\n..\n"
    assert str(read_input("S#\n..\n\n#.\n.S", None, (0, 1), 2)) == "#S\n..\n"
    with pytest.raises(MapError, match="not a tile of a garden"):
        read_input(MAZE, None, (1, 1))


def test_a_long_stream_is_read_whole():
    data = b"S" + b"." * 3_000_000
    assert files.read_stream(io.BytesIO(data)) == data


@pytest.mark.parametrize("form", ["crlf", "no final newline"])
def test_a_clean_map_is_not_tidied(form, monkeypatch):
    """Tidying would give the same map, but far more slowly."""
    monkeypatch.delattr("tilewalk.puzzles.maps.tidy.tidied")
    for clean in (MAZE, GARDEN, "S\n", "S\n.\n", "S" + "." * 99 + "\n"):
        assert str(read_input(SAVED_AS[form](clean))) == clean


def test_arrays():
    tiles = np.array([list(row) for row in MAZE.split()])
    codes = tiles.astype("S").view(np.uint8)
    for form in (
        tiles,
        tiles.tolist(),
        tiles.astype("S"),
        codes,
        codes.astype(object),
        codes.astype(float),
        tiles.astype(object),
    ):
        assert str(Maze.from_array(form)) == MAZE
    plots = np.array([[tile != "#" for tile in row] for row in GARDEN.split()])
    for form in (plots, plots.astype(int), np.asfortranarray(plots)):
        assert str(Garden.from_array(form, (1, 1))) == GARDEN
    assert (Garden.parse(GARDEN).plots() == plots).all()
    with pytest.raises(MapError, match="line 2, column 3: 5 is neither"):
        Garden.from_array([[1, 1, 1], [1, 0, 5]], (0, 0))


@pytest.mark.parametrize(
    "array", [[], [1, 0], [[1], [1, 0]], [[1, 2]], [[".", "#"]], [["S", "77"]]]
)
def test_bad_arrays(array):
    with pytest.raises(MapError):
        Garden.from_array(array, (0, 0))
    with pytest.raises(MapError):
        Maze.from_array(array)


@pytest.mark.parametrize("text", [GARDEN, f" {GARDEN}"])
def test_too_many_tiles(text, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TILES", 12)
    assert Garden.parse(text).shape == (3, 4)
    monkeypatch.setattr(limits, "MAX_TILES", 11)
    with pytest.raises(LimitError, match="12 tiles"):
        Garden.parse(text)


def test_too_many_lines_to_tidy(monkeypatch):
    monkeypatch.setattr(pieces, "_MOST_LINES", 2)
    assert Garden.parse(GARDEN).shape == (3, 4)
    with pytest.raises(LimitError, match="clean map"):
        Garden.parse(f" {GARDEN}")


def test_oversized_input_is_not_read_to_the_end(monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 100_000)
    with pytest.raises(LimitError):
        files.read_stream(stream := io.BytesIO(b"." * 9_000_000))
    assert stream.tell() < 2_000_000
