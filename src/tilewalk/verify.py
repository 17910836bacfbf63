"""Check a tilewalk certificate from first principles, and count by it.

    python verify.py CERTIFICATE [--steps N] [--terms K]

This file needs only Python 3.11. It trusts nothing in a certificate but its question.

THE QUESTION is a graph that repeats in two directions, and a start. An edge (a, b, x, y) joins
vertex a of every cell to vertex b of the cell (x, y) further on. In a garden, tile number t has
edge 2t to the south and edge 2t + 1 to the east, where both ends are plots.

THE PATCH. Search from the start along the edges that are not in `cut`, and keep each vertex in the
cell where it is first met. The shifts t of that patch hold every reachable vertex once. An edge
that leads to another patch is a link.

THE CLAIM gives each vertex a number. Neighbouring `rays` (u, p, K) and (w, q, L) span the cone of
the t = a*u + b*w with a > 0 and b >= 0. With i = max(0, floor(a) - K) and j = max(0, floor(b) - L),
the numbers in t are those in t - i*u - j*w, plus i*p + j*q. The `core` lists the patches with i = j
= 0 that have numbers at all, as (t, pattern, base). Those are the base plus a flood of the patch
from the pattern's (vertex, time) seeds, and at t = 0 from the start at time 0.

THE PROOF. The numbers are the distances if the start has 0, there is a lowest, no neighbour of a
numbered vertex lacks a number or is more than 1 lower, and all but the start have a neighbour that
is 1 lower. A flood ensures that within a patch, except at its seeds. So only the links are checked.
Far along u, a patch and its neighbours are those u before them plus p, so finitely many checks are
all.
"""

import argparse
import json
import sys
from collections import Counter, defaultdict
from heapq import heappop, heappush
from typing import Any

Point = tuple[int, int]
Ray = tuple[Point, int, int]

MOST_BYTES, MOST_WORK, LARGEST_NUMBER = 100_000_000, 1_000_000_000, 2**50
MOST_STEPS, MOST_TERMS = 10**1000, 1_000_000


class Refused(Exception):
    """The certificate proves nothing."""


class Unchecked(Refused):
    """It may be true, but is too large for this checker, or of a later version."""


def require(holds: object, otherwise: str, refusal: type[Refused] = Refused) -> None:
    if not holds:
        raise refusal(otherwise)


def integers(rows: Any, width: int) -> list[Any]:
    fits = (
        len(row) == width and all(type(n) is int and abs(n) < LARGEST_NUMBER for n in row)
        for row in rows
    )
    require(all(fits), "a list has something other than the integers that belong there")
    return list(rows)


