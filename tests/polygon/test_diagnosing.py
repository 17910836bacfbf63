"""Explaining, drawing, generating and checking, for both lists."""

import re
import sys
from itertools import combinations, islice, product
from random import Random
from xml.etree import ElementTree

import loops
import pytest
from helpers import flat, json_lines, tilewalk

from tilewalk import MapError, Polygon, aocd, check_solver, explain, picture
from tilewalk.debug.check.plan import Plan
from tilewalk.debug.dice import Dice
from tilewalk.debug.families import generate
from tilewalk.debug.kinds import PUZZLES
from tilewalk.debug.polygon.families import CORNERS
from tilewalk.debug.polygon.problem import PolygonProblem
from tilewalk.debug.polygon.solved import PolygonCase

BAY = [(0, 0), (2, 0), (2, 5), (9, 5), (9, 7), (0, 7)]
FAMILIES = [(kind, name) for kind in ("corners", "moves") for name in PUZZLES[kind].families]


def made(kind, family="puzzle", size=None, seed=0):
    return generate(PUZZLES[kind].families, family, size, seed)


def size(a, b):
    return (abs(a[0] - b[0]) + 1) * (abs(a[1] - b[1]) + 1)


def read_corners(text):
    return [tuple(map(int, line.split(","))) for line in text.split()]


def spans(a, b):
    return (*sorted((a[0], b[0])), *sorted((a[1], b[1])))


def is_uncut(a, b, ring):
    x0, x1, y0, y1 = spans(a, b)
    sides = map(spans, ring, [*ring[1:], ring[0]])
    return not any(p < x1 and q > x0 and r < y1 and s > y0 for p, q, r, s in sides)


def day_9(accepts, measure=size):
    def solve(text):
        ring = read_corners(text)
        pairs = sorted(combinations(ring, 2), key=lambda pair: -measure(*pair))
        return measure(*pairs[0]), next((measure(*p) for p in pairs if accepts(*p, ring)), 0)

    return solve


def day_18(count):
    def solve(text):
        rows = [line.split() for line in text.splitlines()]
        first = [(way, int(n)) for way, n, _ in rows]
        second = [("RDLU"[int(code[7])], int(code[2:7], 16)) for *_, code in rows]
        return tuple(count(loops.corners_of(m), sum(n for _, n in m)) for m in (first, second))

    return solve


def area(ring):
    return (
        sum(a[0] * b[1] - b[0] * a[1] for a, b in zip(ring, [*ring[1:], ring[0]], strict=True)) // 2
    )


@pytest.mark.parametrize(("kind", "family"), FAMILIES)
def test_each_family_has_its_feature_and_the_puzzles_have_none(kind, family):
    wanted = {
        "touching": "sides-apart",
        "pocket": "sides-apart",
        "anticlockwise": "clockwise",
        "mid-side": "every-corner-turns",
        "bays": "no-large-bay",
        "any-start": "inside-by-the-start",
    }
    broken = set()
    for lines, seed in product((4, 9, 16, 30, (40, 10**6)), range(8)):
        problem = PolygonProblem(made(kind, family, lines, seed))
        assert len(problem.answers) == 2 and problem.input == made(kind, family, lines, seed)
        broken |= {promise.id for promise in problem.lesson.broken if not promise.hope}
    assert not broken if family == "puzzle" else wanted.get(family) in (*broken, None)


def test_a_disc_of_any_size_is_simple_and_seldom_has_to_be_made_again():
    """`generate` would try for ever otherwise."""
    for lines, width in product(range(16, 64, 4), (4, 10**5)):
        discs = [CORNERS["puzzle"].make(Dice(str(seed)), lines, width) for seed in range(12)]
        assert discs.count(None) < 8, (lines, width)


def test_a_full_size_disc_is_laid_out_as_real_ones_are():
    polygon = made("corners")
    ring, (one, other) = polygon.corners, polygon.rectangle_corners(inside=True)
    assert len(ring) == 496 and all(1000 < n < 100_000 for at in ring for n in at)
    assert ring[248][0] == ring[249][0] > 90_000 and {one, other} & {*ring[248:250]}


