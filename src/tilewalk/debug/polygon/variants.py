"""The lists near to one: simpler ones for shrinking, and changed ones for experiments."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from tilewalk.core.errors import MapError
from tilewalk.debug.dice import Dice
from tilewalk.debug.factors import Factor, Tags, yes_if
from tilewalk.debug.polygon import factors, rings
from tilewalk.debug.polygon.factors import Feature
from tilewalk.debug.polygon.families import blob, coloured, stretched, with_stops
from tilewalk.debug.polygon.rings import Ring
from tilewalk.debug.problem import Change, Problem, Rung, Variants
from tilewalk.output.text import counted
from tilewalk.puzzles.polygon.polygon import Polygon

Rings = Sequence[Ring]  # One for a list of corners. For moves, one for each part.
_FEW = 60  # Corners. In a longer list, gaps are not changed one by one.
_IMPLIED = {factors.NO_SEED: factors.BEHIND_THE_START, factors.SPANNED: factors.TOUCHING}
_DRAWS = 150  # For a map of the ladder.


class PolygonVariants(Variants):
    def __init__(
        self, loops: Rings, has: Mapping[Feature, str], make: Callable[[Polygon], Problem]
    ) -> None:
        self._loops, self._has, self._make = loops, has, make
        self._is_moves = factors.NO_SEED in has
        self.features = {feature.factor: yes_if(breach) for feature, breach in has.items()}

    features: Mapping[Factor, Tags]

    def _problem(self, loops: Rings) -> Problem | None:
        """None unless each ring is a simple polygon, and a list can hold them both."""
        with suppress(MapError):
            polygons = [Polygon.from_corners(ring) for ring in loops]
            if not self._is_moves:
                return self._make(Polygon.from_corners(polygons[0].corners))
            first, last = polygons[0].corners, polygons[-1].corners
            if len(first) == len(last):
                problem = self._make(Polygon.parse(rings.as_moves(first, last)))
                return problem if 2 in problem.questions else None
        return None

    def simpler(self, resize: bool) -> Iterator[Problem | None]:
        """Fewer corners, then a smaller box, then corners nearer to 0."""
        bound = _complexity(self._loops)
        for loops in self._smaller(resize):
            if min(map(len, loops)) >= 4 and _complexity(loops) < bound:
                yield self._problem(loops)

    def _smaller(self, resize: bool) -> Iterator[Rings]:
        loops = self._loops
        longest = max(max(rings.extent(ring)) for ring in loops)
        for side in (0, 12, 30, 100, 1000, longest // 2, longest * 9 // 10, longest):
            yield [rings.scaled(ring, side) for ring in loops]
        for ring in loops if resize else ():
            yield self._alone(ring)
            yield self._alone(rings.turns(ring))
            for cut in rings.cuts(ring):
                yield self._alone(rings.turns(cut))
                yield from [self._alone(cut)] if self._has[factors.MID_SIDE] else ()
        for at, ring in enumerate(loops):
            for axis, after, gap in rings.gaps(ring) if len(ring) <= _FEW else ():
                if resize:
                    yield self._alone(rings.turns(rings.with_gap(ring, axis, after, 0)))
                for less in dict.fromkeys(
                    (2, gap // 2, gap - 1, 1) if gap < 100 else (2, gap // 2)
                ):
                    narrower = rings.with_gap(ring, axis, after, max(1, less))
                    yield self._alone(narrower)
                    yield [*loops[:at], narrower, *loops[at + 1 :]]

    def _alone(self, ring: Ring) -> Rings:
        """For moves, both parts get this shape. Part 1 is small, as it may be flooded."""
        if not self._is_moves or len(ring) < 4:
            return [ring]
        if not self._has[factors.NO_SEED] and (starts := rings.usual_starts(ring)):
            ring = rings.started_at(ring, starts[0])
        return [ring if max(rings.extent(ring)) < 1000 else rings.scaled(ring, 0), ring]

    def changes(self, factor: Factor, resize: bool) -> Iterator[Change]:
        for text, edit in self._edits(factor):
            problem = self._problem([edit(ring) for ring in self._loops])
            if problem and (resize or len(problem.text.splitlines()) == len(self._loops[0])):
                yield Change(text, problem)

    def _edits(self, factor: Factor) -> Iterator[tuple[str, Callable[[Ring], Ring]]]:
        ring = self._loops[0]
        has = next(feature for feature in self._has if feature.factor is factor)
        if has is factors.ANTICLOCKWISE:
            yield "the loop reversed", rings.backwards
            if not self._is_moves:
                yield "the first corner last", partial(rings.started_at, corner=1)
        elif has is factors.MID_SIDE and self._has[has]:
            yield "a turn at every corner", rings.turns
        elif has is factors.LARGE and self._has[has]:
            yield "the loop scaled down", partial(rings.scaled, side=30)
        elif has is factors.NEGATIVE and self._has[has]:
            yield "the loop moved to 0,0", lambda r: rings.respaced(r, lambda _, a, b: b - a, 0)
        elif has in (factors.NO_SEED, factors.BEHIND_THE_START):
            for corner in sorted(range(1, len(ring)), key=lambda k: sum(ring[k]))[:8]:
                text = f"the start {counted(corner, 'move')} later"
                yield text, partial(rings.started_at, corner=corner)
        elif has in (factors.TOUCHING, factors.SPANNED) and self._has[has]:
            yield "the sides apart", lambda r: rings.respaced(r, lambda _, a, b: max(2, b - a))
        elif has in (factors.BAY, factors.NOTCH) and len(ring) <= _FEW:
            for axis, after, gap in rings.gaps(ring):
                for new in sorted({2, 1 + gap // 2, gap + 1, 2 * gap, 4 * gap} - {1, gap}):
                    text = f"{counted(abs(new - gap), ('column', 'row')[axis])} "
                    text += f"{'added' if new > gap else 'taken out'} after {'xy'[axis]} = {after}"
                    yield text, partial(rings.with_gap, axis=axis, after=after, gap=new)

    def ladder(self, resize: bool, vary_steps: bool) -> Sequence[Rung]:
        """Rectangles, and then shapes with a bend or two."""
        plain = [(4, None), (6, None), (8, None)]
        # Corners far apart would only show that a solver which walks the tiles is slow.
        is_fair = self._is_moves or self._has[factors.LARGE]
        left_out = [factors.NEGATIVE] if is_fair else [factors.NEGATIVE, factors.LARGE]
        rest = [(8, feature) for feature in self._has if feature not in left_out]
        rest.sort(key=lambda design: design[1] is factors.TOUCHING)  # After its special case.
        return Rung.of_each(self._rung, plain, rest) if resize else ()

    def _rung(
        self, design: tuple[int, Feature | None], dice: Dice, slack: int
    ) -> Iterator[Problem]:
        """Random small lists, of which those with just this feature are kept."""
        lines, wanted = design
        touches = wanted in (factors.TOUCHING, factors.SPANNED)
        for _ in range(_DRAWS):
            ring = blob(dice, lines + dice.between(0, slack) * (lines > 4))
            ring = stretched(dice, ring, 8 + 2 * slack, 1 if touches else 2)
            if wanted is factors.MID_SIDE:
                ring = with_stops(dice, ring)
            elif wanted is factors.ANTICLOCKWISE:
                ring = rings.backwards(ring)
            elif wanted in (factors.NO_SEED, factors.BEHIND_THE_START):
                ring = rings.started_at(ring, dice.between(0, len(ring) - 1))
            loops = [ring, ring] if self._is_moves else [ring]
            if wanted is factors.LARGE:
                loops[-1] = coloured(dice, ring)
            problem = self._problem(loops)
            found = (
                {f for f, tags in problem.variants.features.items() if tags} if problem else set()
            )
            found -= {_IMPLIED[wanted].factor} if wanted in _IMPLIED else set()
            if problem and found == ({wanted.factor} if wanted else set()):
                yield problem


def _complexity(loops: Rings) -> tuple[int, ...]:
    box = sum(sum(rings.extent(ring)) for ring in loops)
    return len(loops[0]), box, sum(abs(n) for ring in loops for at in ring for n in at)
