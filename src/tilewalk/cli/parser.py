"""The parser of a command line, which holds every command's flags to the same rules."""

from __future__ import annotations

import argparse
import os
import re
from functools import wraps

from tilewalk.cli.output import complain
from tilewalk.core.errors import LimitError, NumberError
from tilewalk.output.text import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

COLORS = ("auto", "always", "never")


def _formatter(prog: str) -> argparse.HelpFormatter:
    """argparse would import shutil to find the width, which takes longer than a puzzle does."""
    try:
        columns = int(os.environ.get("COLUMNS") or os.get_terminal_size().columns)
    except (OSError, ValueError):
        columns = 0
    return argparse.HelpFormatter(prog, width=(columns if columns > 0 else 80) - 2)


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break as soon as a similar flag was added.
        super().__init__(allow_abbrev=False, formatter_class=_formatter, **options)
        self.color = False  # From Python 3.14 on, argparse has colours that would ignore --color.
        self.register("action", None, _Store)
        self.register("action", "store", _Store)
        self.register("action", "append", _Append)

    def parse_words(self, words: list[str]) -> argparse.Namespace:
        """argparse takes -6.1e+14 and -1,2 for flags, so each is joined to the flag before it."""
        joined: list[str] = []
        for word, after in zip(words, [*words[1:], ""], strict=False):
            if word == "--color" and after not in COLORS:
                word = "--color=always"
            elif re.match(r"-\.?\d", word) and joined and re.fullmatch(r"--[\w-]+", joined[-1]):
                word = f"{joined.pop()}={word}"
            joined.append(word)
        return self.parse_intermixed_args(joined)

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def _with_our_messages(convert: Callable[[str], object], flag: str) -> Callable[[str], object]:
    @wraps(convert, updated=())
    def converted(text: str) -> object:
        try:
            return convert(text)
        except NumberError as error:
            raise argparse.ArgumentTypeError(str(error)) from error
        except LimitError as error:
            raise LimitError(f"{flag}: {error}") from error

    return converted


class _Store(argparse.Action):
    """The last of a repeated flag counts, as is usual, but not in silence."""

    def __init__(self, option_strings: list[str], **options: Any) -> None:
        if "type" in options:
            options["type"] = _with_our_messages(options["type"], option_strings[-1])
        super().__init__(option_strings, **options)

    def __call__(self, parser: Any, args: Any, value: Any, flag: str | None = None) -> None:
        if flag and value == "" and flag != "--title":  # As from a shell variable that is not set.
            parser.error(f"{flag} was given an empty value")
        if flag and getattr(args, self.dest) not in (self.default, value) and flag != "--color":
            complain(f"note: {flag} takes one value here, so only its last counts")
        setattr(args, self.dest, value)


class _Append(_Store):
    def __call__(self, parser: Any, args: Any, value: Any, flag: str | None = None) -> None:
        setattr(args, self.dest, [*(getattr(args, self.dest) or ()), value])
