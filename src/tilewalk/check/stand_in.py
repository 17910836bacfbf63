"""A stand-in for the package `aocd`, by which many solvers fetch their input and submit answers.

Here the input is our map, and an answer that is submitted is printed, and goes nowhere else.
The command copies this file onto a solver's PYTHONPATH as `aocd.py`, where any Python 3 may run it,
and the playground loads it under that name. So it imports nothing of tilewalk.
"""

import os
import sys

_MAP = os.environ.get("TILEWALK_AOCD_MAP", "aocd.txt")
# The real package has these too, in itself or in the modules that this one serves for.
_LACKING = """
cli cookies examples runner transforms types utils numbers User default_user current_day
get_day_and_year most_recent_year PuzzleLockedError PuzzleUnsolvedError DeadTokenError
""".split()
_PARTS = {"a": " part 1", "1": " part 1", "b": " part 2", "2": " part 2"}


def get_data(*_: object, **__: object) -> str:
    with open(_MAP) as file:
        text = file.read().rstrip("\n")
    open(_MAP + ".read", "w").close()  # This tells the command how the map was read.
    return text


def submit(answer: object, part: object = None, *_: object, **__: object) -> None:
    print("\nSubmitted{}: {}".format(_PARTS.get(str(part).lower(), ""), answer))


def _lacking(name: str) -> ImportError:
    """A missing module gets no verdict, where any other error would be blamed on the solver."""
    text = f"No module named 'aocd.{name}' in tilewalk's stand-in for aocd"
    return ModuleNotFoundError(text, name=f"aocd.{name}")


class _NoExamples(list):  # type: ignore[type-arg]
    def __getitem__(self, _: object) -> object:  # type: ignore[override]
        raise _lacking("examples")


class AocdError(Exception):
    pass


class Puzzle:
    answered_a = answered_b = False
    examples, title = _NoExamples(), ""

    def __init__(self, year: int = 2023, day: int = 0, user: object = None) -> None:
        self.year, self.day = year, day

    @property
    def input_data(self) -> str:
        return get_data()

    def answered(self, part: object) -> bool:
        return False

    def __setattr__(self, name: str, value: object) -> None:
        if name == "answers" and isinstance(value, (tuple, list)):
            self.answer_a, self.answer_b = value
        elif name in ("answer_a", "answer_b"):
            submit(value, name[-1])
        vars(self)[name] = value

    def __getattr__(self, name: str) -> object:
        raise AttributeError(name) if name.startswith(("_", "answer")) else _lacking(name)


def get_puzzle(*_: object, **__: object) -> Puzzle:
    return Puzzle()


def __getattr__(name: str) -> object:
    if name in ("data", "lines"):
        return get_data() if name == "data" else get_data().split("\n")
    if name in ("puzzle", "extra"):
        return Puzzle() if name == "puzzle" else {}
    raise _lacking(name) if name in _LACKING else AttributeError(name)


# One module serves for the package and for those of its modules that solvers import from.
exceptions = get = models = post = sys.modules[__name__]
sys.modules.update({f"{__name__}.{name}": get for name in ("exceptions", "get", "models", "post")})
