"""Judge a formula that fits a quadratic through samples: first the samples, then the fit."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from tilewalk.debug.findings import FLOATS, Lead
from tilewalk.debug.formula import Formula, Quantity, Term
from tilewalk.debug.garden.inside.counts import ALL_PLOTS, CENTRE, Count, Counts, is_near, sample
from tilewalk.debug.garden.inside.wording import in_n, not_the_count, shown
from tilewalk.debug.garden.mistakes import causes
from tilewalk.output.text import counted, listed

_NEAR = 0.2
_MOST_SAMPLES = 6


def is_a_fit(terms: list[Term], counts: Counts) -> bool:
    """Whether its terms are counts from S, of which the later ones cross several copies."""
    if sum(term.weight or 0 for term in terms) >= counts.n**2:
        return False  # It adds up copies of the map. The weights of a fit add up to 1.
    actual = [_actual(term, counts) for term in terms]
    asked = [_intended(term, counts) for term in terms]
    far = [count for count in (*actual, *asked) if count and count.steps > counts.side + 9]
    known = sum(bool(a or b) for a, b in zip(actual, asked, strict=True))
    is_by_kinds = any(c.entries != (CENTRE,) for t in terms for c in counts.asked_of(t))
    return bool(far or known > _MOST_SAMPLES) and 2 * known > len(terms) and not is_by_kinds


def _actual(term: Term, counts: Counts) -> Count | None:
    """All of one map's plots can be as many as a count on the repeated map, and are not that."""
    named = counts.named(term.quantity.values)
    return None if ALL_PLOTS in named else next((count for count in named if count.tiled), None)


def _intended(term: Term, counts: Counts) -> Count | None:
    """The sample that it is about as large as, or else that its call asked for."""
    samples = [sample(steps) for steps in counts.cases[0].samples]
    near = [count for count in samples if is_near(term.quantity.values, counts.of(count), _NEAR)]
    asked = [count for count in counts.asked_of(term) if count in samples]
    return next(iter(near), max(asked, key=lambda count: count.steps, default=None))


def judged(
    formula: Formula, variable: set[Quantity], terms: list[Term], answer: int, counts: Counts
) -> list[Lead]:
    needed = "{}, {} and {}".format(*counts.cases[0].samples)
    actual = [count for term in terms if (count := _actual(term, counts))]
    if len({count.steps % counts.side for count in actual}) > _MOST_SAMPLES:
        last = max(count.steps for count in actual)
        text = (
            f"Its answer is fitted to the counts after every step up to {last}. Only counts that "
            f"are a whole map apart lie on one quadratic, so fit those after {needed} steps."
        )
        return [Lead("wrong-samples", text, (), terms[0].quantity.place, is_enough=True)]
    leads = _of_the_samples(terms, counts)
    used = [_intended(term, counts) for term in terms]
    if leads or not all(used):
        return _with_the_samples_mended(leads, terms, used, counts)
    steps = sorted({count.steps for count in used if count})
    if len(steps) < 3:
        text = f"Its answer comes from only {counted(len(steps), 'sample')}, and a quadratic "
        return [Lead("wrong-samples", f"{text}needs three: after {needed} steps.", is_enough=True)]
    text = f"Its samples, after {listed([*map(str, steps)])} steps, are right."
    return [
        Lead("right-samples", text, is_cause=False),
        *_of_the_fit(formula, variable, answer, counts),
    ]


def _of_the_samples(terms: list[Term], counts: Counts) -> list[Lead]:
    """Of those from one line that are no true count, the first speaks for the rest."""
    leads: dict[object, Lead] = {}
    for term in sorted(terms, key=lambda term: term.quantity.values[0] or 0):
        if lead := _of_a_sample(term, counts):
            leads.setdefault(term if _actual(term, counts) else lead.place, lead)
    found, first = [*leads.values()], counts.of(sample(counts.half))
    is_unexplained = found and not any(isinstance(key, Term) for key in leads)
    if is_unexplained and any(term.quantity.values == first for term in terms):
        text = f"Its sample after {counts.half} steps, which stays on the map, is right."
        found.append(Lead("right-samples", text, is_cause=False))
    return found


def _of_a_sample(term: Term, counts: Counts) -> Lead | None:
    values, place = term.quantity.values, term.quantity.place
    actual, meant = _actual(term, counts), _intended(term, counts)
    if meant and values == counts.of(meant):
        return None
    if not actual:
        text = f"{place} is not {meant}."
        return not_the_count(text, place, values, meant, counts) if meant else None
    if not meant:
        text = f"{place} is {actual}. A sample's steps must be {counts.half} more than a multiple "
        return Lead("wrong-samples", f"{text}of {counts.side}.", (), place)
    should = f"in {meant.steps}" if actual.form == "ends" else str(meant)
    if actual.form == "ends" and actual.steps == meant.steps - 1:
        should += ". You also get that by counting the wrong parity"
    figures = f"It is {shown(values[0])}, and should be {counts.of(meant)[0]}."
    return Lead("wrong-count", f"{place} is {actual}, and should be {should}.", (figures,), place)


