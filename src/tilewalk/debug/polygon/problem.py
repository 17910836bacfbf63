"""The two lists as puzzles."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import index

from tilewalk.core.assumptions import Check, Promise
from tilewalk.core.errors import MapError
from tilewalk.core.progress import Meter
from tilewalk.debug import problem as base
from tilewalk.debug.families import Family, Size
from tilewalk.debug.findings import Cause, Model
from tilewalk.debug.polygon import lesson, rings
from tilewalk.debug.polygon.factors import Feature, breaches, check_of
from tilewalk.debug.polygon.families import CORNERS, MOVES
from tilewalk.debug.polygon.mistakes import FOR_CORNERS, FOR_MOVES, LEAVES
from tilewalk.debug.polygon.scene import FULL_ROOM, PolygonView, as_text
from tilewalk.debug.polygon.solved import PolygonCase, tiles_in
from tilewalk.debug.polygon.variants import PolygonVariants
from tilewalk.debug.problem import MarkedMap, Problem, Puzzle, Question
from tilewalk.output.blocks import Block, Section
from tilewalk.puzzles.polygon.polygon import Polygon

_QUESTIONS = {
    "corners": {
        1: Question("rectangle", "part 1 (the largest rectangle)"),
        2: Question("rectangle inside", "part 2 (the largest rectangle that fits)"),
    },
    "moves": {
        1: Question("covered", "part 1 (the tiles on or inside the loop)"),
        2: Question("covered by colours", "part 2 (the tiles on or inside the colours' loop)"),
    },
}
_EXERCISES = (
    [(0, 0), (5, 0), (5, 2), (2, 2), (2, 4), (0, 4)],
    [(0, 0), (3, 0), (3, 4), (7, 4), (7, 1), (9, 1), (9, 7), (0, 7)],
)
_MANY_CORNERS, _WIDE = 150, 5000
_MOST_LINES, _ROOM = 24, (34, 18)  # Of a list that is shown whole, and of its picture.


class PolygonProblem(Problem):
    input: Polygon

    def __init__(
        self,
        polygon: Polygon,
        meter: Meter | None = None,
        row: int | None = None,
        part: int | None = None,
    ) -> None:
        """Moves with no second loop have only part 1, unless part 2 is asked for."""
        self.input, self.row = polygon, None if row is None else index(row)
        first = PolygonCase(polygon, meter)
        self.has_boxes = first.has_boxes
        self.cases = {1: first, 2: first} if self.has_boxes else {1: first}
        if polygon.reading == "colours":
            self.cases = {2: first}
        elif not self.has_boxes and (polygon.has_colours or part == 2):
            try:
                self.cases[2] = PolygonCase(polygon.by_colours())
            except MapError as error:
                if part == 2:
                    raise
                self.notes = (f"There is no answer to part 2. See {error}.",)
        if part and part not in self.cases:
            raise MapError("this loop is that of part 2")
        self.loops = [*dict.fromkeys(self.cases.values())]
        asked = _QUESTIONS[polygon.kind]
        self.questions = {n: asked[n] for n in self.cases if part in (None, n)}
        self.lesson, self.mistakes, self.clues = _Lesson(self), _Mistakes(self), _Clues(self)

    def answer(self, part: int) -> int:
        case = self.cases[part]
        return tiles_in(case.best(part)) if self.has_boxes else case.polygon.covered

    @cached_property
    def answers(self) -> Mapping[int, int]:
        return {part: self.answer(part) for part in self.questions}

    def by_products(self) -> list[list[int]]:
        counts = ((len(c.corners), c.polygon.length, c.polygon.enclosed) for c in self.loops)
        return [[n] for each in counts for n in each] + [[abs(c.area)] for c in self.loops]

    @property
    def is_laborious(self) -> bool:
        """Solvers try every side against every pair of corners, or walk the loop's tiles."""
        return self.has_boxes and (self.shape[0] > _MANY_CORNERS or self.shape[1] > _WIDE)

    @cached_property
    def shape(self) -> Size:
        """Its lines, and its width in tiles, or in characters if that is more."""
        lines, longest = base.shape_of(self.text)
        return lines, max(longest + 1, *self.loops[0].extent)

    @cached_property
    def has(self) -> Mapping[Feature, str]:
        return breaches(self.loops)

    @cached_property
    def variants(self) -> PolygonVariants:  # type: ignore[override]
        return PolygonVariants([case.corners for case in self.loops], self.has, PolygonProblem)

    @cached_property
    def display(self) -> "_Display":
        return _Display(self)


class _Lesson(base.Lesson):
    def __init__(self, problem: PolygonProblem) -> None:
        self._problem = problem

    @property
    def promises(self) -> Sequence[Promise]:  # type: ignore[override]
        return [feature.promise for feature in self._problem.has]

    def audit(self) -> list[Check]:
        return [check_of(*each) for each in self._problem.has.items()]

    def worked(self) -> list[Section]:
        problem = self._problem
        first = problem.cases[min(problem.questions)]
        ray = Section("Is a tile inside? One ray", lesson.by_ray(first, problem.row))
        parts = [
            Section(question.label.capitalize(), problem.clues.walkthrough(part))
            for part, question in problem.questions.items()
        ]
        if problem.has_boxes:
            return [Section("The loop's tiles", lesson.by_pick(first)), ray, *parts]
        return [parts[0], ray, *parts[1:]]

    def view(self) -> PolygonView:
        return PolygonView(
            self._problem.loops, ["its colours make no loop"] * len(self._problem.notes)
        )


