"""What a family of maps is, and how one of its maps is asked for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from operator import index
from typing import Generic, TypeVar

from tilewalk.core.errors import MapError
from tilewalk.core.limits import check_tiles
from tilewalk.debug.dice import Dice

M = TypeVar("M", covariant=True)
T = TypeVar("T")
Size = tuple[int, int]

SHAPES: dict[str, Callable[[int, int], bool]] = {
    "any shape": lambda rows, cols: True,
    "an odd square": lambda rows, cols: rows == cols and rows % 2 == 1,
    "an even square": lambda rows, cols: rows == cols and rows % 2 == 0,
    "not square": lambda rows, cols: rows != cols,
}


def _check_tiles(size: Size) -> None:
    check_tiles(size[0] * size[1])


@dataclass(frozen=True)
class Family(Generic[M]):
    summary: str
    make: Callable[[Dice, int, int], M | None]  # None asks for another try.
    smallest: Size
    default: Size
    shape: str = "any shape"
    puzzle_like: bool = False  # Whether its maps keep the puzzle's promises.
    check: Callable[[Size], None] = _check_tiles  # Raises LimitError for a size that is too large.

    def fits(self, size: Size) -> bool:
        large = min(size) >= min(self.smallest) and max(size) >= max(self.smallest)
        return large and SHAPES[self.shape](*size)

    def sizes(self) -> str:
        return f"{self.shape}, from {self.smallest[0]}x{self.smallest[1]}"


@dataclass(frozen=True)
class Recipe:
    """The arguments with which a user can generate a map for themselves."""

    kind: str
    family: str
    size: Size
    seed: int


def choose(families: Mapping[str, T], name: str) -> T:
    if name not in families:
        raise MapError(f"there is no family {name!r}; choose from {', '.join(families)}")
    return families[name]


def size_of(size: Size | int) -> Size:
    rows, cols = map(index, size if isinstance(size, tuple | list) else (size, size))
    return rows, cols


def generate(families: Mapping[str, Family[M]], name: str, size: Size | int | None, seed: int) -> M:
    family = choose(families, name)
    rows, cols = family.default if size is None else size_of(size)
    if not family.fits((rows, cols)):
        raise MapError(f"no {name} map is {rows}x{cols}; its size is {family.sizes()}")
    family.check((rows, cols))
    dice = Dice(f"{name} {rows}x{cols} {index(seed)}")
    while (made := family.make(dice, rows, cols)) is None:
        pass
    return made
