"""Run a pasted Python solver once. Whatever data file it looks for, and stdin, is the map.

Nothing here is undone afterwards: `workers/snapshot.js` puts the whole interpreter back.
"""

import ast
import atexit
import builtins
import io
import json
import linecache
import os
import re
import sys
import tempfile
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from textwrap import dedent
from types import CodeType, ModuleType
from typing import Any

import tilewalk
from tilewalk.debug.check import watch

_NAME = "solver.py"
_MOST_OUTPUT, _KEPT = 32 << 20, 1 << 20  # Bytes, as for the command.
_NO_THREADS = re.compile(
    r"start new thread|emscripten|not (implemented|supported)|stack switch", re.I
)
_OF_THE_SYSTEM = re.compile(r"module '(os|posix|signal|socket|sys|time|resource)' has no")
# A missing file of one of these kinds is code, or a cache that the solver will make for itself.
_NOT_A_MAP = re.compile(r"\.(py\w?|so|zip|gz|pkl|pickle|np[yz]|json|toml|cfg|ini|env|cache|db)$")
# Before it is opened, a missing path may be a folder. These are surely files.
_SURELY_A_MAP = re.compile(r"(\.(txt|in|inp|input|dat|data|text|aoc|csv)|input)$", re.I)
_STAT, _OPEN = os.stat, io.open
_AOCD = compile(
    Path(tilewalk.__file__).with_name("debug").joinpath("check/stand_in.py").read_text(),
    "aocd",
    "exec",
)


class _Flood(BaseException):
    """The solver prints without end."""


class _Output(io.BytesIO):
    """It keeps the end of what is written, even after it has been closed."""

    total = 0

    def write(self, data: Any) -> int:
        if self.total > _MOST_OUTPUT:
            raise _Flood
        self.total += (count := super().write(data))
        return count

    def close(self) -> None:
        pass

    def stream(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self, "utf-8", "replace", write_through=True)

    def text(self) -> str:
        return self.getvalue()[-_KEPT:].decode(errors="replace")


class _Files:
    """Writes the map wherever the solver looks for one, so that NumPy's own reading finds it too.

    No file with a name that is to be `absent` gets it. These have names, by path: `sought` those
    maps that it looked for, `read` those that it opened, and `made` the files that it wrote.
    """

    def __init__(self, text: str, absent: list[str]) -> None:
        self._text, self._absent, self._is_ours = text, absent, False
        self._maps: set[str] = set()
        self.sought, self.read, self.made = dict[str, str](), dict[str, str](), dict[str, str]()

    def provide(self, path: str) -> None:
        """Each path gets the map at most once, so a file that is deleted stays so."""
        if path in self._maps or path in self.made or os.path.basename(path) in self._absent:
            return
        self._is_ours = True
        with suppress(OSError):
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with _OPEN(path, "x") as file:
                file.write(self._text)
            self._maps.add(path)
        self._is_ours = False

    def audit(self, event: str, args: tuple[Any, ...]) -> None:
        if event in ("open", "os.rename") and not self._is_ours and not isinstance(args[0], int):
            path = os.path.abspath(os.fsdecode(args[0]))
            if event == "os.rename":
                self._note(self.made, os.path.abspath(os.fsdecode(args[1])))
            if event == "open" and args[2] & os.O_CREAT:
                self._note(self.made, path)
                with suppress(OSError):
                    os.makedirs(os.path.dirname(path), exist_ok=True)
            elif not _NOT_A_MAP.search(path) and self._seek(path):
                self._note(self.read, path)

    def stat(self, name: Any, **options: Any) -> os.stat_result:
        if not isinstance(name, int) and not self._is_ours:
            if _SURELY_A_MAP.search(path := os.fsdecode(name)):
                self._seek(os.path.abspath(path))
        return _STAT(name, **options)

    def open(self, file: Any, *args: Any, **options: Any) -> Any:
        if file in (1, "/dev/stdout"):
            return sys.stdout
        return _OPEN("-" if file in (0, "/dev/stdin") else file, *args, **options)

    def _seek(self, path: str) -> bool:
        """Whether the path holds the map."""
        self.provide(path)
        if is_a_map := path in self._maps:
            self._note(self.sought, path)
        return is_a_map

    @staticmethod
    def _note(names: dict[str, str], path: str) -> None:
        names[path] = os.path.basename(path)


def preload(names: str) -> None:
    """Import these modules now, so that no run has to."""
    for name in names.split():
        with suppress(Exception):
            import_module(name)


