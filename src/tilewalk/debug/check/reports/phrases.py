"""Words for what a solver did in one run, and quotations from its output."""

import re
import signal
from collections.abc import Iterable, Mapping

from tilewalk.debug.check.answers.output import Value
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.check.runs import MOST_OUTPUT, Run
from tilewalk.output.blocks import Advice, Block, Figure, Section
from tilewalk.output.text import COLOURS, listed, printable

ERROR_LINES = 12
MORE_TIME = Advice(command="You can give it longer with --timeout.")
_ERROR = re.compile(r"[\w.$]*(Error|Exception)\b|Caused by|Unhandled|thread .* panicked|panic:")


def quoted(title: str, text: str, lines: int) -> list[Section]:
    return [Section(title, shown)] if (shown := last_lines(text, lines)) else []


def last_lines(text: str, lines: int) -> list[Block]:
    """The end of a solver's output, or else the lines round its error, made safe for a terminal."""
    every = [line for line in re.sub(COLOURS, "", text).splitlines() if line.strip()]
    errors = [n for n, line in enumerate(every) if _ERROR.match(line)]
    start = max(0, len(every) - lines)
    if errors and errors[-1] < start + 1:  # Node and Java print the error above a long stack.
        start = max(0, errors[-1] - lines // 4)
    shown = every[start : start + lines]
    return [Figure(printable(line.expandtabs(4)[:160]) for line in shown)] if shown else []


def error_line(text: str) -> str | None:
    """The line that names the error, as the usual languages print it."""
    lines = [line for line in re.sub(COLOURS, "", text).splitlines() if _ERROR.match(line)]
    return printable(lines[-1][:100]) if lines else None


def named(parts: Iterable[int]) -> str:
    return listed([f"part {part}" for part in parts])


def by_part(answers: Mapping[int, Value]) -> str:
    return listed([f"{answer} for part {part}" for part, answer in answers.items()])


def more_seconds(lead: str, stage: str, seconds: int) -> Advice:
    flag, keyword = f"--{stage}-seconds {seconds}", f"{stage}_seconds={seconds}"
    return Advice(command=f"{lead} Try {flag}.", library=f"{lead} Try {keyword}.", page=lead)


def only_part(lead: str, part: int) -> Advice:
    return Advice(command=f"{lead} with --part {part}.", library=f"{lead} with part={part}.")


def what_it_did(trial: Trial, part: int | None = None) -> str:
    """The end of a sentence that starts with "It". `part` is the one that is of interest."""
    if not trial.run.finished:
        return ending(trial.run)
    if trial.verdict == "unreadable" or part and part not in trial.got:
        return "printed nothing that is clearly an answer"
    return f"answered {by_part(trial.got)}"


def ending(run: Run) -> str:
    if run.ending == "timeout":
        return f"was still running after {run.seconds:.3g} s"
    if run.ending == "flood":
        return f"printed over {MOST_OUTPUT >> 20} MiB, so we stopped it"
    if run.code < 0:
        return f"was killed by signal {-run.code} ({signal.strsignal(-run.code)})"
    return f"failed with exit code {run.code}"
