"""Rows as CSV, in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable

from tilewalk.output.text import printable

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a spreadsheet or pandas would take for a formula, a number, a date, a truth or a gap.
_NOT_TEXT = re.compile(
    rf"\s*[-+=@'#].*|[\d\s.,:/%$()+e-]*\d[\d\s.,:/%)]*([ap]m)?|[\d\W]*{_MONTH}\W*\d[\d\W]*|\d+\W*{_MONTH}"
    r"|true|false|nan|na|n/a|<na>|null|none|inf|infinity",
    re.IGNORECASE,
)
# In much of the world, a spreadsheet starts a new cell at each semicolon.
_AFTER_A_SEMICOLON = re.compile(r""";(?=[\s"]*+[-+=@])""")
_EXACT, _LONGEST = 10**15, 32_000  # A spreadsheet rounds larger numbers, and breaks longer cells.


def csv_line(cells: Iterable[object]) -> str:
    """None is an empty cell. Text that would be taken for something else starts with '.

    >>> print(csv_line(["-CLO", "nan", "5/8", "a, b", 4, None, True]))
    '-CLO,'nan,'5/8,"a, b",4,,true
    """
    csv.writer(line := io.StringIO(), lineterminator="").writerow(map(_cell, cells))
    return line.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and abs(value) >= _EXACT:
        value = str(value)
    if not isinstance(value, str):
        return value
    if len(value) > _LONGEST:
        return "too long for a cell; --json has it"
    text = _AFTER_A_SEMICOLON.sub(r"\g<0>'", printable(value))
    return f"'{text}" if _NOT_TEXT.fullmatch(text[:100]) else text
