"""Run a pasted Python solver once. Whatever data file it looks for, and stdin, is the map."""

import ast
import builtins
import io
import json
import linecache
import os
import re
import sys
import traceback
from contextlib import chdir, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from types import CodeType, ModuleType
from typing import Any
from unittest.mock import patch

import tilewalk

_NAME, _MOST_OUTPUT = "solver.py", 2_000_000
_NO_THREADS = re.compile(r"start new thread|emscripten|not implemented|not supported", re.I)
# A missing file of one of these kinds is code, or a cache that the solver will make for itself.
_NOT_A_MAP = re.compile(r"\.(py\w?|so|zip|gz|pkl|pickle|np[yz]|json|toml|cfg|ini|env|cache|db)$")
# Before it is opened, a missing path may be a folder. These are surely files.
_SURELY_A_MAP = re.compile(r"(\.(txt|in|inp|input|dat|data|text|aoc|csv)|input)$", re.I)
_STAT, _OPEN = os.stat, io.open
_AOCD = compile(
    Path(tilewalk.__file__).with_name("check").joinpath("stand_in.py").read_text(), "aocd", "exec"
)


class _Flood(BaseException):
    """The solver prints without end."""


class _Output(io.TextIOWrapper):
    def __init__(self) -> None:
        self.raw = io.BytesIO()
        super().__init__(self.raw, encoding="utf-8", errors="replace", write_through=True)

    def write(self, text: str) -> int:
        if self.raw.tell() > _MOST_OUTPUT:
            raise _Flood
        return super().write(text)

    def text(self) -> str:
        return self.raw.getvalue().decode(errors="replace")


class _Files:
    """Writes the map wherever the solver looks for one, so that NumPy's own reading finds it too.

    `read` has the names of those that it opened, and `-` for stdin.
    """

    current: "_Files | None" = None

    def __init__(self, text: str) -> None:
        self._text, self._made = text, list[str]()
        self.read: dict[str, str] = {}

    def provide(self, path: str) -> None:
        with suppress(OSError), patch.object(_Files, "current", None), patch("os.stat", _STAT):
            if not os.path.exists(path):
                os.makedirs(os.path.dirname(path), exist_ok=True)
                Path(path).write_text(self._text)
                self._made.append(path)

    def opening(self, name: str, flags: int) -> None:
        path = os.path.abspath(name)
        if flags & os.O_CREAT:
            with suppress(OSError):
                os.makedirs(os.path.dirname(path), exist_ok=True)
        elif not _NOT_A_MAP.search(path):
            self.provide(path)
            if path in self._made:
                self.read[path] = os.path.basename(path)

    def stat(self, name: Any, **options: Any) -> os.stat_result:
        if not isinstance(name, int) and _SURELY_A_MAP.search(path := os.fsdecode(name)):
            self.provide(os.path.abspath(path))
        return _STAT(name, **options)

    def open(self, file: Any, *args: Any, **options: Any) -> Any:
        return _OPEN("-" if file in (0, "/dev/stdin") else file, *args, **options)

    def remove(self) -> None:
        for path in self._made:
            Path(path).unlink(missing_ok=True)


def _load_aocd() -> None:
    """Make the stand-in that the command uses importable as `aocd`."""
    sys.modules["aocd"] = module = ModuleType("aocd")
    exec(_AOCD, vars(module))


def _audit(event: str, args: tuple[Any, ...]) -> None:
    if event == "open" and _Files.current and not isinstance(args[0], int):
        _Files.current.opening(os.fsdecode(args[0]), args[2])


sys.addaudithook(_audit)


def _compiled(source: str, skipped: list[int]) -> CodeType:
    """The assertions on the `skipped` lines are made true."""
    tree = ast.parse(source, _NAME)
    for node in ast.walk(tree):
        if isinstance(node, ast.Assert):
            if any(node.lineno <= line <= (node.end_lineno or 0) for line in skipped):
                node.test = ast.copy_location(ast.Constant(True), node.test)
    return compile(tree, _NAME, "exec")


def _limit(error: BaseException) -> str | None:
    """What the browser lacks, if that is the cause."""
    if isinstance(error, RecursionError) and "Stack overflow" in str(error):
        return "the stack ran out"
    if isinstance(error, MemoryError):
        return "memory ran out"
    if isinstance(error, OSError | RuntimeError) and _NO_THREADS.search(str(error)):
        return "there are no threads or processes here"
    return None


def _failure(error: BaseException) -> tuple[dict[str, Any], str]:
    """The result's fields, and the traceback without our own frames."""
    told = traceback.TracebackException.from_exception(error)
    told.stack[:] = [frame for frame in told.stack if frame.filename != _audit.__code__.co_filename]
    told.stack[:] = told.stack if any(frame.filename == _NAME for frame in told.stack) else []
    lines = [frame.lineno for frame in told.stack if frame.filename == _NAME]
    line = lines[-1] if lines else getattr(error, "lineno", None)
    if isinstance(error, KeyboardInterrupt):  # The worker raises this when the time is up.
        return {"ending": "timeout", "line": line}, ""
    text = f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
    fields = {"code": 1, "limit": _limit(error), "line": line, "error": text.removesuffix(": ")}
    if isinstance(error, ModuleNotFoundError) or isinstance(error, ImportError) and not error.name:
        fields["missing"] = error.name or "that it imports"
    return fields, "".join(told.format())


def run(source: str, text: str, request: str) -> str:
    """The `request` has its `arguments`, and the lines of the assertions to be `skipped`."""
    asked, result = json.loads(request), {"ending": "exit", "code": 0}
    files, depth, home = _Files(text), sys.getrecursionlimit(), Path(mkdtemp())
    (folder := home / "project" / "day").mkdir(parents=True)
    files.provide(str(folder / "input.txt"))
    data, out, err = io.BytesIO(text.encode()), _Output(), _Output()
    main = ModuleType("__main__")
    main.__file__ = str(folder / _NAME)
    linecache.cache[_NAME] = (len(source), None, source.splitlines(True), _NAME)
    stdin = io.TextIOWrapper(data)
    with (
        chdir(folder),
        patch.object(builtins, "open", files.open),
        patch.object(os, "stat", files.stat),
        patch.object(_Files, "current", files),
        patch.multiple(sys, stdin=stdin, argv=[_NAME, *asked["arguments"]]),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        ours = sys.modules["__main__"]
        sys.modules["__main__"] = main
        _load_aocd()
        try:
            exec(_compiled(source, asked["skipped"]), vars(main))
        except SystemExit as stop:
            result["code"] = int(bool(stop.code))
            err.write(stop.code if isinstance(stop.code, str) else "")
        except _Flood:
            result["ending"] = "flood"
        except BaseException as error:
            fields, trace = _failure(error)
            result |= fields
            err.raw.write(trace.encode())
    sys.modules["__main__"] = ours
    for name in [name for name in sys.modules if name.partition(".")[0] == "aocd"]:
        del sys.modules[name]
    sys.setrecursionlimit(depth)
    files.remove()
    rmtree(home, ignore_errors=True)
    read = [*files.read.values(), *["-"] * (data.closed or data.tell() > 0)]
    return json.dumps(result | {"stdout": out.text(), "stderr": err.text(), "files": read})
