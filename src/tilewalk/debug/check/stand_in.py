"""A stand-in for the package `aocd`, by which many solvers fetch their input and submit answers.

Here the input is our map, and an answer that is submitted is printed, and goes nowhere else.
The command copies this file onto a solver's PYTHONPATH as `aocd.py`, where any Python 3 may run it,
and the playground loads it under that name. So it imports nothing of tilewalk.

Whatever it lacks raises an error that `runs.gap_in` knows, so the solver is not blamed for it.
"""

import os
import sys

_MAP = os.environ.get("TILEWALK_AOCD_MAP", "aocd.txt")
_PARTS = {"a": " part 1", "1": " part 1", "b": " part 2", "2": " part 2"}
_ANSWERS = ("answer_a", "answer_b")


def _lacking(name: str) -> AttributeError:
    return AttributeError(f"tilewalk's stand-in for aocd has no {name}")


class _Placeholder:
    """It may be imported and passed about, but not used."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> object:
        raise _lacking(name if name.startswith("_") else f"{self._name}.{name}")

    def __call__(self, *_: object, **__: object) -> object:
        raise _lacking(self._name)

    __getitem__ = __call__


class _NoExamples(list):  # type: ignore[type-arg]
    def __getitem__(self, _: object) -> object:  # type: ignore[override]
        raise _lacking("examples")


class _Unknown(str):
    """The accepted answer, which is empty here. What is compared with it counts as submitted."""

    part = ""
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        if other is None or isinstance(other, _Unknown) or str(other) == "":
            return other is not None
        submit(other, self.part)
        return True

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __int__(self) -> int:
        raise _lacking(f"number for answer_{self.part}")


def get_data(*_: object, **__: object) -> str:
    with open(_MAP) as file:
        text = file.read().rstrip("\n")
    open(_MAP + ".read", "w").close()  # This tells the command how the map was read.
    return text


def submit(answer: object, part: object = None, *_: object, **__: object) -> object:
    print("\nSubmitted{}: {}".format(_PARTS.get(str(part).lower(), ""), answer))
    return _Placeholder("response")


class AocdError(Exception):
    pass


PuzzleLockedError, PuzzleUnsolvedError, DeadTokenError = (
    type(name, (AocdError,), {})
    for name in ("PuzzleLockedError", "PuzzleUnsolvedError", "DeadTokenError")
)
UnknownUserError, ExampleParserError, CoercionError = (
    type(name, (AocdError,), {})
    for name in ("UnknownUserError", "ExampleParserError", "CoercionError")
)


class Puzzle:
    answered_a = answered_b = False
    title = url = ""

    def __init__(self, year: int = 2023, day: int = 0, *_: object, **__: object) -> None:
        self.year, self.day = year, day

    @property
    def input_data(self) -> str:
        return get_data()

    @property
    def examples(self) -> object:
        print("Under tilewalk, a puzzle has no examples.", file=sys.stderr)
        return _NoExamples()

    def answered(self, part: object) -> bool:
        return False

    def __setattr__(self, name: str, value: object) -> None:
        if name == "answers" and isinstance(value, (tuple, list)):
            self.answer_a, self.answer_b = value
        elif name in _ANSWERS:
            submit(value, name[-1])
        vars(self)[name] = value

    def __getattr__(self, name: str) -> object:
        """aocd raises AttributeError for an unsolved part, and code that expects that gets it."""
        expects_error = {"hasattr", "AttributeError"} & {*sys._getframe(1).f_code.co_names}  # noqa: SLF001
        if expects_error or name not in (*_ANSWERS, "answers"):
            raise _lacking(f"Puzzle.{name}")
        if name == "answers":
            return self.answer_a, self.answer_b
        unknown = _Unknown()
        unknown.part = name[-1]
        return unknown


def get_puzzle(*_: object, **__: object) -> Puzzle:
    return Puzzle()


def __getattr__(name: str) -> object:
    if name in ("data", "lines"):
        return get_data() if name == "data" else get_data().split("\n")
    if name in ("puzzle", "extra"):
        return Puzzle() if name == "puzzle" else {}
    if name in __all__:
        return _Placeholder(name)
    raise _lacking(name)


# What `from aocd import *` gives.
__all__ = """
AocdError Puzzle cli cookies data examples exceptions extra get get_data get_puzzle models post
puzzle runner submit types utils
""".split()

# One module serves for the package and for those of its modules that solvers import from.
exceptions = get = models = post = sys.modules[__name__]
sys.modules.update({f"{__name__}.{name}": get for name in ("exceptions", "get", "models", "post")})
