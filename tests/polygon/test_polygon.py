import pickle
import re
from itertools import combinations, product
from random import Random

import loops
import pytest

from tilewalk import LimitError, MapError, Polygon, find_loop, generate_maze
from tilewalk.debug.pipes.families import MAZES

SQUARE = [(0, 0), (2, 0), (2, 2), (0, 2)]


def both(polygon):
    return polygon.largest_rectangle(), polygon.largest_rectangle(inside=True)


@pytest.mark.parametrize("seed", range(20))
def test_random_polygons_agree_with_counting_their_tiles(seed):
    random = Random(seed)
    for _ in range(150):
        ring = loops.simple_ring(random, random.randint(0, 9))
        polygon, tiles, length = (
            Polygon.from_corners(ring),
            loops.covered(ring),
            len(loops.walk(ring)),
        )
        counts = length, len(tiles) - length, len(tiles)
        assert (polygon.length, polygon.enclosed, polygon.covered) == counts, ring
        assert both(polygon) == loops.rectangles(ring), ring
        best = loops.rectangle(*polygon.rectangle_corners(inside=True))
        assert best <= tiles and len(best) == both(polygon)[1]
        some = random.sample([*product(range(-4, 12), repeat=2)], 12)
        assert [at in polygon for at in some] == [at in tiles for at in some], ring
        moved = Polygon.from_moves(loops.moves_of(ring))
        assert (moved.length, moved.enclosed, moved.covered) == counts


def test_a_ring_is_refused_just_if_it_meets_itself_and_the_sides_named_do_meet():
    random, refused = Random(1), 0
    for _ in range(6000):
        ring = loops.any_ring(random, random.randint(1, 5))
        if loops.is_simple(ring):
            assert Polygon.from_corners(ring).covered == len(loops.covered(ring))
            continue
        with pytest.raises(MapError, match="meets itself|never leaves") as caught:
            Polygon.from_corners(ring)
        if found := re.match(r"corner (\d+).*corner (\d+), at (-?\d+),(-?\d+)", str(caught.value)):
            one, other, *at = map(int, found.groups())
            for line in (one, other):
                assert tuple(at) in loops.rectangle(ring[line - 1], ring[line % len(ring)]), ring
            assert one != other
            refused += 1
    assert 3000 < refused < 5500


def test_two_corners_at_one_tile_are_refused_from_every_start():
    pinched = [(0, 0), (2, 0), (2, 2), (4, 2), (4, 4), (2, 4), (2, 2), (0, 2)]
    mirrored = [(0, 4), (0, 0), (6, 0), (6, 6), (2, 6), (2, 4), (4, 4), (4, 2), (2, 2), (2, 4)]
    for ring, flip, way in product((pinched, mirrored), (1, -1), (1, -1)):
        for start in range(len(ring)):
            corners = [(x * flip, y) for x, y in ring[start:] + ring[:start]][::way]
            with pytest.raises(MapError, match="meets itself"):
                Polygon.from_corners(corners)


@pytest.mark.parametrize("bits", [14, 28, 30, 31, 36, 58, 64, 200])
def test_coordinates_of_any_size_are_exact(bits):
    """Gaps of 2 or more are stretched, which changes no rectangle's fit."""
    random = Random(bits)
    for _ in range(60):
        ring = loops.simple_ring(random, 6)
        small, axes = [(2 * x, 2 * y) for x, y in ring], []
        for values in zip(*small, strict=True):
            axes.append({min(values): random.choice((0, -1 << bits, 1 << bits))})
            for n in range(min(values), max(values), 2):
                axes[-1][n + 2] = axes[-1][n] + 2 + random.getrandbits(random.choice((1, bits - 3)))
        large = [(axes[0][x], axes[1][y]) for x, y in small]
        tiles = loops.covered(small)
        sizes = {
            (abs(a[0] - b[0]) + 1) * (abs(a[1] - b[1]) + 1): None for a, b in combinations(large, 2)
        }
        fitting = [
            (abs(a[0] - b[0]) + 1) * (abs(a[1] - b[1]) + 1)
            for (p, a), (q, b) in combinations(zip(small, large, strict=True), 2)
            if loops.rectangle(p, q) <= tiles
        ]
        widths = [lambda n, at=at: at[n + 1] - at[n - 1] - 1 if n % 2 else 1 for at in axes]
        count = sum(widths[0](x) * widths[1](y) for x, y in tiles)
        polygon = Polygon.from_corners(large)
        assert (polygon.covered, both(polygon)) == (count, (max(sizes), max(fitting)))
        assert Polygon.from_moves(loops.moves_of(large)).covered == count
        assert polygon.corners == tuple(large)


def test_sides_that_touch_still_touch_far_from_the_origin():
    random = Random(2)
    for _ in range(100):
        ring = loops.simple_ring(random, 8)
        far = Polygon.from_corners([(x - 10**40, y + 10**19) for x, y in ring])
        assert both(far) == loops.rectangles(ring)


