"""Read a generating function or a linear recurrence, as a line of OEIS has it."""

import re
from dataclasses import dataclass, field
from itertools import count

from tilewalk.core.errors import LimitError, NumberError
from tilewalk.output.text import printable
from tilewalk.series.conjectures.algebra import MOST_DEGREE, ratio_of, too_large

_LONGEST = 100_000  # Characters.
_SIGNS = {"−": "-", "–": "-", "·": "*", "×": "*", "≥": ">=", "\ufeff": ""}
_LEAD = re.compile(
    r"(?i)\s*(%[FH] A\d+|(conjectures? )?from _[^_]*_[^:(]*:? ?\(start\):?|<a [^>]*>"
    r"|(conjectured?|conjectural|empirical(ly)?|recurrence|linear recurrence with)\b:?"
    r"|index entries for linear recurrences with constant coefficients(</a>)?,)"
)
_SERIES = re.compile(
    r"(?i)(o\.?)?g\.?f\b\.?\s*(\(conjectured\))?\s*[:=]?\s*([AG]\(x\)\s*=)?|[AG]\(x\)\s*="
)
_SIGNATURE = re.compile(r"(?i)signature\s*:?\s*\(((?: ?-?\d+ ?,)* ?-?\d+) ?\)")
_END = re.compile(r"\.(?= |$)| - _|\((?:[Ee]nd|conjectured)\)")
# What may follow a formula: remarks in brackets, and authors with their dates.
_REMARKS = re.compile(
    r"(?:[ .,;]|[(\[](?:[A-Z]|[a-z]{2})(?:[^()\[\]]|\([^()]*\))*+[)\]]"
    r"|- ?(?:_|[A-Z][a-z.])(?:[^-+*/()\[\]]|(?<=\w)-(?=\w))*+)*+"
)
_MATHEMATICS = re.compile(
    r"(?i)[=^<>]|\b(even|odd|except|apart|unless|only|plus|minus|times|divided|offset|shifted)\b"
)
_INITIAL = re.compile(r"\ba\((\d+)\) ?= ?(-?\d+)(?= ?([,;]|and\b|$))")
_BOUND = re.compile(r"\bn ?(>=?) ?(\d+)")
_PARITY = re.compile(r"\b(?:n (?:is )?)?(even|odd)\b(?: n\b)?")
_REMAINDER = re.compile(r"\bn mod (\d+) ?==? ?(\d+)")
_FILLER = re.compile(r"(?:[ ,;:]|\b(?:[Ff]or|with|if|and|when|all)\b)*")


@dataclass
class Statement:
    """For each n in its range, the sum of weights[k] * a(n + k) is powers(n) + series[n].

    `powers` are the coefficients of a polynomial in n. Only a generating function has a `series`,
    and for it a(n) is 0 below n = 0. The range starts at `start`, and has those n that leave this
    `remainder` by the `modulus`. With no start, the claim is only that it holds in the end.
    """

    weights: dict[int, int]
    start: int | None
    powers: dict[int, int] = field(default_factory=dict)
    series: dict[int, int] | None = None
    modulus: int = 1
    remainder: int = 0
    initial: dict[int, int] = field(default_factory=dict)  # Terms that are stated one by one.
    exempt: frozenset[int] = (
        frozenset()
    )  # The n past the start at which such a term is given instead.


def statement_of(text: str) -> Statement:
    """Raises NumberError if it cannot be read, and LimitError if it is too large.

    >>> statement_of("a(n) = 2a(n-1) - a(n-2) for n>2. - _A. N. Author_, Jan 01 2020").start
    3
    """
    if len(text) > _LONGEST:
        raise LimitError(f"a claim may have at most {_LONGEST:,} characters")
    if re.search(r"\d{1001}", text):
        raise too_large()
    text = " ".join(text.translate(str.maketrans(_SIGNS)).split())
    while lead := _LEAD.match(text):
        text = text[lead.end() :].strip()
    if re.match(r"(?i)e\.?g\.?f\b", text):
        raise NumberError("that is an exponential generating function; give an ordinary one")
    lead = _SERIES.match(text)
    text = _without_ending(text[lead.end() :] if lead else text)
    if lead or not re.search(r"a ?\(|[Ss]ignature|\bn\b|\dn", text):
        return _series(text)
    return _recurrence(text)


