"""From a list as people paste it to clean entries, or to a message that names the line.

As with a map, text is skipped only if it could not be an entry.
"""

import re
from collections.abc import Sequence

from tilewalk.core.errors import MapError
from tilewalk.core.files import decode
from tilewalk.output.text import printable
from tilewalk.puzzles.maps.blocks import refuse_pages, skipped, span
from tilewalk.puzzles.maps.pieces import Line, lines_of
from tilewalk.puzzles.polygon.listing import Listing, check_entries

_OPENING = 1 << 14  # Characters that tell what a text is.
_NUMBER = r"\+?(-?[0-9]++)(?:\.0++)?"
_PAIR = rf"{_NUMBER}(?:\s*+[,;]\s*+|\s++){_NUMBER}"
_MOVE = r"(?i:\b([RDLU])[\s,;]*+([0-9]++)(?:\.0++)?(?:[\s,;(#]++([0-9a-f]{6})\b)?)"
_BETWEEN = r"[\s,;()\[\]{}]*+"
# Corners share a line only if brackets or commas show which numbers go together.
_ENTRY = re.compile(
    rf"{_BETWEEN}(?:{_MOVE}|(?<=[(\[{{])\s*+{_PAIR}\s*+(?=[)\]}}])"
    rf"|(?<![0-9],){_NUMBER},\s?{_NUMBER}(?!,\s*+-?[0-9]++(?!,))(?=[\s;)\]}}]|,\s|,?$))"
)
_PLAIN = re.compile(r"\s*+([RDLU] [0-9]++(?: \(#[0-9a-f]{6}\))?|-?[0-9]++,-?[0-9]++)")
_ALONE = re.compile(rf"{_BETWEEN}(?:{_MOVE}|{_PAIR}){_BETWEEN}")
_PUNCTUATION = re.compile(_BETWEEN)
_QUOTES = re.compile(r"""["'`‘’“”]|(?:\\r)?\\n|\\$""", re.MULTILINE)
_ASSIGNMENT = re.compile(r"""^[\w :&<>\[\].]*= *(?:vec!|[rb]#?)?(?=["'`(\[{])""", re.MULTILINE)
# An entry with a line for each field, as JSON indents it.
_SPREAD_OUT = re.compile(r"\[[^\S\n]*+\n\s*+([^\s\[\],]++,\s++){1,2}[^\s\[\]]++\s*+\]")
_MARK = re.compile(r"\s*(//[/!]?|#+(?=\s)|[>*%]+)")
_COMMENT = re.compile(r"(?:^|\s)(?://|#+(?!\S)).*")
_MAY_BE_WRAPPED = re.compile(r"""["'`‘’“”\\/−]|#(?!\S)""")
_WORD = re.compile(r"(?<![#\w])[^\W\d_]{3}|^\D*$")
_LIKE_AN_ENTRY = re.compile(r"^\W*(-?[0-9]+\s*[,;]|[RDLU]\s)|#[0-9a-fA-F]{6}|^[^,:]*,-?[0-9]+\s*$")
_TWO_NUMBERS = re.compile(r"[\s,]*[-+]?[0-9][-+0-9.eE]*\s*,[\s,]*[-+]?[0-9][-+0-9.eE]*[\s,]*")
_A_MAP = re.compile(r"[-|LJ7F.#\s]*S[-|LJ7F.#\s]*")
_FORMS = {
    "corners": "a corner is two whole numbers, such as 7,1",
    "moves": "a move is U, D, L or R, a length and perhaps a colour, such as R 6 (#0012c1)",
}


def is_a_list(text: str | bytes) -> bool:
    """Whether it opens with entries, or near misses, among little else and no map."""
    opening = text[:_OPENING]
    lines = _bare_lines(opening if isinstance(opening, str) else decode(opening))[0]
    if len(text) > _OPENING and lines:  # The last line may have been cut in an entry.
        lines[-1] = 0, re.sub(r"(?<=[)\]\s])[^)\]\s]*$|[(\[][^(\[]*$", "", lines[-1][1])
    found = [_entries(line) for _, line in lines]
    entries = sum(map(len, filter(None, found)))
    entries = entries or sum(bool(_TWO_NUMBERS.fullmatch(line)) for _, line in lines)
    has_map = any(_A_MAP.fullmatch(line) for _, line in lines)
    return not has_map and 4 * entries >= found.count(None) + 2


