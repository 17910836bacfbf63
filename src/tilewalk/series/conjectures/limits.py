"""The limits on a claim. They count work and not time, so that every machine refuses the same."""

import re

from tilewalk.core.errors import LimitError

LONGEST = 100_000  # Characters.
MOST_DEGREE = 10_000  # Also of a period, a shift such as a(n - k), and a bound on n.
MOST_DIGITS = 1000
MOST_ROOT_ORDER = 120
DEEPEST = 50  # Brackets inside brackets.
_MOST_CLAUSES = 2000  # Equations, conditions and stated terms.
_MOST_WORK = 500_000  # In operations on small whole numbers.
_TOO_MANY_DIGITS = re.compile(rf"(?<!\d)\d{{{MOST_DIGITS + 1}}}")


def too_large(what: str) -> LimitError:
    return LimitError(f"the claim is too large: {what}")


def check_size(name: str, size: int) -> None:
    if size > MOST_DEGREE:
        raise too_large(f"its {name} may be at most {MOST_DEGREE:,}")


def check_length(text: str) -> None:
    if len(text) > LONGEST:
        raise LimitError(f"a claim may have at most {LONGEST:,} characters")


def check_digits(text: str) -> None:
    if _TOO_MANY_DIGITS.search(text):
        raise too_large(f"a number may have at most {MOST_DIGITS:,} digits")


def check_clauses(count: float) -> None:
    if count > _MOST_CLAUSES:
        raise too_large(f"it may have at most {_MOST_CLAUSES:,} clauses")


class Budget:
    """The work that is left for one stage: reading a claim, or judging it."""

    def __init__(self) -> None:
        self.refill()

    def refill(self) -> None:
        self._left = _MOST_WORK

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise too_large(f"working it out may take at most {_MOST_WORK:,} operations")
