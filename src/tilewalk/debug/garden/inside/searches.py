"""Check what a solver's own searches return against the entry and the steps they were given."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from tilewalk.debug.findings import Lead
from tilewalk.debug.garden.inside.counts import Count, Counts, Values, is_near, sample, whole
from tilewalk.debug.garden.inside.wording import not_the_count, shown
from tilewalk.debug.trace import Node, Place, Trace
from tilewalk.output.text import counted

_MOST_CALLS, _MOST_LEADS = 60, 2
_NEAR, _TELLING = 0.1, 50


def judged(traces: Sequence[Trace], counts: Counts) -> list[Lead]:
    """A result that some right method needs is never blamed, whatever its arguments say."""
    calls = [
        {(n.file, n.line, n.text, str(n.arguments)): n for n in trace.nodes.values() if n.arguments}
        for trace in traces
    ]
    right, doubts = list[Node](), list[tuple[Node, Values, list[Count]]]()
    for key in [key for key in calls[0] if all(key in each for each in calls)][-_MOST_CALLS:]:
        call, values = calls[0][key], tuple(each[key].value for each in calls)
        asked = counts.asked(call)
        if len({*values}) < 2 or not asked or (values[0] or 0) < _TELLING:
            continue
        if any(values == counts.of(replace(c, form=f)) for c in asked for f in ("ends", "within")):
            # Part 1 says little, and a whole copy may be a walk that should have left the map.
            unsure = sample(counts.half - 1), whole(0), whole(1)
            right += [] if any(values == counts.of(each) for each in unsure) else [call]
        elif values not in counts.needed:
            doubts.append((call, values, asked))
    trusted = {_function(call) for call in right}
    leads = [_wrong(*doubt, _function(doubt[0]) in trusted, counts) for doubt in doubts]
    if found := [*filter(None, leads)][:_MOST_LEADS]:
        return found
    if not right or any(_function(call) in trusted for call, _, _ in doubts):
        return []
    place = Place(right[0].file, right[0].line, _function(right[0]))
    text = f"{place} gives the right count for its arguments in {counted(len(right), 'call')}."
    return [Lead("right-searches", text, is_cause=False)]


def _function(call: Node) -> str:
    return call.text.partition("(")[0]


def _wrong(
    call: Node, values: Values, asked: list[Count], is_trusted: bool, counts: Counts
) -> Lead | None:
    """`is_trusted` says that the function is right in another call, so it is such a search."""
    place = Place(call.file, call.line, call.text)
    needed = [count for count in asked if counts.of(count) in counts.needed]
    if actual := counts.named(values):
        for meant, count in product(needed, actual):
            is_alike = (count.entries, count.tiled) == (meant.entries, meant.tiled)
            if is_alike and count.form == "ends" and abs(count.steps - meant.steps) < 3:
                text = f"{place} is given {meant.steps} steps, but gives {count}."
                figures = f"It gives {shown(values[0])}, and should give {counts.of(meant)[0]}."
                return Lead("wrong-count", text, (figures,), place)
        return None
    forms = [replace(count, form=form) for count in asked for form in ("ends", "within")]
    meant = min(forms, key=lambda count: abs(counts.of(count)[0] - (values[0] or 0)))
    if meant not in needed or not is_near(values, counts.of(meant), _NEAR):
        return None
    is_a_sample = meant.tiled and meant.steps > counts.side  # Nothing else is of about that size.
    if is_trusted or is_a_sample or counts.meant(values) or counts.causes(meant, values):
        return not_the_count(f"{place} does not give {meant}.", place, values, meant, counts)
    return None
