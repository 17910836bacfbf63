"""A tiled garden, with other moves, as a net."""

import re
from collections.abc import Iterable
from operator import index

from tilewalk.core.errors import MapError
from tilewalk.crystals.net_data import NetData, check_edges, checked_edge, net_of
from tilewalk.puzzles.maps.grids import Garden, Point

_STEPS = [(1, 0), (0, 1)]
MOVES = {
    "rook": _STEPS,
    "king": [*_STEPS, (1, 1), (1, -1)],
    "knight": [(1, 2), (2, 1), (1, -2), (2, -1)],
    "hex": [*_STEPS, (1, 1)],
}
_OFFSET = r"\(?\s*([+-]?\d{1,9})\s*,\s*([+-]?\d{1,9})\s*\)?"


def garden_net(garden: Garden, moves: str | Iterable[Point]) -> NetData:
    if not isinstance(garden, Garden):
        raise TypeError(f"from_garden takes a Garden, not {type(garden).__name__}")
    offsets, (rows, cols), tiles = _offsets(moves), garden.shape, str(garden).split()
    check_edges((rows * cols - garden.cells.count(b"#")) * len(offsets))
    names = {(r, c): f"{r},{c}" for r in range(rows) for c in range(cols) if tiles[r][c] != "#"}
    edges = []
    for (row, col), name in names.items():
        for down, across in offsets:
            (x, r), (y, c) = divmod(row + down, rows), divmod(col + across, cols)
            if (r, c) in names:
                edges.append(checked_edge((name, names[r, c], x, y), f"the move {down},{across}"))
    slant, drop = (-0.5, -(3**0.5) / 2) if offsets == MOVES["hex"] else (0, -1)  # Of the next row.
    points = {name: (col + row * slant, row * drop) for (row, col), name in names.items()}
    geometry = [(rows * slant, rows * drop), (cols, 0)], points
    name = moves if isinstance(moves, str) else " ".join(f"{r},{c}" for r, c in offsets)
    return net_of(name, edges, garden.notes, geometry, vertex=names[garden.start])


def _offsets(moves: str | Iterable[Point]) -> list[Point]:
    if not isinstance(moves, str):
        offsets = [(index(down), index(across)) for down, across in moves]
    elif moves.lower() in MOVES:
        offsets = MOVES[moves.lower()]
    elif re.sub(_OFFSET, "", moves).strip(" ,;[]"):
        offsets = []
    else:
        offsets = [(int(down), int(across)) for down, across in re.findall(_OFFSET, moves)]
    if not offsets or (0, 0) in offsets:
        raise MapError(
            f'moves are {", ".join(MOVES)}, or offsets other than 0,0, such as "1,2 2,1"'
        )
    return offsets
