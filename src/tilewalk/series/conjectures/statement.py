"""Read a formula, as a line of OEIS has it, into cases that all have one form."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count

from tilewalk.core.errors import NumberError
from tilewalk.output.text import printable
from tilewalk.series.conjectures import generating, quasi
from tilewalk.series.conjectures.clauses import VARIABLE, Clauses, Equation, clauses_in, is_bound
from tilewalk.series.conjectures.closed import Index, Scope
from tilewalk.series.conjectures.expression import Node, parsed
from tilewalk.series.conjectures.limits import (
    Budget,
    check_clauses,
    check_digits,
    check_length,
    check_size,
)
from tilewalk.series.conjectures.numbers import Number, rational
from tilewalk.series.conjectures.quasi import IDENTITY, Quasi, constant
from tilewalk.series.conjectures.wording import is_remark, masked, mathematics_in, plain

ORDINARY, EXPONENTIAL = "a generating function", "an exponential generating function"
SIGNATURE, RECURRENCE, CLOSED_FORM = "a signature", "a recurrence", "a closed form"
TERMS = "single terms"

SERIES_LEAD = re.compile(
    r"(?i)(?:(?P<exponential>e\.?g\.?f\b\.?|exponential generating function)"
    r"|(?:o\.?)?g\.?f\b\.?|(?:ordinary )?generating function|expansion of(?: g\.f\.)?"
    r"|(?=[AG]\(x\) ?=))"
    r"(?:[ ,:=]|(?:is|can|also|be|written|as|appears|seems|to)\b|[AGE]\([xz]\) ?[=:])*"
)
_SIGNATURE = re.compile(r"(?i)signature ?:? ?\(((?: ?-?\d+ ?,)* ?-?\d+) ?\)")
_UNNAMED_NUMBERS = re.compile(r" ?\+ one of (\d{1,9}) numbers depending on [b-z](?=,| for )")
_NOT_DECIDED = {
    r"\bA\d{6}\b": "it cites another entry, {}",
    r"\ba\((?:-?\d+ ?)?- ?n\b": "it is about negative n, for which a net has no terms",
    r"\ba\(n\) ?~": "an asymptotic estimate is not decided",
    r"(?i)\b\w+ transform\b": "the {} is not decided",
    r"\.\.\.": "what '...' stands for is not guessed",
    r"(?i)\b(?:sum|product)_\{[a-z] ?>": "an infinite sum or product is not decided",
}
_ALWAYS = constant(1)


@dataclass(frozen=True)
class Case:
    """The sum of `rest` and each coefficient * a(stride*n + shift) is 0, where `applies` is not.

    That is claimed from n = `start` on, or with no start wherever the terms exist. It is not
    claimed where the latest of its terms is `exempt`.
    """

    terms: dict[Index, Quasi]
    rest: Quasi
    applies: Quasi = _ALWAYS
    start: int | None = None
    variable: str = "n"
    exempt: frozenset[int] = frozenset()
    is_eventual: bool = False  # Whether it is only claimed to hold from some n on.
    has_unknown: bool = False  # Whether the sum is only claimed to be the same for every n.

    @property
    def subject(self) -> Index:
        return max(self.terms)

    def covers(self, index: int) -> bool:
        """Whether it gives the term with this index, or would if its classes ran back so far."""
        (stride, shift), f = self.subject, self.applies
        n, rest = divmod(index - shift, stride)
        return not rest and bool(f.at(f.start + (n - f.start) % f.period))


@dataclass(frozen=True)
class Statement:
    """All its `cases` hold, and so do the terms that are `stated` one by one."""

    text: str
    kind: str
    cases: list[Case]
    budget: Budget
    stated: dict[int, Number] = field(default_factory=dict)


def statement_of(text: str) -> Statement:
    """Raises NumberError if it cannot be read, and LimitError if it is too large.

    >>> claim = statement_of("a(n) = 2a(n-1) - a(n-2) for n>2. - _A. N. Author_, Jan 01 2020")
    >>> claim.kind, claim.cases[0].start
    ('a recurrence', 3)
    """
    check_length(text)
    lines = re.sub(r"(?<=[\w)])[ \t\r]*\n(?=(?:%F A\d+)? *a\([^()]*\) *=)", ";\n", text)
    formula, budget = mathematics_in(plain(lines)), Budget()
    for pattern, reason in _NOT_DECIDED.items():
        if found := re.search(pattern, formula):
            raise NumberError(reason.format(found[0][:40]))
    check_digits(formula)
    check_clauses(formula.count("="))
    if not re.search("[A-Za-z]", formula) or is_remark(formula):
        raise NumberError("cannot read any formula in it")
    if lead := SERIES_LEAD.match(formula):
        kind = EXPONENTIAL if lead["exponential"] else ORDINARY
        return Statement(text, kind, _series(kind, formula[lead.end() :], budget), budget)
    if not re.search(r"a ?\(|[Ss]ignature|\bn\b|\dn", formula):
        return Statement(text, ORDINARY, _series(ORDINARY, formula, budget), budget)
    if signature := _SIGNATURE.search(formula):
        return _signature(text, formula, signature, budget)
    formula, *unknowns = _UNNAMED_NUMBERS.split(_as_equations(formula), maxsplit=1)
    if not unknowns:
        return _equations(text, clauses_in(formula), budget)
    clauses = clauses_in(formula + unknowns[1])
    claim = _equations(text, clauses, budget)
    if len(clauses.equations) > 1 or len(claim.cases) != int(unknowns[0]):
        raise NumberError(f"its {unknowns[0]} numbers need one equation, with as many cases")
    return replace(claim, cases=[replace(case, has_unknown=True) for case in claim.cases])


def _as_equations(formula: str) -> str:
    """An old entry may leave out "a(n) =", and Maple puts a recurrence in braces."""
    if re.fullmatch(r"\{#*\}", masked(formula)):
        return formula[1:-1]
    if not re.search(r"a ?\(", formula):
        formula = f"a(n) = {formula}"
    return re.sub(
        r"(?i)(?:=|is) (?:the )?nearest integer to ([^,;a-mo-z]+)", r"= round(\1) ", formula
    )


def _series(kind: str, text: str, budget: Budget) -> list[Case]:
    text = re.sub(r",? in powers of [xzqt]$|,? where [iI] ?= ?sqrt\(-1\)$", "", text)
    text = re.sub(r"\. This can also be written as\b", "=", text)
    if end := re.search(r"[,;]|\.(?= )", masked(text)):
        parsed(text[: end.start()])
        rest = printable(text[end.end() :].lstrip(" ,;.")[:40])
        raise NumberError(f"give one formula at a time; '{rest}' follows the first")
    cases, one = [], constant(1)
    for tree in map(parsed, text.split("=")):
        if kind == EXPONENTIAL:
            form = generating.exponential(tree, budget)
            cases.append(Case({(1, 0): one}, quasi.scaled(-1, form, budget), start=0))
            continue
        top, bottom = generating.ordinary(tree, budget)
        terms = {(1, -power): constant(x) for power, x in bottom.items()}
        cases.append(Case(terms, quasi.finite({n: -x for n, x in top.items()}), start=0))
    return cases


def _signature(text: str, formula: str, found: re.Match[str], budget: Budget) -> Statement:
    """It is read as a stand-in equation, for the sake of any range and first terms beside it."""
    weights = [int(x) for x in found[1].split(",")]
    check_size("degree", len(weights) + 1)
    stand_in = formula[: found.start()] + "a(n) = 0" + formula[found.end() :]
    claim = _equations(text, clauses_in(stand_in), budget)
    if len(claim.cases) != 1 or not claim.cases[0].rest.is_constant or claim.cases[0].rest.at(0):
        raise NumberError("give one formula at a time; another is beside the signature")
    terms = {(1, -k): constant(-x) for k, x in enumerate([-1, *weights])}
    is_eventual = claim.cases[0].start is None and not claim.stated
    case = replace(claim.cases[0], terms=terms, is_eventual=is_eventual)
    return replace(claim, kind=SIGNATURE, cases=[case])


def _equations(text: str, clauses: Clauses, budget: Budget) -> Statement:
    scope = Scope(budget, definitions=clauses.definitions)
    stated, excepted = dict[int, Number](), set[int]()
    for index, value, is_exception in clauses.stated:
        check_size("index", n := scope.whole(index, "an index"))
        if n in stated:
            raise NumberError(f"it states a({n}) twice")
        stated[n] = scope.number(value, "a stated term")
        excepted |= {n} if is_exception else set()
    cases = []
    for equation in clauses.equations:
        if equation.needs_condition and not equation.conditions and equation.rivals is None:
            raise NumberError("it is not clear for which n one of its cases is meant")
        if (equation.is_thereafter or equation.rivals == []) and not stated:
            raise NumberError("no term is stated for 'thereafter' or 'otherwise' to follow")
        for variable, own in _scopes(equation, scope):
            for case in _cases(equation, variable, own):
                exempt = {*stated} if case.start is None else excepted
                exempt = {*range(max(stated) + 1)} if equation.is_thereafter else exempt
                cases.append(replace(case, exempt=frozenset(exempt)))
    if not cases and not stated:
        raise NumberError("it says nothing about a(n)")
    kind = RECURRENCE if any(len(case.terms) > 1 for case in cases) else CLOSED_FORM
    return Statement(text, kind if cases else TERMS, cases, budget, stated)


def _scopes(equation: Equation, scope: Scope) -> Iterator[tuple[str, Scope]]:
    """The equation's variable, in a scope for each value of the k in a(4m+k), 0 <= k < 4."""
    names = set[str]().union(*[index.names for index in equation.indices]) - {*scope.definitions}
    if len(names) == 1:
        yield (variable := names.pop()), scope.binding(variable, IDENTITY)
        return
    for name in sorted(names) if len(names) == 2 else ():
        own = tuple(each for each in equation.conditions if each.names == {name})
        holds = scope.binding(name, IDENTITY).value(Node("chain", own)) if own else _ALWAYS
        if not any(holds.at(holds.start + k) for k in range(holds.period)):
            values, (variable,) = [k for k in range(holds.start) if holds.at(k)], names - {name}
            for number, k in enumerate(values):
                inner = replace(scope, choices=len(values), chosen=number)
                yield variable, inner.binding(name, constant(k)).binding(variable, IDENTITY)
            return
    raise NumberError("an index may have one variable, or a second with a range such as 0 <= k < 4")


