"""Find the lines of a solver's sources that would reach outside its copy.

This is only a reading of their text. It is the whole defence on a system that cannot confine a
process, so it errs towards finding too much.
"""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tilewalk.debug.check.files import MANIFESTS, SOURCES, sources
from tilewalk.output.text import printable

# Many solvers link to their puzzle in a comment or a docstring, and those do nothing.
_PROSE = re.compile(
    r"""^[ \t]*(?:r?("{3}|'{3})(?s:.*?)\1|/\*(?s:.*?)\*/|(?:\#(?!define)|//|--|;|%).*)"""
    r"""|[ \t](?:\#|//|--)[ \t][^"'`\n]*$""",
    re.MULTILINE,
)
_SITE = re.compile(r"adventofcode\.com", re.IGNORECASE)
_ROOTED = r"(?:/(?!(?:dev|proc|sys|usr|bin)/)[\w. -]+/|[A-Za-z]:[\\/]|~[\\/]|\$\{?HOME\b)"
_ABSOLUTE = re.compile(
    rf"""(?<![+,}}])(?<![+] )["'`]{_ROOTED}|, *["'`]{_ROOTED}"""
    r"""|Path\.home\(|homedir\(|home_dir\(|HomeDir\(|["'](?:HOME|USERPROFILE|user\.home)["']"""
    r"|env\.(?:HOME|USERPROFILE)\b"
)
WRITES = re.compile(
    r"""open\w*\(.*["'](?:[wax][bt+]*|r[bt]?\+b?|>>?)["']|O_(?:WRONLY|RDWR|CREAT)|ofstream"""
    r"|write_(?:text|bytes)|(?i:write|append)(?:File|All)|WriteStream|(?:File|Print|Stream)Writer"
    r"|FileOutputStream|File::create|OpenOptions|(?:fs::|Files?\.|Bun\.)write|os\.Create|writeText"
    r"|\.(?:save\w*|to_csv|unlink\w*|touch|connect)\(|shutil\.|os\.(?:remove|rename|replace)\("
    r"|filename=|FileHandler"
)
_TRUNCATES = re.compile(r"\b(?:os|fs)\.[Tt]runcate|(?<![\w.])truncate\(")
_SHELL_WRITE = re.compile(rf"""(?:>|\btee(?: -a)? |\b(?:cp|mv) \S+ |\s-o )\s*["']?{_ROOTED}""")
# With any of these, a source may run another that it does not name.
_LOADS = re.compile(
    r"import_module|importlib|__import__|runpy|\bexec\(|subprocess|os\.system|child_process"
    r"""|(?:require|import)\((?!["'][^"']*["']\))"""
)
_FOLLOWED = (".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".rb", ".pl", ".c", ".cc", ".cpp")
_BUILT_FROM = {"cargo": ".rs", "go": ".go"}
_OF_A_FOLDER = ("__init__", "index")


@dataclass(frozen=True)
class Hazard:
    where: str
    is_a_write: bool  # Otherwise it names Advent of Code's site.
    may_truncate: bool = False  # The oldest Landlock that we use denies every other write.

    def __str__(self) -> str:
        does = "has an absolute path that it may write to" if self.is_a_write else ""
        return f"{self.where} {does or 'names the site of Advent of Code'}"


def hazards_in(command: Sequence[str], files: Sequence[Path]) -> list[Hazard]:
    """`files` are all that the solver's copy has."""
    texts = {os.path.relpath(path): text for path, text in _reached(command, files).items()}
    texts[""] = "\n".join(command)
    truncates = any(map(_TRUNCATES.search, texts.values()))
    writes = truncates or any(map(WRITES.search, texts.values()))
    patterns = [(_SITE, False), (_SHELL_WRITE, True)] + [(_ABSOLUTE, True)] * writes
    hazards = []
    for pattern, is_a_write in patterns:
        for name, text in texts.items():
            if found := pattern.search(text):
                line = text.count("\n", 0, found.start()) + 1
                where = f"line {line} of {printable(name)}" if name else "the command"
                hazards.append(Hazard(where, is_a_write, truncates))
    return hazards


def _reached(command: Sequence[str], files: Sequence[Path]) -> dict[Path, str]:
    """The sources that the command may run, without their comments."""
    every = {path: _PROSE.sub(_blank, text) for path, text in sources(files, MANIFESTS).items()}
    if suffix := _BUILT_FROM.get(Path(command[0]).stem):
        return {path: text for path, text in every.items() if path.suffix == suffix}
    named = [path for word in command if (path := Path(os.path.abspath(word))) in every]
    if not named or any(path.suffix not in _FOLLOWED for path in named):
        return every
    for path in named:  # The list grows with each source that one of them names.
        if _LOADS.search(every[path]):
            return every
        words = {*re.findall(r"\w+", every[path]), *re.findall(r"[\w-]+", every[path])}
        named += [other for other in every if other not in named and _name(other) in words]
    return {path: every[path] for path in named}


def _name(path: Path) -> str:
    """The word by which another source would import this one."""
    if path.suffix.lower() not in SOURCES:
        return ""
    return path.parent.name if path.stem in _OF_A_FOLDER else path.stem


def _blank(prose: re.Match[str]) -> str:
    return "\n" * prose[0].count("\n")
