"""A poor guess cannot give a wrong count, so it is held to the work that it should need."""

from collections import Counter
from random import Random

import oracles
import pytest

from tilewalk import Net, coordination, generate_garden, growth_law, reach
from tilewalk.core.progress import Meter
from tilewalk.puzzles.garden.engine.guess.distances import GateDistances
from tilewalk.puzzles.garden.engine.guess.field import Field
from tilewalk.puzzles.garden.engine.guess.outcomes import Outcomes
from tilewalk.puzzles.garden.engine.guess.rays import find_rays
from tilewalk.puzzles.garden.engine.guess.thresholds import claims
from tilewalk.puzzles.garden.engine.patches.grid import GardenPatch
from tilewalk.puzzles.garden.engine.proof.check import Rejected, prove
from tilewalk.puzzles.garden.engine.proof.claim import Claim, ClaimedRay
from tilewalk.puzzles.garden.engine.proof.cones import PlaneCones


def guesses(patch, meter):
    rows = GateDistances(patch, meter)
    return claims(rows, find_rays(rows, meter), meter)


def small_patch(seed):
    family = ("scatter", "doors", "late-lane", "maze")[seed % 4]
    return GardenPatch(generate_garden(family=family, size=(8 + seed % 3, 9), seed=seed), Meter())


@pytest.mark.parametrize("seed", range(12))
def test_the_first_claim_is_true_and_has_the_least_thresholds(seed):
    patch = small_patch(seed)
    claim = next(guesses(patch, Meter()))
    assert prove(patch, claim, Meter())
    for n, ray in enumerate(claim.rays):
        rays = [*claim.rays]
        rays[n] = ClaimedRay(ray.copies, ray.steps, ray.threshold - 1)
        with pytest.raises(Rejected):
            prove(patch, Claim(rays, claim.core, claim.patterns), Meter())


@pytest.mark.parametrize("seed", range(8))
def test_outcomes_that_were_swept_lead_to_the_same_claim(seed):
    """Sweeping renumbers the patterns, so nothing that remembers their old numbers may survive."""
    patch = small_patch(seed)
    outcomes, rays = (
        Outcomes(GateDistances(patch, Meter()), Meter()),
        next(guesses(patch, Meter())).rays,
    )
    for most in (1, 2, 3, 10**6):
        lower = [ClaimedRay(ray.copies, ray.steps, min(most, ray.threshold)) for ray in rays]
        atlas = Field(PlaneCones(lower), patch.offsets, outcomes, Meter()).atlas
        patterns = outcomes.patterns(atlas)
    assert prove(patch, Claim(rays, atlas, patterns), Meter())


@pytest.mark.slow
def test_a_garden_whose_fastest_walks_stray_far_from_their_cones():
    garden = generate_garden(family="doors", size=71, seed=7)
    law = growth_law(garden, max_memory=64 << 20)
    assert law(4000) == reach(garden, 4000, tiled=True, method="search").plots


@pytest.mark.parametrize("seed", range(6))
def test_a_net_that_reaches_few_of_its_cells_needs_little_memory(seed):
    random = Random(seed)
    edges = [(1, 1, random.randint(60, 90), random.randint(-9, 9)), (1, 1, 0, 70)][: 1 + seed % 2]
    found = coordination(Net.from_edges(edges), max_memory=1 << 20)
    assert found.terms(9) == oracles.rings(edges, 1, 9)


def test_floods_for_the_rows_report_under_the_stage_that_needs_them(monkeypatch):
    """They are most of the work on a large garden, and a report is the chance to stop it."""

    def reports():
        stages = []
        growth_law(garden, progress=lambda stage, *_: stages.append(stage))
        return Counter(stages)

    garden = generate_garden(family="scatter", size=15)
    few = reports()
    monkeypatch.setattr("tilewalk.puzzles.garden.engine.guess.distances._WORK", 0)
    assert "finding rays" in reports() - few
