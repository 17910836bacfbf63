"""How a check talks to whatever runs the solver.

A check is a generator. It yields an `Ask`, and is sent the `Run` that came of it. It starts no
process or thread itself, so a command, a function or a browser's worker can all serve it.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tilewalk.puzzle import Problem

T = TypeVar("T")


@dataclass(frozen=True)
class Ask:
    problem: Problem
    ahead: Sequence[Problem] = ()  # Likely to be asked next, for those who can start them early.


@dataclass(frozen=True)
class Run:
    ending: str  # "exit", "timeout" or "flood".
    code: int
    stdout: str
    stderr: str


Asking = Generator[Ask, Run, T]


def serve(asking: Asking[T], run: Callable[[Ask], Run]) -> T:
    try:
        ask = next(asking)
        while True:
            ask = asking.send(run(ask))
    except StopIteration as stop:
        result: T = stop.value
        return result
