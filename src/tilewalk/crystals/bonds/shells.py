"""Where a metal atom's first coordination shell ends: among anions, or among other metal atoms.

Each function takes the atom's distances in rising order and a `bias`, and gives the shell's size. A
shell always ends at a gap in the distances, so equal contacts are treated alike.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import exp

SOFTNESS = 0.37  # Ångströms: b in the bond valence exp(-d / b) (Brown and Altermatt, 1985).
_MOST, _NEGLIGIBLE = 0.8, 0.02  # Fractions of a cation's bond valence sum.
_USUAL = 2  # A bond's usual length. A gap counts for less, the farther beyond this it starts.
_SECONDARY = 0.5  # A contact is no bond if it has this excess, and so wide a gap lies before it.
_TIED = 0.9  # Two gaps count as equal if the ratio of their widths is at least this.
_FULL, _WIDE = 8, 1.13  # A shell of so many ends at any gap with this ratio, as in iron.


def among_anions(
    excesses: Sequence[float], limit: float, bias: float, is_ionic: bool = False
) -> int:
    """The shell holds 80% of the cation's bond valence or more, and no anion with under 2% of it.

    Within those bounds, it ends at the widest gap. But unless the cation `is_ionic`, it never takes
    in the secondary contacts beyond two or more bonds, as of linear silver. No excess beyond
    `limit` is known.

    >>> among_anions([0, 0, 0, 0, 0.8, 0.8, 1.4], 1.8, 0), among_anions([0, 0, *[0.6] * 4], 1.8, 0)
    (4, 2)
    """
    valences, ends = [exp(-excess / SOFTNESS) for excess in excesses], [*excesses, limit]
    total, favour = sum(valences), exp(bias / SOFTNESS)  # The farther anions' valence is scaled so.
    fewest = 1 + sum(
        held * (1 - _MOST) < _MOST * (total - held) * favour for held in accumulate(valences)
    )
    most = max(fewest, sum(valence * favour >= _NEGLIGIBLE * total for valence in valences))
    for count in () if is_ionic else range(2, most):
        if min(ends[count], ends[count] - ends[count - 1]) > _SECONDARY + bias:
            fewest, most = min(fewest, count), count
            break
    weights = {n: 1 / (_USUAL + ends[n - 1]) for n in range(fewest, most + 1)}
    return _at_widest_gap(ends, weights, bias)


def among_metals(lengths: Sequence[float], limit: float, bias: float) -> int:
    """The shell ends at the widest gap in the lengths' reciprocals (Brunner, 1977).

    No length beyond `limit` is known.

    >>> among_metals([2.5] * 8 + [2.9] * 6, 4, 0)
    8
    """
    ends = [*lengths, limit]
    best = _at_widest_gap(ends, {n: 1 / (ends[n - 1] * ends[n]) for n in range(1, len(ends))}, bias)
    wide = (n for n in range(_FULL, best) if ends[n] >= _WIDE * ends[n - 1] + bias)
    return next(wide, best)


def _at_widest_gap(ends: Sequence[float], weights: dict[int, float], bias: float) -> int:
    """The count before the widest weighted gap. Of those that tie, the bias chooses one."""
    gaps = {n: (ends[n] - ends[n - 1]) * weight for n, weight in weights.items()}
    widest = max(gaps.values())
    tied = [
        n
        for n, gap in gaps.items()
        if gap >= _TIED * widest or gap + 2 * abs(bias) * weights[n] >= widest
    ]
    return max(tied) if bias > 0 else min(tied)
