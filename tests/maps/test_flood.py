from array import array

from tilewalk.puzzles.maps.flood import Flood


def test_a_seed_joins_at_its_time_unless_the_front_has_died_or_passed():
    flood = Flood(b"S....#.\n", 1, 7)
    last = len(flood.plots)  # The first time for which the flood keeps no list of seeds.
    seeds = {0: 0, 4: 1, 1: 1, 2: 3, 3: -1, 6: last}
    needed = bytearray(len(seeds))
    plots = array("i", [flood.index(0, col) for col in seeds])
    assert flood.run(plots, array("i", seeds.values()), needed) == 5
    assert [flood.distance[flood.index(0, col)] for col in range(5)] == [0, 1, 2, 2, 1]
    assert [*needed] == [1, 1, 0, 0, 0, 0]
