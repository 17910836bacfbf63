"""The playground's jobs. Each yields what the page is to show, as soon as that is known.

Keys that end in `html` hold markup in which the package has escaped all text. The rest is text.
"""

import json
from argparse import ArgumentTypeError
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any

from checking import checked
from unclosed import Unclosed

from tilewalk import LimitError, MapError, Maze, TilewalkError, picture
from tilewalk.cli import formulas, values
from tilewalk.core.findings import Section
from tilewalk.core.progress import Meter, Progress
from tilewalk.explanation import explained
from tilewalk.kinds import puzzle_of
from tilewalk.maps.grids import Garden, parse_either
from tilewalk.nets.net import Net
from tilewalk.nets.reading import nets_in, only_net
from tilewalk.nets.scene import NetView
from tilewalk.nets.sequence import Survey
from tilewalk.nets.uniform import symbol_of
from tilewalk.puzzle import Problem
from tilewalk.render.page import article, figures
from tilewalk.verdict import exactly, verdict_on

Message = dict[str, Any]
Job = Generator[Message, Any, None]

_MOST_CHARACTERS, _MEMORY, _SECONDS = 2_000_000, 400 << 20, 30


def _asked(form: Message) -> tuple[Maze | Garden, Message]:
    if len(form["map"]) > _MOST_CHARACTERS:
        raise LimitError("the map is too large")
    if isinstance(grid := parse_either(form["map"]), Maze):
        return grid, {}
    steps = values.steps(form["steps"].strip()) if form["steps"].strip() else None
    return grid, {"steps": steps, "tiled": form["tiled"]}


def _problem(grid: Maze | Garden, options: Message, progress: Progress) -> Problem:
    return puzzle_of(grid).problem(grid, Meter(progress, _MEMORY, _SECONDS), **options)


def solve(form: Message, progress: Progress) -> Job:
    grid, options = _asked(form)
    yield {"kind": grid.alphabet.command, "clean": str(grid), "notes": grid.notes}
    try:
        problem = _problem(grid, options, progress)
        answers = [(problem.questions[part].text, str(n)) for part, n in problem.answers.items()]
    except MapError:
        if isinstance(grid, Maze) and Unclosed.fits(grid):
            yield _drawn(Unclosed(grid))
        raise
    yield {"answers": answers}
    yield _drawn(problem.view())
    yield {"explanation_html": article(explained(problem).sections)}


def _drawn(view: Any) -> Message:
    html, data = figures(view)
    return {"figure_html": html, "data": data}


def diagnose(form: Message, progress: Progress) -> Job:
    guess = exactly(values.guess(form["guess"]))
    verdict = verdict_on(_problem(*_asked(form), progress), guess)
    yield {"verdict_html": article([verdict.section])}


def _net(form: Message) -> Net:
    if symbol_of(text := form["tiling"] or form["net"].strip()):
        return Net.named(text)
    return only_net(nets_in(form["net"], "net"), form["name"].strip() or None)


def net(form: Message, progress: Progress) -> Job:
    graph, sections = _net(form), []
    survey = Survey(graph, progress, _MEMORY, _SECONDS)
    vertex = form["vertex"].strip()
    found = survey.distinct([vertex] if vertex else graph.vertices)
    for names, sequence, formula in found:
        rows = [("terms", ", ".join([*map(str, sequence.terms(12)), "..."]))]
        rows += formulas.formula_rows(formula)
        title = f"{graph.name}, from {'vertices' if names[1:] else 'vertex'} {', '.join(names)}"
        sections.append(Section(title, tuple(f" {key:14}{value}" for key, value in rows)))
    yield {"explanation_html": article(sections), "notes": graph.notes}
    yield _drawn(NetView(graph, found[0][1], None))


def download(form: Message, progress: Progress) -> Job:
    if form["of"] == "net":
        drawn = picture(_net(form), vertex=form["vertex"].strip() or None, max_seconds=_SECONDS)
    else:
        grid, options = _asked(form)
        drawn = picture(grid, progress=progress, max_memory=_MEMORY, **options)
    drawn.save(path := Path("picture.html" if form["format"] == "html" else "picture.svg"))
    yield {"file": path.read_text("utf-8")}


def check(form: Message, progress: Progress) -> Job:
    return checked(form["solver"], form["language"], form["puzzle"], progress)


_JOBS: dict[str, Callable[[Message, Progress], Job]] = {
    job.__name__: job for job in (solve, diagnose, net, download, check)
}


def _command(name: str, form: Message) -> str:
    """What does the same without the browser's limits. Only parsed numbers go into it."""
    if name == "net" or form.get("of") == "net":
        return "tilewalk net net.txt --max-seconds 600"
    steps = "".join(c for c in form["steps"] if c in "0123456789eE^")
    flags = [f"--steps {steps}"] * bool(steps) + ["--tiled"] * form["tiled"]
    return " ".join(["tilewalk garden map.txt", *flags] if flags else ["tilewalk map.txt"])


def start(name: str, request: str, progress: Progress) -> Generator[str, str | None, None]:
    """A job that speaks JSON, and ends in a message in place of an error."""
    form = json.loads(request)
    job, reply = _JOBS[name](form, progress), None
    try:
        while True:
            text = yield json.dumps(job.send(reply))
            reply = text and json.loads(text)
    except StopIteration:
        return
    except (LimitError, MemoryError) as error:
        cause = str(error).partition(";")[0] or "it ran out of memory"
        advice = f"Save it to a file, and run: {_command(name, form)}"
        yield json.dumps({"error": f"This is too hard for the browser: {cause}. {advice}"})
    except (TilewalkError, ArgumentTypeError) as error:
        yield json.dumps({"error": getattr(error, "for_command", str(error))})
