from importlib.metadata import entry_points

import oracles

from tilewalk import generate_garden

(PLUGIN,) = entry_points(group="adventofcode.user", name="tilewalk")
solve = PLUGIN.load()


def test_both_days_and_no_others(monkeypatch):
    monkeypatch.delenv("AOCD_EXTRA", raising=False)
    assert solve(year=2023, day=10, data="S-7\n|.|\nL-J") == (4, 1)
    assert solve(year=2023, day=21, data="S.") == (1, 26501366**2)
    assert solve(year=2023, day=11, data="") == solve(year=2022, day=10, data="") == (None, None)


def test_an_example_brings_its_own_steps(monkeypatch):
    monkeypatch.setenv("AOCD_EXTRA", '{"n_steps": 10}')
    text = str(generate_garden(size=7))
    expected = tuple(oracles.simulate(text, 10, tiled)[-1] for tiled in (False, True))
    assert solve(year=2023, day=21, data=text) == expected