def graph_of(question: Any) -> tuple[dict[int, tuple[int, int, int, int]], int]:
    """The edges by number, and the start. A net's vertices are numbered as they first appear."""
    if "garden" in question:
        rows = question["garden"]
        tiles, height, width = "".join(rows), len(rows), len(rows[0])
        shaped = type(rows) is list and all(len(row) == width for row in rows)
        require(shaped and tiles.count("S") == 1 and set(tiles) <= set(".#S"), "it has no garden")
        edges = {}
        for t, tile in enumerate(tiles):
            for way, (down, across) in enumerate(((1, 0), (0, 1))):
                (x, row), (y, col) = (
                    divmod(t // width + down, height),
                    divmod(t % width + across, width),
                )
                if "#" not in (tile, rows[row][col]):
                    edges[2 * t + way] = t, row * width + col, x, y
        return edges, tiles.index("S")
    shifts = integers([edge[2:] for edge in question["edges"]], 2)
    names = [name for edge in question["edges"] for name in edge[:2]] + [question["vertex"]]
    require(all(type(name) is str for name in names), "a vertex's name is not text")
    number = {name: n for n, name in enumerate(dict.fromkeys(names))}
    ends = [number[name] for name in names]
    return {n: (ends[2 * n], ends[2 * n + 1], x, y) for n, (x, y) in enumerate(shifts)}, ends[-1]


class Patch:
    def __init__(self, question: Any, cut: set[int]) -> None:
        edges, self.start = graph_of(question)
        around = defaultdict(list)
        for n, (a, b, x, y) in edges.items():
            around[a].append((b, x, y, n in cut))
            around[b].append((a, -x, -y, n in cut))
        cell, queue = {self.start: (0, 0)}, [self.start]
        for a in queue:
            for b, x, y, is_cut in around[a]:
                if b not in cell and not is_cut:
                    cell[b] = cell[a][0] + x, cell[a][1] + y
                    queue.append(b)
        self.inner: dict[int, list[int]] = {a: [] for a in cell}
        self.links: dict[Point, list[tuple[int, int]]] = defaultdict(list)
        for a in cell:
            for b, x, y, _ in around[a]:
                require(b in cell, "the cut parts a vertex from the start")
                offset = cell[a][0] + x - cell[b][0], cell[a][1] + y - cell[b][1]
                if offset == (0, 0):
                    self.inner[a].append(b)
                else:
                    self.links[offset].append((a, b))

    def flood(
        self, seeds: list[Any], at_origin: bool
    ) -> tuple[dict[int, int], set[int], Counter[int]]:
        """The numbers at the links' ends, the seeds with no lower neighbour, and all by number."""
        require(all(vertex in self.inner for vertex, _ in seeds), "a seed is not in the patch")
        heap = sorted([(time, vertex) for vertex, time in seeds] + [(0, self.start)] * at_origin)
        number: dict[int, int] = {}
        while heap:
            time, a = heappop(heap)
            if a not in number:
                number[a] = time
                for b in self.inner[a]:
                    if b not in number:
                        heappush(heap, (time + 1, b))
        require(number, "a pattern has no seed")
        entries = {a for a, _ in seeds if all(number[b] >= number[a] for b in self.inner[a])}
        ends = {a: number[a] for links in self.links.values() for a, _ in links}
        return ends, entries - {self.start} if at_origin else entries, Counter(number.values())


def det(u: Point, w: Point) -> int:
    return u[0] * w[1] - u[1] * w[0]


def margin(u: Point, w: Point, beyond: Point, offsets: list[Point]) -> int:
    """How far past K, in the cone of u and w, all of a patch's neighbours repeat along u.

    They do if their u-coordinate is at least K + 1. A step h lowers a by at most |det(h, w)| / D,
    where D = det(u, w). It may take b below 0, by at most |det(u, h)| / D, into the cone of u and
    the ray o beyond. There the u-coordinate is a + b * det(o, w) / det(o, u).
    """
    scale, slant = det(beyond, u) ** 2, max(0, det(beyond, w) * det(beyond, u))
    loss = max((abs(det(h, w)) * scale + abs(det(u, h)) * slant for h in offsets), default=0)
    return 2 + (loss - 1) // (abs(det(u, w)) * scale)


class Plane:
    """The claim about every patch."""

    def __init__(self, certificate: Any) -> None:
        self.rays: list[Ray] = [((x, y), p, k) for x, y, p, k in integers(certificate["rays"], 4)]
        self.cones = list(zip(self.rays, self.rays[1:] + self.rays[:1], strict=True))
        require(all(p >= 1 for _, p, _ in self.rays), "a ray takes no steps")
        require(all(k >= 1 for _, _, k in self.rays), "a threshold is below 1")
        require(all(det(u, w) > 0 for (u, _, _), (w, _, _) in self.cones), "rays are out of order")
        require(len(self.cones_of((1, 0))) == 1, "the rays do not go round exactly once")
        self.core = {(x, y): (n, base) for x, y, n, base in integers(certificate["core"], 4)}

    def cones_of(self, t: Point) -> list[tuple[int, int, int]]:
        """Each cone that holds t, with floor(a) - K and floor(b) - L."""
        return [
            (n, det(t, w) // det(u, w) - k, det(u, t) // det(u, w) - m)
            for n, ((u, _, k), (w, _, m)) in enumerate(self.cones)
            if det(t, w) > 0 and det(u, t) >= 0
        ]

    def at(self, t: Point) -> tuple[int, int] | None:
        """The pattern and base of any patch. The origin's pattern is named -1."""
        for n, a, b in self.cones_of(t):
            ((u, p, _), (w, q, _)), i, j = self.cones[n], max(0, a), max(0, b)
            state = self.core.get((t[0] - i * u[0] - j * w[0], t[1] - i * u[1] - j * w[1]))
            return state and (state[0], state[1] + i * p + j * q)
        return -1, 0

    def repeats(self, t: Point, offsets: list[Point]) -> list[tuple[Point, int, int]]:
        """Each ray along which a patch of the core repeats: its shift, steps and margin."""
        found = []
        for n, a, b in self.cones_of(t):
            require(a <= 0 and b <= 0, "a patch of the core lies past a threshold")
            (u, p, _), (w, q, _) = self.cones[n]
            before, after = self.rays[n - 1][0], self.rays[(n + 2) % len(self.rays)][0]
            found += [(u, p, margin(u, w, before, offsets))] if a == 0 else []
            found += [(w, q, margin(w, u, after, offsets))] if b == 0 else []
        return found


class Law:
    """Making one checks the certificate, and raises Refused unless it proves its claim."""

    def __init__(self, certificate: Any) -> None:
        require(certificate["format"] == "tilewalk certificate", "this is no tilewalk certificate")
        require(certificate["version"] == 1, "this checker knows only version 1", Unchecked)
        self.question, self._work = certificate["question"], 0
        self._patch = Patch(
            self.question, {n for (n,) in integers([[n] for n in certificate["cut"]], 1)}
        )
        self._plane = plane = Plane(certificate)
        seeds = [integers(pattern, 2) for pattern in certificate["patterns"]]
        self._spend(len(seeds) * len(self._patch.inner) * 5 + len(plane.core) * len(plane.rays))
        require(all(0 <= n < len(seeds) for n, _ in plane.core.values()), "a pattern is missing")
        require(plane.core.get((0, 0), (0, 1))[1] == 0, "the start's patch is not at base 0")
        self._seeds = dict(enumerate(seeds)) | {-1: seeds[plane.core[0, 0][0]]}
        require(all(time >= 0 for _, time in self._seeds[-1]), "a seed comes before the start")
        self._floods: dict[int, tuple[dict[int, int], set[int], Counter[int]]] = {}
        self._checked: set[tuple[object, ...]] = set()
        # By periods (p, q): the vertices at each distance d, which stand for all at d + i*p + j*q.
        self.series: dict[tuple[int, ...], Counter[int]] = defaultdict(Counter)
        for t in sorted(plane.core, key=lambda t: abs(t[0]) + abs(t[1])):
            self._check_core_patch(t)

    def _spend(self, work: int) -> None:
        self._work += work
        require(self._work <= MOST_WORK, "checking it would take too long", Unchecked)

    def _flood(self, n: int) -> tuple[dict[int, int], set[int], Counter[int]]:
        if n not in self._floods:
            self._floods[n] = self._patch.flood(self._seeds[n], n == -1)
        return self._floods[n]

    def _check_core_patch(self, t: Point) -> None:
        """Check it, and those that repeat it within the margins. Then count it."""
        repeats, patches = self._plane.repeats(t, [*self._patch.links]), [t]
        for (x, y), _, reach in repeats:
            self._spend(
                len(patches) * reach * (len(self._patch.links) + 1) * (len(self._plane.rays) + 10)
            )
            patches = [(row + i * x, col + i * y) for row, col in patches for i in range(reach)]
        for patch in patches:
            self._check_links(patch)
        n, base = (-1, 0) if t == (0, 0) else self._plane.core[t]
        self._spend(len(counts := self._flood(n)[2]))
        total = self.series[tuple(p for _, p, _ in repeats)]
        for number, vertices in counts.items():
            total[base + number] += vertices

    def _check_links(self, t: Point) -> None:
        (n, base), around = self._plane.at(t) or (0, 0), []
        for x, y in self._patch.links:
            other = self._plane.at((t[0] + x, t[1] + y))
            require(other, "a patch with numbers has a neighbour with none")
            around += [((x, y), other[0], other[1] - base)] if other else []
        if (n, *around) not in self._checked:
            self._checked.add((n, *around))
            own, entries, _ = self._flood(n)
            self._spend(2 * len(own))
            for offset, m, rise in around:
                theirs = self._flood(m)[0]
                gaps = [(a, own[a] - theirs[b] - rise) for a, b in self._patch.links[offset]]
                require(all(gap <= 1 for _, gap in gaps), "a link offers a shorter way")
                entries = entries - {a for a, gap in gaps if gap == 1}
            require(not entries, "a number is lower than any way there")

    def within(self, steps: int) -> int:
        """The vertices at distance at most `steps`."""
        return sum(
            k * ways(steps - d, ps) for ps, row in self.series.items() for d, k in row.items()
        )

    def plots(self, steps: int) -> int:
        """Where a garden's walk can end: at steps, steps - 2 and so on, if it can move."""
        total = 0
        for periods, row in self.series.items():
            odd = [0]  # Take each period once or not at all. The rest are in pairs.
            for period in periods:
                odd += [used + period for used in odd]
            rests = ((steps - d - used, k) for d, k in row.items() for used in odd)
            total += sum(k * ways(rest // 2, periods) for rest, k in rests if rest % 2 == 0)
        return total if steps == 0 or self.within(1) > 1 else 0

    def terms(self, count: int) -> list[int]:
        """The vertices at each distance below `count`."""
        totals = [0] * count
        for periods, row in self.series.items():
            part = [row[d] for d in range(count)]
            for period in periods:
                for d in range(period, count):
                    part[d] += part[d - period]
            totals = [a + b for a, b in zip(totals, part, strict=True)]
        return totals

    def counts(self, steps: int | None, terms: int | None) -> dict[str, Any]:
        require(
            0 <= (steps or 0) <= MOST_STEPS and 0 <= (terms or 0) <= MOST_TERMS,
            "the steps or terms are out of range",
            Unchecked,
        )
        found: dict[str, Any] = {} if terms is None else {"terms": self.terms(terms)}
        if steps is not None and "garden" in self.question:
            found["plots"] = self.plots(steps)
        elif steps is not None:
            found |= {"at": (ball := self.within(steps)) - self.within(steps - 1), "within": ball}
        return found

    def __str__(self) -> str:
        if rows := self.question.get("garden"):
            what = "this tiled garden, from S:\n" + "\n".join(rows)
        else:
            edges = "\n".join(json.dumps(edge) for edge in self.question["edges"])
            what = f"this net, from vertex {json.dumps(self.question['vertex'])}:\n{edges}"
        return f"Proved: every distance in {what}\nVertices by distance: {self.terms(12)} and so on"


def ways(n: int, periods: tuple[int, ...]) -> int:
    """How many sums of multiples of the periods are at most n."""
    if n < 0 or len(periods) < 2:
        return 0 if n < 0 else n // periods[0] + 1 if periods else 1
    (p, q), count = periods, n // periods[0] + 1
    total, start = count, n % p  # Add (start + i*p) // q over i < count, as Euclid would.
    while count:
        total += p // q * count * (count - 1) // 2 + start // q * count
        (count, start), p, q = divmod(p % q * count + start % q, q), q, p % q
    return total


def check(data: bytes) -> Law:
    require(len(data) <= MOST_BYTES, f"it is over {MOST_BYTES:,} bytes", Unchecked)
    try:
        return Law(json.loads(data))
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise Refused(f"it is damaged, or no certificate ({ascii(error)[:120]})") from error


def main() -> int:
    parser = argparse.ArgumentParser(description="Check a tilewalk certificate, and count by it.")
    parser.add_argument("certificate")
    parser.add_argument("--steps", type=int, metavar="N", help="count at this many steps")
    parser.add_argument("--terms", type=int, metavar="K", help="list the first K distances' counts")
    args = parser.parse_args()
    try:
        with open(args.certificate, "rb") as file:
            law = check(file.read(MOST_BYTES + 1))
        counts = law.counts(args.steps, args.terms)
    except (OSError, Refused) as error:
        print(f"Not proved: {error}", file=sys.stderr)
        return 2 if isinstance(error, OSError) else 3 if isinstance(error, Unchecked) else 1
    print(law, *(f"{name}: {value}" for name, value in counts.items()), sep="\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
