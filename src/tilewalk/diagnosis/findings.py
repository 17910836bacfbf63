"""What a diagnosis is made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

C = TypeVar("C")


@dataclass(frozen=True)
class Check:
    """Whether a common shortcut holds on this map."""

    name: str
    holds: bool
    detail: str


@dataclass(frozen=True)
class Mistake:
    """A known mistake that gives exactly the user's answer to `question`."""

    name: str
    detail: str
    fix: str
    question: str


@dataclass(frozen=True)
class Section:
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
