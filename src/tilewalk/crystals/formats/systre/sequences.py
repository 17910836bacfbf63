"""Hold a net to the coordination sequences that its block states, on lines that start with CS."""

from collections.abc import Sequence

from tilewalk.core.errors import MapError
from tilewalk.core.progress import Meter
from tilewalk.crystals.formats.lines import Row
from tilewalk.crystals.net_data import NetData, graph_of
from tilewalk.output.text import printable
from tilewalk.periodic.search import Searcher

_CHECKED = 10  # Terms, as in Systre. Some files have the sum of the terms after them.


def check_sequence(
    net: NetData, row: Row, vertices: Sequence[str], above: Sequence[str] = ()
) -> None:
    """Raises MapError unless one of these vertices has the sequence, from a(0) or from a(1).

    The row may instead go on from the terms on the line `above` it.
    """
    line, fields = row
    stated, joined = (
        " ".join(x).replace(",", " ").split()[:_CHECKED] for x in (fields, [*above, *fields])
    )
    terms, starts = list[int](), dict[str, tuple[Searcher, int]]()
    for component in graph_of(net).components():
        searcher = Searcher(component)
        starts |= {name: (searcher, number) for name, number in component.number.items()}
    for searcher, number in map(starts.__getitem__, vertices):
        searcher.search(number, len(joined) + 1, terms, Meter())
        true = [*map(str, terms)]
        if any(true[k : k + len(each)] == each for each in (stated, joined) for k in (0, 1)):
            return
    found = " ".join(map(str, terms[1:]))
    fault = "no vertex has it" if vertices[1:] else f"{printable(vertices[0])} has {found}"
    raise MapError(
        f"line {line}: this block states the sequence {printable(' '.join(stated)[:80])}, but "
        f"{fault}. So its edges are not the net that was meant, or that line is wrong"
    )
