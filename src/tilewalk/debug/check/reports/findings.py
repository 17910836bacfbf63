"""The short list that leads a report: what works, and each fault with what to look for."""

import re
from collections import Counter

from tilewalk.debug.check.answers.output import numbers, size_of
from tilewalk.debug.check.blame import is_refuted
from tilewalk.debug.check.campaign import Outcome
from tilewalk.debug.check.experiments.baseline import Habit
from tilewalk.debug.check.experiments.faults import Fault
from tilewalk.debug.check.experiments.inquiry import Inquiry
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.check.reports.phrases import error_line, more_seconds, what_it_did
from tilewalk.debug.diagnosis import Suspect, suspects
from tilewalk.output.blocks import Block, Item
from tilewalk.output.text import listed

_FEWEST = 8  # With fewer maps than this, it means little that a part was always right.
_VERBS = {"crash": "crashes", "timeout": "hangs", "unreadable": "prints no clear answer"}
_FITS = re.compile(r"(?i)polyfit|lagrange|quadratic|interpol|extrapol|linalg|\b327\b")
_PLACEHOLDER = 100  # A constant answer that is larger was once worked out.
_FEW = 20  # Tiles.
_STRAY = "look for a stray {0} in its formula, or for {1} that it counts twice or not at all"


def findings(outcome: Outcome) -> list[Block]:
    inquiry = outcome.inquiry
    blocks: list[Block] = [*map(Item, _what_works(outcome))]
    if order := outcome.hash_order:
        blocks.append(
            Item(
                "Its result depends on the order of a set, so look for code that takes the first "
                "item of a set that holds strings, or pops one.",
                f"On one map, it always {what_it_did(order.failure)} with PYTHONHASHSEED="
                f"{order.seeds[0]}, and always {what_it_did(order.other)} with PYTHONHASHSEED="
                f"{order.seeds[1]}. We went on with the first.",
            )
        )
    for fault, sentence in zip(inquiry.faults, sentences(outcome), strict=True):
        run = fault.example.failure.run
        error = (
            [f"The error is `{line}`."]
            if not run.finished and (line := error_line(run.stderr))
            else []
        )
        blocks.append(Item(sentence, *error))
    blocks += [*_on_own_map(outcome), *_pointed_at(outcome)]
    return [*blocks, *_from_one_number(outcome), *_hurried(inquiry)]


def sentences(outcome: Outcome) -> list[str]:
    """One for each fault, with its number if there are several."""
    leads = [_sentence(fault, outcome) for fault in outcome.inquiry.faults]
    if len(leads) > 1:
        return [f"Fault {number}: {lead}" for number, lead in enumerate(leads, 1)]
    return [lead[0].upper() + lead[1:] for lead in leads]


def label(fault: Fault, inquiry: Inquiry) -> str:
    return f"fault {inquiry.faults.index(fault) + 1}"


def _what_works(outcome: Outcome) -> list[str]:
    parts, inquiry = outcome.study.judge.parts, outcome.inquiry
    every = [trial for trial in inquiry.evidence.trials if trial.run.finished]
    right = [p for p in parts if all(t.got.get(p) == t.problem.answers[p] for t in every)]
    trials = [trial for trial in inquiry.counted if trial.run.finished]
    if not right or len(trials) < _FEWEST:
        return []
    which = "we tried" if len(trials) == len(inquiry.counted) else "it finished"
    subject = f"Part {right[0]} is" if len(right) == 1 else "Both parts are"
    return [f"{subject} right on all {len(trials)} maps that {which}."]


def ways(fault: Fault) -> Counter[str]:
    """How many of its failures had each verdict, as far as its part goes."""

    def way(trial: Trial) -> str:
        if not trial.run.finished:
            return trial.verdict
        return "wrong-answer" if fault.part in trial.got else "unreadable"

    return Counter(map(way, fault.failures))


def when(fault: Fault) -> str:
    """A clause that can follow "when"."""
    if not fault.theories:
        return "the map is as plain as can be"
    return ", or when ".join(theory.text for theory in fault.theories)


def _sentence(fault: Fault, outcome: Outcome) -> str:
    inquiry, habit = outcome.inquiry, fault.habit
    if {*(seen := ways(fault))} == {"wrong-answer"}:
        does = f"part {fault.part} goes wrong"
    else:
        verbs = [
            _VERBS.get(way) or f"gets part {fault.part} wrong" for way, _ in seen.most_common()
        ]
        does = f"your solver {listed(verbs, 'or')}"
    if habit and habit.offset:
        size = f"too {'high' if habit.offset > 0 else 'low'}"
        is_told = outcome.study.plan.spoilers
        size = f"exactly {abs(habit.offset)} {size}" if is_told else f"{size} by a fixed amount"
        lead = f"part {habit.part} is {size}, even on the plainest maps"
    elif habit and _is_constant(fault, habit, outcome):
        lead = f"part {habit.part} gives {min(_answers(fault, habit))}, whatever the map"
    elif habit:
        lead = f"{does} even on the plainest maps"
    elif fault.theories:
        lead = f"{'it seems that ' * (not fault.is_sure)}{does} when {when(fault)}"
    elif fault.reading:
        lead = f"{does} once there is a rock"
    else:
        others = "other " * (len(inquiry.faults) > 1)
        lead = (
            f"{does} on {fault.counts.failed} of the {fault.counts.maps} {others}maps that we tried"
        )
    return lead + _ending(fault, outcome)