def test_a_spiral_whose_partial_sums_pass_64_bits_is_exact():
    side, turns = 2**30, 40
    out = [
        at
        for k in range(0, 4 * turns, 4)
        for at in ((side - k, k), (side - k, side - k), (k, side - k), (k, k + 4))
    ]
    back = [(x + (1 if x < side // 2 else -1), y + (1 if y < side // 2 else -1)) for x, y in out]
    ring = [(-1, 0), *out[:-1], (out[-2][0], back[-2][1]), *back[-3::-1], (-1, 1)]
    polygon = Polygon.from_corners(ring)
    assert polygon.enclosed == 0 and polygon.covered == sum(n for _, n in loops.moves_of(ring))


@pytest.mark.parametrize("family", MAZES)
def test_a_mazes_loop_as_corners_has_the_mazes_answer(family):
    for seed in range(30):
        loop = find_loop(
            generate_maze(family=family, size=140 if not seed else 6 + seed, seed=seed)
        )
        path = loop.path().tolist()
        turns = [
            b
            for a, b, c in zip([path[-1], *path], path, [*path[1:], path[0]], strict=False)
            if a[0] != c[0] and a[1] != c[1]
        ]
        for polygon in map(Polygon.from_corners, (path, turns)):
            assert (polygon.length, polygon.enclosed) == (loop.length, loop.enclosed)


def test_colours_give_a_second_loop():
    random = Random(3)
    for _ in range(100):
        ring = loops.simple_ring(random, 5)
        far = loops.moves_of([(y * 40_001, x * 9_999) for x, y in ring])
        text = "".join(
            f"{way} {length} (#{n:05x}{'RDLU'.index(other)})\n"
            for (way, length), (other, n) in zip(loops.moves_of(ring), far, strict=True)
        )
        second = Polygon.parse(text).by_colours()
        assert (second.reading, second.corners) == ("colours", tuple(loops.corners_of(far)))
        assert Polygon.parse(str(second)).covered == second.covered
        assert pickle.loads(pickle.dumps(second)) == second != Polygon.parse(text)


def test_a_corner_in_the_middle_of_a_side_can_be_a_rectangles():
    ell = [(0, 0), (2, 0), (2, 3), (3, 3), (3, 9), (0, 9)]
    assert both(Polygon.from_corners(ell))[1] == 30
    wide = [(0, 0), (1, 0), (1, 3), (9, 3), (9, 7), (10, 7), (10, 9), (0, 9)]
    assert both(Polygon.from_corners(wide))[1] == 70
    cross = [(2, 0), (6, 0), (6, 9), (8, 9), (8, 10), (0, 10), (0, 9), (2, 9)]
    assert both(Polygon.from_corners(cross))[1] == 50
    assert both(Polygon.from_corners([*cross[:5], (2, 10), *cross[5:]]))[1] == 55


def test_the_limits():
    stairs = [at for k in range(25_000) for at in ((k, k), (k + 1, k))]
    polygon = Polygon.from_corners([*stairs, (25_000, 25_000), (0, 25_000)])
    assert polygon.covered == sum(range(2, 25_002)) + 25_001
    with pytest.raises(LimitError, match="50,002 corners"):
        polygon.largest_rectangle()
    with pytest.raises(LimitError, match="2,000 digits"):
        Polygon.from_corners([(0, 0), (10**2000, 0)])
    with pytest.raises(LimitError, match="2,000 digits"):
        Polygon.parse(f"R {'9' * 5000}\nD 1\n")
    with pytest.raises(LimitError, match="digits in all"):
        Polygon.parse(f"R {'9' * 2000}\n" + "D 1\n" * 100_001)
    with pytest.raises(LimitError, match="5,000,001 lines"):
        Polygon.parse("R 1\n" * 5_000_001)
    most = 10**2000 - 1
    assert (
        Polygon.from_corners([(x // 2 * most, y // 2 * most) for x, y in SQUARE]).covered
        == 10**4000
    )


def test_a_long_search_reports_its_progress():
    stairs = [at for k in range(100) for at in ((k, k), (k + 1, k))]
    told = []
    polygon = Polygon.from_corners([*stairs, (100, 100), (0, 100)])
    polygon.largest_rectangle(inside=True, progress=lambda *said: told.append(said))
    assert told == [("rectangles", done, 202) for done in (63, 127, 191)]


def test_bad_arguments():
    with pytest.raises(TypeError):
        Polygon.from_corners([(0.0, 0), *SQUARE[1:]])
    with pytest.raises(TypeError):
        Polygon.parse(SQUARE)
    for moves in ([("R", 1), ("X", 1)], [("R", 1), ("D", -1)]):
        with pytest.raises(MapError, match="move 2: a move is"):
            Polygon.from_moves(moves)
    with pytest.raises(MapError, match="no corners"):
        Polygon.from_corners([])
    with pytest.raises(MapError, match="no colours"):
        Polygon.from_corners(SQUARE).by_colours()
