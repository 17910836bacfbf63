"""Day 21 solvers that miscount one kind of copy. They share no code with tilewalk."""

import numpy as np


def sums_the_copies(fault):
    """A day 21 solver that adds up the kinds of copy, for a map with clear lanes and edges."""

    def solve(text):
        rocks = np.array([[*row] for row in text.split()]) == "#"
        side = len(rocks)
        half, last, n = side // 2, side - 1, 26501365 // side

        n -= fault == "swapped and one ring short"

        def count(entries, steps, flip=0):
            total = 0
            for entry in entries:
                distance = _distances(rocks, entry)
                total += int(((distance <= steps) & ((distance + steps + flip) % 2 == 0)).sum())
            return total

        corners = [(0, 0), (0, last), (last, 0), (last, last)]
        odd, even = (count([(half, half)], 2 * side + parity) for parity in (1, 0))
        odd, even = (even, odd) if fault.startswith("swapped") else (odd, even)
        tips = count([(0, half), (half, 0), (last, half), (half, last)], last)
        small = count(
            corners[:3] + corners[2 if fault == "one corner twice" else 3 :][:1], half - 1
        )
        large = count(corners, side + half - 1 - 2 * (fault == "short"), fault == "large parity")
        copies = (n + 1) ** 2 if fault == "too many whole" else (n - 1) ** 2
        return copies * odd + n * n * even + tips + n * small + (n - (fault != "n large")) * large

    return solve


def _distances(rocks, entry):
    distance, front = np.full(rocks.shape, 10**6), np.zeros_like(rocks)
    front[entry] = True
    steps = 0
    while front.any():
        distance[front] = steps
        wide = np.pad(front, 1)
        front = wide[2:, 1:-1] | wide[:-2, 1:-1] | wide[1:-1, 2:] | wide[1:-1, :-2]
        front &= ~rocks & (distance > steps)
        steps += 1
    return distance