def test_each_test_of_rectangles_is_what_it_says():
    random = Random(5)
    for _ in range(150):
        ring = loops.simple_ring(random, 7)
        case, tiles = PolygonCase(Polygon.from_corners(ring)), loops.covered(ring)
        doubled = loops.covered([(2 * x, 2 * y) for x, y in ring])
        xs, ys = map(set, zip(*ring, strict=True))
        for k, (a, b) in enumerate(combinations(ring, 2)):
            (x0, x1, y0, y1), pairs, box = spans(a, b), case.pairs, loops.rectangle(a, b)
            within = {(x, y) for x, y in box if x0 < x < x1 and y0 < y < y1}
            assert pairs.fit[k] == (box <= tiles)
            assert pairs.fit[k] or pairs.outside_tile(k) in box - tiles
            assert pairs.lie_within[k] == (
                loops.rectangle((2 * x0, 2 * y0), (2 * x1, 2 * y1)) <= doubled
            )
            assert pairs.are_uncut[k] == is_uncut(a, b, ring) or x0 == x1 or y0 == y1
            assert pairs.hold_no_corner[k] == within.isdisjoint(ring)
            assert pairs.have_covered_corners[k] == ({*product((x0, x1), (y0, y1))} <= tiles)
            assert pairs.have_covered_borders[k] == (box - within <= tiles)
            assert pairs.fit_without_gaps[k] == (box & {*product(xs, ys)} <= tiles)
        path = loops.walk(ring)
        steps = {*zip(path, [*path[1:], path[0]], strict=True)}
        beside = {(a, b) for a in path for b in path if size(a, b) == 2}
        apart = {(a, b) for a, b in beside if (a, b) not in steps and (b, a) not in steps}
        assert not apart or case.touching in beside
        assert apart or not case.touching or case.mid_side


def test_what_is_said_of_a_number_is_true():
    random, kinds = Random(6), set()
    for _ in range(120):
        ring = loops.simple_ring(random, 6)
        polygon, tiles = Polygon.from_corners(ring), loops.covered(ring)
        sizes, right = {size(*pair) for pair in combinations(ring, 2)}, loops.rectangles(ring)[1]
        for number in {*random.sample(sorted(sizes), 2), random.randint(2, 90)} - {right}:
            text = flat(str(explain(polygon, my_answer=number, part=2)))
            assert (f"No rectangle between two of the corners has {number} " in text) == (
                number not in sizes
            )
            if number in sizes:
                found = re.search(r"size of the rectangle from (\S+) to (-?\d+,-?\d+)", text)
                one, other = read_corners(" ".join(found.groups()))
                box, outside = (
                    loops.rectangle(one, other),
                    re.search(r"tile (\S+) is outside the", text),
                )
                assert len(box) == number and {one, other} <= {*ring}
                assert read_corners(outside[1])[0] in box - tiles if outside else box <= tiles
                assert ("fits, but so does a larger one" in text) == (not outside)
                kinds.add(bool(outside))
    assert kinds == {True, False}