class _Mistakes(base.Mistakes):
    def __init__(self, problem: PolygonProblem) -> None:
        self._problem = problem

    def models(self, part: int) -> Sequence[Model]:
        return FOR_CORNERS[part] if self._problem.has_boxes else FOR_MOVES

    def replay(self, model: Model, part: int) -> object:
        return model.replay(self._problem.cases[part])

    def other_question(self, number: int) -> str | None:
        problem = self._problem
        others = (
            n for n in problem.cases.keys() - problem.questions if problem.answer(n) == number
        )
        return next((_QUESTIONS[problem.input.kind][n].label for n in others), None)

    def is_common(self, number: int) -> bool:
        """Any faulty test of rectangles gives the size of one."""
        pairs = self._problem.loops[0].pairs if self._problem.has_boxes else None
        return pairs is not None and lesson.pair_with(pairs, number) is not None

    def shown_by(self, number: int) -> tuple[int, Cause, bool] | None:
        """If part 1 is asked too, its solver may just have missed a pair. So a model must agree."""
        problem = self._problem
        if 2 not in problem.questions or not self.is_common(number) or number <= problem.answer(2):
            return None
        pairs = problem.loops[0].pairs
        assert pairs
        is_rare = 100 * len(pairs.tiles) <= problem.answer(1) - problem.answer(2)
        is_part_2 = 1 not in problem.questions or number in self.predictions(2).values()
        return 2, LEAVES, is_rare and is_part_2


class _Clues(base.Clues):
    def __init__(self, problem: PolygonProblem) -> None:
        self._problem = problem

    def walkthrough(self, part: int) -> list[Block]:
        case = self._problem.cases[part]
        if self._problem.has_boxes:
            return lesson.by_rectangles(case, part)
        lead = "Each colour is a move: five hex digits of length, and 0 to 3 for R, D, L or U."
        return [*([lead] if part == 2 else []), *lesson.by_pick(case)]


class _Display(base.Display):
    def __init__(self, problem: PolygonProblem) -> None:
        super().__init__(problem.text)
        self._problem, self.is_small = problem, len(self.rows) <= _MOST_LINES
        self.extent = f"{len(self.rows)}-{problem.input.kind[:-1]}"

    def marked(self, part: int, answer: object = None) -> MarkedMap:
        """The rectangle is the solver's if that is too large, and otherwise the right one."""
        problem, case = self._problem, self._problem.cases[part]
        room = _ROOM if self.is_small else FULL_ROOM
        if not problem.has_boxes:
            return as_text(case, None, room)
        pairs, pair = case.pairs, None
        if pairs and isinstance(answer, int) and answer > problem.answer(part):
            pair = lesson.pair_with(pairs, answer)
        box = pairs.box(pair) if pairs and pair is not None else case.best(part)
        marked = as_text(case, box, room, pair)
        return MarkedMap([*marked.rows, f"(a rectangle of {tiles_in(box)})"], marked.key)

    def on_answer(self, part: int, answer: object, spoilers: bool = True) -> list[str]:
        if not self._problem.has_boxes or not isinstance(answer, int):
            return []
        return [*lesson.on_a_number(self._problem.cases[part], part, answer, spoilers)]


def _puzzle(name: str, day: int, telltale: str, families: Mapping[str, Family[Polygon]]) -> Puzzle:
    def exercises() -> tuple[Problem, Problem]:
        first, second = (
            rings.as_corners(ring)
            if name == "corners"
            else rings.as_moves(ring, [(1000 * x, 1000 * y) for x, y in ring])
            for ring in _EXERCISES
        )
        return PolygonProblem(Polygon.parse(first)), PolygonProblem(Polygon.parse(second))

    return Puzzle(
        name=name,
        noun=f"list of {name}",
        day=day,
        telltale=telltale,
        families=families,
        probe_sides=(32, 44, 38, 35, 41, 47),
        options=("row", "part"),
        make=PolygonProblem,
        exercises=exercises,
        when_slow="work that is done for each tile, where the corners would do",
        tries_every_feature=True,
        needs_a_sign=True,
    )


# Lines are split at a comma, and an area comes from differences.
_DAY_9 = r"""(?is)\A(?=.*split\w*\(\s*['"],['"])(?=.*abs\()(?=.*(area|\brect))"""
# There is a move up, and a number is read in base 16.
_DAY_18 = r"""(?is)\A(?=.*(['"]U['"]|\bU:|RDLU))(?=.*(int|radix|strto\w+)\([^\n]*[,=] ?16\))"""
CORNER_LISTS = _puzzle("corners", 9, _DAY_9, CORNERS)
MOVE_LISTS = _puzzle("moves", 18, _DAY_18, MOVES)
