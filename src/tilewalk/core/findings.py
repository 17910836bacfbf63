"""What a diagnosis is made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

C = TypeVar("C")


@dataclass(frozen=True)
class Check:
    """Whether a common shortcut holds on this map. `id` is stable, and `name` is for people."""

    name: str
    holds: bool
    detail: str
    id: str = ""


@dataclass(frozen=True)
class Promise:
    """Something that solvers count on. Real puzzle inputs keep it, unless it is only a `hope`."""

    id: str
    name: str
    hope: bool = False

    def check(self, holds: bool, detail: str) -> Check:
        return Check(self.name, holds, detail, self.id)


@dataclass(frozen=True)
class Mistake:
    """A known mistake that gives exactly the user's answer to `question`."""

    name: str
    detail: str
    fix: str
    question: str


@dataclass(frozen=True)
class Section:
    """A part of an explanation. A line is a paragraph or, if indented, a line of a figure."""

    title: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Known(Generic[C]):
    """A row in a table of mistakes. `replay` gives the answers of its usual forms."""

    name: str
    detail: str
    fix: str
    replay: Callable[[C], Iterable[int]]


def matching(table: Iterable[Known[C]], case: C, question: str, answer: int) -> list[Mistake]:
    return [Mistake(k.name, k.detail, k.fix, question) for k in table if answer in k.replay(case)]
