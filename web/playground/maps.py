"""The jobs of the tab for maps."""

import re
from contextlib import suppress
from functools import lru_cache
from itertools import product
from shlex import quote

from playground.sketch import Sketch
from playground.work import STEP, Job, Message, check_length, choice, drawn, refusal, saved
from tilewalk import Garden, LimitError, MapError, Maze, Polygon, TilewalkError
from tilewalk.crystals.formats.any_text import holds_a_net, looks_like_net
from tilewalk.debug.explain.explanation import explained, picture_of
from tilewalk.debug.explain.my_answer import assess, errors, exactly
from tilewalk.debug.garden.problem import GardenProblem
from tilewalk.debug.garden.scene import opening_view
from tilewalk.debug.kinds import puzzle_of
from tilewalk.debug.problem import Problem
from tilewalk.output import numbers
from tilewalk.output.blocks import Section
from tilewalk.output.html import as_html, body
from tilewalk.output.text import counted
from tilewalk.puzzles.found import Found
from tilewalk.puzzles.garden.notes import notes_on
from tilewalk.puzzles.garden.reach import questions
from tilewalk.puzzles.maps.grids import Point
from tilewalk.puzzles.pipes.loop import loops_through_start
from tilewalk.puzzles.reading import inputs_in

Input = Maze | Garden | Polygon

_FILE = "map.txt"
_FAR = 250  # Steps. A longer walk on a tiled garden has its beginning drawn while it is counted.
_CODE = re.compile(r"(?m)^\s*(?:def|import|for|while|return|const|let|function|print)\b")
_CRYSTAL = re.compile(r"(?im)^\s*crystal\s*$")
_MAZE_QUESTIONS = [
    {"part": 1, "title": "Part 1", "text": "steps to the farthest tile"},
    {"part": 2, "title": "Part 2", "text": "tiles inside the loop"},
]


def solve(form: Message) -> Job:
    """Ask which map or loop is meant, if that is open. Then answer, draw and explain."""
    check_length(form["map"])
    found = inputs_in(form["map"])
    if len(found) > 1:
        options = {str(n): f"Map {n}, on {each.lines}" for n, each in enumerate(found, 1)}
        yield choice("pick", f"This text holds {len(found)} maps. Which one?", options)
    if not (chosen := _picked(found, form)):
        return
    grid, asked = chosen.read(), list[int | None]()
    with suppress(TilewalkError):  # Steps that are half typed are refused once the map is shown.
        asked.append(_steps(form) if isinstance(grid, Garden) else None)
    yield {
        "read": {
            "kind": grid.kind,
            "summary": _summary(grid),
            "clean": str(grid),
            "line": int(chosen.lines.split()[1]) if len(found) > 1 else 1,
            "notes": notes_on(grid, asked)
            + ([*_problem(grid, form).notes] if grid.kind == "moves" else []),
        }
    }
    if isinstance(grid, Polygon):
        yield from _solve_polygon(grid, form)
    else:
        yield from (_solve_maze if isinstance(grid, Maze) else _solve_garden)(grid, form)


def _summary(grid: Input) -> str:
    if isinstance(grid, Polygon):
        return f"A loop of {len(grid.corners):,} {grid.kind}"
    return "A {}×{} {}".format(*grid.shape, grid.noun)


def _solve_polygon(polygon: Polygon, form: Message) -> Job:
    problem = _problem(polygon, form)
    asked = [
        {"part": part, "title": f"Part {part}", "text": question.label.partition("(")[2][:-1]}
        for part, question in problem.questions.items()
    ]
    yield {"questions": asked, **_answers(problem, form)}
    yield from [] if form["no_spoilers"] else [drawn(problem.lesson.view())]
    yield _explanation(problem, form)


def _picked(found: list[Found], form: Message) -> Found | None:
    numbered = {str(n): each for n, each in enumerate(found, 1)}
    return numbered.get(form["pick"]) if len(found) > 1 else found[0]


def _grid(form: Message) -> Input:
    if not (chosen := _picked(inputs_in(form["map"]), form)):
        raise MapError("choose one of the maps first")
    grid: Input = chosen.read()
    return grid


def _solve_maze(maze: Maze, form: Message) -> Job:
    if len(pipes := loops_through_start(maze)) > 1:
        options = {pipe: f"S hides {pipe}" for pipe in pipes}
        yield choice("pipe", "Two loops meet at S. Which one?", options)
        if form["pipe"] not in pipes:
            sketch = Sketch(str(maze).split(), "Two loops meet at S")
            yield from [drawn(sketch)] if sketch.is_worth_drawing else ()
            return
    problem = _problem(maze, form)
    yield {"questions": _MAZE_QUESTIONS, **_answers(problem, form)}
    yield from _bare(maze) if form["no_spoilers"] else [drawn(problem.lesson.view())]
    yield _explanation(problem, form)


def _bare(grid: Maze | Garden) -> list[Message]:
    """The map alone, since a picture of its answer has the answer in it."""
    sketch = Sketch(str(grid).split(), "Your map")
    return [drawn(sketch)] if sketch.is_worth_drawing else []


def _solve_garden(garden: Garden, form: Message) -> Job:
    """Whatever is quick comes first, since a tiled garden's law may be slow or out of reach."""
    asked = questions(_steps(form), form["tiled"])
    yield {"questions": [_question(*each, is_own=bool(form["steps"].strip())) for each in asked]}
    steps, tiled = asked[0]
    if tiled and steps > _FAR and not (form["frame"] or form["no_spoilers"]):
        yield drawn(opening_view(garden, STEP.meter(), copies=1))
    first = _problem(garden, form, part=1 if asked[1:] else None)
    assert isinstance(first, GardenProblem)
    yield _answers(first, form)
    yield from _bare(garden) if form["no_spoilers"] else [drawn(first.lesson.view(form["frame"]))]
    try:
        yield _answers(whole := _problem(garden, form), form)
    except LimitError:
        yield _explanation(first, form)
        raise
    yield _explanation(whole, form)


