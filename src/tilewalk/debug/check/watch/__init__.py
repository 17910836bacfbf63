"""Watch a Python solver from the inside: its arithmetic, its calls, and the tiles that it holds.

`instrument` rewrites the syntax tree so that it reports to a `Recorder`, and `debug.trace` reads
the record. The command copies this folder onto a solver's PYTHONPATH as `tilewalk_watch`, where the
user's own Python runs it. So it imports nothing of tilewalk, and needs only Python 3.9.
"""

from __future__ import annotations

import ast
import atexit
import builtins
import os
from types import CodeType

from .instrument import BUDGETS, RECORDER, Instrumenter
from .recorder import Recorder

HOOKS, PACKAGE, VARIABLE = "tilewalk-python", "tilewalk_watch", "TILEWALK_TRACE"


def start() -> Recorder:
    """Instrumented code finds the recorder among the builtins, so its own names stay the same."""
    recorder = Recorder()
    vars(builtins).update({RECORDER: recorder, BUDGETS: recorder.budgets})
    return recorder


def stop() -> str:
    """The record, as JSON. Whatever instrumented code still runs then goes unwatched."""
    recorder: Recorder = vars(builtins)[RECORDER]
    recorder.budgets[:] = [0] * len(recorder.budgets)
    return recorder.dump()


def instrumented(tree: ast.Module, name: str, recorder: Recorder) -> ast.Module:
    """`name` is the file's name in a report."""
    return ast.fix_missing_locations(Instrumenter(name, recorder).module(tree))


def stub(source: str, name: str) -> str:
    """The text of a file that runs this source under watch, as a script or as a module.

    It finds this package beside the record, since the user's command may set PYTHONPATH anew.
    """
    shebang = source.partition("\n")[0] if source.startswith("#!") else ""
    folder = f"__import__('os').path.dirname(__import__('os').environ[{VARIABLE!a}])"
    code = f"__import__({PACKAGE!a}).compiled({source!a}, {name!a}, __file__)"
    return f"{shebang}\n__import__('sys').path.append({folder} + '/{HOOKS}')\nexec({code})\n"


def compiled(source: str, name: str, path: str) -> CodeType:
    if RECORDER not in vars(builtins):
        start()
        atexit.register(_save)
    tree = instrumented(ast.parse(source.lstrip("\ufeff")), name, vars(builtins)[RECORDER])
    return compile(tree, path, "exec", dont_inherit=True)


def _save() -> None:
    with open(os.environ[VARIABLE], "w") as file:
        file.write(stop())
