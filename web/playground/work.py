"""What every job shares: its limits, its progress, and the messages for a picture and an error."""

import re
from collections.abc import Generator
from pathlib import Path
from time import monotonic
from typing import Any

from tilewalk import LimitError, MapError, TilewalkError
from tilewalk.core.progress import Meter, Progress
from tilewalk.output.picture import Picture
from tilewalk.output.render.page import figures
from tilewalk.output.scene import View

Message = dict[str, Any]
Job = Generator[Message, Any, None]

MEMORY, SECONDS = 400 << 20, 30
_MOST_CHARACTERS = 2_000_000


class Cancelled(BaseException):
    """The page no longer wants this job's results."""


class _TooLong(LimitError):
    """The text is longer than the page takes."""


class BeyondThePage(MapError):
    """The page cannot read this text, but the command may."""


class _Step:
    """The work between two messages. A solved map outlives its job, so its meter reports here."""

    def begin(self, progress: Progress) -> None:
        """`progress` returns true if the job has been cancelled."""
        self._progress, self._began = progress, monotonic()

    def report(self, stage: str, done: int, total: int | None) -> None:
        if self._progress(stage, done, total):
            raise Cancelled

    def meter(self) -> Meter:
        return Meter(self.report, MEMORY, SECONDS, 0, lambda: monotonic() - self._began)


STEP = _Step()


def check_length(text: str) -> None:
    if len(text) > _MOST_CHARACTERS:
        raise _TooLong(f"the text has over {_MOST_CHARACTERS:,} characters")


def choice(field: str, question: str, options: dict[str, str]) -> Message:
    """Ask the user for a value of the form's `field`. `options` has the words for each."""
    return {"choice": {"field": field, "question": question, "options": [*options.items()]}}


def drawn(view: View) -> Message:
    html, data = figures(view)
    return {"picture": {"html": html, "data": data}}


def saved(picture: Picture, kind: str) -> Message:
    """The page makes a PNG from the SVG."""
    picture.save(path := Path("picture.html" if kind == "html" else "picture.svg"))
    return {"file": path.read_text("utf-8")}


def sentence(clause: str) -> str:
    return clause[:1].upper() + clause[1:] + ("" if clause.endswith(".") else ".")


def refusal(error: TilewalkError | MemoryError, command: str, file: str) -> Message:
    """If the browser is the cause, this has the `command` that does the work on a saved `file`."""
    elsewhere = {"command": command, "file": file}
    if isinstance(error, MemoryError):
        return {"text": "This is too hard for the browser: it ran out of memory.", **elsewhere}
    # The command has the same limits as the page, but for those that it has a flag to raise.
    if (
        isinstance(error, _TooLong)
        or isinstance(error, LimitError)
        and error.for_command != error.for_page
    ):
        return {"text": f"This is too hard for the browser: {error.for_page}.", **elsewhere}
    message: Message = {"text": sentence(error.for_page)}
    message |= elsewhere if isinstance(error, BeyondThePage) else {}
    if place := re.match(r"line (\d+)(?:, column (\d+))?", error.for_page):
        message |= {"line": int(place[1]), "column": int(place[2] or 0)}
    return message
