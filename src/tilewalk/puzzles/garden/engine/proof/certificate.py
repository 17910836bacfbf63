"""Write a proven claim in the form that `verify.py` checks. That file defines the format."""

from array import array
from collections.abc import Mapping, Sequence

from tilewalk.core.progress import Meter
from tilewalk.puzzles.garden.engine.patches.protocol import Patch
from tilewalk.puzzles.garden.engine.proof.claim import Claim
from tilewalk.puzzles.garden.engine.proof.cones import ORIGIN, PlaneCones

_BYTES_A_PATCH = 250


def certificate(
    question: Mapping[str, object],
    cut: list[int],
    gates: Sequence[int],
    patch: Patch,
    claim: Claim,
    meter: Meter,
) -> dict[str, object]:
    """`cut` numbers the edges that are links, and `gates` the gates, as the question does."""
    parts = PlaneCones(claim.rays).core()
    patches = ((r, c) for x in parts for r in range(*x.rows()) for c in range(*x.columns(r)))
    numbers: dict[tuple[int, bool], int] = {}
    core: list[list[int]] = []
    patterns: list[list[list[int]]] = []
    for at in patches:
        if state := claim.core.state(*at):
            if (key := (state.pattern, at == ORIGIN)) not in numbers:
                numbers[key] = len(patterns)
                values = array("i", claim.patterns[state.pattern].values)
                entries = patch.flood(values, at == ORIGIN)[1]
                patterns.append([[gates[g], values[g]] for g, entry in enumerate(entries) if entry])
            core.append([*at, numbers[key], state.base])
            meter.hold("the certificate", _BYTES_A_PATCH * len(core))
    return {
        "format": "tilewalk certificate",
        "version": 1,
        "question": question,
        "cut": cut,
        "rays": [[*ray.copies, ray.steps, ray.threshold] for ray in claim.rays],
        "patterns": patterns,
        "core": core,
    }
