"""The options with which a user steers the reading of a crystal."""

from collections.abc import Iterable
from dataclasses import dataclass

SIDES = ("drop", "keep")  # The values of `doubtful` and `disorder`.


@dataclass(frozen=True)
class CrystalOptions:
    """Each is a keyword of `NetData.parse`, and a flag of the same name."""

    nodes: str | Iterable[str] | None = None
    bond_tolerance: float | None = None
    doubtful: str | None = None
    disorder: str | None = None
