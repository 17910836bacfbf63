"""Read a list of coordinates out of what a program printed.

Every pair is replaced by a placeholder, and then what is left must be accounted for, line by line.
A number that could be a part of the list, and is in no pair, is refused.
"""

import re

from tilewalk.core.errors import MapError
from tilewalk.output.text import COLOURS, printable
from tilewalk.puzzles.maps.grids import Point

_N = r"(?<![\w.])-?\d{1,18}(?:\.0+)?(?![\d.])"
_ROW, _COL = (rf"""\b(?:{names})['"]?\s*[:=]\s*""" for names in ("y|row|r", "x|col|column|c"))
_AND = r"""[\s,;'"]+"""
_FORMS = [
    re.compile(form, re.IGNORECASE | re.MULTILINE)
    for form in (
        rf"{_ROW}(?P<row>{_N}){_AND}{_COL}(?P<col>{_N})",
        rf"{_COL}(?P<col>{_N}){_AND}{_ROW}(?P<row>{_N})",
        rf"(?:(?P<row>{_N})(?=[+-])\+?|(?<![\w.]))(?P<col>-?\d{{1,18}})j\b",
        rf"[(\[{{<]\s*(?P<row>{_N})[\s,;]+(?P<col>{_N})[\s,]*[)\]}}>]",
        rf"(?<![\d,])(?P<row>{_N}),(?P<col>{_N})(?!,\d)",
        rf"""^(?:[^\d\n]*[ :])?["']?(?P<row>{_N})["']?[ \t,;]+["']?(?P<col>{_N})["', \t]*$""",
    )
]
_ANSWER = re.compile(r"\b(part|day|p)[ _]?\d+\b", re.IGNORECASE)
_PAIR = "\0"


def listed_pairs(text: str) -> set[Point]:
    text = re.sub(rf"{COLOURS}|[\ufeff\0]", "", "\n".join(text.splitlines()))
    text = _ANSWER.sub("answer", re.sub(r"\bnp\.\w+\((-?\d+)\)|dtype=\w+", r"\1", text))
    pairs: list[Point] = []

    def take(found: re.Match[str]) -> str:
        row, col = (int((found[name] or "0").partition(".")[0]) for name in ("row", "col"))
        pairs.append((row, col))
        label = found[0][: found.start("row") - found.start()] if found.re is _FORMS[-1] else ""
        return label + _PAIR + "\n" * found[0].count("\n")

    rest = text
    for form in _FORMS:
        rest = form.sub(take, rest)
        if pairs and form is not _FORMS[0]:
            break
    if not pairs and re.search(r"[^\s\[\](){}]", text.replace("set", "")):
        raise MapError(
            "your tiles are neither a list of (row, col) pairs, nor the whole map with your tiles "
            "marked by I, O or 1; have your solver print one of those"
        )
    _account_for(text.split("\n"), rest.split("\n"), len(pairs))
    return set(pairs)


def _account_for(lines: list[str], rests: list[str], count: int) -> None:
    """Refuse text that is not just one list. `rests` are its lines with their pairs replaced."""
    listing = [n for n, rest in enumerate(rests) if _PAIR in rest]
    labels: list[set[str]] = []
    for n, rest in enumerate(rests):
        if [n] == listing[:1]:  # The list may open with a name, as in `inside = {`.
            lead, _, tail = rest.partition(_PAIR)
            opens = re.match(r".*?(?<!\w )[\[{]|.*?[=:].*?[\[{]", lead)
            rest = re.sub(r"\d+", "", lead[opens.end() :] if opens else lead) + _PAIR + tail
        words, numbers = {*re.findall(r"[^\W\d_]{2,}", rest)}, re.findall(r"\d+", rest)
        if _PAIR in rest:
            labels.append(words)
            stray = bool(numbers) or words != labels[0]
        elif listing and listing[0] < n < listing[-1]:
            stray = bool(words or numbers)
        else:
            stray = len(numbers) > 1 or not words and numbers not in ([], [str(count)])
        if stray:
            raise MapError(
                f"line {n + 1} of your tiles, '{printable(lines[n].strip()[:50])}', does not fit "
                "with the list of (row, col) pairs round it; keep only that list in the file"
            )
