"""Run a pasted Python solver once. Whatever file it opens to read, and stdin, is the map."""

import builtins
import io
import json
import linecache
import os
import re
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import patch

_NAME, _MOST_OUTPUT = "solver.py", 2_000_000
_NO_THREADS = re.compile(r"start new thread|emscripten|not implemented|not supported", re.I)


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


def _limit(error: BaseException) -> str | None:
    """What the browser lacks, if that is the cause."""
    if isinstance(error, ImportError):
        return f"the module {error.name} is not available here"
    if isinstance(error, RecursionError) and "Stack overflow" in str(error):
        return "the stack ran out"
    if isinstance(error, MemoryError):
        return "memory ran out"
    if isinstance(error, OSError | RuntimeError) and _NO_THREADS.search(str(error)):
        return "there are no threads or processes here"
    return None


def run(source: str, text: str) -> str:
    (path := Path("input.txt").absolute()).write_text(text)
    result: dict[str, Any] = {"ending": "exit", "code": 0, "took_input": False}
    real_open, depth = io.open, sys.getrecursionlimit()

    def map_open(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        ours = file == 0 or not os.path.isfile(file) or os.path.samefile(file, path)
        if ours and "r" in mode:
            file, result["took_input"] = path, True
        return real_open(file, mode, *args, **options)

    data, out, err = io.BytesIO(text.encode()), _Output(), _Output()
    stdin = io.TextIOWrapper(data)
    main = ModuleType("__main__")
    main.__file__ = str(path.with_name(_NAME))
    linecache.cache[_NAME] = (len(source), None, source.splitlines(True), _NAME)
    argv = [_NAME, *([path.name] if re.search("argv|argparse", source) else [])]
    with (
        patch.object(builtins, "open", map_open),
        patch.object(io, "open", map_open),
        patch.multiple(sys, stdin=stdin, argv=argv),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        sys.modules["__main__"] = main
        try:
            exec(compile(source, _NAME, "exec"), vars(main))
        except SystemExit as stop:
            result["code"] = int(bool(stop.code))
            err.write(stop.code if isinstance(stop.code, str) else "")
        except _Flood:
            result["ending"] = "flood"
        except BaseException as error:
            result |= {"code": 1, "limit": _limit(error)}
            own = error.__traceback__ and error.__traceback__.tb_next
            err.raw.write("".join(traceback.format_exception(type(error), error, own)).encode())
    sys.setrecursionlimit(depth)
    result["took_input"] |= data.closed or data.tell() > 0
    return json.dumps(result | {"stdout": out.text(), "stderr": err.text()})