def _question(steps: int, tiled: bool, is_own: bool) -> Message:
    part, count = 2 if tiled else 1, counted(steps, "step")
    return {
        "part": part,
        "title": f"Part {part}" + (", with other steps" if is_own else ""),
        "text": f"plots after {count}" + (", as the map repeats" if tiled else ""),
    }


def _steps(form: Message) -> int | None:
    return numbers.steps(form["steps"].strip()) if form["steps"].strip() else None


def _problem(grid: Input, form: Message, part: int | None = None) -> Problem:
    if isinstance(grid, Garden):
        return _kept(grid, steps=_steps(form), tiled=form["tiled"], part=part)
    if isinstance(grid, Polygon):
        return _kept(grid, part=part)
    pipe = form["pipe"] if form["pipe"] and len(loops_through_start(grid)) > 1 else None
    return _kept(grid, start_pipe=pipe, part=part)


@lru_cache(4)
def _kept(grid: Input, **options: object) -> Problem:
    """A diagnosis or a download need not solve the map again."""
    return puzzle_of(grid).problem(grid, STEP.meter(), **options)


def _answers(problem: Problem, form: Message) -> Message:
    answers = problem.answers.items()
    return {"answers": {part: None if form["no_spoilers"] else str(n) for part, n in answers}}


def _explanation(problem: Problem, form: Message) -> Message:
    found = explained(problem, spoilers=not form["no_spoilers"])
    return {"explanation_html": as_html(found.sections)}


def diagnose(form: Message) -> Job:
    guess, grid = exactly(numbers.guess(form["guess"])), _grid(form)
    has_parts = not isinstance(grid, Garden) or len(questions(_steps(form), form["tiled"])) > 1
    part = int(form["part"]) if form["part"] and has_parts else None
    problem = _problem(grid, form, part)
    is_right, spoilers = guess in problem.answers.values(), not form["no_spoilers"]
    if not is_right:  # The search for a mistake may pass a limit.
        yield {
            "assessment_html": body(Section("", errors(problem, guess, spoilers))),
            "is_right": False,
        }
    yield {"assessment_html": body(assess(problem, guess, spoilers).section), "is_right": is_right}


def save(form: Message) -> Job:
    if form["no_spoilers"]:
        raise MapError("that picture has the answers in it, so turn No spoilers off to save it")
    problem = _problem(_grid(form), form, 1 if form["only_part_1"] else None)
    yield saved(picture_of(problem, STEP.meter(), None, "", None), form["format"])


def refuse(error: TilewalkError | MemoryError, form: Message) -> Message:
    """A fault in the map comes with a picture of it."""
    message = refusal(error, _command(form), _FILE)
    if not isinstance(error, MapError):
        return message
    if _is_a_net(form["map"]):
        return {"text": "This is not a map, but it looks like a net.", "tab": "net"}
    if len(_CODE.findall(form["map"])) > 2:
        return {
            "text": f"This looks like code. As a map it fails: {error.for_page}.",
            "tab": "solver",
        }
    sketch = _sketch(form, message.get("line", 0), message.get("column", 0))
    return message | (drawn(sketch) | {"tile": sketch.fault} if sketch.is_worth_drawing else {})


def _is_a_net(text: str) -> bool:
    """A crystal is not read to make sure, since the page loads that code only for the nets' tab."""
    with suppress(TilewalkError):
        data = text.encode(errors="replace")
        return looks_like_net(data) if _CRYSTAL.search(text) else holds_a_net(data)
    return False


def _sketch(form: Message, line: int, column: int) -> Sketch:
    """Of the map if it can be read, and otherwise of the text as it stands."""
    try:
        grid = _grid(form)
    except TilewalkError:
        rows = form["map"].rstrip().split("\n")
        is_there = 0 < line <= len(rows) and 0 < column <= len(rows[line - 1])
        return Sketch(rows, "The text as it stands", (line - 1, column - 1) if is_there else None)
    sketch = Sketch(str(grid).split(), "No loop closes")
    if isinstance(grid, Polygon) or not sketch.is_worth_drawing:
        return sketch
    place, tiles = f"line {line}, column {column}", product(*map(range, grid.shape))
    fault: Point | None = next(
        ((r, c) for r, c in tiles if grid.place(grid.index((r, c))) == place), None
    )
    return Sketch(sketch.rows, sketch.caption, fault)


def _command(form: Message) -> str:
    steps = form["steps"].strip()
    flags = [f"--steps {quote(steps)}"] * bool(steps) + ["--tiled"] * form["tiled"]
    words = ["tilewalk", *["garden"] * bool(flags), _FILE, *flags]
    if form.get("diagnoses"):
        words = ["tilewalk explain", _FILE, *flags, f"--my-answer={quote(form['guess'].strip())}"]
        words += [f"--part {form['part']}"] * (form["part"] in ("1", "2") and not flags)
        words += ["--no-spoilers"] * form["no_spoilers"]
    if form["pipe"] in [*"|-LJ7F"]:
        words.append(f"--start-pipe={quote(form['pipe'])}")
    return " ".join(words + [f"--pick {form['pick']}"] * form["pick"].isdecimal())
