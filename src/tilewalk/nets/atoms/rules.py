"""What the user has chosen about the reading of a crystal."""

import re
from collections.abc import Iterable

from tilewalk.core.errors import MapError
from tilewalk.nets.atoms.elements import element_named
from tilewalk.report.text import printable

MOST_TOLERANCE = 2  # Ångströms.


class Rules:
    """`elements` are those of the nodes, if they were named, and `every_atom` is for "all".

    With a `tolerance`, a bond is any pair with at most that excess, whatever the kind of solid.
    """

    def __init__(self, nodes: str | Iterable[str] | None, bond_tolerance: float | None) -> None:
        text = nodes if isinstance(nodes, str) else ",".join(map(str, nodes or ()))
        words = re.findall(r"[^\s,]+", text)
        self.every_atom = [word.lower() for word in words] == ["all"]
        self.elements = [] if self.every_atom else [*dict.fromkeys(map(_element, words))]
        if nodes is not None and not words:
            raise MapError("name at least one element for the nodes, or all")
        if bond_tolerance is not None and not 0 <= bond_tolerance <= MOST_TOLERANCE:
            raise MapError(f"a bond's tolerance is from 0 to {MOST_TOLERANCE} Å")
        self.tolerance = bond_tolerance


def _element(word: str) -> str:
    if not (element := element_named(word)):
        raise MapError(
            f"'{printable(word[:30])}' is no element; the nodes are symbols such as Zn or Si,Al, "
            "or the one word all"
        )
    return element