def _cases(equation: Equation, variable: str, scope: Scope) -> list[Case]:
    first = next(side for side in equation.sides if side.mentions("a"))
    scope = scope.binding(VARIABLE, IDENTITY)
    if "n" not in scope.values:  # Beside a(3m), n is the index 3m.
        scope = scope.binding("n", scope.value(Equation((first,)).indices[-1]))
    scope, conditions = _with_quotients(scope, equation.conditions)
    if not any(_is_start(each, scope) for each in conditions):
        conditions += equation.shared
    bounds = [each for each in conditions if _is_start(each, scope)]
    others = [each for each in conditions if each not in bounds]
    for rival in equation.rivals or ():
        if rival.sides[0] != first or not rival.conditions:
            raise NumberError("it is not clear which cases 'otherwise' leaves out")
        inner, theirs = _with_quotients(scope, rival.conditions)
        scope = scope.binding(
            name := f"rival {len(others)}", inner.value(Node("chain", (*theirs,)))
        )
        others.append(Node("not", (Node(name),)))
    applies = scope.value(Node("chain", (Node("1"), *others)))
    start = None
    if bounds:
        in_range = scope.value(Node("chain", tuple(bounds)))
        start = next(n for n in count() if n >= in_range.start or in_range.at(n))
    cases = []
    for side in equation.sides:
        if side is not first:
            form = scope.linear(Node("+", (first, Node("neg", (side,)))))
            terms = {k: x for k, x in form.items() if k and (not x.is_constant or x.at(0))}
            if not terms:
                raise NumberError("the equation says nothing about a(n)")
            cases.append(Case(terms, form.get(None, constant(0)), applies, start, variable))
    return cases


