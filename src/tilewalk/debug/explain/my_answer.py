"""What to tell a user about their own number."""

from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from math import log
from numbers import Integral

from tilewalk.debug.diagnosis import Guess, Suspect, suspects
from tilewalk.debug.explain.telling_apart import tell_apart
from tilewalk.debug.findings import FLOATS, Mistake, Sample
from tilewalk.debug.problem import Problem, Specimen
from tilewalk.output.blocks import Advice, Block, Diagram, Item, Map, OnPage, Section
from tilewalk.output.text import listed

_MOST_SHOWN = 4
_SHOWN_SIDE = 21  # A larger map is offered by the arguments that generate it.
_ALIKE = 3  # Answers within this factor of each other are both compared with a guess.


@dataclass(frozen=True)
class Assessment:
    correct: bool
    mistakes: tuple[Mistake, ...]
    samples: tuple[Sample, ...]
    section: Section
    answers_instead: str | None = None


def exactly(number: int | float | Fraction) -> Guess:
    """A float is taken as it prints."""
    if isinstance(number, Integral | Fraction):
        value = Fraction(number if isinstance(number, Fraction) else int(number))
    elif isinstance(number, str):
        raise TypeError("my_answer is a number, not text")
    else:
        value = Fraction(str(number))
    return int(value) if value.denominator == 1 else value


def assess(problem: Problem, guess: Guess, spoilers: bool = True) -> Assessment:
    """Without `spoilers`, it has no answer, and nothing from which one can be worked out."""
    title, answers = f"Your answer: {_shown(guess)}", problem.answers
    if right := [problem.questions[part].label for part in answers if answers[part] == guess]:
        return Assessment(True, (), (), Section(title, [f"That is right for {listed(right)}."]))
    for part in answers:
        if abs(Fraction(guess - answers[part])) < 1:
            suspect = Suspect(part, (FLOATS,), ())
            section = Section(title, [_error(problem, part, guess, spoilers), suspect.item()])
            return Assessment(False, (suspect.mistake(problem),), (), section)
    found = suspects(problem, guess)
    if isinstance(guess, int) and (other := problem.mistakes.other_question(guess)):
        return _of_another_question(problem, guess, other, found, spoilers)
    strong = [suspect for suspect in found if suspect.strong]
    parts = sorted(
        {s.part for s in strong} or {*_nearest(problem, guess), *(s.part for s in found[:1])}
    )
    blocks: list[Block] = [_error(problem, part, guess, spoilers) for part in parts]
    shape, samples = problem.mistakes.deductions(parts[-1], round(guess)) if spoilers else ([], ())
    blocks += [*_suspected(strong or found), *shape, *_pointed_at(problem, parts, guess, spoilers)]
    if len(strong) != 1:
        shown = (strong or found)[:_MOST_SHOWN]
        blocks += _offer(problem, [s for s in shown if s.part == shown[0].part]) or [_next(problem)]
    mistakes = tuple(suspect.mistake(problem) for suspect in found)
    return Assessment(False, mistakes, samples, Section(title, blocks))


def _next(problem: Problem) -> Advice:
    lead = "To find out when it goes wrong,"
    command = f"{lead} run `tilewalk check -- COMMAND` with the command that runs your solver."
    library = f"{lead} give your solver to `check_solver`."
    if problem.tiles:
        command += " Or print the tiles that it counts, and give them to --my-tiles."
        library += " Or give the tiles that it counts as my_tiles=."
    page = f"{lead} paste your solver under My code."
    return Advice(command=command, library=library, page=page)


def _pointed_at(problem: Problem, parts: list[int], guess: Guess, spoilers: bool) -> list[Block]:
    """What in the input the number stands for, with a picture unless that shows the answer."""
    part, display = parts[-1], problem.display
    if not (sentences := display.on_answer(part, guess, spoilers)):
        return []
    blocks: list[Block] = [" ".join([f"For part {part}:"] * (len(parts) > 1) + sentences)]
    if spoilers:
        marked = display.marked(part, guess)
        blocks += [Diagram(marked.rows), " ".join(marked.key)]
    return blocks