def _answers(fault: Fault, habit: Habit) -> set[str]:
    return {str(trial.got.get(habit.part, "no answer")) for trial in fault.failures}


def _is_constant(fault: Fault, habit: Habit, outcome: Outcome) -> bool:
    answered = [trial for trial in outcome.trials if habit.part in trial.got]
    given = {trial.got[habit.part] for trial in answered}
    right = {trial.problem.answers[habit.part] for trial in answered}
    return len(given) == len(_answers(fault, habit)) == 1 < len(right)


def _sole_suspect(outcome: Outcome) -> Suspect | None:
    """The known mistakes that together predict every answer, if no condition says more."""
    found, faults = outcome.blame.suspects, outcome.inquiry.faults
    is_sole = len(found) == len(faults) == 1 and not faults[0].theories
    return found[0] if is_sole and found[0].strong else None


def _ending(fault: Fault, outcome: Outcome) -> str:
    summaries = ", or if ".join(cause.summary for cause in fault.causes)
    if (change := fault.sensitivity) and not fault.causes:
        return f". A map that it gets right goes wrong with {change.text}, so {change.advice}."
    if fault.theories and fault.causes:  # Another method may give the same numbers.
        return (
            f", so {advice(fault, outcome)}. It gives just the numbers that you get if {summaries}."
        )
    if fault.causes:
        fix = f" {fault.causes[0].fix}" if len(fault.causes) == 1 else ""
        return f", with just the numbers that you get if {summaries}.{fix}"
    if (suspect := _sole_suspect(outcome)) and suspect.part == fault.part:
        return f", with just the numbers that you get if {suspect.summary}. {suspect.fix}"
    if fault.reading and not (fault.habit and _is_constant(fault, fault.habit, outcome)):
        return f". {fault.reading.advice}"
    if fault.theories and _is_only_a_symptom(fault, outcome):
        return "."
    if fault.theories or fault.habit:
        return f", so {advice(fault, outcome)}."
    twin = ", so compare the two maps below" if fault.example.twin else ""
    found = "Time ran out before we found a" if outcome.inquiry.evidence.hurried else "We found no"
    return f". {found} feature of those maps that decides it{twin}."


def _is_only_a_symptom(fault: Fault, outcome: Outcome) -> bool:
    """Undoing a sweeping condition changes much else, so what was seen in the run counts more."""
    is_seen = bool(outcome.inside and outcome.inside.has_cause)
    return fault.theories[0].when.factor.is_sweeping and (is_seen or not fault.is_sure)


def advice(fault: Fault, outcome: Outcome) -> str:
    """What to look for in the code, as a clause that can follow "so"."""
    if fault.causes and not fault.theories:
        return f"look at whether {', or whether '.join(cause.summary for cause in fault.causes)}"
    if not (habit := fault.habit):
        shown = (t for t in fault.theories if t.when.holds(fault.example.failure.problem))
        factor = next(shown, fault.theories[0]).when.factor
        is_early = fault.part == 1 and "wrong-answer" in ways(fault)
        return factor.advice_for_part_1 if is_early and factor.advice_for_part_1 else factor.advice
    if habit.offset:
        size = abs(habit.offset)
        if not outcome.study.plan.spoilers:
            return _STRAY.format("number", "a tile")
        if (
            unit := fault.example.failure.problem.mistakes.error_unit(habit.part)
        ) > 1 and not size % unit:
            return f"look for a count that is off by {size // unit} and is multiplied by {unit}"
        if size > _FEW:
            return "look for a whole region or term that it counts twice or not at all"
        return _STRAY.format(size, "a tile such as the start" if size == 1 else "a few tiles")
    if _is_constant(fault, habit, outcome):
        if (size_of(fault.example.failure.got.get(habit.part, 0)) or 0) > _PLACEHOLDER:
            return "look for a number that is typed in, or comes from another input"
        return "look for a result that is never returned, or a count that is never added to"
    if not (run := fault.example.failure.run).finished:
        start = (
            "look for a loop that never ends" if run.ending == "timeout" else "start at its error"
        )
        if outcome.study.finished:
            return f"{start}, and look for something that a map as bare as the one below lacks"
        return start
    if (own := outcome.own) and own.got.get(habit.part) == own.problem.answers[habit.part]:
        return "look for something that is built in from your own input, on which it is right"
    return "follow your method by hand on the map below, and see where it leaves the right count"


