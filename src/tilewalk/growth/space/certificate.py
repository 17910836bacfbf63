"""Write a proven claim as a certificate of version 2. `verify.py` defines the format."""

from __future__ import annotations

from tilewalk.growth.space.vectors import dot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Mapping, Sequence

    from tilewalk.core.progress import Meter
    from tilewalk.growth.space.cell import Cell
    from tilewalk.growth.space.fold import Fold
    from tilewalk.growth.space.guess import Claims

_BYTES_A_CELL, _BYTES_A_NUMBER = 250, 24


def certificate(
    question: Mapping[str, object],
    names: Sequence[str],
    cell: Cell,
    claims: Claims,
    fold: Fold,
    numbers: array[int],
    meter: Meter,
) -> dict[str, object]:
    """`names` are the user's, in the order of the cell's tidying."""
    patterns: dict[tuple[int, ...], int] = {}
    core, size, half = list[list[int]](), cell.size, fold.base // 2
    powers = [fold.base**k for k in range(cell.rank)]
    middle = dot([half] * cell.rank, powers)
    for n in range(fold.cells):
        if n % 4096 == 0:
            meter.report("writing the certificate", n, fold.cells)
            held = _BYTES_A_CELL * len(core) + _BYTES_A_NUMBER * size * len(patterns)
            meter.hold("the certificate", held)
        base = min(own := numbers[n * size : (n + 1) * size])
        pattern = patterns.setdefault(tuple([number - base for number in own]), len(patterns))
        place = [(fold.keys[n] + middle) // power % fold.base - half for power in powers]
        core.append([*place, pattern, base])
    fan, tidying = claims.fan, cell.tidying
    each = zip(fan.rays, fan.steps, claims.thresholds, strict=True)
    vertices = zip(names, tidying.images, tidying.offsets, strict=True)
    return {
        "format": "tilewalk certificate",
        "version": 2,
        "question": question,
        "scale": tidying.scale,
        "basis": [[*row] for row in tidying.basis],
        "images": {name: [image, *offset] for name, image, offset in vertices},
        "rays": [[*u, p, threshold] for u, p, threshold in each],
        "cones": [[*cone] for cone in fan.cones],
        "patterns": [[*pattern] for pattern in patterns],
        "core": core,
    }
