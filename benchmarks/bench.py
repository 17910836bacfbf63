"""Time tilewalk from text to both answers, beside other solvers. Prints a Markdown table."""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from statistics import median

import advent_of_code
import baseline
import polygons
from timing import SelfTimed, first_line_and_last, measured, peak_bytes, race, show, warm

from tilewalk import (
    Garden,
    Maze,
    Net,
    Polygon,
    cli,
    explain,
    find_loop,
    generate_garden,
    generate_maze,
    growth_law,
    picture,
    reach,
    verify,
)
from tilewalk.cli.version import describe
from tilewalk.debug.check.answers.output import numbers
from tilewalk.nets.report.writing import periodic_graph

TILEWALK = str(Path(sys.executable).with_name("tilewalk"))
ARGPARSE = [sys.executable, "-c", "import argparse; argparse.ArgumentParser().parse_args()"]
RUN = partial(subprocess.run, check=True, capture_output=True)
TARGETS = {"MFI": 0.12, "EMM-17_A": 1, "SSZ-57": 25, "tep": 25}  # In yardsticks.
LAW_MAPS = [("scatter", 0), ("scatter", 1), ("maze", 0), ("late-lane", 0), ("doors", 1)]

# The edits that put each bug into the baseline solvers.
BUGS = {
    ("pipes", "no bug"): ("", ""),
    ("pipes", "every bend crosses"): ('"|7F"', '"|7FLJ"'),
    ("pipes", "junk is not counted"): ("+= inside", '+= inside and tile == "."'),
    ("pipes", "S never crosses"): ('tile in "|7F"', 'tile in "|7F" and (r, c) != (row, col)'),
    ("garden", "no bug"): ("", ""),
    ("garden", "one parity"): ("d % 2 == steps % 2", "d % 2 == 0"),
    ("garden", "the wrong n"): ("26501365 // side", "26501365 // side + 1"),
    ("garden", "a wrong wrap"): ("plot[1] % side", "abs(plot[1]) % side"),
}


def pipes(text):
    loop = find_loop(Maze.parse(text))
    return loop.farthest, loop.enclosed


def garden(text):
    plots = Garden.parse(text)
    return reach(plots, 64).plots, reach(plots, 26501365, tiled=True).plots


def whole_garden(text):
    return reach(Garden.parse(text), 10**18).plots


def pypi(day, text):
    return [int(advent_of_code.solve(2023, day, part, text)) for part in (1, 2)]


def external(command, kind, path):
    words = [word.replace("{kind}", kind).replace("{input}", str(path)) for word in command]
    with open(path) as stdin:
        printed = subprocess.run(words, stdin=stdin, capture_output=True, text=True, check=True)
    own = re.search(r"^seconds: (\S+)$", printed.stdout, re.MULTILINE)
    answers = SelfTimed(n.value for n in numbers(printed.stdout) if "seconds" not in n.line)
    answers.seconds = own and float(own[1])
    return answers


def saved(folder, text):
    (path := Path(folder, "map.txt")).write_text(text)
    return path


def peers(args, kind, path):
    numbered = enumerate(args.peer, 1)
    return {f"peer {n}": partial(external, command, kind, path) for n, command in numbered}


def row(work, ours, others=""):
    print(f"| {work} | {ours} | {others} |", flush=True)


def versus(work, times):
    ours = times.pop("tilewalk")
    others = (f"{name}: {show(t)} ({ours / t:.3g}x)" for name, t in times.items())
    row(work, show(ours), "; ".join(others))


def in_process(args, name, kind, path):
    solve, day = {"pipes": (pipes, 10), "garden": (garden, 21)}[kind]
    text = path.read_text()
    ours = {"tilewalk": partial(solve, text)}
    versus(f"{name}, in-process", race(ours | {"PyPI": partial(pypi, day, text)}, 501))
    if others := peers(args, kind, path):
        versus(f"{name}, warm", race({"tilewalk": partial(warm, ours["tilewalk"])} | others, 31))


