"""Read answers out of whatever a solver prints. What could mean two things is not read at all."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

COLOURS = r"\x1b\[[0-9;]*m"
_NUMBER = re.compile(
    r"(?<![\w.])-?(?:\d{1,3}(?:,\d{3})+(?!,?\d)|\d+(?:_\d+)*)(?:\.\d+)?(?:e\+?\d{1,3})?n?(?!\w)",
    re.IGNORECASE | re.ASCII,
)
_NOISE = re.compile(
    COLOURS + r"|\bday[\s_]*\d+|\b(?:year|aoc|advent of code)\s*2023\b"
    r"|\b(?:after|in|exactly) [\d,]+ steps",
    re.IGNORECASE,
)
_TIMING = re.compile(
    r"(?:\b(?:time|took|elapsed|duration)\b[\s:=]*[\d.]+(?:e-\d+)?\s*[a-zµμ]*"
    r"|(?<![\d.])\d+(?:\.\d+)?(?:e-\d+)?\s*(?:[nuµμm]?s|(?:nano|micro|milli)?sec(?:ond)?s?)\b)",
    re.IGNORECASE,
)
# In each of these, the odd groups mark part 1 and the even ones part 2.
_PARTS = re.compile(
    r"(?<![a-z])(?:part[ _#-]*(?:([1ai]|one)|([2b]|two|ii))\b|p(?:(1)|(2))\b"
    r"|(?:answer|solution|result|star|task|puzzle)[ _#-]*(?:([1a]|one)|([2b]|two))\s*[:=])",
    re.IGNORECASE,
)
_WORDS = re.compile(r"\b(?:(f[au]rthest|silver)|(enclosed|inside|gold))\b", re.IGNORECASE)
_BARE = re.compile(r"\W*(?:(?:answer|result|solution|total)s?\b\D*)?[-+\de\s.,_()\[\]]+", re.I)
_LONGEST_LINE = 5000


def read_answers(
    printed: str, parts: Sequence[int], pattern: re.Pattern[str] | None = None
) -> dict[int, int | str]:
    """The answers found, by part, for those of `parts` that can be told.

    >>> read_answers("loading 140 rows\\nPart 1: 6,768 (2 ms)\\nPart two = 351", [1, 2])
    {1: 6768, 2: 351}
    >>> read_answers("7\\n8\\n9", [1, 2])
    {}
    """
    if pattern:
        matches = [m.groups() or (m[0],) for m in pattern.finditer(printed)]
        texts = [text for groups in matches for text in groups if text is not None]
        numbers = [n for text in texts for n in _NUMBER.findall(text)[:1]]
        return _in_order(numbers if len(numbers) == 2 else numbers[-len(parts) :], parts)
    lines = [*filter(None, map(_cleaned, printed.splitlines()))]
    bare = [line for line in lines if _BARE.fullmatch(line) and _NUMBER.search(line)]
    found = _labelled(lines, _PARTS) or ({} if bare else _labelled(lines, _WORDS))
    if found or any(map(_PARTS.search, lines)):
        return {part: found[part] for part in parts if part in found}
    return _in_order(_NUMBER.findall("\n".join(bare or lines)), parts)


def _cleaned(line: str) -> str:
    """Without colours, dates and timings. A line that gave only a timing goes altogether."""
    if len(line) > _LONGEST_LINE:
        return ""
    line, timings = _TIMING.subn(" ", _NOISE.sub(" ", line))
    return "" if timings and not _NUMBER.search(_PARTS.sub("", line)) else line.strip()


def _labelled(lines: list[str], label: re.Pattern[str]) -> dict[int, int | str]:
    """A label's number follows it, or else stands before it or on the next line."""
    found = {}
    for line, following in pairwise([*lines, ""]):
        marks = list(label.finditer(line))
        for mark, after in pairwise([*marks, None]):
            assert mark
            text = line[mark.end() : after and after.start()]
            places = [text.rpartition(":")[2], text]
            if len(marks) == 1:
                places += [line[: mark.start()]] * (label is _WORDS)
                places += [following] * (not label.search(following))
            numbers = next(filter(None, map(_NUMBER.findall, places)), [])
            if len(set(numbers)) == 1:
                found[2 - (mark.lastindex or 0) % 2] = _value(numbers[0])
    return found


def _in_order(numbers: list[str], parts: Sequence[int]) -> dict[int, int | str]:
    """One number for each part asked, or both of the puzzle's."""
    if len(numbers) == len(parts):
        return dict(zip(parts, map(_value, numbers), strict=True))
    return {part: _value(numbers[part - 1]) for part in parts} if len(numbers) == 2 else {}


def _value(text: str) -> int | str:
    """A whole number however it is written. Anything else stays text, and so is wrong."""
    number = Decimal(text.replace(",", "").rstrip("nN"))
    return int(number) if len(text) < 3000 and number == number.to_integral_value() else text[:80]
