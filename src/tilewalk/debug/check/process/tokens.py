"""Keep Advent of Code's session tokens from a solver.

Each is replaced by zeros, and not removed, so that a solver which only loads its token still runs.
"""

import os
import re
from pathlib import Path

# Every token starts with "Salted__" in hexadecimal. PowerShell saves it as UTF-16.
_START = "53616c7465645f5f"
_TOKEN = re.compile(f"{_START}[0-9a-f]{{32,}}".encode())
_WIDE_TOKEN = re.compile(b"\0".join(bytes([c]) for c in _START.encode()) + rb"(?:\0[0-9a-f]){32,}")
_TOKEN_NAME = re.compile(r"(?i)(aoc|advent).*(session|token|cookie)|(session|token|cookie).*aoc")
_BLANK = "0" * 128


def without_tokens(data: bytes) -> bytes:
    """The length stays the same, so a program with a token compiled into it still works."""
    for pattern in _TOKEN, _WIDE_TOKEN:
        data = pattern.sub(lambda token: re.sub(rb"\w", b"0", token[0]), data)
    return data


def text_without_tokens(text: str) -> str:
    return os.fsdecode(without_tokens(os.fsencode(text)))


def variables_without_tokens(env: dict[str, str], private: Path) -> dict[str, str]:
    """A variable that names a token's file leads to a blank one, in the `private` folder."""
    (blank_file := private / "token").write_text(_BLANK)
    hidden = dict.fromkeys(("AOCD_DIR", "AOCD_CONFIG_DIR"), str(private))
    for name, value in env.items():
        if _TOKEN_NAME.search(name):
            hidden[name] = str(blank_file) if os.path.isfile(value) else _BLANK
        elif _START in value:
            hidden[name] = text_without_tokens(value)
    return env | hidden
