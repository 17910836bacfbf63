"""Check a tilewalk certificate from first principles, and count by it.

    python verify.py CERTIFICATE [--steps N] [--terms K]

This file needs only Python 3.11. It trusts nothing in a certificate but its question.

THE QUESTION is a graph that repeats in two or three directions, and a start. An edge (a, b, x, y)
or (a, b, x, y, z) joins vertex a of every cell to vertex b of the cell that much further on. In a
garden, tile t has edge 2t to the south and edge 2t + 1 to the east, where both ends are plots.

A certificate gives each vertex a number, by a claim that they repeat far from the start. They are
the distances if the start has 0, there is a lowest, no neighbour of a numbered vertex lacks a
number or is more than 1 lower, and all but the start have a neighbour that is 1 lower.

VERSION 1 is for a garden or a plane net, and `Law` checks it.

THE PATCH. Search from the start along the edges that are not in `cut`, and keep each vertex in the
cell where it is first met. The shifts t of that patch hold every reachable vertex once. An edge
that leads to another patch is a link.

THE CLAIM gives each vertex a number. Neighbouring `rays` (u, p, K) and (w, q, L) span the cone of
the t = a*u + b*w with a > 0 and b >= 0. With i = max(0, floor(a) - K) and j = max(0, floor(b) - L),
the numbers in t are those in t - i*u - j*w, plus i*p + j*q. The `core` lists the patches with i = j
= 0 that have numbers at all, as (t, pattern, base). Those are the base plus a flood of the patch
from the pattern's (vertex, time) seeds, and at t = 0 from the start at time 0.

THE PROOF. A flood meets the conditions within a patch, except at its seeds. So only the links are
checked. Far along u, a patch and its neighbours are those u before them plus p, so finitely many
checks are all.

VERSION 2 is for any net, and `FoldedLaw` checks it.

THE CELL is changed first. `images` gives each vertex a of the start's part a new number and an
offset. Vertex a of cell t becomes that vertex of the cell s for which s * `basis` = `scale` * t +
offset(a) - offset(start). This must be one to one, and take the edges at each vertex onto those at
its image. The basis has 0 to 3 rows, and from here on a cell is such an s.

THE CLAIM. Each of the `rays` is a shift u, its steps p, and a threshold K in 64ths. Each of the
`cones` lists as many rays as the basis has rows, and they fill space exactly once. A cell has a
coordinate along each ray of its cone, and 0 along the others. If that along u is at least K + 1,
its numbers are those of s - u, plus p. The `core` lists the cells with no such ray, as (s,
pattern, base). Their numbers are the base plus the pattern's, which has one for each vertex.

THE PROOF. A coordinate is continuous, and linear in each cone. So one step changes it by at most a
margin M, the largest coordinate of any step in any cone of that ray. From K + 1 + M on, a cell and
its neighbours are those u before them plus p. So the cells short of that on every ray are checked.

IN BOTH VERSIONS:

THE FORMULA, if there is one, has the coefficients of a `numerator` and a `denominator` from x^0 up.
It claims that their ratio is the series of the vertices by distance. A garden may also have a
`count_formula`, for the plots on which a walk can end. `check_formula` proves both.

THE LIMITS. Work and memory are estimated before they are spent. Past the limits just below, the
certificate is left unchecked, with exit code 3. Exit code 1 means that it is false or damaged.
"""

import argparse
import decimal
import json
import os
import sys
from abc import ABC, abstractmethod
from array import array
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import accumulate, chain, pairwise, product, repeat
from math import comb, lcm, prod
from operator import add, mul, or_
from typing import Any

Point = tuple[int, int]
Ray = tuple[Point, int, int]
Vector = tuple[int, ...]

MOST_WORK = 20 * 10**9  # Each unit is about one step along an edge, in a flood.
MOST_BYTES, MOST_PARSED, MOST_MEMORY = 10**8, 10**9, 8 << 30
MOST_STEPS, MOST_TERMS, LARGEST_NUMBER = 10**1000, 1_000_000, 2**50
FORMULAS = ("formula", "count_formula")
PARTS = 64  # In version 2, thresholds and margins are whole numbers of this part of a ray.


class Refused(Exception):
    """The certificate proves nothing."""


class Unchecked(Refused):
    """It may be true, but is too large for this checker, or of a later version."""


def require(holds: object, otherwise: str, refusal: type[Refused] = Refused) -> None:
    if not holds:
        raise refusal(otherwise)


def afford(work: int, memory: int) -> None:
    require(work <= MOST_WORK, "checking it would take too long", Unchecked)
    require(memory <= MOST_MEMORY, "checking it would take too much memory", Unchecked)


