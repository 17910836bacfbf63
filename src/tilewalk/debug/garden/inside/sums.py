"""Judge a formula that adds up copies of the map, term by term.

A *repair* is a list of changes to the terms that gives the right answer. Comparing the terms with
each usual formula gives one. A formula that is grouped in its own way may have a much shorter one,
which is tested on every garden. The shortest repair is reported.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tilewalk.debug.findings import Lead
from tilewalk.debug.formula import Term
from tilewalk.debug.garden.inside.counts import (
    CENTRE,
    CORNERS,
    FULL,
    Count,
    Counts,
    gap,
    is_near,
    whole,
)
from tilewalk.debug.garden.inside.wording import in_n, not_the_count, shown, subject, times
from tilewalk.debug.garden.mistakes import causes
from tilewalk.output.blocks import Table
from tilewalk.output.text import counted, listed

_LONGEST = 6  # A longer repair would be a new formula, and no lead.
_NEAR = 0.08  # How far a number that is no true count may be from the one that it stands for.
_MOST_ROWS = 20


@dataclass(frozen=True)
class _Role:
    """The counts that a term stands for, and the count that it is, if it is any."""

    term: Term
    meant: Sequence[Count]
    actual: Count | None
    is_right: bool = False
    is_sure: bool = True  # Whether more than its size says what it stands for.


@dataclass(frozen=True)
class _Repair:
    leads: list[Lead]
    wrong: set[Term]
    is_enough: bool  # Whether it mends the first garden, on which a usual formula may fail.


def judged(terms: list[Term], answers: Sequence[int], counts: Counts) -> list[Lead]:
    """`answers` are the solver's own, on each garden."""
    if len(answers) > 1 and answers[-1] == counts.cases[-1].answer:
        return _with_right_weights(terms, counts)
    repairs = [*_by_formula(terms, answers, counts), *_by_one_change(terms, answers, counts)]
    best = min(repairs, key=lambda each: (len(each.leads), not each.is_enough), default=None)
    if not best or len(best.leads) > _LONGEST:
        return _partly(terms, counts)
    leads, right = best.leads, len(terms) - len(best.wrong)
    if not best.is_enough:
        return [*leads, _of_detours(terms, counts, "Even then, its formula")]
    others = (
        ""
        if not right
        else f"The {counted(right, 'other term')} {'are' if right > 1 else 'is'} right. "
    )
    text = f"{others}With {'those changes' if leads[1:] else 'that change'}, the answer is right."
    return [*leads, Lead("repair", text, is_cause=False, is_enough=True)] if leads else []


def _with_right_weights(terms: list[Term], counts: Counts) -> list[Lead]:
    """For a formula that is right on the plain garden, and so is wrong for pockets or detours."""
    roles = [role for term in terms if (role := _role(term, counts.usual, counts))]
    if leads := _miscounted([role for role in roles if not role.actual], counts):
        text = "Its formula is right on a garden with no walled-in plots and no detours."
        return [*leads, Lead("repair", text, is_cause=False, is_enough=len(roles) == len(terms))]
    if all(_actual(term, counts) for term in terms):
        return [_of_detours(terms, counts, "Each of its counts is a true one. But its formula")]
    return []


def _of_detours(terms: list[Term], counts: Counts, lead: str) -> Lead:
    why = (
        "Here some do, so a plot can be too far for a search that stops early, or nearer from one "
    )
    why += "side than from another."
    if any(count.form == "beyond" for term in terms for count in _actual(term, counts)[:1]):
        why = (
            "It measures the map's corners from the centre, but the walk enters them from outside."
        )
    fix = f"Search a whole copy until nothing new is reached. {causes.CORNERS.fix}"
    text = f"{lead} holds only if no rock forces a detour that matters. {why} {fix}"
    return Lead(causes.CORNERS.id, text, is_enough=True)


def _actual(term: Term, counts: Counts) -> list[Count]:
    """The counts that a term is, and first those that its call asked for."""
    values = term.quantity.values
    asked = (count for count in counts.asked_of(term) if counts.matches(count, values))
    if (first := next(asked, None)) and first.tiled:
        return [first]
    return counts.named(values) or [*filter(None, [first])]


def _by_formula(terms: list[Term], answers: Sequence[int], counts: Counts) -> Iterator[_Repair]:
    for formula in counts.formulas if all(term.weight is not None for term in terms) else ():
        roles = _roles(terms, formula, counts)
        surplus = [term for term in terms if term not in {role.term for role in roles}]
        rest = {_rest(terms, answer, at) for at, answer in enumerate(answers)}
        is_known = all(counts.named(term.quantity.values) for term in surplus)
        if len(rest) > 1 or not is_known or len(roles) < 2:
            continue
        leads, wrong = _miscounted(roles, counts), {r.term for r in roles if not r.is_right}
        leads += _misweighted(roles, formula, counts, wrong)
        for term in surplus:
            count = counts.named(term.quantity.values)[0]
            text = f"{term.quantity.place} is {count}, and should be left out."
            leads.append(Lead("extra-term", text, (), term.quantity.place))
        leads += [_stray(extra, counts) for extra in rest if extra]
        total = sum(weight * counts.of(count)[0] for count, weight in formula.items())
        if total == counts.cases[0].answer or formula is not counts.formulas[0]:
            yield _Repair(leads, wrong | {*surplus}, total == counts.cases[0].answer)


