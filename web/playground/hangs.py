"""Look into a day 10 solver that has finished on no maze."""

from playground.launching import Launcher, PageRun, Serving
from tilewalk import generate_maze
from tilewalk.output.blocks import Block, OnPage, Pane, Panes, Verdict

_RING = ".....\n.F-7.\n.|.|.\n.L-J.\n.....\n"
_RING_SECONDS, _FULL_SECONDS = 1, 6


class Hang(Exception):
    def __init__(self, verdict: Verdict, run: PageRun) -> None:
        self.verdict, self.run = verdict, run


def kept_running(run: PageRun) -> Hang:
    advice = (
        f"After {run.seconds:g} s on a small map, it was idle, and waiting for that timer. Node "
        "does not exit while one is set. Call `clearInterval` when the work is done."
    )
    return Hang(
        Verdict("timeout", "your solver does not end, because of a setInterval.", [advice]), run
    )


def refuse_if_hanging(launcher: Launcher, last: PageRun, seconds: float) -> Serving[None]:
    """It may work at the size of a real input alone, and then the check can go on.

    Otherwise it gets the smallest ring with S on each kind of pipe, to tell a hang from slowness.
    """
    if (yield from launcher.run(str(generate_maze()), _FULL_SECONDS)).finished:
        return
    panes: dict[bool, Pane] = {}
    for pipe in "F-7|LJ":
        ring = _RING.replace(pipe, "S", 1)
        run = yield from launcher.run(ring, _RING_SECONDS)
        last = run if run.ending == "timeout" else last
        if run.finished or run.ending == "timeout":
            caption = f"It {'finishes' if run.finished else 'hangs'} here. S hides {pipe}."
            pane = Pane(is_right=run.finished, caption=caption, map=ring, steps=None, tiled=False)
            panes.setdefault(run.finished, pane)
        if len(panes) == 2:
            break
    blocks: list[Block] = [
        f"It was still running after {seconds:g} s on each of two small mazes, and it did not get "
        "through one of full size either."
    ]
    if False not in panes:
        blocks.append("It did not hang on a ring of eight pipes.")
        raise Hang(
            Verdict("timeout", "your solver hangs on small mazes, or is very slow.", blocks), last
        )
    blocks.append(f"Nor did it finish in {_RING_SECONDS} s on a ring of eight pipes.")
    blocks.append(OnPage([Panes(panes=tuple(panes[key] for key in sorted(panes)))], []))
    raise Hang(Verdict("timeout", "your solver hangs on small mazes.", blocks), last)
