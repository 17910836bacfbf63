"""The way in from JavaScript: start a job by name, and take its messages as JSON."""

import json
from collections.abc import Generator
from importlib import import_module

from playground.work import STEP, Cancelled
from tilewalk import TilewalkError
from tilewalk.core.progress import Progress

# Each job's module, which is imported when it is first needed, and its function.
_JOBS = {
    "solve": ("maps", "solve"),
    "diagnose": ("maps", "diagnose"),
    "save map": ("maps", "save"),
    "prove": ("nets", "prove"),
    "judge": ("claims", "judge"),
    "certify": ("nets", "certify"),
    "save net": ("nets", "save"),
    "check": ("checking", "check"),
}


def start(name: str, request: str, progress: Progress) -> Generator[str, str | None, None]:
    """A message may be answered by sending JSON back. An error becomes the last message."""
    form, (tab, function) = json.loads(request), _JOBS[name]
    module = import_module(f"playground.{tab}")
    job, reply = getattr(module, function)(form), None
    try:
        while True:
            STEP.begin(progress)
            text = yield json.dumps(job.send(reply))
            reply = text and json.loads(text)
    except (StopIteration, Cancelled):
        return
    except (TilewalkError, MemoryError) as error:
        yield json.dumps({"error": module.refuse(error, form)})
