"""The proven coordination sequence of a net."""

from dataclasses import dataclass, field, replace

from tilewalk.core.limits import check_steps
from tilewalk.core.progress import Meter, Progress
from tilewalk.crystals.net_data import NetData
from tilewalk.nets.analysis import Analysis
from tilewalk.nets.net import Net, require_net
from tilewalk.series.asymptotics import Ray
from tilewalk.series.formula import Formula, formula_from
from tilewalk.series.rational import RationalSeries


@dataclass(frozen=True, kw_only=True)
class Coordination:
    """How many vertices of a net lie at each distance from one `vertex`. All of it is proven.

    `rank` is 0 for an island, 1 for a corridor, 2 for a layer and 3 for space. Each of the `rays`
    is a corner of the shape that the net takes from far away, with its `copies` as a shift.
    """

    vertex: str
    rank: int
    rays: tuple[Ray, ...]
    _net: NetData = field(repr=False)
    _counts: RationalSeries = field(repr=False, compare=False)
    _max_memory: int = field(repr=False, compare=False)

    def at(self, n: int) -> int:
        """How many vertices lie at distance `n`, which may be from 0 to 10^1000.

        >>> coordination(Net.named("kagome")).at(1000)
        4998
        """
        return self._counts.at(check_steps(n))

    def within(self, n: int) -> int:
        """How many vertices lie at distance at most `n`, which may be from 0 to 10^1000.

        >>> coordination(Net.named("kagome")).within(2)
        13
        """
        return self._counts.within(check_steps(n))

    def terms(self, count: int) -> list[int]:
        """The first `count` terms. Raises LimitError if they would pass the memory limit.

        >>> coordination(Net.named("kagome")).terms(4)
        [1, 4, 8, 14]
        """
        return self._counts.terms(count, self._max_memory)

    def formula(self) -> Formula:
        """The generating function, recurrence and period.

        >>> coordination(Net.named("kagome")).formula().period
        2
        """
        return formula_from(self._counts.numerator, self._counts.orders)

    def certificate(self) -> dict[str, object]:
        """A proof, ready for `json.dump`, which `verify.py` checks by itself.

        >>> coordination(Net.named("kagome")).certificate()["version"]
        2
        """
        return Analysis(self._net).certificate(self.vertex, Meter(None, self._max_memory))


def coordination(
    net: Net,
    vertex: str | int | None = None,
    *,
    progress: Progress | None = None,
    max_memory: int | None = None,
    max_seconds: float | None = None,
) -> Coordination:
    """Find and prove the coordination sequence of a net.

    Args:
        net: Any net. It need not be connected, and its edges may cross.
        vertex: Where to start. The default is the net's first vertex, or a garden's S.
        progress: Called as progress(stage, done, total) during long work.
        max_memory: The limit on working memory, in bytes. The default is 4 GiB.
        max_seconds: The limit on time. The default is 300 s of the processor's time, and 1 s more
            for each 1,000 edges.

    Raises:
        MapError: The net has no such vertex.
        LimitError: No law was proved within the limits.

    >>> print(coordination(Net.named("square")).formula())
    (1 + 2*x + x^2)/(1 - x)^2
    """
    require_net(net, "coordination")
    name = net.vertex if vertex is None else str(vertex)
    return proven(Analysis(net, progress, max_memory, max_seconds), name)


def series_of(sequence: Coordination, is_summed: bool = False) -> RationalSeries:
    """Its generating function or, over one more 1 - x, that of its partial sums."""
    series = sequence._counts  # noqa: SLF001
    return RationalSeries(series.numerator, (1, *series.orders)) if is_summed else series


def partial_sums(sequence: Coordination) -> Coordination:
    """One whose terms and formula are of the vertices within each distance. It has no proof."""
    return replace(sequence, _counts=series_of(sequence, is_summed=True))


def proven(analysis: Analysis, vertex: str, progress: Progress | None = None) -> Coordination:
    component, meter = analysis.component(vertex), analysis.meter(progress)
    engine = analysis.engine(vertex, meter)
    return Coordination(
        vertex=vertex,
        rank=component.rank,
        rays=engine.rays(meter),
        _net=analysis.net,
        _counts=engine.counts(component.number[vertex], meter),
        _max_memory=meter.limit,
    )