def integers(rows: Any, width: int) -> list[Any]:
    fits = (
        len(row) == width and all(type(n) is int and abs(n) < LARGEST_NUMBER for n in row)
        for row in rows
    )
    require(all(fits), "a list has something other than the integers that belong there")
    return list(rows)


class Counts(ABC):
    """Making one of its subclasses checks a certificate, and raises Refused unless it is proved."""

    VERSION: int

    def __init__(self, certificate: Any, steps: int | None, terms: int | None) -> None:
        """`steps` and `terms` are the counts to be asked for, so that too many are refused now."""
        require(certificate["format"] == "tilewalk certificate", "this is no tilewalk certificate")
        known = certificate["version"] == self.VERSION
        require(known, "this checker knows only versions 1 and 2", Unchecked)
        in_range = 0 <= (steps or 0) <= MOST_STEPS and 0 <= (terms or 0) <= MOST_TERMS
        require(in_range, "the steps or terms are out of range", Unchecked)
        self.question = certificate["question"]
        self.formulas = {key: certificate[key] for key in FORMULAS if key in certificate}
        # By periods: the vertices at each distance d, which stand for all at d plus multiples.
        self.series: dict[Vector, array[int]] = defaultdict(lambda: array("q"))

    def tally(self, periods: Vector, lowest: int, counts: Sequence[int]) -> None:
        row, span = self.series[periods], slice(lowest, lowest + len(counts))
        row.frombytes(bytes(8 * max(0, span.stop - len(row))))
        row[span] = array("q", map(add, row[span], counts))

    def check_formulas(self) -> None:
        for key, formula in self.formulas.items():
            self.check_formula(formula, key == "count_formula")

    def check_formula(self, formula: Any, of_walks: bool) -> None:
        """Prove that N / D is the series S, or with `of_walks` its sums by twos.

        S is A / Q, where Q has 1 - x^p for each period as often as any one series has it, and
        1 - x^2 for the sums. The degree of A is at most that of Q plus the farthest distance in
        `series`. So N/D - S is (N*Q - A*D) / (D*Q), and if it has no term up to the degree of that
        numerator, it is zero.
        """
        top, bottom = formula["numerator"], formula["denominator"]
        whole = all(type(k) is int for k in top + bottom) and len(formula) == 2
        require(whole and bottom[0] == 1, "a formula is not a ratio of integer polynomials")
        require(not of_walks or "garden" in self.question, "only a garden has a count_formula")
        degree = 2 + sum(reduce(or_, map(Counter, self.series)).elements())
        farthest = max(map(len, self.series.values()))
        terms = self.terms(degree + max(len(top), farthest + len(bottom)))
        if of_walks and terms[1]:
            terms[::2], terms[1::2] = accumulate(terms[::2]), accumulate(terms[1::2])
        require(starts_alike(top, bottom, terms), "its formula is not the series that it proves")

    def terms(self, count: int) -> list[int]:
        """The vertices at each distance below `count`."""
        totals = [0] * count
        for periods, row in self.series.items():
            part = [*row[:count], *[0] * (count - len(row))]
            for period in periods:
                for d in range(period, count):
                    part[d] += part[d - period]
            totals = [a + b for a, b in zip(totals, part, strict=True)]
        return totals

    @abstractmethod
    def within(self, steps: int) -> int:
        """The vertices at distance at most `steps`."""

    def at_steps(self, steps: int) -> dict[str, int]:
        return {"at": (ball := self.within(steps)) - self.within(steps - 1), "within": ball}

    def counts(self, steps: int | None, terms: int | None) -> dict[str, Any]:
        found: dict[str, Any] = {} if terms is None else {"terms": self.terms(terms)}
        return found if steps is None else found | self.at_steps(steps)

    def statement(self) -> tuple[str, list[str], list[str]]:
        """A heading, the lines of the question, and the lines of what is proved about it."""
        found = [f"Vertices by distance: {self.terms(12)} and so on"]
        for key, formula in self.formulas.items():
            what = "their" if key == "formula" else "the walk count's"
            top, bottom = (written(formula[part]) for part in ("numerator", "denominator"))
            found.append(f"Proved: {what} generating function is ({top})/({bottom})")
        if rows := self.question.get("garden"):
            return "Proved: every distance in this tiled garden, from S:", rows, found
        vertex, edges = json.dumps(self.question["vertex"]), map(json.dumps, self.question["edges"])
        return f"Proved: every distance in this net, from vertex {vertex}:", [*edges], found


def written(polynomial: list[int]) -> str:
    if len(polynomial) > 100:
        return f"the {len(polynomial):,} coefficients in the certificate"
    powers = ["", "*x", *(f"*x^{n}" for n in range(2, 100))]
    parts = [f"{k}{power}" for k, power in zip(polynomial, powers, strict=False) if k]
    return " + ".join(parts).replace("+ -", "- ").replace(" 1*", " ")


