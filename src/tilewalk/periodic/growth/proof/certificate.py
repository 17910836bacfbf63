"""Write a proven claim as a certificate of version 2. `verify.py` defines the format."""

from collections.abc import Mapping, Sequence

from tilewalk.core.progress import Meter
from tilewalk.core.vectors import dot
from tilewalk.periodic.cell import CellGraph
from tilewalk.periodic.growth.proof.fan import Core
from tilewalk.periodic.growth.proof.fold import Fold
from tilewalk.periodic.growth.proof.thresholds import Claims

_BYTES_A_CELL, _BYTES_A_NUMBER = 250, 24


def certificate(
    question: Mapping[str, object],
    names: Sequence[str],
    cell: CellGraph,
    claims: Claims,
    fold: Fold,
    core: Core,
    meter: Meter,
) -> dict[str, object]:
    """`names` are the user's, in the order of the cell change's images."""
    meter.hold("the certificate", _BYTES_A_CELL * fold.cells + _BYTES_A_NUMBER * len(core.values))
    rows, size, half = list[list[int]](), cell.size, fold.base // 2
    powers = [fold.base**k for k in range(cell.rank)]
    middle = dot([half] * cell.rank, powers)
    for n in range(fold.cells):
        if n % 4096 == 0:
            meter.report("writing the certificate", n, fold.cells)
        shift = [(fold.keys[n] + middle) // power % fold.base - half for power in powers]
        rows.append([*shift, core.patterns[n], core.bases[n]])
    fan, change = claims.fan, cell.change
    each = zip(fan.rays, fan.steps, claims.thresholds, strict=True)
    vertices = zip(names, change.images, change.offsets, strict=True)
    return {
        "format": "tilewalk certificate",
        "version": 2,
        "question": question,
        "scale": change.scale,
        "basis": [[*row] for row in change.basis],
        "images": {name: [image, *offset] for name, image, offset in vertices},
        "rays": [[*u, p, threshold] for u, p, threshold in each],
        "cones": [[*cone] for cone in fan.cones],
        "patterns": [[*core.values[at : at + size]] for at in range(0, len(core.values), size)],
        "core": rows,
    }
