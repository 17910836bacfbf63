"""Watch a function that has already been imported, by lending its file's functions other code."""

import ast
import gc
import inspect
import linecache
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from types import CodeType, FunctionType

from tilewalk.debug.check import watch


def source_file(solve: Callable[..., object]) -> dict[Path, str]:
    """The file or notebook cell that defines a function, with its text, if that can be had."""
    with suppress(AttributeError, ValueError):
        name = inspect.unwrap(getattr(solve, "func", solve)).__code__.co_filename
        if text := "".join(linecache.getlines(name)):
            return {Path(name): text}
    return {}


@contextmanager
def watching(sources: Mapping[Path, str]) -> Iterator[Callable[[], str]]:
    """Gives the function that ends the record. Every function has its own code again afterwards."""
    recorder, lent = watch.start(), dict[FunctionType, CodeType]()
    try:
        for path, text in sources.items():
            with suppress(SyntaxError):  # The file has been edited since.
                tree = watch.instrumented(ast.parse(text), "", recorder)
                _lend(compile(tree, path, "exec", dont_inherit=True), lent)
        yield watch.stop
    finally:
        for function, code in lent.items():
            function.__code__ = code


def _lend(module: CodeType, lent: dict[FunctionType, CodeType]) -> None:
    codes = [*_nested(module)]
    repeats = Counter(map(_key, codes))
    unique = {_key(code): code for code in codes if repeats[_key(code)] == 1}
    for function in gc.get_objects():
        if type(function) is FunctionType and (code := unique.get(_key(function.__code__))):
            lent[function] = function.__code__
            function.__code__ = code


def _nested(code: CodeType) -> Iterator[CodeType]:
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield each
            yield from _nested(each)


def _key(code: CodeType) -> tuple[object, ...]:
    return code.co_filename, code.co_firstlineno, code.co_qualname, code.co_freevars
