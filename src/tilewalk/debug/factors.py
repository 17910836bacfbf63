"""The features of a map that an experiment can change, one at a time."""

from collections.abc import Mapping
from dataclasses import dataclass

Tags = frozenset[str]
YES: Tags = frozenset({"yes"})
NO: Tags = frozenset()


@dataclass(frozen=True, eq=False)
class Factor:
    """One thing about a map that may decide whether a solver gets it right.

    A map has some of a factor's *tags*, such as the edges that its loop touches. A *condition* is a
    set of tags, and holds on a map that has any of them. `conditions` gives each a clause that can
    follow "when". `undoing` names the change that takes a condition away, and can start a sentence.
    `advice` says what to look for in the code, and can follow "so". If part 1 goes wrong,
    `advice_for_part_1` takes its place, where there is one.

    A factor `is_sweeping` if undoing it takes away most other features too. That shows nothing on a
    map that has many features, so such a factor is blamed only on plain maps.
    """

    id: str
    undoing: str
    conditions: Mapping[Tags, str]
    advice: str
    is_sweeping: bool = False
    advice_for_part_1: str = ""


def yes_if(holds: object) -> Tags:
    """The tags of a factor that a map either has or lacks."""
    return YES if holds else NO


NOT_SQUARE = Factor(
    "not-square",
    "Making the map square",
    {
        frozenset({"wide"}): "the map is wider than it is tall",
        frozenset({"tall"}): "the map is taller than it is wide",
        frozenset({"wide", "tall"}): "the map is not square",
    },
    "look for a height that is used as a width, or a row that is used as a column",
)


def shape_tags(rows: int, cols: int) -> Tags:
    return NO if rows == cols else frozenset({"wide" if cols > rows else "tall"})
