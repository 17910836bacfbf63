"""Read answers out of whatever a solver prints. What could mean two things is not read at all."""

import re
from collections.abc import Sequence
from decimal import Decimal

COLOURS = r"\x1b\[[0-9;]*m"
_NUMBER = re.compile(
    r"(?<![\w.])-?(?:\d{1,3}(?:,\d{3})+(?!,?\d)|\d+(?:_\d+)*)(?:\.\d+)?(?:e\+?\d{1,3})?n?(?!\w)",
    re.IGNORECASE | re.ASCII,
)
_NOISE = re.compile(
    COLOURS
    + r"|(?<![\d.])\d+(?:\.\d+)?\s*(?:[nuµμm]?s|(?:nano|micro|milli)?sec(?:ond)?s?)\b"  # Timings.
    r"|\bday[\s_]*\d+|\b(?:year|aoc|advent of code)\s*2023\b|\b(?:after|in|exactly) \d+ steps",
    re.IGNORECASE,
)
_PARTS = re.compile(
    r"(?<![a-z])(?:(?:part|answer|solution|star|task|puzzle)[ _#-]*|p)"
    r"(?:([1a]|one|i)|([2b]|two|ii))\b(?=.*\d|\s*[:=]|\W+$|(?<=[eo])$)"
    r"|\b(?:part)[ _#-]*(?:([1a]|i)|([2b]|ii))$",
    re.IGNORECASE,
)
_WORDS = re.compile(r"\b(?:(f[au]rthest|silver)|(enclosed|inside|gold))\b", re.IGNORECASE)
_TIMING = re.compile(r"\b(?:time|took|elapsed|duration)\b", re.IGNORECASE)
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
    cleaned = (_NOISE.sub(" ", s).strip() for s in printed.splitlines() if len(s) < _LONGEST_LINE)
    lines = [line for line in cleaned if line]
    found = _labelled(lines, _PARTS)
    bare = [line for line in lines if _BARE.fullmatch(line) and _NUMBER.search(line)]
    if not found and not bare:
        found = _labelled(lines, _WORDS)
    if found:
        return {part: found[part] for part in parts if part in found}
    others = [line for line in lines if not _TIMING.search(line)]
    return _in_order(_NUMBER.findall("\n".join(bare or others)), parts)


def _labelled(lines: list[str], label: re.Pattern[str]) -> dict[int, int | str]:
    """A label's number follows it, on its line or the next. A part's last label counts."""
    found = {}
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        line = _TIMING.split(line)[0] if _NUMBER.search(_PARTS.sub("", line)) else line
        marks = list(label.finditer(line))
        for mark, end in zip(marks, [*(m.start() for m in marks[1:]), len(line)], strict=False):
            text = line[mark.end() : end]
            if not _NUMBER.search(text) and len(marks) == 1:
                alone = not label.search(following) and len(_NUMBER.findall(following)) == 1
                before = line[: mark.start()] if label is _WORDS else ""
                text = before if _NUMBER.search(before) else following if alone else ""
            numbers = _NUMBER.findall(text.rpartition(":")[2]) or _NUMBER.findall(text)
            if len(set(numbers)) == 1 and not _TIMING.search(line + text):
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
