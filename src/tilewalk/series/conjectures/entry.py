"""Read an entry of OEIS: its terms, its offset and its statements.

It may be in the internal format, where each line starts with a code such as %F, or be the text of
the entry's page, where headings such as FORMULA stand over the lines.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from tilewalk.core.errors import LimitError, MapError, NumberError
from tilewalk.output.text import COLOURS
from tilewalk.series.conjectures.limits import LONGEST, MOST_DEGREE, MOST_DIGITS
from tilewalk.series.conjectures.statement import SERIES_LEAD, statement_of
from tilewalk.series.conjectures.wording import masked, mathematics_in, plain

_LONGEST_ENTRY, _MOST_STATEMENTS, _MOST_PARTS, _FEWEST_TERMS = 10 * LONGEST, 500, 5, 4
_CODED = re.compile(r"%([A-Za-z])(?:\s+(A\d{6})\b|(?=\s)|$)(.*)")
_HEADINGS = {"OFFSET": "O", "COMMENTS": "C", "LINKS": "H", "FORMULA": "F", "DATA": "S", "NAME": "N"}
_HEADING = re.compile(
    rf"({'|'.join(_HEADINGS)}|REFERENCES|EXAMPLE|MAPLE|MATHEMATICA|PROG|CROSSREFS|KEYWORD|AUTHOR"
    r"|EXTENSIONS|STATUS)\b:?(.*)"
)
_TERMS = re.compile(r"(-?\d+(?:\s*,\s*-?\d+)*+,?)\s*(?:\(list;.*)?")
_ONLY_TERMS = re.compile(r"(?:a\(\d+\) ?= ?-?\d*(?:[,;. ]|and)*)++")
_GOES_ON = re.compile(
    r"(?:[-+*/^=,;(]|\b(?:and|where|with|for|if|is|as|has|then|be|function)|(?i:g\.f\.:?))$"
)
_CONTINUES = re.compile(
    r"[-+*/^=)(]|(?i:where|with|except|otherwise|else)\b|(?:and(?! has)|for|if)\b[^(]*$"
)
_NEW_FORMULA = r"a\(|(?i:(?:[eo]\.)?g\.f\.|(?:for|if) [^.;]{0,40}a\()"
_CONCLUSION = r"\(#\) |(?:Therefore|Hence|Thus|Also|Equivalently)\b"
_NEW_STATEMENT = re.compile(rf"(?<=[.;]) (?={_NEW_FORMULA}|({_CONCLUSION}))")


@dataclass(frozen=True)
class Entry:
    """`number` is as A008253. It and the `offset` are None if the text does not give them."""

    number: str | None
    terms: tuple[int, ...]
    offset: int | None
    statements: tuple[str, ...]


def is_an_entry(text: str) -> bool:
    return bool(re.search(r"(?m)^\W{0,9}(%[SN] |OFFSET\b|FORMULA\b)|\(list;", text))


def entry_of(text: str) -> Entry:
    """Raises MapError if the text is not one entry.

    >>> entry_of("%S A000000 1,4,8,12\\n%F A000000 a(n) = 4n for n > 0.").statements
    ('a(n) = 4n for n > 0.',)
    """
    if len(text) > _LONGEST_ENTRY:
        raise LimitError(f"an entry may have at most {_LONGEST_ENTRY:,} characters")
    text = re.sub(COLOURS, "", text).replace("\xa0", " ")
    lines = [line.strip("\ufeff\u200b").strip() for line in text.splitlines()]
    is_coded = any(map(_CODED.match, lines))
    fields: dict[str, list[str]] = {code: [] for code in "SNOCHF"}
    found = set[str]()
    for code, number, line in _coded(lines) if is_coded else _headed(lines):
        fields.get("S" if code in "TU" else code, []).append(line.strip())
        found |= {number} if number else set()
    offsets = [line for line in fields["O"] if line]
    if len(found) > 1 or offsets[1:]:
        raise MapError("this text has several entries; give one at a time")
    own = min(found, default=None)
    statements = [*filter(_reads, map(_after_title, fields["N"]))]
    statements += filter(_reads, _statements(fields["C"]))
    statements += [plain(line) for line in fields["H"] if re.search(r"\bsignature \(", line)]
    statements += _statements(fields["F"])
    if len(statements) > _MOST_STATEMENTS:
        raise LimitError(f"an entry may have at most {_MOST_STATEMENTS} statements")
    return Entry(own, _terms(fields["S"]), _offset(offsets), tuple(statements))


def _coded(lines: list[str]) -> Iterator[tuple[str, str | None, str]]:
    """A line with no code was wrapped, and belongs to the one before."""
    items: list[tuple[str, str | None, str]] = []
    for line in lines:
        if found := _CODED.match(line):
            items.append((found[1], found[2], found[3]))
        elif line and items and not line.startswith(("#", "```")):
            code, number, text = items.pop()
            items.append((code, number, f"{text} {line}"))
    yield from items


def _headed(lines: list[str]) -> Iterator[tuple[str, str | None, str]]:
    """Above the first heading stand the entry's number, its name and its terms."""
    code, is_named, has_terms = "", False, False
    for line in lines:
        if heading := _HEADING.match(line):
            code = _HEADINGS.get(heading[1], "?")
            yield code, None, heading[2]
        elif code:
            yield code, None, line
        elif (terms := _TERMS.fullmatch(line)) and ("," in line or has_terms):
            has_terms = True
            yield "S", None, terms[1]
        elif not is_named and (title := re.match(r"(A\d{6})(\s.*)?$", line)):
            is_named = True
            yield "N", title[1], (title[2] or "").strip().partition("\t")[0]
        elif is_named and not has_terms:
            yield "N", None, line


