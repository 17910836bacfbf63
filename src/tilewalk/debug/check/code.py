"""Changes to a solver's source, in our copy: a smaller question's numbers, and a watch on it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from tilewalk.debug.problem import Problem
from tilewalk.debug.trace import Place, short_names

_LARGE = 100_000  # A file is changed only if it has one of the puzzle's numbers that is this large.
_HASH_COMMENTS = {".py", ".rb", ".pl", ".sh", ".jl", ".r", ".ex", ".exs", ".nim", ".awk", ".tcl"}
_STRING = r'''"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|(?<![\w&<])'(?:\\.|[^'\\\n])*\''''
_BRACES = re.compile(r"\{[^{}:]*")
_SUFFIX = 8  # Characters after a number that may say its type.
_NUMBER = (
    r"(?<![\w$])(?<![^.]\.)(?<!<<)(?<!<< )(?P<digits>[1-9]\d*(?:[_']\d{3})*)"
    r"(?=(?:_?[iuf](?:\d+|size)|[uUlLnfdm]{1,3})?(?!\w))(?!\.\d*[1-9])"
)


@dataclass(frozen=True, eq=False)
class Code:
    """`texts` are the solver's sources. If `is_scaled`, they get each problem's own sizes."""

    texts: Mapping[Path, str]
    is_scaled: bool = False
    is_watched: bool = False

    def sources(self, problem: Problem) -> dict[Path, str]:
        """The files that are to be changed or watched, with their texts."""
        literals = problem.clues.literals() if self.is_scaled else {}
        texts = {path: _scaled(path, text, literals) for path, text in self.texts.items()}
        return {p: text for p, text in texts.items() if text != self.texts[p] or p in self.watched}

    @property
    def watched(self) -> dict[Path, str]:
        """The files that are watched, each with the name that a report gives it."""
        return short_names([p for p in self.texts if self.is_watched and p.suffix == ".py"])

    def changed_lines(self, problem: Problem) -> Iterator[Place]:
        """Each with its new text for a name."""
        changed = self.sources(problem)
        for path, name in short_names([*changed]).items():
            lines = zip(self.texts[path].split("\n"), changed[path].split("\n"), strict=True)
            for number, (old, new) in enumerate(lines, 1):
                if old != new:
                    yield Place(name, number, new.strip())


def _scaled(path: Path, text: str, literals: Mapping[int, int]) -> str:
    found = [(span, number) for span, number in _numbers(path, text) if number in literals]
    if max((number for _, number in found), default=0) < _LARGE:
        return text
    for (start, end), number in reversed(found):
        text = f"{text[:start]}{literals[number]}{text[end:]}"
    return text


def _numbers(path: Path, text: str) -> Iterator[tuple[tuple[int, int], int]]:
    """The whole numbers in code. A string counts if it is only numbers, or has code in braces."""
    comment = r"#.*" if path.suffix.lower() in _HASH_COMMENTS else r"//.*|/\*[\s\S]*?\*/"
    for found in re.finditer(f"(?P<string>{_STRING})|{comment}|{_NUMBER}", text):
        spans = [found.span()] if found["digits"] else []
        if found["string"] and re.fullmatch(r""".[\d\s,;:|_-]+.""", found[0]):
            spans = [found.span()]
        elif found["string"] and text[found.start() - 1] in "f$":
            spans = [each.span() for each in _BRACES.finditer(text, *found.span())]
        for start, end in spans:
            for number in re.compile(_NUMBER).finditer(text, start, end + _SUFFIX):
                if number.start() < end and len(digits := re.sub("[_']", "", number[0])) < 16:
                    yield number.span(), int(digits)


def numbers_in(texts: Mapping[Path, str]) -> Iterator[Place]:
    """Each whole number in the code, but for those in tests, with the number for its name."""
    for path, name in short_names([*texts]).items():
        lines = texts[path].split("\n")
        for (start, _), number in _numbers(path, texts[path]):
            line = texts[path].count("\n", 0, start)
            if not re.search("(?i)assert|expect|test", lines[line]):
                yield Place(name, line + 1, str(number))
