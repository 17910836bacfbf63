"""The numbers that a claim gives to the vertices of its core."""

from __future__ import annotations

from array import array
from dataclasses import dataclass


@dataclass
class Core:
    """Vertex a of core cell n has the number bases[n] + values[patterns[n] * size + a].

    No value is below 0, and each pattern has a 0.
    """

    size: int
    values: array[int]
    patterns: array[int]
    bases: array[int]
