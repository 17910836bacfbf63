"""Keep a solver from having any effect outside its copy.

Where the system can confine it, a solver may write only in its copy and in the build tools' caches,
and may open no TCP connection. Where the system cannot, we do not run one that looks as if it
would. On no system is it handed a token.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from tilewalk.core.errors import SolverError
from tilewalk.debug.check.process import landlock
from tilewalk.debug.check.process.hazards import Hazard, hazards_in
from tilewalk.debug.check.process.project import Project
from tilewalk.debug.check.process.tokens import variables_without_tokens

T = TypeVar("T")

# Python's multiprocessing keeps its locks in /dev/shm, and .NET keeps its own in /tmp/.dotnet.
_DEVICES = "/dev/null /dev/zero /dev/tty /dev/ptmx /dev/dri /dev/shm /tmp/.dotnet".split()
# The variable that moves each tool's cache, and its usual path. The whole of ~/.cache is not
# allowed, because that is also where solvers keep their inputs and answers.
_CACHES = {
    "UV_CACHE_DIR": "{cache}/uv",
    "PIP_CACHE_DIR": "{cache}/pip",
    "GOCACHE": "{cache}/go-build",
    "GOMODCACHE": "~/go/pkg/mod",
    "DENO_DIR": "{cache}/deno",
    "ZIG_GLOBAL_CACHE_DIR": "{cache}/zig",
    "CCACHE_DIR": "{cache}/ccache",
    "MPLCONFIGDIR": "{cache}/matplotlib",
    "npm_config_cache": "~/.npm",
    "DOTNET_CLI_HOME": "~/.dotnet",
}
_OTHER_CACHES = (
    "{cargo}/registry {cargo}/git {cargo}/.package-cache {cargo}/.package-cache-mutate "
    "{cache}/nim {cache}/yarn {cache}/coursier {cache}/cabal {cache}/crystal {cache}/fontconfig "
    "~/.bun/install/cache ~/.m2/repository ~/.ivy2 ~/.sbt ~/.nuget ~/.local/share/NuGet "
    "~/.stack ~/.cabal/store ~/.julia/compiled ~/.julia/logs"
).split()
# These tools then use what they have cached, where they would otherwise keep trying to connect.
_OFFLINE = {
    "UV_OFFLINE": "1",
    "CARGO_NET_OFFLINE": "true",
    "npm_config_offline": "true",
    "GOPROXY": "off",
}


class Confinement:
    def __init__(self, command: Sequence[str], project: Project, is_lifted: bool = False) -> None:
        """With `is_lifted`, the solver runs with all the user's rights, as it would without us."""
        self._command, self._project = command, project
        version = 0 if is_lifted else landlock.version()
        self.stops_writing = version >= landlock.FOR_WRITING
        self.stops_connecting = version >= landlock.FOR_CONNECTING
        self._stops_truncating = version >= landlock.FOR_TRUNCATING
        # Even with TCP denied, a daemon's socket may be a way out.
        self.hides_tokens = not is_lifted
        self._is_lifted = is_lifted

    @cached_property
    def _hazards(self) -> list[Hazard]:
        return hazards_in(self._command, self._project.files)

    def _stops(self, hazard: Hazard) -> bool:
        if not hazard.is_a_write:
            return self.stops_connecting
        return self._stops_truncating if hazard.may_truncate else self.stops_writing

    def refuse_if_unsafe(self) -> None:
        """Raises SolverError if the solver's sources would do what this system cannot stop."""
        if self._is_lifted or self.stops_connecting:
            return
        for hazard in self._hazards:
            if not self._stops(hazard):
                raise SolverError(
                    f"We did not run your solver, because {hazard}. On our maps it could "
                    + ("replace your files" if hazard.is_a_write else "submit wrong answers")
                    + ", and this system cannot confine it. Take that line out",
                    flag=", or add --unconfined if it is harmless.",
                )

    def stopped_hazard(self) -> Hazard | None:
        """A line of the solver's sources that cannot work while it is confined."""
        return next(filter(self._stops, self._hazards), None) if self.stops_writing else None

    def variables(self, given: dict[str, str], private: Path) -> dict[str, str]:
        """The environment to run in. The solver may write in the `private` folder."""
        env = variables_without_tokens(given, private) if self.hides_tokens else {**given}
        if self.stops_connecting:
            env |= _OFFLINE
        if self.stops_writing:
            for name, cache in _movable_caches(env).items():
                if not cache.exists():  # The tool would not be allowed to make it.
                    env[name] = str(private / name.lower())
        return env

    def apply(self, start: Callable[[], T], copy: Path, env: dict[str, str]) -> T:
        """Call `start` in a thread that is confined, so that any process which it starts is too."""
        if not self.stops_writing:
            return start()

        def confined() -> T:
            caches = [*_movable_caches(env).values(), *(_expanded(x, env) for x in _OTHER_CACHES)]
            landlock.confine_this_thread([copy, *map(Path, _DEVICES), *caches])
            return start()

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(confined).result()


def _movable_caches(env: dict[str, str]) -> dict[str, Path]:
    return {name: Path(env.get(name) or _expanded(usual, env)) for name, usual in _CACHES.items()}


def _expanded(pattern: str, env: dict[str, str]) -> Path:
    cache, cargo = env.get("XDG_CACHE_HOME") or "~/.cache", env.get("CARGO_HOME") or "~/.cargo"
    return Path(os.path.expanduser(pattern.format(cache=cache, cargo=cargo)))
