"""The inputs that were found in a text, and the choice of one of them."""

from __future__ import annotations

from operator import index

from tilewalk.core.errors import MapError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Found:
    """`read` gives the input, or raises its MapError. `lines` says where it is, in words."""

    def __init__(self, read: Callable[[], Any], lines: str = "") -> None:
        self.read, self.lines = read, lines


def picked(found: list[Found], pick: int | None) -> list[Found]:
    if pick is not None and not 1 <= index(pick) <= len(found):
        raise MapError(f"there is no map {pick}: {_listed(found)}")
    return found if pick is None else [found[index(pick) - 1]]


def only(found: list[Found]) -> Found:
    if len(found) > 1:
        raise MapError(
            _listed(found),
            keyword="; choose one, from 1, with pick=",
            flag="; choose one, from 1, with --pick K",
        )
    return found[0]


def _listed(found: list[Found]) -> str:
    if len(found) == 1:
        return "the input holds one map"
    where = ", ".join(each.lines for each in found[:8]) + (" and more" if len(found) > 8 else "")
    return f"the input holds {len(found)} maps, on {where}"
