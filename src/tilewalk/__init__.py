"""Exact answers for pipe loops, endlessly tiled gardens, tilings and crystal nets.

The names in `__all__` are the public API; every submodule is private. Each name is imported on
first use, because start-up is most of a puzzle-size run.
"""

TYPE_CHECKING = False  # Importing `typing` would cost more than solving a puzzle.
if TYPE_CHECKING:
    from tilewalk.advice.explanation import Explanation, explain
    from tilewalk.advice.pictures import Picture, picture
    from tilewalk.check.experiments.twin import Twin
    from tilewalk.check.function import assert_solver, check_solver
    from tilewalk.check.reporting.details import Condition
    from tilewalk.check.reporting.report import Report
    from tilewalk.core.errors import LimitError, MapError, MethodError, TilewalkError
    from tilewalk.core.findings import Check, Mistake
    from tilewalk.garden.families import generate_garden
    from tilewalk.garden.positions import positions
    from tilewalk.garden.solve.law import GrowthLaw, Series, growth_law
    from tilewalk.garden.solve.reach import reach
    from tilewalk.garden.solve.walks import Reach
    from tilewalk.growth.count.formula import Formula
    from tilewalk.growth.ray import Ray
    from tilewalk.maps.grids import Garden, Maze
    from tilewalk.nets.analysis.sequence import Coordination, coordination
    from tilewalk.nets.census.census import census
    from tilewalk.nets.census.results import NetResult, SiteResult
    from tilewalk.nets.identity.identify import Identity, identify
    from tilewalk.nets.identity.sameness import same_net
    from tilewalk.nets.net import Net
    from tilewalk.pipes.families import generate_maze
    from tilewalk.pipes.loop import Loop, find_loop

__version__ = "0.3.0"

__all__ = [
    "Check",
    "Condition",
    "Coordination",
    "Explanation",
    "Formula",
    "Garden",
    "GrowthLaw",
    "Identity",
    "LimitError",
    "Loop",
    "MapError",
    "Maze",
    "MethodError",
    "Mistake",
    "Net",
    "NetResult",
    "Picture",
    "Ray",
    "Reach",
    "Report",
    "Series",
    "SiteResult",
    "TilewalkError",
    "Twin",
    "assert_solver",
    "census",
    "check_solver",
    "coordination",
    "explain",
    "find_loop",
    "generate_garden",
    "generate_maze",
    "growth_law",
    "identify",
    "picture",
    "positions",
    "reach",
    "same_net",
]

_HOMES = {
    "check.reporting.details": ("Condition",),
    "check.experiments.twin": ("Twin",),
    "check.function": ("assert_solver", "check_solver"),
    "check.reporting.report": ("Report",),
    "advice.explanation": ("Explanation", "explain"),
    "core.findings": ("Check", "Mistake"),
    "advice.pictures": ("Picture", "picture"),
    "garden.families": ("generate_garden",),
    "pipes.families": ("generate_maze",),
    "core.errors": ("LimitError", "MapError", "MethodError", "TilewalkError"),
    "garden.solve.law": ("GrowthLaw", "Series", "growth_law"),
    "garden.positions": ("positions",),
    "garden.solve.reach": ("reach",),
    "garden.solve.walks": ("Reach",),
    "growth.count.formula": ("Formula",),
    "growth.ray": ("Ray",),
    "nets.net": ("Net",),
    "nets.analysis.sequence": ("Coordination", "coordination"),
    "nets.census.census": ("census",),
    "nets.census.results": ("NetResult", "SiteResult"),
    "nets.identity.identify": ("Identity", "identify"),
    "nets.identity.sameness": ("same_net",),
    "maps.grids": ("Garden", "Maze"),
    "pipes.loop": ("Loop", "find_loop"),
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
