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
    """Comments are left as they are, and so is a string unless it has only numbers, as "65,65"."""
    comment = r"#.*" if path.suffix.lower() in _HASH_COMMENTS else r"//.*|/\*[\s\S]*?\*/"
    replaced = set()

    def scale(found: re.Match[str]) -> str:
        if re.fullmatch(r"""["'][\d\s,;:|_-]+["']""", found[0]):
            return re.sub(_NUMBER, scale, found[0])
        digits = re.sub("[_']", "", found["digits"] or "")
        if len(digits) > 9 or (number := int(digits or 0)) not in literals:
            return found[0]
        replaced.add(number)
        return str(literals[number])

    scaled = re.sub(f"{_STRING}|{comment}|{_NUMBER}", scale, text) if literals else text
    return scaled if max(replaced, default=0) > _LARGE else text
