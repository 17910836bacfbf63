"""Write down gemmi's space groups and elements, for `playground/crystals.py`."""

import re
from collections.abc import Iterator
from dataclasses import astuple
from itertools import product

import gemmi
from playground.crystals import spelling

from tilewalk.crystals.geometry.source import Source


def tables() -> dict[str, object]:
    """Each entry is gemmi's own answer. A spelling that it does not know is left out."""
    source, groups = Source(), [*gemmi.spacegroup_table()]
    numbers = {group.xhm(): number for number, group in enumerate(groups)}
    symbols = {}
    for symbol in {spelling(each) for group in groups for each in _spellings(group)}:
        found = [gemmi.find_spacegroup_by_name(symbol, 90, gamma) for gamma in (120, 90)]
        if all(found):
            symbols[symbol] = [numbers[group.xhm()] for group in found]
    settings = (source.setting(group.xhm(), False) for group in groups)
    elements = (gemmi.Element(number).name for number in range(1, 119))
    return {
        "settings": [astuple(setting) for setting in settings if setting],
        "tabled": len([*gemmi.spacegroup_table_itb()]),
        "symbols": dict(sorted(symbols.items())),
        "halls": {group.hall.lower(): numbers[group.xhm()] for group in groups},
        "elements": {name: source.element(name) for name in elements},
    }


def _spellings(group: gemmi.SpaceGroup) -> Iterator[str]:
    """Full, short and old symbols, and those with a double glide, with each kind of ending."""
    parts = group.hm.split()
    glides = (" ".join([*parts[:k], "e", *parts[k + 1 :]]) for k in range(1, len(parts)))
    names = {group.hm, group.short_name(), re.sub(" 1", "", group.hm), *glides}
    names |= {name.replace("-3", "3") for name in names} | {"H" + group.hm[1:]}
    for name, ending in product(names, ("", ":1", ":2", ":h", ":r", "h", "r", "s", "z")):
        yield name + ending
