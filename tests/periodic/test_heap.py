import heapq
from random import Random

import pytest

from tilewalk.core.heap import Heap


@pytest.mark.parametrize("seed", range(5))
def test_it_gives_what_heapq_gives(seed):
    random, ours, theirs = Random(seed), Heap(), []
    for key in random.sample(range(-999, 999), 400):
        ours.push(key, item := random.randrange(99))
        heapq.heappush(theirs, (key, item))
        while theirs and random.random() < 0.2 + seed / 15:
            assert ours.pop() == heapq.heappop(theirs)
    assert [ours.pop() for _ in range(ours.size)] == sorted(theirs)
