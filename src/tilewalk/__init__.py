"""Exact answers for pipe loops, endlessly tiled gardens, tilings and crystal nets.

The names in `__all__` are the public API; every submodule is private. Each name is imported on
first use, because start-up is most of a puzzle-size run.
"""

TYPE_CHECKING = False  # Importing `typing` would cost more than solving a puzzle.
if TYPE_CHECKING:
    from tilewalk.core.assumptions import Check
    from tilewalk.core.errors import LimitError, MapError, MethodError, TilewalkError
    from tilewalk.debug.check.experiments.twin import Twin
    from tilewalk.debug.check.function import assert_solver, check_solver
    from tilewalk.debug.check.reports.details import Condition
    from tilewalk.debug.check.reports.report import Report
    from tilewalk.debug.explain.explanation import Explanation, explain
    from tilewalk.debug.findings import Mistake
    from tilewalk.debug.garden.families import generate_garden
    from tilewalk.debug.pipes.families import generate_maze
    from tilewalk.nets.census import census
    from tilewalk.nets.claims import EntryReport, judge_claim, judge_entry
    from tilewalk.nets.coordination import Coordination, coordination
    from tilewalk.nets.identifying import identify
    from tilewalk.nets.identity import Identity
    from tilewalk.nets.net import Net
    from tilewalk.nets.results import NetResult, SiteResult
    from tilewalk.nets.sameness import same_net
    from tilewalk.output.picture import Picture
    from tilewalk.pictures import picture
    from tilewalk.puzzles.garden.law import GrowthLaw, Series, growth_law
    from tilewalk.puzzles.garden.positions import positions
    from tilewalk.puzzles.garden.reach import reach
    from tilewalk.puzzles.garden.walks import Reach
    from tilewalk.puzzles.maps.grids import Garden, Maze
    from tilewalk.puzzles.pipes.loop import Loop, find_loop
    from tilewalk.puzzles.polygon.polygon import Polygon
    from tilewalk.series.asymptotics import Ray
    from tilewalk.series.conjectures.verdict import Verdict
    from tilewalk.series.formula import Formula

__version__ = "0.3.0"

__all__ = [
    "Check", "Condition", "Coordination", "EntryReport", "Explanation", "Formula", "Garden",
    "GrowthLaw", "Identity", "LimitError", "Loop", "MapError", "Maze", "MethodError", "Mistake",
    "Net", "NetResult", "Picture", "Polygon", "Ray", "Reach", "Report", "Series", "SiteResult",
    "TilewalkError", "Twin", "Verdict", "assert_solver", "census", "check_solver", "coordination",
    "explain", "find_loop", "generate_garden", "generate_maze", "growth_law", "identify",
    "judge_claim", "judge_entry", "picture", "positions", "reach", "same_net",
]  # fmt: skip

_HOMES = {
    "debug.check.reports.details": ("Condition",),
    "debug.check.experiments.twin": ("Twin",),
    "debug.check.function": ("assert_solver", "check_solver"),
    "debug.check.reports.report": ("Report",),
    "debug.explain.explanation": ("Explanation", "explain"),
    "core.assumptions": ("Check",),
    "debug.findings": ("Mistake",),
    "pictures": ("picture",),
    "output.picture": ("Picture",),
    "debug.garden.families": ("generate_garden",),
    "debug.pipes.families": ("generate_maze",),
    "core.errors": ("LimitError", "MapError", "MethodError", "TilewalkError"),
    "puzzles.garden.law": ("GrowthLaw", "Series", "growth_law"),
    "puzzles.garden.positions": ("positions",),
    "puzzles.garden.reach": ("reach",),
    "puzzles.garden.walks": ("Reach",),
    "series.formula": ("Formula",),
    "series.asymptotics": ("Ray",),
    "nets.net": ("Net",),
    "nets.coordination": ("Coordination", "coordination"),
    "nets.claims": ("EntryReport", "judge_claim", "judge_entry"),
    "series.conjectures.verdict": ("Verdict",),
    "nets.census": ("census",),
    "nets.results": ("NetResult", "SiteResult"),
    "nets.identity": ("Identity",),
    "nets.identifying": ("identify",),
    "nets.sameness": ("same_net",),
    "puzzles.maps.grids": ("Garden", "Maze"),
    "puzzles.pipes.loop": ("Loop", "find_loop"),
    "puzzles.polygon.polygon": ("Polygon",),
}


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if not TYPE_CHECKING:  # Hidden from type checkers, so that they still catch a misspelt name.

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(__import__(f"tilewalk.{home}", fromlist=[name]), name)
                return globals()[name]
        raise AttributeError(f"module 'tilewalk' has no attribute {name!r}")