def _without_ending(text: str) -> str:
    """A full stop may be followed by an author's signature or a remark, but by no other formula."""
    if not (end := _END.search(text)):
        return text
    rest = text[end.start() :].lstrip(". ")
    if not _REMARKS.fullmatch(rest) or _MATHEMATICS.search(rest):
        raise NumberError(f"give one formula at a time; '{printable(rest[:40])}' follows the first")
    return text[: end.start()]


def _series(text: str) -> Statement:
    top, bottom = ({power: x for (power, _), x in each.items()} for each in ratio_of(text, "x"))
    if min(top, default=MOST_DEGREE) < (low := min(bottom)):
        raise NumberError("this has a pole at x = 0, so it is no generating function")
    weights = {low - power: x for power, x in bottom.items()}
    return Statement(weights, 0, series={power - low: x for power, x in top.items()})


def _recurrence(text: str) -> Statement:
    initial = [(int(n), int(value)) for n, value, _ in _INITIAL.findall(text)]
    bounds = [int(n) + (sign == ">") for sign, n in _BOUND.findall(text)]
    text = _BOUND.sub(" ", _INITIAL.sub(" ", text))
    classes = [(int(m), int(r)) for m, r in _REMAINDER.findall(text)]
    classes += [(2, word == "odd") for word in _PARITY.findall(text)]
    text = _PARITY.sub(" ", _REMAINDER.sub(" ", text))
    modulus, remainder = classes[0] if classes else (1, 0)
    if bounds[1:] or classes[1:] or remainder >= modulus or len(dict(initial)) < len(initial):
        raise NumberError("its conditions on n conflict, or belong to several formulas")
    if max(modulus, *bounds, *dict(initial), 0) > MOST_DEGREE:
        raise too_large()
    text = _bare(text)
    if signature := _SIGNATURE.fullmatch(text):
        weights = {-k: -int(x) for k, x in enumerate(signature[1].split(","), 1)} | {0: 1}
        powers: dict[int, int] = {}
        if len(weights) > MOST_DEGREE:
            raise too_large()
    else:
        weights, powers = _equation(text)
    least = max(0, -min(weights))
    if bounds and bounds[0] < least:
        raise NumberError(f"at n = {bounds[0]} it needs a term before a(0); start at n = {least}")
    exempt = set() if bounds else {n - max(weights) for n, _ in initial}
    first = next(n for n in count(least) if n not in exempt)
    start = bounds[0] if bounds else None if signature and not initial else first
    later = frozenset(n for n in exempt if n > first and n % modulus == remainder)
    return Statement(weights, start, powers, None, modulus, int(remainder), dict(initial), later)


def _bare(text: str) -> str:
    """Without the words that joined the conditions to it, at either end."""
    words = re.split(r"([ ,;:])", text)
    kept = [n for n, word in enumerate(words) if not _FILLER.fullmatch(word)]
    return "".join(words[kept[0] : kept[-1] + 1]) if kept else ""


def _equation(text: str) -> tuple[dict[int, int], dict[int, int]]:
    if text.count("=") != 1:
        raise NumberError("give one equation such as a(n) = ..., or a G.f., or a signature (...)")
    for side in text.split("="):
        ratio_of(side, "n")  # Each side must make sense by itself.
    top, bottom = ratio_of("({}) - ({})".format(*text.split("=")), "n")
    weights = {shift: x for (_, shift), x in top.items() if shift is not None}
    if [*bottom] != [(0, None)] or any(power and shift is not None for power, shift in top):
        raise NumberError("the terms' coefficients must be constant, and only numbers may divide")
    if not weights:
        raise NumberError("the equation says nothing about a(n)")
    return weights, {power: -x for (power, shift), x in top.items() if shift is None}
