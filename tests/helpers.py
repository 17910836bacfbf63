import json
import subprocess
import sys
from pathlib import Path

from hypothesis import strategies as st

from tilewalk import generate_garden, generate_maze
from tilewalk.garden.families import GARDENS
from tilewalk.pipes.families import MAZES

MAPS = Path(__file__).parent / "maps"
COMMAND = [sys.executable, "-m", "tilewalk"]


def tilewalk(*words, stdin="", **options):
    """Run the real command."""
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
