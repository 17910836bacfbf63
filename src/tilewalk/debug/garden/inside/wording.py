"""Words for the terms of a day 21 formula."""

from collections.abc import Sequence
from fractions import Fraction
from math import isclose, isqrt

from tilewalk.debug.findings import Lead
from tilewalk.debug.garden.inside.counts import Count, Counts, Values
from tilewalk.debug.garden.mistakes.samples import MANY_COPIES, in_powers
from tilewalk.debug.trace import Place
from tilewalk.output.text import listed

_MOST_PLACES = 4
_SMALL = 100  # The largest constant term of a weight that is shown in powers of n.

ONE_MAP = (
    "no more than the plots of one map, so look at whether the walk leaves the map, and keeps the "
    "same plot of two copies apart."
)


def in_n(number: Fraction | int, n: int) -> str:
    """
    >>> [in_n(k, 2000) for k in (1999**2, 8000, -2001, 26501365)], in_n(9, 4)
    (['(n - 1)^2', '4*n', '-n - 1', '26501365'], '9')
    """
    whole = round(number)
    if not isclose(number, whole, rel_tol=1e-12):
        return f"{float(number):.10g}"
    if n < MANY_COPIES or _SMALL < 2 * whole % n < n - _SMALL:  # It is no simple polynomial.
        return str(whole)
    root = isqrt(abs(whole))
    is_square = root**2 == whole and 0 < abs(root - n) < _SMALL
    return f"({in_powers(root, n)})^2" if is_square else in_powers(whole, n)


def times(number: Fraction | int, n: int) -> str:
    verb, size = "added" if number > 0 else "taken off", abs(Fraction(number))
    return f"{verb} once" if size == 1 else f"{verb} {in_n(size, n)} times"


def subject(places: Sequence[Place]) -> str:
    """The places, and the verb "to be" that fits them."""
    names = [*dict.fromkeys(map(str, places))]
    more = [f"{len(names) - _MOST_PLACES} more"] if len(names) > _MOST_PLACES else []
    return f"{listed([*names[:_MOST_PLACES], *more])} {'are' if len(names) > 1 else 'is'}"


def shown(value: float | None) -> str:
    return str(round(value)) if value is not None and value == round(value) else f"{value:.10g}"


def not_the_count(lead: str, place: Place, values: Values, count: Count, counts: Counts) -> Lead:
    """`lead` says that a number is not this count. What it is instead is added, if we can tell."""
    true = counts.of(count)
    figures = f"It is {shown(values[0])}, and should be {true[0]}."
    if causes := counts.causes(count, values)[:2]:
        why = f" It is just what you get if {', or if '.join(each.summary for each in causes)}."
        why += f" {causes[0].fix}" if len(causes) == 1 else ""
    elif len(values) > 1 and values[-1] == true[-1]:
        why = " It is right on a garden with no walled-in plots and no detours."
    elif count.tiled and (values[0] or 0) <= counts.cases[0].plots.sum() < true[0]:
        why = f" It is {ONE_MAP}"
    else:
        errors = {(value or 0) - right for value, right in zip(values, true, strict=True)}
        is_steady = len(errors) == 1 < len(values)
        why = " It is off by the same amount on each garden that we tried." if is_steady else ""
    return Lead("wrong-count", lead + why, (figures,), place)