def puzzle(args, folder):
    for path in args.garden:
        in_process(args, path.name, "garden", path)
    for kind, solve, grid in (
        ("pipes", pipes, generate_maze()),
        ("garden", garden, generate_garden()),
    ):
        text, name = str(grid), "{}x{} {}".format(*grid.shape, type(grid).__name__.lower())
        path, ours = saved(folder, text), {"tilewalk": partial(solve, text)}
        in_process(args, name, kind, path)
        # Slow contenders race apart, or they would leave the caches cold for whoever ran next.
        slow = {"baseline": partial(getattr(baseline, kind), text)} | peers(args, kind, path)
        versus(f"{name}, in-process, between slow runs", race(ours | slow, 15))
        command = [TILEWALK, kind, str(path)]
        processes = {"tilewalk": partial(RUN, command), "bare argparse": partial(RUN, ARGPARSE)}
        versus(f"{name}, whole process", race(processes, 101, agree=False))


def lists(args, folder):
    """A peer whose answers differ is named, and not timed."""
    texts = {path.name: path.read_text() for path in args.list} | polygons.shapes()
    for name, text in texts.items():
        kind, right = Polygon.parse(text).kind, polygons.ours(text)
        others = peers(args, kind, saved(folder, text))
        others["Shapely"] = partial(polygons.with_shapely, text)
        if kind == "moves":
            others["Shapely"] = partial(warm, others["Shapely"])
        wrong = [peer for peer, run in others.items() if not polygons.agrees(run, right)]
        others = {peer: run for peer, run in others.items() if peer not in wrong}
        times = race({"tilewalk": partial(warm, partial(polygons.ours, text))} | others, 5)
        versus(f"{name}, warm" + "".join(f"; {peer} is wrong" for peer in wrong), times)
    for kind, family, samples in polygons.samples():
        wrong = Counter()
        for text in samples:
            others = peers(args, kind, saved(folder, text))
            others["Shapely"] = partial(polygons.with_shapely, text)
            right = polygons.ours(text)
            wrong.update({peer: not polygons.agrees(run, right) for peer, run in others.items()})
        counts = "; ".join(f"{peer}: {count}" for peer, count in wrong.items())
        row(f"Wrong answers on {len(samples)} lists of {kind}, `{family}`", "", counts)
    for name, text in polygons.large().items():
        seconds, size = measured(TILEWALK, saved(folder, text))
        row(f"{name}, whole process", f"{show(seconds)} and {size:.0f} MB resident")


def large(args, folder):
    text = str(generate_maze(size=4000))
    contenders = {"tilewalk": partial(pipes, text), "baseline": partial(baseline.pipes, text)}
    versus("4000x4000 maze", race(contenders | peers(args, "pipes", saved(folder, text)), 3))
    row("4000x4000 maze, memory", f"{peak_bytes(partial(pipes, text)) / 4000**2:.2f} bytes a tile")


def scaling(args, folder):
    for name, solve, make in (
        ("maze", pipes, lambda side: generate_maze(size=side)),
        (
            "bounded garden",
            whole_garden,
            lambda side: generate_garden(family="even-side", size=side),
        ),
    ):
        runs = {side: partial(solve, str(make(side))) for side in (10_000, 1000)}
        big, small = (t / side**2 * 1e9 for side, t in race(runs, 7, agree=False).items())
        row(
            f"10,000x10,000 {name}",
            f"{big:.2f} ns and {peak_bytes(runs[10_000]) / 10**8:.2f} bytes a tile",
            f"1000x1000: {small:.2f} ns a tile ({big / small:.3g}x)",
        )


def search(args, folder):
    run = partial(reach, generate_garden(), 10_000, tiled=True, method="search")
    seconds, plots = race({"": run}, 3, agree=False)[""], 2 * run().plots
    memory = f"{8 * peak_bytes(run) / plots:.2f} bits a plot"
    row("Tiled search to 10,000 steps", f"{show(seconds)} and {memory}")


def law(args, folder):
    gardens = {path.name: Garden.read(path) for path in args.law_map} or {
        f"`{family}`, seed {seed}": generate_garden(family=family, seed=seed)
        for family, seed in LAW_MAPS
    }
    contenders = {}
    for name, plots in gardens.items():
        found = growth_law(plots)
        if found(3000) != reach(plots, 3000, tiled=True, method="search").plots:
            raise SystemExit(f"the law and the search differ on {name}")
        contenders[name, "find"] = partial(growth_law, plots)
        contenders[name, "use"] = partial(found, 10**100)
    if args.yardstick:
        contenders["yardstick"] = partial(RUN, args.yardstick)
    times = race(contenders, 3, agree=False)
    for name in gardens:
        find, use, unit = times[name, "find"], times[name, "use"], times.get("yardstick")
        memory = peak_bytes(contenders[name, "find"]) / 1e6
        row(
            f"Law of {name}",
            f"{show(find)} and {memory:.0f} MB; at 10^100, {show(use)}",
            f"yardstick: {show(unit)} ({find / unit:.2g}x; {use / unit:.2g}x)" if unit else "",
        )


