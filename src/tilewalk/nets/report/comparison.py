"""One table for many nets."""

from collections import Counter

from tilewalk.nets.report.summary import graph, site_table, td10_text
from tilewalk.nets.results import NetResult, SiteResult, counts_at
from tilewalk.output.blocks import Advice, Block, Figure, Section, Table
from tilewalk.output.text import printable

_TOPICS = ("atoms", "guests", "disorder", "interpenetration")


class Comparison:
    """A table of many nets. It keeps only their rows, since proofs may hold much memory."""

    def __init__(self, terms: int | None, steps: int | None) -> None:
        self._terms, self._steps = terms, steps
        self._nets: list[tuple[str, str, Table]] = []
        self._assumed: dict[str, list[int]] = {}  # Each sentence, and the nets that it is about.

    def add(self, file: str, result: NetResult) -> None:
        for topic in _TOPICS:
            for text in graph(result).assumed.get(topic, ()):
                self._assumed.setdefault(text, []).append(len(self._nets))
        sites = site_table(result, self._terms)
        counted = () if self._steps is None else ("at", "within")
        rows = [
            (_names(site), td10_text(result), site.density or "", *row, *self._counts(site))
            for site, row in zip(result.sites, sites.rows, strict=True)
        ]
        heads = ("name", "TD10", "density", *sites.heads, *counted)
        table = Table(rows, "<>>" + sites.align + ">" * len(counted), heads)
        self._nets.append((file, graph(result).name, table))

    def _counts(self, site: SiteResult) -> tuple[object, ...]:
        return () if self._steps is None else counts_at(site, self._steps) or ("", "")

    def sections(self) -> list[Section]:
        """A net is shown by its name, after its file's if another net has that name too."""
        if not self._nets:
            return []
        counts = Counter(name for _, name, _ in self._nets)
        names = [printable(f"{file}:" * (counts[name] > 1) + name) for file, name, _ in self._nets]
        tables = [table for *_, table in self._nets]
        rows = [(name, *row) for name, each in zip(names, tables, strict=True) for row in each.rows]
        blocks: list[Block] = [Table(rows, "<" + tables[0].align, ("net", *tables[0].heads))]
        lines = [
            f"{', '.join(names[n] for n in nets) if len(nets) < len(names) else 'all'}: {text}"
            for text, nets in self._assumed.items()
        ]
        blocks += [Figure(lines)] if lines else []
        blocks.append(Advice(command="To see each net's whole report, add --full."))
        return [Section("", [block]) for block in blocks]


def _names(site: SiteResult) -> str:
    return printable(",".join(site.names or "-"))
