"""Prove the laws of several vertices of one net, side by side."""

from collections.abc import Callable, Sequence
from contextlib import closing
from time import monotonic

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter
from tilewalk.core.workers.processes import Processes
from tilewalk.growth.count.formula import Formula
from tilewalk.nets.analysis.parts import Parts
from tilewalk.nets.analysis.sequence import Coordination, proven

_PATIENCE = 0.5  # Seconds.


class Law:
    def __init__(self, sequence: Coordination) -> None:
        self.sequence = sequence
        self.formula: Formula = sequence.formula()
        self.fraction = self.formula.numerator, self.formula.denominator


class Laws:
    """`found` has each vertex's law. `error` is the first limit that kept one from it, if any did.

    Once a vertex has reached a limit, the later vertices of its part are not tried. `is_slow` is
    called once, if the work takes long.
    """

    def __init__(self, parts: Parts, is_slow: Callable[[], object] | None = None) -> None:
        self._parts, self._is_slow, self._due = parts, is_slow, monotonic() + _PATIENCE
        self.found: dict[str, Law] = {}
        self.error: LimitError | None = None
        self._total = 0

    def __reduce__(self) -> tuple[object, ...]:
        return Laws, (self._parts,)

    def prove(self, vertices: Sequence[str], jobs: int) -> None:
        self._total, parts, left = len(vertices), self._parts, [*vertices]
        while left:
            workers = Processes(
                self._prove, lambda *pair: pair, jobs, parts.max_memory, self._report_sites
            )
            with closing(workers.results(left)) as results:
                for vertex, law in results:
                    if isinstance(law, LimitError):
                        self.error = self.error or law
                        break
                    self.found[vertex] = law
            part = parts.of(vertex)
            left = [x for x in left if x not in self.found and parts.of(x) is not part]

    def _prove(self, vertex: str) -> tuple[list[tuple[str, Law | LimitError]], list[str]]:
        try:
            return [(vertex, Law(proven(self._parts, vertex, self._report)))], []
        except LimitError as error:
            return [(vertex, error.with_traceback(None))], []  # That frees its arrays.

    def _report_sites(self) -> None:
        self._report("proving the sites", len(self.found), self._total)

    def _report(self, stage: str, done: int, total: int | None) -> None:
        """A worker reports nothing. With several sites, they are what is counted."""
        if Meter.sharers > 1:
            return
        if self._is_slow and monotonic() > self._due and stage != "finding the limit polytope":
            is_slow, self._is_slow = self._is_slow, None
            is_slow()
        if self._parts.progress:
            sites = "proving the sites", len(self.found), self._total
            self._parts.progress(*sites if self._total > 1 else (stage, done, total))