def long_run(args, work, *commands, target=None):
    """A row for one run of each command in turn, with a run of the yardstick on each side."""
    before = measured(*args.yardstick)[0] if args.yardstick else 0
    times, sizes = zip(*(measured(*command) for command in commands), strict=True)
    unit = (before + measured(*args.yardstick)[0]) / 2 if args.yardstick else 0
    ours = f"{show(sum(times))} and {max(sizes):.0f} MB resident"
    if len(times) > 1:
        ours += f"; median {show(median(times))}, slowest {show(max(times))}"
    beside = f"yardstick: {show(unit)} ({sum(times) / unit:.2g}x)" if unit else ""
    row(work, ours, beside + f"; the target is {target}x" * bool(target))


def slow(args, folder):
    path = Path(__file__).with_name("slow-garden.txt")
    command = [TILEWALK, "garden", path, "--tiled", "--steps=1e9"]
    long_run(args, f"Law of {path.name}, whole process", command)


def nets(args, folder):
    for name in ("kagome", "dia"):
        ours = {"tilewalk": partial(RUN, [TILEWALK, "net", name])}
        times = race(ours | {"bare argparse": partial(RUN, ARGPARSE)}, 51, agree=False)
        versus(f"`net {name}`, whole process", times)
    plain = [TILEWALK, "net", "dia"]
    entry = [*plain, "--entry", Path(__file__).parents[1] / "docs/diamond.seq"]
    both = {"tilewalk": partial(RUN, entry, check=False), "no entry": partial(RUN, plain)}
    versus("`net dia --entry`, whole process", race(both, 21, agree=False))
    for path in args.nets:
        long_run(args, f"Every vertex in {path.name}, whole process", [TILEWALK, "net", path, "-q"])


def crystals(args, folder):
    if not args.zeolites:
        return
    net, proof = [TILEWALK, "net", args.zeolites, "-q"], Path(folder, "proof.json")
    commands = {"tilewalk": [*net, "--name=FAU"], "FOCUS": args.focus, "yardstick": args.yardstick}
    runs = {name: partial(RUN, command) for name, command in commands.items() if command}
    versus("Zeolite FAU, whole process", race(runs, 3, agree=False))
    frameworks = {each.name: each.vertex for each in Net.read_all(args.zeolites)}
    RUN([*net, "--name=MFI", "--vertex", frameworks["MFI"], "--certificate", proof])
    long_run(args, "`verify.py` on MFI's first site", [sys.executable, verify.__file__, proof])
    firsts = [[*net, f"--name={name}", "--vertex", vertex] for name, vertex in frameworks.items()]
    long_run(args, f"The first vertex of {len(firsts)} zeolites, a process each", *firsts)


def sites(args, folder):
    """Every site of some hard nets, on every core."""
    for name, target in TARGETS.items():
        if archive := args.rcsr if name.islower() else args.zeolites:
            command = [TILEWALK, "net", archive, "-q", f"--name={name}"]
            long_run(args, f"Every site of {name}, whole process", command, target=target)


def cores(args, folder):
    cages = Path(__file__).parent.parent / "docs/cages.cif"
    for count in (100, 1000):
        for number in range(count):
            Path(folder, f"{number}.cif").write_bytes(cages.read_bytes())
        (one, _), (two, size) = (
            measured(TILEWALK, "net", folder, "--csv", f"--jobs={j}") for j in "12"
        )
        ours = f"{show(two)} and {size:.0f} MB resident"
        row(
            f"{count:,} copies of cages.cif, two jobs",
            ours,
            f"one job: {show(one)} ({two / one:.2g}x)",
        )


def names(args, folder):
    for path in args.frameworks:
        times = race({"tilewalk": partial(RUN, [TILEWALK, "name", path])}, 5, agree=False)
        versus(f"`name` on {path.name}, whole process", times)
    if args.rcsr:
        some, path = Net.read_all(args.rcsr)[::30], Path(folder, "nets.pgr")
        path.write_text("".join(f"{line}\n" for net in some for line in periodic_graph(net)))
        commands = {"tilewalk": [TILEWALK, "name"], "Systre": args.systre}
        times = {name: measured(*words, path)[0] for name, words in commands.items() if words}
        versus(f"`name` on every thirtieth net of RCSR, {len(some)} in all", times)


