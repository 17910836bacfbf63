"""The parity rule, which turns shortest distances into the plots where a walk can end.

A walk can waste steps in pairs, there and back. So after exactly N steps it can be on the plots
whose distance is at most N, and odd or even as N is. On a grid it can be on no other. The one
exception is a start with no open neighbour, which has no walk of even one step.
"""

from tilewalk.puzzles.maps.grids import Garden

NO_WALK = -1


def ending_parity(garden: Garden, steps: int, tiled: bool) -> int:
    """The parity of the distances, up to `steps`, at which a walk can end; or else NO_WALK."""
    return NO_WALK if steps and is_walled_in(garden, tiled) else steps % 2


def is_walled_in(garden: Garden, tiled: bool) -> bool:
    (rows, cols), (row, col) = garden.shape, garden.start
    for r, c in ((row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)):
        on_map = tiled or (0 <= r < rows and 0 <= c < cols)
        if on_map and garden.cells[garden.index((r % rows, c % cols))] != ord("#"):
            return False
    return True
