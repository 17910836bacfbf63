"""The settings of a space group that fit a CIF's symbol, number and coordinate system code."""

import re
from collections.abc import Sequence

from tilewalk.crystals.geometry import groups, source
from tilewalk.crystals.geometry.source import Setting

_MONOCLINIC, _LAST_WITH_AXES = range(3, 16), 74
_ASKEW = 0.1  # Degrees from a right angle.


def of_symbol(symbol: str, code: str, angles: Sequence[float]) -> list[Setting]:
    """A short monoclinic symbol leaves its unique axis to the code, or else to the cell.

    >>> [each.symbol for each in of_symbol("P 21/n", "", (90, 90, 100))]
    ['P 1 1 21/n']
    """
    named = groups.space_groups(symbol, angles[0], angles[2])
    is_monoclinic = named and named[0].number in _MONOCLINIC
    if is_monoclinic and len(_squeezed(symbol)) < len(_squeezed(named[0].symbol)):
        every = source.SOURCE.settings(named[0].number)
        alike = [each for each in every if _short(each) == _short(named[0])]
        askew = [axis for axis, x in zip("abc", angles, strict=True) if abs(x - 90) > _ASKEW]
        if code:  # The standard short symbol stands for every setting.
            others = every if named[0] == every[0] else []
            return (_with_code(alike, code) or _with_code(others, code))[:1]
        return (_with_code(alike, askew[0])[:1] if len(askew) == 1 else []) or named
    return _with_code(named, code)


def of_number(number: int, code: str, angles: Sequence[float]) -> list[Setting]:
    """Every setting of a group's type that fits the code. An R's axes must fit the cell too."""
    every = source.SOURCE.settings(number)
    if every and every[0].origin == "h":
        every = groups.space_groups(every[0].symbol.partition(":")[0], angles[0], angles[2])
    return _with_code(every, code)


def _with_code(settings: list[Setting], code: str) -> list[Setting]:
    origin, axes = re.findall(r"(?s)^([12hr]?)(.*)", _squeezed(code))[0]

    def has_axes(each: Setting) -> bool:
        if each.number in _MONOCLINIC:  # The choice of cell may be left out of either.
            return axes.startswith(each.axes) or each.axes.startswith(axes)
        if axes in ("", each.axes or "abc") or each.number > _LAST_WITH_AXES:
            return True
        return len({other.axes for other in source.SOURCE.settings(each.number)}) == 1

    return [x for x in settings if (not origin or x.origin in ("", origin)) and has_axes(x)]


def _squeezed(text: str) -> str:
    return re.sub(r"[\s_]", "", text.lower())


def _short(setting: Setting) -> list[str]:
    return [part for part in setting.symbol.split() if part != "1"]
