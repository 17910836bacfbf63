"""What every format of net shares: its lines, and what is or could be an edge on one."""

import re
from collections.abc import Container, Sequence

from tilewalk.core.errors import MapError
from tilewalk.crystals.net_data import Edge, checked_edge
from tilewalk.output.text import COLOURS, printable

Line = tuple[int, str]  # Its number from 1, and its text.
Row = tuple[int, list[str]]  # A line's number, and the fields of one edge, still in their quotes.

_MINUS = "\\-\u2010-\u2015\ufe63\uff0d"  # The hyphens and dashes that a typeset minus becomes.
_INTEGER = re.compile(f"[+{_MINUS}]?[0-9]{{1,18}}")
_DECIMAL = re.compile(r"[+-]?[0-9]{1,9}(\.0*|(\.[0-9]{0,4}0*)?[eE]\+?0?[0-4])")
_NEARLY_A_NUMBER = re.compile(f"[+{_MINUS}]?(\\.?\\d.*|[Oo]+)")
_FENCE = re.compile(r"(`{3,}|~{3,})\s*[\w-]*")
FAILED_CELL = re.compile(r"#(N/A|DIV/0!|REF!|VALUE!|NUM!|NAME\?)(?![^,;\t])")  # It is no comment.
_FORMS = {
    0: ("a net", "two whole numbers, such as 1 2 0 -1, or three for a net in space"),
    2: ("a plane net", "two whole numbers, such as 1 2 0 -1"),
    3: ("a net in space", "three whole numbers, such as 1 2 0 0 -1"),
}


def without_markup(text: str) -> str:
    """The same lines, without a terminal's colours, Markdown's fences or a typeset minus."""
    plain = re.sub(COLOURS, "", text).replace("\ufeff", "").replace("\u2212", "-")
    if "```" not in plain and "~~~" not in plain:
        return plain
    return "\n".join("" if _FENCE.fullmatch(line.strip()) else line for line in plain.splitlines())


def lines_of(text: str) -> list[Line]:
    """The numbered lines, without markup, blank lines, and lines that are all comment."""
    lines = enumerate(map(str.strip, without_markup(text).splitlines()), 1)
    return [
        (number, line) for number, line in lines if line[:1] not in "#" or FAILED_CELL.match(line)
    ]


def words_of(line: str) -> list[str]:
    """A line's words with any punctuation between them, for judging what it could be."""
    return re.findall(r"""[^\s,;|()\[\]{}"]+""", re.sub(r"\s#.*|(?<!\w)'|'(?=[,\])])", " ", line))


def is_integer(field: str) -> bool:
    return bool(_INTEGER.fullmatch(field))


def whole_number(field: str) -> int | None:
    """A field's value, even if it is written as a spreadsheet writes it, such as -1.0."""
    if is_integer(field):
        return int(field) if field[0] in "+-0123456789" else -int(field[1:])
    if _DECIMAL.fullmatch(field) and (number := float(field)).is_integer():
        return int(number)
    return None


def unquoted(field: str) -> str:
    """Only a matching pair of quotes goes, so that the prime in A' stays."""
    return field[1:-1] if len(field) > 1 and field[0] == field[-1] in "\"'" else field


def could_be_edge(line: str, vertices: Container[str] = ()) -> bool:
    """Whether this line could be an edge with a slip in it, given the net's other `vertices`."""
    words = words_of(line)
    numbers = [bool(_NEARLY_A_NUMBER.fullmatch(word)) for word in words]
    if sum(map(is_integer, words)) >= 2 or (3 <= len(words) <= 5 and any(numbers[-2:])):
        return True
    if len(words) < 2 or words[0] not in vertices:
        return False
    return any(numbers[1:5]) or (words[1] in vertices and not _names_axes(words[2:]))


def _names_axes(words: Sequence[str]) -> bool:
    """Whether the words are a run such as x y, dx dy dz or t1 t2."""
    if len(words) not in (2, 3) or len({*map(len, words)}) > 1:
        return False
    pairs = zip(words, words[1:], strict=False)
    return all(
        [ord(b) - ord(a) for a, b in zip(*two, strict=True) if a != b] == [1] for two in pairs
    )


def not_an_edge(number: int, text: str, advice: str = "", dimension: int = 0) -> MapError:
    """The `dimension` is 0 if no other line shows it."""
    net, shift = _FORMS[dimension]
    return MapError(
        f"line {number}: '{printable(text[:60])}' is no edge of {net}; "
        f"write two vertices and {shift}{advice}"
    )


def dimension_of(rows: Sequence[Row]) -> int:
    """The dimension of most of the rows, so that a slip is blamed on its own line.

    A tie is the plane's, and it is 0 if no row is as wide as an edge.
    """
    widths = [len(fields) for _, fields in rows]
    if widths.count(5) > widths.count(4):
        return 3
    return 2 if 4 in widths else 0


def edges_of(rows: Sequence[Row]) -> list[Edge]:
    """Raises MapError for the first row that is not exactly one edge."""
    quotes = {field[0] for _, fields in rows for field in fields if field != unquoted(field)}
    edges, dimension = [], dimension_of(rows)
    for number, fields in rows:
        shift = [whole_number(unquoted(field).strip()) for field in fields[2:]]
        if not shift or len(shift) != dimension or None in shift or _is_a_point(fields):
            raise not_an_edge(number, " ".join(fields), dimension=dimension)
        a, b = (_vertex(field, number, quotes) for field in fields[:2])
        edges.append(checked_edge((a, b, *[x or 0 for x in shift]), f"line {number}"))
    return edges


def _is_a_point(fields: list[str]) -> bool:
    """Whether this is a name and its coordinates, such as `Po 0.0 0.0 0.0`."""
    return "." in fields[-1] and bool(_DECIMAL.fullmatch(fields[1])) and fields[0][0].isalpha()


def _vertex(field: str, number: int, quotes: Container[str]) -> str:
    """`quotes` are the marks that this net puts round names. One alone has lost its partner."""
    if FAILED_CELL.fullmatch(name := unquoted(field)):
        raise MapError(f"line {number}: {name} is a spreadsheet's error, and no vertex")
    if name == field and (name[0] in "\"'" or name[-1] in quotes):
        raise MapError(
            f"line {number}: the vertex {printable(name)} has a quote mark at only one end; "
            "put the whole name in double quotes"
        )
    if not name.strip() or "\ufffd" in name or not name.isprintable():
        raise MapError(
            f"line {number}: the vertex name {name!a} is empty, or has a character that is "
            "invisible or could not be decoded; type it again, and save the file as UTF-8"
        )
    return str(whole_number(field)) if is_integer(field) else name
