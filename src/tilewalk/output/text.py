"""Plain text for people to read."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from fractions import Fraction

COLOURS = r"\x1b\[[0-9;]*[A-Za-z]"


class Alarm(str):
    """A note that the answer may be to another question than was meant. Nothing silences it."""


def printable(text: str) -> str:
    r"""Escape what could move a terminal's cursor or break a line.

    >>> print(printable("a\x1b[2Jb"))
    a\x1b[2Jb
    """
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def table(rows: Sequence[Sequence[object]], align: str) -> list[str]:
    """Lines of columns, each aligned to the left (<) or right (>)."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    specs = [f"{way}{width}" for way, width in zip(align, widths, strict=True)]
    return ["  ".join(map(format, map(str, row), specs)).rstrip() for row in rows]


def brief(number: int) -> str:
    """A number for a caption.

    >>> brief(10**39)
    '1000000000...00000 (40 digits)'
    """
    digits = str(number)
    return digits if len(digits) < 40 else f"{digits[:10]}...{digits[-5:]} ({len(digits)} digits)"


def counted(count: int, noun: str) -> str:
    return f"{brief(count)} {noun}{'' if count == 1 else 's'}"


def listed(words: Sequence[str], last: str = "and") -> str:
    """
    >>> listed(["north"]), listed(["north", "east", "west"])
    ('north', 'north, east and west')
    """
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def polynomial(coefficients: Sequence[int | Fraction], variable: str, falling: bool = False) -> str:
    """As OEIS, SymPy and PARI read it. The powers rise from 0, or fall to 0.

    >>> polynomial([1, 0, -2], "x"), polynomial([-1, 3, 0], "n", falling=True)
    ('1 - 2*x^2', '-n^2 + 3*n')
    """
    parts = []
    for at, k in enumerate(coefficients):
        if k:
            power, size = len(coefficients) - 1 - at if falling else at, abs(k.numerator)
            name = variable if power == 1 else f"{variable}^{power}"
            term = str(size) if not power else name if size == 1 else f"{size}*{name}"
            term += f"/{k.denominator}" if k.denominator > 1 else ""
            parts.append(f"{'-' if k < 0 else '+'} {term}")
    text = " ".join(parts) or "+ 0"
    return text[2:] if text[0] == "+" else f"-{text[2:]}"
