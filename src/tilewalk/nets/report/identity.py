"""What is reported about which net a net is."""

from collections import Counter

from tilewalk.crystals.crystal import crystal_of
from tilewalk.crystals.formats.choosing import LATER_CONVENTIONS
from tilewalk.crystals.net_data import NetData
from tilewalk.nets.identity import Identity
from tilewalk.nets.point_symbols import UNKNOWN
from tilewalk.nets.report.summary import SHAPES, Facts, graph, mean_text, reading
from tilewalk.nets.results import NetResult
from tilewalk.nets.sentence import group_text, raised, subscripted
from tilewalk.output.blocks import Advice, Block, Figure, Section, Table
from tilewalk.output.text import Alarm, counted, printable
from tilewalk.periodic.canonical.symmetry import group_symbol

_LABELS_IN_A_ROW, _MANY_SITES, _LONGEST_SYMBOLS = 4, 40, 60
_PAST_A_LIMIT = f"{UNKNOWN} stands for a figure that would pass a limit on time, memory or search"
NODES = {
    "units": "building units (single-node)",
    "branches": "branch points (all-node)",
    "points": "points of extension",
    "all": "every atom",
}
_ENTANGLED = {
    True: "catenated",
    False: "not entangled",
    None: "not known to be free or to be catenated",
}


def names_text(part: Identity) -> str:
    if part.names:
        return printable(", ".join(part.names))
    text = "no known name" if part.key else "not named, for lack of a key"
    if part.simplified_names:
        text += f"; {printable(', '.join(part.simplified_names))} if simplified"
    return text


def _td10_text(part: Identity) -> str:
    return mean_text(part.td10) if part.td10 else UNKNOWN


def _rank_text(net: NetData, part: Identity) -> str:
    is_full = part.rank == net.dimension
    return str(part.rank) if is_full else f"{part.rank} ({SHAPES[net.dimension][part.rank]}s)"


def report(result: NetResult, before: NetResult | None, full: bool) -> list[Section]:
    """All about one net, then how a crystal's atoms were read, and a sentence for a paper.

    A crystal's later conventions do not repeat what was said of the one `before`.
    """
    net, blocks = graph(result), list[Block]()
    is_later = bool(before and (before.file, before.net) == (result.file, result.net))
    is_later = is_later and net.nodes in LATER_CONVENTIONS
    for part in result.parts:
        rows = [("net", printable(net.name)), *facts(net, part, with_compound=not is_later)]
        if result.duplicate_of and not is_later:
            rows.append(("duplicate of", printable(result.duplicate_of)))
        blocks += [Table(rows, "<<"), *sites(net, part, None if full else _MANY_SITES)]
    said = graph(before).assumed if before and is_later else {}
    assumed = {
        topic: texts
        for topic, texts in net.assumed.items()
        if topic != "interpenetration" and texts != said.get(topic)
    }
    sentences = [Section("", [part.sentence]) for part in result.parts]
    return [*(Section("", [block]) for block in blocks), *reading(assumed, "A name"), *sentences]


def facts(net: NetData, part: Identity, with_compound: bool) -> Facts:
    rows = [("vertices", NODES.get(net.nodes, f"{net.nodes} atoms"))] if net.nodes else []
    rows += [("name", names_text(part)), ("rank", _rank_text(net, part))]
    if part.copies:
        rows.append(("nets", f"{part.copies:,}" + ", which interpenetrate" * (part.copies > 1)))
    if part.rank == 2 and crystal_of(net):
        rows.append(("layers", _ENTANGLED[part.entangled]))
    if part.space_group:
        rows.append(("space group", group_text(part.space_group)))
    if part.transitivity:
        vertices, edges = part.transitivity
        rows.append(("transitivity", f"{counted(vertices, 'kind')} of vertex, and {edges} of edge"))
    rows += [("TD10", _td10_text(part)), ("key", part.key or f"none, as {part.why_no_key}")]
    if with_compound and crystal_of(net):
        rows.append(
            ("framework key", part.framework_key or f"none, as {part.why_no_framework_key}")
        )
    return rows


