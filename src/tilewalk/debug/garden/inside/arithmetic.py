"""Follow a day 21 answer back through the solver's arithmetic, to the counts that it is made of."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from tilewalk.debug.findings import Lead
from tilewalk.debug.formula import Formula, Quantity
from tilewalk.debug.garden.inside import fits, searches, sums
from tilewalk.debug.garden.inside.counts import Counts, is_near
from tilewalk.debug.garden.inside.wording import subject
from tilewalk.debug.garden.solved import GardenCase
from tilewalk.debug.trace import Place, Trace

_NEAR = 0.2
_LARGEST_COUNT = 10**7  # A number beyond this has been multiplied by a number of copies.
_LEAST_COUNT = 500  # A smaller number that is typed in may be anything.


def leads_from(
    cases: Sequence[GardenCase],
    traces: Sequence[Trace],
    answers: Sequence[int | None],
    texts: Mapping[str, str],
    is_own: bool,
) -> list[Lead]:
    """The three sequences go together. `is_own` says that the first garden is the user's input."""
    counts = Counts(cases)
    roots = [None if a is None else t.node_of(a) for t, a in zip(traces, answers, strict=True)]
    leads: list[Lead] = []
    if None not in roots:
        formula = Formula(traces, [root or 0 for root in roots])
        got = [answer or 0 for answer in answers]
        usual = _usual(counts)
        places = {each: _typed_at(each, texts, usual, counts) for each in formula.quantities}
        if typed := {each: place for each, place in places.items() if place}:
            return _of_typed_in(typed, formula, traces[0], got[0], cases[0], is_own)
        variable = formula.depending_on(lambda each: len({*each.values}) > 1)
        leads = _of_formula(formula, variable, got, counts)
    if any(lead.is_cause or lead.is_enough for lead in leads):
        return leads
    return [*searches.judged(traces, counts), *leads]


def _of_formula(
    formula: Formula, variable: set[Quantity], answers: Sequence[int], counts: Counts
) -> list[Lead]:
    """A sum is split for as long as that shows more counts, unless a right method needs the sum."""

    def is_known(each: Quantity) -> bool:
        return each in variable and bool(counts.named(each.values) or counts.meant(each.values))

    known = formula.depending_on(is_known)

    def is_term(each: Quantity) -> bool:
        is_small = each.values[0] is not None and abs(each.values[0]) < _LARGEST_COUNT
        is_passed_on = all(node.kind in ("same", "count", "size") for node in each.aliases())
        is_whole = is_small and known.isdisjoint(each.inputs) and _is_a_count(each, counts)
        return counts.needed.get(each.values) in counts.usual or is_whole or is_passed_on

    terms = formula.terms(variable, is_term)
    if any(term.quantity.values[0] is None for term in terms):
        return []
    if leads := _of_corrections(formula, variable, answers, counts):
        return leads
    if fits.is_a_fit(terms, counts):
        return fits.judged(formula, variable, terms, answers[0], counts)
    return sums.judged(terms, answers, counts)


def _of_corrections(
    formula: Formula, variable: set[Quantity], answers: Sequence[int], counts: Counts
) -> list[Lead]:
    """Numbers that are added to counts, if the plain garden's answer is right without them."""

    def correction(each: Quantity) -> float:
        if each.kind not in ("add", "sub") or len(each.inputs) != 2:
            return 0
        count, number = each.inputs
        if count not in variable or not number.nodes[0].variable.isdigit():
            return 0
        return (number.values[0] or 0) * (1 if each.kind == "add" else -1)

    terms = [
        t for t in formula.terms(variable, lambda q: bool(correction(q))) if correction(t.quantity)
    ]
    error = answers[-1] - counts.cases[-1].answer
    added = sum((term.weight or 0) * Fraction(correction(term.quantity)) for term in terms)
    if len(answers) < 2 or not error or round(added) != error:
        return []
    places = [term.quantity.place for term in terms]
    text = (
        f"{subject(places)} corrected by a number that is typed in. Without that, the answer is "
        "right on a garden with no walled-in plots and no detours. So take it out, and if it stood "
        "for such plots of one input, find them by a search."
    )
    return [Lead("typed-in", text, (), places[0], is_enough=True)]


def _is_a_count(quantity: Quantity, counts: Counts) -> bool:
    """Whether it is known, or is a total of many small numbers, such as each row's."""
    is_total = all(abs(each.values[0] or 0) <= counts.side for each in quantity.inputs[-1:])
    is_corrected = quantity.kind in ("add", "sub") and is_total
    return bool(is_corrected or counts.named(quantity.values) or counts.meant(quantity.values))


def _typed_at(
    quantity: Quantity, texts: Mapping[str, str], usual: set[float], counts: Counts
) -> Place | None:
    """Where a constant stands in the source, if it is like a count, and is no size of the map's."""
    value, *others = quantity.values
    if quantity.inputs or not isinstance(value, int) or any(other != value for other in others):
        return None
    side = counts.side
    is_a_size = value % side in (0, side // 2) or abs(value - side**2 // 2) < 2 or not value % 100
    if is_a_size or value < _LEAST_COUNT or not any(is_near((value,), (n,), _NEAR) for n in usual):
        return None
    for file, text in texts.items():
        for number, line in enumerate(text.replace("_", "").split("\n"), 1):
            if re.search(rf"(?<![\w.]){value}(?!\w)", line.partition("# ")[0]):
                return Place(file, number, str(value))
    return None


def _of_typed_in(
    typed: Mapping[Quantity, Place],
    formula: Formula,
    trace: Trace,
    answer: int,
    case: GardenCase,
    is_own: bool,
) -> list[Lead]:
    """Counts that were copied from a run on the user's own input are no bug on that input."""
    counts = Counts([case])
    usual = _usual(counts) if is_own else set()
    lead = Lead("typed-in", "The counts that are typed in fit your input.", is_cause=False)
    if foreign := [place for each, place in typed.items() if each.values[0] not in usual]:
        text = f"{subject(foreign)} typed in, and so the same whatever the map. " + (
            "Your input needs other counts, so this may be from another input, or an earlier run."
            if is_own
            else "A count from one input is wrong for any other, so work it out from the map."
        )
        lead = Lead("typed-in", text, (), foreign[0], is_enough=True)
    if not is_own:
        return [lead]
    alone = Formula([trace], [trace.node_of(answer) or 0])
    sources = {id(q.nodes[0]) for q in formula.quantities if q in typed or len({*q.values}) > 1}
    variable = alone.depending_on(lambda each: id(each.nodes[0]) in sources)
    more = _of_formula(alone, variable, [answer], counts)
    return [lead, *(each for each in more if each.id != "terms")]


def _usual(counts: Counts) -> set[float]:
    """The counts that methods need, their usual sums, and the coefficients of the quadratic."""
    f0, f1, f2 = counts.cases[0].table[:3]
    second = f2 - 2 * f1 + f0
    named: set[float] = {values[0] or 0 for values in counts.needed}
    for formula in counts.formulas:
        for steps in {count.steps for count in formula}:
            named.add(sum(counts.of(count)[0] for count in formula if count.steps == steps))
    return named | {second, second / 2, f1 - f0, f2 - f1, f1 - f0 - second / 2}
