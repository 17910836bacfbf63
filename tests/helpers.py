import io
import json
import os
import subprocess
import sys
from contextlib import chdir
from math import atan2
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import strategies as st

from tilewalk import generate_garden, generate_maze
from tilewalk.cli import main
from tilewalk.debug.garden.families import GARDENS
from tilewalk.debug.pipes.families import MAZES
from tilewalk.puzzles.garden.engine.proof.claim import ClaimedRay
from tilewalk.puzzles.garden.engine.proof.cones import PlaneCones, det

MAPS = Path(__file__).parent / "data"
COMMAND = [sys.executable, "-m", "tilewalk"]


def tilewalk(*words, stdin="", cwd=".", **options):
    """Run the command in this process, which is far quicker, unless `options` need a new one."""
    words = [*map(str, words)]
    if options:
        return in_new_process(*words, stdin=stdin, cwd=cwd, **options)
    streams = [io.TextIOWrapper(io.BytesIO(data), "utf-8") for data in (stdin.encode(), b"", b"")]
    with (
        chdir(cwd),
        patch.multiple(sys, **dict(zip(("stdin", "stdout", "stderr"), streams, strict=True))),
        patch("signal.signal"),
    ):
        try:
            code = main(words)
        except SystemExit as stop:
            code = stop.code
    printed = [stream.detach().getvalue().decode() for stream in streams[1:]]
    return subprocess.CompletedProcess(words, code, *printed)


def in_new_process(*words, stdin="", **options):
    run = subprocess.run(
        [*COMMAND, *map(str, words)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=200,
        **options,
    )
    assert "\nTraceback" not in f"\n{run.stderr}"  # A solver's own is indented.
    return run


def json_lines(run):
    lines = [json.loads(line) for line in run.stdout.splitlines()]
    assert all(line["schema"] == 1 for line in lines)
    return lines


def sizes(family, longest):
    every = [(r, c) for r in range(1, longest + 1) for c in range(1, longest + 1)]
    return [size for size in every if family.fits(size)]


def _maps(families, generate, longest):
    def of(name):
        size = st.sampled_from(sizes(families[name], longest))
        return st.builds(generate, family=st.just(name), size=size, seed=st.integers(0, 10**6))

    return st.sampled_from([name for name in families if sizes(families[name], longest)]).flatmap(
        of
    )


mazes = _maps(MAZES, generate_maze, 12)
gardens = _maps(GARDENS, generate_garden, 12)


def random_edges(random):
    """Of a small net, whose edges often cross, and which may be a corridor or an island."""
    vertices, edges = random.randint(1, 4), []
    while len(edges) < vertices + random.randint(0, 2):
        edge = [
            random.randint(1, vertices),
            random.randint(1, vertices),
            random.randint(-1, 1),
            random.randint(-1, 1),
        ]
        edges += [tuple(edge)] if edge[0] != edge[1] or any(edge[2:]) else []
    return edges


def random_space_edges(random):
    """Of a small net with three shifts. It may have any rank, several parts or several copies."""
    vertices, edges = random.randint(1, 4), []
    axes = random.choice([[(1, 0, 0), (0, 1, 0), (0, 0, 1)]] * 4 + [[(1, 1, 0), (0, 2, 1)]])
    count = vertices + random.choice([-1, 0, 1, 2, 2, 2, 3, 3])
    while len(edges) < max(1, count):
        a, b = random.randint(1, vertices), random.randint(1, vertices)
        times = [random.choice([-1, 0, 0, 1]) for _ in axes]
        shift = [sum(k * axis[n] for k, axis in zip(times, axes, strict=True)) for n in range(3)]
        edges += [(a, b, *shift)] if a != b or any(shift) else []
    return edges


def random_fan(random):
    while True:
        points = [
            (random.randint(-4, 4), random.randint(-4, 4)) for _ in range(random.randint(3, 9))
        ]
        points.sort(key=lambda u: atan2(u[1], u[0]))
        if all(det(points[n - 1], u) > 0 for n, u in enumerate(points)):
            return PlaneCones(
                [ClaimedRay(u, random.randint(1, 99), random.randint(1, 3)) for u in points]
            )


def altered(value, random):
    """Change, drop or repeat one thing, anywhere."""
    if isinstance(value, dict):
        keys = [key for key in value if key not in ("format", "version")]
        key = random.choice(keys + [key for key in keys if key in ("rays", "patterns", "core")])
        return value | {key: altered(value[key], random)}
    if isinstance(value, list) and value:
        at, roll = random.randrange(len(value)), random.random()
        middle = (
            [] if roll < 0.12 else [value[at]] * 2 if roll < 0.2 else [altered(value[at], random)]
        )
        return value[:at] + middle + value[at + 1 :]
    if isinstance(value, int):
        return random.choice(
            [value + 1, value - 1, value + 2, value - 2, -value, 0, 10**9, None, 1.0]
        )
    if isinstance(value, str):
        at = random.randrange(len(value))
        return value[:at] + random.choice(".#12") + value[at + 1 :]
    return [[0, 1]]


def flat(text):
    """Without the line breaks that wrapping put in."""
    return " ".join(str(text).split())


HONEYCOMB = [(1, 2, 0, 0), (1, 2, 0, 1), (1, 2, 1, 0)]


def block(name, edges):
    """A net in Systre's format."""
    lines = "".join(f"  {' '.join(map(str, edge))}\n" for edge in edges)
    return f"PERIODIC_GRAPH\n NAME {name}\n EDGES\n{lines}END\n"


posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no such thing")


def lacking(program):
    """End a test that needs a program which is not installed."""
    must_run = os.environ.get("TILEWALK_NEEDS_TOOLS")
    (pytest.fail if must_run else pytest.skip)(f"{program} is not installed")


def unwatched(solve):
    """The same solver with no source to watch, as one in another language is."""
    return eval("lambda text: solve(text)", {"solve": solve})