def starts_alike(top: list[int], bottom: list[int], terms: list[int]) -> bool:
    """Whether the polynomial bottom * terms - top has no power of x below len(terms).

    Put a power of ten for x that is larger than any of its coefficients, and look at the last
    digits. Python's decimals are exact with this precision, and multiply far faster than its ints.
    """
    digits = (sum(map(abs, bottom)) * max(terms) + max(map(abs, top))).bit_length() // 3 + 1

    def at_x(polynomial: list[int]) -> decimal.Decimal:
        plus, minus = (
            decimal.Decimal("".join(str(max(0, sign * k)).zfill(digits) for k in polynomial[::-1]))
            for sign in (1, -1)
        )
        return plus - minus

    with decimal.localcontext(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX):
        difference = at_x(bottom) * at_x(terms) - at_x(top)
        return not difference or str(difference).endswith("0" * digits * len(terms))


def cost_of_formulas(certificate: Any, series: int, degree: int) -> tuple[int, int]:
    """The work and memory of proving them, from so many series of about that degree in all."""
    work = memory = 0
    for formula in filter(None, map(certificate.get, FORMULAS)):
        both = [*formula["numerator"], *formula["denominator"]]
        length = len(both) + degree
        size = 40 + max(map(int.bit_length, both)) // 3
        work += length * (5 * series + 10 * size)
        memory += length * (150 + 8 * size)
    return work, memory


# Version 1.


