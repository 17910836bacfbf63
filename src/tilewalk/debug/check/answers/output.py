"""Find the numbers in whatever a solver prints, and how much each looks like an answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from functools import lru_cache

from tilewalk.output.text import COLOURS

Value = int | str  # What is not a whole number is kept as text, and is always wrong.

_NOT_FINITE = r"[-+]?(?:NaN|nan|Infinity|[Ii]nf)"
_NUMBER = re.compile(
    r"(?<![\w.])(?:-?(?:\d{1,3}(?:,\d{3})+(?!,?\d)|\d+(?:_\d+)*)(?:\.\d+)?(?:e[+-]?\d{1,3})?n?"
    rf"|(?-i:{_NOT_FINITE}))(?!\w)",
    re.IGNORECASE | re.ASCII,
)
# What languages print for no value. It counts only after a part's label, since a function that
# prints its own answer gives it too.
_NO_VALUE = re.compile(r"\b(?:None|null|undefined|nil)\b")
_NOISE = re.compile(
    COLOURS + r"|\bhttps?://\S+|(?<![a-z])day[\s_]*\d+|\b(?:year|aoc|advent of code)\s*202[35]\b"
    r"|\b(?:after|in|exactly) [\d,]+ steps|\b(?:np|numpy)\.\w+"
    r"|\w+\.(?:py|js|ts|rs|go|java|cpp|rb):\d+",
    re.IGNORECASE,
)
_TIMING = re.compile(
    r"(?:\b(?:time|took|elapsed|duration)\b[\s:=]*[\d.]+(?:e-\d+)?\s*[a-zµμ]*"
    r"|(?<![\d.])\d+(?:\.\d+)?(?:e-\d+)?\s*\[?(?:[nuµμm]?s|(?:nano|micro|milli)?sec(?:ond)?s?)\b)",
    re.IGNORECASE,
)
# The odd groups mark part 1, and the even ones part 2.
_LABEL = re.compile(
    r"(?<![a-z])(?:(?:part|pt\.?)[ _#-]*(?:([1ai]|one)|([2b]|two|ii))\b|p(?:(1)|(2))\b"
    r"|(?:answer|solution|result|star|task|puzzle|problem)[a-z _#-]*?"
    r"(?:(1|\ba|one)|(2|\bb|two))\s*[:=]|(silver)|(gold))",
    re.IGNORECASE,
)
_ANSWER = re.compile(r"\b(?:answer|ans|result|res|solution|total|output|final)s?\b")
_FILLER = {"the", "is", "for", "of", "to", "my", "and", "submitted"}
_DEBUG = re.compile(r"debug|\btrace|so far|\bexample|\bsample")
_PICTURE = re.compile(r"(?!\S 7+$|7+ \S$)(?=.*[|LJFS#]|.*([-.+@█])\1|.*7-)[|\-LJ7F.SIOX#*+@█\s]+")
_COORDINATES = re.compile(r"\(\s*-?\d+\s*,\s*-?\d+\s*\)")
_LIST = 4  # So many numbers on one line are a list.
_LONGEST_LINE = 5000
_MOST_LINES = 2000  # From each end.


class Rank(IntEnum):
    """How much a number's surroundings make it look like an answer."""

    DEBUG = 0  # On a line that says it is debugging or an example.
    LISTED = 1  # One of many on its line, or a coordinate.
    WORDY = 2  # Among words, which may be anything.
    NAMED = 3  # Among words that name the question.
    PLAIN = 4  # Alone, or after a word such as "answer".
    PART = 5  # After a part's label, and other words.
    LABELLED = 6  # After a part's label alone.


@dataclass(frozen=True)
class Context:
    """The words round a number, which stay the same from one map to the next."""

    label: int | None
    before: tuple[str, ...]
    after: tuple[str, ...]
    nth: int  # On its line, since the label.

    @property
    def is_submitted(self) -> bool:
        """Whether the stand-in for aocd printed it."""
        return self.before == ("submitted",)


@dataclass(frozen=True)
class Number:
    value: Value
    context: Context
    rank: Rank
    line: str
    words: str  # Those that speak of it: the whole line's, if it has no other number.