def _is_start(condition: Node, scope: Scope) -> bool:
    """Whether it is a lower bound on something that rises with n."""
    if not is_bound(condition):
        return False
    f = scope.value(Node(condition.names.pop()))
    return (f.start, f.period, f.degree) == (0, 1, 1) and rational(f.at(1)) > rational(f.at(0))


def _with_quotients(scope: Scope, conditions: list[Node]) -> tuple[Scope, list[Node]]:
    """The condition n = 3k + 1 gives k its value, and says that it is whole and not negative."""
    found, known = [], {*scope.values, *scope.definitions}
    for condition in conditions:
        free = condition.names - known
        if condition.op == "=" and condition.args[0].is_name and len(free) == 1:
            (name,), (whole, form) = free, condition.args
            if whole.op != name:
                stride, shift = quasi.affine(
                    Scope(scope.budget, {name: IDENTITY}).value(form), "class"
                )
                rest = quasi.total([scope.value(whole), constant(-shift)], scope.budget)
                if stride:
                    scope = scope.binding(
                        name, quasi.scaled(Fraction(1, stride), rest, scope.budget)
                    )
                    found += [parsed(f"mod({name}, 1) = 0"), parsed(f"{name} + 1 > 0")]
                    continue
        found.append(condition)
    return scope, found