def listings_in(text: str | bytes) -> list[tuple[Listing, str]]:
    """Each list, with its lines in words. Blocks of entries are separate lists if each closes."""
    text = text if isinstance(text, str) else decode(text)
    check_entries(text.count("\n"))
    lines, comments = _bare_lines(text)
    blocks: list[tuple[list[str], list[int]]] = []
    others: list[Line] = []
    last = -1
    for number, line in lines:
        entries = _entries(line)
        if entries is None:
            others.append((number, line))
            continue
        if entries and (not blocks or number > last + 1):
            blocks.append(([], []))
        if entries:
            blocks[-1][0].extend(entries)
            blocks[-1][1].extend([number] * len(entries))
        last = number if entries or number == last + 1 else last
    if not blocks:
        refuse_pages(lines, False)
        if not lines:
            raise MapError(
                "the input is empty: it has no corners and no moves; save the list in it"
            )
        likeliest = (line for line in others if _LIKE_AN_ENTRY.search(line[1]))
        raise _unread(next(likeliest, lines[0]), *_FORMS)
    first, kind = blocks[0][1][0], _kind(blocks[0][0][0])
    if len(blocks) > 1 and not all(_closes(entries) for entries, _ in blocks):
        blocks = [([e for b in blocks for e in b[0]], [n for b in blocks for n in b[1]])]
    for number, line in others:
        is_within = any(numbers[0] < number < numbers[-1] for _, numbers in blocks)
        if is_within or _LIKE_AN_ENTRY.search(line) or not _WORD.search(line):
            raise _unread((number, line), kind)
    notes = skipped(sorted(others + comments), first)
    return [(_listing(*block, notes), span(block[1][0], block[1][-1])) for block in blocks]


def _bare_lines(text: str) -> tuple[list[Line], list[Line]]:
    """The lines without quotes and comments, and apart from them, those that are all comment."""
    text = _SPREAD_OUT.sub(lambda m: " ".join(m[0].split()) + "\n[]" * m[0].count("\n"), text)
    text = _ASSIGNMENT.sub("", text) if "=" in text else text
    lines = lines_of(text)
    with_digits = (line for _, line in lines if re.search("[0-9],|[RDLU] ?[0-9]", line))
    is_marked = all(_MARK.match(line) for line in with_digits)
    if not is_marked and not _MAY_BE_WRAPPED.search(text):
        return lines, []
    bare, comments = [], []
    for number, line in lines:
        mark = _MARK.match(line) if is_marked else None
        kept = _COMMENT.sub("", line[mark.end() :] if mark else line)
        bare.append((number, _QUOTES.sub(" ", kept).replace("−", "-")))
        if not kept.strip():
            comments.append((number, line))
    return bare, comments


def _entries(line: str) -> list[str] | None:
    """Those on a line, as clean lines. None if it has anything else but punctuation."""
    if plain := _PLAIN.fullmatch(line):
        return [f"{plain[1]}\n"]
    if alone := _ALONE.fullmatch(line):
        return [_clean(alone)]
    entries, at = [], 0
    while found := _ENTRY.match(line, at):
        entries.append(_clean(found))
        at = found.end()
    return entries if _PUNCTUATION.fullmatch(line, at) else None


def _clean(entry: re.Match[str]) -> str:
    way, length, colour, *numbers = entry.groups()
    if not way:
        return ",".join(filter(None, numbers)) + "\n"
    return (
        f"{way.upper()} {length} (#{colour.lower()})\n" if colour else f"{way.upper()} {length}\n"
    )


def _kind(entry: str) -> str:
    return "moves" if entry[0].isalpha() else "corners"


def _closes(entries: list[str]) -> bool:
    if len(entries) < 4 or len({*map(_kind, entries)}) > 1:
        return False
    xs, ys = Listing("".join(entries).encode()).coordinates()
    is_level, is_upright = ys[0] == ys[-1], xs[0] == xs[-1]
    return is_level and is_upright if _kind(entries[0]) == "moves" else is_level or is_upright


def _listing(entries: list[str], lines: Sequence[int], notes: Sequence[str]) -> Listing:
    listing = Listing("".join(entries).encode(), lines, notes)
    if listing.text.count(b",") not in (0, listing.count):
        odd = next(k for k, entry in enumerate(entries) if _kind(entry) != listing.kind)
        raise MapError(
            f"{listing.place(odd)}: this is a {_kind(entries[odd])[:-1]} in a list of "
            f"{listing.kind}; keep one list in the file"
        )
    return listing


def _unread(line: Line, *kinds: str) -> MapError:
    forms = ", and ".join(_FORMS[kind] for kind in kinds)
    return MapError(f"line {line[0]}: cannot read '{printable(line[1].strip()[:40])}'; {forms}")