def _rest(terms: list[Term], answer: int, garden: int) -> int:
    """What the answer has besides its terms."""
    values = (Fraction(term.quantity.values[garden] or 0) * (term.weight or 0) for term in terms)
    return round(answer - sum(values))


def _stray(extra: int, counts: Counts) -> Lead:
    verb = "adds" if extra > 0 else "takes off"
    text = f"The formula also {verb} a number that does not depend on the map, and should not."
    return Lead("extra-term", text, (f"That number is {in_n(abs(extra), counts.n)}.",))


def _roles(terms: list[Term], formula: Mapping[Count, int], counts: Counts) -> list[_Role]:
    """A term that stands for nothing in this formula is left out."""
    roles = {term: role for term in terms if (role := _role(term, formula, counts))}
    for term in terms:  # The rest are matched by size, with counts that no other term stands for.
        values, taken = term.quantity.values, {c for role in roles.values() for c in role.meant}
        free = [c for c in formula if c not in taken and is_near(values, counts.of(c), _NEAR)]
        if free and term not in roles and not counts.named(values):
            nearest = min(
                free, key=lambda c: (term.weight != formula[c], gap(values, counts.of(c)))
            )
            roles[term] = _Role(term, [nearest], None, is_sure=False)
    return [roles[term] for term in terms if term in roles]


def _role(term: Term, formula: Mapping[Count, int], counts: Counts) -> _Role | None:
    values = term.quantity.values
    asked, actual = counts.asked_of(term), _actual(term, counts)
    for count in actual:
        if all(part in formula for part in count.parts):
            return _Role(term, count.parts, count, is_right=True)
    if not actual:
        near = [count for count in asked if is_near(values, counts.of(count), _NEAR)]
        intended = [counts.meant(values), *(near if len({c.entries for c in near}) == 1 else ())]
    for count in actual or filter(None, intended):
        meant = [_nearest(part, formula, counts) for part in count.parts]
        if all(meant):
            return _Role(term, [*filter(None, meant)], count if actual else None)
    return None


def _nearest(count: Count, formula: Mapping[Count, int], counts: Counts) -> Count | None:
    """The count of the formula that starts where this one does, and has the nearest steps."""
    alike = [c for c in formula if c.entries == count.entries and c.steps < FULL]
    if count.entries == (CENTRE,):
        if count.form == "ends" and count.steps > counts.side - counts.half // 2:
            return full if (full := whole(count.steps % 2)) in formula else None
        alike = [c for c in alike if (c.form, c.steps % 2) == (count.form, count.steps % 2)]
    return min(alike, key=lambda other: abs(other.steps - count.steps), default=None)


def _miscounted(roles: Sequence[_Role], counts: Counts) -> list[Lead]:
    """Terms that are wrong in one way, such as all four corners, share a sentence."""
    groups = defaultdict[object, list[_Role]](list)
    for role in (role for role in roles if not role.is_right):
        actual, meant = role.actual and replace(role.actual, entries=()), role.meant[0]
        groups[actual, meant.steps, meant.form].append(role)
    leads: dict[object, Lead] = {}
    for key, group in groups.items():  # One line that gives no true count needs naming only once.
        lead = _of_a_group(group, counts)
        places = tuple(dict.fromkeys(role.term.quantity.place for role in group))
        key = key if group[0].actual else places
        leads[key] = max(leads.get(key, lead), lead, key=lambda each: "you get if" in each.text)
    return [*leads.values()]


def _of_a_group(group: list[_Role], counts: Counts) -> Lead:
    role, places = group[0], [role.term.quantity.place for role in group]
    meant = replace(role.meant[0], entries=tuple(count.entries[0] for count in role.meant))

    def described(count: Count) -> str:
        if len(group) == 1 and role.is_sure or count.entries == (CENTRE,):
            return str(count)
        source = "a corner" if count.entries[0] in CORNERS else "the middle of an edge"
        return str(count).replace(count.source, source)

    values, lead = role.term.quantity.values, subject(places)
    if not role.actual:
        text = f"{lead} not {described(meant)}, which is what the formula needs there."
        found = not_the_count(text, places[0], values, meant, counts)
        return found if role.is_sure or meant.entries == (CENTRE,) else replace(found, figures=())
    should = described(meant)
    if replace(role.actual, steps=meant.steps) == meant and meant.steps < FULL:
        should = f"in {meant.steps}" if meant.form == "ends" else f"of {meant.steps + 2} or more"
    elif replace(role.actual, tiled=False) == meant:
        should = "on one copy alone: that search must stop at the map's edges"
    elif role.actual.tiled:
        should += ", by a search that stops at the edges of one copy"
    text = f"{lead} {described(role.actual)}, and should be {should}."
    which = "The first" if len(group) > 1 else "It"
    figures = f"{which} is {shown(values[0])}, and should be {counts.of(meant)[0]}."
    return Lead("wrong-count", text, (figures,), places[0])


