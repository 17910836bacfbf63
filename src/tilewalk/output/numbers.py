"""Read numbers, points and sizes as people type them."""

from __future__ import annotations

import re

from tilewalk.core.errors import LimitError, NumberError
from tilewalk.core.limits import check_steps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fractions import Fraction

_MAX_DIGITS = 4000  # Python refuses to convert much more.
_TOO_LARGE = "that number is too large"
_MAX_TABLE = 1_000_000


def whole(text: str) -> int:
    """A whole number, exactly.

    >>> [whole(text) for text in ("26,501,365", "1_000", "2.5e3", "10^18")]
    [26501365, 1000, 2500, 1000000000000000000]
    """
    text = text.strip()
    if len(text) > _MAX_DIGITS:
        raise LimitError(_TOO_LARGE)
    if re.fullmatch(r"\d+(_\d+)*|\d{1,3}(,\d{3})+", text, re.ASCII):
        return int(text.replace(",", ""))
    if power := re.fullmatch(r"(\d+)(?:\^|\*\*)(\d+)", text, re.ASCII):
        return _product(1, int(power[1]), int(power[2]))
    if decimal := re.fullmatch(r"(\d+)(?:\.(\d+))?[eE]\+?(\d+)", text, re.ASCII):
        fraction = (decimal[2] or "").rstrip("0")
        if int(decimal[3]) >= len(fraction):
            return _product(int(decimal[1] + fraction), 10, int(decimal[3]) - len(fraction))
    raise NumberError(
        f"{text!r} is not a whole number from 0 up, such as 64, 26,501,365, 1e18 or 10^18"
    )


def _product(factor: int, base: int, exponent: int) -> int:
    """Refused before it is computed, if it could be too long to print."""
    if factor.bit_length() - 1 + (base.bit_length() - 1) * exponent > 2 * _MAX_DIGITS:
        raise LimitError(_TOO_LARGE)
    return int(factor * base**exponent)


def integer(text: str) -> int:
    """A whole number that may be negative, as an answer that has overflowed can be."""
    return -whole(text[1:]) if text.startswith("-") else whole(text)


def guess(text: str) -> int | Fraction:
    """An answer as a solver printed it.

    >>> [str(guess(text)) for text in ("6.1e+14", "351.0", "-2.5", "1,000", "7n")]
    ['610000000000000', '351', '-5/2', '1000', '7']
    """
    from fractions import Fraction

    text = text.strip().removeprefix("+").removesuffix("n")
    if len(text) < 100 and re.fullmatch(r"-?\d+(\.\d*)?([eE][+-]?\d{1,3})?", text, re.ASCII):
        return Fraction(text)
    try:
        return integer(text)
    except NumberError:
        raise NumberError(f"{text!r} is not a number, such as 351, -7 or 6.1e+14") from None


def positive(text: str) -> int:
    if not (number := whole(text)):
        raise NumberError("it must be at least 1")
    return number


def steps(text: str) -> int:
    return check_steps(whole(text))


def step_range(text: str) -> range:
    """One number of steps, or FIRST:LAST:STRIDE with LAST included."""
    parts = text.split(":")
    if len(parts) > 3:
        raise NumberError(f"{text!r} is not a range FIRST:LAST:STRIDE")
    first, last = steps(parts[0]), steps(parts[min(1, len(parts) - 1)])
    stride = whole(parts[2]) if len(parts) == 3 else 1
    if not stride or last < first:
        raise NumberError(f"{text!r} needs FIRST <= LAST and a STRIDE of at least 1")
    if (last - first) // stride >= _MAX_TABLE:
        raise LimitError(f"a range is limited to {_MAX_TABLE:,} rows; use a larger STRIDE")
    return range(first, last + 1, stride)


def point(text: str) -> tuple[int, int]:
    if found := re.fullmatch(r"\s*(\d{1,9})\s*,\s*(\d{1,9})\s*", text, re.ASCII):
        return int(found[1]), int(found[2])
    raise NumberError(f"{text!r} is not ROW,COL, counted from 0, such as 65,65")


def size(text: str) -> tuple[int, int]:
    if found := re.fullmatch(r"(\d{1,18})(?:[xX](\d{1,18}))?", text, re.ASCII):
        return int(found[1]), int(found[2] or found[1])
    raise NumberError(f"{text!r} is not ROWSxCOLS, such as 20x30")


def memory(text: str) -> int:
    """
    >>> memory("8G"), memory("1.5KiB"), memory("500MB"), memory("123")
    (8589934592, 1536, 500000000, 123)
    """
    found = re.fullmatch(r"(\d{1,18})(?:\.(\d{1,9}))?\s*([KMGT]?)(I?B?)", text.upper(), re.ASCII)
    if not found:
        raise NumberError(f"{text!r} is not an amount of memory, such as 500M or 8G")
    unit = (1000 if found[4] == "B" else 1024) ** " KMGT".index(found[3] or " ")
    return int(int(found[1] + (found[2] or "")) * unit // 10 ** len(found[2] or ""))


def seconds(text: str) -> float:
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)s?", text, re.ASCII):
        raise NumberError(f"{text!r} is not a number of seconds")
    return float(text.removesuffix("s"))


def time_limit(text: str) -> float:
    if not (limit := seconds(text)):
        raise NumberError("it must be above 0")
    return limit
