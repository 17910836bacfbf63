"""The reasons for giving no verdict on a solver, each with what its owner can do about it."""

from tilewalk.core.errors import SolverError
from tilewalk.debug.check.runs import MOST_OUTPUT, Denial, Run

_ENDINGS = {
    "exit": "fails",
    "timeout": "runs out of time",
    "flood": f"prints over {MOST_OUTPUT >> 20} MiB",
}
_PRINT_LESS = "Take out the printing in its loops. If it then runs out of time, one may never end."
_ASSERTS = (
    "It stops at an assertion. If that holds the answer for your own input, take it out, since our "
    "maps have other answers."
)
_OUR_COPY = (
    "We ran it in a copy of your project. If it works when you run it yourself, then that copy is "
    "the cause, and your solver may be right."
)
_TRIED = {
    "access": "Your solver was denied a write outside its copy, or a connection: {}.",
    "connection": "Your solver was denied a connection: {}.",
    "build": "Your solver's build needs the network: {}.",
    "stand-in": "Your solver needs more than our stand-in for aocd has: {}.",
    "terminal": "Your solver needs a terminal, and we run it without one: {}.",
    "unseen": "Your solver fails without saying why, and {}.",
}
_PRINT_FIRST = "Have it read a file or stdin, and print its answers before it saves or sends them."
_ADVICE = {
    "build": "Run your command once yourself, so that it fetches what it needs. Then check again.",
    "access": f"That is no bug of yours. {_PRINT_FIRST} If a build tool is setting itself up, run "
    "your command once yourself first.",
    "connection": f"That is no bug of yours. {_PRINT_FIRST}",
    "unseen": f"So that line may be the cause. {_PRINT_FIRST}",
}


def _refusal(run: Run, cause: str, flag: str = "", page: str = "") -> SolverError:
    error = SolverError(cause, flag=flag, page=page)
    if run.ending != "exit":  # What it printed until then is no complaint.
        error.stderr = run.stderr
    elif run.code or not run.finished:
        error.stderr = run.stderr or run.stdout
    return error


def what_was_denied(denial: Denial) -> str:
    return _TRIED[denial.kind].format(denial.evidence)


def denied(run: Run) -> SolverError:
    assert run.denial
    if run.denial.kind in ("stand-in", "terminal"):
        advice = "That is no bug of yours. Take that line out, or print your answers before it."
        return _refusal(run, f"{what_was_denied(run.denial)} {advice}")
    return _refusal(
        run,
        f"{what_was_denied(run.denial)} On our maps, a solver may write only in its copy, and may "
        f"connect to nothing. {_ADVICE[run.denial.kind]}",
        " Or add --unconfined, if nothing that it does with a wrong answer can do harm.",
    )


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
        "No answer matched any puzzle that we know.",
        " Say which it solves: `tilewalk check pipes -- ...` for day 10, `garden` for day 21, "
        "`moves` for day 18, or `corners` for day 9 of 2025.",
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


def finished_only_once(failed: Run) -> SolverError:
    return _refusal(
        failed,
        "Your solver finished on only one of our maps, and did not print the right answer there. "
        f"On the others it {_ENDINGS[failed.ending]}. That is too little to judge it by.",
        _more_time(failed),
    )


def only_its_first_run_finished(run: Run, seconds: float) -> SolverError:
    return _refusal(
        run,
        f"Your solver finished its first run in {seconds:.2g} s, but in each later run it "
        f"{_ENDINGS[run.ending]}, so we could not see whether it reads our maps.",
        _more_time(run),
    )


def no_answer_found(run: Run) -> SolverError:
    return _refusal(
        run,
        "Your solver opens our map, but we found no number in its output that changes with the map "
        "and looks like an answer. Have it print a line such as `Part 1: 123`.",
        " Or say where the answer is with --answer-regex. If a day 21 solver takes the number of "
        "steps as an argument, write {steps} there.",
    )


def why_it_may_fail(run: Run) -> str:
    """What else than a bug could make a solver fail on every map."""
    if run.ending == "flood":
        return _PRINT_LESS
    return _ASSERTS if run.failed_an_assertion else _OUR_COPY


def always_fails(run: Run, in_copy: bool, left_out: str | None) -> SolverError:
    cause = f"Your solver {_ENDINGS[run.ending]} whatever it is given."
    if in_copy:
        cause += f" {why_it_may_fail(run)}"
    if left_out:
        cause += f" We left out {left_out} because it is too large."
    return _refusal(run, cause, _more_time(run))


def fails_at_the_last_newline(run: Run) -> SolverError:
    return _refusal(run, "Our maps end in a newline too. Strip the text, and check again.")


def _more_time(run: Run) -> str:
    return " You can give it longer with --timeout." if run.ending == "timeout" else ""
