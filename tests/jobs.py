"""Run the playground's jobs in this process, as its JavaScript does."""

import json
import logging
import os
import re
import signal
import tempfile
from html import unescape
from unittest.mock import patch

import pytest
from helpers import flat
from playground import bridge, sandbox

from tilewalk.debug.check.experiments.inquiry import Budget

_MOST_SECONDS = 120  # For one run.
FORM = {
    **dict.fromkeys(("map", "steps", "pick", "pipe", "guess", "part", "puzzle", "arguments"), ""),
    **dict.fromkeys(("tiling", "net", "name", "vertex", "site", "nodes"), ""),
    "atoms": False,
    "tiled": False,
    "no_spoilers": False,
    "frame": None,
    "language": "python",
}


def messages(name, /, serve=None, **form):
    """`serve` gives the result of each run that a check asks for."""
    job, reply = bridge.start(name, json.dumps(FORM | form), lambda *_: None), None
    while True:
        try:
            message = json.loads(job.send(reply))
        except StopIteration:
            return
        reply = serve(message["run"]) if "run" in message else None
        yield from [] if reply else [message]


def shown(name, /, **form):
    """All of a job's messages, merged."""
    return {key: value for message in messages(name, **form) for key, value in message.items()}


def text_of(html):
    return flat(unescape(re.sub("<[^>]*>", " ", re.sub("</?code>", "", html))))


def _run_apart(source, run):
    """In a forked process, since the page puts its whole interpreter back after a run."""
    if not hasattr(os, "fork"):
        pytest.skip("this needs fork")
    reading, writing = os.pipe()
    with tempfile.TemporaryDirectory() as folder:
        if not (child := os.fork()):
            try:
                signal.alarm(_MOST_SECONDS)
                logging.root.handlers.clear()  # They are pytest's.
                tempfile.tempdir, pipe = folder, os.fdopen(writing, "w")
                pipe.write(sandbox.run(run.get("source", source), run["map"], json.dumps(run)))
                pipe.close()
            finally:
                os._exit(0)
        os.close(writing)
        with os.fdopen(reading) as pipe:
            result = json.load(pipe)
        os.waitpid(child, 0)
    del result["imported"]
    return json.dumps(result)


def checked(source, experiments=0, hangs=lambda text: False, **form):
    """A check's message, with its `text`. Unchanged, it times out where it `hangs`."""

    def serve(run):
        if hangs(run["map"]) and "source" not in run:
            result = {"ending": "timeout", "code": 0, "stdout": "", "stderr": ""}
            return json.dumps(result | {"files": ["-"], "seconds": run["seconds"]})
        return _run_apart(source, run)

    with patch("playground.checking._BUDGET", Budget(0, experiments)):
        message = shown("check", serve=serve, solver=source, **form)
    return message | {"text": text_of(message["report_html"])}
