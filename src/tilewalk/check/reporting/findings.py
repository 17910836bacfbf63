"""Say when a solver goes wrong, as the experiments showed it."""

from collections import Counter

from tilewalk.check.experiments.errors import regularity
from tilewalk.check.experiments.evidence import Symptom, symptoms_of
from tilewalk.check.experiments.inquiry import Inquiry
from tilewalk.check.experiments.theories import Finding
from tilewalk.check.judge import Trial
from tilewalk.report.blocks import Advice, Block
from tilewalk.report.text import listed

_FEWEST = 8  # With fewer maps than this, counts are not worth giving.
_WAYS = {
    "wrong-answer": ("goes wrong", "a wrong answer"),
    "crash": ("crashes", "a crash"),
    "timeout": ("hangs", "a hang"),
    "unreadable": ("prints no clear answer", "no clear answer"),
}


def findings(inquiry: Inquiry, failure: Trial, but: bool) -> list[Block]:
    """With `but`, they follow a sentence that says the solver was right."""
    finding = inquiry.finding
    symptom = finding.symptom if finding else symptoms_of(failure)[0]
    failing, right = inquiry.evidence.sorted_by(symptom)
    if len(failing) + len(right) < _FEWEST:
        return _hurried(inquiry)
    ways = Counter(map(symptom.way_of, failing))
    when = _when(finding, failing, right) if finding else _how_often(len(failing), len(right))
    lead = f"{_fails(symptom, ways)} {when}"
    details = _undone(finding) if finding else []
    if len(ways) > 1:
        counts = [f"{_WAYS[way][1]} on {count}" for way, count in ways.most_common()]
        details.append(f"The failure was {listed(counts)}.")
    if "timeout" in ways and (seconds := inquiry.evidence.hang_seconds):
        details.append(f"A run counted as a hang after {seconds:.2g} s.")
    if len(ways) == 1 and symptom.part and (rule := regularity(failing, symptom.part)):
        details.insert(0, rule)
    opening = f"But {lead}" if but else lead[0].upper() + lead[1:]
    return [opening, *filter(None, [" ".join(details)]), *_hurried(inquiry)]


def _fails(symptom: Symptom, ways: Counter[str]) -> str:
    if symptom.part and "wrong-answer" in ways:
        return f"part {symptom.part} goes wrong"
    return f"your solver {_WAYS[min(ways)][0] if len(ways) == 1 else 'fails'}"


def _how_often(failed: int, right: int) -> str:
    if not right:
        return f"on every map that we tried ({failed} of {failed})."
    return (
        f"on {failed} of the {failed + right} maps that we tried. We found no feature of those "
        "maps that decides it."
    )


def _when(finding: Finding, failing: list[Trial], right: list[Trial]) -> str:
    failed, spared = (sum(finding.theory.holds(t.problem) for t in ts) for ts in (failing, right))
    missed, others = len(failing) - failed, len(failing) + len(right) - failed - spared
    if finding.theory.needs_both:
        both = ", and also ".join(condition.text for condition in finding.conditions)
        when = f"when {both} ({failed} of {failed + spared} maps)"
    else:
        when = ", or ".join(
            f"when {c.text} ({c.failed} of {c.maps} maps)" for c in finding.conditions
        )
    only = "only " if spared and not missed else ""
    return f"{only}{when}, and {'seldom' if missed else 'never'} otherwise ({missed} of {others})."


def _undone(finding: Finding) -> list[str]:
    return [
        f"{hypothesis.factor.undoing} mended {c.mended} of {c.undone} failing maps."
        for hypothesis, c in zip(finding.theory.hypotheses, finding.conditions, strict=True)
    ]


def _hurried(inquiry: Inquiry) -> list[Block]:
    if not inquiry.evidence.hurried:
        return []
    lead = "The experiments ran out of time."
    return [
        Advice(
            command=f"{lead} Try --experiment-seconds 600.",
            library=f"{lead} Try experiment_seconds=600.",
            page=lead,
        )
    ]


def on_own_map(inquiry: Inquiry, own: Trial, is_chased: bool) -> list[Block]:
    """Whether the finding bears on the user's own input. It `is_chased` if it is what we shrank."""
    if not (finding := inquiry.finding):
        return []
    theory = finding.theory
    met = [hypothesis.holds(own.problem) for hypothesis in theory.hypotheses]
    if not theory.holds(own.problem):
        lacks = "does not meet that condition"
        lacks = "meets neither condition" if met == [False, False] else lacks
        rest = "" if own.verdict == "pass" else ", so its own failure has another cause"
        return [f"Your input {lacks}{rest}."]
    which = "that condition"
    if len(met) > 1:
        which = (
            "both conditions" if all(met) else f"the {'first' if met[0] else 'second'} condition"
        )
    if is_chased and inquiry.first_mended is not None:
        if inquiry.first_mended:
            return [f"Your input meets {which}, and undoing that mends it too."]
        return [f"Your input meets {which}, but undoing that is not enough to mend it."]
    return [f"Your input meets {which}."] if own.verdict != "pass" else []
