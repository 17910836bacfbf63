"""Write flags.md from the help that each command prints. `make flags` runs this."""

import os
import re
from pathlib import Path

from tilewalk.cli import COMMANDS, parser_of

_HEAD = """# Flags

`make flags` writes this page from the commands' own help. [Commands](commands.md) has the details.
"""
_FLAG = re.compile(r"(?m)^  (?:(-\w)(?: \S+)?, )?(--(?!help)\S+(?: \S+)?)\s\s+(\S.*)")


def page() -> str:
    """A flag that means the same in several commands is listed once."""
    os.environ["COLUMNS"] = "1000"  # Then no help is wrapped.
    users: dict[tuple[str, str], list[str]] = {}
    for command in COMMANDS:
        for short, flag, meaning in _FLAG.findall(parser_of(command).format_help()):
            users.setdefault((f"{short}, {flag}" if short else flag, meaning), []).append(command)
    lines = [_HEAD, "| Flag | Commands | Meaning |", "|---|---|---|"]
    for (flag, meaning), names in sorted(users.items(), key=lambda row: row[0][0].split("--")[1]):
        commands = "all" if len(names) == len(COMMANDS) else ", ".join(names)
        lines.append(" | ".join([f"| `{flag}`", commands, meaning.replace("|", "\\|")]) + " |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    Path(__file__).with_suffix(".md").write_text(page(), "utf-8")
