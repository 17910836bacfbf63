"""Whether a solver does the same thing each time that it is given the same map."""

import re
from dataclasses import dataclass, replace

from tilewalk.core.progress import Meter
from tilewalk.debug.check.detect.study import Study
from tilewalk.debug.check.judge import Judge, Trial
from tilewalk.debug.check.runs import Asking

_REPEATS = 4
_REPEAT_SECONDS = 2.0  # Once this is spent, one repeat is enough.
_SEEDS, _REPEATS_WITH_A_SEED = 12, 6
_PYTHON = re.compile(r"(?m)^\s*(def|for|if|while|with) .*:\s*$")


@dataclass(frozen=True)
class HashOrder:
    """Two runs on one map that always differ, with PYTHONHASHSEED set to each of `seeds`.

    `judge` runs the solver with the first seed, which is the one that gives `failure`.
    """

    failure: Trial
    other: Trial
    seeds: tuple[int, int]
    judge: Judge


def disagreement(failure: Trial, judge: Judge, meter: Meter) -> Asking[Trial | None]:
    """Run the failing map again, and give the first trial that comes out differently."""
    spent = 0.0
    for done in range(_REPEATS):
        meter.report("repeating the failure", done, _REPEATS)
        if not (trial := (yield from judge.trial(failure.problem))).agrees_with(failure):
            return trial
        if (spent := spent + trial.run.seconds) > _REPEAT_SECONDS or trial.verdict == "timeout":
            break
    return None


def hash_order(failure: Trial, study: Study, meter: Meter) -> Asking[HashOrder | None]:
    """Python orders a set of strings differently in each process, unless its hash seed is fixed.

    That is the cause only if two seeds give different results, and each gives its own every time.
    """
    if not study.control or not _PYTHON.search(study.source) or failure.verdict == "timeout":
        return None
    found: list[tuple[int, Judge, Trial]] = []
    for seed in range(_SEEDS):
        meter.report("fixing the order of sets", seed, _SEEDS)
        feed = study.judge.feed.setting("PYTHONHASHSEED", str(seed))
        trial = yield from (judge := replace(study.judge, feed=feed)).trial(failure.problem)
        if not found or not trial.agrees_with(found[0][2]):
            found.append((seed, judge, trial))
        if len(found) == 2:
            break
    else:
        return None
    for _, judge, trial in found * _REPEATS_WITH_A_SEED:
        if not (yield from judge.trial(failure.problem)).agrees_with(trial):
            return None
    (bad, judge, failing), (good, _, other) = sorted(found, key=lambda f: f[2].verdict == "pass")
    return HashOrder(failing, other, (bad, good), judge)
