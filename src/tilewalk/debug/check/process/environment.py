"""The command and the environment variables with which a solver runs in its copy."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

from tilewalk.debug.check import watch
from tilewalk.debug.check.process.confinement import Confinement
from tilewalk.debug.check.process.scratch import Scratch
from tilewalk.debug.check.process.tokens import text_without_tokens

_CHOOSES_A_PROJECT = ("--project", "--directory", "--package")
# A slow part 2 must not hide part 1 in a buffer, nor a plot wait for a click. On Windows, Python
# would write to our files in a code page that lacks the characters that pipes are drawn with.
_DEFAULTS = {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8", "MPLBACKEND": "agg"}
_LEAD_TO_THE_REPOSITORY = "GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR".split()
_HOOKS = {
    "sitecustomize.py": Path(__file__).with_name("sitecustomize.py"),
    "aocd.py": Path(__file__).parents[1] / "stand_in.py",
    **{f"{watch.PACKAGE}/{path.name}": path for path in Path(watch.__file__).parent.glob("*.py")},
}


def for_tools(
    env: dict[str, str], command: Sequence[str], files: Sequence[Path], private: Path
) -> dict[str, str]:
    """The user's `env`, changed so that whatever a tool makes is in the copy, or in `private`."""
    env, tool, names = {**env}, Path(command[0]).stem, {path.name for path in files}
    if "CARGO_TARGET_DIR" in env or tool == "cargo":  # It may be set to one that is shared.
        env["CARGO_TARGET_DIR"] = str(private / "cargo-target")
    # The copy's environment only imports the user's packages, so uv would install them all again.
    sync = ["sync", "--check", "--inexact", "--offline", *_project_flags(command)]
    if "uv.lock" in names and _ask("uv", sync, command) is not None:
        env["UV_NO_SYNC"] = "1"
    elif os.path.isabs(env.get("UV_PROJECT_ENVIRONMENT", "")):
        env["UV_PROJECT_ENVIRONMENT"] = str(private / "uv-environment")
    # Poetry finds its environment by the project's path, so the copy would get a new, empty one.
    env["POETRY_VIRTUALENVS_PATH"] = str(private / "poetry-environments")
    if tool == "poetry" or "poetry.lock" in names:
        if path := _ask("poetry", ["env", "info", "--path"], command):
            env["VIRTUAL_ENV"] = path
            env.pop("CONDA_DEFAULT_ENV", None)  # If this is "base", Poetry ignores VIRTUAL_ENV.
    return env


def _project_flags(command: Sequence[str]) -> list[str]:
    words = [part for word in command for part in word.split("=", 1)]
    pairs = zip(words, words[1:], strict=False)
    return [f"{flag}={value}" for flag, value in pairs if flag in _CHOOSES_A_PROJECT]


def _ask(tool: str, question: list[str], command: Sequence[str]) -> str | None:
    """What a tool prints in the user's own folder, or None if it fails."""
    if program := shutil.which(command[0] if Path(command[0]).stem == tool else tool):
        with suppress(OSError, subprocess.SubprocessError):
            return subprocess.run(
                [program, *question], capture_output=True, text=True, timeout=60, check=True
            ).stdout.strip()
    return None


class Launch:
    def __init__(self, command: Sequence[str], scratch: Scratch, confinement: Confinement) -> None:
        self._command, self._scratch, self._confinement = command, scratch, confinement
        self.cwd = scratch.copy_of(Path.cwd())
        self.aocd_map = scratch.top / "aocd.txt"
        self.trace = scratch.top / "trace.json"

    def words(self) -> list[str]:
        """The program is looked up here, as a shell would. Windows would otherwise miss an active
        environment's python, and any program that is a .cmd file, such as npm."""
        program = shutil.which(self._command[0]) or self._command[0]
        words = [self._redirected(os.path.abspath(program))]
        for word in self._command[1:]:
            flag, equals, value = word.rpartition("=")
            words.append(flag + equals + self._redirected(value))
        return [*map(text_without_tokens, words)] if self._confinement.hides_tokens else words

    @cached_property
    def variables(self) -> dict[str, str]:
        scratch, env = self._scratch, _DEFAULTS | dict(os.environ)
        for name in _LEAD_TO_THE_REPOSITORY:
            env.pop(name, None)
        change = partial(for_tools, env, self._command, scratch.project.files, scratch.private)
        env = self._confinement.apply(change, scratch.top, env)  # It asks the tools themselves.
        for name, value in env.items():
            if name.endswith(("PATH", "_DIR", "_ROOT", "_ENV", "_ENVIRONMENT", "_PROJECT")):
                env[name] = os.pathsep.join(map(self._redirected, value.split(os.pathsep)))
        hooks = scratch.top / watch.HOOKS
        for name, source in _HOOKS.items():
            scratch.snapshot.add_file(hooks / name, partial(shutil.copy, source))
        env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(hooks), env.get("PYTHONPATH")]))
        env |= {"PWD": str(self.cwd), "PYTHONDONTWRITEBYTECODE": "1"}
        env["TILEWALK_AOCD_MAP"] = str(self.aocd_map)  # The stand-in reads our map from there.
        env[watch.VARIABLE] = str(self.trace)
        java = f'{env.get("JAVA_TOOL_OPTIONS", "")} "-Djava.io.tmpdir={scratch.temporary}"'
        env |= dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(scratch.temporary))
        env["JAVA_TOOL_OPTIONS"] = java.strip()
        return self._confinement.variables(env, scratch.private)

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
