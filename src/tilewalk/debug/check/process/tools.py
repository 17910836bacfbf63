"""Lead uv, Poetry and Cargo to the right environment, though the project has moved to a copy."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

_CHOOSES_A_PROJECT = ("--project", "--directory", "--package")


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
