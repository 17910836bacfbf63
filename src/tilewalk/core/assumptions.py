"""What solvers assume about a map, and whether that is true of one."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Check:
    """Whether something that solvers often assume is true of this map.

    `id` and `name` say which assumption it is, and `detail` is a sentence about this map.
    """

    name: str
    holds: bool
    detail: str
    id: str = ""


@dataclass(frozen=True)
class Promise:
    """Something that solvers assume about a map.

    It is true of every real puzzle input, unless it is marked as only a `hope`.
    """

    id: str
    name: str
    hope: bool = False

    def check(self, holds: bool, detail: str) -> Check:
        return Check(self.name, holds, detail, self.id)
