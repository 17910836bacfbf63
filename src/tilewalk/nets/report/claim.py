"""The verdict on a claimed formula, in words."""

from itertools import accumulate

from tilewalk.nets.coordination import Coordination
from tilewalk.nets.report.summary import Facts
from tilewalk.series.conjectures.statement import Statement
from tilewalk.series.conjectures.verdict import Verdict, judged
from tilewalk.series.formula import Formula


def verdict_on(claim: Statement, formula: Formula, sequence: Coordination) -> tuple[Verdict, Facts]:
    """A false claim may be true of the partial sums, which OEIS has beside many sequences."""
    found = judged(claim, formula, sequence.terms)
    kind = "a generating function" if claim.series is not None else "a formula for a(n)"
    classes = f" with n mod {claim.modulus} = {claim.remainder}" * (claim.modulus > 1)
    scope = "all large n" if claim.start is None else f"every n >= {claim.start}"
    given = " whose term is not stated" * bool(claim.exempt)
    given += ", and its first terms" * bool(claim.initial)
    rows = [("claim", f"{kind}, for {scope}{classes}{given}")]
    if found.holds:
        more = found.holds_from != claim.start and claim.modulus == 1 and not claim.exempt
        return found, [*rows, ("verdict", "true" + f", from n = {found.holds_from} on" * more)]
    rows += [("verdict", f"false: it first fails at n = {found.first_failure}"), ("", found.detail)]
    if found.holds_from is not None:
        rows.append(("", f"it holds from n = {found.holds_from} on"))
    elif claim.series is None:
        rows.append(("", "it fails for infinitely many n"))
    if judged(claim, formula, lambda count: [*accumulate(sequence.terms(count))]).holds:
        rows.append(("", "it is true of the partial sums, which count the vertices within n steps"))
    return found, rows