def _terms(lines: list[str]) -> tuple[int, ...]:
    words = " ".join(lines).partition("(list;")[0].replace(",", " ").split()
    if not words:
        raise MapError(
            "this is no entry of OEIS, as it has no terms; give its internal format with the %S "
            "line, or its page's text from the top"
        )
    if not all(re.fullmatch(rf"-?[0-9]{{1,{MOST_DIGITS}}}", word) for word in words):
        raise MapError("the entry's terms are not a list of whole numbers")
    if len(words) < _FEWEST_TERMS:
        raise MapError(f"an entry needs at least {_FEWEST_TERMS} terms, to find its site")
    if not any(map(int, words)):
        raise MapError("the entry's terms are all 0")
    return tuple(map(int, words))


def _offset(lines: list[str]) -> int | None:
    found = re.fullmatch(r"([0-9]{1,9})(\s*,\s*\d+)?", lines[0]) if lines else None
    if lines and (not found or int(found[1]) > MOST_DEGREE):
        raise MapError(f"the entry's offset must be from 0 to {MOST_DEGREE:,}")
    return int(found[1]) if found else None


def _after_title(name: str) -> str:
    """The formula in a name such as "Centered square numbers: a(n) = ..."."""
    return re.sub(r"^[A-Za-z -]+: (?=a\(n\) ?=)", "", name)


def _reads(line: str) -> bool:
    """A name or a comment is a statement only if all of it is a formula."""
    with suppress(NumberError, LimitError):
        return bool(re.search(r"(?i)a\(|g\.f\.|expansion of", line) and statement_of(line))
    return False


def _statements(lines: list[str]) -> Iterator[str]:
    """Lines that run on are joined. What heads a block, beyond wording, is put before each line."""
    heading, is_block = "", False
    for line in _joined([line for line in lines if line]):
        text = plain(line) if len(line) <= LONGEST else line
        opens = bool(re.search(r"(?i)\(start\)\W*$", line))
        if opens or text.endswith(":"):
            outer = heading if is_block and not opens else ""
            says_more = len(line) > LONGEST or mathematics_in(text).strip(":")
            heading = f"{outer}{text.rstrip(': ')}: " if says_more else outer
            is_block |= opens
        elif len(line) > LONGEST:
            yield line
        elif mathematics_in(text):
            yield from (heading + part for part in _parts(text))
            heading = heading if is_block or "." not in masked(text) else ""
        if re.search(r"(?i)\(end\)", line):
            heading, is_block = "", False


def _joined(lines: list[str]) -> list[str]:
    joined: list[str] = []
    for line in lines:
        last = joined[-1] if joined else ""
        is_open = last and not re.search(r"(?i)(\.|\(end\)|\(start\):?|:|\d{4})$", last[-9:])
        is_prose = re.search(r"[a-z]{3} [a-z]+$", last[-40:]) and "=" not in last
        if _ONLY_TERMS.fullmatch(last) and line.startswith(("a(", "For", "for")):
            joined[-1] += f" {line}" if last[-1] in ",;." else f"; {line}"
        elif _GOES_ON.search(last[-9:]) and not re.match(r"(?i)\(end\)", line):
            joined[-1] += f" {line}"
        elif (
            is_open
            and (is_prose or _CONTINUES.match(line))
            and not re.match(r"(?i)\((start|end)\)", line)
        ):
            joined[-1] += f" {line}"
        elif is_open and _ONLY_TERMS.fullmatch(line) and last.startswith("a("):
            joined[-1] += f"; {line}"
        else:
            joined.append(line)
    return joined


def _parts(line: str) -> list[str]:
    """A generating function, or a sentence that draws a conclusion, may be a statement by itself.

    The line is cut only if it cannot be read whole, as its sentences may share first terms.
    """
    stops = [*_NEW_STATEMENT.finditer(masked(line))][:_MOST_PARTS]
    if not stops or _reads(line):
        return [line]
    cuts = [0]
    for stop in stops:
        before, after = line[cuts[-1] : stop.start()], line[stop.end() :]
        has_series = any(SERIES_LEAD.match(mathematics_in(each)) for each in (before, after))
        if (has_series or stop[1]) and _reads(before):
            cuts.append(stop.end())
    return [line[begin:end].strip() for begin, end in zip(cuts, [*cuts[1:], None], strict=True)]