@lru_cache(maxsize=4)
def numbers(printed: str) -> Sequence[Number]:
    """Every number in order, except in colour codes, dates, timings and pictures of the map.

    >>> [(n.value, n.rank.name) for n in numbers("140 rows\\nPart 1: 6,768 (2 ms)\\n351.0")]
    [(140, 'WORDY'), (6768, 'LABELLED'), (351, 'PLAIN')]
    """
    lines = printed.splitlines()
    if len(lines) > 2 * _MOST_LINES:
        del lines[_MOST_LINES:-_MOST_LINES]
    found: list[Number] = []
    heading = None  # A label with no number is for the next line.
    for line in filter(None, map(_cleaned, lines)):
        for label, text in _labelled(line, heading):
            here = [*_numbers_in(text, label, line)]
            found += here
            heading = None if here else label
    return found


def _cleaned(line: str) -> str:
    """The line without what can be no answer. If it gave only a timing, nothing is left."""
    if len(line) > _LONGEST_LINE or _PICTURE.fullmatch(line := _NOISE.sub(" ", line)):
        return ""
    line, timings = _TIMING.subn(" ", line)
    return "" if timings and not _NUMBER.search(_LABEL.sub("", line)) else line.strip()


def _labelled(line: str, heading: int | None) -> Iterator[tuple[int | None, str]]:
    """The line's pieces, each with the label that stands before it."""
    marks = list(_LABEL.finditer(line))
    if not marks:
        yield heading, line
        return
    lead = line[: marks[0].start()]
    if len(marks) > 1 or _NUMBER.search(lead) and _NUMBER.search(line, marks[0].end()):
        yield None, lead
        lead = ""
    for mark, end in zip(marks, [*(m.start() for m in marks[1:]), len(line)], strict=True):
        yield 1 if (mark.lastindex or 0) % 2 else 2, f"{lead} {line[mark.end() : end]}"


def _numbers_in(text: str, label: int | None, line: str) -> Iterator[Number]:
    pattern = _NO_VALUE if label and not _NUMBER.search(text) else _NUMBER
    matches, gaps = pattern.findall(text), [_words(gap) for gap in pattern.split(text)]
    words = {word for gap in gaps for word in gap} - _FILLER
    plain = all(map(_ANSWER.fullmatch, words))
    is_debug = _DEBUG.search(line.lower())
    has_points = not plain and _COORDINATES.search(text)
    has_only_points = has_points and not _NUMBER.search(_COORDINATES.sub("", text))
    for nth, match in enumerate(matches):
        if is_debug:
            rank = Rank.DEBUG
        elif label and not has_only_points:
            rank = Rank.LABELLED if plain and len(matches) == 1 else Rank.PART
        elif len(matches) >= _LIST or has_points:
            rank = Rank.LISTED
        else:
            announced = plain or _ANSWER.search(" ".join(gaps[nth]))
            rank = Rank.PLAIN if announced and len(matches) < 3 else Rank.WORDY
        context = Context(label, gaps[nth][-2:], gaps[nth + 1][:1], nth)
        about = gaps[0] + gaps[1] if len(matches) == 1 else context.before + context.after
        value = _value(match) if pattern is _NUMBER else match
        yield Number(value, context, rank, line, " ".join(about))


def _words(text: str) -> tuple[str, ...]:
    """The words, made singular. Single letters are left out, since they are often tiles."""
    words = re.findall(r"[^\W\d_]{2,}", text.lower())
    return tuple(word.removesuffix("s") if len(word) > 3 else word for word in words)


def matched(printed: str, parts: Sequence[int], pattern: re.Pattern[str]) -> dict[int, Value]:
    """Read the answers with the user's pattern, from its groups or else its whole matches."""
    matches = [m.groups() or (m[0],) for m in pattern.finditer(printed)]
    texts = [text for groups in matches for text in groups if text is not None]
    found = [_value(n) for text in texts for n in _NUMBER.findall(text)[:1]]
    if len(found) == 2:
        return {part: found[part - 1] for part in parts}
    return dict(zip(parts, found[-len(parts) :], strict=True)) if len(found) >= len(parts) else {}


def is_not_finite(value: Value) -> bool:
    """Whether it is NaN or an infinity, which only a calculation that has gone wrong gives."""
    return isinstance(value, str) and bool(re.fullmatch(_NOT_FINITE, value))


def size_of(value: Value) -> Decimal | None:
    """None for a word such as NaN."""
    if isinstance(value, int):
        return Decimal(value)
    is_word = is_not_finite(value) or _NO_VALUE.fullmatch(value)
    return None if is_word else Decimal(value.replace(",", ""))


def _value(text: str) -> Value:
    if is_not_finite(text):
        return text
    number = Decimal(text.replace(",", "").rstrip("nN"))
    return int(number) if len(text) < 3000 and number == number.to_integral_value() else text[:80]
