"""The way in from JavaScript: start a job by name, and take its messages as JSON."""

import json
from collections.abc import Callable, Generator

from playground import checking, maps, nets
from playground.work import STEP, Cancelled, Job, Message
from tilewalk import TilewalkError
from tilewalk.core.progress import Progress

Refuse = Callable[[TilewalkError | MemoryError, Message], Message]

_JOBS: dict[str, tuple[Callable[[Message], Job], Refuse]] = {
    "solve": (maps.solve, maps.refuse),
    "diagnose": (maps.diagnose, maps.refuse),
    "save map": (maps.save, maps.refuse),
    "prove": (nets.prove, nets.refuse),
    "certify": (nets.certify, nets.refuse),
    "save net": (nets.save, nets.refuse),
    "check": (checking.check, checking.refuse),
}


def start(name: str, request: str, progress: Progress) -> Generator[str, str | None, None]:
    """A message may be answered by sending JSON back. An error becomes the last message."""
    form, (begin, refuse) = json.loads(request), _JOBS[name]
    job, reply = begin(form), None
    try:
        while True:
            STEP.begin(progress)
            text = yield json.dumps(job.send(reply))
            reply = text and json.loads(text)
    except (StopIteration, Cancelled):
        return
    except (TilewalkError, MemoryError) as error:
        yield json.dumps({"error": refuse(error, form)})