def _load_aocd() -> None:
    """Make the stand-in that the command uses importable as `aocd`."""
    sys.modules["aocd"] = module = ModuleType("aocd")
    exec(_AOCD, vars(module))


def _compiled(source: str, skipped: list[int], is_watched: bool) -> CodeType:
    """The assertions on the `skipped` lines are made true."""
    tree = ast.parse(source, _NAME)
    for node in ast.walk(tree) if skipped else ():
        if isinstance(node, ast.Assert):
            if any(node.lineno <= line <= (node.end_lineno or 0) for line in skipped):
                node.test = ast.copy_location(ast.Constant(True), node.test)
    if is_watched:
        tree = watch.instrumented(tree, "", watch.start())
    return compile(tree, _NAME, "exec")


def _limit(error: BaseException) -> str | None:
    """What the browser lacks, if that is the cause. Its files and variables are not the user's."""
    if isinstance(error, RecursionError) and "Stack overflow" in str(error):
        return "the stack ran out"
    if isinstance(error, MemoryError):
        return "memory ran out"
    if isinstance(error, OSError | RuntimeError) and _NO_THREADS.search(str(error)):
        return "there are no threads or processes here"
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    if isinstance(error, KeyError) and frame.f_globals is vars(os):
        return f"there is no environment variable {error} here"
    is_lacking = isinstance(error, AttributeError) and _OF_THE_SYSTEM.match(str(error))
    if is_lacking or isinstance(error, OSError):
        return f"this page lacks something that your machine may have ({error})"
    return None


def _failure(error: BaseException) -> tuple[dict[str, Any], str]:
    """The result's fields, and the traceback without our own frames."""
    told = traceback.TracebackException.from_exception(error)
    told.stack[:] = [frame for frame in told.stack if frame.filename != run.__code__.co_filename]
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


def _set_up(source: str, files: _Files) -> ModuleType:
    """Give the solver a folder, and the module `__main__` to run in."""
    (folder := Path(tempfile.gettempdir(), "project", "day")).mkdir(parents=True)
    os.chdir(folder)
    (folder / _NAME).write_text(source, "utf-8", "replace")
    linecache.cache[_NAME] = (len(source), None, source.splitlines(True), _NAME)
    files.provide(str(folder / "input.txt"))
    sys.addaudithook(files.audit)
    vars(builtins)["open"], vars(os)["stat"] = files.open, files.stat
    for name in sys.modules.keys() & {"random", "numpy.random"}:  # A snapshot holds their state.
        sys.modules[name].seed()
    _load_aocd()
    atexit._clear()  # noqa: SLF001
    sys.modules["__main__"] = main = ModuleType("__main__")
    main.__file__ = str(folder / _NAME)
    return main


def run(source: str, text: str, request: str) -> str:
    """The `request` has its `arguments`, `absent` files, the lines of `skipped` assertions, and
    whether the run is `watched`.
    """
    asked, result = json.loads(request), {"ending": "exit", "code": 0}
    source = dedent(source).lstrip(" \t")  # A paste may be indented, wholly or on its first line.
    is_watched = asked.get("watched", False)
    files, data = _Files(text, asked["absent"]), io.BytesIO(text.encode())
    out, err, dumps = _Output(), _Output(), json.dumps
    main, before = _set_up(source, files), {*sys.modules}
    streams = {"stdin": io.TextIOWrapper(data), "stdout": out.stream(), "stderr": err.stream()}
    vars(sys).update(streams, **{f"__{name}__": stream for name, stream in streams.items()})
    sys.argv = [_NAME, *asked["arguments"]]
    try:
        try:
            exec(_compiled(source, asked["skipped"], is_watched), vars(main))
        except SystemExit as stop:
            result["code"] = int(bool(stop.code))
            streams["stderr"].write(stop.code if isinstance(stop.code, str) else "")
        atexit._run_exitfuncs()  # noqa: SLF001
        with suppress(AttributeError, ValueError):
            sys.stdout.flush()
    except _Flood:
        result["ending"] = "flood"
    except BaseException as error:
        fields, trace = _failure(error)
        result |= fields
        io.BytesIO.write(err, trace.encode(errors="replace"))
    return dumps(
        {
            **result,
            "stdout": out.text(),
            "stderr": err.text(),
            "trace": watch.stop() if is_watched else "",
            "files": [*files.read.values(), *["-"] * (data.closed or data.tell() > 0)],
            "sought": [*files.sought.values()],
            "written": [*files.made.values()],
            "imported": sorted(sys.modules.keys() - before),
        }
    )
