"""Where a metal atom's first shell of neighbours ends: among anions, or among other metal atoms.

Each function takes the atom's distances in rising order, and gives two counts: the shell's size,
and the size that another chemist could as well choose. Those are equal if there is no such doubt.
A shell always ends at a gap in the distances, so equal contacts are treated alike.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import exp

SOFTNESS = 0.37  # A bond's valence falls by the factor e with each such length, in ångströms.
_MOST, _NEGLIGIBLE = 0.8, 0.02  # Parts of a cation's whole valence.
_USUAL = 2  # A bond's usual length. A gap counts for less, the farther beyond this it starts.
_TIED = 0.9  # Two gaps are as wide as each other if the narrower is this part of the wider.
_FULL, _WIDE = 8, 1.13  # A shell of so many ends at any gap with this ratio, as in iron.


def among_anions(excesses: Sequence[float], limit: float) -> tuple[int, int]:
    """The shell holds 80% of the cation's bond valence or more, and no anion with under 2% of it.

    Within those bounds, it ends at the widest gap. No excess beyond `limit` is known.

    >>> among_anions([0, 0, 0, 0, 0.8, 0.8, 1.4], 1.8)
    (4, 4)
    """
    valences = [exp(-excess / SOFTNESS) for excess in excesses]
    total, ends = sum(valences), [*excesses, limit]
    fewest = 1 + sum(held < _MOST * total for held in accumulate(valences))
    most = max(fewest, sum(valence >= _NEGLIGIBLE * total for valence in valences))
    counts = range(fewest, most + 1)
    return _widest({n: (ends[n] - ends[n - 1]) / (_USUAL + ends[n - 1]) for n in counts})


def among_metals(lengths: Sequence[float], limit: float) -> tuple[int, int]:
    """The shell ends at the widest gap in the lengths' reciprocals. None beyond `limit` is known.

    >>> among_metals([2.5] * 8 + [2.9] * 6, 4)
    (8, 8)
    """
    ends = [*lengths, limit]
    best, other = _widest({n: 1 / ends[n - 1] - 1 / ends[n] for n in range(1, len(ends))})
    for count in range(_FULL, best + 1):
        if ends[count] >= _WIDE * ends[count - 1]:
            return count, count
    return best, other


def _widest(gaps: dict[int, float]) -> tuple[int, int]:
    best, *others = sorted(gaps, key=gaps.__getitem__, reverse=True)
    return best, others[0] if others and gaps[others[0]] > _TIED * gaps[best] else best
