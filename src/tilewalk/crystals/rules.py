"""The user's choices about reading a crystal, and the bias that keeps a close call from deciding.

A structure is read twice. The *tight* reading moves every threshold by `BAND` against joining
atoms, and the *loose* one as far towards that. The net stands only if both give it. Moving each
atom by up to `BAND` changes no distance by more than the two readings differ. So it can turn a
result into a refusal, but never into another result. The thresholds for disorder and overlaps take
no `bias`: on one side of each, a file is already refused if those atoms matter to its net.
"""

import re

from tilewalk.core.errors import MapError
from tilewalk.crystals.elements import element_named
from tilewalk.crystals.options import SIDES, CrystalOptions
from tilewalk.output.text import printable

BAND = 0.02
TIGHT, LOOSE = -BAND, BAND
MOST_TOLERANCE = 2  # Ångströms.
_WORDS = ("units", "branches", "points", "all")


class Rules:
    """`elements` are those of the nodes, if they were named, or else `word` may say what they are.

    With a `tolerance`, a bond is any pair with at most that excess, whatever the kind of solid.
    `doubtful` and `disorder` are "keep" or "drop", if the user has settled what is in doubt.
    With `every`, a framework gives the net of each convention that applies to it and differs.
    """

    def __init__(self, options: CrystalOptions, every: bool = False) -> None:
        nodes, bond_tolerance = options.nodes, options.bond_tolerance
        text = nodes if isinstance(nodes, str) else ",".join(map(str, nodes or ()))
        words = re.findall(r"[^\s,]+", text)
        self.word = word if (word := " ".join(words).lower()) in _WORDS else ""
        self.elements = [] if self.word else [*dict.fromkeys(map(_element, words))]
        self.every = every and nodes is None
        if nodes is not None and not words:
            raise MapError(
                "name at least one element for the nodes, or units, branches, points or all"
            )
        if bond_tolerance is not None and not 0 <= bond_tolerance <= MOST_TOLERANCE:
            raise MapError(f"a bond's tolerance is from 0 to {MOST_TOLERANCE} Å")
        if not {options.doubtful, options.disorder} <= {None, *SIDES}:
            raise MapError('what is doubtful or disordered is to "keep" or to "drop"')
        self.tolerance = bond_tolerance
        self.doubtful, self.disorder = options.doubtful, options.disorder


def _element(word: str) -> str:
    if not (element := element_named(word)):
        raise MapError(
            f"'{printable(word[:30])}' is no element; the nodes are symbols such as Zn or Si,Al, "
            "or one of the words units, branches, points and all"
        )
    return element