def _with_the_samples_mended(
    leads: list[Lead], terms: list[Term], used: Sequence[Count | None], counts: Counts
) -> list[Lead]:
    """Say so too if the fit itself is right."""
    if not leads or not all(used) or any(term.weight is None for term in terms):
        return leads
    pairs = zip(terms, filter(None, used), strict=True)
    total = sum((term.weight or 0) * counts.of(count)[0] for term, count in pairs)
    if total != counts.cases[0].answer:
        return leads
    text = "With the right samples, its formula gives the right answer."
    return [*leads, Lead("repair", text, is_cause=False, is_enough=True)]


def _of_the_fit(
    formula: Formula, variable: set[Quantity], answer: int, counts: Counts
) -> list[Lead]:
    case, root = counts.cases[0], formula.quantities[-1]
    if case.fitted != case.answer:
        return []
    floats = [each for each in formula.quantities if isinstance(each.values[0], float)]
    if floats and abs(answer - case.answer) * 10**10 < case.answer:
        text = f"Its answer is close, but {FLOATS.summary}, from {floats[0].place} on. {FLOATS.fix}"
        return [Lead(FLOATS.id, text, (), floats[0].place, is_enough=True)]
    rival = _evaluated_at(answer, counts)
    if rival:
        text = (
            f"Its answer is the right quadratic at {rival}. Counting the first sample as 0, it "
            f"should be at n = {counts.n}, which is `steps // size`."
        )
        return [Lead(causes.WRONG_N.id, text, (), root.place, is_enough=True)]
    terms = formula.terms(
        variable, lambda q: q.kind != "mul" and abs(q.values[0] or 0) <= case.table[2]
    )
    if leads := _of_the_coefficients(terms, counts):
        return leads
    f0, f1, f2 = case.table[:3]
    text = f"So the bug is in how it gets from them to {root.place}. {causes.NOT_HALVED.fix}"
    figures = f"Here f1 - f0 is {f1 - f0}, and f2 - 2*f1 + f0 is {f2 - 2 * f1 + f0}."
    return [Lead("wrong-fit", text, (figures,), root.place, is_enough=True)]


def _evaluated_at(answer: int, counts: Counts) -> str:
    case = counts.cases[0]
    f0, f1, f2 = case.table[:3]
    spots: dict[str, Fraction] = {
        in_n(case.n + k, case.n): Fraction(case.n + k) for k in range(-4, 5)
    }
    spots |= {"the number of steps": Fraction(case.steps)}
    spots |= {"`steps / size`, with its fraction": Fraction(case.steps, case.side)}
    spots |= {"half of n": Fraction(case.n, 2), "twice n": Fraction(2 * case.n)}
    for name, x in spots.items():
        value = f0 + x * (f1 - f0) + x * (x - 1) / 2 * (f2 - 2 * f1 + f0)
        if abs(value - answer) * 10**11 < value:
            return name
    return ""


def _of_the_coefficients(terms: list[Term], counts: Counts) -> list[Lead]:
    """If the fit is written in powers of n, or in Newton's form, name each wrong coefficient."""
    n, (f0, f1, f2) = counts.n, counts.cases[0].table[:3]
    second, first = f2 - 2 * f1 + f0, f1 - f0
    a = "(f2 - 2*f1 + f0) / 2", Fraction(second, 2)
    forms: tuple[dict[int, tuple[str, Fraction | int]], ...] = (
        {n * n: a, n: ("f1 - f0, less the coefficient of n^2", first - a[1])},
        {n * (n - 1) // 2: ("f2 - 2*f1 + f0", second), n: ("f1 - f0", first)},
        {n * (n - 1): a, n: ("f1 - f0", first)},
    )
    for form in (each | {1: ("f0", f0)} for each in forms):
        if len(terms) == len(form) and {term.weight for term in terms} == form.keys():
            leads = []
            for term in terms:
                (name, right), place = form[int(term.weight or 0)], term.quantity.place
                if abs((value := term.quantity.values[0] or 0) - float(right)) > 1e-6:
                    text = f"With the samples as f0, f1 and f2, {place} should be {name}."
                    if abs(value - float(right)) <= 1 and value == int(value):
                        text += " It is so close that it may have been rounded down on the way."
                    figures = f"It is {shown(value)}, and should be {shown(float(right))}."
                    leads.append(Lead("wrong-fit", text, (figures,), place))
            return [replace(lead, is_enough=True) for lead in leads]
    return []
