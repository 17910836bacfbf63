"""What is reported about which net a net is."""

from collections import Counter
from re import sub

from tilewalk.nets.identity import Identity
from tilewalk.nets.net import Net
from tilewalk.nets.point_symbols import UNKNOWN
from tilewalk.nets.report.summary import SHAPES, Facts, graph, mean_text, reading
from tilewalk.nets.results import NetResult
from tilewalk.output.blocks import Advice, Block, Figure, Section, Table
from tilewalk.output.text import Alarm, printable

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LABELS_IN_A_ROW, _MANY_SITES, _LONGEST_SYMBOLS = 4, 40, 60
_PAST_A_LIMIT = f"{UNKNOWN} stands for a figure that would pass a limit on time, memory or search"
_NODES = {"units": "building units", "branches": "branch points", "all": "every atom"}


def names_text(part: Identity) -> str:
    if part.names:
        return printable(", ".join(part.names))
    text = "no known name" if part.key else "not named, for lack of a key"
    if part.simplified_names:
        text += f"; {printable(', '.join(part.simplified_names))} if simplified"
    return text


def _raised(symbol: str) -> str:
    return sub(r"\^(\d+)", lambda found: found[1].translate(_RAISED), symbol)


def _td10_text(part: Identity) -> str:
    return mean_text(part.td10) if part.td10 else UNKNOWN


def _rank_text(net: Net, part: Identity) -> str:
    is_full = part.rank == net.dimension
    return str(part.rank) if is_full else f"{part.rank} ({SHAPES[net.dimension][part.rank]}s)"


def report(result: NetResult, before: NetResult | None, full: bool) -> list[Section]:
    """All about one net. A crystal's ends with how its atoms were read.

    The net of a framework's branch points does not repeat what was said of the one `before` it.
    """
    net, blocks = graph(result), list[Block]()
    for part in result.parts:
        rows: Facts = [("net", printable(net.name))]
        if net.nodes:
            rows.append(("vertices", _NODES.get(net.nodes, f"{net.nodes} atoms")))
        rows += [("name", names_text(part)), ("rank", _rank_text(net, part))]
        if part.copies:
            rows.append(("nets", f"{part.copies:,}" + ", which interpenetrate" * (part.copies > 1)))
        rows += [("TD10", _td10_text(part)), ("key", part.key or f"none, as {part.why_no_key}")]
        blocks += [Table(rows, "<<"), *_sites(net, part, None if full else _MANY_SITES)]
    is_second = before and net.nodes == "branches" != graph(before).nodes
    said = graph(before).assumed if before and is_second else {}
    assumed = {
        topic: texts
        for topic, texts in net.assumed.items()
        if topic != "interpenetration" and texts != said.get(topic)
    }
    return [*(Section("", [block]) for block in blocks), *reading(assumed, "A name")]


def _sites(net: Net, part: Identity, most: int | None) -> list[Block]:
    degrees = Counter(vertex for edge in net.edges for vertex in edge[:2])
    rows = []
    for site, symbol in zip(part.sites, part.point_symbols, strict=True):
        labels = [*dict.fromkeys(map(net.sites.__getitem__, site))] if net.sites else [site[0]]
        shown = labels[:_LABELS_IN_A_ROW] + ["..."] * (len(labels) > _LABELS_IN_A_ROW)
        rows.append((printable(" ".join(shown)), len(site), degrees[site[0]], _raised(symbol)))
    heads = ("site" if net.sites else "vertex", "multiplicity", "degree", "point symbol")
    more = Advice(command=f"To see all {len(rows):,} sites, add --full.")
    blocks: list[Block] = [Table(rows[:most], "<>><", heads), *[more] * (rows[:most] != rows)]
    return blocks + [Figure([_PAST_A_LIMIT])] * _lacks_a_figure(part)


def _lacks_a_figure(part: Identity) -> bool:
    return not part.td10 or UNKNOWN in part.point_symbols


class NameTable:
    """A table of many nets. It keeps only their rows."""

    def __init__(self) -> None:
        self._rows: list[tuple[str, str, tuple[object, ...]]] = []
        self._remarks: dict[str, list[int]] = {}  # Each sentence, and the rows that it is about.

    def add(self, file: str, result: NetResult) -> None:
        net = graph(result)
        for text in (*net.assumed.get("atoms", ()), *net.assumed.get("defects", ())):
            if isinstance(text, Alarm):
                self._remarks.setdefault(text, []).append(len(self._rows))
        for part in result.parts:
            symbols = " ".join(dict.fromkeys(map(_raised, part.point_symbols)))
            if len(symbols) > _LONGEST_SYMBOLS:
                symbols = symbols[:_LONGEST_SYMBOLS].rpartition(" ")[0] + " ..."
            if not part.names:
                text = f"its key is {part.key}" if part.key else f"no key, as {part.why_no_key}"
                self._remarks.setdefault(text, []).append(len(self._rows))
            if _lacks_a_figure(part):
                self._remarks.setdefault(_PAST_A_LIMIT, []).append(len(self._rows))
            figures = part.rank, part.copies or "", _td10_text(part)
            row = (net.nodes or "", names_text(part), *figures, symbols.strip())
            self._rows.append((file, net.name, row))

    def sections(self) -> list[Section]:
        """A net is shown by its name, after its file's if a net of another file has it too."""
        if not self._rows:
            return []
        files = Counter(name for _, name in {row[:2] for row in self._rows})
        names = [printable(f"{file}:" * (files[name] > 1) + name) for file, name, _ in self._rows]
        rows = [(name, *row) for name, (*_, row) in zip(names, self._rows, strict=True)]
        heads = ("net", "vertices", "name", "rank", "nets", "TD10", "point symbols")
        if has_nodes := any(row[1] for row in rows):
            table = Table(rows, "<<<>>><", heads)
        else:
            table = Table([(a, *rest) for a, _, *rest in rows], "<<>>><", ("net", *heads[2:]))
        labels = [f"{row[0]} by {row[1]}" if row[1] == "branches" else row[0] for row in rows]
        lines = [
            f"{', '.join(dict.fromkeys(str(labels[n]) for n in own))}: {text}"
            for text, own in self._remarks.items()
        ]
        more = "key and sites" + ", and how its atoms were read" * has_nodes
        blocks: list[Block] = [table, *([Figure(lines)] if lines else [])]
        blocks.append(Advice(command=f"To see each net's {more}, add --full."))
        return [Section("", [block]) for block in blocks]
