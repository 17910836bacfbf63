"""Cut a statement into equations and conditions, and find which conditions govern which."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from tilewalk.core.errors import NumberError
from tilewalk.series.conjectures.expression import Node, parsed, unreadable
from tilewalk.series.conjectures.limits import check_clauses, too_large
from tilewalk.series.conjectures.wording import masked

VARIABLE = "VARIABLE"  # In "for m > 0 and even", what is even: the equation's own variable.

_MOST_DEFINITIONS = 4
_OPENERS = {"for", "if", "when", "whenever"}  # Of a condition.
_NAME = r"(?<![\w^*/+-])(?<![-+*/] )([b-z])\b"
_WHOLE = r"(?:\+-|-)?\d{1,9}"
_WHOLES = rf"({_WHOLE}(?:(?:,? or |, ?){_WHOLE}){{0,200}})"
_ENDS = r"(?= ?(?:[,;:.)\]]|$)| [a-z]{2}| a\()"
_JOINT = re.compile(
    r"([,;:]|\.(?= |$)|(?i:\b(?:for|if|when(?:ever)?|where|with|and|then|while|but|all|any|every"
    r"|each|except|unless|otherwise|else|thereafter|let|therefore|hence|thus|equivalently)\b))"
)


@dataclass
class Equation:
    """It is claimed where its `conditions` hold. With no bound, it has the `shared` ones."""

    sides: tuple[Node, ...]
    conditions: list[Node] = field(default_factory=list)
    shared: list[Node] = field(default_factory=list)
    rivals: list["Equation"] | None = None  # With "otherwise", those that take precedence.
    is_led: bool = False  # Whether a condition stands before it.
    needs_condition: bool = False  # Whether, with none, it could belong to the one before.
    is_thereafter: bool = False  # Whether it is for the terms after those that are stated.
    sentence: int = 0

    @property
    def indices(self) -> list[Node]:
        return [node.args[0] for side in self.sides for node in side.walk() if node.op == "a"]


@dataclass
class Clauses:
    """`stated` has the index and value of terms such as a(0) = 1, and if each is an exception."""

    equations: list[Equation] = field(default_factory=list)
    stated: list[tuple[Node, Node, bool]] = field(default_factory=list)
    definitions: dict[str, tuple[Node, Node]] = field(default_factory=dict)


def is_bound(condition: Node) -> bool:
    """Whether it is a lower bound, such as n > 2."""
    if condition.op not in ("<", "<=", ">", ">="):
        return False
    low, high = condition.args if "<" in condition.op else condition.args[::-1]
    return high.is_name and not low.names


def clauses_in(text: str) -> Clauses:
    """Raises NumberError if any piece of the text has no place."""
    text = _with_conditions_as_relations(text)
    functions = set(re.findall(r"(?i:where|with|and|let|,) ([b-z])\([a-z]\) ?=", text))
    cuts = [0, *[at for joint in _JOINT.finditer(masked(text)) for at in joint.span()], len(text)]
    check_clauses(len(cuts) / 4)  # A clause may follow two joints, as in ", for".
    pieces, joints = list[tuple[list[str], Node]](), list[str]()
    for number, (begin, end) in enumerate(pairwise(cuts)):
        piece = text[begin:end].strip()
        if number % 2:
            joints.append(piece.lower().replace("unless", "except"))
        elif piece:
            pieces.append((joints, _tree_of(piece, functions)))
            joints = []
    return _Grouping(pieces, joints).clauses


def _tree_of(piece: str, functions: set[str]) -> Node:
    top = masked(piece)
    if re.search(r"[\w)] a\(#*\) ?=", top.partition("=")[2]):
        raise NumberError("two equations run together; put a semicolon between them")
    options = [parsed(each, functions) for each in piece.split(" or ")]
    if options[1:] and not all(map(_is_condition, options)):
        raise unreadable(piece[piece.index(" or ") :])
    return Node("or", tuple(options)) if options[1:] else options[0]


def _is_condition(tree: Node) -> bool:
    return tree.op in ("chain", "among", "or") and not tree.mentions("a")


def _with_conditions_as_relations(text: str) -> str:
    """Rewrite the idioms for a condition on n, so that the parser can read them.

    >>> _with_conditions_as_relations("a(n) = n (n == 1 or 2 mod 3)")
    'a(n) = n for among(mod(n, 3), 1, 2)'
    """

    def among(name: str, wholes: str, modulus: str = "", is_negated: object = False) -> str:
        values = [int(x) for x in re.findall(r"-?\d+", re.sub(r"\+-(\d+)", r"\1 -\1", wholes))]
        if modulus:
            name, values = f"mod({name}, {modulus})", [x % (int(modulus) or 1) for x in values]
        return f"among({name}, {', '.join(map(str, values))})" + (" = 0" if is_negated else "")

    def parity(name: str, word: str) -> str:
        return among(name, "1" if word == "odd" else "0", "2")

    text = re.sub(r"(?:where|with|and) [iI] (?:is|denotes) the imaginary unit", "", text)
    text = re.sub(
        rf"{_NAME} ?(==?|!=|<>|(?:is )?(?:not )?congruent to) ?{_WHOLES}"
        rf" ?(\()?mod(?:ulo)? (\d{{1,9}})(?(4)\)){_ENDS}",
        lambda m: among(m[1], m[3], m[5], re.search("!|<>|not", m[2])),
        text,
    )
    text = re.sub(
        rf"{_NAME} (?:is )?(not )?(?:a multiple of|divisible by) (\d{{1,9}}){_ENDS}",
        lambda m: among(m[1], "0", m[3], m[2]),
        text,
    )
    text = re.sub(
        rf"(?<= )(\d{{1,9}})(?: ?\| ?| divides )([b-z]){_ENDS}",
        lambda m: among(m[2], "0", m[1]),
        text,
    )
    text = re.sub(rf"{_NAME} (?:is )?(even|odd)\b", lambda m: parity(m[1], m[2]), text)
    text = re.sub(r"\b(even|odd) ([b-z])\b", lambda m: f"{parity(m[2], m[1])} and {m[2]}", text)
    text = re.sub(r"(\band|,) (even|odd)\b", lambda m: f"{m[1]} {parity(VARIABLE, m[2])}", text)
    text = re.sub(rf"{_NAME} ?= ?(\d+) ?\.\. ?(\d+){_ENDS}", r"\2 <= \1 <= \3", text)
    text = re.sub(  # The 6 of "1 if n = 0, 6 if n = 1" is no item of a list.
        rf"{_NAME}( mod \d+)? ?(?:==?|in) ?(\{{)?(?=[-\d]+(?:,| or) ?[-\d])"
        rf"{_WHOLES}(?(3)\}}){_ENDS}(?! (?:if|for|when|otherwise|else))",
        lambda m: among(f"({m[1]}{m[2] or ''})", m[4]),
        text,
    )
    for group in reversed([*re.finditer(r"(?<=[\w)\],]) \((#+)\)(?! ?[-+*/^(])", masked(text))]):
        inside = text[group.start(1) : group.end(1)]
        if re.search("[<>=]|among", masked(inside)):  # A condition in brackets.
            text = f"{text[: group.start()]} for {inside}{text[group.end() :]}"
    return re.sub(  # A condition that runs straight into its equation.
        r"((?:[<>]=? ?\d+|among\(mod\(\w+, \d+\)[\d, ]*\)|and [b-z])) (?=a\()", r"\1, ", text
    )


class _Grouping:
    """A condition governs the equation that it follows, unless it opens a clause.

    A lower bound that opens a clause also governs the rest of its sentence. One that is set off at
    the end of a list of cases, or follows cases such as a(2n) and a(2n+1), governs them all. An
    equation's own bound always comes first.
    """

    def __init__(self, pieces: list[tuple[list[str], Node]], last_joints: list[str]) -> None:
        self.clauses = Clauses()
        trees = [tree for _, tree in pieces]
        self._variables = {"n"}.union(
            *[x.names for tree in trees for x in Equation((tree,)).indices]
        )
        self._open: Equation | None = None  # The equation that a condition would now follow.
        self._next = Equation(())  # It collects what stands before its sides.
        self._sentence, self._is_exception = 0, False
        self._shared: list[Node] = []
        ends = [n for n, tree in enumerate(trees) if not _is_condition(tree) and not tree.is_name]
        for number, (joints, tree) in enumerate(pieces):
            self._join(joints)
            self._add(joints, tree, is_last=not ends or number > ends[-1])
        self._join(last_joints)
        dangling = {*last_joints} - {*",;:.", "otherwise", "else", "thereafter"}
        if dangling or self._next.rivals is not None or self._next.is_thereafter:
            raise NumberError("the formula ends too soon")
        self._close()
        uses = Counter(node.op for tree in trees for node in tree.walk())
        if unused := [name for name in self.clauses.definitions if uses[name] == 1 and name != "i"]:
            raise NumberError(f"it defines {unused[0]}, and does not use it")

    def _join(self, joints: list[str]) -> None:
        for number, joint in enumerate(joints):
            if joint == ".":
                self._close()
                self._sentence, self._shared = self._sentence + 1, []
            if joint in (".", ";"):
                self._open, self._is_exception = None, False
            if joint == "except":
                self._is_exception = True
            if joint in ("otherwise", "else", "thereafter"):
                is_last = number == len(joints) - 1 or joints[number + 1] in ".;"
                follows = self._open and not self._open.conditions and is_last
                # In "a(n) = 1 if n = 0, 4n otherwise", the word comes after its equation.
                follows = follows and (not number or joints[-1] != joint)
                equation = self._open if self._open and follows else self._next
                if joint == "thereafter":
                    equation.is_thereafter = True
                else:
                    earlier = [x for x in self.clauses.equations if x is not equation]
                    equation.rivals = [x for x in earlier if x.sentence == earlier[-1].sentence]
                self._open = self._open if follows else None

    def _close(self) -> None:
        """Bounds that no equation has followed belong to those before them."""
        waiting, self._next.conditions = self._next.conditions, []
        if waiting and (not self.clauses.equations or not all(map(is_bound, waiting))):
            raise NumberError("a condition on n belongs to no equation")
        for equation in self.clauses.equations if waiting else ():
            equation.shared = equation.shared or waiting

    def _add(self, joints: list[str], tree: Node, is_last: bool) -> None:
        sides = _sides(tree)
        if tree.is_name and tree.op in self._variables and {"for", "and"} & {*joints}:
            return  # As in "for all n".
        if len(sides) == 2 and _is_condition(tree) and self._defines(sides[0]):
            if sides[0].op in self.clauses.definitions:
                raise NumberError(f"it defines {sides[0].op} twice")
            if len(self.clauses.definitions) >= _MOST_DEFINITIONS:
                raise too_large(f"it may have at most {_MOST_DEFINITIONS} definitions")
            self.clauses.definitions[sides[0].op] = sides[0], sides[1]
        elif _is_condition(tree):
            self._add_condition(joints, tree, is_last)
        elif not tree.mentions("a") or tree.op != "chain":
            if not self.clauses.equations:
                raise NumberError("give an equation such as a(n) = ..., a G.f., or a signature")
            last = self.clauses.equations[-1]
            is_a_condition = {*_OPENERS, "where", "with"} & {*joints[-1:]}
            if is_a_condition or not (last.conditions or self._next.rivals):
                raise NumberError("an expression stands where a condition on n should")
            self._add_equation((last.sides[0], tree), is_bare=True)
        elif not sides:
            raise NumberError("only equations are decided, and not inequalities")
        elif any(index.names for index in Equation(sides).indices):
            self._add_equation(sides)
        else:
            *terms, value = sides
            if any(term.op != "a" for term in terms) or value.mentions("a"):
                raise NumberError("a single term must be stated as in a(0) = 1")
            self.clauses.stated += [(term.args[0], value, self._is_exception) for term in terms]
            self._open = self._open if "with" in joints or self._is_exception else None

    def _defines(self, head: Node) -> bool:
        is_letter = len(head.op) == 1 and head.op.isalpha()
        return is_letter and head.op not in self._variables and all(x.is_name for x in head.args)

    def _add_condition(self, joints: list[str], tree: Node, is_last: bool) -> None:
        conditions = [*tree.args] if tree.op == "chain" else [tree]
        if self._is_exception:
            conditions = [Node("not", (tree,))]
        is_set_off = bool({",", ":"} & {*joints})
        opens = _OPENERS & {*joints} and (is_set_off or "and" in joints)
        if self._open and self._open.is_led and opens and not is_last:
            self._open = None  # As in "if n is odd, a(n) = 1, if n is even, a(n) = 2".
        if not self._open:
            self._next.conditions += conditions
            return
        self._open.conditions += conditions
        bounds = conditions if all(map(is_bound, conditions)) else []
        is_strided = any(index.mentions("*") for index in self._open.indices)
        for other in self.clauses.equations if bounds and (is_set_off or is_strided) else ():
            if other.sentence == self._sentence:
                other.shared = other.shared or bounds

    def _add_equation(self, sides: tuple[Node, ...], is_bare: bool = False) -> None:
        if self._is_exception:  # As in "a(n) = 4n, except a(n) = 1 if n = 0".
            raise NumberError("only single terms and values of n can be excepted")
        equation, self._next = self._next, Equation(())
        equation.sides, equation.sentence = sides, self._sentence
        equation.is_led = bool(equation.conditions)
        if bounds := [*filter(is_bound, equation.conditions)]:
            self._shared = bounds
        equation.shared = self._shared
        equation.needs_condition = is_bare
        for earlier in self.clauses.equations[-1:]:
            may_govern = earlier.is_led and not all(map(is_bound, earlier.conditions))
            equation.needs_condition |= may_govern and earlier.sentence == self._sentence
            if equation.is_thereafter and not earlier.is_thereafter:
                raise NumberError("'thereafter' may only follow single terms")
            equation.is_thereafter = earlier.is_thereafter
        self.clauses.equations.append(equation)
        self._open = equation


def _sides(tree: Node) -> tuple[Node, ...]:
    """Those of an equation, or none if the tree is anything else."""
    if tree.op != "chain" or any(relation.op != "=" for relation in tree.args):
        return ()
    return tree.args[0].args[0], *[relation.args[1] for relation in tree.args]