def diagnosis(args, folder):
    for name, grid in (("maze", generate_maze()), ("garden", generate_garden(family="detours"))):
        right = explain(grid).answers[1][1]
        runs = {
            error: partial(explain, grid, my_answer=right + error) for error in (1, -77, 404600)
        }
        slowest = max(race(runs, 5, agree=False).values())
        row(f"Diagnosing a full-size {name}, the slowest of three numbers", show(slowest))


def checks(args, folder):
    for (kind, bug), edit in BUGS.items():
        saved(folder, str(generate_maze() if kind == "pipes" else generate_garden()))
        source = Path(baseline.__file__).read_text().replace(*edit)
        Path(folder, "s.py").write_text(f"{source}\nprint(*{kind}(open('map.txt').read()))\n")
        solver = sys.executable, "s.py"
        run = median(first_line_and_last(*solver, cwd=folder)[1] for _ in range(3))
        check = partial(first_line_and_last, TILEWALK, "check", "--", *solver, cwd=folder)
        first, whole = map(median, zip(*(check() for _ in range(3)), strict=True))
        row(
            f"`check`, {kind}, {bug}",
            f"first line {show(first)}; whole {show(whole)}",
            f"targets: {show(4 * run + 1)}; {10 if kind == 'pipes' else 20} s",
        )


def output(args, folder):
    garden, path = generate_garden(), Path(folder, "film.gif")
    film = race({"": lambda: picture(garden, steps=1000, tiled=True).save(path)}, 1, agree=False)
    row("A GIF of a puzzle garden to 1,000 tiled steps", show(film[""]))
    steps = f"--steps={10**999}:{10**999 + 19_999}"
    words = ["garden", str(saved(folder, str(garden))), "--tiled", "--max-memory=1M", steps]
    with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere):
        peak = peak_bytes(partial(cli.main, words))
    row("A table of 20,000 rows from 10^999 steps", f"{peak / 1e6:.1f} MB")


def main():
    every = (puzzle, lists, large, scaling, search, law, slow, nets, crystals, sites, cores, names)
    every += (diagnosis, checks, output)
    sections = {run.__name__: run for run in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=sections, help="may be repeated")
    parser.add_argument(
        "--peer",
        action="append",
        default=[],
        type=shlex.split,
        metavar="COMMAND",
        help="another solver; it gets the map on stdin and at {input}, and {kind} is pipes, "
        "garden, corners or moves. A line `seconds: T` in its output replaces the time of its "
        "whole process",
    )
    parser.add_argument(
        "--yardstick",
        type=shlex.split,
        metavar="COMMAND",
        help="a command to time the laws against",
    )
    parser.add_argument(
        "--garden",
        nargs="+",
        default=[],
        type=Path,
        metavar="FILE",
        help="puzzle inputs to race on",
    )
    parser.add_argument(
        "--list",
        nargs="+",
        default=[],
        type=Path,
        metavar="FILE",
        help="corners or moves to race on",
    )
    parser.add_argument(
        "--law-map", nargs="+", default=[], type=Path, metavar="FILE", help="your own gardens"
    )
    parser.add_argument(
        "--nets", nargs="+", default=[], type=Path, metavar="FILE", help="files of nets to prove"
    )
    parser.add_argument(
        "--zeolites", type=Path, metavar="FILE", help="an archive of zeolites, with FAU and MFI"
    )
    parser.add_argument(
        "--focus", type=shlex.split, metavar="COMMAND", help="another program to time beside FAU"
    )
    parser.add_argument("--rcsr", type=Path, metavar="FILE", help="an archive of RCSR's nets")
    parser.add_argument(
        "--frameworks", nargs="+", default=[], type=Path, metavar="FILE", help="CIFs to name"
    )
    parser.add_argument(
        "--systre", type=shlex.split, metavar="COMMAND", help="another program to name RCSR's nets"
    )
    args = parser.parse_args()
    print(describe(), "on Python", sys.version.split()[0], end="\n\n")
    row("Work", "tilewalk", "Beside it (tilewalk's time as a multiple)")
    print("|---|---|---|")
    for name in args.only or sections:
        with tempfile.TemporaryDirectory() as folder:
            sections[name](args, folder)


if __name__ == "__main__":
    main()
