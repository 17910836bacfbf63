"""Interleaved medians, and peak memory."""

import shlex
import subprocess
import sys
import time
import tracemalloc
from statistics import median

# A child's peak memory includes its parent's at the fork, so a small process starts the command.
LAUNCHER = """
import os, subprocess, sys, time
began = time.perf_counter()
process = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(process.pid, 0)
print(status, time.perf_counter() - began, usage.ru_maxrss / 1000)
"""


class SelfTimed(tuple):
    """Answers from a solver that measured its own time."""

    seconds = None


def race(contenders, rounds, agree=True):
    """Each contender's median seconds. The first round is the check that their answers agree."""
    if agree:
        answers = {name: tuple(run()) for name, run in contenders.items()}
        if len(set(answers.values())) > 1:
            raise SystemExit(f"the answers differ, so nothing was timed: {answers}")
    seconds = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, run in contenders.items():
            began = time.perf_counter()
            result = run()
            elapsed = time.perf_counter() - began
            seconds[name].append(getattr(result, "seconds", None) or elapsed)
    return {name: median(times) for name, times in seconds.items()}


def warm(run):
    """Its answers, with the median of 201 runs in a row, as a peer would time itself."""
    answers = SelfTimed(run())
    answers.seconds = race({"": run}, 201, agree=False)[""]
    return answers


def measured(*command):
    """The seconds and the resident megabytes of one run."""
    printed = subprocess.check_output([sys.executable, "-c", LAUNCHER, *command])
    status, seconds, size = map(float, printed.split())
    if status:
        raise SystemExit(f"{shlex.join(map(str, command))} failed")
    return seconds, size


def first_line_and_last(*command, cwd):
    """The seconds until a command prints a line, and until it ends."""
    began = time.perf_counter()
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=cwd, **quiet) as process:
        process.stdout.readline()
        first = time.perf_counter() - began
        process.stdout.read()
    return first, time.perf_counter() - began


def peak_bytes(run):
    """The most that `run` holds at once. The kernels allocate through Python, so all is seen."""
    tracemalloc.start()
    try:
        run()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def show(seconds):
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