def _misweighted(
    roles: Sequence[_Role], formula: Mapping[Count, int], counts: Counts, wrong: set[Term]
) -> list[Lead]:
    """The terms that are at fault are added to `wrong`."""
    groups = defaultdict[tuple[Fraction, int, int], dict[Count, list[Term]]](dict)
    for count, needed in formula.items():
        terms = [role.term for role in roles if count in role.meant]
        weight = sum((term.weight or Fraction(0) for term in terms), Fraction(0))
        if abs(weight - needed) > Fraction(abs(needed), 10**12):
            groups[weight, needed, count.steps][count] = terms
            wrong.update(terms)
    leads = []
    for (weight, needed, _), group in groups.items():
        first, *others = group
        sources = listed([count.source for count in group])
        if len(group) == len(CORNERS):
            sources = "each corner" if first.entries[0] in CORNERS else "the middle of each edge"
        what = str(first).replace(first.source, sources) if others else str(first)
        should = times(needed, counts.n)
        if terms := [term for each in group.values() for term in each]:
            places, product = [term.quantity.place for term in terms], terms[0].multiplied_at
            where = f" ({product.where})" if product else ""
            text = f"{subject(places)} {what}. That is {times(weight, counts.n)}{where}"
            why = " That is a 32-bit overflow." if not (weight - needed) % 2**32 else ""
            leads.append(Lead("wrong-weight", f"{text}, and should be {should}.{why}", (), product))
        else:
            text = f"The formula lacks {what}, which should be {should}{_why(first, counts)}."
            leads.append(Lead("missing-term", text))
    return leads


def _why(count: Count, counts: Counts) -> str:
    if count.entries == (CENTRE,) or count.steps == counts.half - 2:
        return ""
    if count.entries[0] not in CORNERS:
        return ", for the copy at a tip of the diamond"
    reached = "only a corner" if count.steps < counts.half else "all but a corner"
    return f", for the copies along the diamond's side in which {reached} is reached"


def _by_one_change(terms: list[Term], answers: Sequence[int], counts: Counts) -> Iterator[_Repair]:
    """For any formula: other steps for the counts that no method needs, or one other weight."""
    errors = [case.answer - answer for case, answer in zip(counts.cases, answers, strict=True)]
    if len(errors) < 2 or any(term.weight is None for term in terms):
        return
    roles = [
        role for term in terms if (role := _role(term, counts.usual, counts)) and not role.is_right
    ]
    gains = [sum(_gain(role, at, counts) for role in roles) for at in range(len(errors))]
    if roles and gains == errors:
        yield _Repair(_miscounted(roles, counts), {role.term for role in roles}, True)
    if len({*errors}) == 1:
        yield _Repair([_stray(-errors[0], counts)], set(), True)
    for term in terms:
        values, product = term.quantity.values, term.multiplied_at
        ratios = {
            Fraction(e) / Fraction(v) if v else None for e, v in zip(errors, values, strict=True)
        }
        if len(ratios) == 1 and (more := ratios.pop()) and term.weight and len({*errors}) > 1:
            now, should = (times(term.weight + k, counts.n) for k in (0, more))
            should = should if term.weight + more else "left out"
            where = f" ({product.where})" if product else ""
            text = f"{term.quantity.place} is {now}{where}, and should be {should}."
            yield _Repair([Lead("wrong-weight", text, (), product)], {term}, True)


def _gain(role: _Role, garden: int, counts: Counts) -> Fraction:
    """What the answer gains if the term becomes what it stands for."""
    meant = sum(counts.of(count)[garden] for count in role.meant)
    return (role.term.weight or 0) * (meant - Fraction(role.term.quantity.values[garden] or 0))


def _partly(terms: list[Term], counts: Counts) -> list[Lead]:
    """With no short repair, say what each term is, and which counts no method needs."""
    named = {term: _actual(term, counts) for term in terms}
    if not any(named.values()) or len(terms) > _MOST_ROWS:
        return []
    roles = [role for term in terms if (role := _role(term, counts.usual, counts))]
    slips = [
        role
        for role in roles
        if not role.actual or role.actual.entries != (CENTRE,)
        if not role.actual or abs(role.actual.steps - role.meant[0].steps) < 3 or role.actual.tiled
    ]
    rows = [
        (
            term.quantity.place,
            str(found[0]).removeprefix("the count ") if found else "no count that we know",
            "?" if term.weight is None else in_n(term.weight, counts.n),
        )
        for term, found in named.items()
    ]
    text = "We followed its answer back to its terms, and found no short way to mend its formula"
    if all(term.quantity.values in counts.needed for term in terms):
        text = "Each count that goes into its answer is right, so look at how often it adds each"
    table = Table(
        [(str(p).replace("`", ""), *row) for p, *row in rows], "<<>", ("Term", "Count", "Times")
    )
    return [*_miscounted(slips, counts), Lead("terms", f"{text}.", (table,), is_cause=False)]
