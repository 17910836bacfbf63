"""The same net, written in another cell, origin and numbering."""

from itertools import product

from tilewalk import Net


def sheared(edges, rng):
    """In a random basis of the same lattice."""
    shifts = [list(edge[2:]) for edge in edges]
    for _ in range(6):
        (i, j), k = rng.sample(range(len(shifts[0])), 2), rng.choice([-2, -1, 1, 2])
        sign = rng.choice([-1, 1])
        for shift in shifts:
            shift[i] = sign * shift[i] + k * shift[j]
    return [(*edge[:2], *shift) for edge, shift in zip(edges, shifts, strict=True)]


def supercell(edges, sides):
    larger = []
    for (a, b, *shift), home in product(edges, product(*map(range, sides))):
        far, near = zip(*(divmod(x + y, n) for x, y, n in zip(home, shift, sides)))  # noqa: B905
        larger.append(((a, home), (b, near), *far))
    return larger


def disguised(net, rng, most=3):
    """Each side of the new cell is up to `most` times as long, in a random basis."""
    sides = [rng.randint(1, most) for _ in range(net.dimension)]
    edges = sheared(supercell(sheared(net.edges, rng), sides), rng)
    vertices = list(dict.fromkeys(vertex for edge in edges for vertex in edge[:2]))
    rng.shuffle(vertices)
    rng.shuffle(edges)
    number = {vertex: n for n, vertex in enumerate(vertices)}
    home = {vertex: [rng.randint(-3, 3) for _ in sides] for vertex in vertices}
    return Net.from_edges(
        (number[a], number[b], *(x + y - z for x, y, z in zip(shift, home[a], home[b])))  # noqa: B905
        for a, b, *shift in edges
    )