def _on_own_map(outcome: Outcome) -> list[Block]:
    """Which of the faults bear on the user's own input."""
    inquiry, own = outcome.inquiry, outcome.own
    conditional = [fault for fault in inquiry.faults if fault.theories]
    if not own or not inquiry.faults:
        return []
    met = [label(fault, inquiry) for fault in conditional if fault.covers(own.problem)]
    is_broken, cleared = inquiry.departs(own), inquiry.cleared
    if not met:
        if not conditional:
            return []
        which = "does not meet that condition"
        if len(conditional) > 1:
            which = "meets none of those conditions"
        elif len(inquiry.faults) > 1:
            which = f"does not meet the condition of {label(conditional[0], inquiry)}"
        if not is_broken or not inquiry.widening:
            return [f"Your input {which}."]
        change, is_mended = inquiry.widening
        if is_mended:
            return [f"Your input {which}, but it too is right with {change}. So start there."]
        return [f"Your input {which}, and it still fails with {change}."]
    which = f"the condition{'s' * (len(met) > 1)} of {listed(met)}"
    which = which if len(inquiry.faults) > 1 else "that condition"
    if not is_broken or not cleared or outcome.first is not outcome.own_again:
        return [f"Your input meets {which}."] if is_broken else []
    undoing = f"undoing {'that' if len(met) == 1 else 'those'}"
    if inquiry.departs(cleared):
        return [f"Your input meets {which}, but {undoing} is not enough to mend it."]
    left = listed([label(fault, inquiry) for fault in inquiry.faults if fault.habit])
    result = f"leaves only {left}" if left else "mends it too"
    return [f"Your input meets {which}, and {undoing} {result}."]


def _pointed_at(outcome: Outcome) -> list[Block]:
    """What in the user's own input their wrong answer stands for."""
    if not (own := outcome.own) or own.verdict != "wrong-answer" or not own.part:
        return []
    spoilers = outcome.study.plan.spoilers
    sentences = own.problem.display.on_answer(own.part, own.got[own.part], spoilers)
    return [" ".join([f"On your input, for part {own.part}:", *sentences])] if sentences else []


def _from_one_number(outcome: Outcome) -> list[Block]:
    """What `explain` makes of the first wrong answer, if that map is large enough to tell."""
    first = outcome.first
    if not first or not first.part or not isinstance(got := first.got.get(first.part), int):
        return []
    problem, part, is_own = first.problem, first.part, first is outcome.own_again
    if outcome.inside and outcome.inside.is_enough:
        return []
    if not is_own and not (outcome.inquiry.faults and outcome.study.plan.puzzles_steps):
        return []
    where = "On your input" if is_own else "On the first map that it got wrong"
    if other := problem.mistakes.other_question(got):
        return [f"{where}, its answer to part {part} is the right answer to {other}."]
    known = {cause for fault in outcome.inquiry.faults for cause in fault.causes}
    known |= {*suspect.causes} if (suspect := _sole_suspect(outcome)) else set()
    trials = outcome.trials
    strong = [
        suspect
        for suspect in suspects(problem, got)
        if suspect.strong and suspect.part == part
        if not is_refuted(suspect, trials)
    ]
    if any(known >= {*suspect.causes} for suspect in strong):
        return []
    if strong:
        summaries = ", or if ".join(suspect.summary for suspect in strong[:2])
        fix = f" {strong[0].fix}" if len(strong) == 1 else ""
        return [f"{where}, part {part} gives just the number that you get if {summaries}.{fix}"]
    is_read = any(f.causes or f.reading and f.reading.is_cause for f in outcome.inquiry.faults)
    if is_read or outcome.hides(problem) or outcome.inside and outcome.inside.has_cause:
        return []
    # A cause for one sample is read from that number alone, so a right answer might refute it.
    is_ever_right = any(t.got.get(part) == t.problem.answers.get(part, "") for t in trials)
    lines, samples = problem.mistakes.deductions(part, got, with_causes=not is_ever_right)
    printed = {number.value for number in numbers(first.run.stdout)}
    if not _FITS.search(outcome.study.source) and not printed & {s.yours for s in samples}:
        lines = [line for line in lines[:1] if "samples" not in line]  # Any error has such digits.
    return [f"{where}, part {part} gives {got}. {' '.join(lines)}"] if lines else []


def _hurried(inquiry: Inquiry) -> list[Block]:
    if not inquiry.evidence.hurried:
        return []
    lead = "The experiments ran out of time, so there may be more to find."
    return [more_seconds(lead, "experiment", 600)]