@pytest.mark.parametrize(
    ("slip", "count"),
    [
        ("area-for-tiles", lambda ring, length: area(ring)),
        ("border-left-out", lambda ring, length: area(ring) - length // 2 + 1),
        ("border-twice", lambda ring, length: area(ring) + length),
        ("shoelace-sign", lambda ring, length: -area(ring) + length // 2 + 1),
        ("32-bit-overflow", lambda ring, length: (area(ring) + length // 2 + 1) % 2**32),
    ],
)
def test_a_slip_with_moves_is_named(slip, count):
    polygon = made("moves")
    found = explain(polygon, my_answer=day_18(count)(str(polygon))[1])
    first, *others = ((m.id, m.question, m.evidence) for m in found.mistakes)
    assert first == (slip, "covered by colours", "strong")
    assert len(others) == (slip == "border-left-out")  # As `abs(length/2 - area) + 1` does.


@pytest.mark.parametrize(
    ("slip", "measure"),
    [
        ("area-for-tiles", lambda a, b: abs((a[0] - b[0]) * (a[1] - b[1]))),
        ("border-left-out", lambda a, b: (abs(a[0] - b[0]) - 1) * (abs(a[1] - b[1]) - 1)),
        ("difference-sign", lambda a, b: abs((b[0] - a[0] + 1) * (b[1] - a[1] + 1))),
        ("32-bit-overflow", lambda a, b: (size(a, b) + 2**31) % 2**32 - 2**31),
    ],
)
def test_a_slip_with_corners_is_named(slip, measure):
    named = set()
    for polygon in (made("corners", size=(100, 100_000), seed=seed) for seed in range(4)):
        guess = max(measure(*pair) for pair in combinations(polygon.corners, 2))
        named |= {mistake.id for mistake in explain(polygon, my_answer=guess).mistakes}
    assert slip in named and len(named) <= 2


def test_a_rectangle_that_leaves_the_loop_is_shown_but_not_blamed_on_part_1():
    polygon = made("corners", size=(100, 100_000))
    second = sorted({size(*pair) for pair in combinations(polygon.corners, 2)})[-40]
    sure, unsure = (explain(polygon, my_answer=second, part=part) for part in (2, None))
    assert (sure.mistakes[0].id, sure.mistakes[0].evidence) == ("rectangle-leaves-loop", "strong")
    assert "!!!" in str(sure) and {mistake.evidence for mistake in unsure.mistakes} == {"weak"}


def test_a_slot_that_is_thinner_than_a_character_is_marked_in_the_rectangle():
    polygon = made("corners")
    pairs = PolygonCase(polygon).pairs
    found = explain(polygon, my_answer=pairs.most(pairs.have_covered_corners), part=2)
    assert len(re.findall(r"(?m)^ +[.#I]+!{30,}[.#I]+$", str(found))) in (1, 2)


def test_no_spoilers_keeps_the_rectangles_and_counts_back():
    for polygon in (made("corners", size=(60, 100_000)), made("moves", size=60)):
        answers = explain(polygon).answers
        text = str(explain(polygon, my_answer=size(*polygon.corners[:3:2]), spoilers=False))
        assert not any(str(answer) in text for _, answer in answers)
        if polygon.kind == "corners":
            named = {"{},{}".format(*at) for at in polygon.rectangle_corners(inside=True)}
            assert not all(at in text for at in named)


def test_the_worked_ray_agrees_with_the_tiles():
    random = Random(7)
    for _ in range(60):
        ring, row = loops.simple_ring(random, 4), random.randint(0, 7)
        inside = loops.covered(ring) - {*loops.walk(ring)}
        text = str(explain(Polygon.from_corners(ring), row=row))
        rows = re.findall(r"(?m)^ +(-?\d+) +-?\d+ to .* (inside|outside)$", text)
        assert rows or not any(y == row for _, y in loops.walk(ring))
        for x, side in dict(rows[:7]).items():
            at = int(x) + 1, row
            assert at in loops.walk(ring) or (at in inside) == (side == "inside"), (ring, row)


def test_a_small_picture_has_each_tile():
    rows = str(picture(Polygon.from_corners(BAY))).splitlines()[:8]
    marked = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row)}
    assert {at for at in marked if marked[at] != "."} == loops.covered(BAY)
    assert {at for at in marked if marked[at] in "#@"} == {*loops.walk(BAY)}
    assert {at for at in marked if marked[at] in "O@"} == loops.rectangle((0, 7), (9, 5))


@pytest.mark.parametrize("far", [10**6, 10**400])
def test_every_side_can_be_seen_however_they_differ(far, tmp_path):
    ring = [(0, 0), (far, 0), (far, 2), (3, 2), (3, 4), (far - 1, 4), (far - 1, 5), (0, 5)]
    drawn = picture(Polygon.from_corners(ring))
    for name in ("a.svg", "a.png", "a.html"):
        drawn.save(tmp_path / name)
    (path,) = ElementTree.parse(tmp_path / "a.svg").findall(".//*[@class='loop']")
    numbers = [*map(float, path.get("d")[1:].split())]
    points = [*zip(numbers[::2], numbers[1::2], strict=True)]
    assert (
        len(points) == 9
        and min(
            abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in zip(points, points[1:], strict=False)
        )
        > 10
    )
    assert "not to scale" in str(drawn) and "..." in str(drawn)


def test_a_film_traces_the_loop(tmp_path):
    picture(made("moves", size=12), size=200).save(tmp_path / "a.gif")
    assert (tmp_path / "a.gif").read_bytes().count(b"\x21\xf9\x04") > 5


@pytest.mark.parametrize(("kind", "family"), FAMILIES)
def test_shrinking_offers_only_simpler_lists_with_both_parts(kind, family):
    problem = PolygonProblem(made(kind, family, 14, 1))
    simpler = [*filter(None, islice(problem.variants.simpler(True), 150))]
    assert simpler and all(len(each.answers) == 2 and each.input.kind == kind for each in simpler)
    assert all(
        each.shape[0] <= problem.shape[0] and each.input != problem.input for each in simpler
    )


@pytest.mark.slow
def test_a_shortcut_passes_on_real_shapes_and_fails_on_others():
    solve = day_9(is_uncut)
    assert check_solver("corners", solve, cases=20, size=60).verdict == "pass"
    report = check_solver("corners", solve, families=["bays"])
    ring, twin = read_corners(report.map), read_corners(report.twin.map)
    assert len(ring) == 6 and max(map(max, ring)) < 10
    assert report.expected == loops.rectangles(ring)[1] < report.got == solve(report.map)[1]
    assert loops.rectangles(twin) == solve(report.twin.map)
    assert [condition.id for condition in report.conditions] == ["no-large-bay"]
    assert "is outside the loop, though no side cuts" in flat(str(report)) and "!!" in str(report)


def fits_without_gaps(a, b, ring):
    lines = {*product(*map(set, zip(*ring, strict=True)))}
    polygon = Polygon.from_corners(ring)
    x0, x1, y0, y1 = spans(a, b)
    return all(at in polygon for at in lines if x0 <= at[0] <= x1 and y0 <= at[1] <= y1)


def has_covered_corners(a, b, ring):
    return all(at in Polygon.from_corners(ring) for at in ((a[0], b[1]), (b[0], a[1])))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "solve", "family", "cause"),
    [
        ("corners", day_9(is_uncut), "pocket", "no-side-cuts"),
        ("corners", day_9(has_covered_corners), "puzzle", "corners-only"),
        ("corners", day_9(fits_without_gaps), "winding", "gaps-lost"),
        ("moves", day_18(lambda r, n: area(r) + n // 2 + 1), "anticlockwise", "shoelace-sign"),
        ("moves", day_18(lambda r, n: (area(r) + n // 2 + 1) % 2**32), "puzzle", "32-bit-overflow"),
    ],
)
def test_a_faulty_solver_gets_a_small_list_and_its_own_mistake(kind, solve, family, cause):
    report = check_solver(kind, solve, families=[family])
    assert report.verdict == "wrong-answer" and len(report.map.splitlines()) <= 12
    assert report.got == solve(report.map)[report.part - 1] != report.expected
    assert cause in [mistake.id for mistake in report.mistakes]


@pytest.mark.slow
def test_a_part_2_that_gives_part_1s_answer_is_wrong():
    report = check_solver("corners", day_9(lambda *_: True), experiment_seconds=0)
    assert (report.verdict, report.part) == ("wrong-answer", 2)
    assert report.got == loops.rectangles(read_corners(report.map))[0]


@pytest.mark.slow
def test_a_lone_number_far_below_part_1_is_still_part_1s():
    report = check_solver("moves", lambda text: len(text) // 10, experiment_seconds=0)
    assert (report.verdict, report.part) == ("wrong-answer", 1)


@pytest.mark.slow
def test_bad_luck_on_the_probes_is_not_taken_for_a_size_that_is_built_in():
    probes = [read_corners(each.text) for each in Plan(PUZZLES["corners"]).probes(False)]

    def solve(text):
        ring = read_corners(text)
        one, other = (polygon := Polygon.parse(text)).rectangle_corners(inside=True)
        is_right = len(ring) > 400 or len(ring) >= 44 and ring not in probes
        return polygon.largest_rectangle(), size(one, other) + 5 * (not is_right)

    report = check_solver("corners", solve, experiment_seconds=0)
    assert "only at the size" not in flat(str(report)) and len(report.map.split()) < 20


def test_a_list_with_no_colours_is_checked_for_part_1_alone():
    def solve(text):
        return Polygon.parse(text).covered

    with pytest.raises(MapError, match="add part=1"):
        check_solver("moves", solve, map="R 2\nD 2\nL 2\nU 2")
    assert check_solver("moves", solve, map="R 2\nD 2\nL 2\nU 2", part=1).verdict == "pass"


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["corners", "moves"])
@pytest.mark.parametrize("has_input", [True, False])
def test_the_command_finds_out_the_puzzle(kind, has_input, tmp_path):
    if has_input:
        (tmp_path / "input.txt").write_text(str(made(kind, size=(100, 1000))))
    (tmp_path / "s.py").write_text(
        "from tilewalk import Polygon\n"
        "p = Polygon.parse(open('input.txt').read())\n"
        + {
            "corners": "print(p.largest_rectangle(), p.largest_rectangle(inside=True))",
            "moves": "print(p.covered, p.by_colours().covered)",
        }[kind]
    )
    words = "--json", "--cases=7", "--all-families", "--", sys.executable, "s.py"
    (line,) = json_lines(tilewalk("check", *words, cwd=tmp_path))
    own = {"file": "input.txt", "right": True} if has_input else None
    assert (line["verdict"], line["kind"], line["parts"], line["own"]) == (
        "pass",
        kind,
        [1, 2],
        own,
    )


@pytest.mark.slow
def test_a_failing_list_can_be_replayed(tmp_path):
    (tmp_path / "s.js").write_text(
        "const rows = require('fs').readFileSync(0, 'utf8').trim().split('\\r\\n');\n"
        "let x = 0, area = 0, length = 0;\n"
        "for (const [way, n] of rows.map((row) => row.split(' '))) {\n"
        "  x += n * ((way == 'R') - (way == 'L')); length += +n;\n"
        "  area += x * n * ((way == 'D') - (way == 'U'));\n"
        "}\n"
        "console.log('Part 1:', area + length / 2 + 1);\n"
    )
    run = tilewalk(
        "check", "moves", "--json", "--family=anticlockwise", "--", "node", "s.js", cwd=tmp_path
    )
    (line,) = json_lines(run)
    assert line["conditions"][0]["id"] == "clockwise"
    assert all(f"'{row}'" in line["replay"] for row in line["map"].splitlines())


def test_aocd_has_both_days():
    assert aocd.solve(2025, 9, str(Polygon.from_corners(BAY))) == loops.rectangles(BAY)
    polygon = made("moves", size=10)
    assert aocd.solve(2023, 18, str(polygon)) == (polygon.covered, polygon.by_colours().covered)
