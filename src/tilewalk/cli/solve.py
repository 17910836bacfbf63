"""Tell each map's kind, and answer the puzzle's two questions."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from tilewalk.cli import garden, inputs, pipes
from tilewalk.core.errors import refuse_options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilewalk.puzzles.polygon.polygon import Polygon
    from tilewalk.puzzles.reading import Input


def _polygon(args: Namespace, source: inputs.Source, polygon: "Polygon") -> None:
    """It is imported on use, so that the other puzzles do not wait for it."""
    from tilewalk.cli.polygon import answer

    answer(args, source, polygon)


_COMMANDS: dict[str, tuple[Callable[..., None], tuple[str, ...]]] = {
    "pipes": (pipes.answer, ("start_pipe",)),
    "garden": (garden.answer, ("steps", "tiled", "start")),
    "corners": (_polygon, ()),
    "moves": (_polygon, ()),
}


def configure(parser: ArgumentParser) -> None:
    garden.configure(parser)
    inputs.add_maze_flags(parser)


def run(args: Namespace) -> int:
    return inputs.for_each_map(args, None, _answer, garden.first_steps(args))


def _answer(args: Namespace, source: inputs.Source, grid: "Input") -> None:
    answer, own = _COMMANDS[grid.kind]
    every = (name for _, options in _COMMANDS.values() for name in options)
    refuse_options(grid.noun, {name: getattr(args, name) for name in every if name not in own})
    answer(args, source, grid)