def edges_of(question: Any) -> Iterator[tuple[int, int, int, int, int]]:
    """Each edge's number, its two vertices and its shift. Last comes the start, as edge -1."""
    if "garden" in question:
        rows = question["garden"]
        tiles, height, width = "".join(rows), len(rows), len(rows[0])
        shaped = type(rows) is list and all(len(row) == width for row in rows)
        require(shaped and tiles.count("S") == 1 and set(tiles) <= set(".#S"), "it has no garden")
        for t, tile in enumerate(tiles):
            for way, (down, across) in enumerate(((1, 0), (0, 1))):
                x, row = divmod(t // width + down, height)
                y, col = divmod(t % width + across, width)
                if "#" not in (tile, rows[row][col]):
                    yield 2 * t + way, t, row * width + col, x, y
        yield -1, tiles.index("S"), 0, 0, 0
        return
    number: dict[Any, int] = {}  # A net's vertices are numbered as they first appear.
    start = [question["vertex"], question["vertex"], 0, 0]
    for n, (a, b, *shift) in chain(enumerate(question["edges"]), [(-1, start)]):
        require(type(a) is str and type(b) is str, "a vertex's name is not text")
        x, y = integers([shift], 2)[0]
        yield n, number.setdefault(a, len(number)), number.setdefault(b, len(number)), x, y


class Flood:
    """The numbers that a pattern gives: at the ends of links, and how many vertices have each."""

    def __init__(self, ends: list[int], entries: set[int], lowest: int, counts: list[int]) -> None:
        self.ends, self.lowest, self.counts = array("q", ends), lowest, array("q", counts)
        self.entries = array("q", entries)  # The seeds with no lower neighbour in the patch.


class Patch:
    def __init__(self, question: Any, cut: set[int]) -> None:
        around = defaultdict(list)
        for n, a, b, x, y in edges_of(question):
            if n < 0:
                self.start = a
            else:
                around[a].append((b, x, y, n in cut))
                around[b].append((a, -x, -y, n in cut))
        cell, queue = {self.start: (0, 0)}, [self.start]
        for a in queue:
            for b, x, y, is_cut in around[a]:
                if b not in cell and not is_cut:
                    cell[b] = cell[a][0] + x, cell[a][1] + y
                    queue.append(b)
        self.inner: dict[int, list[int]] = {a: [] for a in cell}
        self.ends: dict[int, int] = {}  # The vertices at the ends of links, and their own numbers.
        self.links: dict[Point, list[tuple[int, int]]] = defaultdict(list)
        for a in cell:
            for b, x, y, _ in around.pop(a):
                require(b in cell, "the cut parts a vertex from the start")
                offset = cell[a][0] + x - cell[b][0], cell[a][1] + y - cell[b][1]
                if offset == (0, 0):
                    self.inner[a].append(b)
                else:
                    near, far = (self.ends.setdefault(end, len(self.ends)) for end in (a, b))
                    self.links[offset].append((near, far))

    def flood(self, seeds: list[Any], at_origin: bool) -> Flood:
        require(all(vertex in self.inner for vertex, _ in seeds), "a seed is not in the patch")
        due = defaultdict(list, {0: [self.start]} if at_origin else {})
        for vertex, time in seeds:
            due[time].append(vertex)
        require(due, "a pattern has no seed")
        number: dict[int, int] = {}
        counts: list[int] = []
        time = lowest = min(due)
        ahead = due[time]
        while front := {a for a in ahead if a not in number}:  # The patch is connected.
            number.update(dict.fromkeys(front, time))
            counts.append(len(front))
            time += 1
            ahead = [b for a in front for b in self.inner[a]] + due.get(time, [])
        entries = {a for a in {*dict(seeds)} if all(number[b] >= number[a] for b in self.inner[a])}
        entries -= {self.start} if at_origin else set()
        by_end = {self.ends.get(a, -1) for a in entries}  # No link can explain a -1.
        return Flood([number[a] for a in self.ends], by_end, lowest, counts)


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

    def __init__(self, rays: Any, offsets: list[Point]) -> None:
        self.rays: list[Ray] = [((x, y), p, k) for x, y, p, k in integers(rays, 4)]
        self.cones = list(zip(self.rays, self.rays[1:] + self.rays[:1], strict=True))
        require(all(p >= 1 for _, p, _ in self.rays), "a ray takes no steps")
        require(all(k >= 1 for _, _, k in self.rays), "a threshold is below 1")
        require(all(det(u, w) > 0 for (u, _, _), (w, _, _) in self.cones), "rays are out of order")
        turns = sum(w[1] > 0 >= u[1] for (u, _, _), (w, _, _) in self.cones)
        require(turns == 1, "the rays do not go round exactly once")
        self.margins = []
        for n, ((u, _, _), (w, _, _)) in enumerate(self.cones):
            before, after = self.rays[n - 1][0], self.rays[(n + 2) % len(self.rays)][0]
            self.margins.append((margin(u, w, before, offsets), margin(w, u, after, offsets)))
        self.core: dict[Point, tuple[int, int]] = {}

    def _half(self, t: Point) -> bool:
        """Whether t lies half a turn or more past the first ray."""
        u = self.rays[0][0]
        return (det(u, t), u[0] * t[0] + u[1] * t[1]) < (0, 0)

    def cone_of(self, t: Point) -> tuple[int, int, int]:
        """The cone that holds t, which is not the origin, and floor(a) - K and floor(b) - L."""
        own = self._half(t), 0
        n = bisect(self.rays, own, key=lambda ray: (self._half(ray[0]), det(t, ray[0]))) - 1
        (u, _, k), (w, _, m) = self.cones[n]
        return n, det(t, w) // det(u, w) - k, det(u, t) // det(u, w) - m

    def at(self, t: Point) -> tuple[int, int] | None:
        """The pattern and base of any patch. The origin's pattern is named -1."""
        if t == (0, 0):
            return -1, 0
        if t in self.core:
            return self.core[t]
        n, a, b = self.cone_of(t)
        ((u, p, _), (w, q, _)), i, j = self.cones[n], max(0, a), max(0, b)
        state = self.core.get((t[0] - i * u[0] - j * w[0], t[1] - i * u[1] - j * w[1]))
        return state and (state[0], state[1] + i * p + j * q)

    def repeats(self, t: Point) -> list[tuple[Point, int, int]]:
        """Each ray along which a patch of the core repeats: its shift, steps and margin."""
        if t == (0, 0):
            return []
        n, a, b = self.cone_of(t)
        require(a <= 0 and b <= 0, "a patch of the core lies past a threshold")
        each = zip(self.cones[n], self.margins[n], (a, b), strict=True)
        return [(u, p, reach) for (u, p, _), reach, past in each if past == 0]


def cost_of_graph(certificate: Any) -> tuple[int, int]:
    """The work and memory of building the patch, flooding it, and finding the margins."""
    question = certificate["question"]
    if "garden" in question:
        vertices = sum(len(row) - row.count("#") for row in question["garden"])
        edges = 2 * vertices
    else:
        edges = len(question["edges"])
        vertices = len({edge[end] for edge in question["edges"] for end in (0, 1)}) + 1
    floods = min(len(certificate["patterns"]), len(certificate["core"])) + 30
    return floods * (10 * vertices + 2 * edges + 200), 400 * vertices + 300 * edges


def cost_of_proof(certificate: Any, patch: Patch, plane: Plane) -> tuple[int, int]:
    """The rest of the work and memory: for the links, the series and any formula."""
    core, patterns, sides = certificate["core"], certificate["patterns"], len(patch.links)
    each = zip(plane.cones, plane.margins, strict=True)
    whole = sum(det(u, w) * (k + a) * (m + b) for ((u, _, k), (w, _, m)), (a, b) in each)
    checked = min(whole, len(core) * max(a * b for a, b in plane.margins)) + 1
    width = 2 * len(patch.flood([], True).counts)  # No flood gives more numbers than this.
    farthest = max(abs(row[3]) for row in core) + width
    farthest += max((abs(min(t for _, t in seeds)) for seeds in patterns if seeds), default=0)
    series = 1 + len({p for _, p, _ in plane.rays}) + len({(u[1], w[1]) for u, w in plane.cones})
    links = sum(map(len, patch.links.values()))
    work = checked * (2 * links + (sides + 1) * (120 + 25 * len(plane.rays).bit_length()))
    work += 3 * len(core) * width + series * farthest
    memory = (
        300 * len(core) + 9 * series * farthest + len(patterns) * (8 * width + 16 * len(patch.ends))
    )
    degree = 2 * sum({p for _, p, _ in plane.rays})
    more = cost_of_formulas(certificate, series, farthest + degree)
    return work + more[0], memory + more[1]


class Law(Counts):
    VERSION = 1

    def __init__(
        self, certificate: Any, steps: int | None = None, terms: int | None = None
    ) -> None:
        super().__init__(certificate, steps, terms)
        rays = certificate["rays"]
        work, memory = cost_of_graph(certificate)
        afford(work := work + 10 * len(rays) * (terms or 0), memory)
        cut = {n for (n,) in integers([[n] for n in certificate["cut"]], 1)}
        self._patch = patch = Patch(self.question, cut)
        # The margins come before the main estimate, so they must take only seconds.
        afford(10_000 * len(rays) * (len(patch.links) + 5), 0)
        self._plane = plane = Plane(rays, [*patch.links])
        more = cost_of_proof(certificate, patch, plane)
        afford(work + more[0], memory + more[1])

        plane.core = {(x, y): (n, base) for x, y, n, base in integers(certificate["core"], 4)}
        seeds = [integers(pattern, 2) for pattern in certificate["patterns"]]
        require(all(0 <= n < len(seeds) for n, _ in plane.core.values()), "a pattern is missing")
        require(plane.core.get((0, 0), (0, 1))[1] == 0, "the start's patch is not at base 0")
        self._seeds = dict(enumerate(seeds)) | {-1: seeds[plane.core[0, 0][0]]}
        require(all(time >= 0 for _, time in self._seeds[-1]), "a seed comes before the start")
        self._floods: dict[int, Flood] = {}
        self._checked: set[tuple[object, ...]] = set()
        for t in sorted(plane.core, key=lambda t: abs(t[0]) + abs(t[1])):
            self._check_core_patch(t)
        for t in plane.core:
            self._count(t)
        self.check_formulas()

    def _flood(self, n: int) -> Flood:
        if n not in self._floods:
            self._floods[n] = self._patch.flood(self._seeds[n], n == -1)
        return self._floods[n]

    def _check_core_patch(self, t: Point) -> None:
        """Check it, and those that repeat it within the margins."""
        repeats = self._plane.repeats(t)
        ((x, y), _, along), ((z, v), _, across) = (repeats + [((0, 0), 0, 1)] * 2)[:2]
        for i in range(along):
            for j in range(across):
                self._check_links((t[0] + i * x + j * z, t[1] + i * y + j * v))

    def _count(self, t: Point) -> None:
        n, base = self._plane.at(t) or (0, 0)
        flood, periods = self._flood(n), tuple(p for _, p, _ in self._plane.repeats(t))
        self.tally(periods, base + flood.lowest, flood.counts)

    def _check_links(self, t: Point) -> None:
        (n, base), around = self._plane.at(t) or (0, 0), []
        for x, y in self._patch.links:
            other = self._plane.at((t[0] + x, t[1] + y))
            require(other, "a patch with numbers has a neighbour with none")
            around += [((x, y), other[0], other[1] - base)] if other else []
        if (n, *around) in self._checked:
            return
        if len(self._checked) * len(around) > 10**6:  # This only saves time, so it may be small.
            self._checked.clear()
        self._checked.add((n, *around))
        own, entries = self._flood(n).ends, set(self._flood(n).entries)
        for offset, m, rise in around:
            theirs = self._flood(m).ends
            gaps = [(a, own[a] - theirs[b] - rise) for a, b in self._patch.links[offset]]
            require(all(gap <= 1 for _, gap in gaps), "a link offers a shorter way")
            entries.difference_update(a for a, gap in gaps if gap == 1)
        require(not entries, "a number is lower than any way there")

    def at_steps(self, steps: int) -> dict[str, int]:
        entries = sum(len(row) - row.count(0) for row in self.series.values())
        afford(entries * (100 + len(str(steps))), 0)
        return (
            {"plots": self.plots(steps)} if "garden" in self.question else super().at_steps(steps)
        )

    def within(self, steps: int) -> int:
        return sum(
            k * ways(steps - d, ps)
            for ps, row in self.series.items()
            for d, k in enumerate(row)
            if k
        )

    def plots(self, steps: int) -> int:
        """Where a garden's walk can end: at steps, steps - 2 and so on, if it can move."""
        total = 0
        for periods, row in self.series.items():
            odd = [0]  # Take each period once or not at all. The rest are in pairs.
            for period in periods:
                odd += [used + period for used in odd]
            rests = ((steps - d - used, k) for d, k in enumerate(row) if k for used in odd)
            total += sum(k * ways(rest // 2, periods) for rest, k in rests if rest % 2 == 0)
        return total if steps == 0 or self.within(1) > 1 else 0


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


# Version 2.


def dot(u: Sequence[int], w: Sequence[int]) -> int:
    return sum(map(mul, u, w))


def combine(weights: Sequence[int], rows: Sequence[Sequence[int]], divisor: int = 1) -> Vector:
    return tuple([dot(weights, column) // divisor for column in zip(*rows, strict=True)])


def inverse(rows: Sequence[Vector]) -> tuple[int, list[Vector]]:
    """The determinant, and each row's dual, whose product is that with it, and 0 with the rest."""
    duals = []
    for i in range(len(rows)):
        others = [*rows[:i], *rows[i + 1 :]]
        minors = ([row[:j] + row[j + 1 :] for row in others] for j in range(len(rows)))
        duals.append(tuple((-1) ** (i + j) * inverse(minor)[0] for j, minor in enumerate(minors)))
    return dot(rows[0], duals[0]) if rows else 1, duals


class Cell:
    """The new cell. `steps` has each vertex's edges, as the far end and the shift to its cell."""

    def __init__(self, certificate: Any) -> None:
        question, images = certificate["question"], certificate["images"]
        ((scale,),) = integers([[certificate["scale"]]], 1)
        dimension = len(images[question["vertex"]]) - 1
        basis = integers(certificate["basis"], dimension)
        require(
            scale > 0 and len(basis) <= dimension <= 3,
            "the new cell has no size, or too many sides",
        )
        size, duals = inverse([tuple(dot(u, w) for w in basis) for u in basis])
        require(size, "the new cell is flat")
        duals = [combine(dual, basis) for dual in duals]
        rows = integers(images.values(), dimension + 1)
        cosets = {(image, *(x % scale for x in offset)) for image, *offset in rows}
        require(len(cosets) == len(images), "two vertices have one image")
        around: dict[str, set[tuple[int, Vector]]] = {name: set() for name in images}
        for one, other, *shift in question["edges"]:
            require(type(one) is str and type(other) is str, "a vertex's name is not text")
            integers([shift], dimension)
            for a, b, sign in ((one, other, 1), (other, one, -1)):
                if a in images:
                    require(b in images, "a vertex with an image has a neighbour with none")
                    move = combine((sign * scale, 1, -1), (shift, images[b][1:], images[a][1:]))
                    s = tuple(dot(dual, move) // size for dual in duals)
                    back = combine(s, basis) or (0,) * dimension
                    require(back == move, "an edge leads to no whole new cell")
                    around[a].add((images[b][0], s))
        steps = {images[name][0]: own for name, own in around.items()}
        alike = all(steps[images[name][0]] == own for name, own in around.items())
        require(alike, "two vertices with one number have different edges")
        self.steps = [steps[image] for image in range(len(steps))]
        self.start, self.rank = images[question["vertex"]][0], len(basis)
        self.shifts = {s for own in self.steps for _, s in own}
        self.border = [a for a, own in enumerate(self.steps) if any(any(s) for _, s in own)]


class Cone:
    """A cell's coordinates in it are held as whole numbers, times the `volume`."""

    def __init__(self, numbers: Sequence[int], rays: Sequence[Sequence[int]]) -> None:
        self.numbers = tuple(sorted(numbers))
        self.rays = [tuple(rays[n][:-2]) for n in self.numbers]
        self.steps, self.thresholds = ([rays[n][k] for n in self.numbers] for k in (-2, -1))
        volume, duals = inverse(self.rays)
        require(volume, "a cone is flat")
        self.volume, self.sign = abs(volume), 1 if volume > 0 else -1
        self.duals = [tuple(self.sign * x for x in dual) for dual in duals]

    def faces(self) -> Iterator[tuple[Vector, int]]:
        """Each by its rays' numbers, with the side of it that this cone is on."""
        for i in range(len(self.numbers)):
            yield self.numbers[:i] + self.numbers[i + 1 :], self.sign * (-1) ** i

    def ends(self, margins: Sequence[int], times: int) -> list[int]:
        """The least coordinates that are not short of the thresholds, 1, and so many margins."""
        each = zip(self.numbers, self.thresholds, strict=True)
        return [-(-(k + PARTS + times * margins[n]) * self.volume // PARTS) for n, k in each]

    def cells(self, margins: Sequence[int], times: int) -> Iterator[tuple[Vector, Vector]]:
        """Each cell that is short of those ends, and its coordinates."""
        ends, remainders = self.ends(margins, times), [(0,) * len(self.rays)]
        seen, axes = {*remainders}, [*zip(*self.duals, strict=True)]
        for rest in remainders:  # Those of all cells, which are sums of the axes.
            for axis in axes:
                other = tuple((x + y) % self.volume for x, y in zip(rest, axis, strict=True))
                remainders += [] if other in seen else [other]
                seen.add(other)
            for along in product(*map(range, rest, ends, repeat(self.volume))):
                yield combine(along, self.rays, self.volume), along

    def past(self, along: Vector) -> list[int]:
        """By how many whole rays each coordinate is past its threshold, rounded down."""
        each = zip(along, self.thresholds, strict=True)
        return [(PARTS * x - k * self.volume) // (PARTS * self.volume) for x, k in each]


def fan_of(certificate: Any, rank: int) -> list[Cone]:
    """If each face has one cone on each side, every point off the faces is in equally many."""
    rays, listed = integers(certificate["rays"], rank + 2), integers(certificate["cones"], rank)
    require(all(ray[-2] >= 1 for ray in rays), "a ray takes no steps")
    require(all(ray[-1] >= 1 for ray in rays), "a threshold is below 1")
    cones = [Cone(numbers, rays) for numbers in listed]
    faces = Counter(face for cone in cones for face in cone.faces())
    two_sided = all(count == faces[face, -side] == 1 for (face, side), count in faces.items())
    require(two_sided, "a face does not have one cone on each side")
    middle = combine([1] * rank, cones[0].rays)
    holding = sum(all(dot(dual, middle) >= 0 for dual in cone.duals) for cone in cones)
    require(holding == 1, "the cones do not fill space exactly once")
    return cones


def margins_of(cones: list[Cone], shifts: set[Vector], rays: int) -> list[int]:
    margins = [0] * rays
    for cone in cones:
        for n, dual in zip(cone.numbers, cone.duals, strict=True):
            most = max((abs(dot(dual, s)) for s in shifts), default=0)
            margins[n] = max(margins[n], -(-PARTS * most // cone.volume))
    return margins


class FoldedLaw(Counts):
    VERSION = 2

    def __init__(
        self, certificate: Any, steps: int | None = None, terms: int | None = None
    ) -> None:
        super().__init__(certificate, steps, terms)
        require(self.question.keys() == {"edges", "vertex"}, "its question is not about a net")
        edges, count = len(self.question["edges"]), len(certificate["cones"])
        afford(1000 * edges + 30_000 * count, 1000 * edges + 3000 * count)
        self._cell = cell = Cell(certificate)
        afford(10_000 * count * len(cell.shifts), 0)  # The margins must take only seconds.
        self._cones = fan_of(certificate, cell.rank)
        self._margins = margins_of(self._cones, cell.shifts, len(certificate["rays"]))
        self._patterns = integers(certificate["patterns"], len(cell.steps))
        core = integers(certificate["core"], cell.rank + 2)
        afford(*self._cost(certificate, terms or 0))
        self._core = {tuple(s): (self._patterns[n], base) for *s, n, base in core}
        self._check_cells()
        self._count()
        self.check_formulas()

    def _cost(self, certificate: Any, terms: int) -> tuple[int, int]:
        cell, cones = self._cell, self._cones
        listed = sum(
            cone.volume * prod(end // cone.volume + 1 for end in cone.ends(self._margins, 2))
            for cone in cones
        )
        farthest = max(row[-1] for row in certificate["core"]) + max(map(max, self._patterns))
        widest = max(max(pattern) - min(pattern) for pattern in self._patterns)
        series = len({tuple(sorted(cone.steps)) for cone in cones}) << cell.rank
        degree = farthest + cell.rank * sum({p for cone in cones for p in cone.steps})
        work, memory = cost_of_formulas(certificate, series, degree)
        border = sum(len(cell.steps[a]) for a in cell.border)
        work += listed * (500 + 25 * len(cell.shifts) + 5 * border + 2 * widest)
        work += 5 * (len(self._patterns) + 1) * sum(map(len, cell.steps))
        return work + series * (farthest + 5 * terms), memory + 400 * listed + 9 * series * farthest

    def _check_cells(self) -> None:
        """The neighbours of the cells to be checked are all within one more margin."""
        claimed = {}
        for cone in self._cones:
            for s, along in cone.cells(self._margins, 2):
                back = [max(0, count) for count in cone.past(along)]
                folded = combine([1, *(-count for count in back)], [s, *cone.rays])
                require(folded in self._core, "a cell of the core has no numbers")
                pattern, base = self._core[folded]
                claimed[s] = pattern, base + dot(back, cone.steps)
        cell, origin = self._cell, (0,) * self._cell.rank
        require(claimed[origin][0][cell.start] + claimed[origin][1] == 0, "the start is not at 0")
        slots = {shift: slot for slot, shift in enumerate(cell.shifts)}
        steps = [[(b, slots[shift]) for b, shift in own] for own in cell.steps]
        passed = set()  # Patterns. Off the border, a vertex's check is the same in all their cells.
        for s in {s for cone in self._cones for s, _ in cone.cells(self._margins, 1)}:
            own, base = claimed[s]
            near = [claimed[tuple(map(add, s, shift))] for shift in slots]
            vertices = cell.border if id(own) in passed else range(len(steps))
            passed |= {id(own)} if s != origin else set()
            for a in vertices:
                if a != cell.start or s != origin:
                    least = min([near[slot][0][b] + near[slot][1] for b, slot in steps[a]])
                    require(
                        own[a] + base == least + 1, "a number is not its neighbours' least plus 1"
                    )

    def _count(self) -> None:
        """A cell on a face is listed by each cone that has it, and they say the same of it."""
        periods = {
            s: tuple(sorted(p for p, n in zip(cone.steps, cone.past(along), strict=True) if n == 0))
            for cone in self._cones
            for s, along in cone.cells(self._margins, 0)
        }
        having = {id(pattern): Counter(pattern) for pattern in self._patterns}
        for s, own in periods.items():
            pattern, base = self._core[s]
            lowest = min(counts := having[id(pattern)])
            self.tally(own, base + lowest, [counts[d] for d in range(lowest, max(counts) + 1)])

    def at_steps(self, steps: int) -> dict[str, int]:
        afford(sum(5000 * (len(row) + sum(ps)) for ps, row in self.series.items()), 0)
        return super().at_steps(steps)

    def within(self, steps: int) -> int:
        """Past its row, a series has one cubic for each remainder, so four values give the rest."""
        total = 0
        for periods, row in self.series.items():
            turns, rest = divmod(steps - len(row), period := lcm(*periods))
            if turns < 4:
                total += coefficient([*row], [1, *periods], steps) if steps >= 0 else 0
                continue
            indexes = range(len(row) + rest, steps, period)[:4]
            values = [coefficient([*row], [1, *periods], n) for n in indexes]
            for k in range(4):  # Newton's forward differences.
                total += comb(turns, k) * values[0]
                values = [after - before for before, after in pairwise(values)]
        return total


def coefficient(top: list[int], periods: list[int], n: int) -> int:
    """The coefficient of x^n in top / prod(1 - x^p), by halving n (Bostan and Mori).

    Multiplying above and below by 1 + x^p for each odd p leaves only even powers below. So only the
    terms above with the parity of n matter, and x^2 can be renamed x.
    """
    while n and top:
        for p in periods:
            top = [*map(add, top + [0] * p, [0] * p + top)] if p % 2 else top
        top, n = top[n % 2 : n + 1 : 2], n // 2
        periods = [p if p % 2 else p // 2 for p in periods]
    return top[0] if top else 0


# Reading a file.


def check(data: bytes, steps: int | None = None, terms: int | None = None) -> Counts:
    require(len(data) <= MOST_BYTES, f"it is over {MOST_BYTES:,} bytes", Unchecked)
    sizes = {b"[": 104, b"{": 250, b":": 100, b'"': 30, b",": 8}  # Bytes, once it is parsed.
    parsed = sum(size * data.count(mark) for mark, size in sizes.items())
    require(parsed <= MOST_PARSED, "reading it would take too much memory", Unchecked)
    try:
        shared = lru_cache(1 << 18)  # Equal numbers then take the room of one.
        certificate = json.loads(data, parse_int=shared(int), parse_float=shared(float))
        return (FoldedLaw if certificate.get("version") == 2 else Law)(certificate, steps, terms)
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
            law = check(file.read(MOST_BYTES + 1), args.steps, args.terms)
        heading, question, found = law.statement()
        counts = [f"{name}: {value}" for name, value in law.counts(args.steps, args.terms).items()]
        print(heading, *question, *found, *counts, sep="\n", flush=True)
        return 0
    except BrokenPipeError:  # It is proved, and the reader has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        reason, code = "interrupted", 130
    except MemoryError:
        reason, code = "this machine ran out of memory", 3
    except OSError as error:
        reason, code = str(error), 2
    except Refused as error:
        reason, code = str(error), 3 if isinstance(error, Unchecked) else 1
    print(f"Not proved: {reason}", file=sys.stderr)
    return code


if __name__ == "__main__":
    sys.exit(main())
