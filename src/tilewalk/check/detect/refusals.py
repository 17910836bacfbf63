"""The reasons for giving no verdict on a solver, each with what its owner can do about it."""

from tilewalk.check.runs import Run
from tilewalk.core.errors import SolverError

_ENDINGS = {"exit": "fails", "timeout": "runs out of time", "flood": "prints without end"}


def _refusal(run: Run, cause: str, flag: str = "", page: str = "") -> SolverError:
    error = SolverError(cause, flag=flag, page=page)
    error.stderr = "" if run.finished else run.stderr or run.stdout
    return error


def absolute_path(run: Run, path: object) -> SolverError:
    return _refusal(
        run,
        f"Your solver opens {path} by an absolute path, and we cannot put a map there without "
        "changing your files. Have it open a relative path, or read stdin.",
    )


def one_part_reads_own_file(run: Run, part: int, file: str) -> SolverError:
    return _refusal(
        run,
        f"On every map, part {part} prints the answer for your own {file}, so that part does not "
        "read our map. Have both parts read the same file.",
        f" Or check the other part alone, with --part {3 - part}.",
    )


def unknown_puzzle(run: Run) -> SolverError:
    return _refusal(
        run,
        "No answer matched either puzzle.",
        " Say which it solves: `tilewalk check pipes -- ...` for day 10, or `garden` for day 21.",
        " Choose which puzzle it solves, and run it again.",
    )


def ignores_our_map(run: Run, prints: str) -> SolverError:
    return _refusal(
        run,
        f"Your solver prints {prints} whichever map it is given, so it does not seem to read ours. "
        "If the map is written in its source, have it read a file or stdin instead.",
        " If it opens a file, name that file with --as NAME. If its input is compiled in, give the "
        "command that builds and runs it, such as `cargo run`.",
    )


def finished_only_once(run: Run, ending: str) -> SolverError:
    return _refusal(
        run,
        "Your solver opens our maps, but it finished on only one of them, with a wrong answer. On "
        f"the others it {_ENDINGS[ending]}. That is too little to judge it by.",
    )


def no_answer_found(run: Run) -> SolverError:
    return _refusal(
        run,
        "Your solver opens our map, but we found no number in its output that changes with the map "
        "and looks like an answer. Have it print a line such as `Part 1: 123`.",
        " Or say where the answer is with --answer-regex. If a day 21 solver takes the number of "
        "steps as an argument, write {steps} there.",
    )


def always_fails(run: Run, left_out: str | None) -> SolverError:
    cause = f"Your solver {_ENDINGS[run.ending]} whatever it is given."
    if left_out:
        cause += f" It ran in a copy of your project, which left out {left_out} as too large."
    advice = " You can give it longer with --timeout." if run.ending == "timeout" else ""
    return _refusal(run, cause, advice)