def sites(net: NetData, part: Identity, most: int | None) -> list[Block]:
    degrees = Counter(vertex for edge in net.edges for vertex in edge[:2])
    rows = []
    for n, (site, symbol) in enumerate(zip(part.sites, part.point_symbols, strict=True)):
        rings = [subscripted(part.vertex_symbols[n] or "")] if part.vertex_symbols else []
        labels = [*dict.fromkeys(map(net.sites.__getitem__, site))] if net.sites else [site[0]]
        shown = labels[:_LABELS_IN_A_ROW] + ["..."] * (len(labels) > _LABELS_IN_A_ROW)
        rows.append(
            (printable(" ".join(shown)), len(site), degrees[site[0]], raised(symbol), *rings)
        )
    heads: tuple[str, ...] = (
        "site" if net.sites else "vertex",
        "multiplicity",
        "degree",
        "point symbol",
    )
    heads += ("vertex symbol",) * bool(part.vertex_symbols)
    more = Advice(command=f"To see all {len(rows):,} sites, add --full.")
    blocks: list[Block] = [
        Table(rows[:most], "<>><<"[: len(heads)], heads),
        *[more] * (rows[:most] != rows),
    ]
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
        if result.duplicate_of and (not self._rows or self._rows[-1][:2] != (file, net.name)):
            text = f"the same compound as {printable(result.duplicate_of)}"
            self._remarks.setdefault(text, []).append(len(self._rows))
        for part in result.parts:
            if part.entangled:
                self._remarks.setdefault("the layers are catenated", []).append(len(self._rows))
            symbols = " ".join(dict.fromkeys(map(raised, part.point_symbols)))
            if len(symbols) > _LONGEST_SYMBOLS:
                symbols = symbols[:_LONGEST_SYMBOLS].rpartition(" ")[0] + " ..."
            if not part.names:
                text = f"its key is {part.key}" if part.key else f"no key, as {part.why_no_key}"
                self._remarks.setdefault(text, []).append(len(self._rows))
            if _lacks_a_figure(part):
                self._remarks.setdefault(_PAST_A_LIMIT, []).append(len(self._rows))
            figures = part.rank, part.copies or "", _td10_text(part)
            group = group_symbol(part.space_group) if part.space_group else ""
            row = (net.nodes or "", names_text(part), *figures, group, symbols.strip())
            self._rows.append((file, net.name, row))

    def sections(self) -> list[Section]:
        """A net is shown by its name, after its file's if a net of another file has it too."""
        if not self._rows:
            return []
        files = Counter(name for _, name in {row[:2] for row in self._rows})
        names = [printable(f"{file}:" * (files[name] > 1) + name) for file, name, _ in self._rows]
        rows = [(name, *row) for name, (*_, row) in zip(names, self._rows, strict=True)]
        heads = ("net", "vertices", "name", "rank", "nets", "TD10", "group", "point symbols")
        if has_nodes := any(row[1] for row in rows):
            table = Table(rows, "<<<>>><<", heads)
        else:
            table = Table([(a, *rest) for a, _, *rest in rows], "<<>>><<", ("net", *heads[2:]))
        labels = [
            f"{row[0]} by {row[1]}" if row[1] in LATER_CONVENTIONS else row[0] for row in rows
        ]
        lines = [
            f"{', '.join(dict.fromkeys(str(labels[n]) for n in own))}: {text}"
            for text, own in self._remarks.items()
        ]
        more = "key and sites" + ", and how its atoms were read" * has_nodes
        blocks: list[Block] = [table, *([Figure(lines)] if lines else [])]
        blocks.append(Advice(command=f"To see each net's {more}, add --full."))
        return [Section("", [block]) for block in blocks]
