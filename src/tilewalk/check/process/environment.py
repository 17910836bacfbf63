"""The command and the environment variables with which a solver runs in its copy."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from tilewalk.check.process.scratch import Scratch

# A slow part 2 must not hide part 1 in a buffer, nor a plot wait for a click. On Windows, Python
# would write to our files in a code page that lacks the characters that pipes are drawn with.
_DEFAULTS = {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8", "MPLBACKEND": "agg"}
_LEAD_TO_THE_REPOSITORY = "GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR".split()


class Launch:
    def __init__(self, command: Sequence[str], scratch: Scratch) -> None:
        self._command, self._scratch = command, scratch
        self.cwd = scratch.copy_of(Path.cwd())

    def words(self) -> list[str]:
        """The program is looked up here, as a shell would. Windows would otherwise miss an active
        environment's python, and any program that is a .cmd file, such as npm."""
        program = shutil.which(self._command[0]) or self._command[0]
        words = [self._redirected(os.path.abspath(program))]
        for word in self._command[1:]:
            flag, equals, value = word.rpartition("=")
            words.append(flag + equals + self._redirected(value))
        return words

    @cached_property
    def variables(self) -> dict[str, str]:
        scratch, env = self._scratch, _DEFAULTS | dict(os.environ)
        for name in _LEAD_TO_THE_REPOSITORY:
            env.pop(name, None)
        for name, value in env.items():
            if name.endswith(("PATH", "_DIR", "_ROOT", "_ENV", "_ENVIRONMENT", "_PROJECT")):
                env[name] = os.pathsep.join(map(self._redirected, value.split(os.pathsep)))
        (hooks := scratch.top / "tilewalk-python").mkdir(exist_ok=True)
        shutil.copy(Path(__file__).with_name("sitecustomize.py"), hooks)
        env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(hooks), env.get("PYTHONPATH")]))
        env |= {"PWD": str(self.cwd), "PYTHONDONTWRITEBYTECODE": "1"}
        tool = Path(self._command[0]).stem
        if "CARGO_TARGET_DIR" in env or tool == "cargo":  # It may be set to one that is shared.
            env["CARGO_TARGET_DIR"] = str(scratch.top / "cargo-target")
        if scratch.project.environments or os.path.isdir(env.get("UV_PROJECT_ENVIRONMENT", "")):
            env["UV_NO_SYNC"] = "1"
        if "poetry.lock" in (path.name for path in scratch.project.files):
            env |= self._poetry()
        return env

    def _poetry(self) -> dict[str, str]:
        """Poetry finds its environment by the project's path, so a copy would get an empty one."""
        with suppress(OSError, subprocess.SubprocessError):
            words = [shutil.which("poetry") or self._command[0], "env", "info", "--path"]
            if Path(words[0]).stem == "poetry":
                told = subprocess.run(words, capture_output=True, text=True, timeout=60, check=True)
                return {"VIRTUAL_ENV": self._redirected(told.stdout.strip())}
        return {}

    def _redirected(self, text: str) -> str:
        """A path that was copied leads to the copy, and any other to the real file or folder."""
        if not os.path.exists(text):
            return text
        path = Path(os.path.abspath(text))
        copy = self._scratch.copy_of(path)
        whole = self._scratch.project.holds(path) or not path.is_dir()
        if os.path.isabs(text):
            return str(copy) if whole and copy.exists() else text
        return text if copy.exists() else str(path)
