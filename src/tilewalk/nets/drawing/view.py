"""Choose the kind of picture that suits a net."""

from collections.abc import Sequence

from tilewalk.core.errors import refuse_options
from tilewalk.nets.drawing.plane import PlaneView
from tilewalk.nets.drawing.shells import Shells
from tilewalk.nets.drawing.space import SpaceView, facing
from tilewalk.output.scene import View


def view_of(shells: Shells, steps: int | None, direction: Sequence[int] | None = None) -> View:
    """A layer of a crystal is drawn as a plane net is."""
    if 2 not in (shells.component.dimension, shells.component.rank):
        return SpaceView(
            shells, steps, None if direction is None else facing(shells.sides, direction)
        )
    refuse_options("net that is drawn flat", {"view": direction})
    return PlaneView(shells, steps)