def _of_another_question(
    problem: Problem, guess: int, other: str, found: list[Suspect], spoilers: bool
) -> Assessment:
    """Assess a number that answers another question. Single mistakes count as weak evidence."""
    found = [replace(suspect, strong=False) for suspect in found if len(suspect.causes) == 1]
    blocks: list[Block] = [
        f"That is the right answer to another question about this map: {other}.",
        *errors(problem, guess, spoilers),
    ]
    if found:
        summaries = ", or if ".join(suspect.summary for suspect in found[:_MOST_SHOWN])
        blocks.append(f"You would also get it if {summaries}.")
    blocks += _pointed_at(problem, [*problem.answers], guess, spoilers)
    mistakes = tuple(suspect.mistake(problem) for suspect in found)
    return Assessment(False, mistakes, (), Section(f"Your answer: {guess}", blocks), other)


def errors(problem: Problem, guess: Guess, spoilers: bool) -> list[Block]:
    """How far a wrong number is from the answers that it is nearest to. This is quick."""
    return [_error(problem, part, guess, spoilers) for part in _nearest(problem, guess)]


def _shown(number: Guess) -> str:
    if number.denominator == 1:
        return str(number)
    whole, rest = divmod(abs(Fraction(number)), 1)
    digits = f"{Decimal(rest.numerator) / rest.denominator:f}"[1:]
    return f"{'-' if number < 0 else ''}{whole}{digits}"


def _nearest(problem: Problem, guess: Guess) -> list[int]:
    gaps = {p: abs(log(1 + abs(round(guess))) - log(1 + a)) for p, a in problem.answers.items()}
    return [part for part, gap in gaps.items() if gap <= min(gaps.values()) + log(_ALIKE) / 2]


def _error(problem: Problem, part: int, guess: Guess, spoilers: bool) -> str:
    right, question = problem.answers[part], problem.questions[part].label
    way = f"too {'high' if guess > right else 'low'}"
    if not spoilers:
        return f"For {question}, it is {way}."
    error = _shown(abs(Fraction(guess - right)))
    return f"For {question}, it is {error} {way}. The answer is {right}."


def _suspected(found: list[Suspect]) -> list[Block]:
    if not found:
        return ["None of the mistakes that we know gives exactly your number on this map."]
    shown, rest = found[:_MOST_SHOWN], found[_MOST_SHOWN : 3 * _MOST_SHOWN]
    if not found[0].strong:
        these = "Each mistake below" if len(found) > 1 else "The mistake below"
        lead = f"{these} gives your number on this map, but that could be a coincidence."
    elif len(found) > 1:
        lead = "It is very likely one of these. Each gives exactly your number on this map."
    else:
        lead = "This mistake gives exactly your number on this map, which is hardly a coincidence."
    mixed = len({suspect.part for suspect in shown}) > 1
    blocks: list[Block] = [lead]
    blocks += [s.item(f"That would be in part {s.part}." if mixed else "") for s in shown]
    if rest:
        blocks.append(f"It is also possible that {'; or that '.join(s.summary for s in rest)}.")
    return blocks


def _offer(problem: Problem, found: list[Suspect]) -> list[Block]:
    """A map that tells the suspects apart. No map does so for some, such as two overflows."""
    if not found or not (offer := tell_apart(problem, found)):
        return []
    (specimen, groups), part = offer, found[0].part
    aim = "To find out" if len(groups) == len(found) else "To narrow that down"
    return [
        *_where(aim, specimen, specimen.problem.questions[part].label),
        f"The right answer there is {specimen.problem.answers[part]}.",
        *(
            Item(
                f"You would get {' or '.join(map(_shown, group.numbers))} if "
                f"{'; or if '.join(suspect.summary for suspect in group.suspects)}."
            )
            for group in groups
        ),
    ]


def _where(aim: str, specimen: Specimen, question: str) -> list[Block]:
    problem, recipe = specimen.problem, specimen.recipe
    if not recipe or max(problem.shape) <= _SHOWN_SIDE:
        lead = f"{aim}, run your solver on this small map, for {question}:"
        return [lead, Map(problem.text.splitlines())]
    lead = f"{aim}, run your solver for {question} on the map from"
    on_page = f"{aim}, run your solver on this map, for {question}:", Map(problem.text.splitlines())
    flags = "--family {} --size {}x{} --seed {}".format(recipe.family, *recipe.size, recipe.seed)
    keywords = f'family="{recipe.family}", size={recipe.size}, seed={recipe.seed}'
    advice = Advice(
        command=f"{lead} `tilewalk generate {recipe.kind} {flags}`.",
        library=f"{lead} `generate_{recipe.kind}({keywords})`.",
    )
    return [OnPage(on_page, [advice])]
