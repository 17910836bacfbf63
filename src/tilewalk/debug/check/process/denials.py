"""Tell from a confined solver's output whether it was stopped by something that we denied it.

The kernel does not tell us what it denies, so the solver's own error is the evidence.
"""

import os
import re
from pathlib import Path
from textwrap import shorten

from tilewalk.debug.check.runs import DENIED, Denial, Run
from tilewalk.output.text import COLOURS, printable

_NO_NETWORK = re.compile(
    r"failure in name resolution|name or service not known|getaddrinfo E|UnknownHostException"
    r"|could ?n[o']t (resolve host|connect to)|failed to (connect|lookup address)|dial (tcp|udp)"
    r"|UnresolvedAddress|ConnectException|unable to resolve host",
    re.IGNORECASE,
)
_CONNECTION = re.compile(r"connect|urlopen|socket|https?:|\bdial\b", re.IGNORECASE)
_BUILD = re.compile(
    r"--offline was specified|offline mode|network (connectivity is|was) disabled|ENOTCACHED"
    r"|disabled by GOPROXY|Could not transfer artifact|NU1301|connection broken by",
    re.IGNORECASE,
)
_OTHER_ERROR = re.compile(
    r"^[\w.$]*(Error|Exception)\b|panicked at|^panic:|^error\b|Exception in thread|Unhandled",
    re.MULTILINE,
)
_CHAINED = re.compile(r"During handling of the above exception|was the direct cause")
_QUOTED = re.compile(r"""(?:denied|permitted)\W+(?:\w+ )?['"]([^'"]+)['"]""", re.IGNORECASE)
_NOT_EXECUTABLE = 126
_TAIL = 20_000


def denial_in(run: Run, cwd: Path, copy: Path) -> Denial | None:
    """The last denial that the run complained of, unless another error followed it."""
    if run.code == _NOT_EXECUTABLE:
        return None
    for stream in (run.stderr, run.stdout):
        lines = re.sub(COLOURS, "", stream[-_TAIL:]).splitlines()
        found = [n for n, line in enumerate(lines) if _is_a_denial(line, cwd, copy)]
        if found:
            later = "\n".join(lines[found[-1] + 1 :]) if stream is run.stderr else run.stderr
            is_build = run.code and _BUILD.search(run.stderr[-_TAIL:])
            if is_build or not has_an_error(later) or _CHAINED.search(later):
                line = max((lines[n].strip() for n in found[-2:]), key=len)  # Node says it twice.
                line = shorten(line, 200, placeholder=" ...")
                is_network = _NO_NETWORK.search(line) or _CONNECTION.search(_QUOTED.sub("", line))
                kind = "build" if is_build else "connection" if is_network else "access"
                return Denial(kind, f"`{printable(line)}`")
    return None


def has_an_error(printed: str) -> bool:
    """Whether this holds the report of an exception or a panic."""
    return bool(_OTHER_ERROR.search(printed[-_TAIL:]))


def _is_a_denial(line: str, cwd: Path, copy: Path) -> bool:
    """We deny nothing inside the copy, so an error about a path there is the solver's own."""
    if _BUILD.search(line) or _NO_NETWORK.search(line):
        return True
    if not DENIED.search(line):
        return False
    paths = [os.path.realpath(cwd / name) for name in _QUOTED.findall(line.replace("\0", ""))]
    return not paths or not Path(paths[0]).is_relative_to(copy) or "->" in line
