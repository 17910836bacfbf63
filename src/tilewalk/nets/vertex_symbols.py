"""A vertex's vertex symbol: the size and the number of the smallest rings at each of its angles.

See Blatov, O'Keeffe and Proserpio, CrystEngComm 12 (2010) 44. It is written as RCSR writes it.
"""

from itertools import combinations
from math import inf

from tilewalk.core.errors import LimitError
from tilewalk.periodic.rings import Rings

_DEGREES = range(2, 7)  # Above these a symbol is too long to be of use, and RCSR gives none.


def vertex_symbol(rings: Rings, vertex: int, least: int) -> str | None:
    """As in 4.6(2).4.8.6.*, where a * is an angle with no ring. It is None past a limit.

    Rings are sought at least up to the size `least`.
    """
    if (degree := rings.degree(vertex)) not in _DEGREES:
        return None
    pairs = combinations(range(degree), 2)
    try:
        angles = [rings.smallest(vertex, pair, least) or (inf, 1) for pair in pairs]
    except LimitError:
        return None
    if degree == 4:  # Opposite angles, which share no edge, stand together.
        opposite = sorted([sorted([angles[n], angles[5 - n]]) for n in range(3)])
        angles = [angle for pair in opposite for angle in pair]
    else:
        angles.sort()
    return ".".join(f"{'*' if size == inf else size}{f'({n})' * (n > 1)}" for size, n in angles)
