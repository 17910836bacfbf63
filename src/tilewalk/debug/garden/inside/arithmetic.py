"""Follow a day 21 answer back through the solver's arithmetic, to the counts that it is made of."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from tilewalk.debug.findings import Lead
from tilewalk.debug.formula import Formula, Quantity, Term
from tilewalk.debug.garden.inside import fits, searches, sums
from tilewalk.debug.garden.inside.counts import Counts, is_near, sample
from tilewalk.debug.garden.inside.wording import subject
from tilewalk.debug.garden.solved import GardenCase
from tilewalk.debug.trace import Place, Trace

_NEAR = 0.2
_EXAMPLES = (1594, 6536, 167004, 668697)  # The counts for the map in the puzzle's text.
_LARGEST_COUNT = 10**7  # A number beyond this has been multiplied by a number of copies.
_PASSED_ON = ("same", "count", "size", "value")  # The kinds of node that do no arithmetic.
_LEAST_COUNT = 500  # A smaller number that is typed in may be anything.


def leads_from(
    cases: Sequence[GardenCase],
    traces: Sequence[Trace],
    answers: Sequence[int | None],
    numbers: Sequence[Place],
    is_own: bool,
) -> list[Lead]:
    """The three sequences go together. `is_own` says that the first garden is the user's input."""
    counts = Counts(cases)
    roots = [None if a is None else t.node_of(a) for t, a in zip(traces, answers, strict=True)]
    leads: list[Lead] = []
    if None not in roots:
        formula = Formula(traces, [root or 0 for root in roots])
        got = [answer or 0 for answer in answers]
        places = {int(place.name): place for place in _like_counts(numbers, counts)[::-1]}
        constants = (q for q in formula.quantities if not q.inputs and len({*q.values}) == 1)
        if typed := {q: places[int(q.values[0] or 0)] for q in constants if q.values[0] in places}:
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

    known, whole, side = formula.depending_on(is_known), counts.cases[0].steps, counts.side

    def is_a_sample(each: Quantity) -> bool:
        """It may be a sum of an earlier count and a frontier, which is no slip."""
        steps = [count.steps for count in counts.named(each.values) if count.tiled]
        near = (k for k in steps if side < k != whole and abs(k % side - side // 2) < 3)
        return each.values != tuple(answers) and any(near)

    def is_term(each: Quantity) -> bool:
        is_small = each.values[0] is not None and abs(each.values[0]) < _LARGEST_COUNT
        is_passed_on = all(node.kind in _PASSED_ON for node in each.aliases())
        is_whole = is_small and known.isdisjoint(each.inputs) and _is_a_count(each, counts)
        is_needed = counts.needed.get(each.values) in counts.usual or is_a_sample(each)
        return is_needed or is_whole or is_passed_on

    terms = formula.terms(variable, is_term)
    if any(term.quantity.values[0] is None for term in terms):
        return []
    if len(terms) == 1 and terms[0].weight == 1:
        return _of_one_search(terms[0], counts)
    if leads := _of_corrections(formula, variable, answers, counts):
        return leads
    if fits.is_a_fit(terms, counts):
        return fits.judged(formula, variable, terms, answers[0], counts)
    return sums.judged(terms, answers, counts)


def _of_one_search(term: Term, counts: Counts) -> list[Lead]:
    """The answer is itself a count, with no formula after it."""
    place, meant = term.quantity.place, sample(counts.cases[0].steps)
    for actual in counts.named(term.quantity.values)[:1]:
        text = f"Its answer, {place}, is {actual}, and should be {meant}."
        return [Lead("wrong-count", text, (), place, is_enough=True)]
    return []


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


def _like_counts(numbers: Sequence[Place], counts: Counts) -> list[Place]:
    """Those that are about as large as some count, and are no size of the map's."""
    side, usual = counts.side, _usual(counts)

    def is_like(value: int) -> bool:
        is_a_size = value % side in (0, side // 2) or abs(value - side**2 // 2) < 2
        is_the_puzzles = abs(value - counts.n) < side or value in _EXAMPLES or not value % 100
        is_large = value > _LEAST_COUNT and any(is_near((value,), (n,), _NEAR) for n in usual)
        is_a_sentinel = len({*str(value)}) == 1  # Such as 9999, for a tile that is not reached.
        return is_large and not (is_a_size or is_the_puzzles or is_a_sentinel)

    return [place for place in numbers if is_like(int(place.name))]


def foreign_counts(numbers: Sequence[Place], case: GardenCase) -> list[Lead]:
    """For a solver whose arithmetic could not be followed. Nothing shows that these are used."""
    counts = Counts([case])
    usual, like = _usual(counts), _like_counts(numbers, counts)
    foreign = [
        each for each in like if int(each.name) not in usual and int(each.name).bit_count() > 1
    ]
    if 2 * len(foreign) <= len(like):
        return []
    text = (
        f"{subject(foreign)} typed in, and about as large as a count, but no count of your input. "
        "If that comes from another input, or from an earlier run, work it out from the map."
    )
    return [Lead("typed-in", text, (), foreign[0])]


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
